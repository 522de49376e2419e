"""The operations of Rust's own strategies and passes."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import Family, Opcode, OperationGroup


class RustModelOps(OperationGroup):
    """Types, structs and enums."""

    BOX_TYPE = Opcode("item", "The type of a Box.")
    SLICE_TYPE = Opcode("item", "The type of a slice.")
    VARIANT = Opcode("union value name", "A union that holds one of its variants.")
    VARIANT_PATTERN = Opcode("union name local", "The pattern of a variant, binding its value.")
    RECORD = Opcode("type fields", "A struct's literal.")
    LINKED = Opcode("type fields", "A record that ends a chain of types, from its fields.")
    DEFAULT = Opcode("type", "A struct with every member absent.")
    ABSENT = Family(v.HOLDINGS, "", "What gathers a field before its member is met.")
    NO_EXTRAS = Family(v.BRACKETS, "", "What holds no undeclared members, or no further items.")
    IS_AMONG = Opcode("value pattern", "Whether a value matches a pattern.")
    IS_BUILT_APART = Opcode("", "Whether `v` lies so deep that it needs a fresh stack.")
    BUILT_APART = Opcode("reader", "The model of `v`, as it was built on a fresh stack.")
    COERCING = Opcode("writer", "A writer of a slice, as one of the collection that owns it.")


class BoxingOps(OperationGroup):
    """The boxing pass replaces the first four with the last two, or with their values."""

    INTO_FIELD = Opcode("value type owner", "A value, as a field of the owner holds it.")
    OUT_OF_FIELD = Opcode("place type owner", "The value that a field of the owner holds.")
    INTO_NULLABLE = Opcode("value type", "A value, as the inside of its Option.")
    OUT_OF_NULLABLE = Opcode("place type", "The value that is the inside of an Option.")
    BOX = Opcode("value", "A new Box.")
    UNBOX = Opcode("box", "The place inside a Box.")


class BorrowingOps(OperationGroup):
    """What the borrowing pass writes, to borrow a place or copy from it."""

    DEREF = Opcode("reference", "The place that a reference points to.")
    TEXT_PLACE = Opcode("reference", "The `str` that a reference points to.")
    BORROW = Opcode("value", "A reference to a value.")
    BORROWED_TEXT = Opcode("text", "Any string as a `&str`. The pass picks the cheapest way.")
    AS_STR = Opcode("string", "A String, or an enum's member, as a `&str`.")
    AS_REF = Opcode("option", "An Option, as an Option of a reference.")
    COPY = Family(("plain", "text", "boxed", "option"), "place type", "A value of its own.")
    OR_ELSE = Family(
        ("plain", "dereferenced", "copied"), "option default", "An Option's value, or a default."
    )
    PRESENT_OR = Opcode("maybe default", "A Maybe or its default, as an Option of a reference.")
    IS_IN_LITERALS = Opcode("text *literals", "Whether a `&str` is one of these.")
    ARRAY = Opcode("type *items", "A list's literal that is only borrowed, and so needs no Vec.")


class PropagationOps(OperationGroup):
    """Errors that `?` passes on."""

    TRY = Opcode("result", "The value of a Result or an Option, which returns if there is none.")
    SUCCEED = Opcode("value", "The Result of a rule that has not failed.")
    NEED_PRESENT = Opcode("option key", "A reference to a field's value. It fails if absent.")
    NEED_MAYBE = Opcode("maybe key", "A Maybe as an Option of a reference. It fails if absent.")
    NEED_NON_NULL = Opcode("option code", "The reference in an Option. It fails if that is null.")

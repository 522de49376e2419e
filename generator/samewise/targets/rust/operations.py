"""The operations of Rust's own strategies and passes."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup


class RustModelOps(OperationGroup):
    """Types, structs and enums."""

    BOX_TYPE = CodeOperation("item", "The type of a Box.")
    SLICE_TYPE = CodeOperation("item", "The type of a slice.")
    VARIANT = CodeOperation("union value name", "A union that holds one of its variants.")
    VARIANT_PATTERN = CodeOperation(
        "union name local", "The pattern of a variant, binding its value."
    )
    RECORD = CodeOperation("type fields", "A struct's literal.")
    LINKED = CodeOperation("type fields", "A record that ends a chain of types, from its fields.")
    DEFAULT = CodeOperation("type", "A struct with every member absent.")
    ABSENT = Family(v.HOLDINGS, "", "What gathers a field before its member is met.")
    NO_EXTRAS = Family(v.BRACKETS, "", "What holds no undeclared members, or no further items.")
    IS_AMONG = CodeOperation("value pattern", "Whether a value matches a pattern.")
    IS_BUILT_APART = CodeOperation("", "Whether `v` lies so deep that it needs a fresh stack.")
    BUILT_APART = CodeOperation("reader", "The model of `v`, as it was built on a fresh stack.")
    WITHHOLD = CodeOperation("*keys", "Keeps these keys out of the open object's extras.")
    COERCING = CodeOperation(
        "writer", "A writer of a slice, as one of the collection that owns it."
    )


class BoxingOps(OperationGroup):
    """The boxing pass replaces the first four with the last two, or with their values."""

    INTO_FIELD = CodeOperation("value type owner", "A value, as a field of the owner holds it.")
    OUT_OF_FIELD = CodeOperation("place type owner", "The value that a field of the owner holds.")
    INTO_NULLABLE = CodeOperation("value type", "A value, as the inside of its Option.")
    OUT_OF_NULLABLE = CodeOperation("place type", "The value that is the inside of an Option.")
    BOX = CodeOperation("value", "A new Box.")
    UNBOX = CodeOperation("box", "The place inside a Box.")


class BorrowingOps(OperationGroup):
    """What the borrowing pass writes, to borrow a place or copy from it."""

    DEREF = CodeOperation("reference", "The place that a reference points to.")
    TEXT_PLACE = CodeOperation("reference", "The `str` that a reference points to.")
    BORROW = CodeOperation("value", "A reference to a value.")
    BORROWED_TEXT = CodeOperation(
        "text", "Any string as a `&str`. The pass picks the cheapest way."
    )
    AS_STR = CodeOperation("string", "A String, or an enum's member, as a `&str`.")
    AS_REF = CodeOperation("option", "An Option, as an Option of a reference.")
    COPY = Family(("plain", "text", "boxed", "option"), "place type", "A value of its own.")
    OR_ELSE = Family(
        ("plain", "dereferenced", "copied"), "option default", "An Option's value, or a default."
    )
    PRESENT_OR = CodeOperation(
        "maybe default", "A Maybe or its default, as an Option of a reference."
    )
    IS_IN_LITERALS = CodeOperation("text *literals", "Whether a `&str` is one of these.")
    ARRAY = CodeOperation(
        "type *items", "A list's literal that is only borrowed, and so needs no Vec."
    )


class PropagationOps(OperationGroup):
    """Errors that `?` passes on."""

    TRY = CodeOperation(
        "result", "The value of a Result or an Option, which returns if there is none."
    )
    SUCCEED = CodeOperation("value", "The Result of a rule that has not failed.")
    NEED_PRESENT = CodeOperation(
        "option key", "A reference to a field's value. It fails if absent."
    )
    NEED_MAYBE = CodeOperation(
        "maybe key", "A Maybe as an Option of a reference. It fails if absent."
    )
    NEED_NON_NULL = CodeOperation(
        "option code", "The reference in an Option. It fails if that is null."
    )

"""The operations of Java's own strategies."""

from samewise.code.operations import CodeOperation, Family, OperationGroup
from samewise.ir import shapes as s

PRIMITIVES: tuple[s.ScalarName, ...] = ("boolean", *s.DOUBLES, "integer", "int64", "duration")
"""The scalars whose types are primitive, and so cannot be a type's argument."""


class JavaModelOps(OperationGroup):
    """Types, literals, builders and the Jackson module."""

    BOXED_TYPE = Family(PRIMITIVES, "", "The class that boxes a primitive.")
    LONG_TEXT = CodeOperation("*parts", "A string that is too long for one constant.")
    BIG_INTEGER = CodeOperation("digits", "A constant of the type that holds a uint64.")
    BUILDER = CodeOperation("type", "A new builder of a record.")
    BUILD = CodeOperation("builder", "The record that a builder has gathered.")
    BUILD_ANY_TAG = CodeOperation("builder", "A variant that may have the tag of another.")
    OR_NULL = CodeOperation("optional", "An Optional's value, or Java's null.")
    REGISTER_SIGNATURE = CodeOperation("", "The signature of what fills the Jackson module `m`.")
    REGISTER = CodeOperation("type codec nullable", "Gives the Jackson module a type's codec.")


class JavaTapeOps(OperationGroup):
    """Lists that would not fit a method."""

    UNPACK = CodeOperation("json", "The strings of a JSON array.")


class BuilderOps(OperationGroup):
    """A reader that gathers a record's fields in the builder `b`."""

    READ_LEAF = CodeOperation("method value", "Calls a reader that is a method of the tape.")
    BUILDER_TYPE = CodeOperation("type", "The type of a record's builder.")
    SET = CodeOperation("builder name value", "Sets one field.")


class JavaWriterOps(OperationGroup):
    """The runtime's writers."""

    WITHHOLD = CodeOperation("*keys", "Keeps keys out of the members that follow the fields.")
    HAS_ANY = CodeOperation(
        "model start end", "Whether any of a wide class's run of fields is set."
    )
    REQUIRE_TAG = CodeOperation("key model writer *tags", "Refuses any other value of a tag.")
    WIRE_KEYS = CodeOperation("map key", "A map that an enum keys, with its values as the keys.")
    WRITE_LEAF = CodeOperation("method model", "Calls a writer that is a method of `w`.")


class JavaValueOps(OperationGroup):
    """Values in rules."""

    TYPED_LIST = CodeOperation(
        "item *items", "The literal of a list whose type javac cannot infer."
    )
    CHAIN = CodeOperation("builder setting", "A builder, with a `CollectionOps.FIELD_VALUE` set.")

"""The operations of Go's own strategies."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup


class GoModelOps(OperationGroup):
    """Pointers, conversions and structs."""

    CAST = CodeOperation("type value", "A value, converted to a type.")
    POINTER_TO = CodeOperation("value", "A pointer to a copy of a value.")
    DEREFERENCE = CodeOperation("pointer", "What a pointer points to.")
    SOME = CodeOperation("value", "A Maybe that is present.")
    VARIANT = CodeOperation("union value name", "A union's struct, with one field set.")
    RECORD = CodeOperation("type *fields", "A struct's literal.")
    NEGATIVE_ZERO = CodeOperation("", "-0.0, which no constant can be.")


class MaskOps(OperationGroup):
    """Asks a token about several kinds at once."""

    IS_KIND = CodeOperation("value mask", "Whether a token's kind is in the mask.")
    EITHER_KIND = CodeOperation("left right", "The mask of the kinds in either.")


class RegexpOps(OperationGroup):
    """The standard library's engine, which takes linear time."""

    COMPILE = CodeOperation("source", "A pattern, compiled for it.")


class FillerOps(OperationGroup):
    """A filler reads a record into a struct that it is handed."""

    SIGNATURE = CodeOperation("type", "The signature of a filler.")
    NEW_VALUE = CodeOperation("filler value type", "A new struct, filled.")
    NEW_POINTER = CodeOperation("filler value type", "A pointer to a new struct, filled.")
    FILL_LIST = CodeOperation("value filler", "A list of structs, each filled in place.")
    FILL_FIELD = CodeOperation("place filler value", "Fills a struct's field in place.")


class TextWriterOps(OperationGroup):
    """The writer that puts out the text of each key and bracket itself."""

    MODEL = CodeOperation("", "The model that `m` points to.")
    ADDRESS = Family(("direct", "maybe"), "place", "A pointer to the value that a place holds.")
    BENEATH = CodeOperation("type", "`m`, as a pointer to the type beneath its own.")
    RAW = CodeOperation("text", "Writes JSON text as it is.")
    KEY = Family(("plain", "escaped"), "key", "Writes a key, which may need escapes.")
    IS_UNMARKED = CodeOperation("maybe", "Whether a Maybe that is absent has a value all the same.")
    HAS_ITEMS = CodeOperation("list", "Whether a list is not empty.")
    CANNOT_WRITE = CodeOperation("message", "Records that the model cannot be written.")
    MASK = CodeOperation("", "Whether the text is for a log. If so, it writes a mask.")
    SECRETLY = CodeOperation("writer", "A writer that gives a log a mask for each value.")
    WITHHOLD = Family(
        ("always", "from_logs"), "*keys", "Keeps these keys out of the open object's extras."
    )


class GoValueOps(OperationGroup):
    """Values in rules."""

    COMPUTED = CodeOperation("constant", "A constant, hidden from the compiler's own arithmetic.")
    DECIMAL_AS_VALUE = CodeOperation("decimal", "A decimal as a JSONValue, with every digit.")
    NIL_OR = Family(v.CONTAINERS, "field default", "A list or map, or a default if it is nil.")


class ReturnedErrorOps(OperationGroup):
    """Errors that are returned beside a value."""

    NEED_PRESENT = Family(
        ("pointer", "nil", "maybe"), "field error", "A field's value. It fails if that is absent."
    )
    NEED_NON_NULL = Family(("pointer", "nil"), "value error", "A value. It fails if that is null.")
    MAYBE_VALUE = CodeOperation("maybe", "The value of a Maybe that is present.")
    ABSENT_ERROR = CodeOperation("key", "The error that a member is absent.")
    NULL_ERROR = CodeOperation("code", "The error that a value is null.")
    OR_ERROR = CodeOperation("local", "What takes the two results of a call: the local, and `err`.")
    HAS_FAILED = CodeOperation("", "Whether `err` holds an error.")
    ERROR = CodeOperation("", "The error that `err` holds.")
    SUCCEED = CodeOperation("value", "The results of a function that has not failed.")
    FAIL = CodeOperation("zero error", "The results of a function that has failed.")
    ZERO = Family(v.SCALARS, "", "The zero value of a scalar's type.")

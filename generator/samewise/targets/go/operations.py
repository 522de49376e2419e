"""The operations of Go's own strategies."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import Family, Operation, OperationGroup


class GoModelOps(OperationGroup):
    """Pointers, conversions and structs."""

    CAST = Operation("type value", "A value, converted to a type.")
    POINTER_TO = Operation("value", "A pointer to a copy of a value.")
    DEREFERENCE = Operation("pointer", "What a pointer points to.")
    SOME = Operation("value", "A Maybe that is present.")
    VARIANT = Operation("union value name", "A union's struct, with one field set.")
    RECORD = Operation("type *fields", "A struct's literal.")
    NEGATIVE_ZERO = Operation("", "-0.0, which no constant can be.")


class MaskOps(OperationGroup):
    """Asks a token about several kinds at once."""

    IS_KIND = Operation("value mask", "Whether a token's kind is in the mask.")
    EITHER_KIND = Operation("left right", "The mask of the kinds in either.")


class RegexpOps(OperationGroup):
    """The standard library's engine, which takes linear time."""

    COMPILE = Operation("source", "A pattern, compiled for it.")


class FillerOps(OperationGroup):
    """A filler reads a record into a struct that it is handed."""

    SIGNATURE = Operation("type", "The signature of a filler.")
    NEW_VALUE = Operation("filler value type", "A new struct, filled.")
    NEW_POINTER = Operation("filler value type", "A pointer to a new struct, filled.")
    FILL_LIST = Operation("value filler", "A list of structs, each filled in place.")
    FILL_FIELD = Operation("place filler value", "Fills a struct's field in place.")


class TextWriterOps(OperationGroup):
    """The writer that puts out the text of each key and bracket itself."""

    MODEL = Operation("", "The model that `m` points to.")
    ADDRESS = Family(("direct", "maybe"), "place", "A pointer to the value that a place holds.")
    BENEATH = Operation("type", "`m`, as a pointer to the type beneath its own.")
    RAW = Operation("text", "Writes JSON text as it is.")
    KEY = Family(("plain", "escaped"), "key", "Writes a key, which may need escapes.")
    IS_UNMARKED = Operation("maybe", "Whether a Maybe that is absent has a value all the same.")
    HAS_ITEMS = Operation("list", "Whether a list is not empty.")
    CANNOT_WRITE = Operation("message", "Records that the model cannot be written.")


class GoValueOps(OperationGroup):
    """Values in rules."""

    COMPUTED = Operation("constant", "A constant, hidden from the compiler's own arithmetic.")
    NIL_OR = Family(v.CONTAINERS, "field default", "A list or map, or a default if it is nil.")


class ReturnedErrorOps(OperationGroup):
    """Errors that are returned beside a value."""

    NEED_PRESENT = Family(
        ("pointer", "nil", "maybe"), "field error", "A field's value. It fails if that is absent."
    )
    NEED_NON_NULL = Family(("pointer", "nil"), "value error", "A value. It fails if that is null.")
    MAYBE_VALUE = Operation("maybe", "The value of a Maybe that is present.")
    ABSENT_ERROR = Operation("key", "The error that a member is absent.")
    NULL_ERROR = Operation("code", "The error that a value is null.")
    OR_ERROR = Operation("local", "What takes the two results of a call: the local, and `err`.")
    HAS_FAILED = Operation("", "Whether `err` holds an error.")
    ERROR = Operation("", "The error that `err` holds.")
    SUCCEED = Operation("value", "The results of a function that has not failed.")
    FAIL = Operation("zero error", "The results of a function that has failed.")
    ZERO = Family(v.SCALARS, "", "The zero value of a scalar's type.")

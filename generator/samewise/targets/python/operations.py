"""The operations of Python's own strategies."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup
from samewise.ir.shapes import NATIVES


class PythonModelOps(OperationGroup):
    """Types, and the tables that the runtime goes by."""

    NATIVE_TYPE = Family(NATIVES, "import", "A class of the standard library, by its import.")
    EMPTY_TUPLE = CodeOperation("", "The type of a tuple with no items.")
    PARSED_TYPE = CodeOperation("", "The type of a parsed value that nothing has checked.")
    ABSENT = Family(v.HOLDINGS, "", "What a field holds when its member is absent.")
    TABLE = CodeOperation("*rows", "The literal of a dict.")
    HAS_ENGINE = CodeOperation("tables", "Whether the package's tables have a native engine.")
    WITHOUT = CodeOperation("members *keys", "A copy of a dict, less these keys.")
    DEFAULT_ROW = CodeOperation(
        "field absent reader json", "One field's row in a table of defaults."
    )


class DictTreeOps(OperationGroup):
    """Questions about what `json.loads` gives."""

    IS = CodeOperation("value constant", "Whether a value is None, True or False.")
    IS_AMONG = CodeOperation("value *strings", "Whether a value is one of a few strings.")


class ReOps(OperationGroup):
    """The standard library's engine."""

    COMPILE = CodeOperation("source", "A pattern, compiled for it.")
    IS_BASE64 = CodeOperation("text", "Whether a text has the format `byte`, without a pattern.")


class LookupOps(OperationGroup):
    """A reader that checks as it builds, and looks each field up."""

    SIGNATURE = Family(("record", "other"), "type", "The signature of a reader.")
    GIVE_UP = CodeOperation("", "Stops reading, so that the checks can explain the fault.")
    CONVERT = Family(
        [leaf for leaf in v.LEAVES if leaf not in NATIVES],
        "value",
        "The model of a scalar or JsonValue. Integers and `number` test their kind and width.",
    )
    NATIVE_READER = Family(NATIVES, "", "The name of the helper that reads a format natively.")
    ENUM_TABLE = CodeOperation("enum", "A dict of an enum's members by value.")
    ENUM_MEMBER = Family(("open", "integer", "other"), "table value", "The member for a value.")
    COMPREHENSION = Family(v.CONTAINERS, "value item model", "A collection of the items' models.")
    EACH_ELEMENT = Family(v.CONTAINERS, "value item", "The head of a loop over the elements.")
    READ_TUPLE = CodeOperation(
        "*readers", "Reads `v` with a reader for each position, and the rest."
    )
    NEW_RECORD = CodeOperation("type", "A model with no field set.")
    ALL_MEMBERS = CodeOperation("", "A copy of `v`.")
    NO_MEMBERS = CodeOperation("", "An empty dict.")
    MEMBERS_WHERE = CodeOperation(
        "condition", "The members of `v` whose key `k` meets a condition."
    )
    TAKE_MEMBER = CodeOperation("members key", "Removes a member, and gives it.")
    FIELD_ROW = CodeOperation("key field plain reader", "One member's row in a table for reading.")
    FIELD_TABLE_TYPE = CodeOperation("", "The type of a table for reading.")
    READ_BY_TABLE = CodeOperation("table", "Fills `m` from `v`, and gives the undeclared members.")


class DictWriterOps(OperationGroup):
    """A writer that gives plain values to the encoder."""

    SIGNATURE = CodeOperation("type", "The signature of a writer.")
    NATIVE_WRITER = Family(NATIVES, "", "The name of the helper that gives a native's text.")
    WITH_STRINGS = CodeOperation("value", "The value, with a string for each decimal in it.")
    WITH_STRINGS_AT = CodeOperation(
        "value *paths", "The value, with a string for each decimal at these paths."
    )
    WITHHELD = CodeOperation("*keys", "The argument that tells a codec what it never writes.")
    MEMBERS_TYPE = CodeOperation("", "The type of what a writer returns.")
    ADD_MEMBERS = CodeOperation("members extras", "Adds a model's undeclared members.")
    KEY_ROW = CodeOperation("field key absent", "One field's row in a table for writing.")
    KEY_TABLE_TYPE = CodeOperation("", "The type of a table for writing.")
    WRITE_BY_TABLE = CodeOperation("table *extras", "The members of `m`, by a table.")

"""The operations of rules, which every target spells. Those that can fail say so."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import Family, Operation, OperationGroup
from samewise.ir.shapes import NATIVES

_MACROS = ("all", "any", "exactly_one", "filter", "map_each", "map_where")


class RuleOps(OperationGroup):
    """The functions of a rules file, and what they do with a model."""

    SIGNATURE = Family(v.CERTAINTIES, "returns *parameters", "The signature of a rule.")
    PARAMETER = Operation("name type", "A parameter in a SIGNATURE.")
    LENT = Operation("parameter", "The value of a parameter, which the caller still owns.")
    OWNED = Operation("value type", "The value, such that it can be kept or returned.")
    RESULT = Operation("type case output", "What a decision returns.")
    LAZY = Operation("function type", "A value that is worked out when it is first needed.")
    LAZY_TYPE = Operation("type", "The type of a LAZY.")
    FORCE = Operation("lazy", "The value of a LAZY. It can fail.")
    AFTER = Operation("first second", "Works out both, and gives the second.")
    BOTH = Operation("*tests", "CEL's `&&` of functions: false wins over a failure. It can fail.")
    EITHER = Operation("*tests", "CEL's `||` of functions: true wins over a failure. It can fail.")
    IS_ABSENT = Family(v.ABSENCES, "field", "Whether a field's member is absent.")
    IS_NULL = Operation("value", "Whether a value that may be null is so.")
    OR_DEFAULT = Family(v.ABSENCES, "field default type", "A field's value, or else a default.")
    EQUAL = Family(("plain", "nullable"), "left right", "Whether two scalars are equal.")
    COMPARE_DOUBLES = Family(
        ("<", "<=", ">", ">="), "left right", "Compares doubles, which may be NaN.", negatable=False
    )
    ORDER = Family(
        v.RULE_SCALARS,
        "left right",
        "A number below, at or above zero, as the left is below, at or above the right.",
    )
    TEXT_OF = Family(NATIVES, "value", "The string that a natively held value is written as.")
    FROM_TEXT = Family(NATIVES, "text type", "A string, as the type that holds it natively.")
    UNKEYED = Operation("map type", "A map that is keyed by an enum, with strings for its keys.")


class NumberOps(OperationGroup):
    """Arithmetic, on doubles and on 64-bit integers."""

    DOUBLE = Family(
        ("add", "subtract", "multiply", "divide"), "left right", "Arithmetic on two doubles."
    )
    DOUBLE_UNARY = Family(("negate", "abs"), "value", "Arithmetic on one double.")
    INT = Family(
        ("add", "subtract", "multiply", "divide", "remainder"),
        "left right",
        "Arithmetic on two integers. It fails on overflow, and on dividing by zero.",
    )
    INT_UNARY = Family(("negate", "abs"), "value", "Arithmetic on one integer. It can overflow.")
    SIGNED = Operation("value", "An unsigned integer as a signed one. It can overflow.")
    UNSIGNED = Operation("value", "A signed integer as an unsigned one. It may fail below zero.")
    TRUNCATE = Operation("double", "A double's whole part, as an integer. It can overflow.")
    EXTREME = Family(("least", "greatest"), "*numbers", "The least or greatest of some numbers.")


class TextOps(OperationGroup):
    """Strings."""

    JOIN = Operation("left right", "One string after another.")
    CONTAINS = Family(
        ("any_order", "in_order"),
        "text part",
        "Whether the text holds the part. `in_order` must work out the text first.",
    )
    STARTS_WITH = Operation("text part", "Whether the text starts with the part.")
    ENDS_WITH = Operation("text part", "Whether the text ends with the part.")
    OF_INT = Operation("integer", "An integer in decimal digits.")
    LOWER_ASCII = Operation("text", "The text, with its ASCII letters in lower case.")
    UPPER_ASCII = Operation("text", "The text, with its ASCII letters in upper case.")
    TRIM = Operation("text", "The text, less the white space at its ends.")


class TimeOps(OperationGroup):
    """Timestamps and durations. Each of these can fail."""

    PARSE = Family(("timestamp", "duration"), "text", "Reads a timestamp or a duration.")
    ADD_TO_TIMESTAMP = Operation("timestamp duration", "A later timestamp.")
    ADD_TO_DURATION = Operation("duration timestamp", "A later timestamp.")
    SUBTRACT = Operation("timestamp duration", "An earlier timestamp.")
    BETWEEN = Operation("later earlier", "The duration between two timestamps.")


class CollectionOps(OperationGroup):
    """Lists, maps and records."""

    LIST = Operation("type *items", "The literal of a list that has items.")
    MAP = Operation("type *pairs", "The literal of a map that has members, each a PAIR.")
    EMPTY = Family(v.CONTAINERS, "type *none", "An empty list or map.")
    FIELD_VALUE = Operation("name value", "One field in the making of a record.")
    LENGTH = Family(("string", *v.CONTAINERS), "value", "Its count of code points or elements.")
    INDEX = Operation("list index", "An item. It fails if there is none.")
    LOOKUP = Operation("map key", "A member. It fails if there is none.")
    HAS_KEY = Operation("key map", "Whether a map has a member.")
    IS_IN = Family(
        ("plain", "double", "nullable", "nullable_double"),
        "value list",
        "Whether a list holds a scalar, which may be a double, or may be null.",
    )
    SAME_LIST = Operation("left right", "Whether two lists have equal items.")
    JOIN_LISTS = Operation("left right", "One list after another.")
    SUM_OF_DOUBLES = Operation("list", "The sum of a list of doubles.")
    SUM_OF_INTS = Operation("list", "The sum of a list of integers. It can overflow.")
    LEAST_OF = Family(v.RULE_SCALARS, "list", "A list's least item. It fails if there is none.")
    GREATEST_OF = Family(v.RULE_SCALARS, "list", "A list's greatest. It fails if there is none.")
    IS_SORTED = Family(v.RULE_SCALARS, "list", "Whether no item is less than the one before it.")
    MACRO = Family(_MACROS, "list *functions", "A macro of CEL's, whose functions cannot fail.")
    FALLIBLE_MACRO = Family(_MACROS, "list *functions", "A macro that fails if a function does.")

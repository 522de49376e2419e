"""The operations of rules, which every target spells. Those that can fail say so."""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup
from samewise.ir.shapes import NATIVES, NativeName

_MACROS = ("all", "any", "exactly_one", "filter", "map_each", "map_where")


class RuleOps(OperationGroup):
    """The functions of a rules file, and what they do with a model."""

    SIGNATURE = Family(v.CERTAINTIES, "returns *parameters", "The signature of a rule.")
    PARAMETER = CodeOperation("name type", "A parameter in a SIGNATURE.")
    LENT = CodeOperation("parameter", "The value of a parameter, which the caller still owns.")
    OWNED = CodeOperation("value type", "The value, such that it can be kept or returned.")
    RESULT = CodeOperation("type case output", "What a decision returns.")
    LAZY = CodeOperation("function type", "A value that is worked out when it is first needed.")
    LAZY_TYPE = CodeOperation("type", "The type of a LAZY.")
    FORCE = CodeOperation("lazy", "The value of a LAZY. It can fail.")
    AFTER = CodeOperation("first second", "Works out both, and gives the second.")
    BOTH = CodeOperation(
        "*tests", "CEL's `&&` of functions: false wins over a failure. It can fail."
    )
    EITHER = CodeOperation(
        "*tests", "CEL's `||` of functions: true wins over a failure. It can fail."
    )
    IS_ABSENT = Family(v.ABSENCES, "field", "Whether a field's member is absent.")
    IS_NULL = CodeOperation("value", "Whether a value that may be null is so.")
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
    FROM_TEXT: Family[NativeName] = Family(
        [name for name in NATIVES if name not in ("byte", "decimal-text")],
        "text type",
        "A string, as the type that holds it natively.",
    )
    BYTES_OF = CodeOperation("text", "Base64 as bytes. Any other text is the error `output`.")
    UNKEYED = CodeOperation(
        "map type key", "A map that is keyed by the enum `key`, with strings for its keys."
    )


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
    SIGNED = CodeOperation("value", "An unsigned integer as a signed one. It can overflow.")
    UNSIGNED = CodeOperation(
        "value", "A signed integer as an unsigned one. It may fail below zero."
    )
    TRUNCATE = CodeOperation("double", "A double's whole part, as an integer. It can overflow.")
    EXTREME = Family(
        ("least", "greatest"), "first *others", "The least or greatest of some numbers."
    )


class DecimalOps(OperationGroup):
    """Exact arithmetic. A result of over 25,000 digits, written out, is the error `overflow`."""

    LITERAL = CodeOperation("text", "A decimal constant, from the text of a `decimal-text`.")
    BINARY = Family(
        ("add", "subtract", "multiply"), "left right", "Arithmetic on two. It can overflow."
    )
    UNARY = Family(("negate", "abs"), "value", "Arithmetic on one decimal, which cannot fail.")
    SUM = CodeOperation("list", "The sum of a list of decimals. It can overflow.")
    OF_INT = CodeOperation("integer", "A rule's integer as a decimal.")
    OF_DOUBLE = CodeOperation(
        "double", "A double's shortest spelling as a decimal. If not finite, the error `output`."
    )
    OF_TEXT_FIELD = CodeOperation("value", "What a `decimal-text` holds, as a decimal.")
    TO_TEXT_FIELD = CodeOperation("decimal", "A decimal, as a `decimal-text` holds it.")
    TO_DOUBLE = CodeOperation("decimal", "The nearest double, which may be an infinity.")
    TRUNCATE = CodeOperation("decimal", "Its whole part, as an integer. It can overflow.")
    KEY = CodeOperation("decimal", "A short string that is the same for equal values alone.")


class TextOps(OperationGroup):
    """Strings."""

    JOIN = CodeOperation("left right", "One string after another.")
    CONTAINS = Family(
        ("any_order", "in_order"),
        "text part",
        "Whether the text holds the part. `in_order` must work out the text first.",
    )
    STARTS_WITH = CodeOperation("text part", "Whether the text starts with the part.")
    ENDS_WITH = CodeOperation("text part", "Whether the text ends with the part.")
    OF_INT = CodeOperation("integer", "An integer in decimal digits.")
    LOWER_ASCII = CodeOperation("text", "The text, with its ASCII letters in lower case.")
    UPPER_ASCII = CodeOperation("text", "The text, with its ASCII letters in upper case.")
    TRIM = CodeOperation("text", "The text, less the white space at its ends.")


class TimeOps(OperationGroup):
    """Timestamps and durations. Each of these can fail."""

    PARSE = Family(("timestamp", "duration"), "text", "Reads a timestamp or a duration.")
    ADD_TO_TIMESTAMP = CodeOperation("timestamp duration", "A later timestamp.")
    ADD_TO_DURATION = CodeOperation("duration timestamp", "A later timestamp.")
    SUBTRACT = CodeOperation("timestamp duration", "An earlier timestamp.")
    BETWEEN = CodeOperation("later earlier", "The duration between two timestamps.")


class CollectionOps(OperationGroup):
    """Lists, maps and records."""

    LIST = CodeOperation("type *items", "The literal of a list that has items.")
    MAP = CodeOperation("type *pairs", "The literal of a map that has members, each a PAIR.")
    EMPTY = Family(v.CONTAINERS, "type", "An empty list or map.")
    FIELD_VALUE = CodeOperation("name value", "One field in the making of a record.")
    LENGTH = Family(("string", *v.CONTAINERS), "value", "Its count of code points or elements.")
    INDEX = CodeOperation("list index", "An item. It fails if there is none.")
    LOOKUP = CodeOperation("map key", "A member. It fails if there is none.")
    HAS_KEY = CodeOperation("key map", "Whether a map has a member.")
    IS_IN = Family(
        ("plain", "double", "nullable", "nullable_double"),
        "value list",
        "Whether a list holds a scalar, which may be a double, or may be null.",
    )
    SAME_LIST = CodeOperation("left right", "Whether two lists have equal items.")
    JOIN_LISTS = CodeOperation("left right", "One list after another.")
    SUM_OF_DOUBLES = CodeOperation("list", "The sum of a list of doubles.")
    SUM_OF_INTS = CodeOperation("list", "The sum of a list of integers. It can overflow.")
    LEAST_OF = Family(v.RULE_SCALARS, "list", "A list's least item. It fails if there is none.")
    GREATEST_OF = Family(v.RULE_SCALARS, "list", "A list's greatest. It fails if there is none.")
    IS_SORTED = Family(v.RULE_SCALARS, "list", "Whether no item is less than the one before it.")
    MACRO = Family(_MACROS, "list function *more", "A CEL macro whose functions cannot fail.")
    FALLIBLE_MACRO = Family(
        _MACROS, "list function *more", "A CEL macro that fails if one of them does."
    )

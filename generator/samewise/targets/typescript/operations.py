"""The operations of TypeScript's own strategies."""

from collections.abc import Mapping

from samewise.code.operations import CodeOperation, Family, OperationGroup
from samewise.ir.shapes import ScalarName

CLASSES: Mapping[ScalarName, str] = {
    "date-time": "Date",
    "byte": "Uint8Array",
    "decimal": "Decimal",
    "decimal-text": "DecimalText",
}
"""The scalars that are instances of a class. A contract's type may have the same name."""


class TypeScriptModelOps(OperationGroup):
    """Types and members."""

    HIDDEN = Family(
        tuple(CLASSES.values()), "", "A scalar's class, where one of the contract's types hides it."
    )
    OPTIONAL_ITEM = CodeOperation("item", "A position of a tuple that may be absent.")
    QUOTED_FIELD = CodeOperation("model key", "A member whose key is no identifier.")
    OWN_FIELD = CodeOperation("model key", "A member whose key every object also inherits.")


class ObjectTreeOps(OperationGroup):
    """Questions about what `JSON.parse` gives."""

    HAS_OWN = Family(
        ("inherited", "unknown"),
        "object key",
        "Whether an object has a member whose key is inherited too; or one of an `unknown`.",
    )
    CURRENT_ITEM = CodeOperation("", "The item of `v` at the index `i`.")
    ORDER = CodeOperation("value limit", "The order of any parsed number and a plain one.")
    KEY_GROUPS = CodeOperation("groups", "A constant table from each key to its group's index.")
    GROUP_OF_KEY = CodeOperation("table", "The index that such a table has for the key `k`.")
    PARSED_SET = CodeOperation("json", "A constant set of the values that a JSON text lists.")


class InPlaceOps(OperationGroup):
    """A reader that changes the parsed value itself, with the options in `f`."""

    SIGNATURE = CodeOperation("fitting", "The signature of a reader.")
    MEMBER = Family(
        ("always", "rarely"),
        "step reader",
        "Replaces one member or item of `v` with its model; or only for wide numbers and defaults.",
    )
    OTHER_MEMBERS = CodeOperation("reader *keys", "Replaces each member but those of these keys.")
    OTHER_ITEMS = CodeOperation("reader start", "Replaces each item from an index on.")
    ADD_DEFAULT = CodeOperation("key json", "Gives `v` a member that it lacks.")
    DROP = CodeOperation("*keys", "Takes these members out of `v`.")
    CODEC = CodeOperation(
        "schema check *others", "A codec. The others are a reader, and when it must run."
    )
    HOLDINGS = CodeOperation("*holdings", "What a codec's parser and writer have to allow for.")
    HOLDING = Family(("decimal", "date-time", "byte"), "", "Says that a model holds this scalar.")
    WITHHOLDING = CodeOperation("function", "Says what takes `writeOnly` members out of a model.")


class WithholdingOps(OperationGroup):
    """The model `v` without its `writeOnly` members. Each gives a copy, if anything differs."""

    SIGNATURE = CodeOperation("", "The signature of a function that withholds.")
    CALL = CodeOperation("function", "What such a function makes of `v`.")
    WITHOUT = CodeOperation("*keys", "`v` without these members.")
    AT = CodeOperation("step function", "Applies a function to one member or item.")
    MEMBERS = CodeOperation("function *keys", "Applies it to each member but those of these keys.")
    ITEMS = CodeOperation("function *start", "Applies it to each item, or to those from an index.")
    AS_ANY = CodeOperation("*functions", "Applies the function of every branch of a union.")
    AS_READ = CodeOperation(
        "check reader *functions", "Keeps what the union's reader would, or else as AS_ANY does."
    )


class BigintOps(OperationGroup):
    """Values in rules, whose integers are bigints."""

    TO_BIGINT = CodeOperation("number", "A whole number as a bigint.")
    DECIMAL_TO_JSON_VALUE = CodeOperation("decimal", "A decimal as a JsonValue holds it.")
    TO_NUMBER = CodeOperation("bigint", "A bigint as a number.")
    OR_LITERAL = CodeOperation("field literal", "A field that is never null, or a literal default.")
    RECORD = Family(("filled", "empty"), "*fields", "An object's literal.")

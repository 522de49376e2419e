"""The operations of TypeScript's own strategies."""

from samewise.code.operations import Family, Opcode, OperationGroup


class TypeScriptModelOps(OperationGroup):
    """Types and members."""

    GLOBAL_DATE = Opcode("", "JavaScript's Date, where one of the contract's types hides it.")
    OPTIONAL_ITEM = Opcode("item", "A position of a tuple that may be absent.")
    QUOTED_FIELD = Opcode("model key", "A member whose key is no identifier.")
    OWN_FIELD = Opcode("model key", "A member whose key every object also inherits.")


class ObjectTreeOps(OperationGroup):
    """Questions about what `JSON.parse` gives."""

    HAS_OWN = Family(
        ("inherited", "unknown"),
        "object key",
        "Whether an object has a member whose key is inherited too; or one of an `unknown`.",
    )
    CURRENT_ITEM = Opcode("", "The item of `v` at the index `i`.")


class InPlaceOps(OperationGroup):
    """A reader that changes the parsed value itself, with the options in `f`."""

    SIGNATURE = Opcode("fitting", "The signature of a reader.")
    MEMBER = Opcode("step reader", "Replaces one member or item of `v` with its model.")
    OTHER_MEMBERS = Opcode("reader *keys", "Replaces each member but those of these keys.")
    OTHER_ITEMS = Opcode("reader start", "Replaces each item from an index on.")
    ADD_DEFAULT = Opcode("key json", "Gives `v` a member that it lacks.")
    CODEC = Opcode("check *others", "A codec. The others are a reader, and when it must run.")


class BigintOps(OperationGroup):
    """Values in rules, whose integers are bigints."""

    TO_BIGINT = Opcode("number", "A whole number as a bigint.")
    TO_NUMBER = Opcode("bigint", "A bigint as a number.")
    OR_LITERAL = Opcode("field literal", "A field that is never null, or a literal default.")
    RECORD = Family(("filled", "empty"), "*fields", "An object's literal.")

"""The operations of the strategies that several targets compose, one group for each.

A strategy that one language alone uses declares its operations in that language's folder.
"""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup
from samewise.ir.checks import KINDS

# Where input comes from


class KindOps(OperationGroup):
    """For a source that asks a value about one kind at a time."""

    IS = Family(KINDS, "value", "Whether a parsed value is of a kind. 1.0 is an integer.")


class TreeOps(OperationGroup):
    """For input that is a tree of the language's own values."""

    MEMBER = CodeOperation("object key", "A member that the object has.")
    NUMBER = CodeOperation("value", "A number, such that an operator compares it exactly.")


class TapeOps(OperationGroup):
    """For input that is a tape of tokens."""

    IS_TRUTH = CodeOperation("value truth", "Whether a value is this boolean.")
    COMPARE = CodeOperation(
        "value double", "The order of a number's exact value and a double's shortest spelling."
    )


class CursorOps(OperationGroup):
    """For a source whose loop over an object binds only the key."""

    CURRENT_MEMBER = CodeOperation("", "The member of `v` at the key `k`.")


# Patterns


class HostEngineOps(OperationGroup):
    """For a language whose own engine backtracks, and runs the patterns that are proven safe."""

    SHORT_MATCHER = CodeOperation(
        "code native *sets", "Runs short texts natively, and others itself."
    )
    SHORT_MATCHES = CodeOperation("matcher text", "Whether a SHORT_MATCHER matches the text.")


class StateTableOps(OperationGroup):
    """For a language that runs a small pattern from a table of states."""

    TABLE = CodeOperation("starts columns states", "A compiled pattern that is a table of states.")


# Type systems


class StructuralOps(OperationGroup):
    """For a language that writes a union of types as `A | B`."""

    UNION = CodeOperation("left right", "The type that admits both.")
    LITERAL = CodeOperation("literal", "The type that admits one value.")
    OTHER_STRING = CodeOperation("", "The type of the strings that an open enum does not list.")
    TUPLE = CodeOperation("*items", "The type of an array with a type for each position.")
    MORE_ITEMS = CodeOperation("item", "The last part of a TUPLE that goes on without end.")
    WIDEN = Family(
        ("literal", "other"),
        "value type",
        "The value as one of its whole type, lest a type checker find a comparison always false.",
    )


class NominalOps(OperationGroup):
    """For a language in which every named type is distinct."""

    OPTIONAL = CodeOperation("item", "The type of a value that may be null, or absent.")
    MAYBE = CodeOperation("item", "The type of a member that may be absent or null.")


class WrapperOps(OperationGroup):
    """For a language whose enums and aliases wrap a plain value."""

    WRAP = Family(("enum", "alias"), "type value", "An enum's member or an alias, from its value.")
    UNWRAP_ENUM = CodeOperation("member", "The plain value of an enum's member.")
    UNWRAP_ALIAS = CodeOperation("alias", "The value that an alias wraps.")
    SOME = CodeOperation("value", "A value, as one that might have been null or absent.")
    TYPED_NULL = CodeOperation("item", "Null, where nothing else gives its type.")
    JSON_NULL = CodeOperation("", "The JsonValue that is null.")
    TO_MAYBE = CodeOperation("nullable", "A value that may be null, as a member that is present.")
    TO_JSON_VALUE = Family(v.DOCUMENT_SCALARS, "scalar", "A scalar as a JsonValue.")
    TO_DOUBLE = CodeOperation("integer", "An integer as a double.")
    TO_INT = CodeOperation("unsigned", "An unsigned integer, which fits, as a signed one.")
    CONSTANT = CodeOperation("type name", "A name that is declared inside a type.")


class ImportOps(OperationGroup):
    """For a language that names another contract's type through its package."""

    IMPORTED = CodeOperation("package name", "A type of another contract's package.")


class CallOps(OperationGroup):
    """For code that calls a function of its own making."""

    CALL = CodeOperation("function *arguments", "Calls a function.")


# Unions


class VariantOps(OperationGroup):
    """For a language that has to ask which variant a union holds."""

    CALL_COMMON = CodeOperation("function union", "Calls the getter of a member of every variant.")


class VariantTestOps(OperationGroup):
    """For a language that asks about one variant at a time."""

    IS_VARIANT = CodeOperation("union variant", "Whether a union holds the variant.")
    VARIANT_VALUE = CodeOperation("union variant", "What a union holds, which is this variant.")


# Readers


class HelperReaderOps(OperationGroup):
    """For a reader that leaves scalars and collections to its runtime."""

    LEAF_READER = Family(v.LEAVES, "", "The name of the helper that reads a scalar or JsonValue.")
    ELEMENTS = Family(v.CONTAINERS, "value reader", "Reads each element of a list or map.")
    NULL = CodeOperation("", "The model of null, where a value may be null.")
    FILLS_DEFAULTS = CodeOperation("", "Whether absent members are to get their defaults.")


class ScanOps(OperationGroup):
    """For a reader that goes once over a record's members, and switches on each key."""

    SIGNATURE = CodeOperation("model value", "The signature of a reader.")
    BUILT = CodeOperation("model", "What a reader returns for a model.")
    ADD_MEMBER = CodeOperation("extras model", "Keeps an undeclared member under the key `k`.")
    ADD_ITEM = CodeOperation("rest model", "Keeps an item that follows a tuple's last field.")
    READ_DEFAULT = CodeOperation("json reader", "Reads a member's default from its JSON text.")
    RESERVE = CodeOperation("size", "Counts a model's memory against what a document may take.")
    CODEC = CodeOperation("type check reader writer", "The codec of a type.")


# Writers


class WriteOps(OperationGroup):
    """For any writer of JSON text."""

    SIGNATURE = CodeOperation("type model", "The signature of a writer.")
    LEAF_WRITER = Family(v.LEAVES, "", "The name of the helper that writes a scalar or JsonValue.")
    WRITE = CodeOperation("writer model", "Calls a writer.")
    ELEMENTS = Family(v.CONTAINERS, "model writer", "Writes a list or map.")
    OPEN = Family(v.BRACKETS, "", "Starts an object or array.")
    CLOSE = Family(v.BRACKETS, "", "Ends an object or array.")
    REST = Family(v.BRACKETS, "extras writer", "Writes the members or items that have no field.")


class CallWriterOps(OperationGroup):
    """For a writer that hands each value to the runtime, which keeps the commas and the path."""

    NULLABLE = CodeOperation("model writer", "Writes a value that may be null.")
    FIELD = Family(v.HOLDINGS, "key field writer", "Writes a field, unless it is absent.")
    ITEM = Family(v.HOLDINGS, "field writer", "Writes a tuple's next item, unless it is absent.")
    OPEN_WITH_OTHERS = CodeOperation("extras", "Starts an object that will end with these members.")


# Errors in rules


class ThrownOps(OperationGroup):
    """For errors that are thrown."""

    NEED = Family(v.LACKS, "place detail type", "The value that is there. It fails if none is.")
    KNOWN_VALUE = Family(v.LACKS, "place", "The value that a test has shown to be there.")

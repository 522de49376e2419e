"""The operations that every target spells, whatever its strategies: types, checks and readers.

A check or reader has the parsed value in `v`. In a loop, `x` is a member or item, `k` its key
and `i` its index. `r` is a check's report, and `m` a reader's or writer's model.
"""

from samewise.code.catalogue import variants as v
from samewise.code.operations import CodeOperation, Family, OperationGroup


class SyntaxOps(OperationGroup):
    """Plain expressions and statements."""

    COMPARE = Family(v.COMPARISONS, "left right", "Compares two numbers, neither of them NaN.")
    TEXT_EQUALS = CodeOperation("text literal", "Whether a string is this one.")
    FIELD = CodeOperation("model name", "A field of a model.")
    INCREMENT = CodeOperation("counter", "Adds one to a local.")
    COUNT_TRUE = CodeOperation("*conditions", "How many of the conditions hold.")
    PAIR = CodeOperation("key value", "One member in the literal of a map.")


class TypeOps(OperationGroup):
    """The types that every type system has."""

    SCALAR = Family(v.SCALARS, "", "The type that holds a scalar.")
    LIST = CodeOperation("item", "The type of a list.")
    MAP = CodeOperation("item", "The type of a map whose keys are strings.")
    KEYED_MAP = CodeOperation("item key", "The type of a map whose keys are an enum's members.")
    CODEC = CodeOperation("model", "The type of the codec of a model.")


class ValueOps(OperationGroup):
    """Questions about a parsed value."""

    TEXT = CodeOperation("value", "The text of a string, or of a key.")
    COMPARE_EXACTLY = CodeOperation(
        "value nearest literal", "The order of a number and a limit, given as a double and as text."
    )
    IS_HELD_AS_DOUBLE = CodeOperation("value", "Whether a `number` field takes this number.")
    HAS = CodeOperation("object key", "Whether an object has a member.")
    SIZE = Family(("string", *v.BRACKETS), "value", "Its count of code points, members or items.")
    TAG = Family(
        ("any", "object"),
        "value key",
        "A member, to compare with strings. The value may be anything, or is known for an object.",
    )
    STRING_SET = CodeOperation("*strings", "A constant set of strings.")
    IN_STRING_SET = CodeOperation("set text", "Whether a STRING_SET holds the text.")
    VALUE_SET = CodeOperation("array", "A constant set of the JSON values in an array.")
    IN_VALUE_SET = CodeOperation("set value", "Whether a VALUE_SET holds an equal value.")
    IS_MULTIPLE = CodeOperation("value divisor", "`multipleOf`. The divisor is given as text.")
    IS_UNIQUE = CodeOperation("array", "Whether no two items are equal.")
    IS_LEAP_SECOND_RIGHT = CodeOperation("value", "Whether a time's second 60 is at 23:59 UTC.")
    EACH_MEMBER = Family(
        ("both", "step", "value"),
        "key member",
        "The head of a loop over the object `v`, whose body uses `k` and `x`, or only one of them.",
    )
    EACH_ITEM = Family(
        ("both", "step", "value"),
        "index item",
        "The head of a loop over the array `v`, whose body uses `i` and `x`, or only one of them.",
    )


class PatternOps(OperationGroup):
    """The matchers of the runtime, which run a pattern that no faster engine can be given."""

    NUMBERS = CodeOperation("numbers", "One set of code points, as a list of its bounds.")
    MATCHER = Family(("automaton", "backtracker"), "code slots *sets", "A compiled pattern.")
    MATCHES = Family(
        ("native", "automaton", "backtracker"),
        "matcher text",
        "Whether a compiled pattern matches somewhere in the text.",
    )


class CheckOps(OperationGroup):
    """Check functions. Each fault is true if the check should stop at it."""

    SIGNATURE = CodeOperation("value report", "The signature of a check.")
    PASSES = CodeOperation("check value", "Calls a check with no report.")
    REPORTS = CodeOperation("check value", "Calls a check with the report `r`.")
    REPORTS_BELOW = CodeOperation(
        "check value step", "As REPORTS, on the member or item at a step."
    )
    REMEMBER = CodeOperation("check number", "Calls a check on `v`, unless its verdict is known.")
    IS_QUIET = CodeOperation("", "Whether there is no report.")
    RIVALS_SIGNATURE = CodeOperation("", "The signature of a test of `v` and a count, `declared`.")
    ASK_RIVALS = CodeOperation("function count", "Calls a function that has RIVALS_SIGNATURE.")
    MISFITS_SIGNATURE = CodeOperation("", "The signature of a function that gives a count for `v`.")
    MISFITS = CodeOperation("function", "Calls a function that has MISFITS_SIGNATURE.")
    MISFIT_LIST = CodeOperation("*counts", "A list of such counts.")
    STOP = CodeOperation("value keyword message", "A fault of the value.")
    STOP_BELOW = CodeOperation(
        "value keyword message step", "A fault of the member or item at a step."
    )
    MISSING = CodeOperation("keyword *keys", "A fault for each of the keys that `v` lacks.")
    UNEXPECTED = CodeOperation("keyword", "The fault that `v` has the member `k`.")
    BAD_NAME = CodeOperation("check", "The fault that the key `k` fails a check.")
    NO_MATCH = CodeOperation(
        "keyword *checks", "The fault of an `anyOf` or `oneOf` of these checks."
    )
    NO_FITTING_MATCH = CodeOperation(
        "keyword misfits *checks",
        "Judges a choice by the checks with the fewest misfits, and records any fault in `r`.",
    )
    NO_OPTION = CodeOperation("keyword cause message", "The fault of a choice among plain values.")
    NO_TAGGED_MATCH = CodeOperation(
        "keyword *checks", "The fault that all the branches which a tag picked have failed."
    )
    UNKNOWN_TAG = CodeOperation(
        "keyword key message *checks", "The fault that a tag picks no branch."
    )
    NONE_CONTAINED = CodeOperation("check", "The fault that no item of `v` passes a check.")


class ReadOps(OperationGroup):
    """Reader functions."""

    READ = CodeOperation("reader value", "Calls a reader.")
    HOLD = Family(v.CERTAINTIES, "rule id message", "Holds the model `m` to an invariant.")
    KEYED = Family(("closed", "open"), "map enum", "The map, with an enum's members for its keys.")

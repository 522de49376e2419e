"""What an error says, for each assertion that is one condition and one keyword."""

from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir.checks import Assertion, Kind, Value

Simple = (
    c.Never | c.Type | c.Among | c.Bound | c.MultipleOf | c.HeldAsDouble | c.Size | c.Matches
    | c.Format | c.Unique
)  # fmt: skip

_LIMITS = {">=": "at least", "<=": "at most", ">": "greater than", "<": "less than"}
_UNITS = {Kind.STRING: "character", Kind.ARRAY: "item", Kind.OBJECT: "member"}
_NOUNS = {"object": "an object", "array": "an array", "integer": "an integer", "null": "null"}
_MAX_LISTED = 8
_MAX_QUOTED = 120


def complaint(assertion: Simple) -> tuple[str, str]:
    """The keyword that the assertion reports, and its message."""
    match assertion:
        case c.Never():
            return "false", "is not allowed"
        case c.Type():
            return "type", f"must be {wanted([assertion])}"
        case c.Among(keyword):
            return keyword, f"must be {wanted([assertion])}"
        case c.Bound(keyword, op, limit):
            return keyword, f"must be {_LIMITS[op]} {limit!r}"
        case c.MultipleOf(_, "format"):
            return "format", "must be a whole number"
        case c.MultipleOf(divisor):
            return "multipleOf", f"must be a multiple of {divisor!r}"
        case c.HeldAsDouble():
            return "range", "has more digits than a double holds"
        case c.Size(keyword, kind, op, limit):
            return keyword, f"must have {_LIMITS[op]} {counted(limit, _UNITS[kind])}"
        case c.Matches(pattern):
            return "pattern", f"must match {_clipped(pattern.source)}"
        case c.Format(name, keyword=keyword):
            return keyword, "must be base64" if name == "byte" else f"must be a valid {name}"
        case c.Unique():
            return "uniqueItems", "must not hold equal items"


def wanted(assertions: Sequence[c.Type | c.Among], most: int = _MAX_LISTED) -> str:
    """What passes any of these, in words."""
    options: list[str] = []
    for assertion in assertions:
        if isinstance(assertion, c.Among):
            options += (_clipped(value.text) for value in assertion.values)
        else:
            options += (_NOUNS.get(name, f"a {name}") for name in c.kind_names(assertion.kinds))
    options = list(dict.fromkeys(options)) or ["one of no values"]
    if len(options) > most + 1:
        options[most:] = [f"one of {len(options) - most} more"]
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))


def forbidden(assertions: Sequence[Assertion]) -> str:
    """The message for a `not` of these assertions."""
    if len(assertions) == 1 and isinstance(assertions[0], c.Type | c.Among):
        return f"must not be {wanted([assertions[0]])}"
    match [a for a in assertions if not isinstance(a, c.Type)]:
        case [c.Required(_, keys, None)]:
            return f"must not have {' together with '.join(Value.of(key).text for key in keys)}"
        case [c.Matches(pattern)]:
            return f"must not match {pattern.source}"
        case _:
            return "matches a schema that it must not match"


def counted(count: int, unit: str) -> str:
    """A count with its noun: `1 item`, `2 items`."""
    return f"{count} {unit}{'' if count == 1 else 's'}"


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."

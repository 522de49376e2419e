"""The assertions that need no loop: each is one condition, one keyword and one message."""

from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir.checks import ANYTHING, Assertion, Kind, Value
from samewise.support.json import SAFE_MAX
from samewise.targets.printer import FALSE, TRUE, Cond, Spelling

Simple = (
    c.Never | c.Type | c.Among | c.Bound | c.MultipleOf | c.Size | c.Matches | c.Format | c.Unique
)

_LIMITS = {">=": "at least", "<=": "at most", ">": "greater than", "<": "less than"}
_UNITS = {Kind.STRING: "character", Kind.ARRAY: "item", Kind.OBJECT: "member"}
_NOUNS = {"object": "an object", "array": "an array", "integer": "an integer", "null": "null"}
_MAX_LISTED = 8
_MAX_QUOTED = 120


def holds(lang: Spelling, assertion: Assertion, var: str, known: Kind = ANYTHING) -> Cond:
    """The condition that a simple assertion, or `required`, makes of a value of these kinds."""
    subject = c.subject(assertion)
    if known not in subject:
        inner = holds(lang, assertion, var, subject) if subject & known else TRUE
        return lang.some([~lang.is_kind(var, subject), inner])
    match assertion:
        case c.Type(kinds):
            return is_kind(lang, var, kinds, known)
        case c.Among(_, values):
            return among(lang, var, [value for value in values if value.kind & known], known)
        case c.Bound(_, op, limit):
            return lang.compare(var, op, limit)
        case c.MultipleOf(divisor):
            return lang.helper("is_multiple", var, repr(divisor))
        case c.Size(_, kind, op, limit):
            return lang.size(var, kind, op, limit)
        case c.Matches(pattern):
            return lang.matches(var, pattern)
        case c.Format(_, pattern, most, leap_second):
            short = lang.size(var, Kind.STRING, "<=", most) if most else TRUE
            leap = lang.helper("is_leap_second_right", var) if leap_second else TRUE
            return lang.every([short, lang.matches(var, pattern), leap])
        case c.Unique():
            return lang.helper("is_unique", var)
        case c.Required(_, keys, when):
            present = lang.every(lang.has(var, key) for key in keys)
            return present if when is None else lang.some([~lang.has(var, when), present])
        case _:
            assert isinstance(assertion, c.Never)
            return FALSE


def is_kind(lang: Spelling, var: str, kinds: Kind, known: Kind = ANYTHING) -> Cond:
    return TRUE if known in kinds else lang.is_kind(var, kinds & known) if kinds & known else FALSE


def among(lang: Spelling, var: str, values: Sequence[Value], known: Kind) -> Cond:
    strings = [value.json for value in values if isinstance(value.json, str)]
    others = [value for value in values if not isinstance(value.json, str)]
    conds = [lang.is_string_among(var, strings, known=known == Kind.STRING)] if strings else []
    if len(others) <= _MAX_LISTED and all(map(_is_small, others)):
        return lang.some([*conds, *(lang.is_literal(var, value) for value in others)])
    return lang.some([*conds, lang.is_listed(var, f"[{','.join(v.text for v in others)}]")])


def _is_small(value: Value) -> bool:
    return value.json is None or (
        isinstance(value.json, int | float) and abs(value.json) <= SAFE_MAX
    )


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
        case c.MultipleOf(divisor):
            return "multipleOf", f"must be a multiple of {divisor!r}"
        case c.Size(keyword, kind, op, limit):
            return keyword, f"must have {_LIMITS[op]} {counted(limit, _UNITS[kind])}"
        case c.Matches(pattern):
            return "pattern", f"must match {_clipped(pattern.source)}"
        case c.Format(name):
            return "format", f"must be a valid {name}"
        case c.Unique():
            return "uniqueItems", "must not hold equal items"


def wanted(assertions: Sequence[c.Type | c.Among]) -> str:
    """What passes any of these, in words."""
    options: list[str] = []
    for assertion in assertions:
        if isinstance(assertion, c.Among):
            options += (_clipped(value.text) for value in assertion.values)
        else:
            options += (_NOUNS.get(name, f"a {name}") for name in c.kind_names(assertion.kinds))
    options = list(dict.fromkeys(options)) or ["one of no values"]
    if len(options) > _MAX_LISTED + 1:
        options[_MAX_LISTED:] = [f"one of {len(options) - _MAX_LISTED} more"]
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))


def counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def _clipped(text: str) -> str:
    return text if len(text) <= _MAX_QUOTED else f"{text[:_MAX_QUOTED]}..."

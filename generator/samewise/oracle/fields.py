"""Which subschemas apply to each part of a valid document, and so what kind of field holds it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

from samewise.oracle.assertions import is_number
from samewise.oracle.branches import taken
from samewise.oracle.paths import Path, distinct, paths
from samewise.oracle.traversal import children
from samewise.oracle.validator import Outcome, Site, Step, Validator
from samewise.schema.nodes import WITHHELD
from samewise.schema.settings import Settings
from samewise.schema.subschemas import REFERENCES
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, UINT64_MAX, Json, join_pointer
from samewise.support.numbers import ROUNDS_BELOW, exact, fits_double, of_double

_ALWAYS = frozenset({*REFERENCES, "allOf"})
_CHOICES = frozenset({"anyOf", "oneOf"})
_CONDITIONAL = frozenset({"then", "else", "dependentSchemas", "dependencies"})
_IN_PLACE = _ALWAYS | _CHOICES | _CONDITIONAL
_TYPED_MEMBERS = frozenset(
    {"properties", "additionalProperties", "prefixItems", "items", "additionalItems"}
)
_BOUNDS = ("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum")
_PLACES = re.compile(r"0\.0*10*")

NumberKind = Literal["integer", "number", "rounded", "decimal"]


class Undetermined(Exception):
    """The document semantics allow more than one answer."""


@dataclass(frozen=True, slots=True)
class AppliedValue:
    """A value in a document, and the subschemas that apply to it."""

    value: Json
    firm: tuple[Outcome, ...]
    """The subschemas that certainly shape the field."""
    applied: tuple[Outcome, ...]
    """Those, and the ones that an implementation may take as checks alone."""

    @classmethod
    def of(cls, value: Json, firm: Sequence[Outcome], loose: Sequence[Outcome] = ()) -> Self:
        """The value, with the subschemas that these outcomes apply to it in place."""
        if len(firm) == 1 and not loose and all(step is not None for _, step, _ in firm[0].parts):
            return cls(value, (firm[0],), (firm[0],))
        fixed = _closure(firm, _ALWAYS)
        choices = sum(keyword in o.site.keywords for o in fixed for keyword in _CHOICES)
        has_members = any("properties" in outcome.site.keywords for outcome in fixed)
        if not (isinstance(value, dict) and (has_members or choices > 1)):
            fixed = _closure(firm, _ALWAYS | _CHOICES)
        return cls(value, fixed, _closure((*firm, *loose), _IN_PLACE))

    def members(self) -> Iterator[tuple[Step, "AppliedValue"]]:
        """Each member or item of the value, with the subschemas that apply to it."""
        value: Any = self.value
        if not isinstance(value, dict | list):
            return
        members: dict[Step, Json] = value if isinstance(value, dict) else dict(enumerate(value))
        found: dict[Step, tuple[list[Outcome], list[Outcome]]] = {
            step: ([], []) for step in members
        }
        # Beside patterns, the undeclared members have no one type.
        has_patterns = any("patternProperties" in outcome.site.keywords for outcome in self.applied)
        typed = _TYPED_MEMBERS - {"additionalProperties"} if has_patterns else _TYPED_MEMBERS
        for outcome in self.applied:
            is_firm = outcome in self.firm
            for keyword, step, part in outcome.parts:
                if step is not None and part.valid and keyword != "propertyNames":
                    found[step][0 if is_firm and keyword in typed else 1].append(part)
        for step, (firm, loose) in found.items():
            yield step, AppliedValue.of(members[step], firm, loose)


def _closure(start: Iterable[Outcome], through: frozenset[str]) -> tuple[Outcome, ...]:
    found = list(dict.fromkeys(start))
    for outcome in found:
        applied: dict[str, list[Outcome]] = {}
        for keyword, step, part in outcome.parts:
            if step is None and part.valid and keyword in through:
                applied.setdefault(keyword, []).append(part)
        for keyword, parts in applied.items():
            chosen = [taken(parts)] if keyword in _CHOICES else parts
            found += (part for part in chosen if part not in found)
    return tuple(found)


def number_kind(sites: Sequence[Site], settings: Settings) -> NumberKind | None:
    """The field that holds a number under all of `sites`. None is a JsonValue."""
    stated = [site.keywords["type"] for site in sites if "type" in site.keywords]
    listed = _listed(sites)
    if not stated and not listed:
        return None
    formats = {str(site.keywords.get("format")) for site in sites}
    decimal: NumberKind | None = None if settings.numbers == "double" else "decimal"
    if decimal and formats & {"decimal", "int128", "uint128"}:
        return decimal
    is_long = not all(map(fits_double, listed))
    are_whole = all(n == int(n) and INT64_MIN <= n <= UINT64_MAX for n in listed)
    if not all("number" in types for types in stated) or (not stated and are_whole):
        return "integer" if not _fits_no_integer(sites, listed) else decimal if is_long else None
    if is_long or settings.numbers == "decimal":
        return decimal
    if formats & {"float", "double"}:
        return "rounded"
    units = (f"{exact(s.keywords['multipleOf']):f}" for s in sites if "multipleOf" in s.keywords)
    return decimal if decimal and any(map(_PLACES.fullmatch, units)) else "number"


def _fits_no_integer(sites: Sequence[Site], listed: Sequence[int | float]) -> bool:
    """Whether a listed value is beyond 64 bits, or they go both below zero and above int64."""
    floors = (site.keywords.get(name) for site in sites for name in _BOUNDS[:2])
    is_chosen = any(site.keywords.get("format") in ("int64", "uint64") for site in sites)
    if not is_chosen and not all(INT64_MIN <= number <= UINT64_MAX for number in listed):
        return True
    if is_chosen or any(is_number(floor) and floor >= 0 for floor in floors):
        return False
    return min(listed, default=0) < 0 and max(listed) > INT64_MAX


def _listed(sites: Sequence[Site]) -> list[int | float]:
    lists = ((*site.keywords.get("enum", ()), site.keywords.get("const")) for site in sites)
    return [value for values in lists for value in values if is_number(value)]


def integer_range(sites: Sequence[Site], settings: Settings) -> tuple[int, int]:
    """The least and greatest value that an integer field under `sites` holds."""

    def bounds(names: Sequence[str]) -> list[int | float]:
        return [
            s.keywords[name] for s in sites for name in names if is_number(s.keywords.get(name))
        ]

    formats = [site.keywords.get("format") for site in sites]
    listed = _listed(sites)
    named = [*bounds(_BOUNDS), *listed]
    floors = [*bounds(_BOUNDS[:2]), min(listed, default=-1)]
    needs_uint64 = max(named, default=0) > INT64_MAX and max(floors) >= 0
    if "uint64" in formats or (needs_uint64 and "int64" not in formats):
        return 0, UINT64_MAX
    if "int64" in formats or settings.integers == "int64" or any(abs(n) > SAFE_MAX for n in named):
        return INT64_MIN, INT64_MAX
    return -SAFE_MAX, SAFE_MAX


def exact_field(
    sites: Sequence[Site], value: int | float = 0
) -> Literal["int64", "decimal"] | None:
    """The field under `sites`, if it holds `value` and is one that must keep more than a double."""
    if not sites:
        return None
    settings = sites[0].validator.bundle.settings
    kind = number_kind(sites, settings)
    if kind == "integer":
        low, high = integer_range(sites, settings)
        return "int64" if high > SAFE_MAX and low <= value <= high else None
    return "decimal" if kind == "decimal" else None


def stored(place: AppliedValue, validator: Validator, path: Path, too_wide: list[Path]) -> Json:
    """The value as its fields hold it. The paths of numbers that do not fit join `too_wide`."""
    value = place.value
    may_withhold = WITHHELD in validator.words and isinstance(value, dict | list)
    if not may_withhold and _fits_any_field(value):
        return value
    if isinstance(value, dict | list):
        members, before = {}, len(too_wide)
        withheld = _withheld(validator, place, path) if may_withhold else ()
        for step, member in place.members():
            if step in withheld:
                continue
            inner = (*path, step)
            is_wide = any(is_number(n) and _is_wide(n) for _, n in paths(member.value))
            if is_wide and not member.firm and _is_declared_somewhere(validator, place, step):
                raise Undetermined(f"the width of the numbers at {_named(inner)} is left open")
            members[step] = stored(member, validator, inner, too_wide)
        if len(too_wide) > before and _open_choices(place.applied):
            raise Undetermined(f"which branch holds {_named(path)} is left open")
        if isinstance(value, list):
            return list(members.values())
        return {str(key): member for key, member in members.items()}
    assert is_number(value)
    settings = validator.bundle.settings
    held = _held(value, place.firm, settings)
    if held != _held(value, place.applied, settings):
        raise Undetermined(f"the width of the number at {_named(path)} is left open")
    if held is None and (choices := _open_choices(place.applied)):
        if len(choices) > 1 or choices[0][0] not in place.firm:
            raise Undetermined(f"which branch holds {_named(path)} is left open")
        first, *later = (_closure([branch], _ALWAYS | _CHOICES) for branch in choices[0])
        beside = [outcome for outcome in place.firm if outcome not in first]
        attempts = (_held(value, [*beside, *branch], settings) for branch in later)
        held = next((each for each in attempts if each is not None), None)
    if held is None:
        too_wide.append(path)
    return held


def _named(path: Path) -> str:
    return join_pointer("", *path) or "the root"


def _open_choices(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """The valid branches of each `anyOf` that has several: one may yield to the next."""
    valid = ([p for word, _, p in o.parts if word == "anyOf" and p.valid] for o in outcomes)
    return [branches for branches in valid if len(branches) > 1]


def _is_declared_somewhere(validator: Validator, place: AppliedValue, name: Step) -> bool:
    """Whether a branch that does not apply declares the member, which may then have a field."""
    return any(name in site.keywords.get("properties", ()) for site in _sites(validator, place))


def _withheld(validator: Validator, place: AppliedValue, path: Path) -> set[str]:
    """The `writeOnly` members that a response's object has, and its model leaves out."""

    def present(sites: Iterable[Site]) -> set[str]:
        keys = (key for site in sites for key in site.written.get(WITHHELD, ()))
        return {key for key in keys if isinstance(place.value, dict) and key in place.value}

    sure = present(outcome.site for outcome in place.firm)
    if sure != present(_sites(validator, place)):
        raise Undetermined(f"whether {_named(path)} keeps its withheld members is left open")
    return sure


def _sites(validator: Validator, place: AppliedValue) -> list[Site]:
    """The subschemas that apply to the value, and all their branches."""
    sites = dict.fromkeys(outcome.site for outcome in place.applied)
    pending = list(sites)
    for site in pending:
        for keyword, child in children(validator, site):
            if keyword in _IN_PLACE and child not in sites:
                sites[child] = None
                pending.append(child)
    return pending


def _fits_any_field(value: Json) -> bool:
    if isinstance(value, dict | list):
        members = value.values() if isinstance(value, dict) else value
        return all(map(_fits_any_field, distinct(members)))
    return not isinstance(value, int | float) or (value >= 0 and not _is_wide(value))


def _is_wide(number: int | float) -> bool:
    """Whether some kind of field would refuse the number for its size, or round it."""
    return abs(number) > SAFE_MAX or not fits_double(number)


def _held(value: int | float, outcomes: Sequence[Outcome], settings: Settings) -> Json:
    sites = [outcome.site for outcome in outcomes]
    kind = number_kind(sites, settings)
    if kind == "integer":
        low, high = integer_range(sites, settings)
        return value if low <= value <= high else None
    if kind not in ("number", "rounded") or fits_double(value):
        return value
    may_round = kind == "rounded" or abs(value) < ROUNDS_BELOW or "e" in repr(value).lower()
    return of_double(value) if may_round else None

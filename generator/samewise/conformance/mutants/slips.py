"""Mutants that make the common mistakes of a hand-written model."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from samewise.conformance.derive.coverage import PASSED, REFUSED
from samewise.conformance.derive.mutant import Mutant
from samewise.conformance.derive.numbers import long_values
from samewise.oracle.assertions import is_number
from samewise.oracle.fields import exact_field
from samewise.oracle.validator import Site, Validator
from samewise.sampling import structure
from samewise.sampling.numbers import limits
from samewise.support.json import Json, loads
from samewise.support.numbers import of_double

_QUOTED = re.compile(r"true|false|-?(0|[1-9]\d{0,14})(\.\d{1,99})?", re.ASCII)
_REST = ("additionalProperties", "patternProperties", "unevaluatedProperties", "propertyNames")


def of_site(validator: Validator, site: Site) -> Iterator[Mutant]:
    """The mutants in which a hand-written model misreads this subschema's values."""
    own, kinds = site.keywords, structure.kinds([site])

    def slip(name: str, misreads: Callable[[Json], Json], event: str | None) -> Mutant:
        return Mutant(site.node, f"slip: {name}", site.contents, event, misreads=misreads)

    if {"integer", "boolean"}.intersection(kinds) and "string" not in kinds:
        yield slip("a string is coerced", _coerced, REFUSED)
    if long_values([site], lambda value: validator.outcome(site, value).valid):
        yield replace(slip("a number is rounded to a double", _rounded, PASSED), loses=True)
    is_bounded = limits([site], "minimum", "maximum") and not {"enum", "const"} & own.keys()
    if is_bounded and "number" in kinds and exact_field([site]) and "multipleOf" not in own:
        yield slip("a bound is checked in doubles", _rounded, None)
    is_measured = own.get("maxLength", 0) > 0 or own.get("minLength", 0) > 1
    if "string" in kinds and is_measured and not {"pattern", "enum", "const"} & own.keys():
        yield slip("length in UTF-16 units", _in_units, None)
    if not own.get("properties") or "object" not in own.get("type", ()):
        return
    declared = own["properties"].keys()
    for untyped in (name for name in declared if own["properties"][name] in (True, {})):
        misreads = partial(_rounded_members, untyped.__eq__)
        yield replace(slip(f"a number in {untyped} is rounded", misreads, PASSED), loses=True)
    optional = {
        name
        for name in declared - {*own.get("required", ())}
        if not validator.outcome(validator.below(site, "properties", name), None).valid
    }
    if optional:
        without_nulls = _keeping(lambda name, member: not (member is None and name in optional))
        is_plain = own.keys() <= {"type", "properties", "required", "additionalProperties"}
        mutant = slip("null for absent", without_nulls, REFUSED)
        yield replace(mutant, nullable=frozenset(optional)) if is_plain else mutant
    if own.keys().isdisjoint(_REST):
        closed = site.contents | {"additionalProperties": False}
        yield Mutant(site.node, "slip: the object is closed", closed, PASSED)
        known = _keeping(lambda name, _: name in declared)
        dropped = "slip: an unknown member is dropped"
        yield Mutant(site.node, dropped, closed, PASSED, misreads=known, loses=True)
        if site.node is validator.bundle.roots[0]:
            misreads = partial(_rounded_members, lambda name: name not in declared)
            yield replace(slip("an unknown member is rounded", misreads, PASSED), loses=True)


def _rounded(value: Json) -> Json:
    if isinstance(value, list):
        return [*map(_rounded, value)]
    return of_double(value) if is_number(value) else value


def _rounded_members(is_rounded: Callable[[str], bool], value: Json) -> Json:
    if not isinstance(value, dict):
        return value
    return {name: _rounded(item) if is_rounded(name) else item for name, item in value.items()}


def _coerced(value: Json) -> Json:
    return loads(value) if isinstance(value, str) and _QUOTED.fullmatch(value) else value


def _in_units(value: Json) -> Json:
    return re.sub("[\U00010000-\U0010ffff]", "éé", value) if isinstance(value, str) else value


def _keeping(is_kept: Callable[[str, Json], bool]) -> Callable[[Json], Json]:
    return lambda value: (
        {name: member for name, member in value.items() if is_kept(name, member)}
        if isinstance(value, dict)
        else value
    )

"""Mutants that make the common mistakes of a hand-written model."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from samewise.conformance.derive.coverage import PASSED, REFUSED
from samewise.conformance.derive.mutant import Mutant
from samewise.oracle.validator import Site, Validator
from samewise.sampling import structure
from samewise.support.json import Json

_QUOTED = re.compile(r"true|false|-?(0|[1-9]\d{0,14})(\.\d+)?", re.ASCII)
_REST = ("additionalProperties", "patternProperties", "unevaluatedProperties", "propertyNames")


def of_site(validator: Validator, site: Site) -> Iterator[Mutant]:
    """The mutants in which a hand-written model misreads this subschema's values."""
    own, kinds = site.keywords, structure.kinds([site])

    def slip(name: str, misreads: Callable[[Json], Json], event: str | None) -> Mutant:
        return Mutant(site.node, f"slip: {name}", site.contents, event, misreads=misreads)

    if {"integer", "boolean"}.intersection(kinds) and "string" not in kinds:
        yield slip("a string is coerced", _coerced, REFUSED)
    is_measured = own.get("maxLength", 0) > 0 or own.get("minLength", 0) > 1
    if "string" in kinds and is_measured and not {"pattern", "enum", "const"} & own.keys():
        yield slip("length in UTF-16 units", _in_units, None)
    if not own.get("properties") or "object" not in own.get("type", ()):
        return
    declared = own["properties"].keys()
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


def _coerced(value: Json) -> Json:
    return json.loads(value) if isinstance(value, str) and _QUOTED.fullmatch(value) else value


def _in_units(value: Json) -> Json:
    return re.sub("[\U00010000-\U0010ffff]", "éé", value) if isinstance(value, str) else value


def _keeping(is_kept: Callable[[str, Json], bool]) -> Callable[[Json], Json]:
    return lambda value: (
        {name: member for name, member in value.items() if is_kept(name, member)}
        if isinstance(value, dict)
        else value
    )

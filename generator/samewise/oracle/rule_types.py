"""Reads from the schema which of the values that a rule can name are decimals, doubles or bytes."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from samewise.oracle.assertions import is_number
from samewise.oracle.fields import number_kind
from samewise.oracle.traversal import branches_of, conjuncts
from samewise.oracle.validator import Site

Kind = Literal["decimal", "decimal-text", "double", "byte", "list", "open", "other"]
"""`open` is a decimal in some branches only. `other` has the ints, the records and the maps."""
_Way = tuple[Site, ...]
"""The subschemas that apply to a value together, if it takes some one branch."""
_MOST_NESTED = 8


@dataclass(frozen=True, slots=True)
class RuleType:
    """As much of a static type as decimals depend on. It does not say whether null is allowed."""

    kind: Kind
    ways: tuple[_Way, ...] = ()
    """Where a type that comes from the schema is declared."""
    of: RuleType | None = None
    """The items of a list that a rule makes."""

    @property
    def item(self) -> RuleType:
        """The type of a list's items."""
        return self.of or _below(self, ("items",))

    def member(self, name: str | None) -> RuleType:
        """The type of a record's member, or of a map's. None is a name that is computed."""
        declared = _below(self, ("properties", name)) if name is not None else OTHER
        return declared if declared.ways else _below(self, ("additionalProperties",))

    @property
    def leaf(self) -> Kind:
        """What it is a list of, or of lists of. Rules see both kinds of decimal as one."""
        found = self
        for _ in range(_MOST_NESTED):
            found = found.item if found.kind == "list" else found
        return "decimal" if found.kind == "decimal-text" else found.kind


DECIMAL, DOUBLE, OTHER = RuleType("decimal"), RuleType("double"), RuleType("other")


def list_of(item: RuleType) -> RuleType:
    return RuleType("list", of=item)


def joined(types: Sequence[RuleType]) -> RuleType:
    """The type of the items of one list, or of the arms of one conditional."""
    lists = [each for each in types if each.kind == "list"]
    if len(lists) > 1 and len(set(lists)) > 1:
        return list_of(joined([each.item for each in lists]))
    ranks = ("open", "double", "decimal", "decimal-text", "list", "other", "byte")
    return min(types, key=lambda each: (ranks.index(each.kind), not each.ways), default=OTHER)


@functools.lru_cache(maxsize=1024)
def declared_by(*alternatives: _Way) -> RuleType:
    """The type of a value that all the subschemas of some one alternative apply to."""
    ways = tuple(dict.fromkeys(way for sites in alternatives if sites for way in _ways((), sites)))
    kinds = set(filter(None, map(_kind, ways)))
    if len(kinds) > 1 and kinds & {"decimal", "decimal-text"}:
        return RuleType("open", ways)
    return RuleType(kinds.pop() if len(kinds) == 1 else "other", ways)


def _ways(outer: _Way, sites: _Way) -> Iterator[_Way]:
    """Each branch of each choice, with what applies beside it. Choices are not multiplied out."""
    validator = sites[0].validator
    own = [site for site in conjuncts(validator, sites) if site not in outer]
    every = (*outer, *own)
    choices = (
        branches_of(validator, site, keyword)
        for site in own
        for keyword in ("anyOf", "oneOf")
        if keyword in site.keywords
    )
    branches = [branch for choice in choices if {*choice}.isdisjoint(every) for branch in choice]
    for branch in branches:
        yield from _ways(every, (branch,))
    if not branches:
        yield every


@functools.lru_cache(maxsize=1024)
def _below(holder: RuleType, steps: tuple[str, ...]) -> RuleType:
    def has_it(site: Site) -> bool:
        found = site.keywords.get(steps[0])
        return isinstance(found, dict) and all(step in found for step in steps[1:])

    found = (tuple(s.validator.below(s, *steps) for s in way if has_it(s)) for way in holder.ways)
    return declared_by(*dict.fromkeys(found))


def _kind(way: _Way) -> Kind | None:
    """None if the way admits only null, or says nothing of the type."""
    stated = [site.keywords["type"] for site in way if "type" in site.keywords]
    listed = [value for site in way for value in site.keywords.get("enum", ())]
    listed += [site.keywords["const"] for site in way if "const" in site.keywords]

    def admits(*names: str) -> bool:
        return all(any(name in types for name in names) for types in stated)

    if not stated and not listed:
        return "list" if any("items" in site.keywords for site in way) else None
    settings = way[0].validator.bundle.settings
    if admits("number", "integer") and (not listed or any(map(is_number, listed))):
        kind = number_kind(way, settings)
        return "double" if kind in ("number", "rounded") else kind if kind == "decimal" else "other"
    if listed:
        return "other" if any(value is not None for value in listed) else None
    if (
        admits("string")
        and settings.is_native("decimal")
        and any(_checks(s, "decimal") for s in way)
    ):
        return "decimal-text"
    if admits("string") and settings.is_native("byte") and any(map(_checks_base64, way)):
        return "byte"
    return "list" if admits("array") else "other" if admits("string", "boolean", "object") else None


def _checks_base64(site: Site) -> bool:
    settings = site.validator.bundle.settings
    return _checks(site, "byte") or settings.checks_encoding(site.keywords, site.written)


def _checks(site: Site, name: str) -> bool:
    settings = site.validator.bundle.settings
    is_asserted = site.node.dialect.asserts_formats or settings.checks_format(site.keywords)
    return is_asserted and site.keywords.get("format") == name

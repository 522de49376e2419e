"""The types that a schema allows at each depth, by which text is read."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any, TypeAlias

from samewise.oracle.fields import Undetermined
from samewise.oracle.patterns import is_found
from samewise.oracle.traversal import branches_of
from samewise.oracle.validator import Site, Step
from samewise.schema.subschemas import REFERENCES
from samewise.support.json import type_of

SCALARS = frozenset({"string", "number", "integer", "boolean"})
_UNNAMED = "(no type)"
"""Among a schema's types, this says that some branch of it names none."""


@dataclass(frozen=True, slots=True)
class _Joined:
    """Schemas that all apply, or of which one does."""

    parts: tuple[_Formula, ...]
    is_choice: bool = False


_Formula: TypeAlias = Site | _Joined
"""A site stands for its own keywords alone: what it applies in place is spelled out beside it."""
_ANYTHING = _Joined(())


class Types:
    """What may stand at one place in a value, with the branches of its unions pooled."""

    def __init__(self, formula: _Formula = _ANYTHING, untyped: Iterable[str] = ("string",)) -> None:
        """`untyped` is what the value may be if its schema gives no sign."""
        self._formula, self._untyped = formula, set(untyped)
        self._below: dict[Step, Types] = {}

    @staticmethod
    def of(site: Site) -> Types:
        return Types(_spelled_out(site, ()))

    @cached_property
    def sites(self) -> list[Site]:
        """Every subschema that may apply here, each after those that it applies."""
        return [*dict.fromkeys(_sites(self._formula))]

    @cached_property
    def kinds(self) -> frozenset[str]:
        """The names of the types. `integer` is there whenever `number` is."""
        found = _kinds(self._formula)
        if _UNNAMED not in found:
            return found
        implied = {"array"} if self.stated("items") or self.stated("prefixItems") else set()
        implied |= {"object"} if self.stated("properties") else set()
        return found - {_UNNAMED} | (implied or self._untyped)

    @property
    def allows_scalar(self) -> bool:
        return not SCALARS.isdisjoint(self.kinds)

    @property
    def allows_array(self) -> bool:
        return "array" in self.kinds

    @property
    def allows_object(self) -> bool:
        return "object" in self.kinds

    @property
    def allows_container(self) -> bool:
        return self.allows_array or self.allows_object

    def stated(self, keyword: str) -> list[Any]:
        """The keyword's value in each subschema that has it."""
        return [site.keywords[keyword] for site in self.sites if keyword in site.keywords]

    @cached_property
    def members(self) -> dict[str, None]:
        """The names of the declared members, in order."""
        return {name: None for declared in self.stated("properties") for name in declared}

    @property
    def is_open(self) -> bool:
        """Whether, as an exploded object, it takes the pairs that nothing declares."""
        has_rest = any(rest is not False for rest in self.stated("additionalProperties"))
        return has_rest or not self.members or bool(self.stated("patternProperties"))

    @property
    def listed(self) -> list[Any] | None:
        """The values of its `const` or `enum`, or None if it has neither."""
        lists = [*([value] for value in self.stated("const")), *self.stated("enum")]
        return [value for values in lists for value in values] if lists else None

    @property
    def required(self) -> set[str]:
        """The members that it must have, whichever branches apply."""
        return {
            name for site in _certain(self._formula) for name in site.keywords.get("required", ())
        }

    def or_repeated(self) -> Types:
        """These types, for an undeclared member of a form, which is an array if it is repeated."""
        return Types(self._formula, ("string", "array"))

    def at(self, step: Step) -> Types:
        """The types of one member or item."""
        if step not in self._below:
            found = _mapped(self._formula, lambda site: _below(site, step))
            self._below[step] = Types(found or _ANYTHING)
        return self._below[step]

    def in_order(self, names: Iterable[str]) -> list[str]:
        """The names as they are written: declared ones first, and then the rest by code point."""
        given = set(names)
        declared = [name for name in self.members if name in given]
        outer_first = (
            name
            for site in _sites(self._formula, own_first=True)
            for name in site.keywords.get("properties", ())
            if name in given
        )
        if declared != [*dict.fromkeys(outer_first)]:
            raise Undetermined("the order of an object's own and inherited members is left open")
        return [*declared, *sorted(given.difference(declared))]


def _spelled_out(site: Site, holders: tuple[Site, ...]) -> _Formula:
    if site in holders:
        return _ANYTHING
    validator, keywords = site.validator, site.keywords

    def inner(*steps: Step) -> _Formula:
        return _spelled_out(validator.below(site, *steps), (*holders, site))

    parts = [inner(name) for name in REFERENCES if name in keywords]
    for name in ("allOf", "anyOf", "oneOf"):
        if name in keywords:
            count = len(branches_of(validator, site, name))
            parts.append(_Joined(tuple(inner(name, n) for n in range(count)), name != "allOf"))
    if "if" in keywords:
        arms = (inner(name) if name in keywords else _ANYTHING for name in ("then", "else"))
        parts.append(_Joined(tuple(arms), is_choice=True))
    return _Joined((*parts, site)) if parts else site


def _sites(formula: _Formula, *, own_first: bool = False) -> Iterator[Site]:
    if isinstance(formula, Site):
        yield formula
        return
    parts = formula.parts
    if own_first and parts and isinstance(parts[-1], Site) and _applies_others(parts[-1]):
        parts = (parts[-1], *parts[:-1])
    for part in parts:
        yield from _sites(part, own_first=own_first)


def _certain(formula: _Formula) -> Iterator[Site]:
    if isinstance(formula, Site):
        yield formula
    elif not formula.is_choice:
        yield from (site for part in formula.parts for site in _certain(part))


def _applies_others(site: Site) -> bool:
    return not {*REFERENCES, "allOf", "anyOf", "oneOf", "if"}.isdisjoint(site.keywords)


def _kinds(formula: _Formula) -> frozenset[str]:
    if isinstance(formula, _Joined):
        each = map(_kinds, formula.parts)
        if formula.is_choice:
            return frozenset().union(*each)
        return reduce(_in_both, each, frozenset({_UNNAMED}))
    if formula.contents is False:
        return frozenset()
    keywords = formula.keywords
    named = keywords.get("type")
    if named is None and ("const" in keywords or "enum" in keywords):
        named = [*map(type_of, keywords.get("enum", [keywords.get("const")]))]
    kinds = frozenset([_UNNAMED] if named is None else [named] if type(named) is str else named)
    return kinds | {"integer"} if "number" in kinds else kinds


def _in_both(first: frozenset[str], second: frozenset[str]) -> frozenset[str]:
    found = first & second
    for one, other in ((first, second), (second, first)):
        found |= other - {_UNNAMED} if _UNNAMED in one else set()
    return found


def _mapped(formula: _Formula, step: Callable[[Site], _Formula | None]) -> _Formula | None:
    """The formula one step further down. A part that says nothing of that place is left out."""
    if isinstance(formula, Site):
        return step(formula)
    parts = tuple(found for part in formula.parts if (found := _mapped(part, step)))
    return _Joined(parts, formula.is_choice) if parts else None


def _below(site: Site, step: Step) -> _Formula | None:
    keywords, routes = site.keywords, list[tuple[Step, ...]]()
    if isinstance(step, str):
        rest = "additionalProperties"
        if step in keywords.get("properties", ()):
            routes.append(("properties", step))
        else:
            patterns = keywords.get("patternProperties", ())
            routes += (("patternProperties", p) for p in patterns if is_found(p, step))
    else:
        is_old_tuple = isinstance(keywords.get("items"), list)
        head, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
        routes += [(head, step)] if step < len(keywords.get(head, ())) else []
    if not routes and rest in keywords and not isinstance(keywords[rest], bool):
        routes.append((rest,))
    found = (_spelled_out(site.validator.below(site, *route), ()) for route in routes)
    return _Joined(tuple(found)) if routes else None

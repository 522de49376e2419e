"""The oracle for validity: interprets a bundle's subschemas directly, with no lowering.

Subschemas are applied here and not by jsonschema, which ignores vocabularies, loses corrections
across a `$schema`, places errors differently and takes exponential time on nested unions.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, TypeAlias

from samewise.oracle.assertions import Assertion, assertions, identity, implied_assertions
from samewise.oracle.error_tree import ErrorTree
from samewise.oracle.patterns import compiled, is_found
from samewise.oracle.text import WIDE
from samewise.schema.bundle import Bundle
from samewise.schema.index import RECURSIVE_ANCHOR
from samewise.schema.nodes import Node
from samewise.schema.subschemas import REFERENCES
from samewise.support.json import Json
from samewise.support.recursion import deep

Step: TypeAlias = str | int
Scope: TypeAlias = tuple[tuple[str, Node], ...]
"""The dynamic anchors in force, each bound by the outermost resource that has it."""

REPORT_THEMSELVES = frozenset({"anyOf", "oneOf", "not", "if", "contains", "propertyNames"})
"""Applicators whose subschemas' errors are not passed on."""


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A subschema as it is reached: the node, and what its dynamic references then mean."""

    node: Node
    scope: Scope
    contents: Any
    keywords: dict[str, Any]
    assertions: tuple[tuple[str, Assertion, Any], ...]
    applicators: tuple[tuple[str, _Applicator], ...]
    validator: Validator
    below: dict[tuple[Step, ...], Site] = field(default_factory=dict)

    @property
    def written(self) -> dict[str, Any]:
        """Every member of the subschema, annotations included."""
        return self.contents if isinstance(self.contents, dict) else {}


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """What one subschema made of one value."""

    site: Site
    value: Json
    valid: bool
    faults: list[str]
    """The keywords that this subschema itself reports, at this value."""
    parts: list[tuple[str, Step | None, Outcome]]
    """Each subschema applied: by which keyword, and to which member (None for the value itself)."""
    evaluated: set[Step]
    idle: tuple[Outcome, ...] = ()
    """The conditional branches of a long `allOf` that do not apply, which `parts` leaves out.
    They were judged on a value that is like this one in all that they ask about."""

    def errors(self) -> list[tuple[str, str]]:
        """The errors as (path, keyword), sorted. Of megabytes of them, only some."""
        return self.error_tree().listed()[0]

    def error_tree(self) -> ErrorTree:
        root = ErrorTree()
        pending, seen = [(root, self)], set()
        while pending:
            tree, outcome = place = pending.pop()
            if place not in seen:
                seen.add(place)
                tree.keywords.update(outcome.faults)
                pending += [
                    (tree if step is None else tree.at(step), part)
                    for keyword, step, part in outcome.parts
                    if not part.valid and keyword not in REPORT_THEMSELVES
                ]
        return root


_Part: TypeAlias = tuple[str, Step | None, Outcome]
_OUTCOME, _IS_VALID = operator.itemgetter(2), operator.attrgetter("valid")


@dataclass(frozen=True, slots=True)
class _Wide:
    """The last wide object that a subschema's `properties` judged."""

    names: list[str]
    items: list[Json]
    parts: dict[str, _Part]


class Validator:
    """Judges values against a bundle."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self.words: set[str] = set()
        """Each keyword, known or not, in the subschemas applied so far."""
        self._sites: dict[tuple[Node, Scope], Site] = {}
        self._outcomes: dict[tuple[Site, int], Outcome | None] = {}
        self._weight = 0
        self.wide: dict[Site, _Wide] = {}
        self._conditions: dict[Site, ConditionalBranches] = {}

    def is_valid(self, node: Node, value: Json) -> bool:
        return self._afresh(node, value).valid

    def errors(self, node: Node, value: Json) -> list[tuple[str, str]]:
        """The errors as (path, keyword), sorted."""
        return self._afresh(node, value).errors()

    def contents_of(self, node: Node) -> Any:
        """What the subschema says. A mutant of the schema overrides this."""
        return node.contents

    def site(self, node: Node, scope: Scope = ()) -> Site:
        """The node as it is reached with these dynamic anchors in force."""
        if anchors := self.bundle.dynamic_anchors(node):
            scope = tuple(sorted((anchors | dict(scope)).items()))
        if (node, scope) not in self._sites:
            contents = self.contents_of(node)
            keywords = replace(node, contents=contents).keywords
            self._check_patterns(node, keywords)
            settings, written = self.bundle.settings, contents if keywords else {}
            formats = node.dialect.asserts_formats or settings.checks_format(keywords)
            table = assertions(draft4=node.dialect.name == "4", formats=formats)
            own = tuple((name, table[name], keywords[name]) for name in keywords if name in table)
            encoding = settings.checks_encoding(keywords, written)
            own += (*implied_assertions(keywords, formats=formats, encoding=encoding),)
            applied = tuple(item for item in _APPLICATORS.items() if item[0] in keywords)
            self._sites[node, scope] = Site(node, scope, contents, keywords, own, applied, self)
            self.words.update(self._sites[node, scope].written)
        return self._sites[node, scope]

    def below(self, site: Site, *steps: Step) -> Site:
        """The subschema at `steps` below `site`, or the target of its reference keyword."""
        if steps not in site.below:
            if steps[0] in REFERENCES:
                node = self._target(site, str(steps[0]))
            else:
                node = self.bundle.child(site.node, *steps)
            site.below[steps] = self.site(node, site.scope)
        return site.below[steps]

    def outcome(self, site: Site, value: Json) -> Outcome:
        """Remembered by the identity of `value`, which must not change before `forget`."""
        key = site, id(value)
        if key in self._outcomes:
            if known := self._outcomes[key]:
                return known
            self.forget()
            cause = "these references lead back here without consuming any input"
            raise site.node.error(cause, fix="put the reference under properties or items")
        self._outcomes[key] = None
        keywords = site.keywords
        faults = [
            name for name, holds, bound in site.assertions if not holds(bound, value, keywords)
        ]
        if site.contents is False:
            faults.append("false")
        run = _Run(self, site, value, faults)
        for name, apply in site.applicators:
            apply(run, name, keywords[name])
        valid = run.parts_hold and not faults
        result = Outcome(site, value, valid, faults, run.parts, run.evaluated, run.idle)
        self._outcomes[key] = result
        self._weight += len(run.parts) >> 3
        return result

    def conditions(self, site: Site) -> ConditionalBranches:
        """The `if` branches of the site's long `allOf`, ready to be split for each value."""
        if site not in self._conditions:
            self._conditions[site] = ConditionalBranches(self, site)
        return self._conditions[site]

    def forget(self, *, beyond: int = 0) -> None:
        """Drop the remembered outcomes, if there are more than `beyond`."""
        if len(self._outcomes) + self._weight > beyond:
            self._outcomes.clear()
            self._weight = 0

    @deep
    def _afresh(self, node: Node, value: Json) -> Outcome:
        try:
            return self.outcome(self.site(node), value)
        finally:
            self.forget()

    def _target(self, site: Site, keyword: str) -> Node:
        reference = site.keywords[keyword]
        if not isinstance(reference, str):
            raise site.node.error("a reference must be a string", keyword)
        target = self.bundle.resolve(site.node, reference, keyword)
        name = reference.partition("#")[2] if keyword == "$dynamicRef" else RECURSIVE_ANCHOR
        if keyword != "$ref" and self.bundle.dynamic_anchors(target).get(name) is target:
            return dict(site.scope).get(name, target)
        return target

    @staticmethod
    def _check_patterns(node: Node, keywords: dict[str, Any]) -> None:
        places = {
            text: ("patternProperties", text) for text in keywords.get("patternProperties", ())
        }
        own = {keywords["pattern"]: ("pattern",)} if "pattern" in keywords else {}
        for pattern, steps in (*places.items(), *own.items()):
            try:
                compiled(pattern)
            except ValueError as error:
                raise node.error(f"not an ECMA-262 regular expression: {error}", *steps) from None


class _Run:
    """The application of one subschema's applicators to one value."""

    __slots__ = ("evaluated", "faults", "idle", "parts", "parts_hold", "site", "validator", "value")

    def __init__(self, validator: Validator, site: Site, value: Any, faults: list[str]) -> None:
        self.validator, self.site, self.value, self.faults = validator, site, value, faults
        self.parts: list[tuple[str, Step | None, Outcome]] = []
        self.evaluated: set[Step] = set()
        self.parts_hold = True
        self.idle: tuple[Outcome, ...] = ()

    def apply(self, steps: tuple[Step, ...], member: Step | None, value: Json) -> Outcome:
        outcome = self.validator.outcome(self.validator.below(self.site, *steps), value)
        keyword = str(steps[0])
        self.parts.append((keyword, member, outcome))
        if not outcome.valid and keyword not in REPORT_THEMSELVES:
            self.parts_hold = False
        return outcome

    def in_place(self, *steps: Step) -> bool:
        outcome = self.apply(steps, None, self.value)
        if outcome.valid:
            self.evaluated |= outcome.evaluated
        return outcome.valid

    def on_member(self, member: Step, *steps: Step) -> None:
        self.evaluated.add(member)
        self.apply(steps, member, self.value[member])

    def on_rest(self, keyword: str, members: Iterator[Step]) -> None:
        rest = list(members)
        if self.site.keywords[keyword] is False:
            self.evaluated.update(rest)
            self.require(keyword, not rest)
        else:
            for member in rest:
                self.on_member(member, keyword)

    def require(self, keyword: str, holds: bool) -> None:
        if not holds:
            self.faults.append(keyword)


_Applicator: TypeAlias = Callable[[_Run, str, Any], object]


def _properties(run: _Run, keyword: str, members: dict[str, Any]) -> None:
    if isinstance(run.value, dict) and len(run.value) >= WIDE:
        return _many_properties(run, keyword, members)
    for name in run.value if isinstance(run.value, dict) else ():
        if name in members:
            run.on_member(name, keyword, name)
    return None


def _many_properties(run: _Run, keyword: str, members: dict[str, Any]) -> None:
    """Applies `properties` to a wide object, reusing the last one's outcomes."""
    value, names, items = run.value, [*run.value], [*run.value.values()]
    last = run.validator.wide.get(run.site)
    if last is None or last.names != names or len(last.parts) < len(names):
        parts = {name: part for name in names if (part := _kept(last, name, value[name]))}
        changed: Iterable[str] = (name for name in names if name in members and name not in parts)
    else:
        parts, changed = dict(last.parts), compress(names, map(operator.is_not, items, last.items))
    for name in [*changed]:
        site = run.validator.below(run.site, keyword, name)
        parts[name] = keyword, name, run.validator.outcome(site, value[name])
    run.validator.wide[run.site] = _Wide(names, items, parts)
    run.parts += parts.values()
    run.evaluated.update(parts)
    run.parts_hold &= all(map(_IS_VALID, map(_OUTCOME, run.parts)))


def _kept(last: _Wide | None, name: str, member: Json) -> _Part | None:
    part = last.parts.get(name) if last else None
    return part if part and part[2].value is member else None


def _pattern_properties(run: _Run, keyword: str, patterns: dict[str, Any]) -> None:
    for name in run.value if isinstance(run.value, dict) else ():
        for pattern in patterns:
            if is_found(pattern, name):
                run.on_member(name, keyword, pattern)


def _rest_of(kind: type) -> _Applicator:
    def apply(run: _Run, keyword: str, _: object) -> None:
        if isinstance(run.value, kind):
            value: Any = run.value
            members = value if kind is dict else range(len(value))
            run.on_rest(keyword, (member for member in members if member not in run.evaluated))

    return apply


def _items(run: _Run, keyword: str, items: Any) -> None:
    if not isinstance(items, list):
        _rest_of(list)(run, keyword, items)
    elif isinstance(run.value, list):
        for index in range(min(len(items), len(run.value))):
            run.on_member(index, keyword, index)


def _additional_items(run: _Run, keyword: str, schema: Any) -> None:
    if isinstance(run.site.keywords.get("items"), list):
        _rest_of(list)(run, keyword, schema)


def _contains(run: _Run, keyword: str, _: object) -> None:
    if not isinstance(run.value, list):
        return
    matches = [i for i, item in enumerate(run.value) if run.apply((keyword,), i, item).valid]
    if run.site.node.dialect.name == "2020-12":
        run.evaluated.update(matches)
    keywords, count = run.site.keywords, len(matches)
    run.require("minContains" if count else keyword, count >= keywords.get("minContains", 1))
    run.require("maxContains", count <= keywords.get("maxContains", count))


def _property_names(run: _Run, keyword: str, _: object) -> None:
    if isinstance(run.value, dict):
        outcomes = [run.apply((keyword,), name, name) for name in run.value]
        run.require(keyword, all(outcome.valid for outcome in outcomes))


def _reference(run: _Run, keyword: str, _: object) -> None:
    # Published schemas list a definition in its own allOf, behind a condition that few documents
    # meet. The repetition adds nothing; any other such cycle is an error.
    node, target = run.site.node, run.validator.below(run.site, keyword).node
    is_own = node.document is target.document and "if" in run.validator.words
    if not (is_own and node.pointer.rpartition("/")[0] == f"{target.pointer}/allOf"):
        run.in_place(keyword)


def _dependencies(run: _Run, keyword: str, needs: dict[str, Any]) -> None:
    for name in run.value if isinstance(run.value, dict) else ():
        if isinstance(needs.get(name), list):
            run.require(keyword, all(other in run.value for other in needs[name]))
        elif name in needs:
            run.in_place(keyword, name)


def _branches(run: _Run, keyword: str, branches: list[Any]) -> None:
    if keyword == "allOf" and len(branches) >= WIDE and isinstance(run.value, dict):
        live, run.idle = run.validator.conditions(run.site).split(run.value)
        for index in live:
            run.in_place(keyword, index)
        return
    passed = sum(run.in_place(keyword, index) for index in range(len(branches)))
    if keyword != "allOf":
        run.require(keyword, passed == 1 if keyword == "oneOf" else passed > 0)


class ConditionalBranches:
    """Those branches of an `allOf` that are only an `if` about named members, and a `then`."""

    def __init__(self, validator: Validator, site: Site) -> None:
        self._validator, self._count = validator, len(site.keywords["allOf"])
        self._branches: dict[int, Site] = {}
        self.tests: set[Node] = set()
        self._names: dict[str, None] = {}
        self._splits: dict[Hashable, tuple[list[int], tuple[Outcome, ...]]] = {}
        for index in range(self._count):
            branch = validator.below(site, "allOf", index)
            if branch.keywords.keys() == {"if", "then"} and "x-invariants" not in branch.written:
                asked = validator.below(branch, "if").keywords
                if asked.keys() <= {"properties", "required", "type"}:
                    self._branches[index] = branch
                    self.tests.add(validator.below(branch, "if").node)
                    self._names |= dict.fromkeys(asked.get("properties", ()))
                    self._names |= dict.fromkeys(asked.get("required", ()))

    def split(self, value: dict[str, Json]) -> tuple[list[int], tuple[Outcome, ...]]:
        """The branches to apply, and the outcomes of those whose `if` fails."""
        key = identity({name: value[name] for name in self._names if name in value})
        if key not in self._splits:
            outcome, below = self._validator.outcome, self._validator.below
            idle = {
                index: outcome(branch, value)
                for index, branch in self._branches.items()
                if not outcome(below(branch, "if"), value).valid
            }
            if len(self._splits) > 4 * self._count:
                self._splits.clear()
            self._splits[key] = [n for n in range(self._count) if n not in idle], (*idle.values(),)
        return self._splits[key]


def _not(run: _Run, keyword: str, _: object) -> None:
    run.require(keyword, not run.apply((keyword,), None, run.value).valid)


def _if(run: _Run, keyword: str, _: object) -> None:
    branch = "then" if run.in_place(keyword) else "else"
    if branch in run.site.keywords:
        run.in_place(branch)


# The order matters. `additional*` and `items` run before any in-place subschema has marked a
# member as evaluated, and `unevaluated*` after all of them.
_APPLICATORS: dict[str, _Applicator] = {
    "properties": _properties,
    "patternProperties": _pattern_properties,
    "additionalProperties": _rest_of(dict),
    "prefixItems": _items,
    "items": _items,
    "additionalItems": _additional_items,
    "contains": _contains,
    "propertyNames": _property_names,
    **dict.fromkeys(REFERENCES, _reference),
    **dict.fromkeys(("dependencies", "dependentSchemas"), _dependencies),
    **dict.fromkeys(("allOf", "anyOf", "oneOf"), _branches),
    "not": _not,
    "if": _if,
    "unevaluatedProperties": _rest_of(dict),
    "unevaluatedItems": _rest_of(list),
}

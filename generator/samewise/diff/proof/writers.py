"""What a writer can write, if it writes only the members that its schema declares."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from samewise.diff.proof.graph import CheckGraph, matches
from samewise.diff.proof.pattern_inclusion import candidate
from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, CheckId, Kind
from samewise.support.graphs import reachable


@dataclass(frozen=True, slots=True)
class Writer:
    """One version, as the side that sends documents."""

    checks: range
    unwritten: str = ""
    """The keyword on members that it omits: `readOnly` in requests, `writeOnly` in responses."""


class Declared:
    """All that the writer's checks may say of one value's members and items.

    An object that declares no member is free-form, and may have any. One that states
    `additionalProperties` beside its members may have others, but for those that the other version
    declares.
    """

    def __init__(
        self,
        graph: CheckGraph,
        writer: Writer,
        passed: Collection[CheckId],
        maybe: Iterable[CheckId],
        failed: Collection[int],
    ) -> None:
        self._graph, self._writer, self._passed = graph, writer, passed

        def onward(check: CheckId) -> Iterator[CheckId]:
            inner = (i for a in graph.checks[check] for i in self._may_apply(a, failed))
            return (i for i in inner if graph.classes[i] not in failed)

        starts = (check for check in (*passed, *maybe) if check in writer.checks)
        self._assertions = [a for check in reachable(starts, onward) for a in graph.checks[check]]
        self.names: dict[str, None] = {}
        self._patterns: list[str] = []
        self._is_map = self.is_literal = invites_others = False
        prefixes = (a.prefix for a in self._assertions if isinstance(a, c.Items))
        self.length = max(map(len, prefixes), default=0)
        for assertion in self._assertions:
            match assertion:
                case c.Members(named, patterns, rest):
                    self.names |= dict.fromkeys(key for key, _ in named)
                    self._patterns += (pattern.source for pattern, _ in patterns)
                    self._is_map |= self._describes(rest)
                    invites_others |= rest is not None and bool(graph.kinds(rest))
                case c.Unevaluated(Kind.OBJECT, check):
                    self._is_map |= self._describes(check)
                    invites_others |= bool(graph.kinds(check))
                case c.Required(_, keys, when):
                    self.names |= dict.fromkeys(keys if when is None else (*keys, when))
                case c.Dependent(key):
                    self.names[key] = None
                case c.Among(_, values):
                    self.is_literal |= any(isinstance(v.json, dict | list) for v in values)
        self._is_map |= not self.names and any(isinstance(a, c.Keys) for a in self._assertions)
        self._is_map |= not (self.names or self._patterns)
        self._is_free = self._is_map or invites_others

    def _describes(self, check: CheckId | None) -> bool:
        graph = self._graph
        is_trivial = check is None or graph.classes[check] == graph.classes[ALWAYS]
        return not is_trivial and bool(graph.kinds(check or ALWAYS))

    def _may_apply(self, assertion: c.Assertion, failed: Collection[int]) -> Iterable[CheckId]:
        facts, classes = self._graph.facts, self._graph.classes
        match assertion:
            case c.Not():
                return ()
            case c.If(condition, then, otherwise):
                if condition in self._passed:
                    return condition, then
                return (otherwise,) if classes[condition] in failed else c.in_place(assertion)
            case c.Choice(_, checks) if taken := [i for i in checks if i in self._passed]:
                tags = {
                    k: v for k, v in facts.tags(taken[0]).items() if k in facts.required(taken[0])
                }
                return [
                    i for i in checks if all(v & facts.tags(i).get(k, v) for k, v in tags.items())
                ]
        return c.in_place(assertion)

    @property
    def is_closed(self) -> bool:
        """Whether the writer sends no member outside `names`."""
        return not (self._is_free or self._patterns or self.is_literal)

    def writes(self, key: str, checks: Iterable[CheckId]) -> bool:
        """Whether the writer may send the member `key`, to which `checks` are known to apply."""
        graph, mark = self._graph, self._writer.unwritten
        own = graph.facts.parts((i for i in checks if i in self._writer.checks), c.ANYTHING)
        if mark and any(graph.annotations[part].get(mark) is True for part in own):
            return False
        return key in self.names or self._is_map or any(matches(p, key) for p in self._patterns)

    def writes_others(self, matched: tuple[str, ...], missed: tuple[str, ...]) -> bool:
        """Whether it may send an undeclared key that matches `matched` and not `missed`."""
        found = (candidate((*matched, pattern), missed) for pattern in self._patterns)
        return self._is_free or any(key is not None for key in found)

    def below(self, step: str | int | None) -> Iterator[CheckId]:
        """The checks that may apply to a member or item, or with None to any undeclared member."""
        for assertion in self._assertions:
            match assertion:
                case c.Members() if isinstance(step, str) and step in assertion.by_key:
                    yield assertion.by_key[step]
                    yield from (check for _, check in assertion.patterns)
                case c.Members(named) if not isinstance(step, int):
                    yield from c.below(assertion)[len(named) :]
                case c.Items(prefix) if isinstance(step, int):
                    yield from c.below(assertion)[min(step, len(prefix)) :][:1]
                case c.Contains(check) | c.Unevaluated(check=check):
                    yield check

"""Where a proof fails, finds the keywords that it fails at."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from samewise.diff.proof.constraints import Known, Step, spelled_out
from samewise.diff.proof.prover import Prover
from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId

Route = tuple[tuple[Known, Step], ...]
"""The containers on the way from a document to a value, and the member taken from each."""


@dataclass(frozen=True, slots=True)
class Gap:
    """Values at the end of a route that are not proven to pass a check."""

    route: Route
    known: Known
    check: CheckId
    assertion: Assertion | None = None
    """The assertion that is not proven, or None for the whole check."""


class GapFinder:
    """Finds the keywords that a failed proof could not get past."""

    def __init__(self, prover: Prover, pointer: Callable[[CheckId], str]) -> None:
        self._prover, self._graph, self._pointer = prover, prover.graph, pointer

    def find(self, have: Known, want: CheckId) -> list[Gap]:
        """The gaps in the proof that `have` passes `want`, nearest first. Empty if it is proven."""
        top = Gap((), have, want)
        if self._prover.implies(top.known, want):
            return []
        found: list[Gap] = []
        queue, seen = deque([top]), set[object]()
        while queue:
            gap = queue.popleft()
            if gap.assertion is not None:
                found.append(gap)
                continue
            facts = self._prover.facts(gap.known)
            is_never = not self._graph.kinds(gap.check)
            key = gap.known, gap.check, gap.route[-1][1] if is_never and gap.route else None
            if key in seen or self._prover.implies(gap.known, gap.check):
                continue
            seen.add(key)
            if is_never or (gap.route and all(isinstance(a, c.All) for a in facts.assertions)):
                found.append(gap)
            else:
                for assertion in self._graph.checks[gap.check]:
                    if not self._prover.holds(gap.known, assertion):
                        queue.extend([*self._inside(gap, assertion)])
        return found or [top]

    def _inside(self, gap: Gap, wanted: Assertion) -> Iterator[Gap]:
        known = gap.known.within(c.subject(wanted))
        facts, here = self._prover.facts(known), replace(gap, known=known, assertion=wanted)
        match wanted:
            case c.Members() | c.Items():
                for duty in facts.duties(wanted):
                    yield Gap((*gap.route, (known, duty.step)), duty.known, duty.check)
            case c.Unevaluated() if not facts.open_choices and not facts.all(c.If):
                stricter = spelled_out(self._graph, wanted, surely=True)
                yield from self._inside(gap, stricter) if stricter else ()
            case c.All(checks):
                yield from (replace(gap, check=check) for check in checks)
            case c.Required(keyword, keys, when):
                for part in (c.Required(keyword, (key,), when) for key in keys):
                    if not self._prover.holds(known, part):
                        case = known if when is None else known.having(when)
                        yield Gap(gap.route, case, gap.check, part)
            case c.Dependent(key, check):
                yield Gap(gap.route, known.having(key), check)
            case c.Choice() if facts.open_choices:
                yield from self._branches(here, wanted, facts.open_choices[0])
            case c.If(condition, then, otherwise):
                classes = self._graph.classes
                own = [a for a in facts.all(c.If) if classes[a.condition] == classes[condition]]
                for same_condition in own[:1]:
                    yield Gap(gap.route, known.passing(same_condition.condition), then)
                    yield Gap(gap.route, known.failing(same_condition.condition), otherwise)
                yield from () if own else [here]
            case _:
                yield here

    def _branches(self, gap: Gap, wanted: c.Choice, own: c.Choice) -> Iterator[Gap]:
        """The gaps in each branch of a union, against its counterpart if that is clear."""
        classes = self._graph.classes
        unchanged = {classes[check] for check in own.checks}
        changed = [check for check in wanted.checks if classes[check] not in unchanged]
        for branch in own.checks:
            case = gap.known.passing(branch)
            if self._prover.holds(case, wanted):
                continue
            successors = [check for check in changed if self._may_overlap(case, check)]
            same_place = [
                check for check in successors if self._pointer(check) == self._pointer(branch)
            ]
            successors = same_place or successors
            overlaps = any(self._prover.implies(case, check) for check in wanted.checks)
            if len(successors) == 1 and not overlaps:
                yield Gap(gap.route, case, successors[0])
            else:
                yield replace(gap, known=case)

    def _may_overlap(self, case: Known, check: CheckId) -> bool:
        kinds = self._prover.facts(case).kinds & self._graph.kinds(check)
        return bool(kinds) and not self._prover.is_empty(case.passing(check))

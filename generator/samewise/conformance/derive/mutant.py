"""A schema with one small change, and the oracle that follows it."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from samewise.conformance.suites.cases import Probe
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Expectation, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.text import TextRefused
from samewise.oracle.traversal import children
from samewise.oracle.validator import ConditionalBranches, Outcome, Scope, Site, Step, Validator
from samewise.sampling import structure
from samewise.schema.nodes import Node
from samewise.support.errors import SamewiseError
from samewise.support.json import Json

ANYWHERE = "(anywhere)"
"""The event for a change, such as a default's, that affects documents which skip its node."""


@dataclass(frozen=True, slots=True)
class Mutant:
    """A schema with one change, such as `minimum: 1` made `minimum: 2`."""

    node: Node
    change: str
    contents: Any
    """The changed subschema, which replaces the node's contents."""
    event: Hashable = None
    """The coverage event at the node that a document needs to reveal it, or None for any."""
    equivalent: str | None = None
    """Why no document can reveal the change, if that is plain from the schema."""
    misreads: Callable[[Json], Json] | None = None
    """For a mistake that no schema can express: how a port would misread the value."""
    loses: bool = False
    """Whether the misreading shows in the round trip, and not in the verdict."""
    nullable: frozenset[str] = frozenset()
    """The members that the mutant lets be null, if that is its only effect."""


class MutantTester:
    """Runs cases against the mutants of one contract."""

    def __init__(self, original: Oracle) -> None:
        self._original = original
        self._parents: dict[Node, set[Node]] = defaultdict(set)
        for site in structure.reachable(original):
            for _, child in children(original.validator, site):
                self._parents[child.node].add(site.node)

    def test(self, mutant: Mutant) -> Callable[[Probe, Expectation], bool]:
        """A function that tells whether a port that implemented `mutant` would fail a case."""
        above, pending = {mutant.node, self._original.root.node}, [mutant.node]
        while pending:
            fresh = self._parents[pending.pop()] - above
            above |= fresh
            pending += fresh
        original = self._original
        mutated = Oracle(
            _MutatedValidator(original.validator, mutant, above), original.read, original.entry
        )

        def fails_by_misreading(probe: Probe, expected: Expectation) -> bool:
            """Compares only verdicts and lost data, since a model reports nothing else."""
            try:
                root, value = mutated.at(probe[0]).root, original.read(probe[1])
            except TextRefused:
                return False
            usual = original.validator.outcome(original.at(probe[0]).root, value)
            if not mutant.loses:
                return mutated.validator.outcome(root, value).valid != usual.valid
            return isinstance(expected.roundtrip, Accepted) and any(
                o.valid and o.site.node is mutant.node and misreads and misreads(o.value) != o.value
                for o in structure.outcomes_within(usual)
            )

        if misreads := mutant.misreads:
            return fails_by_misreading

        def fails(probe: Probe, expected: Expectation) -> bool:
            try:
                found = mutated.at(probe[0]).expect(probe[1])
            except Undetermined:
                return False
            except SamewiseError:  # Its checks let through a value that the rules cannot take.
                return isinstance(expected.roundtrip, Refused)
            if found.decide is None or expected.decide is None:
                return found.roundtrip != expected.roundtrip
            return found != expected

        return fails


class _MutatedValidator(Validator):
    """Validates by the mutant, reusing the original's results for unaffected subschemas."""

    def __init__(self, original: Validator, mutant: Mutant, above: set[Node]) -> None:
        super().__init__(original.bundle)
        self._original, self._mutant, self._above = original, mutant, above
        self.words = original.words

    def contents_of(self, node: Node) -> Any:
        is_mutated = node is self._mutant.node and not self._mutant.misreads
        return self._mutant.contents if is_mutated else node.contents

    def site(self, node: Node, scope: Scope = ()) -> Site:
        return (
            super().site(node, scope) if node in self._above else self._original.site(node, scope)
        )

    def below(self, site: Site, *steps: Step) -> Site:
        if site.node is self._mutant.node and steps[0] not in site.node.written:
            return self._original.site(replace(site.node, contents=site.contents[steps[0]]))
        return super().below(site, *steps)

    def conditions(self, site: Site) -> ConditionalBranches:
        mutated, original = self._mutant.node, self._original
        usual = original.conditions(original.site(site.node, site.scope))
        is_apart = mutated is not site.node and "if" not in mutated.written
        return (
            usual if is_apart and usual.tests.isdisjoint(self._above) else super().conditions(site)
        )

    def outcome(self, site: Site, value: Json) -> Outcome:
        if site.node is self._mutant.node and self._mutant.misreads:
            value = self._mutant.misreads(value)
        if site.node in self._above:
            return super().outcome(site, value)
        return self._original.outcome(site, value)

"""Proves that a mutant of a schema accepts just the documents that the schema does."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from samewise.conformance.derive.mutant import Mutant
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.graph import CheckGraph
from samewise.diff.proof.prover import Prover
from samewise.ir import checks as c
from samewise.ir.checks import CheckId, mapped
from samewise.lower.checks.cycles import settle_idle_cycles
from samewise.lower.checks.table import CheckTable
from samewise.oracle.contract import Oracle
from samewise.support.graphs import reachable

_MOST_TRIED = 60
_REST = "additionalProperties"


class Equivalence:
    """Proves mutants equivalent to the original schema.

    A mutant is equivalent if every path from it up to the root has a subschema whose meaning is
    unchanged.

    As in `diff`, a definition that the root uses is judged by what it does to the root's documents.
    """

    def __init__(self, oracle: Oracle) -> None:
        self._table = CheckTable(oracle.bundle)
        starts = [oracle.root.node, *([oracle.decision.input.node] if oracle.decision else [])]
        self._tops = {*map(self._table.add, starts)}
        reached = len(self._table.checks)
        entries = [self._table.add(start.node) for start in oracle.bundle.entries.values()]
        self._tops.update(check for check in entries if check >= reached)
        self._never = replace(starts[0], contents=False)
        self._table.add(self._never)
        settle_idle_cycles(self._table, [*map(self._table.add, oracle.bundle.roots)])

    @cached_property
    def _parents(self) -> dict[CheckId, set[CheckId]]:
        parents = defaultdict(set)
        for check, own in enumerate(self._table.checks):
            for assertion in own.assertions:
                for inner in (*c.in_place(assertion), *c.below(assertion)):
                    parents[inner].add(check)
        return parents

    @cached_property
    def _prover(self) -> Prover:
        return Prover(CheckGraph(self._table.checks))

    @cached_property
    def _marks_matter(self) -> bool:
        """Whether two subschemas that accept the same may yet differ in what they evaluate."""
        every = (assertion for check in self._table.checks for assertion in check.assertions)
        return any(isinstance(assertion, c.Unevaluated) for assertion in every)

    def __call__(self, mutant: Mutant) -> bool:
        table, node = self._table, replace(mutant.node, contents=mutant.contents)
        node.links.update(mutant.node.links)
        if node.written.get(_REST) is False and _REST not in mutant.node.written:
            node.links[(_REST,)] = self._never
        own = [check for check, at in enumerate(table.nodes) if at is mutant.node]
        is_of_rules = node.keywords == mutant.node.keywords and isinstance(node.contents, dict)
        if (is_of_rules and not mutant.nullable) or len(own) != 1:
            return False
        changed = table.relowered(own[0], node)
        # A member that leads back here would have to be the mutant's version of it.
        if changed is None or (mutant.nullable and own[0] in self._above(own[0])):
            return False
        changed = tuple(self._with_nulls(assertion, mutant.nullable) for assertion in changed)
        return self._is_masked(own[0], self._copies(own[0], changed))

    def _with_nulls(self, assertion: c.Assertion, names: frozenset[str]) -> c.Assertion:
        if not (names and isinstance(assertion, c.Members)):
            return assertion
        add = self._prover.graph.add
        null = add(c.Type(c.Kind.NULL))
        named = (
            (key, add(c.Choice("anyOf", (null, check))) if key in names else check)
            for key, check in assertion.named
        )
        return replace(assertion, named=tuple(named))

    def _above(self, check: CheckId) -> list[CheckId]:
        return reachable(sorted(self._parents[check]), lambda each: sorted(self._parents[each]))

    def _copies(self, mutated: CheckId, changed: tuple[c.Assertion, ...]) -> dict[CheckId, CheckId]:
        """The mutant's version of each check that leads to the change."""
        graph = self._prover.graph
        copies = {check: graph.add() for check in dict.fromkeys([mutated, *self._above(mutated)])}
        for check, copy in copies.items():
            assertions = changed if check == mutated else graph.checks[check]
            graph.checks[copy] = tuple(mapped(a, lambda n: copies.get(n, n)) for a in assertions)
        return copies

    def _is_masked(self, mutated: CheckId, copies: dict[CheckId, CheckId]) -> bool:
        """Whether every path from the mutated check to a root has an unchanged check."""
        prover, pending = self._prover, [mutated]
        for check in pending:
            pair = check, copies[check]
            may_cut = not self._marks_matter or not self._is_in_place(check)
            if may_cut and all(prover.implies(Known.of(a), b) for a, b in (pair, pair[::-1])):
                continue
            if check in self._tops or len(pending) > _MOST_TRIED:
                return False
            pending += sorted(self._parents[check].difference(pending))
        return True

    def _is_in_place(self, check: CheckId) -> bool:
        checks = self._table.checks
        holders = (a for parent in self._parents[check] for a in checks[parent].assertions)
        return any(check in c.in_place(assertion) for assertion in holders)

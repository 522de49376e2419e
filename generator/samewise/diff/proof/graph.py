"""Holds the checks of two versions in one table, with a class for each distinct structure."""

import functools
import operator
from collections.abc import Hashable, Sequence

from samewise.ir import checks as c
from samewise.ir.checks import Assertion, Check, CheckId, mapped
from samewise.ir.evaluation import Evaluator
from samewise.ir.facts import Facts
from samewise.oracle.patterns import is_found


class CheckGraph:
    """The checks of both versions, numbered in one table."""

    def __init__(self, *tables: Sequence[Check]) -> None:
        self.checks: list[tuple[Assertion, ...]] = []
        for table in tables:
            shift = functools.partial(operator.add, len(self.checks))
            self.checks += [
                own if c.is_leaf(own := check.assertions) else tuple(mapped(a, shift) for a in own)
                for check in table
            ]
        self.annotations = dict(enumerate(check.annotations for table in tables for check in table))
        self.classes = _classes(self.checks)
        self.facts = Facts(self.checks.__getitem__, split_numbers=True)
        self.kinds = self.facts.kinds
        evaluator = Evaluator(self.checks.__getitem__)
        self.admits, self.allows = evaluator.admits, evaluator.allows

    def add(self, *assertions: Assertion) -> CheckId:
        """Adds a check made of these assertions, in a class of its own, and returns its id."""
        self.classes.append(len(self.checks))
        self.checks.append(assertions)
        return len(self.checks) - 1

    def signature(self, assertion: Assertion) -> Assertion:
        """A form of the assertion that is equal for assertions with the same structure."""
        return mapped(assertion, self.classes.__getitem__)


def matches(pattern: str, text: str) -> bool:
    """Whether the pattern is found in the text, according to the oracle."""
    return is_found(pattern, text)


def _classes(checks: list[tuple[Assertion, ...]]) -> list[int]:
    """Numbers the checks by structure, with partition refinement so that cycles are handled."""

    def target(check: CheckId) -> CheckId:
        match checks[check]:
            case (c.All((only,)),):
                return target(only)
        return check

    labels: dict[Assertion, int] = {}

    def outline(assertion: Assertion) -> tuple[int, bool, list[CheckId]]:
        inner = [*c.in_place(assertion), *c.below(assertion)]
        inner += [assertion.owner] if isinstance(assertion, c.Unevaluated) else []
        label = labels.setdefault(mapped(assertion, lambda _: 0), len(labels))
        return label, isinstance(assertion, c.All | c.Choice), inner

    # Most checks apply no others. Their classes, which are below 0, need no refining.
    leaves: dict[Hashable, int] = {}
    classes, outlines = [0] * len(checks), {}
    for check, own in enumerate(checks):
        if c.is_leaf(own) or c.is_leaf(own := checks[target(check)]):
            classes[check] = leaves.setdefault(frozenset(own), ~len(leaves))
        else:
            outlines[check] = [*map(outline, own)]
    count = 1
    while True:
        found: dict[Hashable, int] = {}
        of = classes.__getitem__
        keys = [
            frozenset(
                (label, *(sorted(map(of, inner)) if unordered else map(of, inner)))
                for label, unordered, inner in parts
            )
            for parts in outlines.values()
        ]
        for check, key in zip(outlines, keys, strict=True):
            classes[check] = found.setdefault((classes[check], key), len(found))
        if len(found) == count:
            numbers: dict[int, int] = {}
            return [numbers.setdefault(each, len(numbers)) for each in classes]
        count = len(found)

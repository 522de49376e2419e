"""Measures how far a comparison in a rule is from a tie."""

import math
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any

from samewise.conformance.derive.axes import Axis
from samewise.conformance.derive.comparison_edges import Margin, RuleComparison, edge, sign
from samewise.oracle import cel_decimals, cel_interpreter
from samewise.oracle.assertions import is_number
from samewise.oracle.fields import Undetermined
from samewise.oracle.paths import Path, put
from samewise.oracle.rules import Evaluation, RuleError

_SIDES = {-1: "just under", 0: "at", 1: "just over"}


class Margins:
    """Measures how far comparisons are from a tie, as one member of a value is varied."""

    def __init__(self, start: Evaluation, path: Path, axis: Axis) -> None:
        self._start, self._path, self._axis = start, path, axis
        self._evaluations: dict[float, Evaluation] = {}

    def margin(self, comparison: RuleComparison, number: float) -> Margin | None:
        """The left operand minus the right, with the member at `number`. None if undefined."""
        if number not in self._evaluations and math.isfinite(number):
            value = self._axis.value(number)
            seen: Any = (
                cel_decimals.held(repr(value)) if self._axis.unit and is_number(value) else value
            )
            view = put(self._start.variables["self"], self._path, seen)
            self._evaluations[number] = self._start.about(view)
        evaluation = self._evaluations.get(number)
        return _margin(_operands(evaluation, comparison)) if evaluation else None

    def side(self, comparison: RuleComparison, number: float) -> str:
        """Whether the member at `number` is "just under", "at" or "just over" the tie."""
        return _SIDES[sign(self.margin(comparison, number) or 0)]

    def edges(self, comparison: RuleComparison, steps: Sequence[float]) -> Iterator[list[float]]:
        """The neighbouring inputs around each of the first two ties that lie between `steps`."""
        known = [(x, found) for x in steps if (found := self.margin(comparison, x)) is not None]
        crossings = ((a, b) for (a, m), (b, n) in pairwise(known) if m and sign(m) != sign(n))
        for low, high in islice(crossings, 2):
            yield edge(lambda number: self.margin(comparison, number), low, high)


def _operands(evaluation: Evaluation, comparison: RuleComparison) -> list[Any]:
    try:
        both = evaluation.typed(comparison.operands)
        found = list(cel_interpreter.evaluate(both.text, evaluation.variables))
    except (RuleError, cel_interpreter.BadRule, Undetermined):
        return []
    return list(cel_decimals.values_of(found)) if both.type.leaf == "decimal" else found


def _margin(operands: list[Any]) -> Margin | None:
    if operands and all(isinstance(operand, Decimal) for operand in operands):
        return Fraction(operands[0]) - Fraction(operands[1])
    if operands and all(isinstance(operand, str) for operand in operands):
        return int(operands[0] > operands[1]) - int(operands[0] < operands[1])
    if operands and all(isinstance(operand, datetime | timedelta) for operand in operands):
        return float((operands[0] - operands[1]).total_seconds())
    if not (operands and all(map(is_number, operands))):
        return None
    margin: float = operands[0] - operands[1]
    return None if math.isnan(margin) else margin


def side_of(evaluation: Evaluation, comparison: RuleComparison) -> object:
    """How a comparison comes out: the sign of its margin, or else whether `==` or `in` holds."""
    operands = _operands(evaluation, comparison)
    if (margin := _margin(operands)) is not None:
        return sign(margin)
    if not operands:
        return None
    left, right = operands
    return left in list(right) if isinstance(right, list | dict) else left == right

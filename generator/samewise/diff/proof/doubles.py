"""Proves that a double field neither refuses nor rounds any number of a set."""

from samewise.diff.proof.constraints import Known
from samewise.diff.proof.prover import Prover
from samewise.ir import checks as c
from samewise.support.numbers import ROUNDS_BELOW, UNROUNDED, Number, exact, fits_double

_SAFE_DIGITS = 15
"""Every number of so many digits fits a double, unless it is subnormal."""
_MOST_PLACES = 300


def all_fit(prover: Prover, known: Known) -> bool:
    """Whether each number in `known` is proven to fit a double."""
    known = known.within(c.NUMBER)
    facts = prover.facts(known)
    if facts.scalars is not None:
        return all(fits_double(n) for n in facts.scalars if isinstance(n, int | float))
    if prover.holds(known, c.MultipleOf(1)):
        return _are_within(prover, known, 2**53)
    units = (exact(each.divisor).normalize(UNROUNDED) for each in facts.all(c.MultipleOf))
    places = min((-int(unit.as_tuple().exponent) for unit in units), default=_MOST_PLACES)
    return places < _MOST_PLACES and _are_within(prover, known, float(f"1e{_SAFE_DIGITS - places}"))


def all_held(prover: Prover, known: Known) -> bool:
    """Whether a `number` field is proven to take each number in `known`, rounded or not."""
    return all_fit(prover, known) or _are_within(prover, known, ROUNDS_BELOW)


def _are_within(prover: Prover, known: Known, most: Number) -> bool:
    bounds = c.Bound("minimum", ">=", -most), c.Bound("maximum", "<=", most)
    return all(prover.holds(known, bound) for bound in bounds)

"""Proposes numbers on and beside some limits, with exact arithmetic, as candidate witnesses."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.oracle.assertions import is_number
from samewise.oracle.paths import paths, put
from samewise.support.json import Json
from samewise.support.numbers import (
    MAX_LITERAL,
    UNROUNDED,
    Exact,
    Number,
    exact,
    is_held_as_double,
    of_decimal,
)

_HALF = Decimal("0.5")
_PAST_DOUBLES = 20
"""A number with this many digits fits no double."""
_LARGE = Decimal("90071992547409.93"), Decimal(2**53 + 1), Decimal(10**22 + 1)


def beside(limits: Iterable[Number], units: Iterable[Number] = ()) -> Iterator[Number]:
    """The limits, what lies between and next to them, and the nearest multiples of each unit."""
    marks, steps = sorted(map(exact, limits)), [*map(exact, units)]
    middles = (UNROUNDED.multiply(UNROUNDED.add(a, b), _HALF) for a, b in pairwise(marks))
    found = [*marks, *middles, *steps]
    for mark in marks or [Decimal(0)]:
        for step in (*steps, Decimal(1), _hair(mark)):
            found += _multiples(mark, step)
    for number in _written(found):
        yield number
        if not is_held_as_double(number):  # A double field takes it only with an exponent.
            yield Exact(f"{exact(number):e}")


def long_literals(limits: Iterable[Number], units: Iterable[Number]) -> Iterator[Number]:
    """Numbers with more digits than a double holds, large ones first, that may fit the limits."""
    marks, steps = [*map(exact, limits)], [*map(exact, units)]
    found = [*_LARGE, *(large.copy_negate() for large in _LARGE)]
    for mark in (*marks, *found, Decimal(1)):
        for step in (*steps, Decimal(1), _hair(mark)):
            found += _multiples(mark, step)
    return _written(found)


def _hair(mark: Decimal) -> Decimal:
    """A step that is finer than the number's last digit, and than a double's."""
    last = int(mark.as_tuple().exponent) - 1
    return Decimal((0, (1,), min(last, mark.adjusted() - _PAST_DOUBLES)))


def _multiples(mark: Decimal, step: Decimal) -> list[Decimal]:
    near = UNROUNDED.subtract(mark, UNROUNDED.remainder(mark, step))
    return [near, UNROUNDED.add(near, step), UNROUNDED.subtract(near, step)]


def _written(values: list[Decimal]) -> Iterator[Number]:
    numbers = map(of_decimal, dict.fromkeys(values))
    return (number for number in numbers if len(repr(number)) <= MAX_LITERAL)


def literals(rules: Iterable[t.Expr]) -> set[Number]:
    """The numbers that these rules spell out, and those of the defaults that they read."""
    found: set[Number] = set()
    for expr in (expr for rule in rules for expr in t.walk(rule)):
        match expr:
            case t.Constant(s.DECIMAL, str() as text):
                found.add(of_decimal(Decimal(text)))
            case t.Constant(value=int() | float() as value) if is_number(value):
                found.add(of_decimal(exact(value)))
    return found


def nudged(documents: Iterable[Json], limits: Iterable[Number]) -> Iterator[Json]:
    """The documents with each number in turn set to one of `limits`, or to one beside it."""
    near = [number for limit in sorted(limits) for number in beside([limit])]
    for document in documents:
        for path, value in paths(document):
            yield from (put(document, path, number) for number in near if is_number(value))

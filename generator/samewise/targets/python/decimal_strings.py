"""Finds the decimals that are written as strings. Only a `Decimal`'s place says that it is one."""

import functools
from collections.abc import Iterator

from samewise.ir import shapes as s
from samewise.ir.checks import NUMBER
from samewise.ir.contract import Contract
from samewise.support.graphs import reachable

_MOST_STEPS = 6
_Place = tuple[str, ...]
"""The steps from a value to a part of it, as the runtime's `with_strings_at` reads them."""


class DecimalStrings:
    """Looks into a shape as far as the records in it, which have writers of their own."""

    def __init__(self, contract: Contract) -> None:
        self._contract, self._types = contract, contract.types

    def is_any_in(self, shape: s.Shape) -> bool:
        """Whether a value of the shape can hold a decimal that is written as a string."""
        return "decimal-text" in self._contract.natives and s.DECIMAL_TEXT in self.within(shape)

    def is_mixed(self, shape: s.Shape) -> bool:
        """Whether it can hold such a decimal, and also one that is written as a number."""
        return self.is_any_in(shape) and any(map(_takes_decimal, self.within(shape)))

    def paths(self, shape: s.Shape) -> list[str]:
        """The places in a value of the shape at which a decimal can only be a string."""
        return ["".join(f"/{step}" for step in place) for place in self._places(shape)[0]]

    @functools.cached_property
    def are_ambiguous(self) -> bool:
        """Whether some union has a string where it also has a number, as two lists may."""
        records = (d.body for d in self._types.values() if isinstance(d.body, s.Record))
        shapes = [shape for record in records for shape in s.inner_shapes(record)]
        shapes += (entry.shape for entry in self._contract.entries)
        return any(self._places(shape)[1] for shape in shapes if self.is_mixed(shape))

    def _steps(self, shape: s.Shape) -> list[tuple[_Place, s.Shape]]:
        match s.body_of(self._types, shape) or shape:
            case s.ListOf(item):
                return [(("0:",), item)]
            case s.MapOf(item):
                return [(("*",), item)]
            case s.Tuple() as body:
                items: list[tuple[_Place, s.Shape]]
                items = [((str(index),), field.shape) for index, field in enumerate(body.fields)]
                return [*items, ((f"{len(items)}:",), body.extras)] if body.extras else items
            case s.Nullable() | s.Alias() | s.Union() as holder:
                return [((), inner) for inner in s.inner_shapes(holder)]
            case _:
                return []

    def within(self, shape: s.Shape) -> list[s.Shape]:
        """The shape and those inside it, short of the members of a record."""
        return [*reachable([shape], lambda outer: [inner for _, inner in self._steps(outer)])]

    def _places(self, shape: s.Shape) -> tuple[list[_Place], bool]:
        """The places that only strings have, and whether strings have others too."""

        def onward(part: tuple[_Place, s.Shape]) -> Iterator[tuple[_Place, s.Shape]]:
            if len(part[0]) < _MOST_STEPS:
                yield from ((part[0] + step, inner) for step, inner in self._steps(part[1]))

        parts = [*reachable([(_Place(), shape)], onward)]
        strings = sorted(place for place, part in parts if part == s.DECIMAL_TEXT)
        numbers = [(place, part) for place, part in parts if _takes_decimal(part)]
        sure = [place for place in strings if not any(_meets(place, *n) for n in numbers)]
        is_cut_short = any(len(place) == _MOST_STEPS for place, _ in parts)
        return sure, is_cut_short or sure != strings


def _takes_decimal(shape: s.Shape) -> bool:
    return shape == s.DECIMAL or isinstance(shape, s.AnyValue)


def _meets(place: _Place, other: _Place, held: s.Shape) -> bool:
    """Whether what is `held` at the other place can be, or can have, a number at this one."""
    if isinstance(held, s.AnyValue):
        reaches = len(other) < len(place) or (len(other) == len(place) and held.kinds & NUMBER)
    else:
        reaches = len(other) == len(place)
    return bool(reaches) and all(map(_overlap, place, other))


def _overlap(step: str, other: str) -> bool:
    if "*" in (step, other):
        return step == other
    (first, is_open), (second, _) = sorted((int(x.rstrip(":")), ":" in x) for x in (step, other))
    return first == second or is_open

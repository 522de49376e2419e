"""What `samewise sample` writes, as lists and as Hypothesis strategies."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from os import PathLike
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from samewise.cli import options
from samewise.cli.flags import Flags
from samewise.oracle import text
from samewise.sampling.believable.near_misses import NearMiss
from samewise.schema.settings import Settings
from samewise.support.recursion import deep

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

    from samewise.sampling.believable.series import Series

__all__ = ["NearMiss", "near_miss_strategy", "near_misses", "samples", "strategy"]

T = TypeVar("T")
Schema = str | PathLike[str]


@deep
def samples(
    schema: Schema,
    count: int = 1,
    *,
    entry: str | None = None,
    seed: int | str = 0,
    settings: Settings | None = None,
) -> list[Any]:
    """Valid documents, the same that `samewise sample` writes for this seed.

    `schema` is a file or the name of a contract. The config applies, unless `settings` are given.
    Raises SamewiseError if no document is found.
    """
    return [*map(_own, islice(_series(schema, entry, settings).samples(seed), count))]


@deep
def near_misses(
    schema: Schema,
    count: int = 1,
    *,
    entry: str | None = None,
    seed: int | str = 0,
    settings: Settings | None = None,
) -> list[NearMiss]:
    """Invalid documents with their faults, as `samewise sample --invalid` writes them."""
    return [*islice(_series(schema, entry, settings).near_misses(seed), count)]


def strategy(
    schema: Schema, *, entry: str | None = None, settings: Settings | None = None
) -> "SearchStrategy[Any]":
    """A Hypothesis strategy of valid documents. It shrinks towards no optional members."""
    series = _series(schema, entry, settings)
    return _drawing(lambda random, bare: _own(series.sample(random, bare=bare)))


def near_miss_strategy(
    schema: Schema, *, entry: str | None = None, settings: Settings | None = None
) -> "SearchStrategy[NearMiss]":
    """A Hypothesis strategy of invalid documents with their faults."""
    series = _series(schema, entry, settings)
    return _drawing(lambda random, bare: series.near_miss(random, bare=bare))


def _series(schema: Schema, entry: str | None, settings: Settings | None) -> "Series":
    from samewise.sampling.believable.series import Series

    spec, _ = options.select_one(Path(schema), Flags())
    return Series.of(replace(spec, settings=settings or spec.settings), entry)


@deep
def _own(document: Any) -> Any:
    """A copy that shares nothing with the schema, so that a test may change it."""
    return text.read(text.encode(document))


def _drawing(make: Callable[[Random, bool], T]) -> "SearchStrategy[T]":
    from hypothesis import strategies

    # This fails at once for a hopeless schema, and keeps the slow start out of Hypothesis's timing.
    make(Random(0), False)
    draws = strategies.tuples(strategies.integers(0, 7), strategies.integers(0, 2**48))
    return draws.map(lambda draw: make(Random(repr(draw)), draw[0] == 0))

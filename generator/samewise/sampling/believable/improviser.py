"""Makes believable values that the oracle accepts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from samewise.frontends.entries import start_of
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.sampling.believable.builder import Builder, Style
from samewise.sampling.believable.lookup import Lookup, Sites
from samewise.sampling.believable.scene import Boldness, Fakers, Scene, Spot
from samewise.sampling.believable.subjects import Subject, phrase
from samewise.sampling.believable.tidiness import is_tidy
from samewise.support.json import Json
from samewise.support.recursion import deep

_REMEMBERED_OUTCOMES = 5000


class Improviser:
    """Each method gives a list of one value, or an empty list if none was found.

    The value depends only on the arguments. It may share parts with the schema: do not change it.
    """

    def __init__(self, oracle: Oracle) -> None:
        self._oracle, self._lookup, self._fakers = oracle, Lookup(oracle.validator), Fakers()

    @deep
    def document(
        self,
        entry: str | None,
        random: Random,
        *,
        full: bool = False,
        bare: bool = False,
        boldness: Boldness = Boldness.USUAL,
    ) -> list[Json]:
        """A document for an entry, where None is the root.

        A `full` one has every optional member that it can, and a `bare` one has none.
        """
        start = None if entry is None else start_of(self._oracle.bundle, entry)
        style = Style(start.direction if start else None)
        style = replace(style, optional=int(full)) if full or bare else style
        examples = tuple(place.value for place in start.examples) if start else ()
        spot = Spot(Subject(), boldness, examples)
        return self._found((self._oracle.at(entry).root,), spot, style, random)

    @deep
    def value(self, sites: Sites, random: Random, name: str = "") -> list[Json]:
        """A value that all of `sites` accept, for a member or parameter of this name."""
        spot = Spot(Subject((phrase(name),) if name else ()), Boldness.USUAL)
        return self._found(sites, spot, Style(), random)

    def _found(self, sites: Sites, first: Spot, usual: Style, random: Random) -> list[Json]:
        for spot, style in _attempts(first, usual, lambda: bool(self._lookup.plainest(sites))):
            self._oracle.validator.forget(beyond=_REMEMBERED_OUTCOMES)
            builder = Builder(self._lookup, Scene(random, self._fakers), style)
            for value in builder.make(sites, spot):
                if self._is_accepted(sites, value, style):
                    return [value]
        plain = self._lookup.plainest(sites)
        is_accepted = plain and self._is_accepted(sites, plain.value, Style(is_tidy=False))
        return [plain.value] if plain and is_accepted else []

    def _is_accepted(self, sites: Sites, value: Json, style: Style) -> bool:
        with suppress(Undetermined, text.TextRefused):
            text.read(text.encode(value))
            if all(isinstance(self._oracle.admit(site, value), Accepted) for site in sites):
                outcomes = (self._oracle.validator.outcome(site, value) for site in sites)
                return not style.is_tidy or all(is_tidy(o, style.direction) for o in outcomes)
        return False


def _attempts(
    spot: Spot, style: Style, is_promising: Callable[[], bool]
) -> Iterator[tuple[Spot, Style]]:
    """What was asked for, and then ever less: no examples, no optional members, no formats."""
    wide = replace(spot, boldness=max(spot.boldness, Boldness.WIDE))
    free, bare = replace(spot, boldness=Boldness.FREE), replace(style, optional=0)
    yield spot, style
    if not is_promising():  # Most likely there is no such value.
        yield from ((spot, style), (spot, bare), (free, replace(bare, is_tidy=False)))
        return
    yield from [(spot, style)] * 2
    yield from ((wide, style), (spot, bare), (wide, bare), (free, style), (free, bare))
    for each in (style, bare):
        yield from ((at, replace(each, is_tidy=False)) for at in (spot, free))

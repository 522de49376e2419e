"""Makes values that the oracle accepts."""

from contextlib import suppress
from random import Random

from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.validator import Site
from samewise.sampling.sampler import Goal, Sampler
from samewise.support.json import Json
from samewise.support.recursion import deep


class Improviser:
    """Each method gives a list of one value, or an empty list if none was found."""

    def __init__(self, oracle: Oracle) -> None:
        self._oracle, self._sampler = oracle, Sampler(oracle.validator)

    def document(self, entry: str | None, random: Random, *, full: bool = False) -> list[Json]:
        """A document for an entry. None is the root."""
        return self.value((self._oracle.at(entry).root,), random)

    @deep
    def value(self, sites: tuple[Site, ...], random: Random, name: str = "") -> list[Json]:
        """A value that all of `sites` accept."""
        with suppress(Undetermined):
            if found := self._sampler.best(Goal(sites)):
                verdicts = (self._oracle.admit(site, found.value) for site in sites)
                return [found.value] if all(isinstance(v, Accepted) for v in verdicts) else []
        return []

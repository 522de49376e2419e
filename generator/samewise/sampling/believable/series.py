"""Gives an entry's samples or near misses, one after another, and keeps them apart."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import TypeVar

from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.sampling.believable.improviser import Improviser
from samewise.sampling.believable.near_misses import NearMiss, spoil
from samewise.sampling.believable.scene import Boldness
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.json import Json
from samewise.support.recursion import deep

T = TypeVar("T")

_TABLE_BYTES = 2**22
_MOST_DRAWS = 48
_MOST_FAILURES = 6
"""After so many vain searches with nothing new between them, only the usual draws are made."""
_MOST_SPOILED = 30


class Series:
    """The documents of one entry, where None is the root."""

    def __init__(self, oracle: Oracle, entry: str | None) -> None:
        if entry is None and oracle.bundle.is_rootless:
            fix = "name one with --entry; `samewise entries` lists them"
            file = oracle.root.node.document.source.name
            raise SamewiseError("an API has entries, and no root", file=file, fix=fix)
        self.oracle, self._entry, self._improviser = oracle.at(entry), entry, Improviser(oracle)

    @staticmethod
    @deep
    def of(spec: ContractSpec, entry: str | None) -> "Series":
        """Reads only what the entry reaches."""
        only = spec.settings.only if entry is None else (entry,)
        return Series(Oracle.of(replace(spec, settings=replace(spec.settings, only=only))), entry)

    def samples(self, seed: int | str) -> Iterator[Json]:
        """Valid documents without end."""
        return _distinct(Random(str(seed)), self.sample, lambda document: document)

    def near_misses(self, seed: int | str) -> Iterator[NearMiss]:
        """Invalid documents without end."""
        return _distinct(Random(str(seed)), self.near_miss, lambda miss: miss.document)

    def sample(
        self, random: Random, boldness: Boldness = Boldness.USUAL, *, bare: bool = False
    ) -> Json:
        """One valid document. It is an error if none is found."""
        for found in self._improviser.document(self._entry, random, bare=bare, boldness=boldness):
            return found
        fix = "look for keywords or invariants that contradict each other, or add valid `examples`"
        raise NotFound.at(self.oracle, "no valid document was found", fix)

    @deep
    def near_miss(
        self, random: Random, boldness: Boldness = Boldness.USUAL, *, bare: bool = False
    ) -> NearMiss:
        """One invalid document. It is an error if none is found."""
        for attempt in range(_MOST_SPOILED):
            document = self.sample(random, boldness, bare=bare and not attempt)
            if found := spoil(self.oracle, document, random):
                return found
        cause = "no invalid document with a single fault was found"
        raise NotFound.at(self.oracle, cause, "check that the schema refuses something")


class NotFound(SamewiseError):
    """The search for a document has ended without one. That does not prove that there is none."""

    @staticmethod
    def at(oracle: Oracle, cause: str, fix: str) -> "NotFound":
        subject = "" if oracle.entry is None else f" for {oracle.entry!r}"
        return NotFound(cause + subject, file=oracle.root.node.document.source.name, fix=fix)


def _distinct(
    random: Random, draw: Callable[[Random, Boldness], T], document: Callable[[T], Json]
) -> Iterator[T]:
    """Draws again, ever more boldly, while a document has been given before.

    Those given are kept as bits of a table of fixed size, so a new one is now and then drawn again.
    """
    seen, patience, failures = bytearray(_TABLE_BYTES), _MOST_DRAWS, 0
    last: list[T] = []
    while True:
        drawn: list[T] = []
        for attempt in range(patience):
            if attempt >= 2 and failures >= _MOST_FAILURES:
                continue
            try:
                drawn.append(draw(random, Boldness((attempt >= 4) + (attempt >= 16))))
            except NotFound:
                if not last:
                    raise
                failures += 1
                continue
            digest = hashlib.blake2b(text.encode(document(drawn[-1])), digest_size=8).digest()
            index, bit = divmod(int.from_bytes(digest) % (8 * _TABLE_BYTES), 8)
            if not seen[index] >> bit & 1:
                seen[index] |= 1 << bit
                last, patience, failures = drawn[-1:], _MOST_DRAWS, 0
                break
        else:  # The schema may have no more, so less is spent on looking.
            last, patience = drawn[:1] or last, max(patience * 7 // 8, 2)
        yield last[0]

"""The documents that lie on either side of each keyword below one subschema."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from samewise.conformance.derive.walk import Walk
from samewise.oracle import text
from samewise.oracle.validator import Site
from samewise.sampling.sampler import Sampler
from samewise.support.json import Json

_SMALL = 10**9
"""An int or a float below this reads back as itself."""


class Probes:
    """They are kept as they were drafted, since drafts share the parts that they do not probe.

    A validator judges each shared part once, where it would judge every copy in a parsed text.
    """

    def __init__(self, sampler: Sampler, top: Site) -> None:
        self._drafts = [draft.value for draft in Walk(sampler).drafts(top)]
        self._depths: dict[int, int | None] = {}

    def that(self, is_wanted: Callable[[Json], bool]) -> list[Json]:
        """Those that are wanted, as they read back from text, shortest first."""
        likely = (d for d in self._drafts if not self._reads_back(d) or is_wanted(d))
        return [*filter(is_wanted, read_all(map(text.encode, likely)))]

    def _reads_back(self, value: Json) -> bool:
        depth = self._depth(value)
        return depth is not None and depth < text.MAX_DEPTH

    def _depth(self, value: object) -> int | None:
        """How deeply the value nests, or None if its text may read as another value."""
        if type(value) is str:
            return 0 if value.isascii() or value.isprintable() else None
        if type(value) is not dict and type(value) is not list:
            is_exact = (type(value) is int or type(value) is float) and abs(value) < _SMALL
            return 0 if is_exact or value is None or type(value) is bool else None
        if id(value) not in self._depths:
            inner = [*value, *value.values()] if isinstance(value, dict) else value
            depths = {*map(self._depth, inner)}
            deepest = max(filter(None, depths), default=0)
            self._depths[id(value)] = None if None in depths else deepest + 1
        return self._depths[id(value)]


def read_all(documents: Iterable[bytes]) -> list[Json]:
    """The values of the different texts that are not refused, shortest first."""
    values = []
    for document in sorted(dict.fromkeys(documents), key=len):
        with suppress(text.TextRefused):
            values.append(text.read(document))
    return values

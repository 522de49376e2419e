"""Makes the values that calls hold: plain ones, and rich ones that give a style work to do."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from samewise.oracle.fields import Undetermined
from samewise.oracle.http import styles
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Fault
from samewise.oracle.http.pairs import Namespace
from samewise.oracle.paths import with_member
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site, Step
from samewise.sampling import structure
from samewise.sampling.sampler import Goal, Sampler
from samewise.sampling.scalars import stated
from samewise.schema.nodes import WITHHELD
from samewise.support.json import Json

Sites = tuple[Site, ...]
"""Subschemas that all apply to one value."""

AWKWARD = "a b+c/d%e&f=g,hé"
_AWKWARD_TEXTS = (AWKWARD, "a+b/c%d&e")
"""The second has nothing that a header or a delimited list refuses."""
_MOST_MEMBERS = 8
_DEPTH = 2


class Values:
    """Values for the places of one contract. A list of one value stands for one that was found."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler, self.validator = sampler, sampler.validator
        self._rich: dict[object, list[Json]] = {}

    def below(self, sites: Sequence[Site], *steps: Step) -> Sites:
        """The subschemas of a member, in the branches that a plain value takes."""
        for step in steps:
            sample = self._sampler.best(Goal(tuple(sites)))
            holders = sample.sites if sample else conjuncts(self.validator, sites)
            sites = structure.member_sites(self.validator, holders, step)
        return tuple(sites)

    def passes(self, sites: Sites, value: Json) -> bool:
        return self._sampler.holds(Goal(sites), value)

    def plain(self, sites: Sites, kind: str | None = None) -> list[Json]:
        """A value with no more than it must have."""
        return [sample.value] if (sample := self._sampler.best(Goal(sites, kind=kind))) else []

    def invalid(self, sites: Sites, near: Json) -> Iterator[Json]:
        """Values that the subschemas refuse, those most like `near` first."""
        return chain.from_iterable(structure.breakers(self.validator, s, near, 1) for s in sites)

    def rich(
        self, sites: Sites, word: str | None = AWKWARD, depth: int = _DEPTH, kind: str | None = None
    ) -> list[Json]:
        """A value with several members or items, and with `word` for each string that allows it."""
        if (key := (sites, word, depth, kind)) not in self._rich:
            self._rich[key] = self._made_rich(sites, word, depth, kind)
        return self._rich[key]

    def _made_rich(
        self, sites: Sites, word: str | None, depth: int, kind: str | None
    ) -> list[Json]:
        if (sample := self._sampler.best(Goal(sites, kind=kind))) is None:
            return []
        value = sample.value
        if isinstance(value, str):
            return [word if word and self.passes(sites, word) else value]
        if not isinstance(value, dict | list) or not depth:
            return [value]
        for step in self._steps(sample.sites, value):
            own = tuple(structure.member_sites(self.validator, sample.sites, step))
            members = self.rich(own, word, depth - 1)
            if step == 1 and isinstance(value, list):  # A second item shows if the order is kept.
                members = [*(x for x in self._sampler.several(own, 2) if x not in value), *members]
            changed = (with_member(value, step, member) for member in members)
            value = next((each for each in changed if self.passes(sites, each)), value)
        return [value]

    def _steps(self, sites: Sequence[Site], value: Json) -> Sequence[Step]:
        if isinstance(value, list):
            return (0, 1) if value else ()
        declared = [*islice(chain(*stated(sites, "properties")), _MOST_MEMBERS)]
        withheld = [name for site in sites for name in site.written.get(WITHHELD, ())[:2]]
        return [*dict.fromkeys(declared + withheld)] or [
            *islice(self._sampler.spare_names(sites), 2)
        ]

    def for_field(self, field: Field, sites: Sites, *, is_rich: bool) -> list[Json]:
        """A value that the field's style can carry, and does not leave out."""
        makers: list[Callable[[], list[Json]]] = [
            *(lambda word=word: self.rich(sites, word) for word in _AWKWARD_TEXTS * is_rich),
            lambda: [] if is_rich else self.plain(sites),
            lambda: self.rich(sites, None),
            lambda: [*map(_flat, self.rich(sites, None))],
            lambda: self._sampler.several(sites, 4),
        ]
        found = (value for make in makers for value in make())
        return [*islice((v for v in found if self.passes(sites, v) and is_written(field, v)), 1)]


def _flat(value: Json) -> Json:
    """An object without the members that only some styles can carry."""
    if not isinstance(value, dict):
        return value
    return {key: member for key, member in value.items() if not isinstance(member, dict | list)}


def is_written(field: Field, value: Json) -> bool:
    """Whether the field's style gives some text for the value."""
    try:
        if field.location in ("path", "header") and field.layout != "matrix":
            return not styles.is_left_out(field, value) and bool(styles.write_text(field, value))
        return bool(Namespace([field]).write(field, value))
    except (Fault, Undetermined):
        return False

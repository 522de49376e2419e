"""Remembers what is asked of a contract's subschemas again for each document."""

import functools
from dataclasses import dataclass

from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site, Step, Validator
from samewise.sampling import structure
from samewise.sampling.believable.subjects import phrase
from samewise.sampling.sampler import Goal, Sample, Sampler
from samewise.schema.locations import definition_key
from samewise.support.json import Json

Sites = tuple[Site, ...]
MOST_VALUES = 200_000
"""No document is made with a greater weight."""
_LONG_TEXT = 300
_REMEMBERED = 20_000


@dataclass(frozen=True, slots=True)
class Outline:
    """What some subschemas say of one value, with all that they always apply."""

    parts: Sites
    substance: Sites
    """The parts that do more than refer to others. They are the same wherever a type recurs."""
    kinds: tuple[str, ...]
    titles: tuple[str, ...]
    description: str
    examples: tuple[Json, ...]
    is_deprecated: bool


class Lookup:
    """Each answer depends on its question alone, so no document depends on those before it."""

    def __init__(self, validator: Validator) -> None:
        self.validator = validator
        remember = functools.lru_cache(maxsize=_REMEMBERED)
        self.outline = remember(self._outline)
        self.member = remember(self._member)
        self.plainest = remember(self._plainest)

    def _outline(self, sites: Sites) -> Outline:
        parts = tuple(conjuncts(self.validator, sites))
        names = (
            n for part in parts for n in (definition_key(part.node), part.written.get("title"))
        )
        descriptions = (part.written.get("description") for part in parts)
        return Outline(
            parts,
            tuple(part for part in parts if part.keywords.keys() - {"$ref", "allOf"}),
            tuple(structure.kinds(parts)),
            tuple(dict.fromkeys(phrase(name) for name in names if isinstance(name, str)))[:4],
            next((text[:200] for text in descriptions if isinstance(text, str)), ""),
            tuple(example for part in parts for example in _examples(part)),
            any(part.written.get("deprecated") is True for part in parts),
        )

    def _member(self, holders: Sites, step: Step) -> Sites:
        return tuple(structure.member_sites(self.validator, holders, step))

    def _plainest(self, sites: Sites) -> Sample | None:
        """What the plain sampler finds. It searches harder, and its values are not believable."""
        found = Sampler(self.validator).best(Goal(sites))
        return found if found and weight(found.value) <= MOST_VALUES else None


def weight(value: Json) -> int:
    """How many values it holds, where a long string counts as several. Parts may be shared."""
    known: dict[int, int] = {}

    def count(part: Json) -> int:
        if not isinstance(part, dict | list):
            return 1 + (len(part) // _LONG_TEXT if isinstance(part, str) else 0)
        if id(part) not in known:
            known[id(part)] = 1 + sum(map(count, part.values() if isinstance(part, dict) else part))
        return known[id(part)]

    return count(value)


def _examples(site: Site) -> list[Json]:
    """An empty or null default shows nothing of what a value looks like."""
    found = [*structure.examples(site), site.written.get("example"), *_of_parameter(site)]
    return [each for each in found if each not in (None, "", [], {}, "string")]


def _of_parameter(site: Site) -> list[Json]:
    """The examples that stand beside a schema, as those of an API's parameter or header do."""
    holder, _, last = site.node.origin.rpartition("/")
    file = site.validator.bundle.files.get(site.node.document)
    if last != "schema" or file is None or holder.endswith(("/properties", "/schemas")):
        return []
    named = file.at(holder).get("examples")
    keys = named.value if isinstance(named.value, dict) else ()
    values = [file.at(holder).get("example"), *(named.get(key, "value") for key in keys)]
    return [place.value for place in values if site.node.dialect.is_of_api]

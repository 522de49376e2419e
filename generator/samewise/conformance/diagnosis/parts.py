"""The parts of a document, the subschemas that govern each, and the keywords that it breaks."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from samewise.oracle.assertions import is_number
from samewise.oracle.fields import exact_field
from samewise.oracle.paths import Path
from samewise.oracle.text import printable
from samewise.oracle.validator import Outcome, Site
from samewise.support.json import join_pointer

_UNIONS = ("anyOf", "oneOf")
_NAMED_STEPS = ("properties", "prefixItems")
_TESTS = ("not", "if", "contains", "propertyNames")


@dataclass(frozen=True, slots=True, order=True)
class SchemaLine:
    """A path in documents, and the line of the schema that applies there."""

    path: str
    """A pointer, with * for any item or any key of a map."""
    file: str = ""
    line: int = 0
    pointer: str = ""

    @staticmethod
    def of(path: str, site: Site, *steps: str | int) -> "SchemaLine":
        """The line of `site`, or of the keyword at `steps` in it, for the document path `path`."""
        pointer, source = join_pointer(site.node.origin, *steps), site.node.document.source
        return SchemaLine(path, source.name, source.line_of(pointer), source.prefix + pointer)

    def __str__(self) -> str:
        return printable(self.path, 100) or "the root"


@dataclass(frozen=True, slots=True)
class Clue:
    """One thing that may explain a wrong answer. Clues with one `deed` are one cause."""

    deed: str
    """What the port does, in words that a place can follow. {} stands for the variants."""
    path: str | None = None
    site: Site | None = field(default=None, compare=False)
    steps: tuple[str | int, ...] = field(default=(), compare=False)
    variant: str = field(default="", compare=False)

    @property
    def place(self) -> SchemaLine | None:
        """The schema line that the clue points at, or None if it is about the whole document."""
        if self.path is None:
            return None
        return (
            SchemaLine.of(self.path, self.site, *self.steps) if self.site else SchemaLine(self.path)
        )


@dataclass(slots=True)
class Part:
    """A value in a document, with its path pattern and its outcome under each subschema."""

    pattern: str
    value: Any
    outcomes: list[Outcome]

    @property
    def sites(self) -> list[Site]:
        return [outcome.site for outcome in self.outcomes]

    @property
    def exact_field(self) -> str | None:
        """The name of its field, if the value is a number that an int64 or a decimal holds."""
        return exact_field(self.sites, self.value) if is_number(self.value) else None

    def stating(self, keyword: str) -> list[Site]:
        """The subschemas of this value that have the keyword."""
        return [outcome.site for outcome in self.outcomes if keyword in outcome.site.keywords]

    def clue(self, deed: str, keyword: str = "", variant: str = "") -> Clue:
        """A clue about this value, which points at `keyword` in the schema if it is there."""
        if sites := self.stating(keyword):
            return Clue(deed, self.pattern, sites[0], (keyword,), variant)
        return Clue(deed, self.pattern, self.outcomes[0].site, (), variant)

    def member(self, deed: str, name: str | int, variant: str = "") -> Clue:
        """A clue about a member that the value may lack."""
        pattern = join_pointer(self.pattern, name)
        for site in self.stating("properties"):
            if name in site.keywords["properties"]:
                return Clue(deed, pattern, site, ("properties", name), variant)
        return Clue(deed, pattern, self.outcomes[0].site, (), variant)

    @property
    def declared(self) -> list[str]:
        """The names in the `properties` of this value's subschemas."""
        return [name for site in self.stating("properties") for name in site.keywords["properties"]]


def parts(top: Outcome) -> dict[Path, Part]:
    """The values of a validated document, by path.

    Within a union, only the branches that pass are followed, or else the one that comes closest.
    """
    found: dict[Path, Part] = {}
    pending: list[tuple[Path, str, Outcome]] = [((), "", top)]
    for path, pattern, outcome in pending:
        part = found.setdefault(path, Part(pattern, outcome.value, []))
        if outcome not in part.outcomes:
            part.outcomes.append(outcome)
            for keyword, step, inner in _governing(outcome):
                if step is None:
                    pending.append((path, pattern, inner))
                else:
                    named = step if keyword in _NAMED_STEPS else "*"
                    pending.append(((*path, step), join_pointer(pattern, named), inner))
    return found


def own_faults(outcome: Outcome) -> list[str]:
    """The keywords that the value breaks here, except a union in which no branch passes.

    Such a failure is blamed on the union's closest branch instead.
    """
    passed = {keyword for keyword, _, part in outcome.parts if part.valid}
    return [keyword for keyword in outcome.faults if keyword not in _UNIONS or keyword in passed]


def _governing(outcome: Outcome) -> Iterator[tuple[str, str | int | None, Outcome]]:
    yield from (part for part in outcome.parts if part[0] not in (*_UNIONS, *_TESTS))
    for union in _UNIONS:
        if branches := [part for part in outcome.parts if part[0] == union]:
            passing = [branch for branch in branches if branch[2].valid]
            yield from passing or [min(branches, key=lambda branch: _distance(branch[2]))]


@functools.lru_cache(maxsize=4096)
def _distance(branch: Outcome) -> tuple[int, int, int]:
    """Ranks how badly a branch fails: a wrong type is worst, and then a wrong tag."""
    faults = [
        (len(path), keyword)
        for path, part in parts(branch).items()
        for outcome in part.outcomes
        for keyword in own_faults(outcome)
    ]
    wrong_kind = sum(fault in ((0, "type"), (0, "false")) for fault in faults)
    wrong_tag = sum(depth == 1 and keyword in ("const", "enum") for depth, keyword in faults)
    return wrong_kind, wrong_tag, len(faults)

"""Finds where a value departs from its schema. A union's flaws are those of its closest branch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from samewise.oracle.assertions import is_number
from samewise.oracle.branches import taken
from samewise.oracle.formats import width_of
from samewise.oracle.paths import Path
from samewise.oracle.validator import REPORT_THEMSELVES, Outcome, Step
from samewise.schema.nodes import WITHHELD
from samewise.support.causes import folded_key
from samewise.support.graphs import reachable
from samewise.support.json import Json
from samewise.traffic import sentences

_CHOICES = ("anyOf", "oneOf")
_CLOSERS = ("additionalProperties", "unevaluatedProperties")
_LISTS = ("enum", "const")


@dataclass(frozen=True, slots=True)
class Flaw:
    """One thing that is wrong at one place in a value."""

    path: Path
    folded: tuple[str, ...]
    """The path with `*` for each index, and for each key that the sender chose."""
    keyword: str
    predicate: str
    """The rest of a sentence that starts with the path."""
    found: tuple[Json, ...] = ()
    """The value at fault, if seeing it would help."""
    allowed: tuple[Any, ...] = ()
    """The types or the values that would have been right."""

    def below(self, step: Step, name: str) -> "Flaw":
        return replace(self, path=(step, *self.path), folded=(name, *self.folded))


class Flaws:
    """Explains the outcomes of one value, each of them once."""

    def __init__(self, *, is_response: bool) -> None:
        self._is_response = is_response
        self._known: dict[Outcome, list[Flaw]] = {}

    def of(self, outcome: Outcome) -> list[Flaw]:
        """One flaw for each cause. A valid value has one if it is too wide, or shows a secret."""
        if outcome not in self._known:
            first: dict[object, Flaw] = {}
            for flaw in self._find(outcome):
                first.setdefault((flaw.folded, flaw.keyword, flaw.predicate), flaw)
            self._known[outcome] = [*first.values()]
        return self._known[outcome]

    def _find(self, outcome: Outcome) -> Iterator[Flaw]:
        for keyword in outcome.faults:
            yield from _own(outcome, keyword) if keyword not in _CHOICES else ()
        yield from _too_wide(outcome)
        yield from _leaks(outcome) if self._is_response else ()
        for keyword in _CHOICES:
            if keyword in outcome.site.keywords:
                yield from self._of_choice(outcome, keyword)
        for keyword, step, part in outcome.parts:
            if keyword in REPORT_THEMSELVES:
                continue
            name = str(step) if keyword == "properties" else "*"
            yield from (f if step is None else f.below(step, name) for f in self.of(part))

    def _of_choice(self, outcome: Outcome, keyword: str) -> list[Flaw]:
        branches = [part for word, _, part in outcome.parts if word == keyword]
        if passed := [branch for branch in branches if branch.valid]:
            ambiguity = _own(outcome, keyword) if keyword in outcome.faults else ()
            fitting = [b for b in passed if not any(f.keyword == "range" for f in self.of(b))]
            return [*ambiguity, *self.of(taken(fitting or passed))]
        candidates = [b for b in branches if not self._refusing(b, (), ("type",))]
        if not candidates:
            return self._pooled(branches, (), ("type",))
        if len(candidates) == 1:
            return self.of(candidates[0])
        tag = _tag_of(outcome)
        closest = min(candidates, key=lambda branch: self._distance(branch, tag))
        for path in ((), *self._wrong_tags(closest, tag)):
            if pooled := self._pooled(candidates, path, _LISTS):
                return pooled
        return self.of(closest)

    def _refusing(self, branch: Outcome, path: Path, keywords: Sequence[str]) -> list[Flaw]:
        return [f for f in self.of(branch) if f.path == path and f.keyword in keywords]

    def _pooled(self, branches: list[Outcome], path: Path, keywords: Sequence[str]) -> list[Flaw]:
        """One flaw with all that any branch allows at the path, if they all refuse it there."""
        found = [self._refusing(branch, path, keywords) for branch in branches]
        if not found or not all(found):
            return []
        allowed = tuple({repr(x): x for own in found for x in own[0].allowed}.values())
        first = found[0][0]
        if first.keyword == "type":
            predicate = sentences.of_type(first.found[0], allowed)
            return [replace(first, predicate=predicate, allowed=allowed)]
        return [
            replace(first, keyword="enum", predicate=sentences.of_listed(allowed), allowed=allowed)
        ]

    def _wrong_tags(self, branch: Outcome, tag: str | None) -> list[Path]:
        """The members by which a branch is told from the others, and that name another."""
        listed = (f for f in self.of(branch) if f.keyword in _LISTS and len(f.path) == 1)
        return [*dict.fromkeys(f.path for f in listed if len(f.allowed) == 1 or f.path == (tag,))]

    def _distance(self, branch: Outcome, tag: str | None) -> tuple[int, ...]:
        is_ruled_out = bool(self._refusing(branch, (), (*_LISTS, "not", "false")))
        parts = reachable([branch], lambda o: (p for _, step, p in o.parts if step is None))
        declared = {step for o in parts for word, step, _ in o.parts if word == "properties"}
        return (
            is_ruled_out,
            len(self._wrong_tags(branch, tag)),
            -len(declared),
            len(self.of(branch)),
        )


def _tag_of(outcome: Outcome) -> str | None:
    stated = outcome.site.written.get("discriminator")
    return str(stated.get("propertyName")) if isinstance(stated, dict) else None


def _own(outcome: Outcome, keyword: str) -> Iterator[Flaw]:
    """The flaws that one keyword of the subschema itself finds."""
    value: Any = outcome.value
    keywords = outcome.site.keywords
    argument: Any = keywords.get(keyword)
    if keyword == "required":
        yield from (Flaw((n,), (n,), keyword, "is missing") for n in argument if n not in value)
    elif keyword in ("dependentRequired", "dependencies"):
        for name, needed in argument.items():
            missing = needed if name in value and isinstance(needed, list) else ()
            predicate = f"is missing, and `{name}` needs it"
            yield from (Flaw((n,), (n,), keyword, predicate) for n in missing if n not in value)
    elif keyword in _CLOSERS:
        names = _undeclared(outcome, keyword)
        yield from (Flaw((n,), (folded_key(n),), keyword, "is not declared") for n in names)
    elif keyword == "type":
        types = (argument,) if isinstance(argument, str) else tuple(argument)
        yield Flaw((), (), keyword, sentences.of_type(value, types), (value,), types)
    elif keyword in _LISTS:
        listed = tuple(argument) if keyword == "enum" else (argument,)
        yield Flaw((), (), keyword, sentences.of_listed(listed), (value,), listed)
    else:
        yield Flaw((), (), keyword, sentences.of_keyword(keyword, keywords), (value,))


def _undeclared(outcome: Outcome, keyword: str) -> list[str]:
    value: Any = outcome.value
    known = {step for word, step, _ in outcome.parts if word in ("properties", "patternProperties")}
    if keyword == "unevaluatedProperties":
        inner = [part for word, step, part in outcome.parts if step is None and word != "not"]
        # What only a failing subschema declares is named too, unless there is something else.
        for parts in (inner, [part for part in inner if part.valid]):
            seen = known.union(*(part.evaluated for part in parts))
            if names := [name for name in value if name not in seen]:
                return names
    return [name for name in value if name not in known]


def _too_wide(outcome: Outcome) -> Iterator[Flaw]:
    """A format such as `int32` is checked even where the other formats only annotate."""
    keywords, value = outcome.site.keywords, outcome.value
    if "format" in keywords and is_number(value) and not outcome.faults:
        width = width_of(keywords["format"])
        if width and not width[0] <= value <= width[1]:
            yield Flaw((), (), "range", sentences.of_keyword("range", keywords), (value,))


def _leaks(outcome: Outcome) -> Iterator[Flaw]:
    """The `writeOnly` members that a response's object shows. Null shows nothing."""
    if isinstance(outcome.value, dict):
        for name in outcome.site.written.get(WITHHELD, ()):
            if outcome.value.get(name) is not None:
                yield Flaw((name,), (name,), "writeOnly", "is writeOnly, and must not be sent back")

"""Spoils a valid document in one place, as a faulty program might."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.cel_tokens import tokens
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Refused
from samewise.oracle.fields import AppliedValue, Undetermined
from samewise.oracle.formats import width_of
from samewise.oracle.paths import Path, at, paths, put
from samewise.oracle.rules import invariants
from samewise.oracle.validator import Site
from samewise.sampling import numbers, patterns, structure
from samewise.sampling.believable.scales import position, scales_of
from samewise.sampling.scalars import FORMAT_SAMPLES, LONGEST, ONE_OF_EACH_KIND
from samewise.support.json import Json, join_pointer

_MOST_TRIED = 300
_Edit = tuple[Path, list[Json]]
"""A place, and its new value or none."""


@dataclass(frozen=True, slots=True)
class NearMiss:
    """A document that one change has made invalid."""

    document: Json
    path: str
    """The JSON Pointer of the error, as a generated decoder reports it."""
    keyword: str
    """The keyword of the error."""
    change: str
    """What was changed, in words."""

    @property
    def fault(self) -> str:
        """The error and the change, on one line."""
        return text.printable(f"{self.path or '(document)'}: {self.change} [{self.keyword}]")


def spoil(oracle: Oracle, document: Json, random: Random) -> NearMiss | None:
    """A near miss with a single error, if one is found. Each keyword is as likely as any other."""
    top = AppliedValue.of(document, [oracle.validator.outcome(oracle.root, document)])
    by_keyword: dict[str, list[tuple[Path, Site]]] = {}
    for path, site in _applied(top, ()):
        for keyword in (*site.keywords, *(["x-invariants"] if invariants(site) else [])):
            by_keyword.setdefault(keyword, []).append((path, site))

    def edits() -> Iterator[_Edit]:
        for keyword in random.sample([*by_keyword], len(by_keyword)):
            places = by_keyword[keyword]
            for path, site in random.sample(places, min(len(places), 4)):
                found = [*islice(_edits(site, keyword, at(document, path)[0], random), 100)]
                chosen = random.sample(found, min(len(found), 12))
                yield from (((*path, *steps), new) for steps, new in chosen)
        wrong = structure.breakers(oracle.validator, oracle.root, document)
        yield from (((), [value]) for value in islice(wrong, 20))

    for path, new in islice(edits(), _MOST_TRIED):
        with suppress(Undetermined, text.TextRefused):
            spoiled = text.read(text.encode(put(document, path, *new)))
            verdict = oracle.admit(oracle.root, spoiled)
            if isinstance(verdict, Refused) and verdict.errors and len(verdict.errors) == 1:
                pointer, keyword = verdict.errors[0]
                return NearMiss(spoiled, pointer, keyword, _change(document, path, new, pointer))
    return None


def _applied(place: AppliedValue, path: Path) -> Iterator[tuple[Path, Site]]:
    yield from ((path, outcome.site) for outcome in place.applied)
    for step, member in place.members():
        yield from _applied(member, (*path, step))


def _change(document: Json, path: Path, new: list[Json], reported_at: str) -> str:
    pointer, old = join_pointer("", *path), at(document, path)
    if not new:
        return f"{pointer} is left out"
    if not old:
        return f"{pointer} is added"
    where = "" if pointer == reported_at else f"{pointer} is "
    return f"{where}{text.brief(new[0])} in place of {text.brief(old[0])}"


def _edits(site: Site, keyword: str, value: Any, random: Random) -> Iterator[_Edit]:
    """Changes at or below a value that are likely to break this keyword."""
    argument: Any = site.keywords.get(keyword)
    if keyword == "x-invariants":
        yield from _against_rules(site, value, random)
    elif keyword in ("type", "enum", "const", "not", "oneOf", "anyOf"):
        yield from (((), [other]) for other in _mistaken(value, keyword))
    elif isinstance(value, dict):
        yield from _of_object(keyword, argument, value)
    elif isinstance(value, list):
        yield from (((), [other]) for other in _of_array(keyword, argument, value))
    elif isinstance(value, str):
        yield from (((), [other]) for other in _of_string(keyword, argument, value))
    elif is_number(value):
        yield from (((), [other]) for other in _of_number(site, keyword, value))


def _mistaken(value: Json, keyword: str) -> Sequence[Json]:
    """What a program might write in place of the value."""
    if keyword in ("enum", "const") and isinstance(value, str):
        return [value.swapcase(), value.title(), f"{value}s", f"{value} ", value[:-1], "unknown"]
    if keyword in ("enum", "const") and is_number(value):
        return [n for step in (1, -1, 100) for n in numbers.plus(value, step)]
    if isinstance(value, bool):
        return [text.write(value), int(value), not value, None]
    if is_number(value):
        return [text.write(value), *numbers.plus(value, 0.5), None]
    if isinstance(value, str):
        return [None, [value], len(value)]
    if isinstance(value, list):
        return [None, *value[:1], {}]
    return ONE_OF_EACH_KIND if value is None else [None, [value], text.write(value)]


def _of_object(keyword: str, argument: Any, value: dict[str, Json]) -> Iterator[_Edit]:
    match keyword:
        case "required":
            yield from (((name,), []) for name in argument if name in value)
        case "dependentRequired" | "dependencies" | "minProperties":
            yield from (((name,), []) for name in value)
        case "additionalProperties" | "unevaluatedProperties" | "propertyNames":
            misspelt = {name.swapcase(): member for name, member in islice(value.items(), 3)}
            strays = misspelt | {"unknown": True, "not a name!": next(iter(value.values()), 1)}
            yield from (((name,), [member]) for name, member in strays.items() if name not in value)
        case "maxProperties" if argument < LONGEST:
            filler = next(reversed(value.values()), "extra")
            more = {f"extra{n}": filler for n in range(int(argument) + 1 - len(value))}
            yield (), [value | more]
        case "properties":
            for name in (name for name, schema in argument.items() if schema is False):
                yield (name,), [True]


def _of_array(keyword: str, argument: Any, value: list[Json]) -> Iterator[Json]:
    match keyword:
        case "minItems" if argument:
            yield value[: int(argument) - 1]
        case "maxItems" if argument < LONGEST:
            yield ((value or [1]) * (int(argument) + 1))[: int(argument) + 1]
            more = range(len(value), int(argument) + 1)
            yield from ([*value, *(_varied(item, n) for n in more)] for item in value[:1])
        case "uniqueItems" | "maxContains" | "items" | "additionalItems" | "unevaluatedItems":
            yield from ([*value, value[0]], [*value[:-1], value[0]]) if value else ()
        case "contains" | "minContains":
            yield from ([], value[1:], value[:-1])


def _varied(item: Json, count: int) -> Json:
    """Something like the item, that differs for each count."""
    if isinstance(item, dict):
        return item | {name: _varied(item[name], count) for name in islice(item, 1)}
    if isinstance(item, str):
        return f"{item}{count}"
    return item + count if type(item) is int else item


def _of_string(keyword: str, argument: Any, value: str) -> Iterator[Json]:
    match keyword:
        case "minLength" if argument:
            yield value[: int(argument) - 1]
        case "maxLength" if argument < LONGEST:
            yield value.ljust(int(argument) + 1, value[-1:] or "a")
        case "pattern":
            yield from (miss for _, miss in patterns.near_misses(value))
        case "format":
            yield from (
                value[:-1],
                value.replace("-", "/"),
                value.replace("@", " at "),
                f" {value}",
            )
            yield from FORMAT_SAMPLES.get(argument, ())[1:]


def _of_number(site: Site, keyword: str, value: int | float) -> Iterator[Json]:
    argument: Any = site.keywords[keyword]
    step = site.keywords.get("multipleOf", 1 if type(value) is int else 0.01)
    if keyword == "format" and (width := width_of(argument)):
        yield from (width[0] - 1, width[1] + 1)
    elif keyword == "multipleOf":
        yield from (*numbers.plus(value, argument, 0.5), *numbers.plus(value, 1))
    elif keyword in structure.KEYWORDS_BY_KIND["number"] and is_number(argument):
        way = -1 if "inimum" in keyword else 1
        yield from (argument, *numbers.plus(argument, step, way), *numbers.plus(argument, way))


def _against_rules(site: Site, value: Json, random: Random) -> Iterator[_Edit]:
    """Changes to the members that the subschema's invariants name."""
    words = {token.text.strip("'\"`") for _, rule in invariants(site) for token in tokens(rule)}
    named = [(path, part) for path, part in paths(value) if path and path[-1] in words]
    top = AppliedValue.of(value, [site.validator.outcome(site, value)])
    sites = [*_applied(top, ())]
    for path, part in random.sample(named, min(len(named), 10)):
        own = [each for place, each in sites if place == path]
        others: list[Json] = [x for each in own for x in each.keywords.get("enum", ())][:4]
        for scale in scales_of(part, own)[:1]:
            count = round((position(part) or 0) / scale.step)
            moves = (1, -1, count // 50, -count // 50, count * 9, -count)
            others += (x for move in moves for x in scale.write(count + move))
        others += [not part] if isinstance(part, bool) else []
        others += [part[1:], part[::-1], part * 2] if isinstance(part, str | list) else []
        yield from ((path, new) for new in (*([other] for other in others), []))

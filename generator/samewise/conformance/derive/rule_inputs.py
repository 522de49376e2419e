"""Seeded values for a subschema that vary just the members its rules mention."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from random import Random
from typing import TypeVar

from samewise.conformance.derive import axes
from samewise.conformance.derive.axes import Axis
from samewise.oracle import cel_interpreter
from samewise.oracle.assertions import identity, is_number
from samewise.oracle.cel_tokens import Token, arguments, tokens
from samewise.oracle.formats import FORMATS
from samewise.oracle.paths import Path
from samewise.oracle.rule_types import declared_by
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site, Step
from samewise.regex import re2
from samewise.regex.parser import PatternError
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.sampling import patterns, scalars, structure
from samewise.sampling.numbers import limits
from samewise.sampling.sampler import Goal, Sampler
from samewise.sampling.scalars import stated
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, Json
from samewise.support.numbers import exact

T = TypeVar("T")

_INTEGERS = (0, 1, 2, 3, 5, 10, 100, -1, -2, -7)
_FRACTIONS = (0.0, 1.0, 0.5, 0.9, 1.1, 0.05, 4.2, 10.0, 97.3, 100.0, -1.0, -0.95, -12.7)
_EXTREMES = (SAFE_MAX, -SAFE_MAX, INT64_MAX, INT64_MIN, 1e308, -1e308, 1e-300)
_DECIMALS = ("0", "1", "0.1", "0.2", "0.3", "0.07", "1.65", "19.99", "100", "-1", "-0.95")
_FAR = ("12345678901234567.89", "12345678901234500", "-12345678901234567.89")
_UNITS = (axes.FINEST, *(Decimal(10) ** -places for places in range(9, -1, -1)))
_STRINGS = ("", "a", "b", "A", "ab", "é", "\uff5e", "😀")
_TEXTS = {
    # As text, these sort the other way round from their instants.
    "timestamp": (
        *("2024-02-29T12:30:00.500Z", "2024-02-29T12:30:00.000000001Z"),
        *("2024-02-29T13:30:00+05:00", "2024-02-29T11:30:00-05:00", "2024-02-29T13:30:00+01:00"),
    ),
    "duration": ("0s", "1ns", "-1s", "90m", "1.5h", "24h"),
    "trim": (" a ", "\u00a0a", "\ufeffa"),
    "lowerAscii": ("aB", "É"),
    "upperAscii": ("aB", "É"),
}
_DEEPEST = 6


@dataclass(frozen=True, slots=True)
class Choices:
    """The values to try at one place."""

    usual: list[Json]
    extreme: list[Json]
    axis: Axis
    far: tuple[Json, ...] = ()
    """For a decimal: values so large that a double loses their last digits."""


class Inputs:
    """Makes values for the members that rules read."""

    def __init__(self, sampler: Sampler, rules: Sequence[str]) -> None:
        self._sampler, self._validator = sampler, sampler.validator
        found = [token for rule in rules for token in tokens(rule)]
        self._strings = list(
            dict.fromkeys(t.text.strip("'\"") for t in found if t.kind == "string")
        )
        self._words = {t.text.strip("`") for t in found if t.kind == "word"} | {*self._strings}
        self._texts = [*_near_patterns(found)]
        self._texts += (text for word in _TEXTS if word in self._words for text in _TEXTS[word])
        self._keys = [*self._strings, *sorted(self._words - {*self._strings})]
        spelled = dict.fromkeys(token.text for token in found if token.kind == "number")
        self._numbers = [int(n, 16) if "x" in n.lower() else float(n) for n in spelled]
        self._decimals = [n for n in spelled if "x" not in n.lower()]
        whole = (
            int(n) + step for n in self._numbers if n == int(n) and n < 300 for step in (0, 1, -1)
        )
        self._sizes = list(dict.fromkeys([1, 2, 3, 0, *(size for size in whole if size >= 0)]))
        self._random = Random(0)
        self._last_string = "\0"
        self._choices: dict[tuple[Site, ...], Choices] = {}
        self.scalars: dict[Path, Choices] = {}
        """The places met so far that hold a single value."""
        self.defaults: dict[Path, Json] = {}

    def _pick(self, options: Sequence[T]) -> T:
        return options[int(self._random.random() * len(options))]

    def make(self, goal: Goal, path: Path = ()) -> Json:
        """A random value for `goal`. It may be invalid, since members are varied independently."""
        if (sample := self._sampler.best(goal)) is None:
            return None
        choices = self._choices_for(goal.must)
        if not isinstance(sample.value, dict | list):
            self.scalars.setdefault(path, choices)
            is_extreme = choices.extreme and self._random.random() < 0.06
            # Chance alone would seldom make two strings equal.
            repeats = self._last_string in choices.usual and self._random.random() < 0.15
            picked = self._pick(choices.extreme if is_extreme else choices.usual)
            if isinstance(picked, str):
                picked = self._last_string = self._last_string if repeats else picked
            return picked
        if len(path) > _DEEPEST or (path and self._random.random() < 0.1):
            return self._pick(choices.usual)

        def member(step: Step) -> Json:
            sites = structure.member_sites(self._validator, sample.sites, step)
            defaults = [
                s.written for s in conjuncts(self._validator, sites) if "default" in s.written
            ]
            if defaults and isinstance(step, str):
                self.defaults.setdefault((*path, step), defaults[0]["default"])
            return self.make(Goal(tuple(sites)), (*path, step))

        if isinstance(sample.value, list):
            return [member(index) for index in range(self._pick(self._sizes))]
        value = dict(sample.value)
        declared = [name for names in stated(sample.sites, "properties") for name in names]
        is_map = any(
            isinstance(rest, dict) for rest in stated(sample.sites, "additionalProperties")
        )
        names = [name for name in declared if name in self._words]
        for name in (*names, *(self._keys[:8] if is_map and not declared else ())):
            if name in value or self._random.random() < 0.65:
                value[name] = member(name)
        return value

    def _of_decimal(self, sites: tuple[Site, ...], *, is_text: bool) -> Choices:
        def valid(values: Iterable[Json]) -> list[Json]:
            held = (value for value in values if self._sampler.holds(Goal(sites), value))
            return list({identity(value): value for value in held}.values())

        def on(axis: Axis, numbers: Iterable[Json]) -> list[Json]:
            return valid(axis.value(n) for n in map(axis.position, numbers) if n is not None)

        def has_neighbours(axis: Axis) -> bool:
            known = (n for n in map(axis.position, (*plain, *_DECIMALS)) if n is not None)
            return any(len(valid([axis.value(n), axis.value(n + 1)])) == 2 for n in known)

        every, plain = conjuncts(self._validator, sites), self._sampler.several(sites, 4)
        # A pattern may limit the places too, so the step is found by trying.
        units = (*map(exact, stated(every, "multipleOf")), *_UNITS)
        candidates = [axes.decimals(unit, is_text=is_text) for unit in units if unit >= axes.FINEST]
        axis = next(filter(has_neighbours, candidates), candidates[0])
        given = [*plain, None, *(v for s in every for v in structure.examples(s))]
        given += [value for listed in stated(every, "enum") for value in listed[:40]]
        near = [*self._decimals, *limits(every, "minimum", "maximum"), *_DECIMALS]
        extreme = valid(map(repr, _EXTREMES) if is_text else _EXTREMES)
        far = on(axis, _FAR)
        return Choices(valid(given + on(axis, near)) or [None], extreme + far, axis, tuple(far))

    def _choices_for(self, sites: tuple[Site, ...]) -> Choices:
        if sites not in self._choices and (kind := declared_by(sites).kind).startswith("decimal"):
            self._choices[sites] = self._of_decimal(sites, is_text=kind == "decimal-text")
        if sites not in self._choices:
            every = conjuncts(self._validator, sites)
            plain = self._sampler.several(sites, 4)
            whole = not any(is_number(v) and not isinstance(v, int) for v in plain)
            whole = whole and self._sampler.best(Goal(sites, kind="number")) is None
            usual: list[Json] = [*plain, None, *(v for s in every for v in structure.examples(s))]
            usual += [value for listed in stated(every, "enum") for value in listed[:40]]
            extreme: list[Json] = []
            if any(map(is_number, plain)):
                bounds = limits(every, "minimum", "maximum")
                usual += self._near([*self._numbers, *bounds], whole=whole)
                usual += _INTEGERS if whole else _FRACTIONS
                extreme += [n for n in _EXTREMES if isinstance(n, int) == whole]
            formats = [name for name in stated(every, "format") if name in FORMATS]
            is_read_as_time = "timestamp" in self._words and any(type(v) is str for v in plain)
            taken_for = formats or ["date-time"] * is_read_as_time
            axis = axes.of_formats(taken_for, is_exact="timestamp" in self._words)
            if axis and (middle := axis.position(scalars.FORMAT_SAMPLES[taken_for[0]][0])):
                usual += [axis.value(middle + way * n) for n in axis.steps for way in (1, -1)]
            if any(isinstance(value, str) for value in plain):
                usual += [*self._texts, *_STRINGS, *("😀" * size for size in self._sizes)]
                usual += [v for s in self._strings for v in (s, f"{s}z", f"z{s}", s.swapcase())]
                # For a rule that tests both how a string starts and how long it is.
                usual += [s.ljust(n, "z") for s in self._strings[:6] for n in self._sizes[-6:]]

            def valid(values: list[Json]) -> list[Json]:
                held = (value for value in values if self._sampler.holds(Goal(sites), value))
                return list({identity(value): value for value in held}.values())

            # A model may check a format that the schema does not, and never get to the rule.
            fitting = [
                v for v in usual if all(FORMATS[f](v) for f in formats if isinstance(v, str))
            ]
            usual = valid(fitting) if len(valid(fitting)) > 1 else valid(usual)
            axis = axis or axes.numbers(whole=whole)
            self._choices[sites] = Choices(usual or [None], valid(extreme), axis)
        return self._choices[sites]

    @staticmethod
    def _near(numbers: Sequence[float], *, whole: bool) -> Iterator[Json]:
        for number in (n for n in numbers if abs(n) < SAFE_MAX):
            yield from (int(number), int(number) + 1) if whole else (float(number),)


def _near_patterns(found: list[Token]) -> Iterator[str]:
    """Strings that just match, and just miss, each pattern in the rules."""
    for index in (index for index, token in enumerate(found) if token.text == "matches"):
        *_, (_, last) = (index, index), *arguments(found, index + 1)
        if found[last].kind == "string":
            with suppress(PatternError):
                source = cel_interpreter.evaluate(found[last].text, {})
                for match in islice(
                    patterns.matching(spell(re2.parse(source).tree, ECMASCRIPT)), 2
                ):
                    yield match
                    yield from (miss for _, miss in islice(patterns.near_misses(match), 8))

"""Groups one port's wrong answers by cause, and applies `--judge` to them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from samewise.conformance.diagnosis import acceptances, answers, quirks, refusals
from samewise.conformance.diagnosis.http_clues import HttpClues
from samewise.conformance.diagnosis.parts import Clue, Part, SchemaLine, own_faults, parts
from samewise.conformance.runner.results import (
    DECISIONS,
    HTTP,
    PASS,
    ROUND_TRIPS,
    VERDICTS,
    Aspect,
    Result,
    Status,
)
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.differences import places
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Decided, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.paths import Path
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer
from samewise.support.recursion import deep

_JUDGED = {"verdict": VERDICTS, "roundtrip": VERDICTS | ROUND_TRIPS | HTTP}
_PLACES_NAMED = 6
_VARIANTS_NAMED = 6


@dataclass(frozen=True, slots=True)
class Cause:
    """One mistake of a port."""

    port: str
    status: Status
    sentence: str
    places: tuple[SchemaLine, ...]
    rows: tuple[int, ...]
    """The indexes of its cases in the run. The first has the smallest document."""


class _Reading:
    """A case's document as the oracle sees it, in the request that a port got wrong."""

    def __init__(self, oracles: Callable[[str], Oracle], case: Case, result: Result) -> None:
        self._oracles, self.case, self._op, self._result = oracles, case, result.op, result
        usual = case.expected.decide if result.op == "decide" else case.expected.roundtrip
        self.expected = result.due or usual

    @property
    def oracle(self) -> Oracle:
        return self._oracles(self.case.contract).at(self.case.entry)

    @cached_property
    def parts(self) -> Mapping[Path, Part]:
        with suppress(text.TextRefused, SamewiseError):
            oracle = self.oracle
            top = oracle.decision.input if self._op == "decide" and oracle.decision else oracle.root
            return parts(oracle.validator.outcome(top, oracle.read(self.case.document)))
        return {}

    @cached_property
    def quirk(self) -> Clue | None:
        value = self.parts[()].value if self.parts else None
        return quirks.excuse(self.case.document, self.expected, value, self.parts)

    @cached_property
    def roundings(self) -> list[Clue]:
        """The digits that the round trip lost from exact fields, which every judge counts."""
        if not isinstance(self.expected, Accepted) or VERDICTS in self._result.wrong:
            return []
        found = [*answers.of_rounding(self.expected.output, self._result.given, self.parts)]
        return [] if found and quirks.repeats_a_key(self.case.document) else found


@deep
def judged(
    judge: str, cases: Sequence[Case], results: Sequence[Result], oracles: Callable[[str], Oracle]
) -> list[Result]:
    """The results, with advice in place of each failure that `judge` does not count."""

    def one(case: Case, result: Result) -> Result:
        counted = _JUDGED[judge]
        if result.status is Status.UNTESTED and result.judged and not result.untested & counted:
            return replace(result, status=Status.PASSED, reason="", op="")
        # A case that was never sent to the port stays a failure.
        was_asked = result.status in (Status.FAILED, Status.ERRORED) and result.op
        is_beside = result.wrong and not result.wrong & counted
        if case.http:
            return replace(result, status=Status.ADVICE) if was_asked and is_beside else result
        reading = _Reading(oracles, case, result)
        if was_asked and (is_beside or reading.quirk) and not reading.roundings:
            return replace(result, status=Status.ADVICE)
        return result

    return [*map(one, cases, results)] if judge in _JUDGED else [*results]


@deep
def diagnose(
    port: str, cases: Sequence[Case], results: list[Result], oracles: Callable[[str], Oracle]
) -> list[Cause]:
    """Groups a port's failures by cause, the worst and most frequent first.

    It also rewrites each reason in `results` that blames a union, to name the branch's own faults.
    """
    finder = _Finder(cases, results, oracles)
    causes: list[Cause] = []
    told: set[Clue] = set()
    for status in (Status.ERRORED, Status.FAILED, Status.UNSUPPORTED, Status.ADVICE):
        rows = [row for row, result in enumerate(results) if result.status is status]
        suspects = {row: finder.clues(row) for row in rows}
        if status is Status.ADVICE:  # A failure's cause also shows in cases that do not count.
            suspects = {row: clues for row, clues in suspects.items() if told.isdisjoint(clues)}
        by_deed: dict[str, dict[int, Clue]] = {}
        for row, clue in _blamed(suspects, lambda row: VERDICTS in results[row].wrong):
            by_deed.setdefault(clue.deed, {})[row] = clue
            told |= {clue} if clue.deed != refusals.SOME else set()
        found = (_cause(port, status, blamed, cases) for blamed in by_deed.values())
        causes += sorted(found, key=lambda cause: -len(cause.rows))
    return causes


class _Finder:
    """Finds the clues to each wrong answer of one port."""

    def __init__(
        self, cases: Sequence[Case], results: list[Result], oracles: Callable[[str], Oracle]
    ) -> None:
        self._cases, self._results, self._oracles = cases, results, oracles
        self._harmless: dict[object, set[Hashable]] = {}
        self._of_http = HttpClues(oracles)

    def clues(self, row: int) -> list[Clue]:
        case, result = self._cases[row], self._results[row]
        if case.http and result.wrong:
            return [self._of_http.of(case.contract, case.http, result)]
        reading = _Reading(self._oracles, case, result)
        found: list[Clue] = []
        with suppress(Undetermined, SamewiseError):
            found = [*self._clues(reading, result)] if result.wrong else []
            if VERDICTS in result.wrong and isinstance(reading.expected, Refused):
                self._results[row] = _with_own_faults(result, reading.parts)
        return found or [Clue(text.printable(result.reason.partition("\n")[0], 200))]

    def _clues(self, reading: _Reading, result: Result) -> Iterator[Clue]:
        expected, found, wrong = reading.expected, reading.parts, result.wrong
        if result.reads_doubles:
            yield Clue("reads a literal that fits no double as the nearest one")
        elif reading.roundings:
            yield from reading.roundings
        elif VERDICTS in wrong:
            is_invalid = isinstance(expected, Refused)
            if quirk := reading.quirk:
                yield replace(quirk, deed=f"{'accepts' if is_invalid else 'refuses'} {quirk.deed}")
            if found and is_invalid:
                yield from acceptances.clues(reading.oracle.validator, found)
            elif found:
                harmless = self._accepted_traits(reading.case)
                yield from (clue for key, clue in refusals.traits(found) if key not in harmless)
        elif isinstance(expected, Refused):
            yield from answers.of_errors(expected, result.given, found)
        elif isinstance(expected, Decided) and DECISIONS in wrong:
            yield answers.of_decision(reading.oracle, expected.decision, result.given)
        elif isinstance(expected, Accepted) and found:
            clues = [*answers.of_round_trip(expected.output, result.given, found)]
            # Where nothing is lost or added, the fault lies in how the quirk was read.
            if reading.quirk and all(clue.deed.startswith("changes") for clue in clues):
                clues = [replace(reading.quirk, deed=f"changes {reading.quirk.deed}")]
            yield from clues

    def _accepted_traits(self, like: Case) -> set[Hashable]:
        if (key := (like.contract, like.entry)) not in self._harmless:
            self._harmless[key] = {
                trait
                for case, result in zip(self._cases, self._results, strict=True)
                if (case.contract, case.entry) == key
                and not case.http
                and isinstance(case.expected.roundtrip, Accepted)
                and result.judged & ~result.wrong & Aspect.VERDICTS
                for trait, _ in refusals.traits(_Reading(self._oracles, case, PASS).parts)
            }
        return self._harmless[key]


def _with_own_faults(result: Result, found: Mapping[Path, Part]) -> Result:
    faults = {
        (join_pointer("", *path), keyword)
        for path, part in found.items()
        for outcome in part.outcomes
        for keyword in own_faults(outcome)
    }
    if not faults:
        return result
    reason = f"accepted an invalid document that breaks {places(faults)}"
    return replace(result, reason=reason, expected="refused")


def _blamed(
    suspects: Mapping[int, list[Clue]], is_verdict: Callable[[int], bool]
) -> Iterator[tuple[int, Clue]]:
    """Chooses one clue to explain each case.

    Wrong verdicts get as few distinct clues as explain them all. Every loss in a round trip is
    real, so there each case gets its rarest clue, which a common one would otherwise hide.
    """
    deeds = Counter(deed for clues in suspects.values() for deed in {c.deed for c in clues})
    rows_of: dict[Clue, dict[int, Clue]] = {}
    for row, clues in suspects.items():
        if not is_verdict(row):
            yield row, min(clues, key=lambda clue: deeds[clue.deed])
            continue
        for clue in clues:
            rows_of.setdefault(clue, {}).setdefault(row, clue)
    left = {row for rows in rows_of.values() for row in rows}
    while left:
        clue = max(rows_of, key=lambda c: (len(rows_of[c]), c.deed != refusals.SOME))
        for row, own in [*rows_of[clue].items()]:
            left.remove(row)
            yield row, own
            for other in suspects[row]:
                rows_of[other].pop(row, None)


def _cause(port: str, status: Status, blamed: Mapping[int, Clue], cases: Sequence[Case]) -> Cause:
    rows = sorted(blamed, key=lambda row: (len(cases[row].document), row))
    clues = [blamed[row] for row in rows]
    variants = [*dict.fromkeys(clue.variant for clue in clues if clue.variant)]
    sentence = clues[0].deed
    if variants:
        sentence = sentence.replace("{}", _listed(variants, "or", _VARIANTS_NAMED), 1)
    where = [place for clue in dict.fromkeys(clues) if (place := clue.place)]
    if where and clues[0].steps[:1] != ("x-decision",):
        sentence += f" at {_listed([*map(str, where)], 'and', _PLACES_NAMED)}"
    return Cause(port, status, sentence, tuple(where), tuple(rows))


def _listed(words: Sequence[str], joint: str, most: int) -> str:
    *firsts, last = [*words[:most], f"{len(words) - most} more"] if len(words) > most else words
    return f"{', '.join(firsts)} {joint} {last}" if firsts else last

"""Takes a second look at a reply that is not the oracle's, from a port with its own number types.

Our fields round or refuse some numbers, and a port that keeps them is not wrong for that.
"""

import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from samewise.conformance.diagnosis.parts import Part, parts
from samewise.conformance.runner.results import VERDICTS, Answer, Result, Status, compare
from samewise.conformance.suites.cases import Case
from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Decided, Refused
from samewise.oracle.fields import Undetermined, exact_field, number_kind
from samewise.oracle.paths import Path, at, paths, put
from samewise.oracle.validator import Site
from samewise.support.errors import SamewiseError
from samewise.support.json import INT64_MIN, UINT64_MAX, Json, split_pointer, value_at
from samewise.support.numbers import NumberRefused, double_text, fits_double, read_number
from samewise.support.recursion import deep

_TOKEN = re.compile(
    rb'"[^"\\]*(?:\\.[^"\\]*)*"|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)', re.DOTALL
)


@dataclass(frozen=True, slots=True)
class SecondLook:
    """Judges a failed reply again, allowing for what the port's own types may do to a number."""

    oracles: Callable[[str], Oracle]
    excuses_doubles: bool
    """Whether it is only advice that the port's parser reads each literal as a double."""

    @deep
    def __call__(
        self, case: Case, failure: Result, reply: dict[str, Any], reports: Collection[str]
    ) -> Result:
        result, op = failure, failure.op
        with suppress(Undetermined, SamewiseError):
            request = _Request(self.oracles(case.contract).at(case.entry), op, reports)
            assert failure.due is not None
            result = request.judge(case.document, failure.due, reply)
            is_failed = result.status is Status.FAILED
            if is_failed and self.excuses_doubles and request.is_of_doubles(case.document, reply):
                return replace(result, status=Status.ADVICE, reads_doubles=True)
        return result


@dataclass(frozen=True, slots=True)
class _Request:
    """One operation at one entry of a contract."""

    oracle: Oracle
    op: str
    reports: Collection[str]

    @property
    def _top(self) -> Site:
        decision = self.oracle.decision
        return decision.input if self.op == "decide" and decision else self.oracle.root

    def _parts(self, site: Site, value: Json) -> Mapping[Path, Part]:
        return parts(self.oracle.validator.outcome(site, value))

    def judge(self, document: bytes, due: Answer, reply: dict[str, Any]) -> Result:
        """Compares the reply with the right answer that is nearest to it."""
        with suppress(text.TextRefused):
            value = text.read(document)
            if isinstance(due, Refused) and self.oracle.validator.outcome(self._top, value).valid:
                if self._is_past_rules(due, reply):
                    return Result(Status.PASSED, judged=VERDICTS)
                due = self._with_wider_fields(value, due, reply)
            if isinstance(due, Accepted):
                for written in self._written(reply):
                    due = Accepted(_respelled(due.output, written, self._parts(self._top, value)))
            elif isinstance(due, Decided) and self.oracle.decision:
                stated: Any = due.decision
                for given in at(reply, ("decision", "output")) if "output" in stated else ():
                    found = self._parts(self.oracle.decision.output, stated["output"])
                    due = Decided(stated | {"output": _respelled(stated["output"], given, found)})
        return compare(self.op, due, reply, self.reports, document)

    def _written(self, reply: dict[str, Any]) -> list[Json]:
        if reply["valid"] and "text" in self.reports:
            with suppress(text.TextRefused):
                return [text.read(reply["text"].encode("utf-8", "surrogatepass"))]
        return []

    def _blamed(self, reply: dict[str, Any]) -> set[tuple[str, str]]:
        errors = reply["errors"] if not reply["valid"] and "errors" in self.reports else ()
        return {(error["path"], error["keyword"]) for error in errors}

    def _is_past_rules(self, due: Refused, reply: dict[str, Any]) -> bool:
        """Whether the port ran the rules on a number too wide for us, where they have no result."""
        if not _too_wide(due):
            return False
        keywords = {keyword for _, keyword in self._blamed(reply)}
        has_invariants = "x-invariants" in self.oracle.validator.words
        is_decided = self.op == "decide" and bool(reply["valid"])
        return is_decided or (has_invariants and keywords == {"x-invariants"})

    def _with_wider_fields(self, value: Json, due: Refused, reply: dict[str, Any]) -> Answer:
        """What is due from a port that holds some or all of the numbers that our fields refuse."""
        if not (pointers := _too_wide(due)):
            return due
        if not reply["valid"]:
            blamed = self._blamed(reply)
            return Refused(tuple(sorted(blamed))) if set() < blamed < {*(due.errors or ())} else due
        for written in self._written(reply):
            for steps in map(split_pointer, pointers):
                try:
                    if value_at(written, steps) != value_at(value, steps):
                        return due
                except (LookupError, TypeError, ValueError):
                    return due
        return Accepted(value)

    def is_of_doubles(self, document: bytes, reply: dict[str, Any]) -> bool:
        """Whether the reply is right for the nearest doubles, with no exact field among them."""
        rounded = _as_doubles(document)
        if rounded == document or any(map(_must_be_kept, self._long_parts(document))):
            return False
        if isinstance(written := reply.get("text"), str):
            respelled = _as_doubles(written.encode("utf-8", "surrogatepass"))
            reply = reply | {"text": respelled.decode("utf-8", "surrogatepass")}
        due = getattr(self.oracle.expect(rounded), self.op)
        return due is not None and not self.judge(rounded, due, reply).status.is_bad

    def _long_parts(self, document: bytes) -> Iterator[Part]:
        """The numbers that fit no double. One that no subschema governs has no outcomes."""
        with suppress(text.TextRefused):
            value = text.read(document)
            found = self._parts(self._top, value)
            for path, number in paths(value):
                if is_number(number) and not fits_double(number):
                    yield found.get(path) or Part("", number, [])


def _too_wide(due: Refused) -> list[str]:
    """The places that a document which passes every check is refused at for their width."""
    return [pointer for pointer, keyword in due.errors or () if keyword == "range"]


def _kind(part: Part) -> str | None:
    sites = part.sites
    return number_kind(sites, sites[0].validator.bundle.settings) if sites else None


def _must_be_kept(part: Part) -> bool:
    """Whether it is in an exact field, or is a 64-bit integer that has no field at all."""
    is_64_bits = isinstance(part.value, int) and INT64_MIN <= part.value <= UINT64_MAX
    return bool(exact_field(part.sites)) or (is_64_bits and _kind(part) is None)


def _respelled(due: Json, given: Json, found: Mapping[Path, Part]) -> Json:
    """`due`, with the port's own number wherever that is as right.

    It is if it is the document's, or if a double holds the place and both stand for the same one.
    """
    for path, wanted, written in [*text.differences(due, given)]:
        if wanted and written and is_number(wanted[0]) and is_number(written[0]):
            part = found.get(path) or Part("", wanted[0], [])
            is_loose = isinstance(part.value, float) and fits_double(part.value)
            is_double = _kind(part) in ("number", "rounded") or (is_loose and not part.exact_field)
            if written[0] == part.value or (is_double and float(written[0]) == float(wanted[0])):
                due = put(due, path, written[0])
    return due


def _as_doubles(document: bytes) -> bytes:
    """The text, with the nearest double in place of each literal that does not fit one."""

    def nearest(token: re.Match[bytes]) -> bytes:
        with suppress(NumberRefused):
            if not token[1] or fits_double(read_number(token[1].decode())):
                return token[0]
        number = float(token[1])
        return b"1e999" if math.isinf(number) else double_text(number).encode()

    return _TOKEN.sub(nearest, document)

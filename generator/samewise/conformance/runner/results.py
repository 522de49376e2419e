"""Compares a port's reply with what was expected, and puts the difference in words."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Flag, StrEnum, auto
from typing import Any, TypeAlias

from samewise.conformance.runner.truncation import may_be_truncated, wrong_errors
from samewise.conformance.suites.differences import (
    SHOWN,
    causes_difference,
    decision_difference,
    describe,
    places,
)
from samewise.conformance.suites.suite_file import read_refusal
from samewise.oracle import text
from samewise.oracle.expectations import Accepted, Decided, Refused

Answer: TypeAlias = Accepted | Decided | Refused


class Status(StrEnum):
    """The result of a case, from best to worst. A case takes the worst among its requests."""

    ELSEWHERE = "not asked"
    """The port is a model of another contract or entry. This is counted nowhere."""
    PASSED = "passed"
    UNTESTED = "untested"
    """Right as far as the port reports, but it leaves out something that the case checks."""
    ADVICE = "advice"
    """Wrong in something that the judge does not let fail a run."""
    EXPECTED = "expected failure"
    UNSUPPORTED = "unsupported"
    FAILED = "failed"
    ERRORED = "errored"

    @property
    def is_bad(self) -> bool:
        """Whether a case with this status fails the run."""
        return self in (Status.UNSUPPORTED, Status.FAILED, Status.ERRORED)


class Aspect(Flag):
    """The parts of an answer that are scored separately."""

    VERDICTS = auto()
    ROUND_TRIPS = auto()
    ERRORS = auto()
    DECISIONS = auto()
    HTTP = auto()
    """The message that is sent, the call that is received, and the status of a refusal."""


NONE = Aspect(0)
VERDICTS, ROUND_TRIPS, ERRORS, DECISIONS, HTTP = Aspect
_ASPECTS = {"text": ROUND_TRIPS, "errors": ERRORS, "decision": DECISIONS}
_MESSAGE_KEPT = 500


@dataclass(frozen=True, slots=True)
class Result:
    """How one port did on one case."""

    status: Status
    reason: str = ""
    op: str = ""
    expected: str = ""
    actual: str = ""
    message: str = ""
    """The port's own error message."""
    judged: Aspect = NONE
    wrong: Aspect = NONE
    untested: Aspect = NONE
    given: Any = field(default=None, compare=False)
    """The port's wrong answer: the value written back, the refusal or the decision."""
    due: Answer | None = field(default=None, compare=False)
    """The right answer that the wrong one was compared with."""
    reads_doubles: bool = False
    """Whether the answer is wrong only because each literal was read as its nearest double."""


PASS = Result(Status.PASSED)
ELSEWHERE = Result(Status.ELSEWHERE)
_RANKS = {status: rank for rank, status in enumerate(Status)}


def worst(first: Result, second: Result) -> Result:
    """The worse of two results for one case, with the scored aspects of both combined."""
    if first is PASS:
        return second
    return replace(
        max(first, second, key=lambda result: (_RANKS[result.status], VERDICTS in result.wrong)),
        judged=first.judged | second.judged,
        wrong=first.wrong | second.wrong,
        untested=first.untested | second.untested,
    )


class Unreadable(Exception):
    """The reply is not what the protocol asks for."""


def compare(
    op: str,
    expected: Answer,
    reply: dict[str, Any],
    reports: Collection[str],
    document: bytes = b"",
) -> Result:
    """Judges a port's reply to one request. Raises Unreadable if it breaks the protocol."""
    if "unsupported" in reply:
        return Result(Status.UNSUPPORTED, str(reply["unsupported"]), op)
    aspect = "errors" if not verdict_of(reply) else "text" if op == "roundtrip" else "decision"
    detail = detail_of(aspect, reply) if aspect in reports else None

    own = _ASPECTS[aspect]
    passed = Result(Status.PASSED, judged=VERDICTS | own)

    def failed(reason: str, wrong: Aspect = own, given: Any = detail) -> Result:
        if aspect == "errors":
            actual = describe(detail or Refused(None))
        elif aspect == "decision":
            actual = describe(Decided(detail))
        else:
            actual = "valid" if detail is None else f"valid, written back as {detail}"
        shown = describe(expected), text.printable(actual, SHOWN), message_of(reply)
        aspects = VERDICTS | wrong, wrong, NONE
        return Result(Status.FAILED, reason, op, *shown, *aspects, given, expected)

    def untested(reason: str) -> Result:
        return Result(Status.UNTESTED, reason, op, judged=VERDICTS, untested=own)

    if isinstance(expected, Refused) and reply["valid"]:
        breaks = f" that breaks {places(expected.errors)}" if expected.errors else ""
        return failed(f"accepted an invalid document{breaks}", VERDICTS)
    if not isinstance(expected, Refused) and not reply["valid"]:
        blamed = f" for {places(detail.errors)}" if detail and detail.errors else ""
        return failed(f"refused a valid document{blamed}", VERDICTS)
    if detail is None:
        return untested(f"the verdict is right; it does not report {aspect}")
    match expected:
        case Refused():
            says_so = reply.get("truncated") is True
            is_truncated = says_so and may_be_truncated(expected, reply["errors"], document)
            if found := wrong_errors(expected, detail.errors, is_truncated):
                early = "; it says `truncated` before any bound" * (says_so and not is_truncated)
                return failed(f"wrong errors: {found}{early}")
            if is_truncated:
                return passed
            if not detail.causes and any(inner.errors for _, inner in expected.causes):
                return untested("the errors are right; it gives no causes")
            found = causes_difference(expected, detail)
            return failed(f"wrong causes: {found}") if found else passed
        case Decided(decision):
            found = decision_difference(decision, detail)
            return failed(f"wrong decision: {found}") if found else passed
        case Accepted(output):
            try:
                written = text.read(detail.encode("utf-8", "surrogatepass"))
            except text.TextRefused as refusal:
                return failed(
                    f"wrote back text that is not a document ({refusal.keyword})", given=[]
                )
            found = text.difference(output, written)
            return (
                failed(f"the round trip changed the document: {found}", given=[written])
                if found
                else passed
            )


def verdict_of(reply: dict[str, Any]) -> bool:
    if not isinstance(valid := reply.get("valid"), bool):
        raise Unreadable("the reply has neither `valid` nor `unsupported`")
    return valid


def message_of(reply: dict[str, Any]) -> str:
    """The port's own words for a refusal."""
    errors = reply.get("errors")
    holders = [reply, *(errors if isinstance(errors, list) else ())]
    said = (holder.get("message") if isinstance(holder, dict) else holder for holder in holders)
    words = "; ".join(each for each in said if isinstance(each, str) and each)
    return text.printable(" ".join(words.split()), _MESSAGE_KEPT)


def detail_of(aspect: str, reply: dict[str, Any]) -> Any:
    """The reply's `text`, `decision` or `errors`. Raises Unreadable if it is malformed."""
    detail = reply.get(aspect)
    if not isinstance(detail, {"errors": list, "text": str, "decision": dict}[aspect]):
        raise Unreadable(f"the port says that it reports `{aspect}`, and the reply has none")
    if not isinstance(detail, list):
        return detail
    _check_errors(detail)
    return read_refusal(detail)


def _check_errors(errors: list[Any]) -> None:
    for error in errors:
        named = isinstance(error, dict) and (error.get("path"), error.get("keyword"))
        if not (named and all(isinstance(part, str) for part in named)):
            raise Unreadable("an error needs a `path` and a `keyword`, both strings")
        # A port may use `causes` for something of its own, so a malformed one is ignored.
        causes = error.pop("causes", None)
        if isinstance(causes, list) and causes and all(isinstance(c, dict) for c in causes):
            with suppress(Unreadable):
                _check_errors(causes)
                error["causes"] = causes

"""Compares a port's reply with what was expected, and puts the difference in words."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from samewise.conformance import text
from samewise.conformance.cases import Accepted, Decided, Errors, Refused
from samewise.conformance.suite_file import read_errors
from samewise.schema.json import Json

_SHOWN = 2000


class Status(StrEnum):
    """From best to worst. A case takes the worst status among its requests."""

    PASSED = "passed"
    UNTESTED = "untested"
    """Right as far as the port reports, but it leaves out something that the case checks."""
    EXPECTED = "expected failure"
    UNSUPPORTED = "unsupported"
    FAILED = "failed"
    ERRORED = "errored"

    @property
    def is_bad(self) -> bool:
        return self in (Status.UNSUPPORTED, Status.FAILED, Status.ERRORED)


@dataclass(frozen=True, slots=True)
class Result:
    status: Status
    reason: str = ""
    op: str = ""
    expected: str = ""
    actual: str = ""


PASS = Result(Status.PASSED)
_RANKS = {status: rank for rank, status in enumerate(Status)}


def worst(first: Result, second: Result) -> Result:
    return second if _RANKS[second.status] > _RANKS[first.status] else first


class Unreadable(Exception):
    """The reply is not what the protocol asks for."""


def describe(answer: Accepted | Decided | Refused) -> str:
    match answer:
        case Accepted(output):
            return f"valid, written back as {text.brief(output, _SHOWN)}"
        case Decided(decision):
            return f"decision {text.brief(decision, _SHOWN)}"
        case Refused(errors):
            return f"refused: {_places(errors)}" if errors else "refused"


def _places(errors: Collection[tuple[str, str]]) -> str:
    places = ", ".join(f"{keyword} at {text.write(path)}" for path, keyword in sorted(errors))
    return text.printable(places, _SHOWN)


def errors_difference(expected: Errors, actual: Errors) -> str | None:
    missing, extra = set(expected) - set(actual), set(actual) - set(expected)
    parts = [missing and f"missing {_places(missing)}", extra and f"unexpected {_places(extra)}"]
    return "; ".join(part for part in parts if isinstance(part, str)) or None


def decision_difference(expected: Json, actual: Json) -> str | None:
    if isinstance(actual, dict):
        actual = {key: actual[key] for key in ("case", "output", "error") if key in actual}
    return text.difference(expected, _as_doubles(expected, actual))


def _as_doubles(expected: Json, actual: Json) -> Json:
    """A reply is any library's JSON, which may spell a large double as an integer."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: _as_doubles(expected.get(key), item) for key, item in actual.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(_as_doubles, expected, actual))
    return float(actual) if isinstance(expected, float) and type(actual) is int else actual


def compare(
    op: str, expected: Accepted | Decided | Refused, reply: dict[str, Any], reports: Collection[str]
) -> Result:
    """Raises Unreadable for a reply that breaks the protocol."""
    if "unsupported" in reply:
        return Result(Status.UNSUPPORTED, str(reply["unsupported"]), op)
    if not isinstance(reply.get("valid"), bool):
        raise Unreadable("the reply has neither `valid` nor `unsupported`")
    aspect = "errors" if not reply["valid"] else "text" if op == "roundtrip" else "decision"
    detail = _detail(aspect, reply) if aspect in reports else None

    def failed(reason: str) -> Result:
        if aspect == "errors":
            actual = describe(Refused(detail))
        elif aspect == "decision":
            actual = describe(Decided(detail))
        else:
            actual = "valid" if detail is None else f"valid, written back as {detail}"
        return Result(Status.FAILED, reason, op, describe(expected), text.printable(actual, _SHOWN))

    if isinstance(expected, Refused) and reply["valid"]:
        breaks = f" that breaks {_places(expected.errors)}" if expected.errors else ""
        return failed(f"accepted an invalid document{breaks}")
    if not isinstance(expected, Refused) and not reply["valid"]:
        return failed(f"refused a valid document{f' for {_places(detail)}' if detail else ''}")
    if detail is None:
        return Result(Status.UNTESTED, f"the verdict is right; it does not report {aspect}", op)
    match expected:
        case Refused(errors):
            found = None if errors is None else errors_difference(errors, detail)
            return failed(f"wrong errors: {found}") if found else PASS
        case Decided(decision):
            found = decision_difference(decision, detail)
            return failed(f"wrong decision: {found}") if found else PASS
        case Accepted(output):
            try:
                found = text.difference(output, text.read(detail.encode("utf-8", "surrogatepass")))
            except text.TextRefused as refusal:
                return failed(f"wrote back text that is not a document ({refusal.keyword})")
            return failed(f"the round trip changed the document: {found}") if found else PASS


def _detail(aspect: str, reply: dict[str, Any]) -> Any:
    detail = reply.get(aspect)
    if not isinstance(detail, {"errors": list, "text": str, "decision": dict}[aspect]):
        raise Unreadable(f"the port says that it reports `{aspect}`, and the reply has none")
    if not isinstance(detail, list):
        return detail
    for error in detail:
        named = isinstance(error, dict) and (error.get("path"), error.get("keyword"))
        if not (named and all(isinstance(part, str) for part in named)):
            raise Unreadable("an error needs a `path` and a `keyword`, both strings")
    return read_errors(detail)

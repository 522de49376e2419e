"""Reads a port's reply to `send` or `receive`, and compares it with what was expected."""

import binascii
from collections.abc import Collection
from typing import Any

from samewise.conformance.runner.results import (
    ERRORS,
    HTTP,
    VERDICTS,
    Result,
    Status,
    Unreadable,
    detail_of,
    message_of,
    verdict_of,
)
from samewise.conformance.runner.truncation import may_be_truncated, wrong_errors
from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op, read_message
from samewise.conformance.suites.http_differences import describe_http, http_difference
from samewise.oracle import text
from samewise.oracle.expectations import Refused
from samewise.oracle.http.messages import Message, Received, Refusal

_ASPECTS = {"verdict": VERDICTS, "errors": ERRORS}


def compare_http(op: Op, http: HttpCase, reply: dict[str, Any], reports: Collection[str]) -> Result:
    """Judges a port's reply to one request. Raises Unreadable if it breaks the protocol."""
    if "unsupported" in reply:
        return Result(Status.UNSUPPORTED, str(reply["unsupported"]), op)
    expected, actual = http.expected(op), _answer(op, http, reply, reports)
    found = http_difference(expected, actual)
    judged = VERDICTS | HTTP
    if isinstance(expected, Refusal) and isinstance(actual, Refusal):
        judged = VERDICTS if expected.status is None else judged
        if actual.errors is None and expected.errors and not found:
            reason = "the verdict is right; it does not report errors"
            return Result(Status.UNTESTED, reason, op, judged=judged, untested=ERRORS)
        if expected.errors and not (found and found.subject == "status"):
            judged |= ERRORS
        if found and found.subject == "errors" and _is_rightly_truncated(expected, actual, reply):
            found = None
    if found is None:
        return Result(Status.PASSED, judged=judged)
    wrong = _ASPECTS.get(found.subject, HTTP)
    judged = VERDICTS if wrong is VERDICTS else judged | wrong
    shown = describe_http(expected), describe_http(actual), message_of(reply)
    return Result(Status.FAILED, found.words, op, *shown, judged, wrong, given=actual)


def _is_rightly_truncated(expected: Refusal, actual: Refusal, reply: dict[str, Any]) -> bool:
    """A refusal of a message need not say `truncated`: it has no more than the limit allows."""
    due = Refused(expected.errors)
    is_cut = may_be_truncated(due, reply["errors"], b"")
    return is_cut and wrong_errors(due, actual.errors or (), is_truncated=True) is None


def _answer(op: Op, http: HttpCase, reply: dict[str, Any], reports: Collection[str]) -> HttpAnswer:
    is_request = http.status is None
    if not verdict_of(reply):
        status = reply.get("status") if op == "receive" and is_request else None
        if op == "receive" and is_request and type(status) is not int:
            raise Unreadable("the refusal of a request needs a `status`")
        # A status such as 404 has no errors, so its reply need not list them.
        has_errors = "errors" in reports and ("errors" in reply or status in (None, 400, 422))
        return Refusal(detail_of("errors", reply).errors if has_errors else None, status)
    if op == "send":
        return _message(reply.get("http"), is_request=is_request)
    operation = reply.get("entry") if is_request else http.operation
    if not (isinstance(operation, str) and isinstance(reply.get("text"), str)):
        raise Unreadable("a message that is received needs `text`, and a request `entry` too")
    try:
        return Received(operation, text.read(reply["text"].encode("utf-8", "surrogatepass")))
    except text.TextRefused as refusal:
        raise Unreadable(f"the `text` of the call is not a document ({refusal.keyword})") from None


def _message(members: Any, *, is_request: bool) -> Message:
    head: dict[str, type] = {"method": str, "target": str} if is_request else {"status": int}
    usual = {"headers": [], "body": "", "base64": ""}
    if isinstance(members, dict) and all(type(members.get(k)) is t for k, t in head.items()):
        rest = {key: members[key] for key in usual if key in members}
        is_typed = all(type(value) is type(usual[key]) for key, value in rest.items())
        if is_typed and all(map(_is_header, rest.get("headers", ()))):
            try:
                return read_message({key: members[key] for key in head} | rest)
            except (binascii.Error, ValueError):
                raise Unreadable("the `base64` of the message is not Base64") from None
    needed = " and ".join(f"`{key}`" for key in head)
    raise Unreadable(f"a call that is sent needs `http`, with {needed}, and pairs as `headers`")


def _is_header(pair: object) -> bool:
    return isinstance(pair, list) and [*map(type, pair)] == [str, str]

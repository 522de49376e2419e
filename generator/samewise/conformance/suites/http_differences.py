"""Says how an answer to `send` or `receive` differs from the expected one.

Messages compare exactly, but for the case of header names, the spelling of JSON, and the boundary
of a multipart body. No schema is needed, so a port's own tests can compare in the same way.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar
from urllib.parse import quote, unquote_plus

from samewise.conformance.suites.differences import SHOWN, errors_difference, places
from samewise.conformance.suites.http_cases import HttpAnswer, show
from samewise.ir.media_types import URLENCODED, MediaType
from samewise.oracle import text
from samewise.oracle.http.framing import RECORD_SEPARATOR
from samewise.oracle.http.messages import Fault, Message, Received, Refusal, Request, lines_of
from samewise.oracle.http.multipart import Part, read_parts
from samewise.oracle.http.scalars import as_bytes, as_text
from samewise.support.json import join_pointer

_T = TypeVar("_T")
_DELIMITER = re.compile("([/?&=;] ?)")
_LINE_FRAME = re.compile(f"(\n|{RECORD_SEPARATOR.decode()}|^data: )", re.MULTILINE)
_EXCERPT = 200


@dataclass(frozen=True, slots=True)
class Difference:
    """What is wrong with an answer."""

    subject: str
    """The part that differs: `verdict`, `errors`, `status`, `target`, `query` and so on."""
    words: str


def describe_http(answer: HttpAnswer) -> str:
    """An answer in words, for a report."""
    match answer:
        case Received(operation, call):
            return f"received as {text.printable(operation)} with {text.brief(call, SHOWN)}"
        case Refusal(errors, status):
            refused = "refused" if status is None else f"refused with {status}"
            return f"{refused}: {places(errors)}" if errors else refused
        case _:
            return f"sent as {text.printable(show(answer), SHOWN)}"


def http_difference(expected: HttpAnswer, actual: HttpAnswer) -> Difference | None:
    """The first difference, or None. Errors and a status count only if both answers have them."""
    if isinstance(expected, Refusal) and isinstance(actual, Refusal):
        if None not in (expected.status, actual.status) and expected.status != actual.status:
            words = f"wrong status: it should be {expected.status}, and is {actual.status}"
            return Difference("status", words)
        if expected.errors is None or actual.errors is None:
            return None
        found = errors_difference(expected.errors, actual.errors)
        return Difference("errors", f"wrong errors: {found}") if found else None
    if isinstance(expected, Refusal):
        breaks = f" that breaks {places(expected.errors)}" if expected.errors else ""
        due = f" that is due a {expected.status}" if expected.status and not breaks else ""
        verb = "accepted a message" if isinstance(actual, Received) else "sent a call"
        return Difference("verdict", f"{verb}{breaks}{due}")
    if isinstance(actual, Refusal):
        noun = "message" if isinstance(expected, Received) else "call"
        blamed = f" for {places(actual.errors)}" if actual.errors else ""
        status = f" with {actual.status}" if actual.status else ""
        return Difference("verdict", f"refused a valid {noun}{status}{blamed}")
    if isinstance(expected, Received) and isinstance(actual, Received):
        return _call_difference(expected, actual)
    assert not isinstance(expected, Received) and not isinstance(actual, Received)
    return _message_difference(expected, actual)


def _call_difference(expected: Received, actual: Received) -> Difference | None:
    if expected.operation != actual.operation:
        return _wrong("operation", expected.operation, actual.operation)
    for path, _, _ in text.differences(expected.call, actual.call):
        words = f"wrong call: {text.difference(expected.call, actual.call)}"
        return Difference(join_pointer("", *path[:1])[1:] or "call", words)
    return None


def _wrong(subject: str, expected: object, actual: object) -> Difference:
    right, found = (text.printable(str(each), _EXCERPT) or "empty" for each in (expected, actual))
    return Difference(subject, f"wrong {subject}: it should be {right}, and is {found}")


def _message_difference(expected: Message, actual: Message) -> Difference | None:
    if isinstance(expected, Request) and isinstance(actual, Request):
        if expected.method != actual.method:
            return _wrong("method", expected.method, actual.method)
        (path, *query), (own_path, *own) = (m.target.split("?", 1) for m in (expected, actual))
        if not _is_same_encoded(path, own_path):
            return _wrong("path", path, own_path)
        if not _all_same(query, own, _is_same_encoded):
            return _wrong("query", "?".join(["", *query]), "?".join(["", *own]))
    elif len({*(statuses := [getattr(m, "status", None) for m in (expected, actual)])}) > 1:
        return _wrong("status", *statuses)
    for due, given in zip_longest(expected.headers, actual.headers):
        if not (due and given and _is_same_header(due, given)):
            return _wrong(
                "header", *(": ".join(each) if each else "absent" for each in (due, given))
            )
    return _body_difference(expected, actual)


def _is_same_header(due: tuple[str, str], given: tuple[str, str]) -> bool:
    name = due[0].lower()
    if name == "content-type":
        return name == given[0].lower() and _plain_type(due[1]) == _plain_type(given[1])
    is_same = _is_same_encoded if name == "cookie" else _is_same_json
    return name == given[0].lower() and is_same(due[1], given[1])


def _plain_type(content_type: str | None) -> set[str] | None:
    """The type and its parameters, less any boundary."""
    if content_type is None:
        return None
    essence, *pieces = (piece.strip().lower().replace('"', "") for piece in content_type.split(";"))
    return {essence, *(x for x in pieces if "=" in x and not x.startswith("boundary="))}


def _body_difference(expected: Message, actual: Message) -> Difference | None:
    due, given = as_text(expected.body), as_text(actual.body)
    stated = [next(iter(lines_of(each.headers, "content-type")), "") for each in (expected, actual)]
    media = MediaType.parse(stated[0])
    if media.is_multipart and "boundary" in dict(media.parameters):
        return _parts_difference(stated, expected.body, actual.body)
    if media.essence == URLENCODED:
        is_same = _is_same_encoded(due, given)
    elif "json" in media.essence or media.essence == "text/event-stream":
        pieces = _LINE_FRAME.split(due), _LINE_FRAME.split(given)
        is_same = _all_same(*pieces, _is_same_json) or (
            media.is_json and _is_same_value(due, given)
        )
    else:
        is_same = due == given
    return None if is_same else _wrong("body", due, given)


def _parts_difference(stated: Sequence[str], due: bytes, given: bytes) -> Difference | None:
    found: list[list[Part]] = []
    for content_type, body in zip(stated, (due, given), strict=True):
        try:
            found.append(read_parts(content_type, body))
        except Fault:
            return None if due == given else _wrong("body", as_text(due), as_text(given))
    for right, own in zip_longest(*found):
        if not (right and own and _is_same_part(right, own)):
            return _wrong("part", *(_shown(each) if each else "absent" for each in (right, own)))
    return None


def _is_same_part(due: Part, given: Part) -> bool:
    heads = [(part.name, part.filename, _plain_type(part.content_type)) for part in (due, given)]
    is_json = due.filename is None and MediaType.parse(due.content_type or "").is_json
    contents = as_text(due.content), as_text(given.content)
    is_same = _is_same_value(*contents) if is_json else due.content == given.content
    return heads[0] == heads[1] and is_same


def _shown(part: Part) -> str:
    stated = {"name": part.name, "filename": part.filename, "type": part.content_type}
    head = ", ".join(f"{key} {text.write(value)}" for key, value in stated.items() if value)
    return f"({head}) {part.content.decode(errors='backslashreplace')}"


def _all_same(due: Sequence[_T], given: Sequence[_T], is_same: Callable[[_T, _T], bool]) -> bool:
    return len(due) == len(given) and all(map(is_same, due, given))


def _is_same_encoded(due: str, given: str) -> bool:
    """Whether two percent-encoded texts differ only in the spelling of the JSON that they hold."""

    def is_same(right: str, own: str) -> bool:
        plain = [unquote_plus(word, errors="surrogateescape") for word in (right, own)]
        is_encoded = quote(as_bytes(plain[1]), safe="") == own
        return right == own or (is_encoded and plain[0] != plain[1] and _is_same_json(*plain))

    return due == given or _all_same(_DELIMITER.split(due), _DELIMITER.split(given), is_same)


def _is_same_json(due: str, given: str) -> bool:
    """Whether two texts are equal, or spell one JSON string, array or object."""
    return due == given or (due.startswith(("{", "[", '"')) and _is_same_value(due, given))


def _is_same_value(due: str, given: str) -> bool:
    try:
        return text.difference(text.read(as_bytes(due)), text.read(as_bytes(given))) is None
    except (text.TextRefused, UnicodeEncodeError):
        return due == given

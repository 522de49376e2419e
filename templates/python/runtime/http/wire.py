"""Sends and receives requests and responses, with no I/O. The codecs judge every value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..values import refusal
from .bodies import Body, media_of, read_body, write_body
from .paths import Refusal, Router, read_path, write_path
from .reading import FieldReader, Lines, Pairs, lines_of, read_headers, read_pairs
from .tables import Response, Route
from .text import Faults, beneath, checked, decode, loads, record
from .writing import FieldWriter, write_form, write_headers

MAX_REQUEST_BYTES = 10 * 1024 * 1024
NO_BODY = 'must have "body"'


@dataclass(slots=True)
class Message:
    """A request or response that is ready to be sent."""

    headers: list[tuple[str, str]] = field(default_factory=list)
    content: bytes | None = None
    path: str = ""
    query: str = ""

    def set_content_type(self, content_type: str) -> None:
        others = (line for line in self.headers if line[0] != "content-type")
        self.headers = [*others, ("content-type", content_type)]


def send_request(route: Route, params: object, body: Body | None) -> Message:
    """The request for a call, or a ValidationError with the errors of both its parts."""
    faults = Faults()
    message = faults.attempt("", _write_params, route, params) or Message()
    return _with_body(message, body, route.needs_body, faults)


def _with_body(
    message: Message, body: Body | None, is_due: bool, faults: Faults
) -> Message:
    if body is None and is_due:
        faults.add("", refusal("required", NO_BODY))
    elif body and (written := faults.attempt("/body", write_body, body)):
        message.set_content_type(written[0])
        message.content = written[1]
    faults.check()
    return message


def _is_whole_query(route: Route) -> bool:
    return not route.query_rest and [each.name for each in route.query] == [""]


def _write_params(route: Route, params: object) -> Message:
    call = loads(checked(route.params_entry, params)) if route.params_entry else {}
    faults, query = Faults(), None
    path = faults.attempt("/path", write_path, route, call.get("path", {}))
    if "query" in call:
        query = faults.attempt("/query", _write_query, route, call["query"])
    header, cookie = call.get("header", {}), call.get("cookie", {})
    headers = faults.attempt("/header", write_headers, route.header, header) or []
    if line := faults.attempt(
        "/cookie", write_form, route.cookie, None, cookie, "cookie"
    ):
        headers.append(("cookie", line))
    faults.check()
    query = "&".join(filter(None, [route.fixed_query, query]))
    return Message(headers, None, path or "", query)


def _write_query(route: Route, value: object) -> str:
    if _is_whole_query(route):
        return "".join(FieldWriter(route.query[0], "url").texts(value))
    return write_form(route.query, route.query_rest, value)


class Arrival:
    """A request whose route has been found. Making one raises a Refusal if it has none."""

    def __init__(
        self,
        router: Router,
        method: str,
        target: str,
        headers: Iterable[tuple[str, str]],
    ) -> None:
        path, _, self.query_text = target.partition("?")
        self.query, self.lines = Pairs.of_form(self.query_text), lines_of(headers)
        self.route, self.variables = router.find(method, path, self.query, self.lines)


def check_size(size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise Refusal(413, f"The body is larger than {max_bytes} bytes.")


def receive_request(
    arrival: Arrival, content: bytes, defaults: bool
) -> tuple[Any, Body | None]:
    """The model of the parameters and the body, a Refusal with 415, or a ValidationError."""
    route, lines, faults, body = arrival.route, arrival.lines, Faults(), None
    found = media_of(route.payloads, lines, content)
    params = faults.attempt("", _read_params, arrival, defaults)
    if found:
        body = faults.attempt("/body", read_body, *found, lines, content, defaults)
    elif route.needs_body:
        faults.add("", refusal("required", NO_BODY))
    faults.check()
    return params, body


def _read_params(arrival: Arrival, defaults: bool) -> Any:
    route, lines, faults = arrival.route, arrival.lines, Faults()
    if not route.params_entry:
        return None
    groups: dict[str, Mapping[str, str] | None] = {}
    if route.path:
        groups["path"] = faults.attempt("/path", read_path, route, arrival.variables)
    if (route.query or route.query_rest) and not _is_whole_query(route):
        form = route.query, route.query_rest, arrival.query
        groups["query"] = faults.attempt("/query", read_pairs, *form)
    if route.header:
        groups["header"] = faults.attempt("/header", read_headers, route.header, lines)
    if route.cookie:
        form = route.cookie, None, Pairs.of_cookies(lines)
        groups["cookie"] = faults.attempt("/cookie", read_pairs, *form)
    call = {name: record(members or {}) for name, members in groups.items()}
    if _is_whole_query(route) and (text := arrival.query_text.replace("+", " ")):
        read = FieldReader(route.query[0]).text
        call["query"] = faults.attempt("/query", read, text) or ""
    faults.check()
    return decode(route.params_entry, record(call), defaults)


def response_for(route: Route, status: int) -> Response:
    if (response := route.response(status)) is None:
        raise refusal("enum", "is not declared", "/status")
    return response


def has_body(route: Route, status: int) -> bool:
    """Whether an answer with this status must have a body. If not, it has none."""
    if route.method == "HEAD" or status < 200 or status in (204, 205, 304):
        return False
    return bool(response_for(route, status).payloads)


def send_head(route: Route, status: int, header: object) -> Message:
    """A response with no body as yet."""
    response = response_for(route, status)
    if not response.headers_entry:
        return Message()
    value = loads(beneath("/header", checked, response.headers_entry, header))
    return Message(beneath("/header", write_headers, response.headers, value))


def send_response(
    route: Route, status: int, header: object, body: Body | None
) -> Message:
    """The response for a reply, or a ValidationError with the errors of both its parts."""
    response_for(route, status)
    faults, is_due = Faults(), has_body(route, status)
    message = faults.attempt("", send_head, route, status, header) or Message()
    return _with_body(message, body if is_due else None, is_due, faults)


def receive_head(route: Route, status: int, lines: Lines) -> Any:
    """The model of a response's headers; None if it declares none."""
    response = response_for(route, status)
    if not response.headers_entry:
        return None
    members = beneath("/header", read_headers, response.headers, lines)
    return beneath("/header", decode, response.headers_entry, record(members))


def receive_response(
    route: Route, status: int, lines: Lines, content: bytes
) -> tuple[Any, Body | None]:
    """The model of the headers and the body, or a ValidationError."""
    response, faults, body = response_for(route, status), Faults(), None
    header = faults.attempt("", receive_head, route, status, lines)
    try:
        if not has_body(route, status):
            pass
        elif found := media_of(response.payloads, lines, content, is_response=True):
            body = faults.attempt("/body", read_body, *found, lines, content, False)
        else:
            faults.add("", refusal("required", NO_BODY))
    except Refusal:
        faults.add("/body", refusal("contentType", "is not in a declared media type"))
    faults.check()
    return header, body

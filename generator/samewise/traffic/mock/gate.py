"""Puts a request to a generated server, to learn whether and how that refuses it."""

from collections.abc import Awaitable, Callable, MutableMapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from samewise.oracle.http.messages import Headers, Request, Response
from samewise.oracle.http.scalars import as_bytes, as_text
from samewise.traffic.mock.sections import Section

Event: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Event]]
Send: TypeAlias = Callable[[Event], Awaitable[None]]

_NOT_IMPLEMENTED = 501


@dataclass(frozen=True, slots=True)
class Admitted:
    """A valid request, with its body."""

    operation: str
    request: Request


def text_headers(lines: list[tuple[bytes, bytes]]) -> Headers:
    return tuple((as_text(name).lower(), as_text(value)) for name, value in lines)


def byte_headers(headers: Headers) -> list[tuple[bytes, bytes]]:
    return [(as_bytes(name), as_bytes(value)) for name, value in headers]


async def admit(section: Section, head: Request, receive: Receive) -> Admitted | Response | None:
    """The request or its refusal, or None if the client has gone away.

    The server reads the body from `receive` itself, and so no more of it than it needs to.
    """
    chunks, events, operations = list[bytes](), list[Event](), list[str]()

    async def read() -> Event:
        chunks.append((event := await receive()).get("body", b""))
        return event

    async def write(event: Event) -> None:
        events.append(event)
        operations.append(section.server.current_request().operation)

    path, _, query = map(as_bytes, head.target.partition("?"))
    scope = {"type": "http", "method": head.method, "path": "", "raw_path": path}
    await section.app(
        scope | {"query_string": query, "headers": byte_headers(head.headers)}, read, write
    )
    if not events:
        return None
    start, content = events
    if start["status"] == _NOT_IMPLEMENTED:
        return Admitted(operations[0], replace(head, body=b"".join(chunks)))
    return Response(start["status"], text_headers(start["headers"]), content["body"])

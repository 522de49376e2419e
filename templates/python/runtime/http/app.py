"""Serves handlers over ASGI, on asyncio."""

import asyncio
import contextlib
import functools
import logging
import operator
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    Awaitable,
    Callable,
    Collection,
    MutableMapping,
    Sequence,
)
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeAlias
from urllib.parse import quote

from ..values import UNSET, ValidationError, clipped, refusal
from .bodies import Body
from .guards import Problem, credentials_of, with_challenge
from .media import accepted_media
from .operations import FRAMING, Operation
from .paths import Refusal, Router
from .streams import write_item
from .text import beneath, from_bytes, unescaped
from .threads import decoded, in_thread, invoke
from .wire import (
    Arrival,
    Message,
    check_size,
    has_body,
    receive_request,
    send_head,
    send_response,
)

Event: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Event]]
Send: TypeAlias = Callable[[Event], Awaitable[None]]
ErrorHook: TypeAlias = Callable[[str, Exception], object]
"""Gets the operation's name and what went wrong."""
ProblemHook: TypeAlias = Callable[[Problem], tuple[str, bytes]]
"""Gives the media type and the body of a refusal."""

_LOG = logging.getLogger(__name__.rpartition(".")[0])
_FAILED = "The server failed to answer this request."


@dataclass(slots=True, repr=False)
class Context:
    """What is known of the request that is being handled, besides its arguments."""

    operation: str
    """As in `GET /pets/{id}`."""
    scope: Event
    """ASGI's, with the headers, the client's address and any state of middleware."""
    principal: Any = None
    """What the `authenticate` hook returned."""


_CONTEXT = ContextVar[Context]("context")


def current_request() -> Context:
    """For a handler or a hook, and all that they call."""
    return _CONTEXT.get()


class _Gone(Exception):
    """The client has gone away."""


def log_error(operation: str, error: Exception) -> None:
    if isinstance(error, ValidationError):
        faults = (f"{clipped(x.path, 200)} [{x.keyword}]" for x in error.errors[:10])
        _LOG.error("%s broke the contract: %s", operation, ", ".join(faults))
    else:
        _LOG.error("%s failed", operation, exc_info=error)


def problem_json(problem: Problem) -> tuple[str, bytes]:
    return "application/problem+json", problem.to_json().encode()


def _without_prefix(path: str, prefix: str) -> str | None:
    steps = prefix.rstrip("/").split("/")
    own = path.split("/", len(steps))[: len(steps)]
    return path[len("/".join(own)) :] if list(map(unescaped, own)) == steps else None


class App:
    """An ASGI application."""

    def __init__(
        self,
        operations: Sequence[Operation],
        protocol: type,
        credentials: Callable[..., object],
        handlers: object,
        prefix: str,
        max_request_bytes: int,
        authenticate: Callable[..., object] | None,
        on_error: ErrorHook,
        on_refusal: ProblemHook,
    ) -> None:
        self._operations = {each.route: each for each in operations}
        self._router = Router(self._operations)
        self._protocol, self._credentials = protocol, credentials
        self._handlers, self._prefix = handlers, f"/{prefix.lstrip('/')}"
        self._max_bytes, self._authenticate = max_request_bytes, authenticate
        self._on_error, self._on_refusal = on_error, on_refusal

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            token = _CONTEXT.set(Context("", scope))
            try:
                await self._serve(scope, receive, send)
            except _Gone:
                pass
            finally:
                _CONTEXT.reset(token)
        elif scope["type"] == "lifespan":
            for _ in ("startup", "shutdown"):
                await send({"type": f"{(await receive())['type']}.complete"})
        else:
            await send({"type": "websocket.close"})

    async def _serve(self, scope: Event, receive: Receive, send: Send) -> None:
        stream = None
        try:
            status, message, stream = await self._answer(self._arrival(scope), receive)
        except Refusal as refused:
            status, message = refused.status, await self._refusal(refused)
        is_head = scope["method"] == "HEAD"
        dropped = FRAMING - {"content-length"} if is_head else FRAMING
        lines = [line for line in message.headers if line[0] not in dropped]
        if not (stream or is_head or status in (204, 304)):
            lines.append(("content-length", str(len(message.content or b""))))
        headers = [(name.encode(), value.encode()) for name, value in lines]
        await send(
            {"type": "http.response.start", "status": status, "headers": headers}
        )
        if stream is None:
            content = b"" if is_head else message.content or b""
            await send({"type": "http.response.body", "body": content})
        elif error := await _stream(stream, receive, send):
            await self._report(error)
            # Only an exception makes every server and middleware drop the connection.
            raise RuntimeError(f"{current_request().operation} cut its stream short")

    def _arrival(self, scope: Event) -> Arrival:
        raw = scope.get("raw_path") or quote(scope["path"]).encode()
        path = from_bytes(raw).partition("?")[0]
        # Servers differ on whether the path starts with the one that we are mounted at.
        mounted = _without_prefix(path, scope.get("root_path", ""))
        own = _without_prefix(path if mounted is None else mounted, self._prefix)
        target = f"{own or ''}?{from_bytes(scope.get('query_string', b''))}"
        headers = ((from_bytes(name), from_bytes(x)) for name, x in scope["headers"])
        return Arrival(self._router, scope["method"], target, headers)

    async def _answer(
        self, arrival: Arrival, receive: Receive
    ) -> tuple[int, Message, Body | None]:
        """The status, the message, and any stream that is to follow it; or a Refusal."""
        route, operation = arrival.route, self._operations[arrival.route]
        current_request().operation = route.name
        arguments = (
            {"credentials": await self._admit(arrival)} if route.security else {}
        )
        content = await _content(arrival, receive, self._max_bytes)
        read = functools.partial(receive_request, arrival, defaults=True)
        try:
            params, body = await decoded(len(content), read, content)
        except ValidationError as error:
            detail = "The request breaks the contract."
            raise Refusal(route.refusal_status, detail, errors=error.errors) from None
        name, given = _arguments(operation, params, body)
        handler, declared = (
            getattr(self._handlers, name, None),
            vars(self._protocol)[name],
        )
        if handler is None or getattr(handler, "__func__", None) is declared:
            raise Refusal(501, "This operation is not implemented.")
        try:
            reply = await invoke(handler, **given, **arguments)
            return _written(operation, reply, arrival.lines.get("accept", ()))
        except Exception as error:
            await self._report(error)
            raise Refusal(500, _FAILED) from None

    async def _admit(self, arrival: Arrival) -> object:
        """The request's credentials, once the hook has seen them."""
        found, scopes = credentials_of(arrival)
        credentials, context = self._credentials(**found), current_request()
        if self._authenticate is None:
            return credentials
        try:
            asked = context.operation, credentials, tuple(scopes)
            context.principal = await invoke(self._authenticate, *asked)
        except Refusal as refused:
            raise with_challenge(refused, arrival.route) from None
        except Exception as error:
            await self._report(error)
            raise Refusal(500, _FAILED) from None
        if context.principal is False:  # A hook written as a test must not let all in.
            wrong = Refusal(401, "The credentials are not valid.")
            raise with_challenge(wrong, arrival.route)
        return credentials

    async def _refusal(self, refused: Refusal) -> Message:
        problem = Problem(refused.status, refused.detail, refused.errors)
        try:
            content_type, content = self._on_refusal(problem)
        except Exception as error:
            await self._report(error)
            content_type, content = problem_json(problem)
        return Message([*refused.headers, ("content-type", content_type)], content)

    async def _report(self, error: Exception) -> None:
        try:
            await invoke(self._on_error, current_request().operation, error)
        except Exception:
            _LOG.exception("the on_error hook failed")


async def _content(arrival: Arrival, receive: Receive, max_bytes: int) -> bytes:
    stated = arrival.lines.get("content-length", [""])[0]
    if stated.isascii() and stated.isdigit():
        check_size(int(stated.lstrip("0")[:30] or 0), max_bytes)
    content = bytearray()
    while (event := await receive())["type"] != "http.disconnect":
        chunk = event.get("body", b"")
        check_size(len(content) + len(chunk), max_bytes)
        content += chunk
        if not event.get("more_body"):
            return bytes(content)
    raise _Gone


def _arguments(
    operation: Operation, params: object, body: Body | None
) -> tuple[str, dict[str, object]]:
    """The name of the handler for this body, and what it is given."""
    payloads, handler = operation.route.payloads, operation.handlers[0]
    if body:
        handler = next(
            x for x in operation.handlers if payloads[x.payload] is body.payload
        )
    places = operation.arguments.items()
    arguments = {name: operator.attrgetter(place)(params) for name, place in places}
    if payloads:
        payload = payloads[handler.payload]
        many = {each.name for each in payload.media[0].fields if each.style == "files"}
        for name, key in handler.files.items():
            absent = () if key in many else None
            arguments[name] = body.files.get(key, absent) if body else absent
        if payload.entry or payload.kind == "bytes":
            arguments["body"] = body.value if body else handler.absent
    return handler.name, arguments


def _written(
    operation: Operation, reply: Any, accept: Sequence[str]
) -> tuple[int, Message, Body | None]:
    route = operation.route
    answer = next((x for x in operation.answers if isinstance(reply, x.reply)), None)
    if answer is None:
        raise TypeError(
            f"a {type(reply).__name__} is not one of this operation's replies"
        )
    response, status = route.responses[answer.response], reply.status
    is_final = isinstance(status, int) and 200 <= status <= 599
    if not is_final or route.response(status) is not response:
        raise refusal("enum", "is not one that this reply can have", "/status")
    status, header, body = int(status), getattr(reply, "header", None), None
    if answer.payload is not None and has_body(route, status):
        payload = response.payloads[answer.payload]
        body = Body(payload, accepted_media(payload, accept), reply.body)
    if body is None or body.payload.kind != "stream":
        return status, send_response(route, status, header, body), None
    message = send_head(route, status, header)
    message.set_content_type(body.media.content_type)
    return status, message, body


async def _items(source: Any) -> AsyncGenerator[object, None]:
    """Closes the handler's iterator when it is closed itself."""
    if isinstance(source, Collection):
        for item in source:
            yield item
            await asyncio.sleep(0)  # Sending need not let other tasks run.
    elif isinstance(source, AsyncIterable):
        items = aiter(source)
        try:
            async for item in items:
                yield item
                await asyncio.sleep(0)
        finally:
            await getattr(items, "aclose", lambda: asyncio.sleep(0))()
    else:
        iterator, step = iter(source), None
        try:
            while True:
                step = in_thread(next, iterator, UNSET)
                if (item := await asyncio.shield(step)) is UNSET:
                    break
                yield item
        finally:
            if step:  # A generator cannot be closed while it runs.
                await asyncio.wait([step])
            await in_thread(getattr(iterator, "close", lambda: None))


async def _pump(body: Body, send: Send) -> None:
    async def emit(chunk: bytes, has_more: bool) -> None:
        try:
            await send(
                {"type": "http.response.body", "body": chunk, "more_body": has_more}
            )
        except OSError:
            raise _Gone from None

    async with contextlib.aclosing(_items(body.value)) as items:
        index = 0
        async for item in items:
            chunk = beneath("/body", write_item, body.payload, body.media, index, item)
            await emit(chunk, True)
            index += 1
    await emit(b"", False)


async def _stream(body: Body, receive: Receive, send: Send) -> Exception | None:
    """Sends items until they end or the client goes away, and gives what went wrong."""

    async def watch() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    pump, watcher = asyncio.create_task(_pump(body, send)), asyncio.create_task(watch())
    try:
        await asyncio.wait([pump, watcher], return_when=asyncio.FIRST_COMPLETED)
    finally:
        pump.cancel()
        watcher.cancel()
        outcome, _ = await asyncio.gather(pump, watcher, return_exceptions=True)
    if isinstance(outcome, Exception) and not isinstance(outcome, _Gone):
        return outcome
    return None

"""Makes calls for an async client, and holds the transports that it can use."""

import asyncio
import ssl
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    AsyncIterator,
    Awaitable,
    Callable,
    Mapping,
    Sequence,
)
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeAlias, TypeVar

from ..values import UNSET
from .calls import Arguments, Call, Options, Settings
from .failures import ApiError, RawResponse
from .operations import Operation
from .streams import ItemReader
from .threads import decoded, in_thread, invoke
from .transports import Exchange, Request, httpx_headers, httpx_request

T_co = TypeVar("T_co", covariant=True)


async def _nothing() -> None:
    pass


@dataclass(frozen=True, slots=True, repr=False)
class AsyncResponse:
    """What an async transport gives once the headers have come."""

    status: int
    headers: Sequence[tuple[str, str]]
    chunks: AsyncIterable[bytes]
    """The body, as it arrives."""
    aclose: Callable[[], Awaitable[object]] = _nothing
    """Frees the connection. It may be called more than once."""


AsyncTransport: TypeAlias = Callable[[Request], Awaitable[AsyncResponse]]


@dataclass(frozen=True, slots=True)
class AsyncUrllibTransport:
    """Waits for urllib in threads of its own. Cancelling a call drops its connection."""

    context: ssl.SSLContext | None = None
    """For certificates of your own."""

    async def __call__(self, request: Request) -> AsyncResponse:
        exchange = Exchange(request, self.context)
        try:
            response = await in_thread(exchange.open)
        except BaseException:
            exchange.abort()
            raise

        async def chunks() -> AsyncIterator[bytes]:
            source = iter(response.chunks)
            while chunk := await in_thread(next, source, b""):
                yield chunk

        async def aclose() -> None:
            exchange.abort()  # This ends any read, for which closing would have to wait.
            response.close()

        return AsyncResponse(response.status, response.headers, chunks(), aclose)


@dataclass(frozen=True, slots=True)
class AsyncHttpxTransport:
    """Sends through an `httpx.AsyncClient`, which keeps its connections open."""

    client: Any

    async def __call__(self, request: Request) -> AsyncResponse:
        built = httpx_request(self.client, request)
        answer = await self.client.send(built, stream=True, follow_redirects=False)

        async def chunks() -> AsyncIterator[bytes]:
            built.extensions["timeout"]["read"] = request.deadline.remaining()
            async for chunk in answer.aiter_bytes():
                yield chunk

        headers = httpx_headers(answer)
        return AsyncResponse(answer.status_code, headers, chunks(), answer.aclose)


class AsyncStream(Generic[T_co]):
    """The items of a response, as they arrive. Use it in an `async with` to leave it early."""

    def __init__(
        self, items: AsyncGenerator[T_co, None], aclose: Callable[[], Awaitable[object]]
    ) -> None:
        self._items, self._aclose = items, aclose

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T_co:
        return await anext(self._items)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

    async def aclose(self) -> None:
        """Drops the connection."""
        await self._items.aclose()
        await self._aclose()


async def _items(
    call: Call, head: RawResponse, reader: ItemReader, response: AsyncResponse
) -> AsyncGenerator[Any, None]:
    chunks = aiter(response.chunks)
    try:
        while not reader.is_done:
            with call.transporting():
                async with asyncio.timeout(call.deadline.remaining()):
                    chunk = await anext(chunks, None)
            for item in call.items(head, reader, chunk):
                yield item
            if chunk is None:
                return
    finally:
        await response.aclose()


class AsyncCaller:
    """What the methods of one async client share."""

    def __init__(
        self, settings: Settings, credentials: object, transport: AsyncTransport | None
    ) -> None:
        self._settings, self._credentials = settings, credentials
        self._transport = transport or AsyncUrllibTransport()

    async def call(
        self,
        operation: Operation,
        error: type[ApiError[Any, Any]],
        options: Options | None,
        params: object = None,
        *,
        body: object = UNSET,
        files: Mapping[str, object] | None = None,
        payload: int = 0,
    ) -> Any:
        arguments = Arguments(params, body, files or {}, payload)
        call = Call(self._settings, operation, error, arguments, options)
        if operation.route.security:
            given = self._credentials
            call.authorize(await invoke(given) if callable(given) else given)
        while True:
            with call.transporting():
                async with asyncio.timeout(call.deadline.remaining()):
                    response = await self._transport(call.request())
            head, is_handed_over = RawResponse(response.status, response.headers), False
            try:
                if call.follows(head):
                    continue
                if streamed := call.stream(head):
                    reader, carried = streamed
                    source = _items(call, head, reader, response)
                    items = AsyncStream(source, response.aclose)
                    reply = call.streamed_reply(head, carried, items)
                    is_handed_over = True
                    return reply
                with call.transporting():
                    async with asyncio.timeout(call.deadline.remaining()):
                        async for chunk in response.chunks:
                            call.keep(head, chunk)
                return await decoded(call.kept_bytes, call.whole_reply, head)
            finally:
                if not is_handed_over:
                    await response.aclose()

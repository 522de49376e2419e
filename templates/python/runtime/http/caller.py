"""Makes calls and waits for them, for a client that is not async."""

from collections.abc import Callable, Generator, Mapping
from typing import Any, Generic, Self, TypeVar

from ..values import UNSET
from .calls import Arguments, Call, Options, Settings
from .failures import ApiError, RawResponse
from .operations import Operation
from .streams import ItemReader
from .transports import Response, Transport, UrllibTransport

T_co = TypeVar("T_co", covariant=True)


class Stream(Generic[T_co]):
    """The items of a response, as they arrive. Use it in a `with` to leave it early."""

    def __init__(
        self, items: Generator[T_co, None, None], close: Callable[[], object]
    ) -> None:
        self._items, self._close = items, close

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T_co:
        return next(self._items)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Drops the connection."""
        self._items.close()
        self._close()


def _items(
    call: Call, head: RawResponse, reader: ItemReader, response: Response
) -> Generator[Any, None, None]:
    chunks = iter(response.chunks)
    try:
        while not reader.is_done:
            with call.transporting():
                chunk = next(chunks, None)
            yield from call.items(head, reader, chunk)
            if chunk is None:
                return
    finally:
        response.close()


class Caller:
    """What the methods of one client share."""

    def __init__(
        self, settings: Settings, credentials: object, transport: Transport | None
    ) -> None:
        self._settings, self._credentials = settings, credentials
        self._transport = transport or UrllibTransport()

    def call(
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
            call.authorize(given() if callable(given) else given)
        while True:
            with call.transporting():
                response = self._transport(call.request())
            head, is_handed_over = RawResponse(response.status, response.headers), False
            try:
                if call.follows(head):
                    continue
                if streamed := call.stream(head):
                    reader, carried = streamed
                    items = Stream(_items(call, head, reader, response), response.close)
                    reply = call.streamed_reply(head, carried, items)
                    is_handed_over = True
                    return reply
                with call.transporting():
                    for chunk in response.chunks:
                        call.keep(head, chunk)
                return call.whole_reply(head)
            finally:
                if not is_handed_over:
                    response.close()

"""Sends requests to one address, within limits on their methods, number, rate, time and size."""

import asyncio
import time
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from email.utils import parsedate_to_datetime
from typing import Self

import httpx

from samewise.oracle.http.messages import Request, Response, lines_of
from samewise.support.version import VERSION
from samewise.traffic.service.address import Address, stays_below

_USUAL = {"accept": "*/*", "accept-encoding": "identity", "user-agent": f"samewise/{VERSION}"}
_STREAM_SECONDS = 2.0
_RETRIES = 2
_LONGEST_WAIT = 30.0
_ALL_WAITS = 120.0
_SLOWEST_PACE = 1.0
TOO_LARGE = "the response's body is past --max-response-bytes"
UNENDED = "the response's body had not ended in time"


@dataclass(frozen=True, slots=True)
class Limits:
    """What a run may do to a service."""

    methods: Collection[str] = ("GET", "HEAD", "OPTIONS")
    requests: int = 2000
    rate: float = 50.0
    """Requests in a second."""
    seconds: float = 10.0
    """For one whole exchange."""
    response_bytes: int = 10 * 1024 * 1024
    run_seconds: float = 900.0
    """After these, no request is begun."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What came back for one request."""

    response: Response | None = None
    """Its body is decompressed. It is None if not even the headers came."""
    gap: str = ""
    """Why the body is not whole, where that is by our own limits."""
    fault: str = ""
    """How the service failed to give a whole HTTP response."""
    is_unreachable: bool = False
    is_late: bool = False
    asks_for_rest: bool = False
    """Whether it asks, by Retry-After, for a longer wait than a run makes."""


class Sender:
    """The only way by which a run reaches the network. Use it as a context manager.

    It gives requests straight to httpx's transport, which knows nothing of proxies, redirects,
    cookie jars or `.netrc`, and takes a target as the bytes that it is.
    """

    def __init__(self, address: Address, limits: Limits) -> None:
        self._address, self.limits = address, limits
        self.sent = 0
        # A reused connection that the service has just closed would look like a fault of its.
        self._transport = httpx.AsyncHTTPTransport(
            verify=address.origin.startswith("https:"),  # Loading the certificates takes time.
            limits=httpx.Limits(max_keepalive_connections=0),
        )
        self._end = time.monotonic() + limits.run_seconds
        self._runner, self._is_connected = asyncio.Runner(), False
        self._pace, self._due, self._waited = 1 / limits.rate, 0.0, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.run(self._transport.aclose())
        self._runner.close()

    @property
    def left(self) -> int:
        """How many more requests it will send."""
        return self.limits.requests - self.sent

    @property
    def has_time(self) -> bool:
        """Whether the next request could begin within the time that the run has."""
        return max(time.monotonic(), self._due) < self._end

    def send(self, request: Request, streams: Collection[str] = ()) -> Answer:
        """Sends again after a short Retry-After. A body of a type in `streams` need not end."""
        is_allowed = request.method in self.limits.methods and stays_below(request.target)
        if not (is_allowed and self.left):
            raise ValueError("this request may not be sent")
        retries = _RETRIES
        while True:
            answer = self._paced(request, streams)
            if (wait := _asked_wait(answer.response)) is None:
                return answer
            if wait > _LONGEST_WAIT or self._waited + wait > _ALL_WAITS:
                return replace(answer, asks_for_rest=True)
            self._waited += wait
            self._due = max(self._due, time.monotonic() + wait)
            if not (retries and self.left and self.has_time):
                return answer
            retries -= 1

    def _paced(self, request: Request, streams: Collection[str]) -> Answer:
        time.sleep(max(self._due - time.monotonic(), 0))
        start = time.monotonic()
        self.sent += 1
        answer = self._runner.run(self._exchange(request, streams))
        is_throttled = answer.response and answer.response.status == 429
        pace = min(self._pace * 2, _SLOWEST_PACE) if is_throttled else self._pace * 0.8
        self._pace = max(pace, 1 / self.limits.rate)
        self._due = start + self._pace
        return answer

    def _outgoing(self, request: Request) -> httpx.Request:
        usual = [pair for pair in _USUAL.items() if not lines_of(request.headers, pair[0])]
        headers = [(name.encode(), line.encode()) for name, line in (*usual, *request.headers)]
        target = (self._address.prefix + request.target).encode()
        return httpx.Request(
            request.method,
            self._address.origin,
            headers=headers,
            content=request.body,
            extensions={"target": target, "trace": self._trace},
        )

    async def _trace(self, event: str, _: object) -> None:
        self._is_connected |= event.startswith("http11.")

    async def _exchange(self, request: Request, streams: Collection[str]) -> Answer:
        head, body, self._is_connected = None, bytearray(), False
        gap = fault = ""
        is_stream = is_late = False
        try:
            async with asyncio.timeout(self.limits.seconds) as deadline:
                head = await self._transport.handle_async_request(self._outgoing(request))
                media = head.headers.get("content-type", "").partition(";")[0].strip().lower()
                if is_stream := media in streams:
                    soon = asyncio.get_running_loop().time() + _STREAM_SECONDS
                    deadline.reschedule(min(soon, deadline.when() or soon))
                gap = await self._read(head, body)
        except TimeoutError:
            is_late = not is_stream
            late = f"it had not ended after {self.limits.seconds:g} s"
            gap, fault = ("", late) if is_late else (UNENDED, "")
        except httpx.TransportError as error:
            fault = _described(error)
        except zlib.error:
            fault = "the body is not compressed as its Content-Encoding says"
        if head is None:
            return Answer(fault=fault, is_unreachable=not self._is_connected, is_late=is_late)
        await head.aclose()
        lines = tuple((k.decode("latin-1"), v.decode("latin-1")) for k, v in head.headers.raw)
        return Answer(Response(head.status_code, lines, bytes(body)), gap, fault, is_late=is_late)

    async def _read(self, head: httpx.Response, body: bytearray) -> str:
        """Adds to `body` until the response ends. Gives the reason if it stops before that."""
        encoding = head.headers.get("content-encoding", "").strip().lower() or "identity"
        if encoding not in ("identity", "gzip", "x-gzip", "deflate"):
            return "the response has a Content-Encoding other than gzip and deflate"
        # httpx would inflate each piece whole, and a small piece can hold a great deal.
        inflater, limit = zlib.decompressobj(zlib.MAX_WBITS | 32), self.limits.response_bytes
        received = 0
        async for piece in head.aiter_raw():
            received += len(piece)
            room = limit + 1 - len(body)
            body += piece[:room] if encoding == "identity" else inflater.decompress(piece, room)
            if max(len(body), received) > limit:
                return TOO_LARGE
        return ""


def _described(error: BaseException) -> str:
    """The failure in words that hold nothing which the service has sent."""
    if not isinstance(error, httpx.ConnectError):
        return "the connection was closed early, or what came was not HTTP"
    while cause := error.__cause__ or error.__context__:
        error = cause
    if isinstance(error, ConnectionRefusedError | ExceptionGroup):
        return "nothing listens there"
    return str(error) or "no connection could be made"


def _asked_wait(response: Response | None) -> float | None:
    """The seconds of the Retry-After of a 429 or 503, which may be written as a date."""
    if response is None or response.status not in (429, 503):
        return None
    for line in lines_of(response.headers, "retry-after")[:1]:
        if line.isascii() and line.isdigit():
            return float(line)
        with suppress(ValueError, OverflowError):
            return max(parsedate_to_datetime(line).timestamp() - time.time(), 0)
    return None

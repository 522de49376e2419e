"""What carries a request to a server: urllib by default, or httpx, or a function of yours."""

import contextlib
import functools
import http.client
import io
import socket
import ssl
import time
import urllib.request
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from .text import from_bytes

_CHUNK_BYTES = 256 * 1024


class Deadline:
    """When an exchange must be over. An open stream has a limit on each wait instead."""

    def __init__(self, seconds: float | None) -> None:
        self._end = None if seconds is None else time.monotonic() + seconds
        self._idle: float | None = None

    def remaining(self) -> float | None:
        """How many seconds the next wait may take. With none left, it raises TimeoutError."""
        if self._end is None:
            return self._idle
        if (seconds := self._end - time.monotonic()) <= 0:
            raise TimeoutError("timed out")
        return seconds

    def lift(self, idle: float | None) -> None:
        self._end, self._idle = None, idle


@dataclass(frozen=True, slots=True, repr=False)
class Request:
    """What a transport is to send, as it is. It must follow no redirect."""

    operation: str
    """As in `GET /pets/{id}`."""
    method: str
    url: str
    headers: Sequence[tuple[str, str]]
    """Their names are in lower case."""
    content: bytes | None
    deadline: Deadline

    def __repr__(self) -> str:
        return f"<Request for {self.operation}>"


@dataclass(frozen=True, slots=True, repr=False)
class Response:
    """What a transport gives once the headers have come."""

    status: int
    headers: Sequence[tuple[str, str]] = ()
    chunks: Iterable[bytes] = ()
    """The body, as it arrives."""
    close: Callable[[], object] = lambda: None
    """Frees the connection. It may be called more than once."""


Transport: TypeAlias = Callable[[Request], Response]


class _TimedSocket(io.RawIOBase):
    """Gives each read only the time that is left, so that a slow drip cannot outlast it."""

    def __init__(self, sock: socket.socket, deadline: Deadline) -> None:
        self._socket, self._deadline = sock, deadline
        self._file = sock.makefile("rb", buffering=0)

    def makefile(self, mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        self._socket.settimeout(self._deadline.remaining())
        return self._file.readinto(buffer)

    def close(self) -> None:
        self._file.close()
        super().close()


@functools.cache
def _default_context() -> ssl.SSLContext:
    return ssl.create_default_context()


class Exchange(urllib.request.AbstractHTTPHandler):
    """One request over urllib. Another thread may abort it at any time."""

    def __init__(self, request: Request, context: ssl.SSLContext | None) -> None:
        super().__init__()
        self._request, self._context = request, context
        self._socket: socket.socket | None = None
        self._is_aborted = False

    def open(self) -> Response:
        request, headers = self._request, dict[str, str]()
        for name, value in request.headers:
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        opener = urllib.request.OpenerDirector()  # It has no handler for redirects.
        opener.addheaders = [("User-Agent", "samewise")]
        opener.add_handler(urllib.request.ProxyHandler())
        opener.add_handler(self)
        sent = urllib.request.Request(
            request.url, request.content, headers, method=request.method
        )
        answer = opener.open(sent, timeout=request.deadline.remaining())
        lines = answer.headers.raw_items()
        received = [(name, from_bytes(x.encode("latin-1"))) for name, x in lines]
        return Response(answer.status, received, _chunks(answer), answer.close)

    def abort(self) -> None:
        """Ends any wait, and keeps a request that has not been sent from being sent."""
        self._is_aborted = True
        if self._socket:
            with contextlib.suppress(OSError):
                socket.socket.shutdown(self._socket, socket.SHUT_RDWR)

    def http_request(self, sent: urllib.request.Request) -> urllib.request.Request:
        return self.do_request_(sent)

    https_request = http_request

    def http_open(self, sent: urllib.request.Request) -> http.client.HTTPResponse:
        return self.do_open(self._connection(http.client.HTTPConnection), sent)

    def https_open(self, sent: urllib.request.Request) -> http.client.HTTPResponse:
        connection = self._connection(http.client.HTTPSConnection)
        return self.do_open(
            connection, sent, context=self._context or _default_context()
        )

    def _connection(self, base: Any) -> Any:
        deadline = self._request.deadline

        def make(*arguments: Any, **options: Any) -> Any:
            def connect() -> None:
                base.connect(connection)
                self._socket = connection.sock
                if self._is_aborted:
                    raise ConnectionAbortedError
                connection.sock.settimeout(deadline.remaining())

            def response(sock: socket.socket, *more: Any, **named: Any) -> Any:
                timed: Any = _TimedSocket(sock, deadline)
                return http.client.HTTPResponse(timed, *more, **named)

            connection = base(*arguments, **options)
            connection.connect, connection.response_class = connect, response
            return connection

        return make


def _chunks(answer: http.client.HTTPResponse) -> Iterator[bytes]:
    while chunk := answer.read1(_CHUNK_BYTES):
        yield chunk
    if answer.length:
        raise http.client.IncompleteRead(b"", answer.length)


@dataclass(frozen=True, slots=True)
class UrllibTransport:
    """Opens a connection for each request, through any proxy that the environment names."""

    context: ssl.SSLContext | None = None
    """For certificates of your own."""

    def __call__(self, request: Request) -> Response:
        return Exchange(request, self.context).open()


def httpx_request(client: Any, request: Request) -> Any:
    # A compressed body could grow past the limit before any of it was counted.
    is_chosen = any(name == "accept-encoding" for name, _ in request.headers)
    plain = [] if is_chosen else [("accept-encoding", "identity")]
    built = client.build_request(
        request.method,
        request.url,
        headers=[*request.headers, *plain],
        content=request.content,
        timeout=request.deadline.remaining(),
    )
    url = urlsplit(request.url)
    target = f"{url.path}?{url.query}" if url.query else url.path
    if target and built.url.raw_path != target.encode():  # httpx has respelled it.
        built.extensions["target"] = target.encode()
    return built


def httpx_headers(answer: Any) -> list[tuple[str, str]]:
    """Less Content-Encoding, since httpx decodes the body."""
    lines = ((from_bytes(name), from_bytes(x)) for name, x in answer.headers.raw)
    return [line for line in lines if line[0].lower() != "content-encoding"]


@dataclass(frozen=True, slots=True)
class HttpxTransport:
    """Sends through an `httpx.Client`, which keeps its connections open."""

    client: Any

    def __call__(self, request: Request) -> Response:
        built = httpx_request(self.client, request)
        answer = self.client.send(built, stream=True, follow_redirects=False)

        def chunks() -> Iterator[bytes]:
            built.extensions["timeout"]["read"] = request.deadline.remaining()
            yield from answer.iter_bytes()

        headers = httpx_headers(answer)
        return Response(answer.status_code, headers, chunks(), answer.close)

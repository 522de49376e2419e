"""All that a client decides about one call. The sync and async clients add only the waiting."""

import base64
import contextlib
import re
import string
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit

from ..values import UNSET, ValidationError, Violation, refusal
from .bodies import Body, media_of
from .failures import (
    ApiError,
    ClientError,
    RawResponse,
    TransportError,
    TransportTimeoutError,
    UnexpectedResponseError,
)
from .media import File, find_media
from .operations import FRAMING, Basic, Operation
from .paths import Refusal
from .reading import lines_of
from .streams import ItemReader
from .tables import Payload, Route, Scheme
from .text import beneath, escape, is_header_text, unescaped
from .transports import Deadline, Request
from .wire import has_body, receive_head, receive_response, send_request

TIMEOUT = 30.0
MAX_RESPONSE_BYTES = 64 * 1024 * 1024
_MAX_REDIRECTS = 10
_PUBLIC_HEADERS = re.compile(
    "accept(-language)?|content-(type|encoding)|range|idempotency-key"
    "|if-(range|(none-)?match|(un)?modified-since)"
)
"""The only ones that follow a redirect to another origin. Any other may hold a secret."""
_TOKEN = frozenset(f"{string.ascii_letters}{string.digits}!#$%&'*+-.^_`|~")


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """What one call does differently from its client."""

    timeout: float | None = None
    """In seconds."""
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    accept: str | None = None
    """The media type to ask for."""
    content_type: str | None = None
    """Which of the body's media types to send."""


@dataclass(frozen=True, slots=True, repr=False)
class Settings:
    """What a client was made with."""

    base_url: str | None
    headers: Mapping[str, str] | None
    timeout: float | None
    idle_timeout: float | None
    max_response_bytes: int
    default_url: str = ""
    is_webhooks: bool = False

    def __post_init__(self) -> None:
        _checked_headers(self.headers or {})
        if self.base_url is not None and not _split(self.base_url):
            why = "must start with http:// or https://, and name a host and no user"
            raise ValueError(f"a client's URL {why}")


@dataclass(slots=True, repr=False)
class Arguments:
    """What a client's method was called with."""

    params: object
    body: object
    files: Mapping[str, object]
    payload: int


def _split(url: str) -> SplitResult | None:
    """The parts of a URL, if a request may be sent to it."""
    try:
        parts = urlsplit(url)
        is_sound = parts.hostname and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return None
    if not is_sound or parts.scheme not in ("http", "https"):
        return None
    path, query = (
        quote(text, string.punctuation, errors="surrogateescape") for text in parts[2:4]
    )
    return parts._replace(path=path, query=query, fragment="")


def _origin(url: SplitResult) -> tuple[str, str | None, int]:
    return url.scheme, url.hostname, url.port or (80 if url.scheme == "http" else 443)


def _plain(pair: str) -> str:
    """One text for every spelling of a query's pair."""
    return unquote(pair).replace("+", " ")


def _checked_headers(headers: Mapping[str, str]) -> dict[str, str]:
    for name, value in headers.items():
        if not (name and _TOKEN.issuperset(name)):
            raise ValueError("a header's name must be an HTTP token")
        if not is_header_text(value):
            raise ValueError(f"the header {name} must be printable ASCII on one line")
    return {name.lower(): value for name, value in headers.items()}


def _secrets(route: Route, credentials: object) -> list[tuple[Scheme, str]]:
    """The texts for the first requirement that the credentials meet."""
    for requirement in route.security:
        given = [(x, getattr(credentials, x.name, None)) for x in requirement.schemes]
        if given and all(value for _, value in given):
            return [(scheme, _secret(scheme, value)) for scheme, value in given]
    return []


def _secret(scheme: Scheme, value: object) -> str:
    if isinstance(value, Basic) and ":" not in value.username:
        return base64.b64encode(f"{value.username}:{value.password}".encode()).decode()
    if isinstance(value, str) and scheme.kind == "query":
        return escape(value)
    is_safe = isinstance(value, str) and is_header_text(value)
    if not is_safe or (scheme.kind == "cookie" and ";" in str(value)):
        raise ValueError(f"the credential {scheme.name} cannot be written in a header")
    return str(value)


def _body(route: Route, given: Arguments, content_type: str | None) -> Body | None:
    files: dict[str, Any] = {
        key: x for key, x in given.files.items() if x not in (None, (), [])
    }
    value = given.body
    if value is UNSET and not files and not (given.files and route.needs_body):
        return None
    payload = route.payloads[given.payload]
    if not content_type:
        return Body(payload, payload.media[0], value, files)
    if not (found := find_media([payload], content_type)):
        raise refusal("contentType", "has a media type that is not declared", "/body")
    if payload.kind == "bytes" and isinstance(value, bytes | File):
        content = value.content if isinstance(value, File) else value
        value = File(content, None, content_type)
    return Body(*found, value, files)


class Call:
    """One call, from its arguments to its reply. Making one checks the arguments."""

    def __init__(
        self,
        settings: Settings,
        operation: Operation,
        error: type[ApiError[Any, Any]],
        arguments: Arguments,
        options: Options | None,
    ) -> None:
        self._settings, self._operation, self._error = settings, operation, error
        self._route = route = operation.route
        options = options or Options()
        body = _body(route, arguments, options.content_type)
        message = send_request(route, arguments.params, body)
        self._method, self._content = route.method, message.content
        self._url = self._located(message.path, message.query)
        accept = {"accept": options.accept} if options.accept else {}
        self._own_headers = message.headers + list(_checked_headers(accept).items())
        self._added_headers = _checked_headers(settings.headers or {})
        self._added_headers |= _checked_headers(options.headers)
        self._secrets: list[tuple[Scheme, str]] = []
        self._is_at_home, self._redirects = True, 0
        self._content_so_far = bytearray()
        timeout = settings.timeout if options.timeout is None else options.timeout
        self.deadline = Deadline(timeout)

    def _located(self, path: str, query: str) -> SplitResult:
        settings = self._settings
        url = _split(settings.base_url or self._route.server or settings.default_url)
        if url is None:
            raise ValueError("the API names no server, so give the client a base_url")
        path = url.path if settings.is_webhooks else url.path.rstrip("/") + path
        return url._replace(path=path, query="&".join(filter(None, [url.query, query])))

    def authorize(self, credentials: object) -> None:
        self._secrets = _secrets(self._route, credentials)

    def request(self) -> Request:
        route, url = self._route, self._url
        headers = {"accept": route.accept} if route.accept else {}
        headers |= self._added_headers
        cookies = [headers.pop("cookie", "")]
        for name, value in self._own_headers:
            if name == "cookie":
                cookies.append(value)
            else:
                headers[name] = value
        for scheme, secret in self._secrets:
            if scheme.kind == "query":
                url = self._with_key(url, scheme.key, secret)
            elif scheme.kind == "cookie":
                cookies.append(f"{scheme.key}={secret}")
            elif scheme.kind == "header":
                headers[scheme.key.lower()] = secret
            else:
                headers["authorization"] = f"{scheme.key or 'Basic'} {secret}"
        if any(cookies):
            headers["cookie"] = "; ".join(filter(None, cookies))
        lines = [line for line in headers.items() if line[0] not in FRAMING]
        if not self._is_at_home:
            lines = [line for line in lines if _PUBLIC_HEADERS.fullmatch(line[0])]
        method, content = self._method, self._content
        return Request(route.name, method, url.geturl(), lines, content, self.deadline)

    def _with_key(self, url: SplitResult, name: str, secret: str) -> SplitResult:
        """A redirect may repeat the key, which another origin must not get."""
        pairs = url.query.split("&") if url.query else []
        key = f"{escape(name)}={secret}"
        if self._is_at_home:
            pairs = [x for x in pairs if unescaped(x.partition("=")[0]) != name] + [key]
        else:
            pairs = [x for x in pairs if _plain(x) != _plain(key)]
        return url._replace(query="&".join(pairs))

    def follows(self, head: RawResponse) -> bool:
        """Whether the response is a redirect to follow. If so, `request` gives the next one."""
        status, declared = head.status, self._route.response(head.status)
        is_declared = declared is not None and declared.most - declared.least < 100
        location = head.header("location")
        if status not in (301, 302, 303, 307, 308) or is_declared or not location:
            return False
        url = None
        with contextlib.suppress(ValueError):
            url = _split(urljoin(self._url.geturl(), location))
        self._redirects += 1
        schemes = ("https", self._url.scheme)
        if not url or url.scheme not in schemes or self._redirects > _MAX_REDIRECTS:
            fault = Violation(
                "/status", "enum", "is a redirect that cannot be followed"
            )
            raise UnexpectedResponseError(self._route.name, head, [fault])
        self._is_at_home &= _origin(url) == _origin(self._url)
        self._url = url
        is_post_moved = status in (301, 302) and self._method == "POST"
        if is_post_moved or (status == 303 and self._method != "HEAD"):
            self._method, self._content = "GET", None
            kept = (line for line in self._own_headers if line[0] != "content-type")
            self._own_headers = list(kept)
        return True

    @contextlib.contextmanager
    def transporting(self) -> Iterator[None]:
        """Turns what a transport raises into an error that is safe to print."""
        try:
            yield
        except ClientError:
            raise
        except Exception as error:
            reason = getattr(error, "reason", None)
            cause = reason if isinstance(reason, Exception) else error
            name, kind = self._route.name, type(cause).__name__
            if isinstance(cause, TimeoutError) or "Timeout" in kind:
                raise TransportTimeoutError(name, "timed out", cause) from None
            # Only the system's own words are sure to quote nothing that was sent.
            why = cause.strerror if isinstance(cause, OSError) else None
            message = f"got no whole response: {kind}" + (f": {why}" if why else "")
            raise TransportError(name, message, cause) from None

    @contextlib.contextmanager
    def _judging(self, response: RawResponse) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            name = self._route.name
            raise UnexpectedResponseError(name, response, error.errors) from None

    def _is_success(self, status: int) -> bool:
        response = self._route.response(status)
        return response is not None and response.is_success and status < 400

    def stream(self, head: RawResponse) -> tuple[ItemReader, Payload] | None:
        """What reads the items, if the response is a stream that the caller is to get."""
        route, response = self._route, self._route.response(head.status)
        if not (
            response and self._is_success(head.status) and has_body(route, head.status)
        ):
            return None
        if all(payload.kind != "stream" for payload in response.payloads):
            return None
        try:
            found = media_of(response.payloads, lines_of(head.headers), None)
        except Refusal:  # This is reported once the body has been read.
            return None
        if not found or found[0].kind != "stream":
            return None
        self.deadline.lift(self._settings.idle_timeout)
        return ItemReader(*found, self._settings.max_response_bytes), found[0]

    def items(
        self, head: RawResponse, reader: ItemReader, chunk: bytes | None
    ) -> Iterator[Any]:
        """The items that a chunk completes. None stands for the end of the body."""
        items = reader.push(chunk or b"", is_last=chunk is None)
        with self._judging(head):
            while (item := beneath("/body", next, items, UNSET)) is not UNSET:
                yield item

    def streamed_reply(self, head: RawResponse, payload: Payload, items: object) -> Any:
        with self._judging(head):
            header = receive_head(self._route, head.status, lines_of(head.headers))
        return self._reply(head.status, header, Body(payload, payload.media[0], items))

    def keep(self, head: RawResponse, chunk: bytes) -> None:
        """Holds one more chunk of the body, within the limits on size and time."""
        self.deadline.remaining()
        most = self._settings.max_response_bytes
        if len(self._content_so_far) + len(chunk) > most:
            fault = Violation("/body", "limit", f"is larger than {most} bytes")
            raise UnexpectedResponseError(self._route.name, head, [fault])
        self._content_so_far += chunk

    @property
    def kept_bytes(self) -> int:
        return len(self._content_so_far)

    def whole_reply(self, head: RawResponse) -> Any:
        """The reply, once the body has been kept. A failure is raised."""
        route, raw = self._route, replace(head, content=bytes(self._content_so_far))
        with self._judging(raw):
            lines = lines_of(raw.headers)
            header, body = receive_response(route, raw.status, lines, raw.content)
        reply = self._reply(raw.status, header, body)
        if not self._is_success(raw.status):
            raise self._error(route.name, raw, reply)
        return reply

    def _reply(self, status: int, header: object, body: Body | None) -> Any:
        responses = self._route.responses
        response = self._route.response(status)
        assert response
        own = [x for x in self._operation.answers if responses[x.response] is response]
        index = response.payloads.index(body.payload) if body else None
        answer = next((x for x in own if x.payload == index), own[0])
        members: dict[str, object] = {}
        if answer.payload is not None:
            members["body"] = body.value if body else None
        if response.headers_entry:
            members["header"] = header
        if response.least < response.most:
            members["status"] = status
        return answer.reply(**members)

"""Reads a HAR file, as Chrome, Firefox, Safari and mitmproxy save one, into HTTP messages."""

import json
import re
import string
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, quote, urlsplit

from samewise.ir.media_types import is_token
from samewise.oracle.http.messages import Headers, Request, Response, lines_of
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.traffic.har.bodies import Body, request_body, response_body
from samewise.traffic.har.fields import Fields
from samewise.traffic.servers import Origin, ascii_host

MAX_BYTES = 256 * 1024 * 1024
SANITISED = "cookies or credentials are not in the recording"
_PORTS = {"http": 80, "https": 443}
_NOT_FROM_THE_NETWORK = ("Memory Cache", "Disk Cache", "Service Worker", "Inspector Override")
_OF_PAGES = frozenset(
    {"document", "iframe", "image", "style", "stylesheet", "script", "font", "manifest"}
)
"""What a browser says that it wants a resource for, unless a program has asked for it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One recorded exchange. Its bodies are decoded only when its messages are asked for."""

    fields: Fields
    number: int
    """Its place in the file, from 1."""
    url: SplitResult
    origin: Origin | None
    """None for a URL that is not HTTP's, such as `data:` or `wss:`."""
    head: Request
    """The request less its body, with the whole path in its target."""
    status: int
    response_headers: Headers
    is_by_proxy: bool

    def request(self, target: str) -> tuple[Request, dict[str, str]]:
        """The request with a target that is relative to its server, and the parts that it lacks."""
        headers, own = self.head.headers, self.fields.object("request")
        body = request_body(own, headers, is_by_proxy=self.is_by_proxy)
        pointers = {"cookie": "/cookie", "authorization": "/header/authorization"}
        unknown = {at: SANITISED for name, at in pointers.items() if not lines_of(headers, name)}
        request = Request(self.head.method, target, _typed(headers, body), body.content)
        return request, unknown | body.unknown

    def response(self) -> tuple[Response, dict[str, str]]:
        """The response, and the parts that it lacks."""
        headers, own = self.response_headers, self.fields.object("response")
        body = response_body(own, headers, is_by_proxy=self.is_by_proxy)
        unknown = {} if lines_of(headers, "set-cookie") else {"/header/set-cookie": SANITISED}
        return Response(self.status, _typed(headers, body), body.content), unknown | body.unknown

    @property
    def reason_to_pass_over(self) -> str:
        """Why no contract speaks of this exchange. It is empty for the rest."""
        members, response = self.fields.members, self.fields.object("response").members
        kind, method = members.get("_resourceType"), self.head.method
        is_asking = lines_of(self.head.headers, "access-control-request-method")
        if self.status == 101 or kind == "websocket" or method == "CONNECT":
            return "a WebSocket or a tunnel"
        if method == "OPTIONS" and (is_asking or kind == "preflight"):
            return "a CORS preflight"
        if self.status <= 0 or not method:
            return "a request that was blocked or aborted, or got no response"
        is_local = members.get("_fromCache") or members.get("_fetchType") in _NOT_FROM_THE_NETWORK
        is_made_up = lines_of(self.response_headers, "non-authoritative-reason")
        if is_local or is_made_up or response.get("_fetchedViaServiceWorker"):
            return "the browser answered by itself, as from its cache"
        return ""

    @property
    def is_for_a_page(self) -> bool:
        """Whether a browser asked for a page, or for an image, script or style in one."""
        uses = lines_of(self.head.headers, "sec-fetch-dest")
        uses.append(str(self.fields.members.get("_resourceType")))
        return not _OF_PAGES.isdisjoint(uses) or self.url.path == "/favicon.ico"


def read_entries(path: Path) -> list[Entry]:
    """The exchanges of a HAR file. One that is malformed, or is past the limit, is refused."""
    name = str(path)
    try:
        top = json.loads(read_text(path, MAX_BYTES), strict=False)
    except json.JSONDecodeError as error:
        cause, fix = f"not JSON: {error.msg}", "save the recording again; it may be cut short"
        raise SamewiseError(cause, file=name, line=error.lineno, fix=fix) from None
    except (ValueError, RecursionError):
        raise SamewiseError("it nests too deeply, or has too long a number", file=name) from None
    if not isinstance(top, dict) or "log" not in top:
        fix = "name only recordings, or judge documents with --entry"
        raise SamewiseError("not a HAR file, since it has no `log`", file=name, fix=fix)
    log = Fields(top, name).object("log")
    log.required("entries", list)
    is_by_proxy = "mitmproxy" in log.object("creator").text("name").lower()
    return [_entry(each, n, is_by_proxy) for n, each in enumerate(log.objects("entries"), 1)]


def _entry(fields: Fields, number: int, is_by_proxy: bool) -> Entry:
    fields.required("request", dict)
    request, response = fields.object("request"), fields.object("response")
    if (method := request.required("method", str).upper()) and not is_token(method):
        raise request.error("method", "this cannot be the name of a method")
    try:
        url = urlsplit(request.required("url", str))
        origin = origin_of(url)
    except ValueError:
        raise request.error("url", "this is not a URL") from None
    if not url.scheme and method and method != "CONNECT":
        raise request.error("url", "in a HAR file this is an absolute URL")
    if (status := response.integer("status")) is None and response.members.get("status"):
        raise response.error("status", "in a HAR file this is a whole number")
    target = (url.path or "/") + f"?{url.query}" * bool(url.query)
    target = quote(target, string.punctuation, errors="surrogatepass") if origin else ""
    headers = _headers(request)
    if not lines_of(headers, "cookie") and (cookies := request.pairs("cookies")):
        headers += (("cookie", "; ".join(map("=".join, cookies))),)
    head = Request(method, target, headers)
    return Entry(fields, number, url, origin, head, status or 0, _headers(response), is_by_proxy)


def origin_of(url: SplitResult) -> Origin | None:
    """None unless the URL is HTTP's. A port that is no number raises ValueError."""
    if url.scheme not in _PORTS or not url.hostname:
        return None
    host = f"[{url.hostname}]" if ":" in url.hostname else ascii_host(url.hostname.rstrip("."))
    return Origin(host, url.port or _PORTS[url.scheme])


def _headers(message: Fields) -> Headers:
    """HTTP/2's pseudo-headers are dropped, and lines that a browser has joined are parted."""
    pairs = [(name.lower(), text) for name, text in message.pairs("headers") if name[:1] != ":"]
    return tuple((name, line) for name, text in pairs for line in re.split(r"\r?\n", text))


def _typed(headers: Headers, body: Body) -> Headers:
    others = tuple(header for header in headers if header[0] != "content-type")
    return (*others, ("content-type", body.content_type)) if body.content_type else others

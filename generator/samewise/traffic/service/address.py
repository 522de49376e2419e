"""The one URL that requests go to, and the test that a target stays below it."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote

import httpx

from samewise.support.errors import SamewiseError

_FIX = "write it as http://HOST:PORT/PREFIX, or with https"
_HOST = re.compile(rb"(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?|.*:.*")
"""A name or an IPv4 address, or else an IPv6 address, which httpx has checked."""
_TARGET = re.compile(r'/(?!/)[!"$-~]*')
_DOT_SEGMENT = re.compile(r"[/\\]\.\.?(?:[/\\;?#\s\0]|$)")
_DECODINGS = 3


@dataclass(frozen=True, slots=True)
class Address:
    """A service's base URL, taken apart."""

    origin: str
    """The scheme, host and port."""
    prefix: str
    """The path before each operation's, still encoded, and with no final slash."""
    user: str = field(default="", repr=False)
    """The decoded `name:password` of the URL, or nothing."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """No error repeats the text, which may hold a password."""
        try:
            url = httpx.URL(text.strip())
        except (httpx.InvalidURL, ValueError):
            raise SamewiseError("--url is not a URL", fix=_FIX) from None
        if url.scheme not in ("http", "https") or not url.host:
            raise SamewiseError("--url must start with http:// or https:// and a host", fix=_FIX)
        if not _HOST.fullmatch(url.raw_host):
            raise SamewiseError("the host of --url is no name or address", fix=_FIX)
        if not 0 < (80 if url.port is None else url.port) < 65536:
            raise SamewiseError("the port of --url must be from 1 to 65535", fix=_FIX)
        if "?" in text or "#" in text:
            fix = "give an API key with --query 'NAME=$VARIABLE'"
            raise SamewiseError("--url cannot have a query or a fragment", fix=fix)
        prefix = url.raw_path.decode().rstrip("/")
        if "@" in prefix and url.port is not None and not url.userinfo:
            fix = "in a password, write / as %2F; in the path, write @ as %40"
            raise SamewiseError("--url has an @ after its host", fix=fix)
        if not stays_below(f"{prefix}/"):
            raise SamewiseError("the path of --url has an empty or a dot segment", fix=_FIX)
        user = f"{url.username}:{url.password}" if url.userinfo else ""
        return cls(f"{url.scheme}://{url.netloc.decode()}", prefix, user)

    def __str__(self) -> str:
        return self.origin + self.prefix


def stays_below(target: str) -> bool:
    """Whether no server or gateway, however often it decodes, can read the target as a way up."""
    path = target.partition("?")[0]
    for _ in range(_DECODINGS):
        path = unquote(path)
    return bool(_TARGET.fullmatch(target)) and not _DOT_SEGMENT.search(path)

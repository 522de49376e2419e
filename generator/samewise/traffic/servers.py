"""Matches concrete hosts and paths against the URLs of an API's servers."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product
from urllib.parse import quote

from samewise.ir.access import Server, ServerVariable

_VARIABLE = re.compile(r"\{([^{}]*)\}")
_ABSOLUTE = re.compile(r"(?:[^/]*:)?//(?:[^/]*@)?(?P<host>[^/]*)(?P<path>.*)", re.DOTALL)
_WITHOUT_SCHEME = re.compile(r"(?P<host>[^/.][^/]*[.:][^/]+|localhost|\{[^/]*\})(?P<path>/.*|)")
_MOST_EXPANSIONS = 256
_ANY_VALUE = "[^/]{1,128}"
_BARE = "/%:@!$&'()*+,;="
_USUAL_PORTS = (80, 443)


@dataclass(frozen=True, slots=True, order=True)
class Origin:
    """The host that a request was sent to. The scheme makes no difference to a contract."""

    host: str
    """In lower case. An IPv6 address is in brackets."""
    port: int

    def __str__(self) -> str:
        return self.host if self.port in _USUAL_PORTS else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Base:
    """What a server's URL puts before an operation's path."""

    host: re.Pattern[str] | None
    """None where the URL is relative, or its whole host is the client's choice."""
    prefix: re.Pattern[str]

    def is_at(self, origin: Origin) -> bool:
        """Whether it names this host."""
        spellings = str(origin), f"{origin.host}:{origin.port}"
        return self.host is not None and any(map(self.host.fullmatch, spellings))

    def removed_from(self, target: str) -> str | None:
        """The target less the prefix, or None if it does not start with that."""
        path, mark, query = target.partition("?")
        found = self.prefix.match(path)
        return None if found is None else (path[found.end() :] or "/") + mark + query


def bases_of(server: Server) -> Iterator[Base]:
    """One base, or one for each value of the variables that reach across a slash."""
    variables = {each.name: each for each in server.variables}
    wide = [each for each in server.variables if not all(map(_is_one_word, _values(each)))]
    for values in islice(product(*map(_values, wide)), _MOST_EXPANSIONS):
        url = server.url
        for variable, value in zip(wide, values, strict=True):
            url = url.replace(f"{{{variable.name}}}", value)
        yield base_of(url, variables)


def base_of(url: str, variables: Mapping[str, ServerVariable]) -> Base:
    """A URL that lacks its scheme, such as `api.example.com/v1`, is read as it was meant."""
    url = url.strip().partition("#")[0].partition("?")[0]
    parts = _ABSOLUTE.fullmatch(url) or _WITHOUT_SCHEME.fullmatch(url)
    host, path = (parts["host"], parts["path"]) if parts else ("", url)
    steps = "".join(f"/{step}" for step in path.split("/") if step not in ("", ".", ".."))
    prefix = re.compile(_pattern(steps, variables, is_path=True) + r"(?=/|\Z)")
    pattern = _pattern(ascii_host(host), variables, is_path=False)
    names_a_host = bool(pattern.replace(_ANY_VALUE, "").strip(":"))
    return Base(re.compile(pattern, re.IGNORECASE) if names_a_host else None, prefix)


def ascii_host(host: str) -> str:
    """The host with each label that is not ASCII in Punycode, as browsers send it."""
    labels = (
        label if label.isascii() else f"xn--{label.lower().encode('punycode').decode()}"
        for label in host.split(".")
    )
    return ".".join(labels)


def _values(variable: ServerVariable) -> list[str]:
    """Those that the document names. An empty default says only that the client must choose."""
    return [*dict.fromkeys([*filter(None, [variable.default]), *variable.choices])]


def _is_one_word(value: str) -> bool:
    return bool(value) and "/" not in value


def _pattern(template: str, variables: Mapping[str, ServerVariable], *, is_path: bool) -> str:
    def fixed(text: str) -> str:
        return re.escape(quote(text, _BARE) if is_path else text)

    def chosen(name: str) -> str:
        if name in variables and variables[name].choices:
            return f"(?:{'|'.join(map(fixed, _values(variables[name])))})"
        return _ANY_VALUE

    pieces = _VARIABLE.split(template)
    return "".join(chosen(piece) if n % 2 else fixed(piece) for n, piece in enumerate(pieces))

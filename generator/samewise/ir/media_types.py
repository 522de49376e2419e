"""Parses media types and ranges, and says which of them cover which."""

import functools
import re
from dataclasses import dataclass
from typing import Literal

URLENCODED = "application/x-www-form-urlencoded"
FORM_DATA = "multipart/form-data"
OCTETS = "application/octet-stream"

_PARAMETER = re.compile(r';\s*([^\s;=]+)\s*=\s*(?:"([^"]*)"|([^;]*))')
_JSON_LINES = re.compile(r"\w+/(?:x-|.+\+)?(?:jsonl|json-?lines|ndjson)")


def is_token(text: str) -> bool:
    """Whether it is a token of RFC 9110, as a method, a header's name and a subtype must be."""
    return re.fullmatch(r"[!#$%&'*+.^_`|~0-9A-Za-z-]+", text) is not None


@dataclass(frozen=True, slots=True)
class MediaType:
    """A media type or range. Two spellings of the same one are equal."""

    essence: str
    """The type and subtype, in lower case."""
    parameters: frozenset[tuple[str, str]] = frozenset()

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def parse(text: str) -> "MediaType":
        """Parses leniently. `charset=utf-8` is left out, since it is what a reader assumes."""
        found = {}
        for name, quoted, bare in _PARAMETER.findall(text):
            value = quoted or bare.strip()
            found[name.lower()] = value.lower() if name.lower() == "charset" else value
        parameters = frozenset(found.items()) - {("charset", "utf-8"), ("charset", "utf8")}
        return MediaType(text.partition(";")[0].strip().lower(), parameters)

    def __str__(self) -> str:
        return "; ".join([self.essence, *(f"{k}={v}" for k, v in sorted(self.parameters))])

    @property
    def is_json(self) -> bool:
        return self.essence in ("application/json", "*/*") or self.essence.endswith("+json")

    @property
    def is_xml(self) -> bool:
        return self.essence.endswith(("/xml", "+xml"))

    @property
    def stream(self) -> Literal["json-lines", "json-seq", "events"] | None:
        """How its items are framed, if it is a stream that we can read."""
        if self.essence == "text/event-stream":
            return "events"
        if self.essence.endswith(("/json-seq", "+json-seq")):
            return "json-seq"
        return "json-lines" if _JSON_LINES.fullmatch(self.essence) else None

    @property
    def is_multipart(self) -> bool:
        return self.essence.startswith("multipart/")

    @property
    def has_parts(self) -> bool:
        """Whether Encoding Objects apply to it."""
        return self.is_multipart or self.essence == URLENCODED

    @property
    def specificity(self) -> tuple[int, bool, int]:
        """Of the ranges that cover one type, the one for which this is greatest applies."""
        return -self.essence.count("*"), "+" in self.essence, len(self.parameters)

    def covers(self, other: "MediaType") -> bool:
        """Whether whatever is of the other type or range is of this one too."""
        head, star, tail = self.essence.partition("*")
        fits = other.essence.startswith(head) and other.essence.endswith(tail)
        is_within = self.essence in (other.essence, "*/*") or bool(star and fits)
        return is_within and self.parameters <= other.parameters

"""A declared path: how its variables are filled in, and which paths it matches."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.fields import Field, decode_or_none

_VARIABLE = re.compile(r"\{([^{}]*)\}")
_PREFIXES = {"label": ".", "matrix": ";"}
_BARE = "!$&'()*+,;=:@%/"


@dataclass(frozen=True, slots=True)
class Segment:
    """What lies between two slashes."""

    fixed: tuple[str, ...]
    """The text before, between and after its variables, as it is written."""
    variables: tuple[str, ...]

    @property
    def rank(self) -> float:
        """Of two segments that match, the one for which this is greater wins."""
        return sum(map(len, self.fixed)) if self.variables else math.inf

    def filled(self, texts: Mapping[str, str]) -> str:
        values = (*(texts[name] for name in self.variables), "")
        return "".join(before + value for before, value in zip(self.fixed, values, strict=True))

    def match(self, written: str) -> dict[str, str] | None:
        """Each variable's text, still encoded, or None if this is another segment."""
        decoded = decode_or_none(written)
        if not self.variables:
            return {} if decoded == unquote(self.fixed[0]) else None
        if decoded in (".", ".."):
            return None
        texts = _parted(written, self.fixed)
        if texts is None:
            if decoded and _parted(decoded, tuple(map(unquote, self.fixed))):
                raise Undetermined(
                    "whether fixed text beside a variable may be encoded is left open"
                )
            return None
        if decoded is not None and any(decode_or_none(word) is None for word in texts):
            raise Undetermined("whether a variable may end inside a character is left open")
        return dict(zip(self.variables, texts, strict=True))


def _parted(written: str, fixed: tuple[str, ...]) -> list[str] | None:
    """The texts between the fixed ones. None is empty, and the earlier takes all that it can."""
    first, *between, last = fixed
    if not (written.startswith(first) and written[len(first) :].endswith(last)):
        return None
    rest, texts = written[len(first) : len(written) - len(last)], list[str]()
    for mark in reversed(between):
        if not rest or (start := rest.rfind(mark, 1, len(rest) - 1)) < 0:
            return None
        rest, texts = rest[:start], [rest[start + len(mark) :], *texts]
    return [rest, *texts] if rest else None


@dataclass(frozen=True, slots=True)
class Template:
    """An operation's path."""

    segments: tuple[Segment, ...]
    query: str
    """What follows `?` in it."""

    @staticmethod
    def parse(declared: str, fields: Mapping[str, Field]) -> "Template":
        """`fields` are the path's parameters, whose styles may add to its fixed text."""
        path, _, query = declared.partition("#")[0].partition("?")
        segments = []
        for written in path.removeprefix("/").split("/"):
            pieces = _VARIABLE.split(written)
            names, fixed = pieces[1::2], [quote(piece, _BARE) for piece in pieces[::2]]
            for n, name in enumerate(names):
                fixed[n] += _PREFIXES.get(fields[name].layout, "") if name in fields else ""
            segments.append(Segment(tuple(fixed), tuple(names)))
        return Template(tuple(segments), query)

    @property
    def variables(self) -> list[str]:
        return [name for segment in self.segments for name in segment.variables]

    @property
    def shape(self) -> tuple[tuple[str, ...], ...]:
        """What two templates that match the same paths have in common."""
        return tuple(segment.fixed for segment in self.segments)

    @property
    def rank(self) -> tuple[float, ...]:
        return tuple(segment.rank for segment in self.segments)

    def filled(self, texts: Mapping[str, str]) -> str:
        return "".join(f"/{segment.filled(texts)}" for segment in self.segments)

    def match(self, path: str) -> dict[str, str] | None:
        """Each variable's text, still encoded, or None if this is another path."""
        first, *written = path.split("/")
        if first or len(written) != len(self.segments):
            return None
        found: dict[str, str] = {}
        # Fixed segments come first, so that no doubt is raised over a path that cannot match.
        for segment, word in sorted(zip(self.segments, written, strict=True), key=_has_variables):
            if (texts := segment.match(word)) is None:
                return None
            if any(found.setdefault(name, text) != text for name, text in texts.items()):
                raise Undetermined("which text a repeated variable takes is left open")
        return found


def _has_variables(pair: tuple[Segment, str]) -> bool:
    return bool(pair[0].variables)

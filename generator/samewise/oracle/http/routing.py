"""Finds the operation that a request goes to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.fields import Field, decode_or_none
from samewise.oracle.http.messages import Request, lines_of
from samewise.oracle.http.pairs import split_pairs

_Key = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """An operation whose path a request has."""

    endpoint: Endpoint
    texts: dict[str, str]
    """Each variable's text, still encoded."""


class Router:
    """Routes among the operations of an API, or among its webhooks."""

    def __init__(self, endpoints: Iterable[Endpoint]) -> None:
        self._by_layout: dict[tuple[bool, ...], dict[_Key, list[Endpoint]]] = {}
        """By which of the segments are wholly fixed, and then by their text."""
        for endpoint in endpoints:
            segments = endpoint.template.segments
            layout = tuple(not segment.variables for segment in segments)
            key = tuple(unquote(segment.fixed[0]) for segment in segments if not segment.variables)
            self._by_layout.setdefault(layout, {}).setdefault(key, []).append(endpoint)

    def matches(self, path: str) -> Iterator[Match]:
        """Each operation that has this path, whatever its method."""
        words = [decode_or_none(segment) for segment in path.split("/")[1:]]
        for layout, by_text in self._by_layout.items():
            if len(layout) == len(words):
                key = tuple(word for word, is_fixed in zip(words, layout, strict=True) if is_fixed)
                for endpoint in by_text.get(key, ()):
                    if (texts := endpoint.template.match(path)) is not None:
                        yield Match(endpoint, texts)

    def rank(self, match: Match) -> tuple[float, ...]:
        """Of two operations that match, the one for which this is greater wins."""
        return match.endpoint.template.rank

    def route(self, request: Request) -> Match | int:
        """The request's operation, or else the status that it is refused with."""
        every = [*self.matches(request.target.partition("?")[0])]
        own = [match for match in every if match.endpoint.method == request.method]
        if not own:
            return 405 if every else 404
        top = max(map(self.rank, own))
        best = [match for match in own if self.rank(match) == top]
        if len(best) == 1:
            return best[0]
        if len({match.endpoint.template.shape for match in best}) > 1:
            raise Undetermined("which of two paths with as much fixed text wins is left open")
        marked = [(marks, m) for m in best if all(marks := [*_marks(m.endpoint, request)])]
        if not marked and len(own) == len(best):
            return 404
        most = max((len(marks) for marks, _ in marked), default=0)
        if len(winners := [match for marks, match in marked if len(marks) == most]) != 1:
            raise Undetermined("which of two operations with one method and path wins is left open")
        return winners[0]


def _marks(endpoint: Endpoint, request: Request) -> Iterator[bool]:
    """Whether the request has each thing that tells the operation from others of its path."""
    query = _decoded(request.target.partition("?")[2])
    for name, word in _decoded(endpoint.template.query):
        texts = [text for key, text in query if key == name]
        if texts and not word and word not in texts:
            raise Undetermined("whether a path's name with no text matches any text is left open")
        yield word in texts
    for field in endpoint.fields["header"]:
        yield from _has(field, lines_of(request.headers, field.name))
    for field in endpoint.fields["query"]:
        if not field.types.allows_container:
            yield from _has(field, [text for name, text in query if name == field.name])


def _has(field: Field, texts: list[str] | list[str | None]) -> Iterator[bool]:
    if field.required:
        listed = field.types.listed or []
        yield listed[0] in texts if [*map(type, listed)] == [str] else bool(texts)


def _decoded(query: str) -> list[tuple[str | None, str | None]]:
    return [
        (decode_or_none(name, plus_is_space=True), decode_or_none(word, plus_is_space=True))
        for name, word in split_pairs(query)
    ]

"""Fills in the path of a request, and finds the route that a path belongs to."""

from collections.abc import Iterable, Mapping, Sequence

from ..values import Violation, refusal
from .reading import FieldReader, Lines, Pairs
from .tables import Mark, Route, Segment, Template
from .text import Faults, at, unescaped
from .writing import FieldWriter


class Refusal(Exception):
    """A request that is turned away before its handler runs."""

    def __init__(
        self,
        status: int,
        detail: str,
        headers: Iterable[tuple[str, str]] = (),
        errors: Sequence[Violation] = (),
    ) -> None:
        super().__init__(status, detail)
        self.status, self.detail, self.errors = status, detail, errors
        self.headers = [(name.lower(), value) for name, value in headers]


def _variables(segment: Segment, text: str) -> list[str] | None:
    """The text of each variable, if the segment matches. An earlier one takes all it can."""
    first, *inner, last = segment.texts
    if not (text.startswith(first) and text.endswith(last)):
        return None
    start, end, found = len(first), len(text) - len(last), []
    if end <= start or (len(text) <= 6 and unescaped(text) in (".", "..")):
        return None
    for fixed in reversed(inner):
        if (index := text.rfind(fixed, start + 1, end - 1)) < 0:
            return None
        found.append(text[index + len(fixed) : end])
        end = index
    return [text[start:end], *reversed(found)]


def _match(template: Template, texts: Sequence[str]) -> dict[str, str] | None:
    if len(template) != len(texts):
        return None
    found: dict[str, str] = {}
    for segment, text in zip(template, texts, strict=True):
        if isinstance(segment, Segment):
            if (values := _variables(segment, text)) is None:
                return None
            found.update(zip(segment.variables, values, strict=True))
        elif segment != text and not _is_respelled(segment, text):
            return None
    return found


def _is_respelled(fixed: str, text: str) -> bool:
    if ("%" not in text and "%" not in fixed) or len(text) > 3 * len(fixed):
        return False
    return (decoded := unescaped(text)) is not None and decoded == unescaped(fixed)


def write_path(route: Route, value: Mapping[str, object]) -> str:
    """Refuses values that would be read as others, or would reach another operation."""
    faults, written = Faults(), {}
    for field in route.path:
        write = FieldWriter(field, "url").texts
        if own := faults.attempt(at(field.name), write, value.get(field.name)):
            written[field.name] = own[0]
    texts, misread = [], list[str]()
    for segment in route.template:
        if isinstance(segment, str):
            texts.append(segment)
        elif all(name in written for name in segment.variables):
            values = [written[name] for name in segment.variables]
            pieces = zip(segment.texts, [*values, ""], strict=True)
            texts.append("".join(fixed + text for fixed, text in pieces))
            if _variables(segment, texts[-1]) != values:
                misread += segment.variables
    is_whole = not (faults.errors or misread)
    if is_whole and any(_match(other, texts) is not None for other in route.shadows):
        misread = list(written)
    for name in misread:
        faults.add(at(name), refusal("style", "would change what the path means"))
    faults.check()
    return "/" + "/".join(texts)


def read_path(route: Route, variables: Mapping[str, str]) -> dict[str, str]:
    faults, members = Faults(), {}
    for field in route.path:
        if field.name in variables:
            read, text = FieldReader(field).text, variables[field.name]
            members[field.name] = faults.attempt(at(field.name), read, text) or ""
    faults.check()
    return members


def _has_mark(mark: Mark, query: Pairs, lines: Lines) -> bool:
    texts: Sequence[str | None] = lines.get(mark.name.lower(), ())
    if mark.in_query:
        texts = [unescaped(text) for text in query.decoded.get(mark.name, ())]
    return bool(texts) if mark.text is None else mark.text in texts


class Router:
    """Tries routes in the order in which they are given."""

    def __init__(self, routes: Iterable[Route]) -> None:
        self._by_length: dict[int, list[Route]] = {}
        for route in routes:
            self._by_length.setdefault(len(route.template), []).append(route)

    def find(
        self, method: str, path: str, query: Pairs, lines: Lines
    ) -> tuple[Route, dict[str, str]]:
        """The route and the text of each of its variables, or a Refusal with 404 or 405."""
        before, *texts = path.split("/")
        allowed = set[str]()
        for route in () if before else self._by_length.get(len(texts), ()):
            if (variables := _match(route.template, texts)) is None:
                continue
            marks = (_has_mark(mark, query, lines) for mark in route.marks)
            if route.method == method and all(marks):
                return route, variables
            allowed.add(route.method)
        if method in allowed or not allowed:
            raise Refusal(404, "No operation has this path.")
        allow = [("allow", ", ".join(sorted(allowed)))]
        raise Refusal(405, "No operation at this path has this method.", allow)

"""Proposes simpler versions of a document."""

from collections.abc import Iterator

from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.paths import paths, put
from samewise.support.json import Json


def simpler(document: bytes) -> Iterator[bytes]:
    """Shorter versions of a document: first with values removed or cut, and then with bytes."""
    try:
        value = text.read(document)
    except text.TextRefused:
        pass
    else:
        shorter = (text.encode(smaller) for smaller in _smaller(value))
        yield from (candidate for candidate in shorter if len(candidate) < len(document))
    # The fault may lie in the spelling, which reading and writing would lose.
    marks = [i for i, byte in enumerate(document) if byte in b",{}[]"][:60]
    for start in marks:
        ends = [end for end in marks if end > start][:8]
        yield from (document[:start] + document[end:] for end in ends)
        yield from (document[: start + 1] + document[end + 1 :] for end in ends)
    size = len(document) // 2
    while size >= max(1, len(document) // 200):
        yield from (document[:i] + document[i + size :] for i in range(0, len(document), size))
        size //= 2


def _smaller(value: Json) -> Iterator[Json]:
    yield value
    parts = sorted(paths(value), key=lambda item: len(item[0]))
    yield from (put(value, path) for path, _ in parts if path)
    for path, part in parts:
        if isinstance(part, str):
            halves = (part[: len(part) // 2], part[len(part) // 2 :], part[1:], part[:-1])
            yield from (put(value, path, half) for half in halves)
        elif is_number(part):
            yield from (put(value, path, n) for n in (0, 1, int(part), float(f"{part:.2g}")))

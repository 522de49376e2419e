"""A type while it is being worked out: it has an id before it has a body or a name."""

from dataclasses import dataclass

from samewise.ir.checks import CheckId
from samewise.ir.facts import Conjunction
from samewise.ir.shapes import Body, Doc
from samewise.lower.shapes.reduction import Reducer

_NO_DOC = Doc()


@dataclass(slots=True)
class TypeDraft:
    """An unfinished type, and the checks that it comes from."""

    tops: Conjunction
    """The checks that it is the type of. The last says where it is, and so names it."""
    body: Body | None = None
    shared: bool = False
    """Whether it is named for what it holds, as several places may use it."""


def doc_of(reducer: Reducer, checks: list[CheckId]) -> Doc:
    """The first description among `checks`, or else the first title."""
    written, is_deprecated = reducer.table.written, False
    for check in checks:
        is_deprecated |= written(check, "deprecated") is True
    for keyword in ("description", "title"):
        for check in checks:
            if isinstance(text := written(check, keyword), str) and text.strip():
                return Doc(text, is_deprecated)
    return Doc("", True) if is_deprecated else _NO_DOC

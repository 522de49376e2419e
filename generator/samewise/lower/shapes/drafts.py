"""A type while it is being worked out: it has an id before it has a body or a name."""

from dataclasses import dataclass

from samewise.ir.checks import CheckId
from samewise.ir.facts import Conjunction
from samewise.ir.shapes import Body, Doc
from samewise.lower.shapes.reduction import Reducer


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
    texts = (
        reducer.table.written(check, key) for key in ("description", "title") for check in checks
    )
    text = next((text for text in texts if isinstance(text, str) and text.strip()), "")
    return Doc(text, any(reducer.table.written(check, "deprecated") is True for check in checks))

"""What a port is expected to make of a document."""

from dataclasses import dataclass, field
from typing import Self, TypeAlias

from samewise.oracle.error_tree import ErrorTree
from samewise.support.json import Json

Errors: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of (path, keyword), sorted, each once."""
Causes: TypeAlias = tuple[tuple[tuple[str, str], "Refused"], ...]
"""Errors, each with the errors that explain it."""


@dataclass(frozen=True, slots=True)
class Accepted:
    """The document is valid, and is written back as `output`."""

    output: Json
    """The document after a round trip."""


@dataclass(frozen=True, slots=True)
class Refused:
    """The document is invalid, with these paths and keywords if they are known."""

    errors: Errors | None
    """The errors; None where only the refusal is known, or there are too many to list."""
    causes: Causes = ()
    """The causes of those errors for which a written case states any."""
    unlisted: ErrorTree | None = field(default=None, compare=False)
    """Every error, where there are too many to list."""

    @classmethod
    def of(cls, tree: ErrorTree) -> Self:
        errors, is_whole = tree.listed()
        return cls(tuple(errors)) if is_whole else cls(None, unlisted=tree)


@dataclass(frozen=True, slots=True)
class Decided:
    """The decision's case and output, or its error."""

    decision: Json
    """As the protocol spells it: a case and its output, or an error code."""


@dataclass(frozen=True, slots=True)
class Expectation:
    """The right replies to `roundtrip` and to `decide`."""

    roundtrip: Accepted | Refused
    decide: Decided | Refused | None = None
    """The reply to `decide`; None where there is no decision, or its result is not determined."""

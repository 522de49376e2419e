"""Ties each route to the classes and methods that a program sees."""

import threading
from collections.abc import AsyncIterable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, TypeAlias, TypeVar, dataclass_transform

from .tables import Route

T = TypeVar("T")

Items: TypeAlias = Iterable[T] | AsyncIterable[T]
"""What a handler answers a stream with, such as a generator."""
FRAMING = frozenset({"connection", "content-length", "host", "transfer-encoding"})
"""The headers that only whoever holds the connection may write."""

_DECLARING = threading.Lock()


@dataclass_transform(field_specifiers=(field,))
class Reply:
    """One answer of an operation. A subclass is a dataclass."""

    if not TYPE_CHECKING:
        # A large API has thousands, so each gets its methods when it is first used.
        def __new__(cls, *arguments, **members):
            with _DECLARING:
                if "__dataclass_fields__" not in vars(cls):
                    dataclass(cls)
            return super().__new__(cls)


@dataclass(frozen=True, slots=True, repr=False)
class Masked:
    """Prints which of its fields are set, and none of their values."""

    def __repr__(self) -> str:
        names = (each.name for each in fields(self))
        given = (f"{name}=***" for name in names if getattr(self, name) is not None)
        return f"{type(self).__name__}({', '.join(given)})"


@dataclass(frozen=True, slots=True, repr=False)
class Basic(Masked):
    """The credentials of HTTP's Basic scheme."""

    username: str
    password: str


@dataclass(slots=True, eq=False)
class Answer:
    """The class of one reply, with the indexes of its response and payload."""

    reply: type[Reply]
    response: int
    payload: int | None = None


@dataclass(slots=True, eq=False)
class Handler:
    """The server's method for one payload of a request."""

    name: str
    absent: object = None
    """What it gets if an optional body is absent."""
    files: Mapping[str, str] = field(default_factory=dict)
    """For each argument that holds files, their member's name."""
    payload: int = 0


@dataclass(slots=True, eq=False)
class Operation:
    """A route, with what a program calls its replies, handlers and arguments."""

    route: Route
    answers: Sequence[Answer]
    handlers: Sequence[Handler] = ()
    arguments: Mapping[str, str] = field(default_factory=dict)
    """For each argument of a handler, its place in the model of the parameters."""

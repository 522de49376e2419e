"""HTTP messages, and what sending or receiving one can come to."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self, TypeAlias, TypeVar

from samewise.oracle.expectations import Errors
from samewise.support.json import Json

Headers: TypeAlias = tuple[tuple[str, str], ...]

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Request:
    """A request, as it is on the wire."""

    method: str
    target: str
    """The path and query, still encoded, and relative to the server's URL."""
    headers: Headers = ()
    body: bytes = b""


@dataclass(frozen=True, slots=True)
class Response:
    """A response, as it is on the wire."""

    status: int
    headers: Headers = ()
    body: bytes = b""


Message: TypeAlias = Request | Response


@dataclass(frozen=True, slots=True)
class Received:
    """A message is valid, and stands for this call of this operation."""

    operation: str
    call: Json


@dataclass(frozen=True, slots=True)
class Refusal:
    """A call cannot be sent, or a message cannot be received."""

    errors: Errors | None
    """None where only the refusal is known."""
    status: int | None = None
    """What a server answers, for a request that is not received."""


class Fault(Exception):
    """Stops the work on one part of a message. Its paths start at that part."""

    def __init__(self, errors: Iterable[tuple[str, str]]) -> None:
        self.errors: Errors = tuple(sorted(set(errors)))
        super().__init__(self.errors)

    @classmethod
    def of(cls, keyword: str, path: str = "") -> Self:
        return cls([(path, keyword)])


class Faults:
    """Gathers the errors of parts that are judged apart."""

    def __init__(self) -> None:
        self.errors: list[tuple[str, str]] = []

    def attempt(self, path: str, work: Callable[[], _T]) -> list[_T]:
        """The work's result, or nothing if it meets a fault, which is then noted under `path`."""
        try:
            return [work()]
        except Fault as fault:
            self.errors += ((path + inner, keyword) for inner, keyword in fault.errors)
            return []

    def refusal(self, status: int | None = None) -> Refusal:
        return Refusal(tuple(sorted(set(self.errors))), status)

    def raise_any(self) -> None:
        if self.errors:
            raise Fault(self.errors)


def under(path: str, work: Callable[[], _T]) -> _T:
    """The work's result. The paths of a fault in it gain the prefix `path`."""
    faults = Faults()
    found = faults.attempt(path, work)
    faults.raise_any()
    return found[0]


def lines_of(headers: Headers, name: str) -> list[str]:
    """Each line of the header with this name, in any case, less the white space around it."""
    return [value.strip(" \t") for key, value in headers if key.lower() == name.lower()]

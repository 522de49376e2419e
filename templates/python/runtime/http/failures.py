"""What a client raises. No printed form of these holds a credential or a body."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..values import Violation, clipped

B = TypeVar("B")
R = TypeVar("R")


@dataclass(frozen=True, slots=True, repr=False)
class RawResponse:
    """A response as it came."""

    status: int
    headers: Sequence[tuple[str, str]]
    content: bytes = b""
    """It is empty for a stream, and for a body that is past the limit."""

    def header(self, name: str) -> str | None:
        """The first value of a header, whose name may be in any case."""
        return next((x for key, x in self.headers if key.lower() == name.lower()), None)

    def __repr__(self) -> str:
        return f"RawResponse({self.status}, <{len(self.content)} bytes>)"


class ClientError(Exception):
    """A call that was valid, and did not succeed."""

    def __init__(self, operation: str, message: str) -> None:
        super().__init__(f"{operation} {message}")
        self.operation = operation

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self), *self.args), vars(self)


class ApiError(ClientError, Generic[B, R]):
    """A failure that the operation declares. Each operation has a subclass, which types it."""

    def __init__(self, operation: str, response: RawResponse, reply: R) -> None:
        super().__init__(operation, f"failed with the status {response.status}")
        self.response, self.status, self.reply = response, response.status, reply
        body: Any = getattr(reply, "body", None)
        self.body: B = body

    if not TYPE_CHECKING:
        # Only a type checker needs the arguments, and a large API has a thousand subclasses.
        def __class_getitem__(cls, arguments):
            return cls


class UnexpectedResponseError(ClientError):
    """A status that is not declared, or a response that breaks the contract."""

    def __init__(
        self, operation: str, response: RawResponse, errors: Sequence[Violation]
    ) -> None:
        faults = (
            f"{clipped(x.path, 200) or '(response)'} [{x.keyword}]" for x in errors[:10]
        )
        what = f"got a {response.status} response that breaks the contract"
        super().__init__(operation, f"{what}: {', '.join(faults)}")
        self.response, self.status, self.errors = response, response.status, errors


class TransportError(ClientError):
    """No whole response came. The server may or may not have acted on the request."""

    def __init__(self, operation: str, message: str, cause: Exception) -> None:
        super().__init__(operation, message)
        self.cause = cause
        """What the transport raised. It is not chained, since it may quote the request."""


class TransportTimeoutError(TransportError):
    """The time ran out."""

"""What an OpenAPI document says of its operations, whichever version it is written in."""

from dataclasses import dataclass
from typing import Literal

from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError

Group = Literal["path", "query", "header", "cookie", "querystring"]


@dataclass(frozen=True, slots=True)
class Media:
    """A body in one media type."""

    type: str
    schema: Place
    """Its value is None where the document gives no schema."""
    examples: tuple[Place, ...] = ()

    @property
    def essence(self) -> str:
        """The type less its parameters."""
        return self.type.partition(";")[0].strip().lower()

    @property
    def is_json(self) -> bool:
        return self.essence in ("application/json", "*/*") or self.essence.endswith("+json")


@dataclass(frozen=True, slots=True)
class Body:
    """A request's body, or a response's."""

    status: str | None
    """None for a request."""
    media: tuple[Media, ...]
    component: str | None
    """Its key, where it is declared once for several operations."""


@dataclass(frozen=True, slots=True)
class Parameter:
    """A value in a request's path, query, headers or cookies."""

    name: str
    group: Group
    required: bool
    place: Place
    schema: Place
    """In Swagger 2.0, the parameter itself."""
    component: str | None


@dataclass(frozen=True, slots=True)
class Operation:
    """One method of a path, a webhook or a callback."""

    method: str
    path: str
    """For a webhook or callback, its name."""
    id: str | None
    tags: tuple[str, ...]
    parameters: tuple[Parameter, ...]
    bodies: tuple[Body, ...]
    place: Place
    faults: tuple[SamewiseError, ...]
    """What could not be read. It matters only if the operation is kept."""
    is_callback: bool
    """Whether the API sends the request, as it does a webhook's."""
    needs_body: bool
    form: tuple[Parameter, ...]
    """Swagger's `formData`."""
    responses: tuple[tuple[str, tuple[str, ...]], ...]
    """Each status, with or without a body, and the headers that it always has."""

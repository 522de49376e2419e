"""Reads an API's `links` and its parameters' examples, and evaluates runtime expressions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from samewise.ir.operations import Parameter
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Response, lines_of
from samewise.oracle.paths import Path, at
from samewise.schema.nodes import Place
from samewise.support.json import Json, split_pointer
from samewise.traffic.api import Api
from samewise.traffic.service.spots import Call

_EXPRESSION = re.compile(
    r"\$(request|response)\.(?:body(?:#(.*))?|(path|query|header)\.(.+))", re.DOTALL
)
_EMBEDDED = re.compile(r"\{(\$[^{}]+)\}")
_MOST_HOPS = 8


@dataclass(frozen=True, slots=True)
class Success:
    """A call that the service has taken, and what it answered."""

    call: Call
    response: Response
    body: Json
    """That of the response, or None if it has none that could be read."""


def examples_of(api: Api, parameter: Parameter) -> list[Json]:
    """The values that the document gives for a parameter, beside its schema."""
    named = (_followed(api, place) for place in _members(parameter.place.get("examples")))
    places = [
        *map(parameter.place.get, ("example", "x-example")),
        *(place.get(key) for place in named for key in ("dataValue", "value")),
        *getattr(parameter.written_as, "examples", ()),
    ]
    return [place.value for place in places if place.value is not None]


def linked_values(api: Api, success: Success) -> Iterator[tuple[str, dict[Path, Json]]]:
    """Each operation that the response links to, with the values that the link gives its call."""
    reply = success.call.endpoint.reply_for(success.response.status)
    declared = reply and reply.answer.response
    for written in _members(declared.described_at.get("links")) if declared else ():
        link = _followed(api, written)
        if target := _target(api.endpoints, link):
            given = link.get("parameters").value
            places = [
                (path, expression)
                for name, expression in (given.items() if isinstance(given, dict) else ())
                for path in _paths_named(target, str(name))
            ]
            if isinstance(body := link.get("requestBody").value, dict):
                places += ((("body", name), expression) for name, expression in body.items())
            yield target.name, {p: value for p, x in places for value in _evaluate(x, success)}


def _members(place: Place) -> list[Place]:
    return [place.get(key) for key in place.value] if isinstance(place.value, dict) else []


def _followed(api: Api, place: Place) -> Place:
    """The object that a `$ref` within its own file leads to."""
    top = api.oracle.bundle.files.get(place.document)
    for _ in range(_MOST_HOPS):
        reference = place.get("$ref").value
        if top and isinstance(reference, str) and reference.startswith("#"):
            place = top.at(unquote(reference[1:]))
    return place


def _target(endpoints: Mapping[str, Endpoint], link: Place) -> Endpoint | None:
    name, reference = link.get("operationId").value, link.get("operationRef").value
    pointer = unquote(str(reference).partition("#")[2])
    operations = ((each, each.operation) for each in endpoints.values())
    named = (e for e, o in operations if (o.id == name if name else o.place.pointer == pointer))
    return next(named, None)


def _paths_named(endpoint: Endpoint, name: str) -> list[Path]:
    """A link may put a parameter's group before its name, as in `path.id`."""
    return [
        (group, field.name)
        for group, fields in endpoint.fields.items()
        for field in fields
        if name in (field.name, f"{group}.{field.name}")
    ]


def _evaluate(expression: Json, success: Success) -> list[Json]:
    """A list of the expression's value, or an empty list. What is no expression is a constant."""
    if not isinstance(expression, str):
        return [expression]
    if not expression.startswith("$"):
        pieces = _EMBEDDED.split(expression)
        parts = [_evaluate(x, success) if n % 2 else [x] for n, x in enumerate(pieces)]
        return ["".join(str(part[0]) for part in parts)] if all(parts) else []
    if not (found := _EXPRESSION.fullmatch(expression)):
        own = {"$statusCode": success.response.status, "$method": success.call.endpoint.method}
        return at(own, (expression,))
    side, pointer, group, name = found.groups()
    values = success.call.values
    if group is None:
        body = success.body if side == "response" else values.get("body")
        return _pointed_at(body, unquote(pointer or ""))
    if side == "response":
        return [*lines_of(success.response.headers, name)[:1]]
    return [value for key, value in values.get(group, {}).items() if key.lower() == name.lower()]


def _pointed_at(value: Json, pointer: str) -> list[Json]:
    for step in split_pointer(pointer):
        is_index = isinstance(value, list) and step.isdecimal()
        value = next(iter(at(value, (int(step) if is_index else step,))), None)
    return [] if value is None else [value]

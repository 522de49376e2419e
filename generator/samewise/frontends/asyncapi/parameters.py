"""Reads the parameters of a channel's address."""

import re
from collections.abc import Iterator
from typing import Any

from samewise.frontends.asyncapi.written import WrittenChannel
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.frontends.written_facts import WrittenFacts, listed
from samewise.ir.channels import AddressParameter
from samewise.schema.nodes import Node, Place
from samewise.support.json import dumps

_EXPRESSION = re.compile(r"\{([^{}]+)\}")
_PLAIN = frozenset({"type", "enum", "const", "$ref", "allOf"})


def declared(channel: WrittenChannel) -> Iterator[tuple[str, list[Place]]]:
    """Each name in the address, with the chain of its declaration. That is empty if it has none."""
    objects, parameters = channel.fields.objects, channel.fields.get("parameters")
    for name in dict.fromkeys(_EXPRESSION.findall(channel.address or "")):
        yield name, objects.chain(parameters.place(name)) if parameters.written(name) else []


def read(
    schemas: ApiSchemas, channel: WrittenChannel, name: str, chain: list[Place]
) -> tuple[AddressParameter, Node | None]:
    """The parameter, and its schema if that says more than that it is text from some list."""
    if not chain:
        address = channel.fields.place("address")
        return AddressParameter(name, channel.chain[0] if address.value is None else address), None
    objects, place = channel.fields.objects, chain[-1]
    description = objects.note(place.get("description"))
    choices = [item.value for item in objects.items(place.get("enum"))]
    default, node = place.get("default").value, None
    if place.get("schema").value is not None:
        (node,) = schemas.settle([schemas.schema(place.get("schema"))])
        facts = WrittenFacts(lambda each: dict(schemas.graph.edges(each)))
        parts = facts.parts(node)
        lists = [values for values in map(listed, parts) if values is not None]
        choices = [x for x in (lists or [choices])[0] if all(x in other for other in lists)]
        default = next((x.written["default"] for x in parts if "default" in x.written), default)
        description = description or str(node.written.get("description", ""))
        is_plain = all(
            x.keywords.keys() <= _PLAIN and "x-invariants" not in x.written for x in parts
        )
        node = None if is_plain and "string" in facts.types(node) else node
    text = None if default is None else _as_text(default)
    return AddressParameter(name, place, description, tuple(map(_as_text, choices)), text), node


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else dumps(value)

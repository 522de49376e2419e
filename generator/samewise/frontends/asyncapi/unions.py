"""Makes the schema of any of a channel's payloads."""

import functools
from collections.abc import Sequence
from typing import Any

from samewise.frontends.schema_objects.polymorphism import tagged
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.frontends.written_facts import WrittenFacts
from samewise.schema.nodes import Node, Place
from samewise.schema.tags import telling_keys
from samewise.support.identifiers import word_set, words

_OF_TAGS = word_set("type kind event action name op method command")
"""The last words of the members that usually say which message an object is."""


class Unions:
    """Payloads may overlap, so a union is an `anyOf`. Those that are given are settled."""

    def __init__(self, schemas: ApiSchemas) -> None:
        self._schemas, self._graph = schemas, schemas.graph
        self._facts = WrittenFacts(functools.cache(lambda node: dict(schemas.graph.edges(node))))

    def of(self, payloads: Sequence[Node], channel: Place, description: str) -> Node:
        """The union, which lies in the channel. A lone payload is mostly its own union."""
        payloads = list(dict.fromkeys(payloads))
        branches: list[dict[str, Any]] = [{"$ref": payload} for payload in payloads]
        key = self._tag_key(payloads)
        if len(payloads) == 1 and not (key and self._schemas.settings.reader == "tolerant"):
            return payloads[0]
        if key is None:
            branches = self._held_to_inherited_tags(payloads)
        schema: dict[str, Any] = {"anyOf": branches}
        schema |= {"discriminator": {"propertyName": key}} if key else {}
        schema |= {"description": description} if description else {}
        return self._graph.make(schema, channel.document, f"{channel.pointer}/-", channel.pointer)

    def _tag_key(self, payloads: list[Node]) -> str | None:
        """The member that tells the payloads apart, or would tell a lone one from a later one.

        A constant such as a CloudEvent's `specversion` is no tag, so a lone payload's has to be
        called as tags are.
        """
        facts = self._facts
        tags = [facts.tags(payload) for payload in payloads if "object" in facts.types(payload)]
        groups = dict(telling_keys(tags))
        usual = [key for key in groups if words(key)[-1].lower() in _OF_TAGS]
        if len(payloads) == 1:
            return next((key for key in usual if len(tags[0][key]) == 1), None)
        telling = (key for key in (*usual, *groups) if groups[key] > 1)
        return max(telling, key=groups.__getitem__, default=None)

    def _held_to_inherited_tags(self, payloads: list[Node]) -> list[dict[str, Any]]:
        """A branch for each. The child of a discriminator is the message that its tag names."""
        found = ((x, self._schemas.polymorphism.inherited_tags(x)) for x in payloads)
        children = {x: tags for x, tags in found if tags and self._facts.requires(x, tags[0])}

        def branch(payload: Node) -> dict[str, Any]:
            if payload not in children:
                return {"$ref": payload}
            key, tags = children[payload]
            # A child's own child may be a message too, and then keeps its tags to itself.
            heirs = [other for k, other in children.values() if k == key and len(other) < len(tags)]
            own = [tag for tag in tags if not any(tag in other for other in heirs)]
            return {"allOf": [{"$ref": payload}], **tagged(key, own or tags)}

        return list(map(branch, payloads))

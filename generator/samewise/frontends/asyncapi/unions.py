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
            branches = self._held_to_inherited_tags(payloads) or branches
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
        """Where all are children of one discriminator, the tag names the message. Else empty."""
        found = [x for x in map(self._schemas.polymorphism.inherited_tags, payloads) if x]
        if len(found) < len(payloads) or len({key for key, _ in found}) > 1:
            return []
        pairs = list(zip(payloads, found, strict=True))
        if not all(self._facts.requires(payload, key) for payload, (key, _) in pairs):
            return []
        branches = []
        for payload, (key, tags) in pairs:
            # A child's own child may be a message too, and then keeps its tags to itself.
            heirs = [tag for _, other in found if len(other) < len(tags) for tag in other]
            own = [tag for tag in tags if tag not in heirs]
            branches.append({"allOf": [{"$ref": payload}], **tagged(key, own)})
        return branches

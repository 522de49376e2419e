"""Makes the version of a schema for a request, or for a response.

A request need not have a `readOnly` member, nor a response a `writeOnly` one. The mark and the
`required` may stand in different parts of an `allOf`, so the waived keys travel with the walk.
A response's model does not hold a `writeOnly` member at all.
"""

import functools
import re
from collections.abc import Sequence
from typing import Any

from samewise.frontends.graph import CHOICES, SchemaGraph
from samewise.schema.nodes import WITHHELD, Node
from samewise.schema.subschemas import Steps
from samewise.support.graphs import reachable

Keys = frozenset[str]
_IN_PLACE = frozenset({"$ref", "allOf", *CHOICES, "then", "else", "dependentSchemas"})
_MARKS = {"request": "readOnly", "response": "writeOnly"}


def directed(graph: SchemaGraph, nodes: Sequence[Node], direction: str) -> list[Node]:
    """Each schema's version for a `request` or a `response`: itself, if nothing differs."""
    mark = _MARKS[direction]
    if not any(mark in top.document.source.text for top in graph.bundle.documents):
        return list(nodes)

    def in_place(node: Node) -> list[Node]:
        if _IN_PLACE.isdisjoint(node.written):
            return []
        return [inner for steps, inner in graph.edges(node) if steps[0] in _IN_PLACE]

    @functools.cache
    def marked_in(node: Node) -> Keys:
        members = ((key, reachable([member], graph.bases)) for key, member in graph.members(node))
        return Keys(key for key, parts in members if any(p.written.get(mark) for p in parts))

    @functools.cache
    def waived(node: Node, inherited: Keys) -> Keys:
        marked = inherited.union(*map(marked_in, reachable([node], graph.bases)))
        parts = reachable([node], in_place) if marked else ()
        return marked.intersection(k for part in parts for k in part.keywords.get("required", ()))

    def step(_: Node, keys: Keys, steps: Steps, inner: Node) -> tuple[Node, Keys]:
        return inner, waived(inner, keys if steps[0] in _IN_PLACE else Keys())

    def withholding(node: Node) -> dict[str, Any]:
        """What a response's version says of its `writeOnly` members, and of rules on them."""
        changes: dict[str, Any] = {WITHHELD: sorted(marked_in(node))} if marked_in(node) else {}
        if isinstance(rules := node.written.get("x-invariants"), list):
            inside = reachable([node], lambda each: (inner for _, inner in graph.edges(each)))
            keys = Keys().union(*map(marked_in, inside))
            if len(kept := [rule for rule in rules if not _reads_any(rule, keys)]) < len(rules):
                changes["x-invariants"] = kept
        return changes

    def edit(node: Node, keys: Keys) -> dict[str, Any] | None:
        changes = withholding(node) if direction == "response" else {}
        if not keys.isdisjoint(required := node.keywords.get("required", ())):
            changes["required"] = [key for key in required if key not in keys]
        return node.written | changes if changes else None

    starts = [(node, waived(node, Keys())) for node in nodes]
    version = graph.rewrite(starts, step, edit, f"{{}} {direction}")
    return [version(*start) for start in starts]


def _reads_any(invariant: object, keys: Keys) -> bool:
    """Whether the rule names one of these members, as `.key` or `['key']`."""
    rule = invariant.get("rule") if isinstance(invariant, dict) else None
    names = re.findall(r"""\.\s*(\w+)|\[\s*(['"])(.*?)\2""", str(rule))
    return any((name or quoted) in keys for name, _, quoted in names)

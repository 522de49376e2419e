"""Makes the version of a schema for a request, or for a response.

A request need not have a `readOnly` member, nor a response a `writeOnly` one. The mark and the
`required` may stand in different parts of an `allOf`, so the waived keys travel with the walk.
A response's model does not hold a `writeOnly` member at all. Nor does a request's hold a `readOnly`
one, where there is a client or server to send and receive it.
"""

import functools
import re
from collections.abc import Sequence
from typing import Any

from samewise.frontends.graph import CHOICES, TESTS, SchemaGraph
from samewise.schema.nodes import WITHHELD, Envelope, Node
from samewise.schema.subschemas import Steps
from samewise.support.graphs import reachable

Keys = frozenset[str]
_IN_PLACE = frozenset({"$ref", "allOf", *CHOICES, "then", "else", "dependentSchemas"})
_NAMING = frozenset({"properties", "patternProperties", "prefixItems"})
_UNWRITTEN = frozenset({*TESTS, "$defs", "definitions"})
_MARKS = {"request": "readOnly", "response": "writeOnly"}


def directed(
    graph: SchemaGraph, nodes: Sequence[Node], direction: str, *, for_http: bool = False
) -> list[Node]:
    """Each schema's version for a `request` or a `response`: itself, if nothing differs."""
    mark, withholds = _MARKS[direction], for_http or direction == "response"
    if not any(mark in top.document.source.text for top in graph.bundle.documents):
        return list(nodes)

    def in_place(node: Node) -> list[Node]:
        if _IN_PLACE.isdisjoint(node.written):
            return []
        return [inner for steps, inner in graph.edges(node) if steps[0] in _IN_PLACE]

    @functools.cache
    def marked_in(node: Node) -> Keys:
        members = () if isinstance(node.contents, Envelope) else graph.members(node)
        return Keys(key for key, member in members if _is_marked(graph, member, mark))

    @functools.cache
    def waived(node: Node, inherited: Keys) -> Keys:
        marked = inherited.union(*map(marked_in, reachable([node], graph.bases)))
        parts = reachable([node], in_place) if marked else ()
        lists = [part.keywords.get("required", ()) for part in parts]
        if withholds:
            lists += (x for p in parts for x in p.keywords.get("dependentRequired", {}).values())
        return marked.intersection(key for keys in lists for key in keys)

    def step(_: Node, keys: Keys, steps: Steps, inner: Node) -> tuple[Node, Keys]:
        return inner, waived(inner, keys if steps[0] in _IN_PLACE else Keys())

    def withholding(node: Node) -> dict[str, Any]:
        """What the version says of the members that it withholds, and of rules on them."""
        changes: dict[str, Any] = {WITHHELD: sorted(marked_in(node))} if marked_in(node) else {}
        if isinstance(rules := node.written.get("x-invariants"), list):
            inside = reachable([node], lambda each: (inner for _, inner in graph.edges(each)))
            keys = Keys().union(*map(marked_in, inside))
            if len(kept := [rule for rule in rules if not _reads_any(rule, keys)]) < len(rules):
                changes["x-invariants"] = kept
        return changes

    def edit(node: Node, keys: Keys) -> dict[str, Any] | None:
        changes = withholding(node) if withholds else {}
        if not keys.isdisjoint(required := node.keywords.get("required", ())):
            changes["required"] = [key for key in required if key not in keys]
        needs = node.keywords.get("dependentRequired", {}) if withholds else {}
        if not all(map(keys.isdisjoint, needs.values())):
            left = {key: [x for x in needed if x not in keys] for key, needed in needs.items()}
            changes["dependentRequired"] = left
        return node.written | changes if changes else None

    def written_inside(node: Node) -> list[Node]:
        skipped = {("properties", key) for key in marked_in(node)}
        return [x for at, x in graph.edges(node) if at not in skipped and at[0] not in _UNWRITTEN]

    for node in reachable(nodes, written_inside) if direction == "response" else ():
        if node.written.get(mark):
            cause = "this writeOnly value is not a whole named member, so a response keeps it"
            fix = "mark a member of `properties` instead, or give responses a schema without it"
            graph.bundle.warnings.append(str(node.error(cause, fix=fix)))

    starts = [(node, waived(node, Keys())) for node in nodes]
    version = graph.rewrite(starts, step, edit, f"{{}} {direction}")
    return [version(*start) for start in starts]


def _is_marked(graph: SchemaGraph, node: Node, mark: str, holders: tuple[Node, ...] = ()) -> bool:
    """Whether the value has the mark. What holds nothing but `writeOnly` values counts as one.

    So do an optional secret, written as a choice between it and null, and a list or map of secrets.
    """
    parts = reachable([node], graph.bases)
    if any(part.written.get(mark) for part in parts):
        return True
    if mark != "writeOnly" or node in holders:
        return False
    has_names = any(not _NAMING.isdisjoint(part.written) for part in parts)
    words = CHOICES if has_names else (*CHOICES, "items", "additionalProperties")
    for part, word in ((part, word) for part in parts for word in words if word in part.written):
        inner = [x for steps, x in graph.edges(part) if steps[0] == word and not _is_null(x)]
        if inner and all(_is_marked(graph, x, mark, (*holders, node)) for x in inner):
            return True
    return False


def _is_null(node: Node) -> bool:
    return node.keywords.get("type") in ("null", ["null"])


def _reads_any(invariant: object, keys: Keys) -> bool:
    """Whether the rule names one of these members, as `.key` or `['key']`."""
    rule = invariant.get("rule") if isinstance(invariant, dict) else None
    names = re.findall(r"""\.\s*(\w+)|\[\s*(['"])(.*?)\2""", str(rule))
    return any((name or quoted) in keys for name, _, quoted in names)

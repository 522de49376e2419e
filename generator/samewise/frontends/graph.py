"""Walks translated schemas, makes new ones, and copies those that a change reaches."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from samewise.frontends.nullable import OrNullSchema
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import DIALECTS
from samewise.schema.nodes import Derived, Document, Node
from samewise.schema.subschemas import HOLDING, Steps, held_by
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer

Context = TypeVar("Context", bound=Hashable)
REF: Steps = ("$ref",)
CHOICES = ("oneOf", "anyOf")
TESTS = ("not", "if")
"""What lies under these is a condition, and no second version of it is made."""
_LEADING = HOLDING.union(REF)


class SchemaGraph:
    """The schemas of a bundle, joined by their subschemas and by references that are linked."""

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        self._documents: dict[tuple[object, str], Document] = {}

    def edges(self, node: Node) -> Iterator[tuple[Steps, Node]]:
        """Each subschema that the node holds or refers to, with the steps that lead to it."""
        if _LEADING.isdisjoint(node.written):
            return
        for keyword, argument in node.keywords.items():
            if keyword == "$ref":
                linked = node.links.get(REF)
                yield REF, self.bundle.current(linked or self.bundle.resolve(node, argument, *REF))
            for steps, _ in held_by(keyword, argument) if keyword in HOLDING else ():
                yield steps, self.bundle.child(node, *steps)

    @staticmethod
    def is_base(node: Node, steps: Steps) -> bool:
        """Whether the schema at these steps holds of every object that `node` holds of."""
        is_ours = steps == ("anyOf", 0) and isinstance(node.contents, OrNullSchema)
        return is_ours or steps[0] in ("$ref", "allOf")

    def bases(self, node: Node) -> list[Node]:
        """The schemas that hold of every object which passes the node: its `$ref` and `allOf`."""
        if node.written.keys().isdisjoint(("$ref", "allOf", "anyOf")):
            return []
        return [inner for steps, inner in self.edges(node) if self.is_base(node, steps)]

    def aliases(self, node: Node) -> list[Node]:
        """The node, and each that it is nothing but a reference to."""
        chain = [node]
        while REF in chain[-1].links and chain[-1].links[REF] not in chain:
            if len(chain) > 1 and len(chain[-1].keywords) > 1:
                break
            chain.append(chain[-1].links[REF])
        return chain

    def members(self, node: Node) -> Iterator[tuple[str, Node]]:
        """Each member that the node's own `properties` declares, with its schema."""
        for key in node.keywords.get("properties", ()):
            yield key, self.bundle.child(node, "properties", key)

    def version(self, document: Document, pattern: str) -> Document:
        """Where the second versions of a file's schemas lie."""
        name = pattern.format(document.version)
        key = document.source, name
        return self._documents.setdefault(key, replace(document, version=name))

    def make(self, schema: dict[str, Any], document: Document, pointer: str, origin: str) -> Node:
        """A node for a schema of our own. Any subschema or `$ref` in it may be a Node."""
        contents = schema if isinstance(schema, Derived) else Derived(origin, schema)
        node = Node(contents, document, pointer, document.uri, DIALECTS["2020-12"])

        def link(part: Node | dict[str, Any] | bool, *steps: str | int) -> Any:
            if isinstance(part, bool):
                part = replace(node, contents=part, pointer=join_pointer(pointer, *steps))
            elif not isinstance(part, Node):
                part = self.make(part, document, join_pointer(pointer, *steps), origin)
            node.links[steps] = part
            return part.contents

        for keyword, argument in list(schema.items()):
            if keyword == "$ref":
                node.links[REF], node.contents[keyword] = argument, f"#{argument.origin}"
            elif keyword in ("not", "items", "additionalProperties"):
                node.contents[keyword] = link(argument, keyword)
            elif keyword == "properties":
                node.contents[keyword] = {k: link(x, keyword, k) for k, x in argument.items()}
            elif keyword in ("allOf", *CHOICES):
                node.contents[keyword] = [link(x, keyword, i) for i, x in enumerate(argument)]
        return self.bundle.register(node)

    def copy(self, node: Node, contents: dict[str, Any], pattern: str) -> Node:
        """A second version of the node. Its subschemas have yet to be linked."""
        kind = type(node.contents) if isinstance(node.contents, Derived) else Derived
        document = self.version(node.document, pattern)
        return self.bundle.register(
            replace(node, contents=kind(node.origin, contents), document=document)
        )

    def rewrite(
        self,
        starts: Iterable[tuple[Node, Context]],
        step: Callable[[Node, Context, Steps, Node], tuple[Node, Context]],
        edit: Callable[[Node, Context], dict[str, Any] | None],
        pattern: str,
    ) -> Callable[[Node, Context], Node]:
        """Gives each schema's version in a context: itself, unless a change reaches it.

        `step` gives what an edge leads to, and `edit` a schema's new contents if it has any.
        """
        edges: dict[tuple[Node, Context], dict[Steps, tuple[Node, Context]]] = {}
        users: dict[tuple[Node, Context], list[tuple[Node, Context]]] = {}
        edited: dict[tuple[Node, Context], dict[str, Any]] = {}

        def visit(state: tuple[Node, Context]) -> Iterable[tuple[Node, Context]]:
            (node, context), edges[state] = state, {}
            if (contents := edit(node, context)) is not None:
                edited[state] = contents
            for steps, inner in self.edges(node):
                if steps[0] not in TESTS:
                    edges[state][steps] = target = step(node, context, steps, inner)
                    users.setdefault(target, []).append(state)
                    if target[0] is not inner:
                        edited.setdefault(state, node.contents)
            return edges[state].values()

        reachable(starts, visit)
        copies = {
            state: self.copy(state[0], edited.get(state, state[0].contents), pattern)
            for state in reachable(edited, lambda state: users.get(state, ()))
        }
        for state, copy in copies.items():
            copy.links.update(self.edges(state[0]))
            copy.links.update({s: copies.get(to, to[0]) for s, to in edges[state].items()})
        return lambda node, context: copies.get((node, context), node)

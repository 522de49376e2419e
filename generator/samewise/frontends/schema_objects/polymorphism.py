"""Reads `discriminator` and inheritance, in their three usual spellings, as plain JSON Schema.

1. A `oneOf` or `anyOf` with a discriminator: each branch is held to its tags.
2. The same, with children that `allOf` the parent: there the parent gives only its members.
3. A discriminator on the parent alone: a value takes the child that its tag names.
"""

import functools
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath
from typing import Any

from samewise.frontends.graph import CHOICES, REF, SchemaGraph
from samewise.frontends.nullable import OrNullSchema
from samewise.frontends.schema_objects.tags import is_listed, tag_values
from samewise.schema.nodes import Node
from samewise.schema.subschemas import Steps
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer, split_pointer

Tags = dict[Node, list[Any]]
"""Each child, with the tags that name it."""

_ANY = "any {}"
_OWN_TAG = ("x-discriminator-value", "x-ms-discriminator-value")


def name_of(node: Node) -> str:
    """The schema's key or file name, which is its tag unless a mapping gives another."""
    is_wrapped = node.origin == f"{node.pointer}/schema"  # It lies in a Multi Format Schema Object.
    steps = split_pointer(node.pointer if is_wrapped else node.origin)
    return steps[-1] if steps else PurePosixPath(node.document.uri).stem


def mapped(node: Node) -> dict[Steps, str]:
    """What its discriminator maps to, by the steps to where that is written."""
    written = node.written.get("discriminator") if node.dialect.is_of_api else None
    found: dict[Steps, str] = {}
    if isinstance(written, dict):
        mapping = written.get("mapping") or {}
        found = {("discriminator", "mapping", tag): target for tag, target in mapping.items()}
        if isinstance(default := written.get("defaultMapping"), str):
            found["discriminator", "defaultMapping"] = default
    return found


class Polymorphism:
    """`components` gives the API's named schemas, among which a parent's children are sought."""

    def __init__(self, graph: SchemaGraph, components: Callable[[], Iterable[Node]]) -> None:
        self._graph, self._child, self._components = graph, graph.bundle.child, components
        self._bases: dict[Node, Node] = {}
        self._asking: set[Node] = set()
        self._children = functools.cache(self._find_children)

    def _own(self, node: Node) -> Node:
        """The part that holds a schema's applicators and discriminator."""
        return self._child(node, "anyOf", 0) if isinstance(node.contents, OrNullSchema) else node

    def _choice(self, node: Node) -> str | None:
        keywords = () if isinstance(node.contents, OrNullSchema) else node.keywords
        return next((word for word in CHOICES if word in keywords), None)

    def _key(self, node: Node) -> str | None:
        written = node.written.get("discriminator") if node.dialect.is_of_api else None
        return written["propertyName"] if written else None

    def _branches(self, node: Node) -> list[Node]:
        keyword = self._choice(node)
        count = len(node.contents[keyword]) if keyword else 0
        return [self._child(node, str(keyword), index) for index in range(count)]

    def settle(self, nodes: Sequence[Node]) -> None:
        """The first two spellings, for schemas whose references have just been linked."""
        targets = dict.fromkeys(node.links[REF] for node in nodes if REF in node.links)
        inherited = [(ref, parent) for parent in targets for ref in self._inheritors(parent)]
        for node in nodes:
            if (key := self._key(node)) is not None and self._choice(node):
                self._hold_to_tags(node, key)
        known = len(self._bases)
        for reference, parent in inherited:
            reference.links[REF] = self._base(parent)
        for node, base in list(self._bases.items())[known:]:
            base.links.update(e for e in self._graph.edges(node) if e[0][0] in base.contents)
            if self._own(node) is not node:
                base.links["anyOf", 0] = self._bases[self._own(node)]

    def _inheritors(self, parent: Node) -> list[Node]:
        """The references by which the parent's own branches extend it."""
        graph, holder = self._graph, self._own(parent)

        def onward(node: Node) -> list[Node]:
            inner = [*self._branches(node), *graph.aliases(node)[1:2], self._own(node)]
            return [other for other in inner if other is not parent]

        listed = reachable(self._branches(holder), onward)
        extending = [
            node
            for node in listed
            if self._key(holder) or len(node.keywords) > 1 or "allOf" in node.keywords
        ]
        parts = reachable(extending, lambda n: [b for b in graph.bases(n) if b is not parent])
        return [node for node in parts if node.links.get(REF) is parent]

    def _base(self, parent: Node) -> Node:
        """The parent less its choice."""
        if parent not in self._bases:
            dropped = (self._choice(parent), "discriminator")
            contents = {k: v for k, v in parent.contents.items() if k not in dropped}
            self._bases[parent] = self._graph.copy(parent, contents, "{} base")
            self._base(self._own(parent))
        return self._bases[parent]

    def _mapping(self, node: Node) -> Tags:
        found: Tags = {}
        key = str(self._key(node))
        for steps in mapped(node):
            if steps[1] == "mapping":
                target = self._graph.aliases(node.links[steps])[-1]
                tags = self._read_tag(str(steps[2]), key, target, node) or [steps[2]]
                found.setdefault(target, []).extend(tags)
        return found

    def _read_tag(self, text: Any, key: str, *holders: Node) -> list[Any]:
        """The values that a name stands for, in the type that these schemas give to the tag."""
        graph = self._graph
        parts = reachable(holders, graph.bases)
        members = (member for part in parts for name, member in graph.members(part) if name == key)
        stated = (part.keywords.get("type") for part in reachable(members, graph.bases))
        types = next(([t] if isinstance(t, str) else t for t in stated if t), [])
        lists = (self._listed(holder, key) for holder in holders)
        return tag_values(text, types, next((each for each in lists if each is not None), None))

    def _always_has(self, node: Node, key: str) -> bool:
        """Whether the schema requires the member, itself or in every branch of a choice."""
        parts = reachable([node], self._graph.bases)
        if any(key in part.keywords.get("required", ()) for part in parts):
            return True
        if node in self._asking:  # A choice that lists itself is refused later.
            return False
        self._asking.add(node)
        choices = filter(None, map(self._branches, parts))
        found = any(all(self._always_has(branch, key) for branch in each) for each in choices)
        self._asking.remove(node)
        return found

    def _states_type(self, node: Node) -> bool:
        return any("type" in part.keywords for part in reachable([node], self._graph.bases))

    def _listed(self, node: Node, key: str) -> list[Any] | None:
        """The values that the schema lists for the member, the most particular part first."""
        for part in reachable([node], lambda inner: self._graph.bases(inner)[::-1]):
            if key in part.keywords.get("properties", ()):
                member = self._graph.aliases(self._child(part, "properties", key))[-1].keywords
                if "const" in member or "enum" in member:
                    return list(member.get("enum", [member.get("const")]))
        return None

    def _hold_to_tags(self, node: Node, key: str) -> None:
        graph, keyword, mapping = self._graph, str(self._choice(node)), self._mapping(node)
        branches, tags = self._branches(node), dict[Node, list[Any]]()
        for branch in branches:
            if named := graph.aliases(branch)[1:]:
                ends = named[0], named[-1]
                tags[branch] = mapping.get(named[-1]) or self._implicit(*ends, key, node)
        default = node.links.get(("discriminator", "defaultMapping"))
        spare = None
        if default:
            target = graph.aliases(default)[-1]
            spare = next((b for b in tags if graph.aliases(b)[-1] is target), default)
            branches = branches if spare in branches else [*branches, spare]
        # Where the tag may be absent, the choice as it is written judges a value without one.
        is_needed = bool(default) or self._always_has(node, key)
        is_of_objects = is_needed or (
            keyword == "oneOf" and len(tags) > 1 and not any(map(self._states_type, branches))
        )
        contents = []
        for index, branch in enumerate(branches):
            if branch is spare:
                taken = [
                    t for b in tags if b is not spare for t in tags[b] or self._listed(b, key) or ()
                ]
                schema = {"allOf": [branch], "not": tagged(key, taken)}
            elif branch in tags:
                schema = {"allOf": [branch], **tagged(key, tags[branch])}
                if not tags[branch]:
                    del schema["properties"]
                if not is_needed:
                    del schema["required"]
                if self._states_type(branch) or not is_of_objects:
                    del schema["type"]
            else:
                contents.append(branch.contents)
                continue
            pointer = join_pointer(node.pointer, keyword, index)
            node.links[keyword, index] = graph.make(schema, node.document, pointer, branch.origin)
            contents.append(node.links[keyword, index].contents)
        node.contents[keyword] = contents

    def _implicit(self, named: Node, target: Node, key: str, holder: Node) -> list[Any]:
        """The tag of a branch that no mapping names. With none, its own checks judge the tag."""
        if self._choice(self._own(target)) and self._key(self._own(target)) == key:
            return []
        stated = [target.written[word] for word in _OWN_TAG if word in target.written]
        name, listed = (stated or [name_of(named)])[0], self._listed(named, key)
        tags = self._read_tag(name, key, named, holder)
        return [tag for tag in tags if listed is None or is_listed(tag, listed)]

    def _is_lone_parent(self, node: Node) -> bool:
        own = self._own(node)
        return self._key(own) is not None and not self._choice(own)

    def _find_children(self, parent: Node) -> Tags:
        own, aliases = self._own(parent), self._graph.aliases
        key, found = str(self._key(own)), self._mapping(own)
        taken = [tag for tags in found.values() for tag in tags]
        for component in self._components():
            child = aliases(component)[-1] if len(component.keywords) == 1 else component
            if child is parent or child in found:
                continue
            if parent in reachable([child], self._graph.bases):
                listed = self._listed(child, key)
                own_values = listed if listed != self._listed(parent, key) else None
                tags = self._implicit(component, child, key, parent) or own_values or []
                if tags := [tag for tag in tags if not is_listed(tag, taken)]:
                    found[child] = tags
        return found

    def inherited_tags(self, node: Node) -> tuple[str, list[Any]] | None:
        """For a child of the third spelling: the member, and the tags of it and of its own."""
        graph = self._graph
        child = graph.aliases(node)[-1] if len(node.keywords) == 1 else node
        for parent in filter(self._is_lone_parent, reachable([child], graph.bases)[1:]):
            if child in (children := self._children(parent)):
                heirs = (heir for heir in children if child in reachable([heir], graph.bases))
                return str(self._key(self._own(parent))), [t for h in heirs for t in children[h]]
        return None

    def dispatching(self, nodes: Sequence[Node]) -> list[Node]:
        """The third spelling: versions of these schemas in which each such parent is a choice."""
        graph = self._graph
        if not any("discriminator" in top.document.source.text for top in graph.bundle.documents):
            return list(nodes)
        choices: dict[Node, Node] = {}
        inner_parts: set[Node] = set()

        def is_parent(node: Node) -> bool:
            return (
                node not in inner_parts
                and self._is_lone_parent(node)
                and bool(self._children(node))
            )

        @functools.cache
        def parents_of(node: Node) -> list[Node]:
            parts = reachable([node], graph.bases)
            inner_parts.update(self._own(part) for part in parts if self._own(part) is not part)
            return list(filter(is_parent, parts))

        def enter(node: Node, inheriting: bool) -> tuple[Node, bool]:
            """`inheriting` says that the node is a part of a child, and so no value by itself."""
            parents = parents_of(node)
            if node in parents and not inheriting:
                if node not in choices:
                    choices[node] = self._dispatch(node)
                return choices[node], False
            is_child = any(node in self._children(parent) for parent in parents)
            return node, bool(parents) and (inheriting or is_child)

        def step(node: Node, inheriting: bool, steps: Steps, inner: Node) -> tuple[Node, bool]:
            is_branch = node.document.version == _ANY
            return enter(inner, (inheriting or is_branch) and graph.is_base(node, steps))

        starts = [enter(node, False) for node in nodes]
        version = graph.rewrite(starts, step, lambda *_: None, "{}")
        return [version(*start) for start in starts]

    def _dispatch(self, parent: Node) -> Node:
        """A branch for each child. A tag that names none is judged by the parent alone."""
        graph, own = self._graph, self._own(parent)
        key, document = str(self._key(own)), graph.version(parent.document, _ANY)
        children = {c: tags for c, tags in self._children(parent).items() if c is not parent}
        branches: list[dict[str, Any]] = []
        for child, tags in children.items():
            extends = parent in reachable([child], graph.bases)
            place = document.source, join_pointer(parent.pointer, "oneOf", len(branches))
            graph.bundle.hints[place] = f"{name_of(parent)} {name_of(child)}"
            branches.append({"allOf": [child] if extends else [parent, child], **tagged(key, tags)})
        default = own.links.get(("discriminator", "defaultMapping"))
        taken = [tag for tags in children.values() for tag in tags]
        branches.append({"allOf": [default or parent], "not": tagged(key, taken)})
        notes = {
            k: v for k, v in parent.written.items() if k in ("description", "readOnly", "writeOnly")
        }
        return graph.make({"oneOf": branches, **notes}, document, parent.pointer, parent.origin)


def tagged(key: str, tags: list[Any]) -> dict[str, Any]:
    """The schema of an object whose member has one of these tags."""
    return {"type": "object", "required": [key], "properties": {key: {"enum": tags}}}

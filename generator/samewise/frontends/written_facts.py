"""What the written schemas plainly say of a value: its types, and the strings of its tags."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from samewise.frontends.graph import CHOICES
from samewise.schema.nodes import Node
from samewise.schema.subschemas import Steps
from samewise.schema.tags import Tags, of_all, of_any, telling_keys
from samewise.support.graphs import reachable
from samewise.support.json import Json, type_of

T = TypeVar("T")
Types = frozenset[str]
Edges = Callable[[Node], dict[Steps, Node]]
_EVERY_TYPE = Types(("object", "array", "string", "number", "boolean", "null"))


class WrittenFacts:
    """Each answer holds of every value that passes."""

    def __init__(self, edges: Edges) -> None:
        self._edges, self._open = edges, set[tuple[str, Node]]()
        self.parts = functools.cache(self._parts)
        self.types = self._guarded("types", self._types, _EVERY_TYPE)
        self.tags = self._guarded("tags", self._tags, Tags())

    def _guarded(self, name: str, find: Callable[[Node], T], unknown: T) -> Callable[[Node], T]:
        """A choice that lists itself is refused later, with a better message."""

        @functools.cache
        def once(node: Node) -> T:
            if (name, node) in self._open:
                return unknown
            self._open.add((name, node))
            return find(node)

        return once

    def _parts(self, node: Node) -> list[Node]:
        """The node, and the schemas that it always applies to the same value."""
        return reachable([node], lambda part: self.under(part, "$ref", "allOf"))

    def under(self, node: Node, *keywords: str) -> list[Node]:
        """The subschemas that the node holds or refers to under these keywords."""
        if node.written.keys().isdisjoint(keywords):
            return []
        return [inner for steps, inner in self._edges(node).items() if steps[0] in keywords]

    def _choices(self, node: Node) -> list[list[Node]]:
        found = (self.under(part, keyword) for part in self.parts(node) for keyword in CHOICES)
        return [branches for branches in found if branches]

    def _types(self, node: Node) -> Types:
        limits: list[Iterable[str]] = []
        for part in self.parts(node):
            stated = part.keywords.get("type", _EVERY_TYPE if part.contents is not False else ())
            limits.append([stated] if isinstance(stated, str) else stated)
            limits += [map(type_of, values)] if (values := listed(part)) is not None else []
        limits += ([t for b in branches for t in self.types(b)] for branches in self._choices(node))
        named = ({"number" if name == "integer" else name for name in each} for each in limits)
        return _EVERY_TYPE.intersection(*named)

    def strings(self, node: Node) -> frozenset[str] | None:
        """The values that it lists, if they are all strings."""
        lists = [values for part in self.parts(node) if (values := listed(part)) is not None]
        if not lists or self.types(node) != {"string"}:
            return None
        return frozenset.intersection(*(frozenset(x for x in v if type(x) is str) for v in lists))

    def members(self, node: Node) -> list[tuple[str, Node]]:
        """Each member that the node or one of its parts declares, with its schema."""
        edges = (edge for part in self.parts(node) for edge in self._edges(part).items())
        return [(str(steps[1]), inner) for steps, inner in edges if steps[0] == "properties"]

    def _tags(self, node: Node) -> Tags:
        own = ({key: values} for key, m in self.members(node) if (values := self.strings(m)))
        return of_all([*own, *(of_any(self._of_objects(each)) for each in self._choices(node))])

    def _of_objects(self, branches: Sequence[Node]) -> list[Tags]:
        return [self.tags(branch) for branch in branches if "object" in self.types(branch)]

    def requires(self, node: Node, key: str) -> bool:
        """Whether every object that passes has the member."""
        if any(key in part.keywords.get("required", ()) for part in self.parts(node)):
            return True
        return any(all(self.requires(b, key) for b in each) for each in self._choices(node))

    def tag_key(self, holder: Node, branches: Sequence[Node]) -> str | None:
        """The member that tells the branches for objects apart. Several may share a tag."""
        written = holder.written.get("discriminator")
        named = [written.get("propertyName")] if isinstance(written, dict) else []
        objects = self._of_objects(branches)
        groups = dict(telling_keys(objects))
        for key in (key for key in (*named, *groups) if key in groups):
            is_first = len(branches) == 1 and len(objects[0][key]) == 1
            if groups[key] > 1 or key in named or is_first:
                return str(key)
        return None

    def barred(self, node: Node) -> Tags:
        """The tags that a branch leaves to the others, by `not` of nothing but a tag."""
        for test in self.under(node, "not"):
            is_bare = test.keywords.keys() <= {"type", "required", "properties"}
            match self.members(test) if is_bare and "object" in self.types(test) else []:
                case [(key, member)] if [*member.keywords] == ["enum"] and self.strings(member):
                    return self.tags(test) if test.keywords.get("required") == [key] else {}
        return {}


def listed(node: Node) -> list[Json] | None:
    """The values of the node's own `const` or `enum`; None if it has neither."""
    keywords = node.keywords
    return [keywords["const"]] if "const" in keywords else keywords.get("enum")

"""Reads YAML 1.2 as JSON: keys and dates stay text, and aliases cannot outgrow the size limit."""

from collections.abc import Callable
from typing import Any

from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from samewise.schema.text.yaml_reader import TAG, reader, scalar
from samewise.support.errors import SamewiseError

_TYPED = {TAG + name for name in ("null", "bool", "int", "float")}
_TEXT = {TAG + name for name in ("str", "timestamp", "value", "merge")}


def parse(
    name: str,
    text: str,
    max_depth: int,
    max_bytes: int,
    number: Callable[[str], object],
    *,
    many: bool = False,
) -> list[tuple[int, Any]]:
    """The line and value of each document in the text. Unless `many`, there must be just one.

    `number` gives the value of each number, from its spelling in JSON.
    """

    def refuse(cause: str, mark: Any, fix: str | None = None) -> SamewiseError:
        return SamewiseError(cause, file=name, line=mark.line + 1 if mark else None, fix=fix)

    too_deep = f"nested deeper than the limit of {max_depth}"
    sizes: dict[int, tuple[int, int]] = {}

    def measure(node: Node) -> tuple[int, int]:
        """Size as JSON text and depth once aliases are expanded, without expanding them."""
        if isinstance(node, ScalarNode):
            return len(node.value) + 3, 0
        if id(node) not in sizes:
            sizes[id(node)] = 0, max_depth  # An alias inside its own anchor nests without end.
            pairs = isinstance(node, MappingNode)
            children = [child for pair in node.value for child in pair] if pairs else node.value
            inner = [measure(child) for child in children]
            sizes[id(node)] = 2 + sum(s for s, _ in inner), 1 + max([0, *(d for _, d in inner)])
        size, depth = sizes[id(node)]
        if depth > max_depth:
            raise refuse(too_deep, node.start_mark, "use $ref in place of nested aliases")
        if size > max_bytes:
            cause = f"aliases expand past the limit of {max_bytes >> 20} MiB"
            raise refuse(cause, node.start_mark, "use $ref in place of nested aliases")
        return size, depth

    def value(node: Node) -> Any:
        if isinstance(node, SequenceNode):
            return [value(item) for item in node.value]
        if isinstance(node, MappingNode):
            return mapping(node)
        if node.tag in _TEXT:
            return _text(node)
        if node.tag not in _TYPED:
            raise refuse(f"the tag {node.tag} has no JSON meaning", node.start_mark)
        try:
            return scalar(str(node.tag).removeprefix(TAG), node.value, number)
        except ValueError:
            raise refuse(f"not a valid {node.tag}", node.start_mark, "quote it") from None

    def mapping(node: MappingNode) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, item in node.value:
            if not isinstance(key, ScalarNode):
                raise refuse("a key that is not text", key.start_mark)
            if _text(key) in own:
                raise refuse(f"the key {key.value!r} is written twice", key.start_mark)
            if key.tag != TAG + "merge":
                own[_text(key)] = value(item)
                continue
            for base in item.value if isinstance(item, SequenceNode) else [item]:
                if not isinstance(base, MappingNode):
                    raise refuse("<< merges mappings only", base.start_mark)
                merged |= {k: v for k, v in mapping(base).items() if k not in merged}
        return merged | own

    try:
        depth = 0
        for event in reader().parse(text):
            depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
            if depth > max_depth:
                raise refuse(too_deep, event.start_mark, "move inner schemas to $defs")
        roots = list(reader().compose_all(text)) if many else [reader().compose(text)]
    except MarkedYAMLError as error:
        raise refuse(f"not YAML: {error.problem}", error.problem_mark) from None
    except YAMLError as error:
        raise refuse(f"not YAML: {error}", None) from None
    if len(roots) > 1:  # A `---` at the end starts no document.
        roots = [root for root in roots if root.value != ""]
    if roots in ([], [None]):
        raise refuse("the file is empty", None)
    for root in roots:
        measure(root)
    return [(root.start_mark.line + 1, value(root)) for root in roots]


def _text(node: Node) -> str:
    """As in JSON, two escaped surrogates are one character."""
    return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


class YamlLines:
    """Finds the line at which a YAML text writes the value at a pointer."""

    def __init__(self, text: str) -> None:
        self._root = reader().compose(text)

    def line_of(self, steps: list[str]) -> int:
        node = self._root
        line: int = node.start_mark.line
        for step in steps:
            if isinstance(node, MappingNode):
                found = [(key, item) for key, item in node.value if key.value == step]
            elif isinstance(node, SequenceNode):
                found = [(item, item) for i, item in enumerate(node.value) if str(i) == step]
            else:
                found = []
            if not found:
                break
            line, node = found[-1][0].start_mark.line, found[-1][1]
        return line + 1

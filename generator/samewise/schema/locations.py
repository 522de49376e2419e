"""What a subschema's place in its file says about its name."""

import re
from collections.abc import Iterator

from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Document, Node
from samewise.schema.subschemas import BY_NAME, COMPONENTS, DEFINITIONS
from samewise.schema.titles import MAX_NAME, name_from_title
from samewise.support.identifiers import exported, pascal
from samewise.support.json import split_pointer

_WORDS = {
    "additionalProperties": "value",
    "unevaluatedProperties": "value",
    "patternProperties": "value",
    "propertyNames": "key",
    "items": "item",
    "prefixItems": "item",
    "additionalItems": "item",
    "unevaluatedItems": "item",
    "allOf": "",
    "anyOf": "",
    "oneOf": "",
}
_KEYED = frozenset({*DEFINITIONS, *BY_NAME})
_BEFORE_KEYS = _KEYED.union(COMPONENTS)
_HOLDERS = tuple(f"/{word}" for word in (*DEFINITIONS, COMPONENTS[-1]))


def file_stem(node: Node) -> str:
    """The name of the node's file less `.schema` and the extension, for naming its types."""
    if node.document.stem is not None:
        return node.document.stem
    path = node.document.path
    return re.sub(r"(?i)\.schema$", "", path.stem if path else node.document.uri.split("/")[-1])


def segments(pointer: str) -> Iterator[tuple[int, str, str]]:
    """Each move from a schema to a subschema: steps taken so far, the keyword, and its key."""
    steps, at = split_pointer(pointer), 0
    while at < len(steps):
        if at == 0 and tuple(steps[:2]) == COMPONENTS and len(steps) > 2:
            at += 3
            yield at, DEFINITIONS[0], steps[2]
            continue
        keyword, key = steps[at], steps[at + 1] if at + 1 < len(steps) else None
        paired = key is not None and (keyword in _KEYED or key.isdigit())
        at += 1 + paired
        yield at, keyword, key if key is not None and paired else ""


def word_for(keyword: str, key: str) -> str:
    """What one move adds to a name."""
    if keyword in _KEYED and keyword not in _WORDS:
        return key
    word = _WORDS.get(keyword, keyword)
    return f"{word} {key}" if word == "item" and key else word


def definition_key(node: Node) -> str | None:
    """The key of a subschema that sits directly in `$defs` or its like."""
    holder, _, last = node.pointer.rpartition("/")
    if holder and not holder.endswith(_HOLDERS) and last not in DEFINITIONS:
        return None
    *_, (_, keyword, key) = (0, "", ""), *segments(node.pointer)
    # A file of schemas under bare names, as OpenAPI projects keep them.
    bare = node.pointer.count("/") == 1 and keyword not in node.dialect.keywords
    return key if keyword in DEFINITIONS else keyword if bare else None


def is_definition(node: Node) -> bool:
    """Whether it is a whole file, or has a key of its own."""
    return not node.pointer or definition_key(node) is not None


def title_name(node: Node) -> str | None:
    """The node's title as a type's name; None if it has none, or it is a sentence."""
    return name_from_title(node.written.get("title"))


def root_names(root: Node, bundle: Bundle, own: str) -> list[str]:
    """What a whole file's type would be called, best first."""
    if isinstance(chosen := root.written.get("x-name"), str):
        return [exported(pascal(chosen))[:MAX_NAME]]
    # A root that only points at a definition leaves the name to that definition.
    keys = {pascal(definition_key(node) or "") for node in bundle.definitions(root)}
    texts = [text for text in (title_name(root), own) if text and pascal(text) not in keys]
    return [exported(pascal(text))[:MAX_NAME] for text in texts or [f"{own} root"]]


class Labels:
    """Gives a few words on where each subschema is."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._of_records: dict[tuple[Document, str], list[str]] = {}

    def of(self, node: Node) -> str:
        document, pointer = node.document, node.pointer
        record, found_at, key = pointer.rpartition("/properties/")
        is_member = found_at and key and "/" not in key and "~" not in key
        if is_member and (outer := self._of_records.get((document, record))):
            hint = self._bundle.hints.get((document.source, pointer))
            found = [hint] if hint else [*outer, key]
        else:
            found = self._words(node)
        # Below a step that takes a key, `properties` could be that key and no keyword.
        if "properties" in node.written and pointer.rpartition("/")[2] not in _BEFORE_KEYS:
            self._of_records[document, pointer] = found
        return " ".join(found[:1] + found[1:][-3:])

    def _words(self, node: Node) -> list[str]:
        bundle, document, steps = self._bundle, node.document, node.pointer.split("/")
        found = ["root" if document.source is bundle.roots[0].document.source else file_stem(node)]
        for count, keyword, key in segments(node.pointer):
            word = word_for(keyword, key) or f"{keyword} {key}"
            if hint := bundle.hints.get((document.source, "/".join(steps[: count + 1]))):
                found = [hint]
            elif keyword in DEFINITIONS:
                found = [document.version.format(word)]
            else:
                found.append(word)
        return found


def source(node: Node, bundle: Bundle) -> str:
    """A reference to the subschema from the first root, with no folder in it."""
    in_root = node.document.source is bundle.roots[0].document.source
    return f"{'' if in_root else file_stem(node)}#{node.origin}"

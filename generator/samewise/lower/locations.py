"""What a subschema's place in its file says about its name."""

import re
from collections.abc import Iterator

from samewise.schema.bundle import Bundle, Node
from samewise.schema.subschemas import BY_NAME, COMPONENTS, DEFINITIONS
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


def file_stem(node: Node) -> str:
    path = node.document.path
    return re.sub(r"(?i)\.schema$", "", path.stem if path else node.document.uri.split("/")[-1])


def segments(pointer: str) -> Iterator[tuple[int, str, str]]:
    """Each move from a schema to a subschema: steps taken so far, the keyword, and its key."""
    steps, at = split_pointer(pointer), 0
    while at < len(steps):
        if tuple(steps[at : at + 2]) == COMPONENTS and at == 0 and len(steps) > 2:
            at += 3
            yield at, DEFINITIONS[0], steps[2]
            continue
        keyword, key = steps[at], steps[at + 1] if at + 1 < len(steps) else None
        keyed = keyword in (*DEFINITIONS, *BY_NAME)
        paired = key is not None and (keyed or key.isdigit())
        at += 1 + paired
        yield at, keyword, key if key is not None and paired else ""


def word_for(keyword: str, key: str) -> str:
    """What one move adds to a name."""
    if keyword in (*DEFINITIONS, *BY_NAME) and keyword not in _WORDS:
        return key
    word = _WORDS.get(keyword, keyword)
    return f"{word} {key}" if word == "item" and key else word


def definition_key(node: Node) -> str | None:
    """The key of a subschema that sits directly in `$defs` or its like."""
    *_, (_, keyword, key) = (0, "", ""), *segments(node.pointer)
    # A file of schemas under bare names, as OpenAPI projects keep them.
    bare = node.pointer.count("/") == 1 and keyword not in node.dialect.keywords
    return key if keyword in DEFINITIONS else keyword if bare else None


def label(node: Node, bundle: Bundle) -> str:
    """A few words on where the subschema is."""
    words = ["root" if node.document is bundle.roots[0].document else file_stem(node)]
    for _, keyword, key in segments(node.pointer):
        word = word_for(keyword, key) or f"{keyword} {key}"
        words = [word] if keyword in DEFINITIONS else [*words, word]
    return " ".join(words[:1] + words[1:][-3:])


def source(node: Node, bundle: Bundle) -> str:
    """A reference to the subschema from the first root, with no folder in it."""
    in_root = node.document is bundle.roots[0].document
    return f"{'' if in_root else file_stem(node)}#{node.pointer}"

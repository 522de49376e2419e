"""Rewrites OpenAPI's `discriminator` as standard keywords, once references can be followed."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from samewise.openapi.document import reference_to
from samewise.schema.bundle import Bundle, Node
from samewise.support.json import split_pointer


def discriminate(bundle: Bundle, node: Node) -> Iterator[tuple[str, int]]:
    """Hold each branch to its tag. It yields the steps to each branch that it replaces."""
    schema = node.contents
    discriminator = schema.pop("discriminator")
    key = discriminator.get("propertyName") if isinstance(discriminator, dict) else None
    mapping = discriminator.get("mapping", {}) if isinstance(key, str) else None
    if not isinstance(mapping, dict) or not all(isinstance(v, str) for v in mapping.values()):
        cause = "a discriminator needs a propertyName, and a mapping of text to text if it has one"
        raise node.error(cause, "discriminator")
    keyword = next((word for word in ("oneOf", "anyOf") if word in schema), None)
    if keyword is None:
        schema["required"] = list(dict.fromkeys([*schema.get("required", []), key]))
        return
    targets = {
        tag: _aliases(
            bundle, bundle.resolve(node, _as_reference(to), "discriminator", "mapping", tag)
        )
        for tag, to in mapping.items()
    }
    for index, branch in enumerate(list(schema[keyword])):
        if not isinstance(branch, dict) or "$ref" not in branch:
            continue
        named = _aliases(bundle, bundle.child(node, keyword, index))[1:]
        tags = [tag for tag, nodes in targets.items() if nodes[-1] is named[-1]]
        own = _own_tags(bundle, named[0], str(key), set())
        if not tags and (own is None or _name(named[0]) in own):
            tags = [_name(named[0])]
        # With neither a mapping nor its name among them, the branch's own values are its tags.
        pin: dict[str, Any] = {"properties": {key: {"enum": tags}}} if tags else {}
        schema[keyword][index] = {"type": "object", "allOf": [branch], "required": [key], **pin}
        yield keyword, index


def _as_reference(target: str) -> str:
    is_file = PurePosixPath(target).suffix.lower() in (".json", ".yaml", ".yml")
    return target if is_file or "/" in target or "#" in target else reference_to(target)


def _name(node: Node) -> str:
    steps = split_pointer(node.pointer)
    return steps[-1] if steps else PurePosixPath(node.document.uri).stem


def _aliases(bundle: Bundle, node: Node) -> list[Node]:
    """The node, and each that it is nothing but a reference to."""
    chain = [node]
    while len(chain) < 100 and isinstance(to := chain[-1].keywords.get("$ref"), str):
        if len(chain) > 1 and len(chain[-1].keywords) > 1:
            break
        chain.append(bundle.resolve(chain[-1], to, "$ref"))
    return chain


def _own_tags(bundle: Bundle, node: Node, key: str, seen: set[Node]) -> list[Any] | None:
    """The values that the schema itself lists for the member, if it lists any."""
    if node in seen:
        return None
    seen.add(node)
    words = node.keywords
    if key in words.get("properties", ()):
        member = _aliases(bundle, bundle.child(node, "properties", key))[-1].keywords
        if "const" in member or "enum" in member:
            return list(member.get("enum", [member.get("const")]))
    bases = [bundle.child(node, "allOf", index) for index in range(len(words.get("allOf", ())))]
    found = (
        _own_tags(bundle, base, key, seen) for base in [*_aliases(bundle, node)[1:], *bases[::-1]]
    )
    return next((tags for tags in found if tags is not None), None)

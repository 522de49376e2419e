"""Names every type from where its schema is written, so that other types have no say in it."""

from collections.abc import Mapping
from typing import Any

from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.ir.shapes import variant_name
from samewise.lower.drafts import Draft
from samewise.lower.reduction import Reducer
from samewise.schema.locations import (
    MAX_NAME,
    definition_key,
    file_stem,
    label,
    root_names,
    segments,
    title_name,
    word_for,
)
from samewise.schema.nodes import Document, Node
from samewise.schema.reading import Source
from samewise.support.identifiers import Namespace, exported, pascal
from samewise.support.json import join_pointer, split_pointer

_BRANCHES = ("anyOf", "oneOf", "then", "else")
_SUFFIXES = {s.Record: "Object", s.Tuple: "Tuple", s.Enum: "Enum", s.Union: "Choice"}


class TypeNames:
    """Hands out the names of one contract's types."""

    def __init__(self, reducer: Reducer, contract: str, reserved: frozenset[str]) -> None:
        self.reducer, self.table = reducer, reducer.table
        self.drafts: dict[s.TypeId, Draft] = {}
        """The types that are in use."""
        self.contract = contract
        self.space = Namespace(reserved)
        self.types: dict[s.TypeId, str] = {}
        self.hints: Mapping[tuple[Source, str], str] = {}
        self._at: dict[tuple[Document, str], str] = {}

    def name_entries(self, entries: list[tuple[CheckId, s.TypeId | None]]) -> list[str]:
        """Names for roots and definitions, each with the type that bears its name, if any."""
        roots = self.table.bundle.roots
        wishes = [self._entry_wishes(self.table.node(check)) for check, _ in entries]

        def rank(index: int) -> tuple[object, ...]:
            node = self.table.node(entries[index][0])
            chosen = self.table.annotation(entries[index][0], "x-name") is None
            home = any(node.document is root.document for root in roots)
            exact = definition_key(node) == wishes[index][0]
            depth = node.pointer.count("/") if home else 0
            return chosen, not home, depth, not exact, file_stem(node), node.pointer

        names: dict[int, str] = {}
        for index in sorted(range(len(entries)), key=rank):
            check, type_id = entries[index]
            if type_id in self.types and f"{self.types[type_id]}Codec" not in self.space.taken:
                names[index] = self.types[type_id]
                self.space.taken.add(f"{names[index]}Codec")
                continue
            free = [w for w in wishes[index] if f"{w}Codec" not in self.space.taken]
            names[index] = name = self.space.claim(*free or [f"{wishes[index][-1]}Type"])
            self.space.taken.add(f"{name}Codec")
            node = self.table.node(check)
            self._at.setdefault((node.document, node.pointer), name)
            if type_id is not None:
                self.types.setdefault(type_id, name)
        return [names[index] for index in range(len(entries))]

    def name_the_rest(self, from_root: set[s.TypeId]) -> None:
        """What the root uses chooses first, so that an unused definition takes nothing from it."""

        def rank(type_id: s.TypeId) -> tuple[object, ...]:
            draft = self.drafts[type_id]
            nodes = [self.table.node(top) for top in reversed(draft.tops)]
            places = [(node.pointer.count("/"), file_stem(node), node.pointer) for node in nodes]
            order = (s.Union, s.Record, s.Tuple, s.Alias, s.Enum).index(type(draft.body))
            return draft.shared, type_id not in from_root, len(nodes) > 1, places, order

        for type_id in sorted((i for i in self.drafts if i not in self.types), key=rank):
            self._name(type_id)

    def _name(self, type_id: s.TypeId) -> str:
        draft = self.drafts[type_id]
        if type_id not in self.types:
            assert draft.body is not None
            if draft.shared:
                name = "Or".join(map(self._describe, s.inner_shapes(draft.body)))
                self.types[type_id] = self.space.claim(exported(name[-MAX_NAME:]))
                return self.types[type_id]
            node = self.table.node(draft.tops[-1])
            wishes = self._wishes(draft, node)
            wishes.append(_versioned(wishes[-1], node))
            suffix = _SUFFIXES.get(type(draft.body), "Value")
            self.types[type_id] = self.space.claim(*wishes, wishes[-1] + suffix)
            if len(draft.tops) == 1 and not self._joins_branches(draft):
                self._at.setdefault((node.document, node.pointer), self.types[type_id])
        return self.types[type_id]

    def _describe(self, shape: s.Shape) -> str:
        return variant_name(shape, self._name)

    def _joins_branches(self, draft: Draft) -> bool:
        """Whether it is the union of what several branches say, placed at the first of them."""
        top = draft.tops[-1]
        made = top in self.table.derived and top not in self.reducer.table.copies
        return made and isinstance(draft.body, s.Union)

    def _wishes(self, draft: Draft, node: Node) -> list[str]:
        if self._joins_branches(draft):
            return [self._path(node, without=_BRANCHES)]
        path = self._path(node)
        if draft.tops[-1] in self.reducer.remainders:
            return [f"{path}Other"]
        if len(draft.tops) > 1 and self.reducer.is_definition(draft.tops[-1]):
            return [self._path(self.table.node(draft.tops[-2])) + path]
        chosen = self.table.annotation(draft.tops[-1], "x-name")
        title = title_name(node)
        own = [exported(pascal(chosen))] if isinstance(chosen, str) else []
        if title and not self.reducer.is_definition(
            self.reducer.table.copies.get(draft.tops[-1], draft.tops[-1])
        ):
            own.append(title)
        return [*own, path]

    def _path(self, node: Node, without: tuple[str, ...] = ()) -> str:
        """The name of the nearest named schema around `node`, and the way down from it."""
        steps, document = split_pointer(node.pointer), node.document
        bundle = self.table.bundle
        name = self._at.get((document, "")) or _versioned(exported(pascal(file_stem(node))), node)
        for count, keyword, key in segments(node.pointer):
            if keyword in without:
                continue
            word, place = word_for(keyword, key), join_pointer("", *steps[:count])
            if keyword in ("anyOf", "oneOf") and key:
                word = _branch_word(bundle.contents_at(document, steps[: count - 1]), int(key))
            elif keyword == "then":
                word = _condition_word(bundle.contents_at(document, steps[: count - 1])) or word
            known = self._at.get((document, place))
            if not known and (hint := self.hints.get((document.source, place))):
                known = exported(pascal(hint))
            if keyword in ("$defs", "definitions") and not known:
                known = _versioned(exported(pascal(word)), node)
            name = known or (name + pascal(word) if word or keyword == "properties" else name)
        return name if len(name) <= MAX_NAME else exported(name[:30] + name[-50:])

    def _entry_wishes(self, node: Node) -> list[str]:
        chosen = node.contents.get("x-name") if isinstance(node.contents, dict) else None
        key, stem = definition_key(node), pascal(file_stem(node))
        hint = self.hints.get((node.document.source, node.pointer))
        if hint and not isinstance(chosen, str):
            name = exported(pascal(hint))[-MAX_NAME:]
            return [exported(name), f"{exported(name)}Body"]
        if isinstance(chosen, str):
            texts = [chosen]
        elif key is not None:
            outer = [word_for(keyword, key) for _, keyword, key in segments(node.pointer)][-2:-1]
            at_home = node.document.source is self.table.bundle.roots[0].document.source
            texts = [key, *(f"{word} {key}" for word in outer or ([] if at_home else [stem]))]
        elif node.pointer:
            texts = [title_name(node) or label(node, self.table.bundle).replace("root x-", "")]
        else:
            own = self.contract if node is self.table.bundle.roots[0] else stem
            texts = root_names(node, self.table.bundle, own)
        names = [exported(pascal(text))[:MAX_NAME] if node.pointer else text for text in texts]
        names = [_versioned(name, node) for name in names]
        return [*names, f"{names[-1]}Type"]


def _versioned(name: str, node: Node) -> str:
    """`Pet`, or for a second version of its schema `PetRequest`."""
    return "".join(name if w == "{}" else w.title() for w in node.document.version.split())


def _tag_word(member: Any) -> str:
    values = member.get("enum", [member.get("const")]) if isinstance(member, dict) else []
    few = isinstance(values, list) and 0 < len(values) < 4 and isinstance(values[0], str)
    return values[0] if few else ""


def _condition_word(schema: Any) -> str:
    """The tag that a schema's `if` asks for."""
    condition = schema.get("if") if isinstance(schema, dict) else None
    members = condition.get("properties") if isinstance(condition, dict) else None
    return _tag_word(*members.values()) if isinstance(members, dict) and len(members) == 1 else ""


def _branch_word(contents: Any, index: int) -> str:
    """What sets one branch apart: its tag, or a member that its siblings lack."""
    if not isinstance(contents, list) or index >= len(contents):
        return ""
    branches = [
        b for b in contents if isinstance(b, dict) and isinstance(b.get("properties"), dict)
    ]
    branch = contents[index]
    if len(branches) < 2 or not any(branch is other for other in branches):
        return ""
    others = [other["properties"] for other in branches if other is not branch]
    for key, member in branch["properties"].items():
        if _tag_word(member) and all(other.get(key) != member for other in others):
            return _tag_word(member)
    required = branch.get("required")
    keys = [*(required if isinstance(required, list) else ()), *branch["properties"]]
    own = [key for key in keys if all(key not in other for other in others)]
    return f"with {own[0]}" if own else f"option {index + 1}"

"""Names every type from where its schema is written, so that other types have no say in it."""

from collections.abc import Mapping
from typing import Any

from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.ir.shapes import variant_name
from samewise.lower.names.wording import brief_names, joined, shortened, singular
from samewise.lower.shapes.drafts import TypeDraft
from samewise.lower.shapes.reduction import Reducer
from samewise.schema.locations import (
    Labels,
    definition_key,
    file_stem,
    is_definition,
    root_names,
    segments,
    title_name,
    word_for,
)
from samewise.schema.nodes import UNKNOWN_TAG, Document, Node
from samewise.schema.text.reading import Source
from samewise.schema.titles import MAX_NAME
from samewise.support.identifiers import Namespace, exported, pascal
from samewise.support.json import join_pointer, split_pointer

_BRANCHES = ("anyOf", "oneOf", "then", "else")
_ELEMENTS = ("items", "additionalProperties", "patternProperties")
_SUFFIXES = {s.Record: "Object", s.Tuple: "Tuple", s.Enum: "Enum", s.Union: "Choice"}


class TypeNames:
    """Hands out the names of one contract's types. An inline type is named from its last steps."""

    def __init__(self, reducer: Reducer, contract: str, reserved: frozenset[str]) -> None:
        self.reducer, self.table = reducer, reducer.table
        self.drafts: dict[s.TypeId, TypeDraft] = {}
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

        rest = sorted((i for i in self.drafts if i not in self.types), key=rank)
        for type_id in rest:
            self._name(type_id)

    def _name(self, type_id: s.TypeId) -> str:
        draft = self.drafts[type_id]
        if type_id not in self.types:
            assert draft.body is not None
            if draft.shared:
                variants = list(map(self._describe, s.inner_shapes(draft.body)))
                name = "Or".join(variants)
                if len(name) > MAX_NAME:
                    name = shortened(f"{variants[0]}OrOthers")
                self.types[type_id] = self.space.claim(exported(name))
                return self.types[type_id]
            node = self.table.node(draft.tops[-1])
            own = self._own_names(draft, node)
            wishes = [*own, *self._wishes(draft, node)]
            wishes.append(_versioned(wishes[-1], node))
            suffix = _SUFFIXES.get(type(draft.body), "Value")
            name = self.types[type_id] = self.space.claim(*wishes, wishes[-1] + suffix)
            is_anchor = name in own or is_definition(node)
            if len(draft.tops) == 1 and not self._joins_branches(draft) and is_anchor:
                self._at.setdefault((node.document, node.pointer), name)
        return self.types[type_id]

    def _describe(self, shape: s.Shape) -> str:
        return variant_name(shape, self._name)

    def _joins_branches(self, draft: TypeDraft) -> bool:
        """Whether it is the union of what several branches say, placed at the first of them."""
        top = draft.tops[-1]
        made = top in self.table.derived and top not in self.reducer.table.copies
        return made and isinstance(draft.body, s.Union)

    def _is_merged(self, draft: TypeDraft) -> bool:
        return len(draft.tops) > 1 and self.reducer.is_definition(draft.tops[-1])

    def _own_names(self, draft: TypeDraft, node: Node) -> list[str]:
        """Its `x-name` and its title."""
        top = draft.tops[-1]
        if self._joins_branches(draft) or top in self.reducer.remainders or self._is_merged(draft):
            return []
        chosen, title = self.table.annotation(top, "x-name"), title_name(node)
        own = [exported(pascal(chosen))] if isinstance(chosen, str) else []
        is_titled = title and not self.reducer.is_definition(self.table.copies.get(top, top))
        return [*own, title] if title and is_titled else own

    def _wishes(self, draft: TypeDraft, node: Node) -> list[str]:
        if self._joins_branches(draft):
            return self._paths(node, without=_BRANCHES)
        paths = self._paths(node)
        if draft.tops[-1] in self.reducer.remainders:
            return [f"{path}Other" for path in paths]
        if self._is_merged(draft):
            outer = self._paths(self.table.node(draft.tops[-2]))
            return [shortened(joined(path, paths[0])) for path in outer]
        return paths

    def _paths(self, node: Node, without: tuple[str, ...] = ()) -> list[str]:
        """The nearest named schema around `node` and the way down from it: the best name first."""
        steps, document = split_pointer(node.pointer), node.document
        bundle = self.table.bundle
        whole = self._at.get((document, "")) or _versioned(exported(pascal(file_stem(node))), node)
        parts = [whole]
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
            if known:
                whole, parts = known, [known]
            elif keyword == "properties":
                whole, parts = whole + pascal(word), [*parts, pascal(word)]
            elif word:
                one = singular(parts[-1]) if keyword in _ELEMENTS and " " not in word else None
                whole, parts = whole + pascal(word), [*parts[:-1], one or parts[-1] + pascal(word)]
        return [*brief_names(parts[0], parts[1:]), shortened(whole)]

    def _entry_wishes(self, node: Node) -> list[str]:
        chosen = node.contents.get("x-name") if isinstance(node.contents, dict) else None
        key, stem = definition_key(node), pascal(file_stem(node))
        hint = self.hints.get((node.document.source, node.pointer))
        if hint and not isinstance(chosen, str):
            name = shortened(exported(pascal(hint)))
            return [name, f"{name}Body"]
        if isinstance(chosen, str):
            texts = [chosen]
        elif key is not None:
            outer = [word_for(keyword, key) for _, keyword, key in segments(node.pointer)][-2:-1]
            at_home = node.document.source is self.table.bundle.roots[0].document.source
            texts = [key, *(f"{word} {key}" for word in outer or ([] if at_home else [stem]))]
        elif node.pointer:
            texts = [title_name(node) or Labels(self.table.bundle).of(node).replace("root x-", "")]
        else:
            own = self.contract if node is self.table.bundle.roots[0] else stem
            texts = root_names(node, self.table.bundle, own)
        names = [exported(pascal(text)) if node.pointer else text for text in texts]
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
    objects = (b for b in contents if isinstance(b, dict) and UNKNOWN_TAG not in b)
    branches = [b for b in objects if isinstance(b.get("properties"), dict)]
    branch = contents[index]
    if isinstance(branch, dict) and UNKNOWN_TAG in branch:
        return "unknown"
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

"""Revises a bundle's schemas for a reader that keeps what a later version of the contract may add.

That is a new value of a string enum, a new tag of a tagged union, and an undeclared member of a
closed object. A strict reader opens only the enums that are marked as open. Every document that
was valid stays valid, and takes the branch that it took.
"""

import functools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from samewise.frontends.graph import CHOICES, SchemaGraph
from samewise.frontends.written_facts import WrittenFacts
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import KNOWN_VALUES, UNKNOWN_TAG, Envelope, Guard, Node
from samewise.schema.subschemas import REFERENCES, Steps
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer

_TESTS = ("not", "if", "contains")
"""To loosen what lies under these would change the question that they ask."""
_CLOSING = ("additionalProperties", "unevaluatedProperties")
_MARKS = (KNOWN_VALUES, "modelAsString")
_MOST_PREFERRED = 32
"""In a longer `anyOf`, a value takes the first loosened branch that it passes."""


@dataclass(frozen=True, slots=True)
class _Choice:
    """An `anyOf` or `oneOf`."""

    holder: Node
    keyword: str
    branches: list[Node]
    key: str | None
    """Its tag, if it has one."""
    fallback: Node | None
    """The branch that already takes the other tags."""


def loosen(bundle: Bundle, others: Sequence[Node]) -> None:
    """Revises all that the roots and entries lead to, and the `others` likewise."""

    def is_marked() -> bool:
        return any(mark in top.document.source.text for top in bundle.documents for mark in _MARKS)

    is_tolerant = bundle.settings.reader == "tolerant"
    # An API has opened all of its files by now.
    if is_tolerant or is_marked() or not all(map(bundle.is_empty_root, bundle.roots)):
        loosening = _Loosening(bundle, others)
        if is_tolerant or is_marked():
            loosening.apply()


class _Loosening:
    """Everything is decided from the schemas as they were, and only then are they revised."""

    def __init__(self, bundle: Bundle, others: Sequence[Node]) -> None:
        self._bundle, self._graph = bundle, SchemaGraph(bundle)
        self._is_tolerant = bundle.settings.reader == "tolerant"
        self._edges = functools.cache(self._find_edges)
        self._written = WrittenFacts(self._edges)
        self._tops = [*bundle.roots, *(start.node for start in bundle.entries.values()), *others]
        for role in ("input", "output"):
            with suppress(SamewiseError, LookupError, TypeError, ValueError):
                self._tops.append(bundle.child(bundle.roots[0], "x-decision", role))
        self._nodes = self._below(self._tops)
        self._copies: dict[Node, Node] = {}
        self._changed: set[Node] = set()
        self._tested: set[Node] = set()
        self._links: dict[Node, dict[Steps, Node]] = {}
        """The subschemas that each revision gains, or has in place of its own."""

    def _find_edges(self, node: Node) -> dict[Steps, Node]:
        with suppress(SamewiseError, AttributeError):  # Compiling reports a bad reference.
            edges = dict(self._graph.edges(node))
            for word in (word for word in REFERENCES[1:] if word in node.keywords):
                edges[word,] = self._bundle.resolve(node, node.keywords[word], word)
            return edges
        return {}

    def _below(self, starts: Iterable[Node]) -> list[Node]:
        return reachable(starts, lambda node: self._edges(node).values())

    def apply(self) -> None:
        written = self._written
        tests = [inner for node in self._nodes for inner in written.under(node, *_TESTS)]
        values = reachable(
            self._tops, lambda n: (i for s, i in self._edges(n).items() if s[0] not in _TESTS)
        )
        own = [n for n in values if n.document.path and not self._bundle.is_empty_root(n)]
        choices = [self._choice(n, word) for n in own for word in CHOICES if word in n.keywords]
        frozen = self._dynamic([*tests, *(b for choice in choices for b in choice.branches)])
        choices = [choice for choice in choices if choice.holder not in frozen]
        tags = self._tag_members(choices)
        fixed = frozen | self._only_tags(tags, values)
        edits = {n: new for n in own if n not in fixed and (new := self._loosened(n)) is not None}
        growing = [c for c in choices if self._is_tolerant and c.key and not c.fallback]

        users: dict[Node, list[Node]] = {}
        for node in self._nodes:
            for inner in self._edges(node).values():
                users.setdefault(inner, []).append(node)
        starts = [*edits, *(choice.holder for choice in growing)]
        self._changed = set(reachable(starts, lambda node: users.get(node, ())))
        self._tested = set(self._below(tests))
        links = [
            (node, steps, self._exact(inner))
            for node in values
            for steps, inner in self._edges(node).items()
            if steps[0] in _TESTS or (inner in tags and inner not in fixed)
        ]
        links += (link for choice in choices for link in self._guarded(choice))

        for node, steps, inner in links:
            if inner is not self._edges(node).get(steps):
                self._links.setdefault(node, {})[steps] = inner
        for choice in growing:
            contents = edits.get(choice.holder, choice.holder.written)
            branches = [*contents[choice.keyword], self._unknown_branch(choice)]
            edits[choice.holder] = contents | {choice.keyword: branches}
        for node in dict.fromkeys([*edits, *self._links]):
            self._bundle.revise(node, edits.get(node, node.contents), self._links.get(node, {}))

    def _dynamic(self, starts: list[Node]) -> set[Node]:
        """What a dynamic reference may mean, where the reference must also be read strictly."""
        words = set(REFERENCES[1:])
        holders = [node for node in self._below(starts) if not words.isdisjoint(node.written)]
        if holders and self._is_tolerant:
            cause = "what this dynamic reference leads to is read strictly"
            self._bundle.warnings.append(str(holders[0].error(cause)))
        anchors = (a for n in self._nodes for a in self._bundle.dynamic_anchors(n).values())
        return set(self._below(anchors)) if holders else set()

    # Enums and closed objects

    def _loosened(self, node: Node) -> dict[str, Any] | None:
        keywords, contents = node.keywords, dict(node.written)
        may_open = self._is_tolerant and not isinstance(node.contents, Envelope)
        for keyword in _CLOSING if may_open else ():
            if keywords.get(keyword) is False:
                del contents[keyword]
        values = [] if "const" in keywords else keywords.get("enum", [])
        strings = [value for value in values if value is not None]
        azure, more = contents.get("x-ms-enum"), contents.get(KNOWN_VALUES)
        is_marked = more or (isinstance(azure, dict) and azure.get("modelAsString") is True)
        if (self._is_tolerant or is_marked) and {*map(type, strings)} == {str}:
            kinds = sorted(self._written.types(node))
            del contents["enum"]
            extra = [x for x in more if x not in values] if isinstance(more, list) else []
            contents |= {"type": kinds, KNOWN_VALUES: values + extra}
            if not kinds:
                return None
        for keyword in CHOICES if self._is_tolerant else ():
            if known := self._constants(node, keyword):
                steps, test = (keyword, len(contents[keyword])), {"enum": known}
                other = self._branch(node, steps, {"type": "string", "not": test})
                contents[keyword] = [*contents[keyword], other]
        return None if contents == node.written else contents

    def _constants(self, node: Node, keyword: str) -> list[str]:
        """The strings of a choice of `const`s, which is how an enum's values get descriptions."""
        branches = self._written.under(node, keyword)
        values = [b.keywords.get("const") for b in branches if self._written.types(b) != {"null"}]
        return [*map(str, values)] if len(values) > 1 and {*map(type, values)} == {str} else []

    # Tags

    def _choice(self, holder: Node, keyword: str) -> _Choice:
        written = self._written
        branches = written.under(holder, keyword)
        if branches and (barred := written.barred(branches[-1])):
            ((key, taken),) = barred.items()
            others = (written.tags(branch).get(key) for branch in branches[:-1])
            if all(values and values <= taken for values in others):
                return _Choice(holder, keyword, branches, key, branches[-1])
        return _Choice(holder, keyword, branches, written.tag_key(holder, branches), None)

    def _tag_members(self, choices: list[_Choice]) -> set[Node]:
        """The schemas that give each branch its tags. They stay closed."""
        written, found = self._written, set[Node]()
        for choice in (choice for choice in choices if choice.key):
            branches = [branch for branch in choice.branches if branch is not choice.fallback]
            inner = reachable(branches, lambda n: written.under(n, "$ref", "allOf", *CHOICES))
            for branch in [*branches, *(b for n in inner for b in written.under(n, *CHOICES))]:
                own = written.tags(branch).get(str(choice.key))
                for key, member in written.members(branch) if own else ():
                    if key == choice.key and written.strings(member) == own:
                        found.add(member)
        return found

    def _only_tags(self, tags: set[Node], values: list[Node]) -> set[Node]:
        """Those whose enums nothing else uses. The others get a strict copy."""
        within = {part for tag in tags for part in self._written.parts(tag)}
        used = {i for n in values if n not in within for i in self._edges(n).values()} - tags
        alone = (tag for tag in tags if used.isdisjoint(self._written.parts(tag)))
        return {part for tag in alone for part in self._written.parts(tag)}

    def _unknown_branch(self, choice: _Choice) -> Any:
        """Links a branch for the tags that no other has, and gives its contents."""
        holder, key = choice.holder, str(choice.key)
        known = {tag for b in choice.branches for tag in self._written.tags(b).get(key, ())}
        schema = _with_member(key, {"type": "string"})
        schema |= {"not": _with_member(key, {"enum": sorted(known)}), UNKNOWN_TAG: key}
        return self._branch(holder, (choice.keyword, len(choice.branches)), schema)

    def _branch(self, holder: Node, steps: Steps, schema: dict[str, Any]) -> Any:
        """Links one more branch to a choice, and gives its contents."""
        pointer, origin = (
            join_pointer(holder.pointer, *steps),
            join_pointer(holder.origin, steps[0]),
        )
        branch = self._graph.make(schema, holder.document, pointer, origin)
        self._links.setdefault(holder, {})[steps] = branch
        return branch.contents

    # Keeping branches apart

    def _exact(self, top: Node) -> Node:
        """The schema as it is written: itself, or a copy if loosening would reach it."""

        def onward(node: Node) -> list[Node]:
            inner = self._edges(node).values()
            return [n for n in inner if n in self._changed and n not in self._copies]

        if top in self._changed and top not in self._copies:
            fresh = reachable([top], onward)
            for node in fresh:
                # Under a test of the user's, a rule is still to be refused.
                gone = ("x-decision", "x-name", *(() if node in self._tested else ["x-invariants"]))
                contents = {k: v for k, v in node.written.items() if k not in gone}
                self._copies[node] = self._graph.copy(node, contents, "{} exact")
            for node in fresh:
                edges = self._edges(node).items()
                self._copies[node].links.update({s: self._copies.get(n, n) for s, n in edges})
        return self._copies.get(top, top)

    def _may_overlap(self, choice: _Choice, first: Node, second: Node) -> bool:
        written, key = self._written, str(choice.key)
        shared = written.types(first) & written.types(second)
        if choice.keyword == "anyOf":  # There only the type that it is read as can differ.
            shared &= {"object", "array"}
        if choice.key and "object" in shared:
            tags = (written.tags(branch).get(key) for branch in (first, second))
            is_needed = written.requires(first, key) or written.requires(second, key)
            if choice.fallback in (first, second) or (is_needed and next(tags) != next(tags)):
                shared -= {"object"}
        return bool(shared & {"object", "array", "string"})

    def _guarded(self, choice: _Choice) -> Iterable[tuple[Node, Steps, Node]]:
        """A loosened branch yields to one that passes as written, and then to earlier ones."""
        holder, branches, written = choice.holder, choice.branches, self._written
        is_exclusive = choice.keyword == "oneOf"
        is_apart = not is_exclusive and len(branches) > _MOST_PREFERRED
        for index, branch in enumerate(branches):
            if branch not in self._changed:
                continue
            rivals = [
                (row, other)
                for row, other in enumerate(() if is_apart else branches)
                if row != index and self._may_overlap(choice, branch, other)
            ]
            # An object does not take the first branch that it passes, so earlier ones count too.
            is_unordered = is_exclusive or "object" in written.types(branch)
            exact = [self._exact(other) for row, other in rivals if is_unordered or row > index]
            earlier = [
                b for row, b in rivals if is_exclusive and row < index and b in self._changed
            ]
            outranking: list[object] = [*exact] if is_exclusive else []
            if beaten := earlier if is_exclusive else exact:
                outranking.append(
                    Guard(branch.origin, {"anyOf": beaten, "not": self._exact(branch)})
                )
            schema: dict[str, Any] = {"not": {"anyOf": outranking}} if outranking else {}
            tags = written.tags(branch).get(str(choice.key))
            if tags and any(written.under(part, *CHOICES) for part in written.parts(branch)):
                # A union within would take its neighbours' tags for unknown ones.
                schema["properties"] = {choice.key: {"enum": sorted(tags)}}
            if schema:
                steps = choice.keyword, index
                guard = Guard(branch.origin, {"allOf": [branch], **schema})
                pointer = join_pointer(holder.pointer, *steps)
                yield holder, steps, self._graph.make(guard, holder.document, pointer, guard.origin)


def _with_member(key: str, schema: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "required": [key], "properties": {key: schema}}

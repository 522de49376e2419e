"""Tells which subschemas are written alike in both versions, so that they need no comparing."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from samewise.diff.schema_view import Schemas
from samewise.diff.versions import Version
from samewise.oracle.assertions import identity
from samewise.schema.nodes import Node
from samewise.schema.subschemas import DEFINITIONS, HOLDING, REFERENCES
from samewise.support.graphs import reachable
from samewise.support.identifiers import word_set

_Pair = tuple[Node, Node]

_PROSE = word_set("description example examples externalDocs $comment")
_NOT_FOLLOWED = frozenset({*REFERENCES[1:], "contentSchema"})
"""Keywords that lead to subschemas by other ways than the graph's edges."""
_ABSENT = object()


class Likeness:
    """Two subschemas are alike if they, and all that they lead to, differ only in their prose.

    It reads what the front ends have made, in which a discriminator's children and the schemas of
    other files are subschemas like any other. Under different settings nothing is alike.
    """

    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        # Where other files are found does not matter, as it is their schemas that are compared.
        settings = [replace(each.bundle.settings, ref_maps=()) for each in (old, new)]
        self._has_same_settings = settings[0] == settings[1]
        self._known: dict[_Pair, bool] = {}

    def holds(self, old: Schemas, new: Schemas) -> bool:
        """Whether each of the old subschemas is like the new one in its position."""
        is_possible = self._has_same_settings and len(old) == len(new)
        return is_possible and all(map(self._is_alike, zip(old, new, strict=True)))

    def _is_alike(self, start: _Pair) -> bool:
        if start in self._known:
            return self._known[start]
        users: dict[_Pair, list[_Pair]] = {}
        unlike: list[_Pair] = []

        def visit(pair: _Pair) -> Iterator[_Pair]:
            inner = [] if pair in self._known else self._inside(*pair)
            if inner is None or self._known.get(pair) is False:
                unlike.append(pair)
            for each in inner or ():
                users.setdefault(each, []).append(pair)
                yield each

        self._known |= dict.fromkeys(reachable([start], visit), True)
        self._known |= dict.fromkeys(reachable(unlike, lambda pair: users.get(pair, ())), False)
        return self._known[start]

    def _inside(self, old: Node, new: Node) -> list[_Pair] | None:
        """The pairs of their subschemas, or None if they differ in themselves."""
        if not (self._is_same_place(old, new) and _says_the_same(old, new)):
            return None
        pairs = []
        for was, now in zip_longest(self._old.graph.edges(old), self._new.graph.edges(new)):
            if not (was and now and was[0] == now[0]):
                return None
            pairs.append((was[1], now[1]))
        return pairs

    def _is_same_place(self, old: Node, new: Node) -> bool:
        if old.pointer != new.pointer or old.document.version != new.document.version:
            return False
        sources = old.document.source, new.document.source
        if sources[0] is self._old.root.document.source:
            return sources[1] is self._new.root.document.source
        paths = old.document.path, new.document.path
        return bool(paths[0] and paths[1] and paths[0].name == paths[1].name)


def _says_the_same(old: Node, new: Node) -> bool:
    """Whether their own members are equal, prose and subschemas aside."""
    before, after = old.contents, new.contents
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return before is after
    if old.dialect != new.dialect or not _NOT_FOLLOWED.isdisjoint(before):
        return False
    for keyword in (before.keys() | after.keys()) - _PROSE:
        was, now = before.get(keyword, _ABSENT), after.get(keyword, _ABSENT)
        if was is _ABSENT or now is _ABSENT:
            return False
        if type(was) is str and was == now:
            continue
        if keyword in HOLDING and _is_only_edges(old, keyword, was, now):
            continue
        if identity(was) != identity(now):
            return False
    return True


def _is_only_edges(node: Node, keyword: str, was: Any, now: Any) -> bool:
    """Whether the graph's edges say all that the keyword holds, in both versions."""
    if keyword in DEFINITIONS:
        return True  # They count only where a reference leads to them.
    is_applied = keyword != "dependencies" and keyword in node.keywords
    return is_applied and type(was) is type(now)

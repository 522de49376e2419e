"""Reads a version's schemas as they are written: their parts, members, items and branches."""

import functools
from collections.abc import Iterator
from typing import Any

from samewise.ir.checks import ALWAYS, CheckId, Kind
from samewise.ir.facts import Facts
from samewise.lower.checks.table import CheckTable
from samewise.schema.nodes import Node
from samewise.schema.subschemas import REFERENCES, held_by
from samewise.support.graphs import reachable
from samewise.support.json import split_pointer

Schemas = tuple[Node, ...]
"""Subschemas that all apply to one value."""

_HOLDERS = (["components", "schemas"], ["definitions"], ["$defs"])


class SchemaView:
    """Answers questions about one version's subschemas.

    It reads the subschemas themselves, since the checks keep no annotations for equal inline types.
    """

    def __init__(self, table: CheckTable) -> None:
        self._table, self._bundle = table, table.bundle
        self.facts = Facts.of(table.checks)
        self._checks: dict[Node | None, CheckId] = {}
        self._indexed = 0
        self.parts = functools.cache(self._parts)
        self.members = functools.cache(self._members)
        self.variants = functools.cache(self._variants)

    def check(self, node: Node) -> CheckId:
        """The node's check, or the one that passes everything if the node has none."""
        for check in range(self._indexed, len(self._table.nodes)):
            self._checks.setdefault(self._table.nodes[check], check)
        self._indexed = len(self._table.nodes)
        return self._checks.get(node, ALWAYS)

    def kinds(self, schemas: Schemas) -> Kind:
        """The kinds of value that can pass all of these schemas."""
        return self.facts.kinds_of(map(self.check, schemas))

    def _parts(self, schemas: Schemas) -> Schemas:
        """The schemas and all that they refer to or extend, nearest first."""

        def bases(node: Node) -> Iterator[Node]:
            for word in REFERENCES:
                if word in node.written and word in node.dialect.keywords:
                    yield self._bundle.resolve(node, node.written[word], word)
            yield from self.under((node,), "allOf")

        return tuple(reachable(schemas, bases))

    def under(self, parts: Schemas, keyword: str) -> Schemas:
        """The subschemas that these parts hold under one keyword."""
        return tuple(node for _, node in self.keyed(parts, keyword))

    def keyed(self, parts: Schemas, keyword: str) -> Iterator[tuple[str | int, Node]]:
        """The subschemas under a keyword, each with its key, its index or else the keyword."""
        for part in parts:
            if keyword in part.written and keyword in part.keywords:
                for steps, _ in held_by(keyword, part.written[keyword]):
                    yield steps[-1], self._bundle.child(part, *steps)

    def _members(self, parts: Schemas) -> dict[str, Schemas]:
        """The members that these parts declare."""
        found: dict[str, Schemas] = {}
        for key, node in self.keyed(parts, "properties"):
            found[str(key)] = (*found.get(str(key), ()), node)
        return found

    def item(self, parts: Schemas, index: int | None = None) -> Schemas:
        """The schemas of one item of an array; with None, of those after any tuple."""
        found: list[Node] = []
        for part in parts:
            held = dict(self.keyed((part,), "prefixItems")) | dict(self.keyed((part,), "items"))
            rest: Schemas = (held["items"],) if "items" in held else ()
            if isinstance(part.written.get("items"), list):
                rest = self.under((part,), "additionalItems")
            found += [held[index]] if index is not None and index in held else rest
        return tuple(found)

    def tuple_length(self, parts: Schemas) -> int:
        """The length of the longest tuple that these parts declare, or 0."""
        listed = (part.written.get(word) for part in parts for word in ("prefixItems", "items"))
        return max((len(each) for each in listed if isinstance(each, list)), default=0)

    def _variants(self, schemas: Schemas) -> list[Schemas]:
        """The parts that apply under each branch of a choice, and under each arm of a condition.

        Choices that stand side by side are taken one at a time, so the list grows as their sum.
        """
        seen: set[Node] = set()

        def expand(outer: Schemas, own: Schemas) -> Iterator[Schemas]:
            parts = tuple(dict.fromkeys((*outer, *own)))
            fresh = tuple(part for part in own if part not in outer)
            branches = (*self.under(fresh, "oneOf"), *self.under(fresh, "anyOf"))
            if not branches:
                yield parts
            words = "then", "else", "dependentSchemas", "dependencies"
            for inner in (*branches, *(arm for word in words for arm in self.under(fresh, word))):
                if inner not in seen:
                    seen.add(inner)
                    yield from expand(parts, self.parts((inner,)))

        return list(expand((), self.parts(schemas)))

    def any_parts(self, schemas: Schemas) -> Schemas:
        """Every subschema that may apply to the value, in any branch or condition."""
        return tuple(dict.fromkeys(part for each in self.variants(schemas) for part in each))


def stated(parts: Schemas, keyword: str) -> Any:
    """The keyword's value in the nearest part that has it, or None."""
    return next((part.written[keyword] for part in parts if keyword in part.written), None)


def holder_of(parts: Schemas, keyword: str) -> Node | None:
    """The nearest part that has the keyword."""
    return next((part for part in parts if keyword in part.written), None)


def definition_name(parts: Schemas) -> str | None:
    """The key of the nearest part that is a component or a definition."""
    steps = (split_pointer(part.origin) for part in parts)
    return next((each[-1] for each in steps if each[:-1] in _HOLDERS), None)

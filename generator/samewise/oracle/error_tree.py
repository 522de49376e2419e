"""Holds every error of a document in space that grows no faster than the document."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Self

from samewise.support.json import join_pointer, split_pointer
from samewise.support.refusals import MAX_PATH_BYTES

_MOST_LISTED = 2 * MAX_PATH_BYTES
"""Characters of paths. It is more than a refusal gives, so that most lists of errors are whole."""


@dataclass(slots=True, eq=False)
class ErrorTree:
    """The keywords reported at one value, and the errors below it. Paths share their steps."""

    keywords: set[str] = field(default_factory=set)
    below: dict[str, "ErrorTree"] = field(default_factory=dict)

    @classmethod
    def of(cls, paths: Iterable[Iterable[str | int]], keyword: str) -> Self:
        """A tree with one error of this keyword at each of the paths."""
        root = cls()
        for path in paths:
            tree: ErrorTree = root
            for step in path:
                tree = tree.at(step)
            tree.keywords.add(keyword)
        return root

    def at(self, step: str | int) -> "ErrorTree":
        """The tree for a member or item, which is made if it is not there yet."""
        if (name := str(step)) not in self.below:
            self.below[name] = ErrorTree()
        return self.below[name]

    def has(self, path: str, keyword: str) -> bool:
        steps = split_pointer(path)
        tree = self if join_pointer("", *steps) == path else None
        for step in steps:
            tree = tree and tree.below.get(step)
        return tree is not None and keyword in tree.keywords

    def count(self) -> int:
        return sum(len(tree.keywords) for _, tree in self._walk())

    def listed(self) -> tuple[list[tuple[str, str]], bool]:
        """As many errors as fit, as (path, keyword) and sorted; and whether those are all."""
        found: list[tuple[str, str]] = []
        size = 0
        for steps, tree in self._walk():
            if tree.keywords:
                if size > _MOST_LISTED:
                    return sorted(found), False
                path = join_pointer("", *steps)
                found += ((path, keyword) for keyword in tree.keywords)
                size += len(path)
        return sorted(found), True

    def _walk(self) -> Iterator[tuple[tuple[str, ...], "ErrorTree"]]:
        pending: list[tuple[tuple[str, ...], ErrorTree]] = [((), self)]
        while pending:
            yield (place := pending.pop())
            steps, tree = place
            pending += (((*steps, step), inner) for step, inner in tree.below.items())

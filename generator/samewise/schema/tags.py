"""Works out which member tells the branches of a choice apart.

The front ends ask this of schemas as they are written, and the compiler of checks.
"""

from collections.abc import Iterable, Iterator, Sequence

Tags = dict[str, frozenset[str]]
"""Members that, where an object has them, hold one of a few strings."""


def of_all(parts: Iterable[Tags]) -> Tags:
    """The tags of an object that passes every one of these parts."""
    tags: Tags = {}
    for part in parts:
        for key, values in part.items():
            tags[key] = tags.get(key, values) & values
    return tags


def of_any(branches: Sequence[Tags]) -> Tags:
    """The tags of an object that passes at least one of these branches."""
    return {key: frozenset[str]().union(*(b[key] for b in branches)) for key in _shared(branches)}


def telling_keys(branches: Sequence[Tags]) -> Iterator[tuple[str, int]]:
    """Each member that sorts the branches into groups with no tag in common, and how many."""
    for key in _shared(branches):
        groups = {branch[key] for branch in branches}
        if sum(map(len, groups)) == len(frozenset[str]().union(*groups)):
            yield key, len(groups)


def _shared(branches: Sequence[Tags]) -> list[str]:
    return [key for key in branches[0] if all(key in b for b in branches)] if branches else []

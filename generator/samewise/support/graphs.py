"""Two walks over a graph that is given by its successor function."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """The starts and every node that can be reached from them, in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for successor in successors(node):
            if successor not in seen:
                seen.add(successor)
                found.append(successor)
    return found


def components(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """The strongly connected components, each after those that it leads to."""
    done: list[list[T]] = []
    stack: list[T] = []
    low: dict[T, float] = {}

    def visit(node: T) -> float:
        if node not in low:
            height = low[node] = len(stack)
            stack.append(node)
            for successor in successors(node):
                low[node] = min(visit(successor), low[node])
            if low[node] == height:
                done.append(stack[height:])
                del stack[height:]
                low.update(dict.fromkeys(done[-1], float("inf")))
        return low[node]

    for start in starts:
        visit(start)
    return done

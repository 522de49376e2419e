"""Gives Go's regexp the patterns whose table of states would be large."""

from dataclasses import replace
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import PatternOps
from samewise.code.nodes import Expr
from samewise.code.operations import CodeOperation, Groups
from samewise.emit.patterns import StateTables
from samewise.regex import tree
from samewise.regex.parser import is_plain
from samewise.regex.printer import ASCII_CLASSES, ECMASCRIPT, Engine, spell
from samewise.regex.routes import Route
from samewise.targets.go.operations import RegexpOps

_RE2 = Engine(lambda code: f"\\x{{{code:x}}}", ECMASCRIPT.edges, ASCII_CLASSES, unsafe="`")
_MAX_COUNT = 1000
"""regexp's limit on a repeat count, and on the product of nested ones."""


class TablesOrRegexp(StateTables):
    """A pattern with no table goes to the standard library, if that has all that it uses."""

    OPERATIONS: ClassVar[Groups] = (RegexpOps,)

    def _without_table(self, pattern: tree.Term) -> tuple[Expr, CodeOperation]:
        if not is_plain(pattern):
            return super()._without_table(pattern)
        source = ir.Literal(f"`{spell(_within_limit(pattern)[0], _RE2)}`")
        return self.lang.op(RegexpOps.COMPILE, source), PatternOps.MATCHES[Route.NATIVE]


def _within_limit(term: tree.Term) -> tuple[tree.Term, int]:
    """The term with large counts split into several repeats, and its product of nested counts."""
    match term:
        case tree.Series(items) | tree.Either(items):
            parts = [_within_limit(item) for item in items]
            return type(term)(tuple(part for part, _ in parts)), max([1, *(n for _, n in parts)])
        case tree.Repeat(item, least, most):
            item, weight = _within_limit(item)
            room = _MAX_COUNT // weight
            if max(least, most or 0) <= room:
                return replace(term, item=item), weight * max(least, most or 0, 1)
            pieces = [tree.Repeat(item, count, count) for count in _chunks(least, room)]
            optional = [None] if most is None else _chunks(most - least, room)
            return tree.Series(
                (*pieces, *(tree.Repeat(item, 0, count) for count in optional))
            ), weight * room
        case _:
            return term, 1


def _chunks(total: int, size: int) -> list[int]:
    return [min(size, total - done) for done in range(0, total, size)]

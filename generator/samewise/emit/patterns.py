"""The strategies that run a pattern: each builds the test, and the constants that it needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import PatternOps
from samewise.code.catalogue.strategies import HostEngineOps, StateTableOps
from samewise.code.nodes import Expr, Symbol
from samewise.code.operations import CodeOperation, Groups
from samewise.emit.language import Language
from samewise.emit.module import draft
from samewise.regex import routes
from samewise.regex.automaton import automaton
from samewise.regex.program import Program
from samewise.regex.routes import Route
from samewise.regex.tree import Pattern, Series, Term, needs_backtracking

Declare = Callable[[Iterable[str], ir.Global], Symbol]
"""Gives a constant the first of some names that is free, and puts it in a file."""


class PatternEngine(ABC):
    """Runs a pattern the quick way where it can, and otherwise with the runtime's matchers."""

    OPERATIONS: ClassVar[Groups] = (PatternOps,)

    def __init__(self, lang: Language) -> None:
        self.lang = lang

    def matches(
        self, declare: Declare, text: Expr, pattern: Pattern, labels: Iterable[str]
    ) -> Expr:
        """Whether the text matches the pattern. `labels` are the names to try for its constant."""
        if pattern.tree == Series(()):
            return ir.TRUE
        parts, names, found = routes.parts(pattern.tree), list(labels), []
        for index, (term, negated) in enumerate(parts, 1):
            matcher, run = self._compiled(term)
            doc = "matches" if len(parts) == 1 else f"matches part {index} of {len(parts)} of"
            wishes = [f"{name} {'exclusion' if negated else 'lookahead'}" for name in names]
            constant = draft(matcher, doc, f"/{pattern.source}/")
            symbol = declare(wishes if index < len(parts) else names, constant)
            test = self.lang.op(run, symbol, text)
            found.append(ir.negate(test) if negated else test)
        return ir.every(found)

    @abstractmethod
    def _compiled(self, pattern: Term) -> tuple[Expr, CodeOperation]:
        """The constant for a pattern, and the operation that runs it."""

    def _by_runtime(self, pattern: Term) -> tuple[Expr, CodeOperation]:
        route = Route.BACKTRACKER if needs_backtracking(pattern) else Route.AUTOMATON
        return self._program(PatternOps.MATCHER[route], pattern), PatternOps.MATCHES[route]

    def _program(self, matcher: CodeOperation, pattern: Term, native: Expr | None = None) -> Expr:
        program = routes.program(pattern)
        code, *sets = map(self._numbers, (self._code(program), *program.bounds))
        rows = (self.lang.op(PatternOps.NUMBERS, ends) for ends in sets)
        return self.lang.op(matcher, code, native or program.slots, *rows)

    def _code(self, program: Program) -> Sequence[int]:
        """The program's instructions, as the language's matchers read them."""
        return program.code

    def _numbers(self, numbers: Sequence[int]) -> Expr:
        """The items of a list of numbers."""
        return ir.Literal(", ".join(map(str, numbers)))


class HostEngine(PatternEngine):
    """The language's own engine backtracks, so it gets only the patterns that are proven safe."""

    OPERATIONS: ClassVar[Groups] = (HostEngineOps,)

    def _compiled(self, pattern: Term) -> tuple[Expr, CodeOperation]:
        route = self._route(pattern)
        if route is Route.NATIVE:
            return self._native(pattern), PatternOps.MATCHES[route]
        if route is Route.NATIVE_IF_SHORT:
            matcher = self._program(HostEngineOps.SHORT_MATCHER, pattern, self._native(pattern))
            return matcher, HostEngineOps.SHORT_MATCHES
        return self._by_runtime(pattern)

    @abstractmethod
    def _route(self, pattern: Term) -> Route:
        """How far the language's engine can be trusted with the pattern."""

    @abstractmethod
    def _native(self, pattern: Term) -> Expr:
        """The pattern, compiled for the language's engine."""


class StateTables(PatternEngine):
    """A pattern becomes a table of states, where that is small."""

    OPERATIONS: ClassVar[Groups] = (StateTableOps,)

    def _compiled(self, pattern: Term) -> tuple[Expr, CodeOperation]:
        if not (small := automaton(pattern)):
            return self._without_table(pattern)
        states = self._digits(state for row in small.table for state in row)
        parts = self._numbers(small.starts), self._digits(small.columns), states
        return self.lang.op(StateTableOps.TABLE, *parts), PatternOps.MATCHES[Route.NATIVE]

    def _without_table(self, pattern: Term) -> tuple[Expr, CodeOperation]:
        return self._by_runtime(pattern)

    def _digits(self, numbers: Iterable[int]) -> Expr:
        """Small numbers as a string, counting from #."""
        return self.lang.literal("".join(chr(ord("#") + number) for number in numbers))

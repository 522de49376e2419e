"""What the compiled languages share: checks run on a tape of tokens, and a model is then built."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import assert_never

from samewise.codegen import code as ir
from samewise.codegen.code import Block, Expr, Symbol
from samewise.codegen.language import CodecParts, Language
from samewise.ir import shapes as s
from samewise.ir.checks import NUMBER, Comparison, Kind, Value
from samewise.regex.automaton import automaton
from samewise.regex.routes import Route
from samewise.regex.tree import Term, needs_backtracking
from samewise.support.json import SAFE_MAX

_MOST_UNCOUNTED = 64
"""The bytes of a model that stay in proportion even to the text `{},`."""


class TapeLanguage(Language):
    """A language in which every named type is its own, and a value is a place on the tape."""

    def type(self, shape: s.Shape) -> Expr:
        match shape:
            case s.AnyValue():
                return self.type(s.NULL)
            case s.Scalar(name) | s.Const(_, s.Scalar(name)):
                return self.op(f"scalar_type {name}")
            case s.ListOf(item):
                return self.op("list_type", self.type(item))
            case s.MapOf(item, s.Named() as key):
                return self.op("map_type keyed", self.type(item), self.type(key))
            case s.MapOf(item):
                return self.op("map_type", self.type(item))
            case s.Nullable(item):
                return self.op(f"held_type {self.boxing(item)}", self.type(item))
            case s.Named(type_id):
                return self.named(type_id)
            case _:
                assert_never(shape)

    def codec(self, shape: s.Shape, parts: CodecParts) -> Expr:
        assert parts.reader and parts.writer
        return self.op("codec", self.type(shape), parts.check, parts.reader, parts.writer)

    def before_reading(self, shape: s.Shape, reader: Callable[[], Symbol]) -> Block:
        """Counts the memory of a wide model, which has a slot for each member that is absent."""
        body = self.body(shape)
        size = self.slot_bytes(body) if body else 0
        return (ir.Do(self.op("reserve", size)),) if size > _MOST_UNCOUNTED else ()

    def slot_bytes(self, body: s.Body) -> int:
        """Roughly what a model takes with nothing set, where the compiler cannot be asked."""
        return 0

    # Reading a record or tuple

    @abstractmethod
    def start(self, owner: s.TypeId) -> Block:
        """Declares what gathers its fields."""

    @abstractmethod
    def store(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement: ...

    @abstractmethod
    def finish(self, owner: s.TypeId) -> Expr:
        """The model; `m`, if the fields were stored in it."""

    # Conditions

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        if wanted.kind == Kind.BOOLEAN:
            return self.op("is_truth", value, self.literal(wanted.json))
        if wanted.kind != NUMBER:
            return self.is_kind(value, wanted.kind)
        assert isinstance(wanted.json, int | float)
        return ir.every([self.is_kind(value, NUMBER), self.bound(value, "==", wanted.json)])

    def double(self, number: int | float) -> Expr:
        """A number that is compared with a double."""
        return self.literal(number)

    def bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        if abs(limit) <= SAFE_MAX:
            return self.op(op, self.op("number", value), self.double(limit))
        order = self.op("compare", value, self.literal(float(limit)), str(int(limit)))
        return self.op(op, order, 0)

    def native_pattern(self, pattern: Term) -> tuple[Route, Expr | None]:
        """A table of states, where that is small."""
        if small := automaton(pattern):
            table = self._digits(state for row in small.table for state in row)
            parts = self.numbers(small.starts), self._digits(small.columns), table
            return Route.NATIVE, self.op("matcher table", *parts)
        return Route.BACKTRACKER if needs_backtracking(pattern) else Route.AUTOMATON, None

    def _digits(self, numbers: Iterable[int]) -> Expr:
        """Small numbers as a string, counting from #."""
        return self.literal("".join(chr(ord("#") + number) for number in numbers))

"""What checks and readers ask of their input, wherever it comes from."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps, ValueOps
from samewise.code.catalogue.strategies import CursorOps, KindOps
from samewise.code.nodes import Block, Expr, I, K, Symbol, X
from samewise.code.operations import Family, Groups
from samewise.emit.language import Language
from samewise.ir.checks import Comparison, Kind, Value, kind_names
from samewise.support.json import SAFE_MAX
from samewise.support.numbers import fits_double


def is_plain(number: int | float) -> bool:
    """Whether the number is below 2^53 and fits a double, so that a literal can stand for it."""
    return abs(number) <= SAFE_MAX and fits_double(number)


class InputSource(ABC):
    """Builds the conditions on a parsed value, and the loops over one."""

    OPERATIONS: ClassVar[Groups] = (ValueOps,)
    MOST_COMPARED: ClassVar[int]
    """Up to this many strings are compared one by one. More go in a set."""

    def __init__(self, lang: Language) -> None:
        self.lang = lang

    @abstractmethod
    def is_kind(self, value: Expr, kinds: Kind) -> Expr:
        """Whether the value is of one of these kinds."""

    @abstractmethod
    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        """Whether the value is this null or boolean, or this number that `is_plain`."""

    @abstractmethod
    def _plain_bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        """As `bound`, for a limit that can be written as a double."""

    def bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        """Compares a value that is a number with a limit, exactly."""
        if is_plain(limit):
            return self._plain_bound(value, op, limit)
        nearest = self.lang.literal(float(limit))
        order = self.lang.op(ValueOps.COMPARE_EXACTLY, value, nearest, repr(limit))
        return self.lang.op(SyntaxOps.COMPARE[op], order, 0)

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        """Compares the size of a string, array or object with a limit."""
        size = self.lang.op(ValueOps.SIZE[kind_names(kind)[0]], value)
        return self.lang.op(SyntaxOps.COMPARE[op], size, limit)

    def has(self, value: Expr, key: str) -> Expr:
        """Whether an object has a member, where the code has just tested that it is an object."""
        return self.lang.op(ValueOps.HAS, value, key)

    def has_member(self, value: Expr, key: str) -> Expr:
        """Whether an object has a member, where no type checker has seen that it is an object."""
        return self.has(value, key)

    def missing(self, keyword: str, keys: Sequence[str]) -> Expr:
        """The fault that the object `v` lacks some of these keys."""
        return self.lang.op(CheckOps.MISSING, keyword, *keys)

    # Lists of values

    def value_set(self, values: Sequence[Value]) -> Expr:
        """A constant set of any JSON values."""
        return self.lang.op(ValueOps.VALUE_SET, f"[{','.join(value.text for value in values)}]")

    def string_set(self, strings: Sequence[str]) -> Expr:
        """A constant set of strings."""
        return self.lang.op(ValueOps.STRING_SET, *strings)

    def is_one_of(self, text: Expr, strings: Sequence[str], is_string: Expr) -> Expr:
        """Compares a value's text with a few strings. `is_string` tests that it has a text."""
        return ir.some(self.lang.op(SyntaxOps.TEXT_EQUALS, text, string) for string in strings)

    def is_in_set(self, text: Expr, strings: Symbol, is_string: Expr) -> Expr:
        """Looks a value's text up in a `string_set`. `is_string` tests that it has a text."""
        return self.lang.op(ValueOps.IN_STRING_SET, strings, text)

    def is_tag_text(self, tag: Expr) -> Expr:
        """What must hold of a `ValueOps.TAG` before it can be looked up among strings."""
        return ir.TRUE

    # Loops, which bind only the locals that their bodies use

    def each_member(self, body: Block) -> Block:
        """Runs the body on each member of the object `v`, with the key `k` and the member `x`."""
        return self._loop(ValueOps.EACH_MEMBER, K, body)

    def each_item(self, body: Block) -> Block:
        """Runs the body on each item of the array `v`, with the index `i` and the item `x`."""
        return self._loop(ValueOps.EACH_ITEM, I, body)

    def _loop(self, head: Family[str], step: Symbol, body: Block) -> Block:
        if not body:
            return ()
        lang, has_value = self.lang, ir.uses(body, X)
        if has_value and (current := self._current(step)):
            body = (ir.Let(X, current, role=ir.Role.PARSED_VALUE), *body)
        bound = ("both" if has_value else "step") if ir.uses(body, step) else "value"
        names = lang.parameter(step, body), lang.parameter(X, body)
        return (ir.Loop(lang.op(head[bound], *names), body),)

    def _current(self, step: Symbol) -> Expr | None:
        """The member or item that a loop is at, if its head binds only the key or index."""
        return None


class KindByKind(InputSource):
    """A source that asks a value about one kind at a time."""

    OPERATIONS: ClassVar[Groups] = (KindOps,)

    def is_kind(self, value: Expr, kinds: Kind) -> Expr:
        return ir.some(self.lang.op(KindOps.IS[name], value) for name in kind_names(kinds))


class KeyCursor(InputSource):
    """A source whose loop over an object binds only the key."""

    OPERATIONS: ClassVar[Groups] = (CursorOps,)

    def _current(self, step: Symbol) -> Expr | None:
        return self.lang.op(CursorOps.CURRENT_MEMBER) if step is K else None

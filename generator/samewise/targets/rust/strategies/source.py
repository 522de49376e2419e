"""Rust's tape and tables, on which a parsed value is a `JsonNode`."""

from collections.abc import Sequence

from samewise.code import nodes as ir
from samewise.code.nodes import Expr
from samewise.emit.patterns import StateTables
from samewise.emit.sources.tape import CountedTape
from samewise.emit.type_systems.wrappers import MOST_COUNTED
from samewise.targets.rust.language import Rust


class RustTape(CountedTape):
    """Strings are matched by patterns, and a set of them is a sorted slice."""

    MOST_COMPARED = 24
    lang: Rust

    def string_set(self, strings: Sequence[str]) -> Expr:
        return super().string_set(sorted(strings))

    def is_one_of(self, text: Expr, strings: Sequence[str], is_string: Expr) -> Expr:
        labels = [self.lang.literal(string) for string in strings]
        return ir.every([is_string, self.lang.label_test(text, labels)]) if labels else ir.FALSE

    def _double(self, number: int | float) -> Expr:
        return self.lang.literal(float(number))


class ClampedTables(StateTables):
    """No number in a table is wider than an `i32`."""

    def _numbers(self, numbers: Sequence[int]) -> Expr:
        return super()._numbers([min(number, MOST_COUNTED) for number in numbers])

"""Python's input, the dicts and lists that `json.loads` gives, and its engine for patterns."""

import functools
from collections.abc import Iterable, Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.nodes import Expr, Symbol
from samewise.code.operations import Groups
from samewise.emit.patterns import Declare, HostEngine
from samewise.emit.sources.tree import TreeSource
from samewise.ir.checks import NUMBER, Comparison, Format, Kind, Value
from samewise.regex.printer import ASCII_CLASSES, ECMASCRIPT, Engine, spell
from samewise.regex.routes import Route, route
from samewise.regex.tree import Pattern, Term
from samewise.targets.python.operations import DictTreeOps, ReOps

_RE = Engine(
    code_point=lambda c: ECMASCRIPT.code_point(c) if c < 65536 else f"\\U{c:08x}",
    # Before 3.14, \B does not match in an empty string.
    edges={"start": "^", "end": "\\Z", "boundary": "\\b", "inside": "(?!\\b)"},
    classes=ASCII_CLASSES,
    unsafe='"',
)


class DictTree(TreeSource):
    """A boolean equals 0 or 1, and a dict or list cannot be looked up in a set."""

    OPERATIONS: ClassVar[Groups] = (DictTreeOps,)
    MOST_COMPARED = 3

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        if wanted.kind != NUMBER:
            return self.lang.op(DictTreeOps.IS, value, self.lang.literal(wanted.json))
        could_be_boolean = self.is_kind(value, Kind.BOOLEAN) if wanted.json in (0, 1) else ir.FALSE
        return ir.every([ir.negate(could_be_boolean), super().is_literal(value, wanted)])

    def bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        if isinstance(limit, int):  # Every parsed number compares exactly with an int of any size.
            return self._plain_bound(value, op, limit)
        return super().bound(value, op, limit)

    def is_one_of(self, text: Expr, strings: Sequence[str], is_string: Expr) -> Expr:
        if len(strings) > 1:
            return self.lang.op(DictTreeOps.IS_AMONG, text, *strings)
        return super().is_one_of(text, strings, is_string)

    def is_in_set(self, text: Expr, strings: Symbol, is_string: Expr) -> Expr:
        return ir.every([is_string, super().is_in_set(text, strings, is_string)])

    def is_tag_text(self, tag: Expr) -> Expr:
        return self.is_kind(tag, Kind.STRING)


class ReEngine(HostEngine):
    """The standard library's `re`."""

    OPERATIONS: ClassVar[Groups] = (ReOps,)

    @functools.cached_property
    def _base64(self) -> set[str]:
        """The source of the pattern for the format `byte`, if the contract checks that."""
        assertions = (a for check in self.lang.contract.checks for a in check.assertions)
        return {a.pattern.source for a in assertions if isinstance(a, Format) and a.name == "byte"}

    def matches(
        self, declare: Declare, text: Expr, pattern: Pattern, labels: Iterable[str]
    ) -> Expr:
        # Base64 is often too long for `re`, and our automaton would take a second for a few MB.
        if pattern.source in self._base64:
            return self.lang.op(ReOps.IS_BASE64, text)
        return super().matches(declare, text, pattern, labels)

    def _route(self, pattern: Term) -> Route:
        return route(pattern)

    def _native(self, pattern: Term) -> Expr:
        return self.lang.op(ReOps.COMPILE, ir.Literal(f'r"{spell(pattern, _RE)}"'))

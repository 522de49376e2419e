"""TypeScript's input, the objects that `JSON.parse` gives, and how checks go over them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, ValueOps
from samewise.code.nodes import Block, Expr, Symbol
from samewise.code.operations import Groups
from samewise.emit.checks.members import FetchingChecks, VisitingChecks
from samewise.emit.module import draft
from samewise.emit.patterns import HostEngine
from samewise.emit.sources.source import KeyCursor
from samewise.emit.sources.tree import TreeSource
from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Comparison, Kind, Value
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.regex.program import Opcode, Program
from samewise.regex.routes import Route, route
from samewise.regex.tree import Chars, Edge, Term, needs_backtracking, walk
from samewise.targets.typescript.language import INHERITED
from samewise.targets.typescript.literals import has_literal
from samewise.targets.typescript.operations import ObjectTreeOps

_MOST_FETCHED = 12
_MOST_SWITCHED = 32


class ObjectTree(TreeSource, KeyCursor):
    """An object inherits some keys, and a string's length is in UTF-16 units."""

    OPERATIONS: ClassVar[Groups] = (ObjectTreeOps,)
    MOST_COMPARED = 4

    def has(self, value: Expr, key: str) -> Expr:
        if key in INHERITED:
            return self.lang.op(ObjectTreeOps.HAS_OWN["inherited"], value, key)
        return super().has(value, key)

    def has_member(self, value: Expr, key: str) -> Expr:
        return self.lang.op(ObjectTreeOps.HAS_OWN["unknown"], value, key)

    def value_set(self, values: Sequence[Value]) -> Expr:
        listed = [value.json for value in values]
        if has_literal(listed):
            return self.lang.op(ValueOps.VALUE_SET, self.lang.literal(listed))
        return self.lang.op(ObjectTreeOps.PARSED_SET, f"[{','.join(v.text for v in values)}]")

    def _plain_bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        # An operator would throw on a Decimal.
        order = self.lang.op(ObjectTreeOps.ORDER, value, self.lang.literal(limit))
        return self.lang.op(SyntaxOps.COMPARE[op], order, 0)

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        lang, exact = self.lang, super().size(value, kind, op, limit)
        if kind != Kind.STRING:
            return exact
        compare, units = SyntaxOps.COMPARE[op], lang.op(ValueOps.SIZE["array"], value)
        if limit <= (op == ">="):
            return lang.op(compare, units, limit)
        # A code point is one or two UTF-16 units, so the length often settles it.
        return ir.some([lang.op(compare, units, limit if op == "<=" else 2 * limit), exact])

    def _current(self, step: Symbol) -> Expr | None:
        return self.lang.op(ObjectTreeOps.CURRENT_ITEM) if step is ir.I else super()._current(step)


class FetchingOrVisiting(FetchingChecks, VisitingChecks):
    """Looks up the members of an open object that declares few, and visits any other."""

    def _named_members(
        self, members: c.Members, required: Sequence[str], rest: Block, place: CheckId
    ) -> Block:
        if rest or len(members.named) > _MOST_FETCHED:
            return VisitingChecks._named_members(self, members, required, rest, place)
        return FetchingChecks._named_members(self, members, required, rest, place)

    def _switch_on_key(
        self, cases: Mapping[Block, Sequence[str]], rest: Block, place: CheckId
    ) -> ir.Switch:
        """V8 compares a switch's strings one by one, so many keys are looked up in a table."""
        if sum(map(len, cases.values())) <= _MOST_SWITCHED:
            return super()._switch_on_key(cases, rest, place)
        lang, places = self.lang, self.conditions.places
        groups = lang.op(ObjectTreeOps.KEY_GROUPS, lang.literal([[*k] for k in cases.values()]))
        doc = "gives the case of each key that is declared at"
        table = self.module.constant(
            places.labels(place, "{} cases"), draft(groups, doc, places.source(place))
        )
        arms = tuple(((lang.literal(index),), body) for index, body in enumerate(cases))
        return ir.Switch(lang.op(ObjectTreeOps.GROUP_OF_KEY, table), arms, rest)


class RegExpEngine(HostEngine):
    """JavaScript's own regular expressions, as V8 runs them."""

    def _route(self, pattern: Term) -> Route:
        if Edge("inside") in walk(pattern):  # V8 would also find it inside a surrogate pair.
            return Route.BACKTRACKER if needs_backtracking(pattern) else Route.AUTOMATON
        # With `u`, V8 remembers a choice for each character that a loop takes.
        is_wide = _needs_unicode_flag(pattern)
        return route(pattern, lambda loop: not is_wide and loop.least <= 1 and loop.most is None)

    def _code(self, program: Program) -> Sequence[int]:
        """Targets count from their instruction. That makes them short and alike in a bundle."""
        code = [*program.code]
        for at in range(0, len(code), 3):
            if code[at] in (Opcode.SPLIT, Opcode.JUMP):
                code[at + 1] -= at // 3
            if code[at] == Opcode.SPLIT:
                code[at + 2] -= at // 3
        return code

    def _native(self, pattern: Term) -> Expr:
        source = spell(pattern, ECMASCRIPT) or "(?:)"
        return ir.Literal(f"/{source}/{'u' * _needs_unicode_flag(pattern)}")


def _needs_unicode_flag(pattern: Term) -> bool:
    sets = [term.ranges for term in walk(pattern) if isinstance(term, Chars)]
    spans = (span for ranges in sets for span in ranges)
    return not all(sets) or any(high > 0xFFFF or low < 0xD800 < high for low, high in spans)

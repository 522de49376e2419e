"""Type-checks a rule, and turns its syntax into the typed tree."""

import difflib
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.rules import Expr
from samewise.lower.cel.operators import binary, function, strictly, unify
from samewise.lower.cel.parser import LITERALS, RESERVED, RuleSourceError, Syntax, string_value
from samewise.lower.cel.types import BOOL, DOUBLE, EMPTY, INT, STRING, Types
from samewise.support.json import INT64_MAX, INT64_MIN
from samewise.support.numbers import NumberRefused, json_literal, read_number

_WORDS = {
    "true": t.Constant(BOOL, True),
    "false": t.Constant(BOOL, False),
    "null": t.Constant(s.NULL, None),
}
_MACROS = ("all", "exists", "exists_one", "filter", "map")


@dataclass(frozen=True, slots=True)
class Checker:
    """Checks the expressions at one place in a rule, with the variables in scope there."""

    types: Types
    variables: Mapping[str, t.Variable]
    present: frozenset[Expr] = frozenset()
    """What is known here: `has()` tests that are true, and tests for null that are false."""

    def test(self, node: Syntax) -> Expr:
        """The typed tree of an expression that has to be a condition."""
        return self.types.coerce(self.check(node), BOOL, node.at)

    def check(self, node: Syntax) -> Expr:
        """The typed tree of an expression. A type error is raised with its place in the rule."""
        inner = node.children
        match node.kind:
            case "int" | "double":
                return _number(node, 1)
            case "string":
                return t.Constant(STRING, string_value(node))
            case "name":
                return _WORDS.get(node.text) or self._variable(node)
            case "list":
                items = [self.check(item) for item in inner]
                shape, items = unify(self.types, items, node) if items else (EMPTY.item, [])
                return t.MakeList(s.ListOf(shape), tuple(items))
            case "prefix" if node.text == "!":
                return t.Call(BOOL, "!", (self.test(inner[0]),))
            case "prefix" if inner[0].kind in ("int", "double") and node.is_sign:
                return _number(inner[0], -1)
            case "prefix":
                return function(self.types, node, "negate", [self.check(inner[0])])
            case "binary" if node.text in ("&&", "||"):
                left = self.test(inner[0])
                right = self._knowing(left, node.text == "&&").test(inner[1])
                return t.Logic(BOOL, "&&" if node.text == "&&" else "||", left, right)
            case "binary":
                return binary(self.types, node, self.check(inner[0]), self.check(inner[1]))
            case "conditional":
                condition = self.test(inner[0])
                then = self._knowing(condition, True).check(inner[1])
                otherwise = self._knowing(condition, False).check(inner[2])
                shape, arms = unify(self.types, [then, otherwise], node)
                return t.Conditional(shape, condition, *arms)
            case "select":
                _refuse_literal(node)
                owner = self.types.plain(self.check(inner[0]), inner[0].at, union=True)
                return self._select(owner, node.text, node.at)
            case "index":
                return self._index(node)
            case _:
                return self._call(node)

    def _plain(self, node: Syntax) -> Expr:
        return self.types.plain(self.check(node), node.at)

    def _knowing(self, condition: Expr, outcome: bool) -> "Checker":
        """The checker for code that runs only once `condition` has come out this way."""
        if t.can_fail(condition):
            return self  # `&&` goes on past an error, which vouches for nothing.
        return replace(self, present=self.present | t.vouched(condition, outcome))

    def _variable(self, node: Syntax) -> t.Variable:
        if node.text not in self.variables:
            hint = _suggest(node.text, list(self.variables))
            raise RuleSourceError(node.at, f"unknown name {node.text!r}{hint}")
        return self.variables[node.text]

    def _field(self, owner: Expr, key: str, at: int) -> t.Has:
        record = self.types.body(owner.type)
        if not isinstance(record, s.Record) or not isinstance(owner.type, s.Named):
            raise RuleSourceError(at, f"{self.types.describe(owner.type)} has no members")
        fields = {field.key: field for field in record.fields}
        if key not in fields:
            hint = _suggest(key, list(fields))
            raise RuleSourceError(
                at, f"{self.types.describe(owner.type)} has no member {key!r}{hint}"
            )
        if fields[key].guard is not None:
            raise RuleSourceError(at, f"only some branches declare {key!r}; declare it beside them")
        return t.Has(BOOL, owner, owner.type.id, fields[key])

    def _select(self, owner: Expr, key: str, at: int) -> Expr:
        if isinstance(owner.type, s.MapOf):
            return t.Call(owner.type.item, "lookup", (owner, t.Constant(STRING, key)))
        if isinstance(union := self.types.body(owner.type), s.Union):
            return self._common(owner, union, key, at)
        has = self._field(owner, key, at)
        field, default = has.field, None
        if field.default is not None:
            try:
                default = self.types.literal(field.default.json, field.shape, at)
            except RuleSourceError as error:
                raise RuleSourceError(
                    at, f"the default of {key!r} is unusable: {error.cause}"
                ) from None
        present = field.required or has in self.present
        member = t.Member(field.shape, owner, has.record, field, default, present)
        if (
            isinstance(field.shape, s.Nullable)
            and t.Call(BOOL, "is_null", (member,)) in self.present
        ):
            return t.Call(field.shape.item, "not_null", (member,))
        return member

    def _common(self, owner: Expr, union: s.Union, key: str, at: int) -> Expr:
        if not all(isinstance(self.types.body(variant), s.Record) for variant in union.variants):
            raise RuleSourceError(
                at, "this is not always an object; give its schema `type: object`"
            )
        found = [self._field(t.Variable(variant, "self"), key, at) for variant in union.variants]
        shapes = {has.field.shape for has in found}
        kinds = {self.types.canonical(shape) for shape in shapes}
        # Enums and aliases differ only in name, but other scalars are held differently.
        shape, *others = shapes if INT in kinds or any(map(s.native_name, shapes)) else kinds
        if others or not isinstance(shape, s.Scalar) or not all(h.field.required for h in found):
            raise RuleSourceError(at, f"not every variant requires {key!r} as a scalar of one type")
        assert isinstance(owner.type, s.Named)
        return t.Common(shape, owner, owner.type.id, tuple((h.record, h.field) for h in found))

    def _has(self, owner: Expr, key: str, at: int) -> Expr:
        if isinstance(owner.type, s.MapOf):
            return t.Call(BOOL, "has_key", (t.Constant(STRING, key), owner))
        has = self._field(owner, key, at)
        return t.Call(BOOL, "after", (owner, _WORDS["true"])) if has.field.required else has

    def _index(self, node: Syntax) -> Expr:
        given = [self.check(child) for child in node.children]
        return strictly(self.types, node, given, lambda args: self._element(node, *args))

    def _element(self, node: Syntax, owner: Expr, key: Expr) -> Expr:
        at = node.children[1].at
        if isinstance(owner.type, s.ListOf):
            return t.Call(owner.type.item, "index", (owner, self.types.coerce(key, INT, at)))
        if isinstance(owner.type, s.MapOf):
            return t.Call(owner.type.item, "lookup", (owner, self.types.coerce(key, STRING, at)))
        if isinstance(key, t.Constant) and isinstance(key.value, str):
            return self._select(owner, key.value, at)
        raise RuleSourceError(
            node.at, f"{self.types.describe(owner.type)} cannot be indexed by this"
        )

    def _call(self, node: Syntax) -> Expr:
        name, args = node.text, node.children
        if node.kind == "call" and name == "has":
            if len(args) != 1 or args[0].kind != "select":
                raise RuleSourceError(node.at, "has() takes one member, as in has(self.name)")
            _refuse_literal(args[0])
            return self._has(self._plain(args[0].children[0]), args[0].text, args[0].at)
        if node.kind == "method":
            if name in _MACROS:
                return self._macro(node)
            library = (args[0].kind, args[0].text) == ("name", "math") and name != "size"
            name, args = (f"math.{name}", args[1:]) if library else (f".{name}", args)
        return function(self.types, node, name, [self.check(arg) for arg in args])

    def _macro(self, node: Syntax) -> Expr:
        op: Any = node.text
        owner, *args = node.children
        if len(args) not in ((2, 3) if op == "map" else (2,)) or args[0].kind != "name":
            raise RuleSourceError(node.at, f"write it as list.{op}(item, expression)")
        if args[0].text in RESERVED:
            raise RuleSourceError(args[0].at, f"CEL reserves {args[0].text!r}; choose another name")
        items = self._plain(owner)
        if not isinstance(items.type, s.ListOf):
            raise RuleSourceError(
                node.at, f"{op} takes a list, not {self.types.describe(items.type)}"
            )
        variable = self.types.item_variable(args[0].text, items)
        # What was known of an outer variable of the same name is not true of this one.
        present = frozenset(has for has in self.present if not _reads(has, variable.name))
        inside = Checker(self.types, {**self.variables, variable.name: variable}, present)
        if op != "map":
            shape = items.type if op == "filter" else BOOL
            return t.Macro(shape, op, items, variable, inside.test(args[1]))
        only = inside.test(args[1]) if len(args) == 3 else None
        body = inside.check(args[-1])
        return t.Macro(s.ListOf(body.type), op, items, variable, body, only)


def _reads(expr: Expr, name: str) -> bool:
    return any(isinstance(part, t.Variable) and part.name == name for part in t.walk(expr))


def _refuse_literal(selection: Syntax) -> None:
    if (word := selection.text) in LITERALS:
        raise RuleSourceError(selection.at, f"CEL reserves {word!r} even here; write ['{word}']")


def _number(node: Syntax, sign: int) -> Expr:
    if node.kind == "double":
        if math.isinf(float(node.text)):
            raise RuleSourceError(node.at, "too large for a double")
        text = json_literal("-" * (sign < 0) + node.text)
        try:
            return t.Constant(DOUBLE, float(read_number(text)), text)
        except NumberRefused as refusal:
            raise RuleSourceError(node.at, refusal.cause) from None
    is_hex = node.text[:2].lower() == "0x"
    digits = node.text[2 * is_hex :].lstrip("0") or "0"
    value = sign * int(digits[:21], 16 if is_hex else 10)  # So many are already too large.
    if not INT64_MIN <= value <= INT64_MAX:
        raise RuleSourceError(node.at, "too large for an int")
    return t.Constant(INT, value)


def _suggest(name: str, known: list[str]) -> str:
    near = difflib.get_close_matches(name, known, 1)
    return f"; did you mean {near[0]!r}?" if near else ""

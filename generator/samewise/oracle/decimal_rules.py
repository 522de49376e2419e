"""Rewrites the parts of a rule that are about decimals as calls that the interpreter can make.

That takes static types: `c ? decimal : double` is a double whichever arm is taken. A rule with no
decimal in it keeps its text.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from samewise.oracle import cel_interpreter
from samewise.oracle.cel_decimals import ARITHMETIC, FUNCTION, ROUNDING_FUNCTION
from samewise.oracle.cel_interpreter import BadRule
from samewise.oracle.cel_tree import Expression, parse
from samewise.oracle.fields import Undetermined
from samewise.oracle.rule_types import (
    DECIMAL,
    DOUBLE,
    OTHER,
    RuleType,
    declared_by,
    joined,
    list_of,
)
from samewise.oracle.validator import Site
from samewise.support.numbers import json_literal

IN_DOUBLES = "samewise_in_doubles"
"""A mutant puts this call around a rule, to have its decimals computed as doubles."""

_MACROS = ("all", "exists", "exists_one", "filter", "map")
_ARITHMETIC = ("+", "-", "*", "/", "%")
_EXTREMES = {"least": "min", "greatest": "max"}


@dataclass(frozen=True, slots=True)
class Typed:
    """An expression as the interpreter is given it, and its type."""

    text: str
    type: RuleType = OTHER
    exactly: "Typed | None" = None
    """If it is made of number literals alone: the same expression, worked out in decimals."""
    listed: str = ""
    """For a call: a list of its one result. The next call chains on it, to keep nesting low."""


Scope = tuple[tuple[str, Typed], ...]
"""The variables that a rule can name."""
_Build = Callable[[Sequence[Typed]], Typed]


@functools.lru_cache(maxsize=4096)
def typed(rule: str, scope: Scope) -> Typed:
    """The rule in terms of `cel_decimals`. Raises Undetermined if a type that matters is open."""
    tree = parse(rule)
    return _Rewriter(rule, dict(scope)).typed(tree) if tree else Typed(rule)


def scope_of(sites: tuple[Site, ...]) -> Scope:
    """The scope of rules about a value that these subschemas apply to."""
    return (("self", Typed("self", declared_by(sites))),)


def with_let(scope: Scope, name: str, rule: str) -> Scope:
    """The scope with a `let`. One that is made of literals has a second variable, for decimals."""
    found = typed(rule, scope)
    twin = Typed(f"samewise_exactly_{name}", found.exactly.type) if found.exactly else None
    return (*scope, (name, Typed(name, found.type, twin)))


def computes_with_decimals(rule: str, scope: Scope) -> bool:
    """Whether the rule adds, subtracts, multiplies or sums any."""
    return any(f"{FUNCTION}([{verb!r}" in typed(rule, scope).text for verb in ARITHMETIC)


def _call(verb: str, result: RuleType, first: Typed, *others: Typed) -> Typed:
    arguments = ", ".join([repr(verb), *(other.text for other in others)])
    listed = f"{first.listed or f'[{first.text}]'}.{FUNCTION}([{arguments}])"
    return Typed(f"{listed}[0]", result, listed=listed)


def _with_leaf(shape: RuleType, leaf: RuleType) -> RuleType:
    is_list = shape.kind == "list" and shape.leaf != "list"
    return list_of(_with_leaf(shape.item, leaf)) if is_list else leaf


def _as_doubles(value: Typed) -> Typed:
    if value.type.leaf == "double":
        return replace(value, exactly=None)
    return _call("to_double", _with_leaf(value.type, DOUBLE), value)


def _as_decimals(value: Typed) -> Typed:
    if value.type.leaf == "decimal":
        return value
    return value.exactly or _call("of_int", _with_leaf(value.type, DECIMAL), value)


def _unified(values: Sequence[Typed]) -> Sequence[Typed]:
    """Values that meet, as one type. Any double but one made of literals makes all doubles."""
    leaves = [value.type.leaf for value in values]
    if "open" in leaves:
        raise Undetermined("whether a rule's number is a decimal depends on the branch")
    if "decimal" not in leaves:
        return values
    has_double = any(value.type.leaf == "double" and not value.exactly for value in values)
    return [*map(_as_doubles if has_double else _as_decimals, values)]


def _with_exact_twin(build: _Build, values: Sequence[Typed]) -> Typed:
    """What `build` makes of the values, and of the same in decimals if they are all literals."""
    result = build(_unified(values))
    twins = [value.exactly for value in values if value.exactly]
    is_literal = values and len(twins) == len(values) and result.type.leaf == "double"
    return replace(result, exactly=build(twins)) if is_literal else result


@dataclass(frozen=True, slots=True)
class _Rewriter:
    rule: str
    variables: Mapping[str, Typed]

    def typed(self, node: Expression) -> Typed:
        if node.kind == "method" and node.word in _MACROS and len(node.parts) > 2:
            return self._macro(node)
        parts = [self.typed(part) for part in node.parts]
        match node.kind, node.word, parts:
            case "number", word, _ if "x" not in word.lower() and not word.lstrip("-").isdigit():
                literal = _call("literal", DECIMAL, Typed(repr(json_literal(word))))
                return replace(self._kept(node, [], DOUBLE), exactly=literal)
            case "name", "null", _:
                return Typed("null", exactly=Typed("null"))
            case "name", name, _:
                return self.variables.get(name) or self._kept(node, [])
            case "group", _, [inner]:
                twin = inner.exactly and self._grouped(node, inner.exactly)
                return replace(self._grouped(node, inner), exactly=twin)
            case "list", _, []:
                return Typed("[]", list_of(OTHER), Typed("[]", list_of(DECIMAL)))
            case "list", _, _:
                return _with_exact_twin(lambda items: self._list(node, items), parts)
            case "conditional", _, [condition, *arms]:
                return _with_exact_twin(lambda two: self._choice(node, condition, two), arms)
            case "select", name, [owner]:
                return self._kept(node, parts, owner.type.member(name))
            case "index", _, [owner, key] if owner.type.kind == "list":
                return _with_exact_twin(lambda one: self._item(node, one[0], key), [owner])
            case "index", _, [owner, key]:
                return self._kept(node, parts, owner.type.member(_string_in(node.parts[1])))
            case "prefix", "-", _:
                return _with_exact_twin(lambda one: self._unary(node, "negate", [], one[0]), parts)
            case "binary", word, [left, right] if word not in ("&&", "||"):
                return self._binary(node, left, right)
            case "call", "int" | "double" | "string", [value]:
                return self._conversion(node, _unified([value])[0])
            case "call", word, [value] if word == IN_DOUBLES:
                text = value.text.replace(f".{FUNCTION}(", f".{ROUNDING_FUNCTION}(")
                return replace(value, text=text, listed="")
            case "method", "abs", [library, value]:
                return _with_exact_twin(lambda v: self._unary(node, "abs", [library], *v), [value])
            case "method", "least" | "greatest", [library, *values] if values:
                return _with_exact_twin(lambda given: self._extreme(node, library, given), values)
            case "method", "sum" | "min" | "max" | "isSorted", [_]:
                return _with_exact_twin(lambda one: self._folded(node, one[0]), parts)
            case _:
                return self._kept(node, parts)

    def _kept(self, node: Expression, parts: Sequence[Typed], result: RuleType = OTHER) -> Typed:
        """The expression as it is written, around its rewritten operands."""
        return Typed(node.spelled(self.rule, [part.text for part in parts]), result)

    def _grouped(self, node: Expression, inner: Typed) -> Typed:
        return inner if inner.listed else self._kept(node, [inner], inner.type)

    def _list(self, node: Expression, items: Sequence[Typed]) -> Typed:
        return self._kept(node, items, list_of(joined([item.type for item in items])))

    def _choice(self, node: Expression, condition: Typed, arms: Sequence[Typed]) -> Typed:
        return self._kept(node, [condition, *arms], joined([arm.type for arm in arms]))

    def _item(self, node: Expression, items: Typed, position: Typed) -> Typed:
        return self._kept(node, [items, position], items.type.item)

    def _unary(self, node: Expression, verb: str, before: list[Typed], value: Typed) -> Typed:
        if value.type.leaf == "decimal":
            return _call(verb, DECIMAL, value)
        return self._kept(node, [*before, value], value.type)

    def _binary(self, node: Expression, left: Typed, right: Typed) -> Typed:
        word = node.word

        def build(operands: Sequence[Typed]) -> Typed:
            shape = joined([operand.type for operand in operands])
            result = shape if word in _ARITHMETIC else OTHER
            is_decimal = any(operand.type.leaf == "decimal" for operand in operands)
            if not is_decimal or (word == "+" and shape.kind == "list"):
                return self._kept(node, operands, result)
            if word == "%":
                raise BadRule("% does not take a decimal")
            return _call(word, DECIMAL if word in _ARITHMETIC else OTHER, *operands)

        if word == "/" and "decimal" in (left.type.leaf, right.type.leaf):
            return build(_unified([_as_doubles(left), _as_doubles(right)]))
        if word in ("+", "-", "*"):
            return _with_exact_twin(build, [left, right])
        return build(_unified([left, right]))

    def _conversion(self, node: Expression, value: Typed) -> Typed:
        is_decimal = value.type.leaf == "decimal"
        if node.word == "double":
            return self._kept(node, [_as_doubles(value) if is_decimal else value], DOUBLE)
        return _call(node.word, OTHER, value) if is_decimal else self._kept(node, [value])

    def _extreme(self, node: Expression, library: Typed, values: Sequence[Typed]) -> Typed:
        shape = joined([value.type for value in values])
        if shape.leaf != "decimal":
            return self._kept(
                node, [library, *values], shape.item if shape.kind == "list" else shape
            )
        texts = ", ".join(value.text for value in values)
        items = values[0] if shape.kind == "list" else Typed(f"[{texts}]")
        return _call(_EXTREMES[node.word], DECIMAL, items)

    def _folded(self, node: Expression, items: Typed) -> Typed:
        result = OTHER if node.word == "isSorted" else items.type.item
        if items.type.leaf == "decimal":
            return _call(node.word, result, items)
        return self._kept(node, [items], result)

    def _macro(self, node: Expression) -> Typed:
        owner, name = self.typed(node.parts[0]), node.parts[1].word
        inside = _Rewriter(self.rule, {**self.variables, name: Typed(name, owner.type.item)})
        parts = [owner, *map(inside.typed, node.parts[1:])]
        results = {"map": list_of(parts[-1].type), "filter": owner.type}
        return self._kept(node, parts, results.get(node.word, OTHER))


def _string_in(node: Expression) -> str | None:
    """The value of a string literal, or None for anything else."""
    if node.kind == "group":
        return _string_in(node.parts[0])
    return str(cel_interpreter.evaluate(node.word, {})) if node.kind == "string" else None

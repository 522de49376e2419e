"""Splits a method that is too long. The JVM refuses one of 64 KiB, and compiles none over 8,000
bytes to machine code."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps, ValueOps
from samewise.code.catalogue.rules import RuleOps
from samewise.code.catalogue.strategies import CallOps, ScanOps, WriteOps
from samewise.code.nodes import FALSE, TRUE, Block, Expr, Symbol, TypeNode
from samewise.code.types import NamedType
from samewise.emit.checks.contests import DECLARED
from samewise.emit.module import Module, draft
from samewise.emit.sources.source import InputSource
from samewise.support.errors import SamewiseError
from samewise.targets.java.language import T, W
from samewise.targets.java.operations import JavaModelOps
from samewise.targets.java.printer import local_type

_ROOM = 3_500
"""For a block, in estimated bytes. A method may come to twice as much."""
_MOST = 64_000
_INT, _BOOLEAN, _VOID, _NULL = map(ir.Literal, ("int", "boolean", "void", "null"))
_FOUND = Symbol("found")

Scope = Mapping[Symbol, Expr | None]
"""The locals at a place, each with its type if that is known."""


def weight(*nodes: Expr | ir.Statement) -> int:
    """About as many bytes as their code takes, or somewhat more."""
    total = 0
    for node in ir.walk(nodes):
        if type(node) is ir.Op:
            total += 4 + (8 * len(node.args) if len(node.args) > 3 else 0)
        elif type(node) is ir.Switch:
            labels = (label for own, _ in node.cases for label in own)
            total += sum(31 if type(label) is ir.Literal else _ROOM for label in labels)
        elif not isinstance(node, TypeNode):
            total += 2
    return total


def _mutated(block: Block) -> set[Expr]:
    found: set[Expr] = set()
    for node in ir.walk(block):
        if isinstance(node, ir.Assign):
            found.add(node.target)
        elif isinstance(node, ir.Op) and ir.is_op(node, SyntaxOps.INCREMENT):
            found.add(node.args[0])
    return found


def split(function: ir.Function, module: Module, source: InputSource) -> list[ir.Function]:
    """The function, and any parts that have been taken out of it."""
    if weight(*function.body) <= _ROOM:
        return [function]
    functions = _Splitter(function, module, source).functions()
    if any(weight(*each.body) > _MOST for each in functions):
        cause = f"{function.symbol.name} would be too long for a method in Java"
        raise SamewiseError(cause, fix="nest its longest oneOf, anyOf or rule in smaller ones")
    return functions


class _Splitter:
    """Moves statements and conditions into methods that are handed the locals they use."""

    def __init__(self, function: ir.Function, module: Module, source: InputSource) -> None:
        self.function, self.module, self.lang = function, module, module.lang
        self.source = source
        self.parts: list[ir.Function] = []
        signature, helper = function.signature, self.lang.helper
        assert isinstance(signature, ir.Op)
        self.is_check, (first, *others) = (
            ir.is_op(signature, CheckOps.SIGNATURE),
            signature.args or [_VOID],
        )
        tape: dict[Symbol, Expr | None] = {T: helper("JsonTape"), ir.V: _INT}
        self.returns: Expr = first
        if self.is_check:
            self.returns, self.scope = _BOOLEAN, tape | {ir.R: helper("JsonReport")}
        elif ir.is_op(signature, CheckOps.RIVALS_SIGNATURE):
            self.returns, self.scope = _BOOLEAN, tape | {DECLARED: _INT}
        elif ir.is_op(signature, CheckOps.MISFITS_SIGNATURE):
            self.returns, self.scope = _INT, tape
        elif ir.is_op(signature, ScanOps.SIGNATURE):
            self.scope = tape
        elif ir.is_op(signature, WriteOps.SIGNATURE):
            self.returns, self.scope = _VOID, {W: helper("JsonWriter"), ir.M: first}
        elif ir.is_op(signature, JavaModelOps.REGISTER_SIGNATURE):
            self.scope = {ir.M: ir.Literal("CodecModule")}
        else:
            assert isinstance(others[0], ir.Op)
            self.scope = {self.lang.SELF: others[0].args[1]}

    def functions(self) -> list[ir.Function]:
        body = self._block(self.function.body, self.scope)
        return [replace(self.function, body=body), *reversed(self.parts)]

    def _block(self, block: Block, scope: Scope) -> Block:
        if weight(*block) <= _ROOM:
            return block
        placed: list[tuple[ir.Statement, Scope]] = []
        for statement in block:
            placed += ((each, scope) for each in self._statement(statement, scope))
            if isinstance(statement, ir.Let) and isinstance(statement.local, Symbol):
                scope = {**scope, statement.local: local_type(statement)}
            if ir.leaves(statement):
                break
        rest: Block = ()
        size = 0
        for statement, before in reversed(placed):
            if rest and size + weight(statement) > _ROOM:
                rest = self._moved(rest, scope)
                size = weight(*rest)
            rest, scope, size = (statement, *rest), before, size + weight(statement)
        return rest

    def _statement(self, statement: ir.Statement, scope: Scope) -> Block:
        if weight(statement) <= _ROOM:
            return (statement,)
        match statement:
            case ir.IfElse(condition, then, otherwise):
                first, second = (self._block(branch, scope) for branch in (then, otherwise))
                second = self._moved(second, scope) if weight(*first, *second) > _ROOM else second
                return (ir.IfElse(self._condition(condition, scope), first, second),)
            case ir.Loop(head, body):
                declared = (s for s in (ir.K, ir.I, ir.X) if ir.uses([head], s))
                return (
                    ir.Loop(head, self._block(body, {**scope, **dict.fromkeys(declared, _INT)})),
                )
            case ir.Switch():
                return self._switch(statement, scope)
            case ir.Let(value=value) | ir.Return(value) if value:
                return (replace(statement, value=self._condition(value, scope)),)
        return (statement,)

    def _switch(self, switch: ir.Switch, scope: Scope) -> Block:
        """The cases that do not fit are left to `default`. A count of keys is kept apart."""
        lang, tally, counted = self.lang, ir.Block(), list[Expr]()
        rest, kept = self._block(switch.default, scope), list[tuple[tuple[Expr, ...], Block]]()
        size = weight(*rest)
        for labels, body in reversed(switch.cases):
            if (
                body
                and isinstance(body[0], ir.Do)
                and ir.is_op(body[0].action, SyntaxOps.INCREMENT)
            ):
                tally, body = body[:1], body[1:]
                counted += reversed(labels)
            body = self._block(body, scope)
            for label in (label for label in labels if not isinstance(label, ir.Literal)):
                rest = (ir.IfElse(lang.op(SyntaxOps.TEXT_EQUALS, switch.value, label), body, rest),)
            constants = [label for label in labels if isinstance(label, ir.Literal)]
            for at in reversed(range(0, len(constants), 50)):
                case = tuple(constants[at : at + 50]), body
                if kept and size + 31 * len(case[0]) + weight(*body) > _ROOM:
                    rest = self._moved((ir.Switch(switch.value, (*kept,), rest),), scope)
                    kept, size = [], weight(*rest)
                kept.insert(0, case)
                size += 31 * len(case[0]) + weight(*body)
        if counted:
            keys = draft(
                self.source.string_set([*map(_text, counted[::-1])]), "holds the required keys."
            )
            table = self.module.constant([f"{self.function.symbol.name} required"], keys)
            tally = (ir.IfElse(lang.op(ValueOps.IN_STRING_SET, table, switch.value), tally),)
        return (*tally, ir.Switch(switch.value, (*kept,), rest))

    def _condition(self, condition: Expr, scope: Scope) -> Expr:
        if not isinstance(condition, ir.Junction) or weight(condition) <= _ROOM:
            return condition
        groups: list[list[Expr]] = [[]]
        size = 0
        for term in (self._condition(term, scope) for term in condition.terms):
            if groups[-1] and size + weight(term) > _ROOM:
                groups.append([])
                size = 0
            groups[-1].append(term)
            size += weight(term)
        terms: list[Expr] = []
        for group in groups[:-1]:
            body = (ir.Return(ir.Junction(condition.conjunction, (*group,))),)
            call = self._part(body, _BOOLEAN, scope)
            terms += [call] if call else group
        return ir.Junction(condition.conjunction, (*terms, *groups[-1]))

    def _moved(self, block: Block, scope: Scope) -> Block:
        """What calls the block as a method; or the block, if that cannot be done."""
        if not block or not _mutated(block).isdisjoint(scope):
            return block
        inside = ir.walk(block, lambdas=False)
        given = {node.value for node in inside if isinstance(node, ir.Return)}
        if not given or (self.returns is _VOID and ir.leaves(block[-1])):
            call = self._part(block, _VOID, scope)
            return (ir.Do(call), *([ir.Return(None)] if given else [])) if call else block
        if ir.leaves(block[-1]):
            call = self._part(block, self.returns, scope)
            return (ir.Return(call),) if call else block
        if self.is_check and given == {FALSE}:
            call = self._part((*block, ir.Return(TRUE)), _BOOLEAN, scope)
            return ir.when(ir.negate(call), (ir.Return(FALSE),)) if call else block
        if not isinstance(self.returns, Symbol | NamedType):
            return block
        call = self._part((*block, ir.Return(_NULL)), self.returns, scope)
        found = Symbol(f"{_FOUND.name}{len(self.parts)}")
        is_found = self.lang.op(SyntaxOps.COMPARE["!="], found, _NULL)
        return (ir.Let(found, call), ir.IfElse(is_found, (ir.Return(found),))) if call else block

    def _part(self, body: Block, returns: Expr, scope: Scope) -> Expr | None:
        used = {node for node in ir.walk(body) if isinstance(node, Symbol)}
        given = {local: type_ for local, type_ in scope.items() if local in used}
        parameters = [self.lang.op(RuleOps.PARAMETER, name, t) for name, t in given.items() if t]
        if len(parameters) < len(given) or len(given) > 120:
            return None
        whole = self.function.symbol
        symbol = replace(whole, name=self.module.space.claim(f"{whole.name}Part"))
        signature = self.lang.op(RuleOps.SIGNATURE["sure"], returns, *parameters)
        self.parts.append(ir.Function(symbol, signature, body))
        return self.lang.op(CallOps.CALL, symbol, *given)


def _text(literal: Expr) -> str:
    pieces: Iterable[Expr] = literal.args if isinstance(literal, ir.Op) else [literal]
    return "".join(str(piece.value) for piece in pieces if isinstance(piece, ir.Literal))

"""How a rule in Python makes its values, and does without statements in a lambda."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import CallOps
from samewise.code.nodes import Block, Expr, Symbol
from samewise.code.passes.flatten import Flattener
from samewise.emit.language import Language
from samewise.emit.rules.errors import ThrownErrors
from samewise.emit.rules.functions import rule_signature
from samewise.emit.rules.values import StructuralValues
from samewise.ir import shapes as s


class PythonValues(StructuralValues):
    """A value is converted by calling its class."""

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        if source == s.DECIMAL and isinstance(target, s.AnyValue):
            return self.lang.op(CallOps.CALL, self.lang.helper("decimal_as_json"), value)
        changes = (source, target) == (s.INT64, s.NUMBER) or isinstance(source, s.Const)
        changes = changes and not s.is_open_enum(self.lang.body(target))
        return self.lang.op(CallOps.CALL, self.lang.type(target), value) if changes else value

    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        return self.lang.op(CallOps.CALL, self.lang.named(owner), *values)

    def common_member(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        if s.native_name(shape) or shape == s.DECIMAL:
            return place
        return self.lang.op(CallOps.CALL, self.lang.type(shape), place)

    def is_one_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        return len({self.lang.field_name(*pair) for pair in fields}) == 1


class RaisedErrors(ThrownErrors):
    """A lambda that needs statements becomes an inner function."""

    def function_body(
        self, body: Block, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> Block:
        return _LambdaFlattener(self.lang, temporary).body(body)


class _LambdaFlattener(Flattener):
    """Declares a function before each lambda whose body is more than one expression."""

    def __init__(self, lang: Language, temporary: Callable[[str], Symbol]) -> None:
        super().__init__(temporary, lang.type(s.BOOLEAN))
        self.lang = lang

    def _needs_statements(self, *exprs: Expr) -> bool:
        return any(isinstance(node, ir.LetIn) for node in ir.walk(exprs))

    def _lambda(self, function: ir.Lambda) -> Expr:
        body = self.body(function.body)
        if len(body) == 1:
            return replace(function, body=body)
        name, parameter = self.temporary("evaluate"), function.parameter or ()
        signature = rule_signature(self.lang, function.parameter, function.returns, fallible=False)
        self._out.append(ir.Function(name, signature, body))
        call = self.lang.op(CallOps.CALL, name, *parameter[:1])
        return replace(function, body=(ir.Return(call),))

"""How a rule in Rust makes its values, and fails. The passes add what it borrows, and each `?`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import CollectionOps
from samewise.code.nodes import Block, Expr, Symbol
from samewise.emit.language import Language
from samewise.emit.rules.errors import ErrorModel, Unwrapping
from samewise.emit.rules.values import WrapperValues
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.targets.rust.language import Rust
from samewise.targets.rust.operations import BorrowingOps, BoxingOps, PropagationOps
from samewise.targets.rust.passes.rewrite import Rewriter


class RustValues(WrapperValues):
    """A struct's literal names every field, and strings are compared as `&str`."""

    lang: Rust

    def record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        lang, body = self.lang, self.lang.struct(owner)
        left = (field for field in body.fields if field.key not in keys)
        empty = {lang.field_name(owner, field): lang.absent(owner, field) for field in left}
        if body.extras:
            empty[ir.Literal(lang.names.extras(owner))] = lang.no_extras(owner)
        rest = (lang.op(CollectionOps.FIELD_VALUE, name, value) for name, value in empty.items())
        return lang.record(owner, [*values, *rest])

    def or_default(self, place: Expr, default: Expr, member: t.Member) -> Expr:
        value = super().or_default(place, default, member)
        return self.lang.marked(BoxingOps.OUT_OF_FIELD, value, member.type, member.record)

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        if shape == s.STRING:
            left, right = (self.lang.op(BorrowingOps.BORROWED_TEXT, x) for x in (left, right))
        return left, right, shape


class PropagatedErrors(ErrorModel):
    """A rule that can fail returns a Result. Any expression can hold a `?` or declare a local."""

    lang: Rust

    def unwrap(self, wanted: Unwrapping) -> Expr:
        """A test makes no difference, since an Option has to be opened all the same."""
        lang, shape, operands = self.lang, wanted.shape, (wanted.place, wanted.detail)
        if wanted.lack == "maybe":
            value = lang.op(PropagationOps.NEED_MAYBE, *operands)
        elif wanted.owner is None:
            value = lang.op(PropagationOps.NEED_NON_NULL, *operands)
            value = lang.marked(BoxingOps.OUT_OF_NULLABLE, value, shape)
        else:
            value = lang.op(PropagationOps.NEED_PRESENT, *operands)
            value = lang.marked(BoxingOps.OUT_OF_FIELD, value, shape, wanted.owner)
        return ir.Try(value, wanted.name)

    def function_body(
        self, body: Block, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> Block:
        results = _Results(self.lang)
        return results.succeeding(results.block(body)) if fallible else results.block(body)


class _Results(Rewriter):
    """Puts `Ok` around what each function that can fail returns."""

    def __init__(self, lang: Language) -> None:
        super().__init__()
        self.lang = lang

    def function(self, function: ir.Lambda) -> Expr:
        if not function.fallible:
            return function
        return replace(function, body=self.succeeding(function.body))

    def succeeding(self, body: Block) -> Block:
        def wrapped(statement: ir.Statement) -> ir.Statement:
            match statement:
                case ir.Return(value) if value:
                    return ir.Return(self.lang.op(PropagationOps.SUCCEED, value))
                case ir.IfElse(then=then):
                    return replace(statement, then=self.succeeding(then))
            return statement

        return tuple(map(wrapped, body))

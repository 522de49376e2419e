"""Tracks which of a rule's expressions are borrowed, so that it clones only what it keeps.

A place is an expression that names a value which something else owns: a field, or what a reference
points to. A rule may borrow a place, but has to copy from it to get a value of its own.
"""

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import CollectionOps, DecimalOps, RuleOps, TextOps
from samewise.code.catalogue.strategies import WrapperOps
from samewise.code.nodes import Expr, Symbol
from samewise.code.types import NamedType, OptionalType, ScalarType
from samewise.ir import shapes as s
from samewise.targets.rust.operations import BorrowingOps, BoxingOps, PropagationOps
from samewise.targets.rust.passes.base import RustPass, operand_of, without_edge

_PLACES = (
    *(SyntaxOps.FIELD, WrapperOps.UNWRAP_ALIAS, RuleOps.LENT),
    *(BorrowingOps.DEREF, BorrowingOps.TEXT_PLACE, BoxingOps.UNBOX),
)
_COPIED: tuple[s.ScalarName, ...] = (
    *("boolean", *s.DOUBLES, *s.INTEGERS),
    *("timestamp", "duration", "date", "uuid"),
)
"""The scalars whose types are `Copy`."""


class Borrowing(RustPass):
    """Makes a place of each operation that gives a reference, and copies what is to be owned."""

    def operation(self, op: ir.Op) -> Expr:
        make, args = self.lang.op, op.args
        match op.form.entry:
            case RuleOps.OWNED:
                return self._owned(*args)
            case CollectionOps.INDEX | CollectionOps.LOOKUP | RuleOps.FORCE:
                return make(BorrowingOps.DEREF, op)
            case PropagationOps.NEED_PRESENT | BorrowingOps.OR_ELSE:
                return make(BorrowingOps.DEREF, op)
            case PropagationOps.NEED_NON_NULL:
                return make(BorrowingOps.DEREF, ir.Op(op.form, (self._as_option(args[0]), args[1])))
            case RuleOps.OR_DEFAULT if op.form.pending is RuleOps.OR_DEFAULT["maybe"]:
                return make(BorrowingOps.PRESENT_OR, *args[:2])
            case RuleOps.OR_DEFAULT:
                return self._or_default(*args)
            case RuleOps.EQUAL if any(map(_is_borrowed_option, args)):
                return ir.Op(op.form, tuple(map(self._as_option, args)))
            case RuleOps.BOTH | RuleOps.EITHER:
                return ir.Op(op.form, tuple(make(BorrowingOps.BORROW, test) for test in args))
            case BorrowingOps.BORROWED_TEXT:
                return self._as_str(*args)
            case TextOps.CONTAINS | TextOps.STARTS_WITH | TextOps.ENDS_WITH:
                return ir.Op(op.form, (args[0], self._as_str(args[1])))
            case TextOps.TRIM:
                return make(BorrowingOps.TEXT_PLACE, op)
            case RuleOps.TEXT_OF if op.form.pending:  # The type keeps its text.
                return make(BorrowingOps.TEXT_PLACE, make(BorrowingOps.AS_STR, *args))
            case DecimalOps.OF_TEXT_FIELD | DecimalOps.TO_TEXT_FIELD:  # Both are one type.
                return args[0]
            case CollectionOps.IS_IN:
                return self._is_in(op.form, *args)
        return op

    def _owned(self, value: Expr, type_: Expr) -> Expr:
        inner = without_edge(value)
        if _is_borrowed_option(value):
            how = "option"
        elif self._is_copied(type_) or not (isinstance(value, Symbol) or ir.is_op(inner, *_PLACES)):
            return value
        elif ir.is_op(inner, BorrowingOps.TEXT_PLACE):
            how = "text"
        else:
            how = "boxed" if ir.is_op(inner, BoxingOps.UNBOX) else "plain"
        return self.lang.op(BorrowingOps.COPY[how], value, type_)

    def _is_copied(self, type_: Expr) -> bool:
        match type_:
            case NamedType(id=type_id):
                body = self.lang.types[type_id].body
                return isinstance(body, s.Enum) and not body.is_open
            case OptionalType(item=item):
                return self._is_copied(item)
        return isinstance(type_, ScalarType) and type_.name in _COPIED

    def _or_default(self, place: Expr, default: Expr, type_: Expr) -> Expr:
        make, or_else = self.lang.op, BorrowingOps.OR_ELSE
        if self._is_copied(type_):
            return make(or_else["copied"], place, default)
        if type_ == self.lang.type(s.STRING):
            return make(BorrowingOps.TEXT_PLACE, make(or_else["dereferenced"], place, default))
        return make(BorrowingOps.DEREF, make(or_else["plain"], place, default))

    def _is_in(self, form: ir.Form, value: Expr, items: Expr) -> Expr:
        if _is_borrowed_option(value):
            value = self.lang.op(BorrowingOps.COPY["option"], value, "")
        listed = items.args[1:] if ir.is_op(items, CollectionOps.LIST) else ()
        places = (operand_of(item, BorrowingOps.COPY) or item for item in listed)
        texts = [operand_of(place, BorrowingOps.TEXT_PLACE) for place in places]
        if texts and all(isinstance(text, ir.Literal) for text in texts):
            literals = filter(None, texts)
            return self.lang.op(BorrowingOps.IS_IN_LITERALS, self._as_str(value), *literals)
        return ir.Op(form, (value, items))

    def _as_str(self, text: Expr) -> Expr:
        if (reference := operand_of(text, BorrowingOps.TEXT_PLACE)) is None:
            return self.lang.op(BorrowingOps.AS_STR, text)
        return ir.Try(reference, text.name) if isinstance(text, ir.Try) else reference

    def _as_option(self, value: Expr) -> Expr:
        return value if _is_borrowed_option(value) else self.lang.op(BorrowingOps.AS_REF, value)


def _is_borrowed_option(expr: Expr) -> bool:
    """A `Maybe` holds no `Option` to point at, so its value comes as an `Option<&T>`."""
    return ir.is_op(without_edge(expr), PropagationOps.NEED_MAYBE, BorrowingOps.PRESENT_OR)

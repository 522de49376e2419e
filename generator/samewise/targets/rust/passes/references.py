"""Leaves out the `*` and `&` that Rust does not need, and the `Vec` of a list that is only lent."""

import functools
from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.catalogue.rules import CollectionOps, RuleOps
from samewise.code.nodes import Expr
from samewise.targets.rust.operations import BorrowingOps, BoxingOps
from samewise.targets.rust.passes.base import RustPass, operand_of, without_edge

_REFERENCED = (RuleOps.LENT, BorrowingOps.DEREF, BorrowingOps.TEXT_PLACE)


class References(RustPass):
    """`&*x` is `x`, and a method or field needs no `*` before its owner."""

    def operation(self, op: ir.Op) -> Expr:
        if not (holes := _lending_holes(op.form)):
            return op
        operands, unborrowed = list(op.args), []
        for at, hole in holes:
            value = without_edge(operands[hole.index])
            value = operand_of(value, BoxingOps.UNBOX) or value
            reference = operand_of(value, *_REFERENCED)
            if hole.prefix == "&" and (reference or ir.is_op(value, ValueOps.TEXT)):
                unborrowed.append(at)
            elif ir.is_op(value, CollectionOps.LIST) and op.form.entry is not BorrowingOps.OR_ELSE:
                value = self.lang.op(BorrowingOps.ARRAY, *value.args)
            operands[hole.index] = reference or value
        return ir.Op(_without_borrows(op.form, tuple(unborrowed)), tuple(operands))


@functools.cache
def _lending_holes(form: ir.Form) -> list[tuple[int, ir.Hole]]:
    """The holes whose operands are borrowed or have a member taken, each with its piece's index."""
    holes = ((at, piece) for at, piece in enumerate(form.pieces) if isinstance(piece, ir.Hole))
    return [(at, x) for at, x in holes if not x.part and (x.prefix == "&" or x.is_receiver)]


@functools.cache
def _without_borrows(form: ir.Form, holes: tuple[int, ...]) -> ir.Form:
    pieces = (
        piece.removesuffix("&") if at + 1 in holes and isinstance(piece, str) else piece
        for at, piece in enumerate(form.pieces)
    )
    return replace(form, pieces=tuple(pieces)) if holes else form

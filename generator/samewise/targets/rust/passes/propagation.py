"""Puts a `?` after each operation that gives a `Result` or an `Option`."""

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps
from samewise.code.catalogue.rules import CollectionOps, DecimalOps, NumberOps, RuleOps, TimeOps
from samewise.code.catalogue.strategies import HelperReaderOps, ScanOps, WrapperOps
from samewise.code.nodes import Expr
from samewise.targets.rust.operations import PropagationOps
from samewise.targets.rust.passes.base import RustPass, operand_of

_FALLIBLE = {
    *(ReadOps.READ, HelperReaderOps.ELEMENTS),
    *(ScanOps.READ_DEFAULT, ScanOps.ADD_MEMBER, ScanOps.ADD_ITEM, ScanOps.RESERVE),
    *(RuleOps.BOTH, RuleOps.EITHER, RuleOps.FORCE, RuleOps.BYTES_OF),
    *(PropagationOps.NEED_PRESENT, PropagationOps.NEED_MAYBE, PropagationOps.NEED_NON_NULL),
    *(NumberOps.INT, NumberOps.INT_UNARY, NumberOps.SIGNED, NumberOps.UNSIGNED, NumberOps.TRUNCATE),
    *(CollectionOps.INDEX, CollectionOps.LOOKUP, CollectionOps.FALLIBLE_MACRO),
    *(CollectionOps.LEAST_OF, CollectionOps.GREATEST_OF, CollectionOps.SUM_OF_INTS),
    *(DecimalOps.BINARY, DecimalOps.SUM, DecimalOps.OF_DOUBLE, DecimalOps.TRUNCATE),
    *TimeOps.entries(),
}
_REWRAPPING = {ScanOps.BUILT, WrapperOps.SOME, PropagationOps.SUCCEED}


class Propagation(RustPass):
    """It also writes `Some(x?)` and `Ok(x?)` as `x`."""

    def operation(self, op: ir.Op) -> Expr:
        entry = op.form.entry
        if entry in _FALLIBLE:
            return self.lang.op(PropagationOps.TRY, op)
        # A reader's `?` is on an `Option`. A rule's is on a `Result`, and has an error edge.
        if entry in _REWRAPPING and (
            entry is PropagationOps.SUCCEED or not isinstance(op.args[0], ir.Try)
        ):
            return operand_of(op.args[0], PropagationOps.TRY) or op
        return op

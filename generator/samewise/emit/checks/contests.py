"""Emits the test of whether an object that passes an `anyOf` branch also takes it."""

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps
from samewise.code.nodes import FALSE, TRUE, Block, Expr, Symbol, V, every, negate, some, when
from samewise.emit.checks.emitter import CheckEmitter
from samewise.emit.module import Section
from samewise.ir import shapes as s
from samewise.ir.checks import Kind

DECLARED = Symbol("declared")
"""The parameter that says how many of the object's members its own branch declares."""


def wins(checks: CheckEmitter, contest: s.Contest, union: str) -> Expr:
    """Whether no rival that the object `v` passes declares more of its members."""
    lang, rivals = checks.lang, contest.rivals

    def write() -> tuple[Expr, Block]:
        lines: Block = ()
        for claim in rivals.claims:
            more = lang.op(SyntaxOps.COMPARE[">"], _count(checks, claim, rivals), DECLARED)
            needed = sorted(checks.facts.required_of(claim.checks) - rivals.common)[:1]
            tests = [
                *(checks.source.has_member(V, key) for key in needed),
                more,
                _passes(checks, claim),
            ]
            lines += when(every(tests), (ir.Return(TRUE),))
        return lang.op(CheckOps.RIVALS_SIGNATURE), (*lines, ir.Return(FALSE))

    names = [f"has fuller {union} branch"]
    function = checks.module.function(Section.CHECKS, rivals, names, write)

    def is_unbeaten(claim: s.BranchClaim) -> Expr:
        is_beaten = lang.op(CheckOps.ASK_RIVALS, function, _count(checks, claim, rivals))
        return every([_passes(checks, claim), negate(is_beaten)])

    return some(map(is_unbeaten, contest.own))


def _passes(checks: CheckEmitter, claim: s.BranchClaim) -> Expr:
    return every(checks.passes(check, V, Kind.OBJECT) for check in claim.checks)


def _count(checks: CheckEmitter, claim: s.BranchClaim, rivals: s.Rivals) -> Expr:
    """How many of the claim's keys the object has. Those that every branch has decide nothing."""
    lang = checks.lang
    present = [checks.source.has_member(V, key) for key in claim.keys if key not in rivals.common]
    return lang.op(SyntaxOps.COUNT_TRUE, *present) if present else lang.literal(0)

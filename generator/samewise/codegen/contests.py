"""Emits the test of whether an object that passes an `anyOf` branch also takes it."""

from samewise.codegen import code as ir
from samewise.codegen.checks import CheckEmitter
from samewise.codegen.code import FALSE, TRUE, Block, Expr, Symbol, V, every, negate, some, when
from samewise.codegen.module import Section
from samewise.ir import shapes as s
from samewise.ir.checks import Kind

_DECLARED = Symbol("declared")
"""The parameter that says how many of the object's members its own branch declares."""


def wins(checks: CheckEmitter, contest: s.Contest, union: str) -> Expr:
    """Whether no rival that the object `v` passes declares more of its members."""
    lang, rivals = checks.lang, contest.rivals

    def write() -> tuple[Expr, Block]:
        lines: Block = ()
        for claim in rivals.claims:
            more = lang.op(">", _count(checks, claim, rivals), _DECLARED)
            needed = sorted(checks.facts.required_of(claim.checks) - rivals.common)[:1]
            tests = [*(lang.has_member(V, key) for key in needed), more, _passes(checks, claim)]
            lines += when(every(tests), (ir.Return(TRUE),))
        return lang.op("rivals_signature"), (*lines, ir.Return(FALSE))

    names = [f"has fuller {union} branch"]
    function = checks.module.function(Section.CHECKS, rivals, names, write)

    def is_unbeaten(claim: s.BranchClaim) -> Expr:
        is_beaten = lang.op("ask_rivals", function, _count(checks, claim, rivals))
        return every([_passes(checks, claim), negate(is_beaten)])

    return some(map(is_unbeaten, contest.own))


def _passes(checks: CheckEmitter, claim: s.BranchClaim) -> Expr:
    return every(checks.passes(check, V, Kind.OBJECT) for check in claim.checks)


def _count(checks: CheckEmitter, claim: s.BranchClaim, rivals: s.Rivals) -> Expr:
    """How many of the claim's keys the object has. Those that every branch has decide nothing."""
    lang = checks.lang
    present = [lang.has_member(V, key) for key in claim.keys if key not in rivals.common]
    return lang.op("count_true", *present) if present else lang.literal(0)

"""The changes in what a contract decides."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Any

from samewise.diff.changes import Change, Location, Witness
from samewise.diff.classes import ChangeClass
from samewise.diff.near_numbers import literals, nudged
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.graph import CheckGraph
from samewise.diff.stages import Doubt
from samewise.diff.validity import End, Validity
from samewise.diff.versions import Version
from samewise.ir import checks as c
from samewise.ir import rules as t
from samewise.ir.shapes import DOUBLES
from samewise.oracle import text
from samewise.oracle.expectations import Decided, Refused
from samewise.oracle.fields import Undetermined
from samewise.support.json import Json
from samewise.support.numbers import Number

_KEYWORD = "x-decision"
_NUDGES = 3000


def of_input(validity: Validity, old: Version, new: Version) -> Iterator[Change]:
    """The changes in what a decision with an input of its own accepts."""
    before, after = old.contract.decision, new.contract.decision
    if before and after and (before.input, after.input) != (old.contract.root, new.contract.root):
        inputs = End(old, before.input), End(new, after.input)
        yield from (_of_input(one, old, new) for one in validity.changes(*inputs, set()))


def changes(validity: Validity, old: Version, new: Version) -> Iterator[Change]:
    """The changes in the decision: it was added, was removed or may give other results."""
    before, after = old.contract.decision, new.contract.decision
    if before and after:
        yield from _of_rules(validity, old, before, new, after)
    elif after:
        at = Location.of(new.root, _KEYWORD)
        yield Change("decision-added", ChangeClass.SAFE, at, "the contract now has a decision")
    elif before:
        decided = (d for d in old.cases if "case" in (_result(old, d) or ()))
        witness = next((_witness(document, old, new) for document in decided), None)
        at, message = Location.of(old.root, _KEYWORD), "the contract no longer has a decision"
        yield Change("decision-removed", ChangeClass.DECISION, at, message, witness)


def _of_input(change: Change, old: Version, new: Version) -> Change:
    change = replace(change, message=f"in the decision's input, {change.message}")
    if change.witness is None:
        return change
    witness = _witness(change.witness.value, old, new)
    return replace(change, kind=ChangeClass.DECISION, witness=witness)


def _of_rules(
    validity: Validity, old: Version, before: t.Decision, new: Version, after: t.Decision
) -> Iterator[Change]:
    meanings = validity.meanings.of_decision(old, before), validity.meanings.of_decision(new, after)
    unlike = [index for index, (a, b) in enumerate(zip_longest(*meanings)) if a != b]
    outputs = End(old, before.output), End(new, after.output)
    if not unlike and _outputs_validate_alike(validity, before, *outputs):
        return
    ids = [case.id for case in after.cases]
    documents = sorted([*old.cases, *new.cases], key=lambda value: len(text.write(value)))
    # With the same literals, it may be a field's type that has changed what they mean.
    limits = _numbers(before) ^ _numbers(after) or _numbers(after)
    seen = False
    for inputs in (documents, islice(nudged(documents, limits), _NUDGES)):
        for change in () if seen else _differences(old, new, inputs, ids):
            seen = True
            yield change
    if not seen:
        steps = ("cases", min(unlike[0], len(ids) - 1)) if unlike else ()
        what = (
            "the rules, or a default or type that they read," if unlike else "the output's schema"
        )
        message = f"{what} changed; no input was found that is decided differently"
        at = Location.of(new.root, _KEYWORD, *steps)
        yield Change("decision-rewritten", ChangeClass.UNPROVEN, at, message)


def _differences(
    old: Version, new: Version, inputs: Iterable[Json], ids: list[str]
) -> Iterator[Change]:
    """One change for each distinct pair of an old and a new result that these inputs give."""
    seen = set()
    for document in inputs:
        first, second = _result(old, document), _result(new, document)
        if not (first and second) or "errors" in (*first, *second):
            continue
        was, now = _named(first), _named(second)
        if (was, now) not in seen and text.difference(first, second):
            seen.add((was, now))
            steps = ("cases", ids.index(second["case"])) if "case" in second else ()
            yield Change(
                "decision-output-changed" if was == now else "decision-case-changed",
                ChangeClass.DECISION,
                Location.of(new.root, _KEYWORD, *steps),
                f"an input that gave {was} now gives {'another output' if was == now else now}",
                _witness(document, old, new),
            )


def _numbers(decision: t.Decision) -> set[Number]:
    rules = [value for _, value in decision.lets]
    rules += (rule for case in decision.cases for rule in (case.when, case.output) if rule)
    return literals(rules)


def _outputs_validate_alike(validity: Validity, decision: t.Decision, old: End, new: End) -> bool:
    """Whether the two output schemas are proven to accept the same decision outputs.

    An output that breaks its schema is an error, so a change to that schema can change the result.
    """
    built = [_built(validity.graph, case.output) for case in decision.cases]
    return all(
        all(validity.prover.implies(Known.of(own, had.check), wanted.check) for own in built)
        and not any(map(_bears_on_outputs, validity.stages.doubts(had.held, wanted.held)))
        for had, wanted in ((old, new), (new, old))
    )


def _bears_on_outputs(doubt: Doubt) -> bool:
    """A rule gives a double field a double, which either kind of double field holds."""
    return bool(doubt.invariant) or not {doubt.had.scalar, doubt.wanted.scalar} <= {*DOUBLES}


def _built(graph: CheckGraph, output: t.Expr) -> c.CheckId:
    """A check that every value of `output` passes."""
    match output:
        case t.Call(op="wrap", args=(inner,)):
            return _built(graph, inner)
        case t.Constant(value=str() | bool() as value):
            return graph.add(c.Among("const", (c.Value.of(value),)))
        case t.Conditional(then=then, otherwise=otherwise):
            return graph.add(c.Choice("anyOf", (_built(graph, then), _built(graph, otherwise))))
        case t.MakeRecord(members=members):
            named = tuple((field.key, _built(graph, value)) for field, value in members)
            keys = c.Required("required", tuple(key for key, _ in named))
            return graph.add(
                c.Type(c.Kind.OBJECT), keys, c.Members(named, (), graph.add(c.Never()))
            )
    return c.ALWAYS


def _result(version: Version, document: Json) -> Any:
    with suppress(Undetermined):
        match version.oracle.expect(text.encode(document)).decide:
            case Decided(decision):
                return decision
            case Refused(errors):
                return {"errors": [{"path": path, "keyword": word} for path, word in errors or ()]}
    return None


def _named(result: Any) -> str:
    return f"case {text.brief(result['case'])}" if "case" in result else f"error {result['error']}"


def _witness(document: Json, old: Version, new: Version) -> Witness:
    return Witness(
        {"input": document, "old": _result(old, document), "new": _result(new, document)}
    )

"""The changes in what a number's field holds: the range of an integer, or a double's digits."""

from collections.abc import Iterator

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.keywords import path_of
from samewise.diff.near_numbers import long_literals
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.gaps import Gap
from samewise.diff.stages import Doubt
from samewise.diff.versions import Version
from samewise.diff.witnesses import Search, witnessed
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.evaluation import COMPARE
from samewise.lower.checks.formats import FORMAT_KEYWORDS
from samewise.lower.shapes.scalars import number_shape
from samewise.oracle.expectations import Accepted
from samewise.oracle.text import differences
from samewise.support.json import Json
from samewise.support.numbers import Number, double_text, fits_double


def is_format_bound(assertion: c.Assertion | None) -> bool:
    """Whether it is one end of an asserted integer format."""
    return isinstance(assertion, c.Bound) and assertion.keyword in FORMAT_KEYWORDS


def is_closed_by_width(gap: Gap, had: Version) -> bool:
    """Whether the gap is at an integer format that the value's own field keeps it within."""
    if not (isinstance(bound := gap.assertion, c.Bound) and is_format_bound(bound)):
        return False
    own = tuple(check - had.offset for check in sorted(gap.known.passes) if check in had.checks)
    facts = had.outline.facts
    held = number_shape(had.table, facts, own, facts.kinds_of(own))
    limits = s.INTEGER_RANGES.get(held.name) if held else None
    return limits is not None and all(COMPARE[bound.op](end, bound.limit) for end in limits)


def of_width(search: Search, doubt: Doubt, *, narrowed: bool) -> Change:
    """The change for an integer field, with its asserted format, that may not hold a value."""
    low, high = s.INTEGER_RANGES[doubt.wanted.scalar or "integer"]
    bounds = search.prover.facts(Known.of(*doubt.wanted.checks)).all(c.Bound)
    for bound in filter(is_format_bound, bounds):
        end = int(bound.limit)
        low, high = (max(low, end), high) if bound.op == ">=" else (low, min(high, end))
    documents = search.planted(doubt.route, [high + 1, low - 1, 2**62, -(2**62), 10**18])
    return witnessed(
        f"width-{'narrowed' if narrowed else 'widened'}",
        _location(search, doubt),
        f"{path_of(doubt.route)} {'now' if narrowed else 'no longer'} has to be "
        f"from {low} to {high}, to fit its integer field",
        search.first(documents, lambda each: _is_refused_for(search, each, *FORMAT_KEYWORDS)),
        narrowed=narrowed,
    )


def of_precision(search: Search, doubt: Doubt, *, narrowed: bool) -> Change:
    """The change for a double field that may refuse, or round, what the other field keeps."""
    facts = search.prover.facts(Known.of(*doubt.had.checks, *doubt.wanted.checks))
    limits = [bound.limit for bound in facts.all(c.Bound)]
    listed = (value.json for among in facts.all(c.Among) for value in among.values)
    numbers: list[Number] = [number for number in listed if isinstance(number, int | float)]
    numbers += long_literals(limits, (each.divisor for each in facts.all(c.MultipleOf)))
    documents = [*search.planted(doubt.route, (n for n in numbers if not fits_double(n)))]
    name, at = f"precision-{'narrowed' if narrowed else 'widened'}", _location(search, doubt)
    lead = f"{path_of(doubt.route)} is {'now' if narrowed else 'no longer'} a double that"
    witness = search.first(documents, lambda each: _is_refused_for(search, each, "range"))
    if witness:
        sentence = f"{lead} refuses a large number whose digits it cannot keep"
        return witnessed(name, at, sentence, witness, narrowed=narrowed)
    for number in _rounded(search, documents):
        kind = ChangeClass.REFUSES if narrowed else ChangeClass.ADMITS
        return Change(name, kind, at, f"{lead} rounds {number!r} to {double_text(number)}")
    return witnessed(name, at, f"{lead} rounds or refuses long numbers", None, narrowed=narrowed)


def _rounded(search: Search, documents: list[Json]) -> Iterator[Number]:
    """The numbers in documents that both versions accept, and that only one of them keeps."""
    for document in documents:
        kept = search.accepting.verdict(search.top, document)
        read = search.refusing.verdict(search.other, document)
        if isinstance(kept, Accepted) and isinstance(read, Accepted):
            found = (n for _, own, _ in differences(kept.output, read.output) for n in own)
            yield from (n for n in found if isinstance(n, int | float) and not fits_double(n))


def _is_refused_for(search: Search, document: Json, *keywords: str) -> bool:
    why = search.refusal(document)
    return why is not None and any(keyword in keywords for _, keyword in why.errors or ())


def _location(search: Search, doubt: Doubt) -> Location:
    sites = search.refusing.sites(doubt.wanted.checks) or [search.other]
    return Location.of(sites[-1].node)

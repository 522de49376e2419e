"""Records which documents each subschema passed and refused, and lists what none of them did."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import filterfalse
from operator import itemgetter

from samewise.conformance.suites.cases import Probe
from samewise.oracle import text
from samewise.oracle.assertions import identity
from samewise.oracle.contract import Oracle
from samewise.oracle.formats import width_of
from samewise.oracle.traversal import is_idle
from samewise.oracle.validator import REPORT_THEMSELVES, Outcome, Site
from samewise.sampling import structure
from samewise.sampling.scalars import FORMAT_SAMPLES
from samewise.schema.nodes import Node

PASSED = "(passed)"
REFUSED = "(refused)"
_SELF_REPORTING = ("anyOf", "oneOf", "not", "propertyNames")


def where(oracle: Oracle, node: Node) -> str:
    """A subschema's place, as a reference from the root file would spell it."""
    is_near = node.document.source is oracle.bundle.roots[0].document.source
    place = f"{'' if is_near else node.document.uri.rpartition('/')[2]}#{node.pointer}"
    version = node.document.version.format("").strip()
    return f"{place} ({version})" if version else place


def can_refuse(site: Site, keyword: str) -> bool:
    """Whether the keyword can refuse some value.

    It cannot if it has no effect here, is an unchecked `format`, or is a `type` that allows all.
    """
    if keyword not in site.keywords:  # `range` and `contentEncoding`, which the settings imply.
        return keyword != "range" or "integer" in structure.kinds([site])
    if is_idle(site, keyword):
        return False
    if keyword == "format":
        is_asserted = any(name == keyword for name, _, _ in site.assertions)
        name, kinds = site.keywords[keyword], structure.kinds([site])
        if width_of(name):  # At 64 bits, an integer that is too large breaks `range` instead.
            is_of_integers = "integer" in kinds and "number" not in kinds
            return is_asserted and not (name.endswith("64") and is_of_integers)
        return is_asserted and name in FORMAT_SAMPLES and (name != "decimal" or "string" in kinds)
    if keyword == "type":
        return len(structure.kinds([site])) < len(structure.KEYWORDS_BY_KIND)
    return True


class Coverage:
    """For each subschema, whether a case has passed it and whether one has failed it."""

    def __init__(self, oracle: Oracle) -> None:
        self._oracle = oracle
        self.seen: dict[tuple[Node, Hashable], list[Probe]] = defaultdict(list)
        """Documents by subschema and event: PASSED, REFUSED, a broken keyword or an enum value."""
        self.aimed: dict[Node, dict[Probe, None]] = defaultdict(dict)
        """The documents that were made to test each subschema."""
        self._shown: set[Outcome] = set()

    def record(self, oracle: Oracle, document: bytes) -> None:
        """Validates a document, and notes each subschema and keyword that it passes or breaks."""
        try:
            value = oracle.read(document)
        except text.TextRefused:
            return
        events: set[tuple[Node, Hashable]] = set()
        for root in {oracle.root, oracle.decision.input if oracle.decision else oracle.root}:
            for outcome in self._new_outcomes(oracle.validator.outcome(root, value)):
                node = outcome.site.node
                events.add((node, PASSED if outcome.valid else REFUSED))
                if not outcome.valid:
                    events.update((node, keyword) for keyword in outcome.faults)
                    passed_on = {keyword for keyword, _, part in outcome.parts if not part.valid}
                    events.update((node, keyword) for keyword in passed_on - REPORT_THEMSELVES)
                elif "enum" in outcome.site.keywords:
                    events.add((node, ("enum", identity(outcome.value))))
        for event in events:
            self.seen[event].append((oracle.entry, document))

    def _new_outcomes(self, top: Outcome) -> list[Outcome]:
        """The outcomes within `top`, without those of a wide object that are already recorded."""
        found, seen = [top], {top}
        for outcome in found:
            inner = [*map(itemgetter(2), outcome.parts)]
            if isinstance(outcome.value, dict) and len(outcome.value) >= text.WIDE:
                inner = [*filterfalse(self._shown.__contains__, inner)]
                self._shown.update(p for p in inner if p.valid and p.value is not outcome.value)
            if outcome.idle and outcome.idle[0] not in self._shown:
                self._shown.add(outcome.idle[0])
                inner += outcome.idle
            for part in inner:
                if part not in seen:
                    seen.add(part)
                    found.append(part)
        return found

    def gaps(self) -> Iterator[str]:
        """Describes each subschema that no case passes, and each keyword that no case breaks."""
        for site in {site.node: site for site in structure.reachable(self._oracle)}.values():
            place = where(self._oracle, site.node)
            if not site.keywords or self._oracle.bundle.is_empty_root(site.node):
                continue
            if (site.node, PASSED) not in self.seen:
                yield f"{place}: no case passes this subschema"
                continue
            own = [name for name, _, _ in site.assertions]
            for keyword in (*own, *(name for name in _SELF_REPORTING if name in site.keywords)):
                if can_refuse(site, keyword) and (site.node, keyword) not in self.seen:
                    yield f"{place}: no case breaks `{keyword}`"

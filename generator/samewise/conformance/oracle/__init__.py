"""What a contract makes of a document, worked out from the schema with no generated code."""

from collections.abc import Mapping
from typing import Any

from samewise.conformance import text
from samewise.conformance.cases import Accepted, Decided, Expectation, Refused
from samewise.conformance.oracle.places import Place, Undetermined, stored
from samewise.conformance.oracle.rules import Decision, RuleError, broken_invariants
from samewise.schema.bundle import Bundle, Node, load
from samewise.schema.json import Json
from samewise.schema.settings import ContractSpec
from samewise.schema.validator import Site, Validator

__all__ = ["Oracle", "Undetermined"]

_REMEMBERED_OUTCOMES = 50_000


class Oracle:
    """Call it under `stack.deep`. `edits` replaces the contents of subschemas, to make a mutant."""

    def __init__(self, bundle: Bundle, edits: Mapping[Node, Any] | None = None) -> None:
        self.bundle = bundle
        self.validator = Validator(bundle, edits)
        self.root = self.validator.site(bundle.roots[0])
        has_decision = "x-decision" in self.root.written
        self.decision = Decision(self.validator, self.root) if has_decision else None

    @classmethod
    def of(cls, spec: ContractSpec) -> "Oracle":
        return cls(load(spec.roots, spec.settings))

    def expect(self, document: bytes) -> Expectation:
        """Raises Undetermined where the document semantics leave the round trip open."""
        try:
            value = text.read(document)
        except text.TextRefused as refusal:
            refused = Refused((("", refusal.keyword),))
            return Expectation(refused, refused if self.decision else None)
        self.validator.forget(beyond=_REMEMBERED_OUTCOMES)
        roundtrip = self.admit(self.root, value)
        try:
            return Expectation(roundtrip, self._decide(value))
        except Undetermined:
            return Expectation(roundtrip)

    def admit(self, site: Site, value: Json) -> Accepted | Refused:
        """The stages after the text: checks, integer width, invariants."""
        outcome = self.validator.outcome(site, value)
        if not outcome.valid:
            return Refused(tuple(outcome.errors()))
        place = Place.of(value, [outcome])
        too_wide: list[str] = []
        output = stored(place, self.bundle.settings, "", too_wide)
        if too_wide:
            return Refused(tuple(sorted((path, "range") for path in too_wide)))
        if broken := sorted(broken_invariants(self.validator, place)):
            return Refused(tuple((path, "x-invariants") for path in broken))
        return Accepted(output)

    def _decide(self, value: Json) -> Decided | Refused | None:
        if self.decision is None:
            return None
        admitted = self.admit(self.decision.input, value)
        if isinstance(admitted, Refused):
            return admitted
        try:
            case, output = self.decision.evaluate(value)
        except RuleError as error:
            return Decided({"error": error.code})
        result = self.admit(self.decision.output, output)
        if isinstance(result, Refused):
            return Decided({"error": "output"})
        return Decided({"case": case, "output": result.output})

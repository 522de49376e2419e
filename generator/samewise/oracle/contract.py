"""What a contract makes of a document, worked out from the schema with no generated code."""

import sys
from collections.abc import Hashable, Iterator

from samewise.frontends.entries import start_of
from samewise.frontends.loading import load_contract
from samewise.ir.operations import Service
from samewise.oracle import text
from samewise.oracle.error_tree import ErrorTree
from samewise.oracle.expectations import Accepted, Decided, Expectation, Refused
from samewise.oracle.fields import AppliedValue, Undetermined, stored
from samewise.oracle.paths import Path, paths
from samewise.oracle.patterns import UNSETTLED
from samewise.oracle.replaced_members import hold_the_only_fault
from samewise.oracle.rules import InterpretedDecision, RuleError, broken_invariants
from samewise.oracle.validator import Site, Validator
from samewise.schema.settings import ContractSpec
from samewise.support.json import Json

_REMEMBERED = 100_000
_LARGE = 4096


class DocumentReader:
    """Reads documents so that equal parts are one object, which the validator judges once."""

    def __init__(self, validator: Validator) -> None:
        self._validator = validator
        self._values: dict[Hashable, Json] = {}
        self._members: dict[str, Json] = {}
        """The members of wide objects, by their `repr`."""
        self._held = 0

    def __call__(self, document: bytes, source: Json = None) -> Json:
        """A `source` that the document was written from saves reading a large one."""
        if document not in self._values:
            self._validator.forget(beyond=_REMEMBERED)
            self._held += len(document) // 100
            if len(self._values) + self._held > _REMEMBERED:
                self._values, self._members, self._held = {}, {}, 0
            is_known = source and len(document) > _LARGE and text.reads_back(source, document)
            self._values[document] = source if is_known else self._shared(text.read(document))
        return self._values[document]

    def _shared(self, value: Json) -> Json:
        key: Hashable
        if isinstance(value, dict) and len(value) >= text.WIDE:
            members = map(self._members.setdefault, map(repr, value.values()), value.values())
            self._held += len(value) // 10
            return dict(zip(map(sys.intern, value), members, strict=True))
        if isinstance(value, dict):
            value = {name: self._shared(member) for name, member in value.items()}
            key = (dict, *value, *map(id, value.values()))
        elif isinstance(value, list):
            value = [self._shared(item) for item in value]
            key = (list, *map(id, value))
        else:
            key = repr(value)
        return self._values.setdefault(key, value)


class Oracle:
    """Says what to expect of a document at one entry. Call it under `recursion.deep`."""

    def __init__(
        self,
        validator: Validator,
        read: DocumentReader | None = None,
        entry: str | None = None,
        service: Service | None = None,
    ) -> None:
        self.service = service or Service()
        """The operations of the contract, if it is an API."""
        self.validator, self.bundle, self.entry = validator, validator.bundle, entry
        self.read = read or DocumentReader(validator)
        node = self.bundle.roots[0] if entry is None else start_of(self.bundle, entry).node
        self.root = validator.site(node)
        has_decision = entry is None and "x-decision" in self.root.written
        self.decision = InterpretedDecision(validator, self.root) if has_decision else None

    def at(self, entry: str | None) -> "Oracle":
        """The oracle for documents that start at an entry. None is the root."""
        return (
            self if entry == self.entry else Oracle(self.validator, self.read, entry, self.service)
        )

    @classmethod
    def of(cls, spec: ContractSpec) -> "Oracle":
        loaded = load_contract(ContractSpec("", spec.roots, spec.settings))
        return cls(Validator(loaded.bundle), service=loaded.service)

    def expect(self, document: bytes) -> Expectation:
        """Raises Undetermined where the document semantics leave the round trip open."""
        try:
            value = self.read(document)
        except text.TextRefused as refusal:
            if hold_the_only_fault(document, refusal.keyword):
                raise Undetermined("the limits of a replaced member are left open") from None
            refused = Refused((("", refusal.keyword),))
            return Expectation(refused, refused if self.decision else None)
        roundtrip = self.admit(self.root, value)
        if UNSETTLED and not UNSETTLED.isdisjoint(_strings(value)):
            raise Undetermined("a pattern may run out of steps on it")
        try:
            return Expectation(roundtrip, self._decide(value))
        except Undetermined:
            return Expectation(roundtrip)

    def admit(self, site: Site, value: Json) -> Accepted | Refused:
        """The stages after the text: checks, integer width, invariants."""
        outcome = self.validator.outcome(site, value)
        if not outcome.valid:
            return Refused.of(outcome.error_tree())
        place = AppliedValue.of(value, [outcome])
        too_wide: list[Path] = []
        output = stored(place, self.validator, (), too_wide)
        if too_wide:
            return Refused.of(ErrorTree.of(too_wide, "range"))
        has_invariants = "x-invariants" in self.validator.words
        found = broken_invariants(self.validator, place) if has_invariants else ()
        if broken := [path for path, _, _ in found]:
            return Refused.of(ErrorTree.of(broken, "x-invariants"))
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


def _strings(value: Json) -> Iterator[object]:
    for path, part in paths(value):
        yield from (*path[-1:], part if isinstance(part, str) else None)

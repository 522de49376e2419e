"""One version of a contract: compiled, for proofs, and under the oracle, for witnesses."""

import functools
from collections.abc import Iterable
from contextlib import suppress

from samewise.conformance.derive.sampler import Sampler
from samewise.conformance.derive.suite import derive
from samewise.conformance.derive.walk import Walk
from samewise.diff.vendored import is_vendored, load_vendored
from samewise.frontend.loading import load_named
from samewise.ir.checks import CheckId
from samewise.ir.shapes import ANY, Doc, Entry
from samewise.lower.checks import CheckTable
from samewise.lower.contract import lower_into
from samewise.lower.cycles import settle_idle_cycles
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.validator import Site, Validator
from samewise.schema.nodes import Node
from samewise.schema.settings import ContractSpec
from samewise.support.json import Json
from samewise.targets.registry import RESERVED_TYPES


class Version:
    """One side of a comparison."""

    def __init__(self, spec: ContractSpec) -> None:
        self.is_vendored = is_vendored(spec)
        self.bundle = load_vendored(spec) if self.is_vendored else load_named(spec, strict=False)
        self.table = CheckTable(self.bundle)
        self.contract = lower_into(self.table, spec.name, RESERVED_TYPES)
        self.offset = 0
        """Where its checks start in the table that the versions share."""
        self.validator = Validator(self.bundle)
        self.oracle = Oracle(self.validator)
        self.sampler = Sampler(self.validator)
        self.probes = functools.cache(self._probes)

    @property
    def root(self) -> Node:
        return self.bundle.roots[0]

    @property
    def checks(self) -> range:
        return range(self.offset + 1, self.offset + len(self.table.checks))

    def add(self, node: Node) -> Entry:
        """A schema that has no type, to compare all the same. Call it before offsets are set."""
        check = self.table.add(node)
        settle_idle_cycles(self.table, [check])
        return Entry("", ANY, check, Doc(), None)

    def node(self, check: CheckId) -> Node:
        return self.table.node(check - self.offset)

    def site(self, check: CheckId) -> Site:
        return self.validator.site(self.node(check))

    def sites(self, checks: Iterable[CheckId]) -> tuple[Site, ...]:
        """The subschemas of those among `checks` that are this version's."""
        return tuple(self.site(check) for check in sorted(checks) if check in self.checks)

    def verdict(self, top: Site, value: Json) -> Accepted | Refused | None:
        """None where the document semantics leave it open."""
        with suppress(Undetermined):
            return self.oracle.admit(top, value)
        return None

    def _probes(self, top: Site) -> list[Json]:
        """Documents on either side of each keyword below `top`, shortest first."""
        return _read(text.encode(draft.value) for draft in Walk(self.sampler).drafts(top))

    @functools.cached_property
    def cases(self) -> list[Json]:
        """The documents of the derived suite, which also reach each edge of each rule."""
        cases = derive(self.oracle, self.contract.name).cases
        return _read(case.document for case in cases)


def as_document(value: Json) -> list[Json]:
    """The value as a reader would see it, if it can be a document at all."""
    return _read([text.encode(value)])


def _read(documents: Iterable[bytes]) -> list[Json]:
    values = []
    for document in sorted(dict.fromkeys(documents), key=len):
        with suppress(text.TextRefused):
            values.append(text.read(document))
    return values

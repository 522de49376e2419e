"""One version of a contract: compiled, for proofs, and under the oracle, for witnesses."""

import functools
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from samewise.conformance.derive.suite import derive
from samewise.conformance.derive.walk import Walk
from samewise.diff.changes import Location
from samewise.diff.schema_view import SchemaView
from samewise.diff.vendored import JoinedBundle, is_vendored
from samewise.frontends.loading import fill
from samewise.frontends.openapi.bundle import ApiBundle
from samewise.frontends.openapi.untyped import UntypedSchemas, content_schema, read_untyped
from samewise.frontends.tolerance import loosen
from samewise.ir.checks import CheckId
from samewise.ir.shapes import ANY, Doc, Entry
from samewise.lower.checks.cycles import settle_idle_cycles
from samewise.lower.checks.table import CheckTable
from samewise.lower.contract import lower_into
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.validator import Site, Validator
from samewise.sampling.sampler import Sampler
from samewise.schema.nodes import Node, Start
from samewise.schema.settings import ContractSpec
from samewise.support.json import Json
from samewise.support.recursion import deep
from samewise.targets.registry import RESERVED_TYPES


class Version:
    """One side of a comparison."""

    def __init__(self, spec: ContractSpec) -> None:
        self.is_vendored = is_vendored(spec)
        self.bundle, self.untyped = _load(spec, self.is_vendored)
        self.table = CheckTable(self.bundle)
        self.contract = lower_into(self.table, spec.name, RESERVED_TYPES)
        entries = self.bundle.entries.items()
        self._entries = {start.node: self.contract.by_name[name] for name, start in entries}
        self.embedded: dict[Location, Entry] = {}
        """The `contentSchema` of each subschema that has one."""
        self._add_untyped()
        self.outline = SchemaView(self.table)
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

    def entry(self, node: Node) -> Entry:
        """The schema's entry. One that has no type gets a nameless one, until offsets are set."""
        return self._entries.get(node) or Entry("", ANY, self.table.add(node), Doc(), None)

    def lowered(self, node: Node) -> Node:
        """The node, once it has a check."""
        self.entry(node)
        return node

    def _add_untyped(self) -> None:
        """Lowers the schemas that have no type, and those that describe the text of a string."""
        count = len(self.table.checks)
        checks = [self.table.add(node) for node in self.untyped.nodes.values()]
        for holder in self.table.nodes:  # It grows, since one such schema may hold another.
            if holder and isinstance(holder.written.get("contentSchema"), dict | bool):
                place = Location.of(holder)
                if place not in self.embedded and (
                    node := content_schema(self.bundle, holder, self.untyped.unread)
                ):
                    self.embedded[place] = self.entry(node)
                    checks.append(self.embedded[place].check)
        if len(self.table.checks) > count:
            settle_idle_cycles(self.table, checks)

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


@deep
def _load(spec: ContractSpec, is_joined: bool) -> tuple[ApiBundle, UntypedSchemas]:
    """The bundle, in which the schemas that have no entry are read as tolerantly as the others."""
    bundle = (JoinedBundle if is_joined else ApiBundle)(spec.settings)
    fill(bundle, replace(spec, roots=spec.roots[:1]) if is_joined else spec, strict=False)
    untyped, entries = read_untyped(bundle), bundle.entries
    bundle.entries = entries | {str(at): Start(node) for at, node in untyped.nodes.items()}
    loosen(bundle)
    bundle.entries = entries
    return bundle, untyped


def as_document(value: Json) -> list[Json]:
    """The value as a reader would see it, if it can be a document at all."""
    return _read([text.encode(value)])


def _read(documents: Iterable[bytes]) -> list[Json]:
    values = []
    for document in sorted(dict.fromkeys(documents), key=len):
        with suppress(text.TextRefused):
            values.append(text.read(document))
    return values

"""One version of a contract: compiled, for proofs, and under the oracle, for witnesses."""

import functools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from samewise.conformance.derive.suite import derive
from samewise.diff.changes import Location
from samewise.diff.probes import Probes, read_all
from samewise.diff.schema_view import SchemaView
from samewise.frontends.graph import SchemaGraph
from samewise.frontends.jsonschema.vendored import VendoredFrontEnd, is_vendored
from samewise.frontends.loading import FRONT_ENDS, load_contract
from samewise.frontends.untyped import content_schema
from samewise.ir.checks import CheckId
from samewise.ir.descriptors import Descriptor
from samewise.ir.shapes import ANY, Doc, Entry, TypeId
from samewise.ir.tags import Tag, lax_tags
from samewise.lower.channels.descriptors import with_descriptors
from samewise.lower.checks.cycles import settle_idle_cycles
from samewise.lower.checks.table import CheckTable
from samewise.lower.contract import lower_into
from samewise.oracle import text
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.validator import Site, Validator
from samewise.sampling.sampler import Sampler
from samewise.schema.nodes import Node
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.json import Json
from samewise.targets.registry import RESERVED_TYPES


class Version:
    """One side of a comparison."""

    def __init__(self, spec: ContractSpec) -> None:
        self.is_vendored = is_vendored(spec.roots[0])
        front_ends = (VendoredFrontEnd, *FRONT_ENDS) if self.is_vendored else FRONT_ENDS
        spec = replace(spec, roots=spec.roots[:1]) if self.is_vendored else spec
        loaded = load_contract(spec, front_ends, for_diff=True)
        self.bundle, self.untyped = loaded.bundle, loaded.untyped
        self.graph = SchemaGraph(self.bundle)
        self.table = CheckTable(self.bundle, is_for_code=False)
        self.contract = lower_into(self.table, spec.name, RESERVED_TYPES, loaded.service)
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
        self.probes = functools.cache(functools.partial(Probes, self.sampler))

    @property
    def root(self) -> Node:
        return self.bundle.roots[0]

    @property
    def checks(self) -> range:
        """The ids of this version's checks, in the table that the versions share."""
        return range(self.offset + 1, self.offset + len(self.table.checks))

    def entry(self, node: Node) -> Entry:
        """The schema's entry. A schema with no generated type gets a nameless entry.

        That may add checks, so it must be done before the versions' offsets are set.
        """
        return self._entries.get(node) or Entry("", ANY, self.table.add(node), Doc(), None)

    def lowered(self, node: Node) -> Node:
        """Makes sure that the node has a check, and returns the node."""
        self.entry(node)
        return node

    def _add_untyped(self) -> None:
        """Lowers the schemas that have no type, and those that describe the text of a string."""
        count = len(self.table.checks)
        checks = [self.table.add(node) for node in self.untyped.nodes.values()]
        for holder in self.table.nodes:  # It grows, since one such schema may hold another.
            if holder and isinstance(holder.written.get("contentSchema"), dict | bool):
                place = Location.of(holder)
                if place in self.embedded:
                    continue
                try:
                    self.embedded[place] = self.entry(content_schema(self.bundle, holder))
                    checks.append(self.embedded[place].check)
                except SamewiseError as error:
                    self.untyped.unread.append(error)
        if len(self.table.checks) > count:
            settle_idle_cycles(self.table, checks)

    def node(self, check: CheckId) -> Node:
        """The subschema of a check, given the check's id in the shared table."""
        return self.table.node(check - self.offset)

    def site(self, check: CheckId) -> Site:
        """The oracle's view of a check's subschema, given the check's id in the shared table."""
        return self.validator.site(self.node(check))

    def sites(self, checks: Iterable[CheckId]) -> tuple[Site, ...]:
        """The subschemas of those among `checks` that are this version's."""
        return tuple(self.site(check) for check in sorted(checks) if check in self.checks)

    def verdict(self, top: Site, value: Json) -> Accepted | Refused | None:
        """The oracle's verdict on a value under `top`, or None if that is undetermined."""
        with suppress(Undetermined):
            return self.oracle.admit(top, value)
        return None

    @functools.cached_property
    def descriptors(self) -> dict[str, Descriptor]:
        """How generated code tells the messages of each channel apart, by the channel's key."""
        is_tolerant = self.bundle.settings.reader == "tolerant"
        listed = with_descriptors(self.contract, is_tolerant=is_tolerant).descriptors
        return {each.key: each for each in listed}

    @functools.cached_property
    def lax_tags(self) -> Mapping[TypeId, Tag]:
        """The tag of each record that is a discriminator's child."""
        return lax_tags(self.contract.types)

    @functools.cached_property
    def cases(self) -> list[Json]:
        """The documents of the derived suite, which also reach each edge of each rule."""
        cases = derive(self.oracle, self.contract.name).cases
        return read_all(case.document for case in cases)


def as_document(value: Json) -> list[Json]:
    """A list of the value as it reads back from JSON text, or an empty list if that is refused."""
    return read_all([text.encode(value)])

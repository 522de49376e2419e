"""Finds the entries whose schemas include a given place in a schema file."""

import functools

from samewise.diff.changes import Location
from samewise.diff.channels.parts import PARTS, entry_of
from samewise.diff.versions import Version
from samewise.ir.checks import CheckId
from samewise.support.graphs import reachable


class Reach:
    """Maps places in one version's schemas to the entries that use them.

    The root is listed under its type's name. An API lists only the entries of its operations,
    or of its messages, if it has any.
    """

    def __init__(self, version: Version) -> None:
        contract, bundle = version.contract, version.bundle
        self._at: dict[tuple[str, str], list[CheckId]] = {}
        self._users: dict[CheckId, list[CheckId]] = {}
        for check, node in enumerate(version.table.nodes):
            if node and check not in version.table.derived:
                source = node.document.source
                self._at.setdefault((source.name, source.prefix + node.origin), []).append(check)
                for inner in version.table.checks[check].children:
                    self._users.setdefault(inner, []).append(check)
        is_api = bundle.is_rootless
        named = ({} if is_api else {contract.root.name: contract.root}) | dict(contract.by_name)
        served = set(contract.service.entries.values())
        for message in (each for one in contract.service.channels for each in one.messages):
            served.update(filter(None, (entry_of(message, part) for part in PARTS)))
        self._starts = [(n, e.check) for n, e in named.items() if n in (served or named)]
        self._holding = functools.cache(self._find)

    def entries(self, at: Location) -> tuple[str, ...]:
        """The names of the entries that use the subschema at or around this location."""
        pointer = at.pointer
        while pointer and (at.file, pointer) not in self._at:
            pointer = pointer.rpartition("/")[0]
        return self._holding(at.file, pointer)

    def _find(self, file: str, pointer: str) -> tuple[str, ...]:
        own = self._at.get((file, pointer), ())
        found = set(reachable(own, lambda check: self._users.get(check, ())))
        return tuple(name for name, check in self._starts if check in found)

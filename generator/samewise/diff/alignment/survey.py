"""Visits every position of the documents that are compared, and gathers what changed at each."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from samewise.diff.alignment import members, xml
from samewise.diff.alignment.annotations import Annotations
from samewise.diff.alignment.likeness import Likeness
from samewise.diff.alignment.walk import Alignment, Position, Use
from samewise.diff.changes import Change, Location
from samewise.diff.compatibility import Pair, Versions
from samewise.diff.proof.prover import Prover
from samewise.diff.schema_view import holder_of
from samewise.support.graphs import reachable


class Survey:
    """Finds the changes that do not affect validation, visiting each shared position once."""

    def __init__(self, versions: Versions, prover: Prover, pairs: Iterable[Pair]) -> None:
        self._versions, self._prover = versions, prover
        self._sides = Alignment(versions.old, versions.new, prover.graph.classes)
        self._likeness = Likeness(versions.old, versions.new)
        self._found: dict[Change, list[Position]] = {}
        self._users: dict[Position, list[Position]] = {}
        self._embedded: dict[Position, Pair] = {}
        starts = [(at, pair) for pair in pairs for at in self._starts(pair)]
        self._pairs: dict[Position, list[tuple[int, Pair]]] = {}
        for row, (at, pair) in enumerate(starts):
            self._pairs.setdefault(at, []).append((row, pair))
        reachable(self._pairs, self._visit)

    @property
    def embedded(self) -> list[Pair]:
        """The pairs of `contentSchema`s, which describe documents inside strings."""
        return [
            replace(pair, name=f"{name} ({at.name})" if name else at.name)
            for at, pair in self._embedded.items()
            for name in self._using([at]) or [""]
        ]

    def changes(self) -> Iterator[Change]:
        """The changes that were found, each with the entries that it affects."""
        for change, positions in self._found.items():
            users = self._using(positions)
            lead = f"in {next(iter(users.values())).label}, " if users else ""
            yield replace(change, message=lead + change.message, entries=tuple(users))

    def _using(self, positions: list[Position]) -> dict[str, Pair]:
        """The entries whose documents have any of these positions, each with its first pair."""
        above = reachable(positions, lambda at: self._users.get(at, ()))
        rows = {row: pair for at in above for row, pair in self._pairs.get(at, ())}
        found: dict[str, Pair] = {}
        for pair in (rows[row] for row in sorted(rows)):
            if pair.name:
                found.setdefault(pair.name, pair)
        return found

    def _starts(self, pair: Pair) -> Iterator[Position]:
        old = self._versions.old.table.node(pair.old.check)
        new = self._versions.new.table.node(pair.new.check)
        is_typed = bool(pair.old.name and pair.new.name)
        for old_writes in (True,) * pair.backward + (False,) * (pair.forward is not None):
            use = Use(old_writes, pair.unwritten, is_typed, pair.fills_defaults, pair.is_xml)
            yield Position((old,), (new,), use, groups=pair.groups)

    def _visit(self, outer: Position) -> list[Position]:
        sides, inner = self._sides, list[Position]()
        # An XML element may take its name from outside its schema.
        if not outer.use.is_xml and self._likeness.holds(outer.old, outer.new):
            return inner
        for at in sides.variants(outer):
            found = [*Annotations(sides, self._prover, at).changes()]
            found += members.likely_renames(sides, at)
            if at.use.fills_defaults:
                found += members.changed_defaults(sides, at)
            if at.use.is_xml:
                found += xml.changed_nodes(sides, at)
                at = xml.naming_items(sides, at)
            for change in found:
                self._found.setdefault(change, []).append(outer)
            inner += (*sides.below(at), *self._inside_string(at))
        for at in inner:
            self._users.setdefault(at, []).append(outer)
        return inner

    def _inside_string(self, at: Position) -> Iterator[Position]:
        holders = holder_of(at.old, "contentSchema"), holder_of(at.new, "contentSchema")
        if not (holders[0] and holders[1]):
            return
        versions, before, after = self._versions, Location.of(holders[0]), Location.of(holders[1])
        old, new = versions.old.embedded.get(before), versions.new.embedded.get(after)
        if old and new:
            reader = None if at.use.old_writes else versions.reader.embedded.get(before)
            is_xml = "xml" in str(holders[1].written.get("contentMediaType"))
            pair = Pair(None, old, new, at.use.old_writes, reader, at.use.unwritten)
            pair = replace(pair, fills_defaults=at.use.fills_defaults, is_xml=is_xml)
            for start in self._starts(pair):
                start = replace(start, name=f"the content of {at.name}")
                self._embedded[start] = pair
                yield start

"""Holds one operation in both versions, and gathers what comparing them finds."""

from dataclasses import dataclass, field, replace
from typing import TypeVar

from samewise.diff.changes import Change, noted
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, Pair, Versions, one_way
from samewise.diff.schema_view import Schemas, SchemaView
from samewise.diff.schemas import Schema
from samewise.ir.operations import Operation
from samewise.schema.nodes import Place

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class WireValue:
    """The schemas of one value, with the means to look into them."""

    outline: SchemaView
    schemas: Schemas


@dataclass(frozen=True, slots=True)
class Gathered:
    """Collects the schemas that are still to be compared, and the changes outside schemas."""

    versions: Versions
    pairs: list[Pair] = field(default_factory=list)
    notes: dict[Change, list[Operation]] = field(default_factory=dict)
    """Each change with the operations that it applies to. Its message has no subject yet."""

    def note(self, name: str, of: Operation, at: Place, words: str, kind: ChangeClass) -> None:
        """Records a change with the id `name`. `words` is its message, without the subject."""
        self.notes.setdefault(noted(name, at, words, kind), []).append(of)


@dataclass(frozen=True, slots=True)
class Exchange:
    """The request of an operation that both versions have, or one of its responses."""

    gathered: Gathered
    was: Operation
    now: Operation
    statuses: Both[str] | None = None
    """The response's status in each version, or None for the request."""

    @property
    def direction(self) -> str:
        return "response" if self.statuses else "request"

    @property
    def label(self) -> str:
        """The word for it in an entry's name: `request`, or the status."""
        return self.statuses.new if self.statuses else "request"

    @property
    def old_writes(self) -> bool:
        """Whether the client, which is still on the old version, sends this message."""
        return (self.statuses is None) != self.now.is_sent_by_api

    def by_role(self, both: Both[T]) -> tuple[T, T]:
        """Reorders an old and a new value as the writer's and then the reader's."""
        return (both.old, both.new) if self.old_writes else (both.new, both.old)

    def note(self, name: str, at: Place, words: str, *, breaks: bool = True) -> None:
        """Records a change to this operation, with the id `name` and the message `words`."""
        kind = ChangeClass.REFUSES if breaks else ChangeClass.SAFE
        self.gathered.note(name, self.now, at, words, kind)

    def old_value(self, schema: Schema) -> WireValue:
        """Resolves a schema in the old version."""
        version = self.gathered.versions.old
        return WireValue(version.outline, (version.lowered(schema(version)),))

    def new_value(self, schema: Schema) -> WireValue:
        """Resolves a schema in the new version."""
        version = self.gathered.versions.new
        return WireValue(version.outline, (version.lowered(schema(version)),))

    def values(self, schemas: Both[Schema]) -> Both[WireValue]:
        """Resolves each of the two schemas in its own version."""
        return Both(self.old_value(schemas.old), self.new_value(schemas.new))

    def name(self, words: str) -> str:
        """A name like an entry's, for a schema that has none."""
        return f"{self.now.method} {self.now.path} {words}"

    def compare(
        self, name: str, schemas: Both[Schema], *, is_xml: bool = False, groups: int = 0
    ) -> None:
        """Queues two schemas for comparison, in the direction in which this message is sent."""
        pair = one_way(self.gathered.versions, name, schemas, old_writes=self.old_writes)
        unwritten = "writeOnly" if self.statuses else "readOnly"
        pair = replace(pair, unwritten=unwritten, is_xml=is_xml, groups=groups)
        fills_defaults = self.old_writes or self.statuses is None
        self.gathered.pairs.append(replace(pair, fills_defaults=fills_defaults))

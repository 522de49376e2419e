"""A change between two versions of a contract, and how a list of them is shown."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from samewise.diff.classes import ChangeClass
from samewise.oracle.text import brief, printable
from samewise.schema.nodes import Node
from samewise.support.json import Json, join_pointer

_SHOWN = 400


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a schema file."""

    file: str
    line: int
    pointer: str

    @staticmethod
    def of(node: Node, *steps: str | int) -> "Location":
        pointer, source = join_pointer(node.origin, *steps), node.document.source
        return Location(source.name, source.line_of(pointer), source.prefix + pointer)


@dataclass(frozen=True, slots=True)
class Witness:
    """A document that one version accepts and the other refuses, or decides differently."""

    value: Json


@dataclass(frozen=True, slots=True)
class Change:
    """One difference between the versions."""

    id: str
    kind: ChangeClass
    location: Location
    message: str
    witness: Witness | None = None
    definition: str | None = None
    """The type that the witness is a value of, where that is not the root."""

    def as_json(self) -> dict[str, Json]:
        at = self.location
        shown: dict[str, Json] = {"id": self.id, "class": str(self.kind), "pointer": at.pointer}
        shown |= {"message": self.message, "file": at.file, "line": at.line}
        shown |= {"witness": self.witness.value} if self.witness else {}
        return shown | ({"definition": self.definition} if self.definition else {})


def as_json(changes: Sequence[Change]) -> str:
    rows = ",\n".join(f"  {json.dumps(change.as_json())}" for change in changes)
    return f'{{"changes": [\n{rows}\n]}}' if rows else '{"changes": []}'


def as_text(changes: Sequence[Change]) -> str:
    lines = []
    for change in changes:
        at = change.location
        lines += [f"{change.kind:<9} {change.id}  {at.file}:{at.line}  #{at.pointer}"]
        details = [change.message]
        if change.witness:
            value = change.witness.value
            is_decision = change.kind == ChangeClass.DECISION and isinstance(value, dict)
            parts = value if is_decision and isinstance(value, dict) else {"witness": value}
            details += (f"{label}: {brief(part, _SHOWN)}" for label, part in parts.items())
        lines += (f"{'':<9} {detail}" for detail in details)
    counts = Counter(change.kind for change in changes)
    summary = ", ".join(f"{counts[kind]} {kind}" for kind in ChangeClass if counts[kind])
    return "\n".join([*map(printable, lines), f"changes: {summary}" if changes else "no change"])

"""A change between two versions of a contract."""

from dataclasses import dataclass

from samewise.diff.classes import BREAKING, ChangeClass
from samewise.schema.nodes import Node, Place
from samewise.support.json import Json, join_pointer


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a schema file."""

    file: str
    line: int
    pointer: str

    @staticmethod
    def of(node: Node, *steps: str | int) -> "Location":
        """The location of a subschema, or of the keyword at `steps` inside it."""
        pointer, source = join_pointer(node.origin, *steps), node.document.source
        return Location(source.name, source.line_of(pointer), source.prefix + pointer)

    @staticmethod
    def at(place: Place) -> "Location":
        source = place.document.source
        return Location(source.name, source.line_of(place.pointer), source.prefix + place.pointer)


@dataclass(frozen=True, slots=True)
class Witness:
    """A document that one version accepts and the other refuses, or decides differently."""

    value: Json
    path: tuple[str | int, ...] = ()
    """The path to the part of the document that is at fault."""


@dataclass(frozen=True, slots=True)
class Change:
    """One difference between the versions."""

    id: str
    kind: ChangeClass
    location: Location
    message: str
    witness: Witness | None = None
    definition: str | None = None
    """The type or entry that the witness is a value of, where that is not the root."""
    answer: bool | None = None
    """Whether it breaks the compatibility that was asked for; None if none was."""
    entries: tuple[str, ...] = ()
    """The names of the entries that the change affects."""
    member: str | None = None
    """The key of the added or removed member, if the change is only about that."""
    rename: str | None = None
    """A description of the likely rename that this change is part of."""
    accepted: str | None = None
    """The reason that the `--accept` file gives for it, if it is listed there."""

    @property
    def is_breaking(self) -> bool:
        """Whether it breaks the requested compatibility, or else has a breaking class."""
        return self.kind in BREAKING if self.answer is None else self.answer

    @property
    def names(self) -> list[tuple[str, str]]:
        """Its id and pointer, and those of the change of `format` that it also stands for."""
        subject, _, way = self.id.partition("-")
        of_format = f"format-{way}", f"{self.location.pointer}/format"
        return [
            (self.id, self.location.pointer),
            *[of_format] * (subject in ("width", "precision")),
        ]

    def as_json(self) -> dict[str, Json]:
        at = self.location
        shown: dict[str, Json] = {"id": self.id, "class": str(self.kind), "pointer": at.pointer}
        shown |= {"message": self.message, "file": at.file, "line": at.line}
        shown |= {"breaking": self.is_breaking, "entries": [*self.entries]}
        shown |= {"accepted": self.accepted} if self.accepted else {}
        shown |= {"witness": self.witness.value} if self.witness else {}
        return shown | ({"definition": self.definition} if self.definition else {})


def noted(name: str, at: Place, words: str, kind: ChangeClass = ChangeClass.REFUSES) -> Change:
    """A change outside any schema, which breaks compatibility if its class is a breaking one."""
    return Change(name, kind, Location.at(at), words, answer=kind in BREAKING)

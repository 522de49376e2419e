"""Answers "does this break anyone?", with each cause once and the entries that it reaches."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from samewise.diff.changes import Change
from samewise.diff.classes import ChangeClass
from samewise.diff.schemas import Schema
from samewise.diff.validity import End, PendingChange, Question, Validity
from samewise.diff.versions import Version
from samewise.ir.shapes import ANY, Entry

T = TypeVar("T")
_TRIED = 3
"""How many of the entries that a change affects are searched for a witness."""


@dataclass(frozen=True, slots=True)
class Both(Generic[T]):
    """One thing in the old version and in the new."""

    old: T
    new: T


@dataclass(frozen=True, slots=True)
class Versions:
    """The two sides of a comparison."""

    old: Version
    new: Version
    reader: Version
    """The old version with its configured reader, which may be tolerant."""


@dataclass(frozen=True, slots=True)
class Pair:
    """One kind of document in both versions, and the directions in which it is compared."""

    name: str | None
    """The entry's name, or None for the root."""
    old: Entry
    new: Entry
    backward: bool
    forward: Entry | None
    """The reader's entry, if old code reads new documents."""
    unwritten: str = ""
    """The keyword that marks the members which the writer leaves out, if there is one."""
    fills_defaults: bool = False
    """Whether the reader acts on the default of a member that is left out."""
    is_xml: bool = False
    groups: int = 0
    """How many levels of the document only group an operation's parameters."""
    reason: str = ""
    """Why it is compared in its direction, where a message has to say so."""
    tells_harmless: bool = True
    """Whether the changes in a direction that is not checked are listed too."""

    @property
    def label(self) -> str:
        """What a message calls it."""
        return f"{self.name} ({self.reason})" if self.reason else self.name or ""

    def questions(self, versions: Versions) -> tuple[Question, Question]:
        """The backward question and the forward one, each marked with whether it matters."""
        old, new = End(versions.old, self.old), End(versions.new, self.new)
        reader = End(versions.reader, self.forward) if self.forward else old
        return (
            Question(old, new, True, self.unwritten, self.backward),
            Question(new, reader, False, self.unwritten, self.forward is not None),
        )


def one_way(versions: Versions, name: str, schemas: Both[Schema], *, old_writes: bool) -> Pair:
    """The pair that compares two schemas in one direction: backward if `old_writes`."""
    old = versions.old.entry(schemas.old(versions.old))
    new = versions.new.entry(schemas.new(versions.new))
    reader = None
    if not old_writes:
        is_strict = versions.reader is versions.old
        reader = old if is_strict else versions.reader.entry(schemas.old(versions.reader))
    if not (old.name and new.name):  # Types say something only where both sides have one.
        old, new = (replace(each, name="", shape=ANY) for each in (old, new))
        reader = reader and replace(reader, name="", shape=ANY)
    return Pair(name, old, new, old_writes, reader)


def answers(validity: Validity, versions: Versions, pairs: Iterable[Pair]) -> Iterator[Change]:
    """The changes in validity of these pairs, each once. Only a checked direction can break."""
    causes: dict[Hashable, list[tuple[Pair, bool, PendingChange]]] = {}
    asked: dict[tuple[object, ...], list[PendingChange]] = {}
    for pair in pairs:
        for question in pair.questions(versions):
            if not (question.matters or pair.tells_harmless):
                continue
            key = question.had.check, question.wanted.check, pair.unwritten, question.matters
            if key not in asked:
                asked[key] = list(validity.findings(question))
            for finding in asked[key]:
                causes.setdefault(finding.cause, []).append((pair, question.matters, finding))
    for found in causes.values():
        breaks = any(matters for _, matters, _ in found)
        tried = {id(f): (pair, f) for pair, matters, f in found[::-1] if matters == breaks}
        for pair, finding in [*tried.values()][::-1][:_TRIED]:
            change = replace(finding.change(), definition=pair.name, answer=breaks)
            if change.witness:
                break
        if not (breaks or change.witness):
            change = replace(change, kind=ChangeClass.SAFE)
        names = tuple(dict.fromkeys(pair.name for pair, _, _ in found if pair.name))
        label = pair.label if breaks else pair.name
        message = f"in {label}, {change.message}" if label else change.message
        yield replace(change, message=message, entries=names)

"""Reports a removed member and an equal added member as one likely rename."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass


@dataclass(frozen=True, slots=True)
class Rename:
    """Two members of one record that differ only in their keys."""

    keys: tuple[str, ...]
    words: str
    records: tuple[Location, ...]
    """Where the record and the two members are written."""

    def covers(self, change: Change) -> bool:
        """Whether the change is one of the effects of this rename."""
        at = change.location
        rests = (
            at.pointer.removeprefix(place.pointer)
            for place in self.records
            if at.file == place.file and f"{at.pointer}/".startswith(f"{place.pointer}/")
        )
        return change.member in self.keys and any(
            rest.count("/properties/") <= (not rest.endswith("/required")) for rest in rests
        )


def with_renames(changes: list[Change], renames: Sequence[Rename]) -> list[Change]:
    """Merges the changes that each rename causes, keeping the most informative of each class.

    A change that already describes a rename is merged into a matching one of `renames`, if any.
    """
    own = [Rename((c.member,), c.rename, (c.location,)) for c in changes if c.rename and c.member]
    changes = [replace(change, rename=None) for change in changes]
    for rename in (*renames, *own):
        parts = [change for change in changes if not change.rename and rename.covers(change)]
        kept: dict[tuple[ChangeClass, bool], Change] = {}
        for change in sorted(parts, key=lambda change: not change.id.startswith("required")):
            message = f"{rename.words}: {change.message}"
            told = replace(change, message=message, rename=rename.words)
            kept.setdefault((change.kind, change.is_breaking), told)
        if len(kept) > 1:
            kept.pop((ChangeClass.SAFE, False), None)
        changes = [change for change in changes if change not in parts] + [*kept.values()]
    return changes

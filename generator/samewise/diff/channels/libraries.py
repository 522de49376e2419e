"""Reports changed components in a document that has no channels, and so gives them no entries."""

from collections.abc import Iterator

from samewise.diff.changes import Change, Location
from samewise.diff.channels.bindings import without_prose
from samewise.diff.classes import ChangeClass
from samewise.diff.versions import Version
from samewise.frontends.untyped import Library
from samewise.schema.nodes import Place


def library_changes(old: Version, new: Version) -> Iterator[Change]:
    """An `unproven` change for each such component that is gone, or differs in any file."""
    before, after = old.untyped.library, new.untyped.library
    if not (before and after) or old.contract.service.channels:
        return
    for path, was in before.components.items():
        now = after.components.get(path)
        if now is None or not _are_alike(before, after, was, now):
            words = f"components.{path} differs, and is compared only by documents that use it"
            yield Change("not-compared", ChangeClass.UNPROVEN, Location.at(now or was), words)


def _are_alike(before: Library, after: Library, was: Place, now: Place) -> bool:
    """Whether the two say the same, and so does all that their references lead to."""
    pairs, seen = [(was, now)], {(was, now)}
    for first, second in pairs:
        if first in before.typed and before.typed[first] == after.typed.get(second):
            continue  # A named schema is compared under its own name.
        ours, theirs = before.targets(first), after.targets(second)
        if without_prose(_unlinked(first, ours)) != without_prose(_unlinked(second, theirs)):
            return False
        onward = {(ours[at], theirs[at]) for at in ours.keys() & theirs.keys()} - seen
        seen |= onward
        pairs += onward
    return True


def _unlinked(place: Place, targets: dict[str, Place]) -> object:
    """The value less the text of each reference that leads anywhere, since files may move."""

    def copy(each: Place) -> object:
        if isinstance(each.value, dict):
            return {key: copy(each.get(key)) for key in each.value}
        if isinstance(each.value, list):
            return [copy(each.get(index)) for index in range(len(each.value))]
        return "" if each.pointer.removeprefix(place.pointer) in targets else each.value

    return copy(place)

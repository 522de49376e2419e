"""Reports each part that could not be read, unless it is written alike in both versions."""

from collections.abc import Hashable, Iterator

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.versions import Version
from samewise.oracle.assertions import identity
from samewise.schema.bundle import BUNDLED
from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer


def unread_changes(old: Version, new: Version) -> Iterator[Change]:
    """An `unproven` change for each unreadable part that differs between the versions."""
    before, after = _by_text(old), _by_text(new)
    told = {key: fault for key, fault in after.items() if key not in before}
    pointers = {fault.pointer for fault in told.values()}
    told |= {k: f for k, f in before.items() if k not in after and f.pointer not in pointers}
    for fault in told.values():
        place = Location(str(fault.file), fault.line or 1, fault.pointer or "")
        message = f"this differs between the versions, and could not be read: {fault.cause}"
        yield Change("not-compared", ChangeClass.UNPROVEN, place, message, answer=True)


def _by_text(version: Version) -> dict[Hashable, SamewiseError]:
    """Each fault, by where it is and what is written there."""
    files = {d.source.name: top for d, top in version.bundle.files.items() if not d.source.prefix}
    found: dict[Hashable, SamewiseError] = {}
    for fault in version.untyped.unread:
        top, steps = files.get(str(fault.file)), split_pointer(fault.pointer or "")
        written = top.get(*steps).value if top else fault.cause
        # A vendored copy carries the other files, each under its name.
        inside = steps[2:] if steps[:1] == [BUNDLED] else steps
        found[tuple(inside), identity(written)] = fault
    return found

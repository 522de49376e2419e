"""Finds the members that were likely renamed, and those whose defaults changed."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from samewise.diff.alignment.walk import Alignment, Position
from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.documents import quoted
from samewise.diff.schema_view import Schemas, definition_name, holder_of, stated
from samewise.diff.versions import Version
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief


def changed_defaults(sides: Alignment, at: Position) -> Iterator[Change]:
    """A change for each optional member whose default differs between the versions.

    When the writer leaves such a member out, the reader assumes another value.
    """
    first, second = sides.old.outline, sides.new.outline
    before, after = first.members(at.old), second.members(at.new)
    required = _required(at.old) | _required(at.new)
    for key in (key for key in before if key in after and key not in required):
        old, new = first.any_parts(before[key]), second.any_parts(after[key])
        if stated(old if at.use.old_writes else new, at.use.unwritten) is True:
            continue
        holders = holder_of(old, "default"), holder_of(new, "default")
        if len({each and (identity(each.written["default"]),) for each in holders}) > 1:
            was, now = (quoted(each.written["default"]) if each else "nothing" for each in holders)
            message = f"{brief(key)} defaulted to {was}, and defaults to {now}"
            place = Location.of(after[key][0])
            yield Change("default-changed", ChangeClass.REFUSES, place, message, answer=True)


def likely_renames(sides: Alignment, at: Position) -> Iterator[Change]:
    """A change for each member that seems to be renamed.

    Each version ignores the key that it does not know, so the value is lost without any error.
    """
    before, after = sides.old.outline.members(at.old), sides.new.outline.members(at.new)
    gone, fresh = [k for k in before if k not in after], [k for k in after if k not in before]
    if not (gone and fresh) or (at.groups and len(at.old) == 1):
        return
    writer, members = (sides.old, before) if at.use.old_writes else (sides.new, after)
    traits = {key: _traits(sides, sides.old, key, before[key]) for key in gone}
    traits |= {key: _traits(sides, sides.new, key, after[key]) for key in fresh}
    alike = [(key, new_key) for key in gone for new_key in fresh if traits[key] & traits[new_key]]
    alike.sort(key=lambda keys: -SequenceMatcher(None, *keys).ratio())
    for key, new_key in alike:
        if key not in gone or new_key not in fresh:
            continue
        gone.remove(key)
        fresh.remove(new_key)
        written = writer.outline.parts(members[key if at.use.old_writes else new_key])
        # Where the reader requires its key, a witness shows the rename.
        is_shown = new_key in _required(at.new) if at.use.old_writes else key in _required(at.old)
        if not is_shown and stated(written, at.use.unwritten) is not True:
            yield Change(
                "key-renamed",
                ChangeClass.REFUSES,
                Location.of(before[key][0]),
                "a reader of one version loses the value that the other writes",
                answer=True,
                member=key,
                rename=f"{brief(key)} is likely renamed to {brief(new_key)}",
            )


def _traits(sides: Alignment, version: Version, key: str, schemas: Schemas) -> set[object]:
    """A member's schema, definition name and normalised key. Sharing one suggests a rename."""
    parts = version.outline.parts(schemas)
    marks = tuple(stated(parts, word) is True for word in ("readOnly", "writeOnly"))
    found: set[object] = {(sides.classes(version, schemas), str(stated(parts, "format")), marks)}
    found.add(re.sub(r"[-_ .]", "", key).lower())
    if name := definition_name(parts[1:]):
        found.add((name, marks))
    return found


def _required(parts: Schemas) -> set[str]:
    holders = (part for part in parts if "required" in part.written)
    return {key for part in holders for key in part.keywords.get("required", ())}

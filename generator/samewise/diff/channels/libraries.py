"""Reports changed messages in a document that has no channels, and so gives them no entries."""

from collections.abc import Iterator

from samewise.diff.changes import Change, Location
from samewise.diff.channels.bindings import without_prose
from samewise.diff.classes import ChangeClass
from samewise.diff.versions import Version

_KINDS = {"messages": "message", "messageTraits": "trait", "channels": "channel"}


def library_changes(old: Version, new: Version) -> Iterator[Change]:
    """An `unproven` change for each such component that is gone, or is written differently."""
    before, after = (v.bundle.files.get(v.root.document) for v in (old, new))
    if not (before and after and before.get("asyncapi").value) or old.contract.service.channels:
        return
    for field, word in _KINDS.items():
        listed = before.get("components", field)
        for key in listed.value if isinstance(listed.value, dict) else ():
            was, now = listed.get(key), after.get("components", field, key)
            if without_prose(was.value) != without_prose(now.value):
                at = Location.at(was if now.value is None else now)
                words = f"the {word} {key} differs, and is compared only by documents that use it"
                yield Change("not-compared", ChangeClass.UNPROVEN, at, words)

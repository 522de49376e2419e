"""Compares the messages of a channel that both versions have, each in its directions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from samewise.diff import schemas
from samewise.diff.channels.bindings import binding_changes
from samewise.diff.channels.link import Link, carried, does
from samewise.diff.channels.outlines import Outline, telling
from samewise.diff.channels.parts import PARTS, entry_of, schema_of, unread_of
from samewise.diff.channels.unmatched import Unmatched
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, one_way
from samewise.diff.schemas import Schema
from samewise.ir.channels import Message, UnreadSchema
from samewise.ir.media_types import MediaType
from samewise.oracle.assertions import identity

_Payloads = tuple[Schema, Schema] | None
"""The writer's schema and the reader's, or None if they are compared with another message's."""


class MessageComparison:
    """Finds, for each message that one version may write, what the other reads it as."""

    def __init__(self, link: Link, outlines: Mapping[Message, Outline]) -> None:
        self._link, self._outlines = link, outlines
        self.unmatched: list[Unmatched] = []
        """The messages that a reader has no counterpart of."""
        for old_writes in (True, False):
            for message in link.by_role(old_writes=old_writes)[0].messages:
                self._compare_written(message, old_writes=old_writes)
        for was in link.was.messages:
            if (now := link.partners.get(was)) and was.name != now.name:
                words = f"renames the message {was.name} to {now.name}"
                link.note("message-renamed", now.place, words, ChangeClass.API)

    def _compare_written(self, written: Message, *, old_writes: bool) -> None:
        link, outlines = self._link, self._outlines
        reason = link.reason(written, old_writes=old_writes)
        readers = link.readers(written, old_writes=old_writes)
        hosts = (each for each in readers if outlines[each].contains(outlines[written]))
        read = link.partners.get(written) or next(hosts, None)
        if reason and read:
            for each, payloads in self._shares(written, read, readers):
                both = Both(written, each) if old_writes else Both(each, written)
                self._compare(both, payloads, reason, old_writes=old_writes)
            self._compare_inherited_tags(written, read, readers, reason, old_writes=old_writes)
        if reason and read not in readers:
            self.unmatched.append(Unmatched(link, written, readers, outlines, reason, old_writes))
        else:
            self._note_harmless(written, old_writes=old_writes)

    def _compare_inherited_tags(
        self,
        written: Message,
        read: Message,
        readers: Sequence[Message],
        reason: str,
        *,
        old_writes: bool,
    ) -> None:
        """A discriminator's child has its name for a tag, though none of its keywords says so."""
        link, ours, theirs = self._link, self._outlines[written], self._outlines[read]
        for key in ours.tags.keys() & theirs.inherited.keys():
            known = {tag for each in readers for tag in self._outlines[each].tags.get(key, ())}
            if ours.tags[key] <= theirs.inherited[key] | known:
                continue
            ends = ours.on_channel(written, is_written=True), schemas.made(theirs.limit, read.place)
            name, sides = f"channel {link.now.key}", Both(*(ends if old_writes else ends[::-1]))
            pair = one_way(link.gathered.versions, name, sides, old_writes=old_writes)
            link.gathered.pairs.append(replace(pair, reason=reason, tells_harmless=False))

    def _note_harmless(self, message: Message, *, old_writes: bool) -> None:
        """Records that a channel or an operation has lost or gained the message, if one has."""
        link, partner = self._link, self._link.partners.get(message)
        name = "message-removed" if old_writes else "message-added"
        lead = "no longer" if old_writes else "now"
        if partner is None:
            words = f"{lead} has the message {message.name}"
            link.note(name, message.place, words, ChangeClass.SAFE)
            return
        own, other = link.by_role(old_writes=old_writes)
        for use in (use for use in own.uses if message in use.messages):
            if does(other, use.direction) and partner not in carried(other, use.direction):
                words = f"{lead} {use.direction}s the message {message.name}"
                link.note(name, message.place, words, ChangeClass.SAFE)

    def _shares(
        self, written: Message, read: Message, readers: Sequence[Message]
    ) -> Iterator[tuple[Message, _Payloads]]:
        """Each message that the written one is read as. There are several if it has been split."""
        whole = schema_of(written, "payload", is_written=True)
        wanted = [schema_of(read, "payload", is_written=False)]
        ours, theirs = self._outlines[written], self._outlines[read]
        for other in readers if written.payload_entry else ():
            outline = self._outlines[other]
            if other is read or not other.payload_entry or ours.excludes(outline):
                continue
            schema = schemas.of_entry(other.payload_entry)
            keys = [key for key in telling(theirs.tags, outline.tags) if key in ours.tags]
            if len(ours.branches) > 1 and outline.branches & (ours.branches - theirs.branches):
                wanted.append(schema)
                yield other, None
            elif keys:
                among = {"enum": sorted(outline.tags[keys[0]])}
                tagged = {"required": keys[:1], "properties": {keys[0]: among}}
                yield other, (schemas.narrowed(whole, tagged, written.place), schema)
                rest = {"properties": {keys[0]: {"not": among}}}
                whole = schemas.narrowed(whole, rest, written.place)
        yield read, (whole, schemas.any_of(wanted, read.place))

    def _compare(
        self, both: Both[Message], payloads: _Payloads, reason: str, *, old_writes: bool
    ) -> None:
        """Compares two messages in one direction, and queues the schemas of their parts."""
        link = self._link
        written, read = (both.old, both.new) if old_writes else (both.new, both.old)
        _compare_descriptions(link, both)
        _compare_content_types(link, both, old_writes=old_writes)
        is_only_way = link.reason(written, old_writes=not old_writes) is None
        for part in PARTS:
            entries = entry_of(both.new, part), entry_of(both.old, part)
            own = schema_of(written, part, is_written=True), schema_of(read, part, is_written=False)
            ends = payloads if part == "payload" else own
            if not (ends and any(entries)) or unread_of(written, part) or unread_of(read, part):
                continue
            name, sides = str(entries[0] or entries[1]), Both(*(ends if old_writes else ends[::-1]))
            pair = one_way(link.gathered.versions, name, sides, old_writes=old_writes)
            # A schema of our own making stands for its version only in this direction.
            is_whole = bool(pair.old.name) and link.partners.get(written) is read
            is_xml = part == "payload" and MediaType.parse(read.content_type).is_xml
            pair = replace(pair, reason=reason, fills_defaults=True, is_xml=is_xml)
            link.gathered.pairs.append(replace(pair, tells_harmless=is_only_way and is_whole))


def _compare_descriptions(link: Link, both: Both[Message]) -> None:
    """Compares what holds in either direction: correlation ids, bindings and unread schemas."""
    was, now = both.old, both.new
    if was.correlation_id != now.correlation_id:
        old, new = (each.correlation_id or "no stated place" for each in (was, now))
        words = f"had the correlation id of {now.name} at {old}, and has it at {new}"
        kind = ChangeClass.REFUSES if was.correlation_id else ChangeClass.SAFE
        link.note("correlation-id-changed", now.place, words, kind)
    bindings = Both(was.bindings, now.bindings)
    for change in binding_changes(bindings, f"the message {now.name}", besides="kafka.key"):
        link.gathered.add(change, link.now)
    for part in PARTS:
        before, after = (unread_of(each, part) for each in (was, now))
        if (unread := after or before) and _as_written(before) != _as_written(after):
            words = f"changes the {part} of {now.name}, and {unread.format} is not read"
            link.note("not-compared", unread.place, words, ChangeClass.UNPROVEN)


def _as_written(schema: UnreadSchema | None) -> object:
    return schema and (MediaType.parse(schema.format), identity(schema.place.value))


def _compare_content_types(link: Link, both: Both[Message], *, old_writes: bool) -> None:
    old, new = (MediaType.parse(each.content_type) for each in (both.old, both.new))
    if old == new:
        return
    was, now = (each.content_type or "none" for each in (both.old, both.new))
    words = f"changes the content type of {both.new.name} from {was} to {now}"
    if old.essence and new.essence:
        is_covered = new.covers(old) if old_writes else old.covers(new)
        kind = ChangeClass.SAFE if is_covered else ChangeClass.REFUSES
    else:  # Generated code takes a payload of no stated type for JSON.
        kind = ChangeClass.SAFE if old.is_json or new.is_json else ChangeClass.UNPROVEN
    link.note("content-type-changed", both.new.place, words, kind)

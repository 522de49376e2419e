"""Asks whether a reader takes a message that its version does not have, or does not expect."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from samewise.diff import schemas
from samewise.diff.changes import Change, noted
from samewise.diff.channels.link import Link, action
from samewise.diff.channels.outlines import Outline, telling
from samewise.diff.channels.parts import PARTS, entry_of, schema_of, unread_of
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, one_way
from samewise.diff.schemas import Schema
from samewise.diff.validity import Question, Validity
from samewise.ir.channels import Message, MessagePart
from samewise.ir.discriminators import tags_of
from samewise.ir.media_types import MediaType

_BESIDE: tuple[MessagePart, ...] = ("headers", "key")
_is_breaking = attrgetter("is_breaking")


class Unmatched:
    """A new message that old code may be given, or an old one that new code may be given.

    Its questions are made first, since they may add checks. `change` answers them later.
    """

    def __init__(
        self,
        link: Link,
        message: Message,
        readers: Sequence[Message],
        outlines: Mapping[Message, Outline],
        reason: str,
        old_writes: bool,
    ) -> None:
        self.link, self._message, self._readers = link, message, readers
        self._outlines, self._reason, self._old_writes = outlines, reason, old_writes
        self._of_any = self._question("payload", self._any_payload())
        tags = outlines[message].tags
        self._of_each = {
            reader: {
                part: self._question(part, schema_of(reader, part, is_written=False))
                for part in PARTS
            }
            for reader in readers
            if not telling(tags, outlines[reader].tags)
            and bool(reader.payload_entry) == bool(message.payload_entry)
        }
        """For each message that it could be taken for, the question about each part."""

    def _any_payload(self) -> Schema:
        """The schema of every payload that the reader expects."""
        versions, outlines = self.link.gathered.versions, self._outlines
        channel = self.link.by_role(old_writes=self._old_writes)[1]

        def is_apart(other: Message) -> bool:
            return bool(telling(outlines[self._message].tags, outlines[other].tags))

        # Only the channel's own entry has the branch in which a tolerant reader keeps a new tag.
        is_tolerant = not self._old_writes and versions.reader is not versions.old
        is_whole = len(self._readers) == len(channel.messages)
        if channel.entry and (is_whole or (is_tolerant and all(map(is_apart, self._readers)))):
            return schemas.of_entry(channel.entry)
        typed = (each for each in self._readers if each.payload_entry)
        payloads = [outlines[each].on_channel(each, is_written=False) for each in typed]
        return schemas.any_of(payloads, channel.place)

    def _question(self, part: MessagePart, wanted: Schema) -> Question:
        versions, old_writes = self.link.gathered.versions, self._old_writes
        had = schema_of(self._message, part, is_written=True)
        if part == "payload":
            had = self._outlines[self._message].on_channel(self._message, is_written=True)
        ends = Both(had, wanted) if old_writes else Both(wanted, had)
        backward, forward = one_way(versions, "", ends, old_writes=old_writes).questions(versions)
        return backward if old_writes else forward

    def change(self, validity: Validity) -> Change:
        """The change, with a witness if the reader refuses one. Its message has no subject yet."""
        message, readers = self._message, self._readers
        if not (readers or self._old_writes):
            return self._told("and had none that a reader could expect", ChangeClass.SAFE)
        if unread := unread_of(message, "payload"):
            return self._told(f"and {unread.format} is not read", ChangeClass.UNPROVEN)
        if not self._old_writes and (header := self._unknown_header()):
            return self._told(f"which is kept as unknown by its header {header}", ChangeClass.SAFE)
        is_accepted = _holds(validity, self._of_any)
        hosts = [each for each in self._of_each if self._takes(validity, each, "payload")]
        if hosts and (is_accepted or not message.payload_entry):
            return min((self._taken_for(validity, host) for host in hosts), key=_is_breaking)
        if is_accepted:  # Its payloads are spread over several messages, or are kept as unknown.
            changes = [self._taken_for(validity, each) for each in self._of_each]
            accepted = self._told("which its readers accept", ChangeClass.SAFE)
            return next(filter(_is_breaking, changes), accepted)
        rivals = (
            each for each in readers if not self._outlines[message].excludes(self._outlines[each])
        )
        if unread := next(filter(None, (unread_of(each, "payload") for each in rivals)), None):
            return self._told(f"and {unread.format} is not read", ChangeClass.UNPROVEN)
        if readers and not any(each.payload_entry or each.unread for each in readers):
            return self._told("and its readers take any payload", ChangeClass.SAFE)
        return self._refused(validity, self._of_any, "payload")

    def _unknown_header(self) -> str | None:
        """The header by which a tolerant old descriptor knows that it lacks this new message."""
        versions, message = self.link.gathered.versions, self._message
        if versions.reader is versions.old or not message.headers_entry:
            return None
        reader, new = versions.reader.descriptors[self.link.was.key], versions.new.contract
        sent = tags_of(new.checks, new.by_name[message.headers_entry].check).get(reader.header_tag)
        if not (sent and reader.header_tag):
            return None
        if any(sent.intersection(each.header_tags) for each in reader.variants):
            return None
        # A tag in the payload decides first.
        own = self._outlines[message].tags.get(reader.payload_tag)
        tagged = (each.payload_tags for each in reader.variants if each.payload_tags)
        return reader.header_tag if all(own and own.isdisjoint(x) for x in tagged) else None

    def _takes(self, validity: Validity, reader: Message, part: MessagePart) -> bool:
        is_read = not (unread_of(reader, part) or unread_of(self._message, part))
        return is_read and _holds(validity, self._of_each[reader][part])

    def _taken_for(self, validity: Validity, host: Message) -> Change:
        """The change, if a reader takes the payload for that of `host`."""
        lead = f"which is taken for {host.name}"
        for part in (part for part in _BESIDE if not self._takes(validity, host, part)):
            if unread := unread_of(host, part) or unread_of(self._message, part):
                return self._told(f"{lead}, and {unread.format} is not read", ChangeClass.UNPROVEN)
            return self._refused(validity, self._of_each[host][part], part)
        written, read = (MediaType.parse(each.content_type) for each in (self._message, host))
        if written.essence and read.essence and not read.covers(written):
            return self._told(f"{lead}, but is {written} and not {read}", ChangeClass.REFUSES)
        return self._told(lead, ChangeClass.SAFE)

    def _refused(self, validity: Validity, question: Question, part: MessagePart) -> Change:
        who = "new code" if self._old_writes else "old code"
        found = (each.change() for each in validity.findings(question))
        shown = next((change for change in found if change.witness), None)
        if shown is None:
            return self._told(f"whose {part} {who} is not proven to accept", ChangeClass.UNPROVEN)
        change = self._told(f"whose {part} {who} refuses", shown.kind)
        definition = entry_of(self._message, part)
        return replace(change, witness=shown.witness, definition=definition, answer=True)

    def _told(self, words: str, kind: ChangeClass) -> Change:
        message, old_writes = self._message, self._old_writes
        verb = f"{action(old_writes=old_writes)}s" if message in self.link.partners else "has"
        name, when = ("message-removed", "no longer") if old_writes else ("message-added", "now")
        said = f"{when} {verb} the message {message.name} ({self._reason}), {words}"
        return noted(name, message.place, said, kind)


def _holds(validity: Validity, question: Question) -> bool:
    """Whether the answer is proven to be yes."""
    return next(validity.findings(question), None) is None

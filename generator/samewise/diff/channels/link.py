"""Holds one channel in both versions, and says in which directions its messages are compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from samewise.diff.changes import Change, noted
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Pair, Versions
from samewise.ir.channels import Channel, Direction, Message
from samewise.schema.nodes import Place
from samewise.schema.settings import Compat


@dataclass(frozen=True, slots=True)
class Gathered:
    """Collects the schemas that are still to be compared, and the changes outside schemas."""

    versions: Versions
    compat: Compat | None
    pairs: list[Pair] = field(default_factory=list)
    notes: dict[Change, list[Channel]] = field(default_factory=dict)
    """Each change with the channels that it applies to. Its message has no subject yet."""

    def add(self, change: Change, of: Channel) -> None:
        self.notes.setdefault(change, []).append(of)


@dataclass(frozen=True, slots=True)
class Link:
    """A channel that both versions have."""

    gathered: Gathered
    was: Channel
    now: Channel
    partners: Mapping[Message, Message]
    """For each message of either version, the one that it is in the other, if there is one."""

    def note(
        self, name: str, at: Place, words: str, kind: ChangeClass = ChangeClass.REFUSES
    ) -> None:
        """Records a change to this channel, with the id `name` and the message `words`."""
        self.gathered.add(noted(name, at, words, kind), self.now)

    def by_role(self, *, old_writes: bool) -> tuple[Channel, Channel]:
        """The writer's version of the channel, and then the reader's."""
        return (self.was, self.now) if old_writes else (self.now, self.was)

    def reason(self, message: Message, *, old_writes: bool) -> str | None:
        """Why the message is compared backward, or else forward. None if it is not.

        What either version does with the message counts, since both run during a release.
        """
        way = "backward" if old_writes else "forward"
        uses = [
            [use for use in channel.uses if own in use.messages]
            for channel in (self.was, self.now)
            for own in (message, self.partners.get(message))
            if own in channel.messages
        ]
        for use in (use for each in uses for use in each):
            if use.direction == action(old_writes=old_writes):
                verb = "received" if old_writes else "sent"
                return f"{verb}{' as a reply' * use.is_reply}, so compared {way}"
        if not all(uses):
            return f"in no operation, so compared {way} too"
        compat = self.gathered.compat
        return f"compared {way}, as compat is {compat}" if compat in (way, "full") else None

    def readers(self, message: Message, *, old_writes: bool) -> list[Message]:
        """The other version's messages, one of which a reader will take this message for."""
        writing, reading = self.by_role(old_writes=old_writes)
        direction = action(old_writes=old_writes)
        expected = carried(reading, direction)
        if not (does(reading, direction) and message in carried(writing, direction)):
            return list(reading.messages)
        if old_writes:
            return expected
        # A message in no operation is sent by others, so old consumers meet it already.
        only_received = set(carried(reading, "receive")) - set(expected)
        return [each for each in reading.messages if each not in only_received]


def action(*, old_writes: bool) -> Direction:
    """What the application does with the messages that are compared backward, or else forward."""
    return "receive" if old_writes else "send"


def does(channel: Channel, direction: Direction) -> bool:
    """Whether an operation or a reply on the channel sends, or else whether one receives."""
    return any(use.direction == direction for use in channel.uses)


def carried(channel: Channel, direction: Direction) -> list[Message]:
    """The messages that the channel's operations and replies send, or those that they receive."""
    uses = (use for use in channel.uses if use.direction == direction)
    return list(dict.fromkeys(message for use in uses for message in use.messages))

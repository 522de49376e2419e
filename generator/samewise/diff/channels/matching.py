"""Pairs the messages of a channel's two versions. A name is not on the wire, so it may change."""

from collections.abc import Callable, Mapping

from samewise.diff.channels.outlines import Outline
from samewise.diff.compatibility import Both
from samewise.ir.channels import Channel, Message

_Score = Callable[[Message, Message], float]
"""How likely an old and a new message are to be the same one. With 0 they are not."""


def match_messages(
    channels: Both[Channel], outlines: Mapping[Message, Outline]
) -> dict[Message, Message]:
    """For each message of either version that has one, its partner in the other version."""
    return _Matching(channels, outlines).partners


class _Matching:
    """Each round pairs some of the messages that the rounds before it have left."""

    def __init__(self, channels: Both[Channel], outlines: Mapping[Message, Outline]) -> None:
        self._channels, self._outlines = channels, outlines
        self.partners: dict[Message, Message] = {}
        self._directions = {
            message: {use.direction for use in channel.uses if message in use.messages}
            for channel in (channels.old, channels.new)
            for message in channel.messages
        }
        self._pair_by_name(self._is_like)
        self._pair_by_name(self._has_kept_its_name)
        self._pair_by(self._is_like)
        self._pair_by(self._has_same_constants)
        self._pair_by_name(lambda was, now: True)
        self._pair_by(self._overlap)
        if all(len(each) == 1 for each in self._left()):
            self._pair_by(lambda was, now: not outlines[was].excludes(outlines[now]))

    def _left(self) -> tuple[list[Message], list[Message]]:
        old, new = self._channels.old.messages, self._channels.new.messages
        partners = self.partners
        return [m for m in old if m not in partners], [m for m in new if m not in partners]

    def _pair_by_name(self, score: _Score) -> None:
        gone, fresh = self._left()
        named = {now.name: now for now in fresh[::-1]}
        found = [(was, named.pop(was.name)) for was in gone if was.name in named]
        for was, now in [pair for pair in found if score(*pair)]:
            self.partners |= {was: now, now: was}

    def _pair_by(self, score: _Score) -> None:
        gone, fresh = self._left()
        pairs = [(was, now) for was in gone for now in fresh if self._go_one_way(was, now)]
        for was, now in sorted((p for p in pairs if score(*p)), key=lambda p: -score(*p)):
            if was not in self.partners and now not in self.partners:
                self.partners |= {was: now, now: was}

    def _go_one_way(self, was: Message, now: Message) -> bool:
        """Whether both are sent or both are received, or else one of them is in no operation."""
        before, after = self._directions[was], self._directions[now]
        return bool(before & after) or not (before and after)

    def _is_like(self, was: Message, now: Message) -> bool:
        return self._outlines[was].is_like(self._outlines[now])

    def _has_kept_its_name(self, was: Message, now: Message) -> bool:
        """Whether nothing suggests that the name has passed from one message to another."""
        if self._outlines[was].excludes(self._outlines[now]):
            return False
        gone, fresh = self._left()
        found = (
            any(self._is_like(was, other) for other in fresh),
            any(self._is_like(other, now) for other in gone),
        )
        return not (any(found) if _is_named_by_position(was) else all(found))

    def _has_same_constants(self, was: Message, now: Message) -> bool:
        constants = self._outlines[was].constants
        return bool(constants) and constants == self._outlines[now].constants

    def _overlap(self, was: Message, now: Message) -> float:
        old, new = self._outlines[was], self._outlines[now]
        shared = len(old.members & new.members) / (len(old.members | new.members) or 1)
        return 0 if old.excludes(new) else shared


def _is_named_by_position(message: Message) -> bool:
    """Whether it is an item of a `oneOf` of 2.x, and states no name."""
    is_item = message.place.pointer.rpartition("/")[0].endswith("/message/oneOf")
    return is_item and not any(message.place.get(key).value for key in ("name", "messageId"))

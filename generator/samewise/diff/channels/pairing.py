"""Pairs the channels of two versions: by address, and where that is shared or null by key."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace

from samewise.diff.channels.addresses import template_of, topics_of
from samewise.ir.channels import Channel
from samewise.lower.channels.addresses import address_of

_Key = Callable[[Channel], Hashable]


@dataclass(frozen=True, slots=True)
class Succession:
    """An old channel, and the new ones that its peers meet."""

    was: Channel
    parts: Sequence[Channel]
    """There are several if it has been split."""
    newcomers: list[Channel] = field(default_factory=list)
    """New channels on the same topic, whose messages its consumers cannot avoid."""

    def joined(self) -> Channel:
        """The first part, with the messages and operations of all."""
        first, *others = every = *self.parts, *self.newcomers
        messages = tuple(message for each in every for message in each.messages)
        uses = tuple(use for each in every for use in each.uses)
        return replace(first, messages=messages, uses=uses, entry=None) if others else first


class ChannelPairing:
    """Each round pairs some of the channels that the rounds before it have left."""

    def __init__(self, before: Sequence[Channel], after: Sequence[Channel]) -> None:
        self._before, self._after = before, after
        self.gone, self.fresh = dict.fromkeys(before), dict.fromkeys(after)
        """The old channels that have no successor, and the new ones that succeed none."""
        self.predecessors: dict[Channel, Channel] = {}
        """For each new channel that succeeds one, the old channel."""
        self._successions: dict[Channel, Succession] = {}
        self._pair_by(lambda channel: (address_of(channel), channel.key))
        self._pair_by(self._unshared(address_of))
        self._pair_by(self._unshared(template_of))
        self._pair_parts()
        # These have moved, or else their Kafka topics have.
        self._pair_by(lambda channel: channel.key)
        self._pair_by(self._unshared(lambda channel: channel.address))
        self._place_newcomers()

    @property
    def successions(self) -> list[Succession]:
        """One for each old channel that is not gone, in their order."""
        return [self._successions[was] for was in self._before if was not in self.gone]

    def _unshared(self, key: _Key) -> _Key:
        """The same key, but None where several channels of one version have it."""
        counts = Counter(map(key, self._before)) | Counter(map(key, self._after))
        return lambda channel: key(channel) if counts[key(channel)] == 1 else None

    def _pair_by(self, key: _Key) -> None:
        waiting = {key(now): now for now in self.fresh}
        for was in list(self.gone):
            if key(was) is not None and (now := waiting.pop(key(was), None)):
                self._pair(was, [now])

    def _pair_parts(self) -> None:
        """Pairs a channel with the several that it was split into, as 2.x could not have them."""
        counts = Counter(map(address_of, self._before))
        parts: dict[str | None, list[Channel]] = {}
        for now in self.fresh:
            parts.setdefault(address_of(now), []).append(now)
        for was in list(self.gone):
            if (address := address_of(was)) and counts[address] == 1 and address in parts:
                self._pair(was, parts[address])

    def _place_newcomers(self) -> None:
        hosts = {topic: each for each in self.successions[::-1] for topic in topics_of(each.was)}
        for now in self.fresh:
            if host := next(filter(None, map(hosts.get, topics_of(now))), None):
                host.newcomers.append(now)
                self.predecessors[now] = host.was

    def _pair(self, was: Channel, parts: Sequence[Channel]) -> None:
        self._successions[was] = Succession(was, parts)
        del self.gone[was]
        for part in parts:
            self.predecessors[part] = was
            del self.fresh[part]

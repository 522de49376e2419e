"""Compares what the application does on a channel. An operation's key is not on the wire."""

from collections.abc import Mapping, Sequence

from samewise.diff.access.security import security_changes
from samewise.diff.channels.bindings import binding_changes
from samewise.diff.channels.link import Link, does
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both
from samewise.ir.channels import Channel, Use


class OperationComparison:
    """Compares the operations of each channel. A reply may be on another channel than its own."""

    def __init__(
        self, channels: Both[Sequence[Channel]], predecessors: Mapping[Channel, Channel]
    ) -> None:
        self._replies = Both(_reply_channels(channels.old), _reply_channels(channels.new))
        self._predecessors = predecessors

    def compare(self, link: Link) -> None:
        self._compare_directions(link)
        for was in (use for use in link.was.uses if not use.is_reply):
            # Where one has no successor, its messages show what that does.
            for now in (use for use in _successors(link, was) if not use.is_reply):
                _compare_terms(link, was, now)
                self._compare_replies(link, was, now)

    def _compare_directions(self, link: Link) -> None:
        before, after = ({u.direction: u for u in each.uses[::-1]} for each in (link.was, link.now))
        gone = [use for direction, use in before.items() if direction not in after]
        fresh = [use for direction, use in after.items() if direction not in before]
        if gone and fresh:
            was, now = gone[0].direction, fresh[0].direction
            words = f"is where the application used to {was}, and now {now}s"
            link.note("action-changed", fresh[0].place, words)
            return
        for use in gone:
            # A reply that goes is reported with its operation.
            if not all(each.is_reply for each in link.was.uses if each.direction == use.direction):
                words = f"no longer has an operation that {use.direction}s"
                link.note("operation-removed", use.place, words)
        for use in (use for use in fresh if not use.is_reply):
            words = f"now has an operation that {use.direction}s"
            link.note("operation-added", use.place, words, ChangeClass.SAFE)

    def _compare_replies(self, link: Link, was: Use, now: Use) -> None:
        old, new = self._replies.old.get(was.operation), self._replies.new.get(now.operation)
        before, after = _described(old, was.reply_address), _described(new, now.reply_address)
        former = new and self._predecessors.get(new)
        place = now.place.get("reply") if after else now.place
        if before and not after:
            link.note("reply-removed", place, f"no longer has the reply of {now.operation}")
        elif after and not before:
            # Old peers give no reply, unless the old version received on that channel already.
            is_given = former and does(former, "receive")
            is_missed = new and now.direction == "send" and not is_given
            kind = ChangeClass.REFUSES if is_missed else ChangeClass.SAFE
            link.note("reply-added", place, f"now has the reply of {now.operation} {after}", kind)
        elif was.reply_address != now.reply_address or (old and former is not old):
            words = f"had the reply of {now.operation} {before}, and has it {after}"
            link.note("reply-moved", place, words)


def _reply_channels(channels: Sequence[Channel]) -> dict[str, Channel]:
    return {use.operation: each for each in channels for use in each.uses if use.is_reply}


def _described(channel: Channel | None, address: str) -> str:
    """Where a reply goes, or the empty text if there is no reply."""
    words = [f"on channel {channel.key}"] if channel else []
    words += [f"at the address in {address}"] if address else []
    return " ".join(words)


def _successors(link: Link, was: Use) -> list[Use]:
    """The new operations that do what the old one did, known by their keys or their messages."""
    same = [use for use in link.now.uses if use.direction == was.direction]
    messages = {link.partners.get(message) for message in was.messages}
    sharing = [use for use in same if not messages.isdisjoint(use.messages)]
    named = [use for use in sharing or same if use.operation == was.operation]
    return named or sharing or (same if len(same) == 1 == _count(link.was, was) else [])


def _count(channel: Channel, like: Use) -> int:
    """How many of the channel's operations go in the same direction as this one."""
    return sum(use.direction == like.direction for use in channel.uses)


def _compare_terms(link: Link, was: Use, now: Use) -> None:
    """Compares the credentials and the bindings of one operation."""
    holder = f"the operation {now.operation}"
    for change in (
        *security_changes(Both(was.security, now.security), holder=holder),
        *binding_changes(Both(was.bindings, now.bindings), holder),
    ):
        link.gathered.add(change, link.now)

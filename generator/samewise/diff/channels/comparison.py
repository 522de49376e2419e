"""Compares two versions of an event API by channel, as the application's peers see it."""

from collections.abc import Iterator
from dataclasses import replace

from samewise.diff.changes import Change, noted
from samewise.diff.channels.addresses import compare_addresses
from samewise.diff.channels.bindings import binding_changes
from samewise.diff.channels.link import Gathered, Link
from samewise.diff.channels.matching import match_messages
from samewise.diff.channels.messages import MessageComparison
from samewise.diff.channels.operations import OperationComparison
from samewise.diff.channels.outlines import Outline
from samewise.diff.channels.pairing import ChannelPairing, Succession
from samewise.diff.channels.servers import channel_server_changes
from samewise.diff.channels.unmatched import Unmatched
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, Pair, Versions
from samewise.diff.validity import Validity
from samewise.ir.channels import Channel
from samewise.lower.channels.addresses import address_of
from samewise.oracle.text import brief
from samewise.schema.settings import Compat


class ChannelComparison:
    """Making it may add checks to the versions, so it comes before their `Validity`."""

    def __init__(self, versions: Versions, compat: Compat | None) -> None:
        self._gathered, self._unmatched = Gathered(versions, compat), list[Unmatched]()
        before, after = (each.contract.service.channels for each in (versions.old, versions.new))
        pairing = ChannelPairing(before, after)
        operations = OperationComparison(Both(before, after), pairing.predecessors)
        for succession in pairing.successions:
            operations.compare(self._compare(succession))
        for was in pairing.gone:
            self._gathered.add(noted("channel-removed", was.place, f"{_at(was)}is gone"), was)
        for now in pairing.fresh:
            change = noted("channel-added", now.place, f"{_at(now)}is new", ChangeClass.SAFE)
            self._gathered.add(change, now)

    @property
    def pairs(self) -> list[Pair]:
        """The schemas that are still to be compared."""
        return self._gathered.pairs

    def _compare(self, succession: Succession) -> Link:
        versions, was, now = self._gathered.versions, succession.was, succession.joined()
        for part in succession.parts:
            compare_addresses(Link(self._gathered, was, part, {}))
            for change in (
                *channel_server_changes(was.servers, part.servers),
                *binding_changes(Both(was.bindings, part.bindings), besides="kafka.topic"),
            ):
                self._gathered.add(change, part)
        outlines = {message: Outline.of(versions.old, was, message) for message in was.messages}
        for part in (*succession.parts, *succession.newcomers):
            outlines |= {each: Outline.of(versions.new, part, each) for each in part.messages}
        link = Link(self._gathered, was, now, match_messages(Both(was, now), outlines))
        self._unmatched += MessageComparison(link, outlines).unmatched
        return link

    def changes(self, validity: Validity) -> Iterator[Change]:
        """The changes that no pair shows, each once and named after its first channel."""
        notes = self._gathered.notes
        found = [(change, list(dict.fromkeys(each))) for change, each in notes.items()]
        found += ((each.change(validity), [each.link.now]) for each in self._unmatched)
        breaking = {_subject(change, channels) for change, channels in found if change.is_breaking}
        for change, (first, *others) in found:
            if not change.is_breaking and _subject(change, [first]) in breaking:
                continue  # It is harmless in one direction, and breaks in the other.
            more = f" (and {len(others)} more channel{'s' * (len(others) > 1)})" if others else ""
            entries = tuple(each.entry or f"channel {each.key}" for each in (first, *others))
            message = f"channel {first.key}{more} {change.message}"
            yield replace(change, message=message, entries=entries)


def _subject(change: Change, channels: list[Channel]) -> object:
    return change.id, change.location, channels[0]


def _at(channel: Channel) -> str:
    address = address_of(channel)
    return f"at {brief(address, 200)} " if address not in (None, channel.key) else ""

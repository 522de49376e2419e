"""Compares the servers that have a channel: their URLs, credentials, versions and bindings."""

from collections.abc import Iterator, Sequence

from samewise.diff.access.security import security_changes
from samewise.diff.access.servers import server_changes
from samewise.diff.changes import Change, noted
from samewise.diff.channels.bindings import binding_changes
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both
from samewise.ir.channels import ChannelServer


def channel_server_changes(
    before: Sequence[ChannelServer], after: Sequence[ChannelServer]
) -> Iterator[Change]:
    """The changes to a channel's servers. Their messages have no subject yet."""
    if before and not after:
        yield noted("server-removed", before[0].server.place, "no longer has any server")
    if not (before and after):
        return
    yield from server_changes(*(tuple(each.server for each in one) for one in (before, after)))
    for was in before:
        same = [now for now in after if not any(server_changes((was.server,), (now.server,)))]
        # Where one URL is listed several times, it is enough that one listing serves old peers.
        found = [list(_changes(was, now)) for now in same or after if same or now.name == was.name]
        yield from min(found, key=lambda each: sum(c.is_breaking for c in each), default=[])


def _changes(was: ChannelServer, now: ChannelServer) -> Iterator[Change]:
    holder = f"the server {now.name}"
    both = Both(was.security, now.security)
    yield from security_changes(both, holder=f"a connection to {holder}")
    yield from binding_changes(Both(was.bindings, now.bindings), holder)
    if was.version and now.version and was.version != now.version:
        words = f"had the protocol version {was.version} on {holder}, and has {now.version}"
        place = now.server.place.get("protocolVersion")
        yield noted("not-compared", place, f"{words}, which is not compared", ChangeClass.UNPROVEN)

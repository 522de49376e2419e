"""Reads the servers of a channel, and the credentials that a server or an operation takes."""

import functools
from collections.abc import Iterator

from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.asyncapi.traits import Inliner
from samewise.frontends.schema_objects.access import scheme_at, server_variable
from samewise.ir.access import Credential, Security, Server
from samewise.ir.channels import ChannelServer
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer


class AccessReader:
    """No type depends on what it reads, so its faults are kept in `unread`, for `diff`."""

    def __init__(self, objects: EventObjects, inliner: Inliner) -> None:
        self._objects, self._inliner = objects, inliner
        self.unread: list[SamewiseError] = []
        self.servers = functools.cache(self._servers)

    def _servers(self, place: Place) -> list[ChannelServer]:
        """The server, once for each host where it lists several, as Kafka's often do."""
        objects, bindings = self._objects, place.get("bindings")
        with objects.noting(self.unread):
            variables = tuple(
                server_variable(objects, name, objects.chain(each)[-1])
                for name, each in objects.members(place.get("variables"))
            )
            urls = list(self._urls(place))
        name, stated = (
            "".join(split_pointer(place.pointer)[-1:]),
            place.get("protocolVersion").value,
        )
        version, security = str(stated or ""), self.security(place.get("security"))
        bindings = self._inliner.merged([bindings], bindings)
        return [
            ChannelServer(name, Server(url, variables, place), version, security, bindings)
            for url in urls
        ]

    def _urls(self, server: Place) -> Iterator[str]:
        protocol, url, host, path = (
            self._objects.text(server.get(key)) for key in ("protocol", "url", "host", "pathname")
        )
        for each in (url or host).split(","):
            scheme, _, rest = each.strip().rpartition("://")
            # Some write `ws` for the protocol, and show only in the URL that it is encrypted.
            used = scheme if scheme.lower() == f"{protocol.lower()}s" else protocol or scheme
            yield f"{used}://{rest.rstrip('/')}/{path.lstrip('/')}".rstrip("/")

    def security(self, listed: Place) -> Security:
        """The alternatives in a `security` list. With none, anybody is let in."""
        with self._objects.noting(self.unread):
            found = tuple(tuple(self._credentials(each)) for each in self._objects.items(listed))
        return Security(found or ((),), listed)

    def _credentials(self, item: Place) -> Iterator[Credential]:
        """In 2.x an item names schemes, each with its scopes. In 3.x it is a scheme."""
        objects = self._objects
        if objects.version < "3":
            schemes = objects.components("securitySchemes")
            used = [(k, objects.chain(schemes.get(k))[-1], x) for k, x in objects.members(item)]
        else:
            end = objects.chain(item)[-1]
            used = [("".join(split_pointer(end.pointer)[-1:]), end, end.get("scopes"))]
        for name, place, listed in used:
            scopes = frozenset(str(scope.value) for scope in objects.items(listed))
            yield Credential(scheme_at(objects, name, place, item), scopes)

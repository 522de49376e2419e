"""Reads where an operation is served, and the credentials that it takes."""

import functools
from collections.abc import Callable
from dataclasses import replace

from samewise.frontends.schema_objects.access import scheme_at, server_variable
from samewise.frontends.schema_objects.objects import Objects
from samewise.ir.access import Credential, Security, Server
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError


class AccessReader:
    """Reads servers and security. `locate` gives the place that a scheme's URI names."""

    def __init__(self, objects: Objects, locate: Callable[[Place], Place]) -> None:
        self._objects, self._top, self._locate = objects, objects.top, locate
        self._servers = functools.cache(self._read_servers)
        self._security = functools.cache(self._read_security)

    def servers(self, operation: Place, of_path: Place | None) -> tuple[Server, ...]:
        """The operation's own servers, or else its path's, or else the document's."""
        if self._objects.is_swagger:
            places = [operation.get("schemes"), self._top.get("schemes")]
        else:
            places = [operation.get("servers"), *filter(None, [of_path]), self._top.get("servers")]
        return self._servers(next((place for place in places if place.value), places[-1]))

    def security(self, operation: Place) -> Security:
        """The operation's own security, or else the document's."""
        own = operation.get("security")
        return self._security(self._top.get("security") if own.value is None else own)

    def _read_servers(self, listed: Place) -> tuple[Server, ...]:
        objects = self._objects
        if not objects.is_swagger:
            return tuple(self._server(s) for s in objects.items(listed) if objects.is_of(s, dict))
        host, base = self._top.get("host"), self._top.get("basePath")
        authority = f"//{objects.text(host)}" if host.value else ""
        rest = f"{authority}/{objects.text(base).lstrip('/')}"
        schemes = [f"{objects.text(scheme)}:" for scheme in objects.items(listed)]
        stated = next((place for place in (host, base, listed) if place.value), None)
        return tuple(Server(s + rest, (), stated) for s in schemes or [""]) if stated else ()

    def _server(self, place: Place) -> Server:
        objects = self._objects
        listed = objects.members(place.get("variables"))
        variables = tuple(server_variable(objects, *each) for each in listed)
        return Server(objects.text(place.get("url")), variables, place)

    def _read_security(self, listed: Place) -> Security:
        objects = self._objects
        alternatives = tuple(
            tuple(
                Credential(
                    scheme_at(objects, name, self._definition(name, scopes), scopes),
                    frozenset(str(scope.value) for scope in objects.items(scopes)),
                )
                for name, scopes in objects.members(requirement)
            )
            for requirement in objects.items(listed)
        )
        return Security(alternatives or ((),), listed)

    def _definition(self, name: str, used_at: Place) -> Place:
        if self._objects.is_swagger:
            return self._top.get("securityDefinitions", name)
        written = self._top.get("components", "securitySchemes", name)
        if written.value is None and self._objects.version >= "3.2" and "/" in name:
            try:
                written = self._locate(replace(used_at, value=name))
            except SamewiseError as error:
                self._objects.faults.append(error)
        return self._objects.chain(written)[-1]

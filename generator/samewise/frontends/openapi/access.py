"""Reads where an operation is served, and the credentials that it takes."""

import functools
from collections.abc import Callable
from dataclasses import replace

from samewise.frontends.schema_objects.objects import Objects
from samewise.ir.access import Credential, Flow, Scheme, Security, Server, ServerVariable
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError

_SWAGGER_GRANTS = {"application": "clientCredentials", "accessCode": "authorizationCode"}
_FLOW_URLS = ("authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl")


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
        variables = []
        for name, variable in self._objects.members(place.get("variables")):
            choices = tuple(str(each.value) for each in self._objects.items(variable.get("enum")))
            default = variable.get("default").value
            variables.append(ServerVariable(name, "" if default is None else str(default), choices))
        return Server(self._objects.text(place.get("url")), tuple(variables), place)

    def _read_security(self, listed: Place) -> Security:
        objects = self._objects
        alternatives = tuple(
            tuple(
                Credential(
                    self._scheme(name, scopes),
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

    def _scheme(self, name: str, used_at: Place) -> Scheme:
        place = self._definition(name, used_at)

        def text(field: str) -> str:
            return self._objects.text(place.get(field))

        match kind := text("type"):
            case "":
                return Scheme(name, used_at, "undefined", key=name)
            case "basic":
                return Scheme(name, place, "http", key="basic")
            case "http":
                return Scheme(name, place, kind, key=text("scheme").lower())
            case "apiKey":
                key = text("name").lower() if text("in") == "header" else text("name")
                return Scheme(name, place, kind, text("in"), key)
            case "oauth2":
                url = text("oauth2MetadataUrl")
                return Scheme(name, place, kind, discovery_url=url, flows=self._flows(place))
        return Scheme(name, place, kind, discovery_url=text("openIdConnectUrl"))

    def _flows(self, scheme: Place) -> tuple[Flow, ...]:
        objects = self._objects
        listed = objects.members(scheme.get("flows"), extensible=True)
        if objects.is_swagger:
            grant = objects.text(scheme.get("flow"))
            listed = [(_SWAGGER_GRANTS.get(grant, grant), scheme)]
        return tuple(
            Flow(grant, *(objects.text(flow.get(field)) for field in _FLOW_URLS))
            for grant, flow in sorted(listed, key=lambda each: each[0])
        )

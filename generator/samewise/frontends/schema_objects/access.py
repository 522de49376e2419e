"""Reads server variables and security schemes, which OpenAPI and AsyncAPI write alike."""

from samewise.frontends.schema_objects.objects import Objects
from samewise.ir.access import Flow, Scheme, ServerVariable
from samewise.schema.nodes import Place

_SWAGGER_GRANTS = {"application": "clientCredentials", "accessCode": "authorizationCode"}
_FLOW_URLS = ("authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl")


def server_variable(objects: Objects, name: str, place: Place) -> ServerVariable:
    choices = tuple(str(each.value) for each in objects.items(place.get("enum")))
    default = place.get("default").value
    return ServerVariable(name, "" if default is None else str(default), choices)


def scheme_at(objects: Objects, name: str, place: Place, used_at: Place) -> Scheme:
    """The scheme that is defined at `place`. One that is not defined lies at `used_at`."""

    def text(field: str) -> str:
        return objects.text(place.get(field))

    match kind := text("type"):
        case "":
            return Scheme(name, used_at, "undefined", key=name)
        case "basic":
            return Scheme(name, place, "http", key="basic")
        case "http":
            return Scheme(name, place, kind, key=text("scheme").lower())
        case "apiKey" | "httpApiKey":
            key = text("name").lower() if text("in") == "header" else text("name")
            return Scheme(name, place, "apiKey", text("in"), key)
        case "oauth2":
            url = text("oauth2MetadataUrl")
            return Scheme(name, place, kind, discovery_url=url, flows=_flows(objects, place))
    return Scheme(name, place, kind, discovery_url=text("openIdConnectUrl"))


def _flows(objects: Objects, scheme: Place) -> tuple[Flow, ...]:
    listed = objects.members(scheme.get("flows"), extensible=True)
    if objects.is_swagger:
        grant = objects.text(scheme.get("flow"))
        listed = [(_SWAGGER_GRANTS.get(grant, grant), scheme)]
    return tuple(
        Flow(grant, *(objects.text(flow.get(field)) for field in _FLOW_URLS))
        for grant, flow in sorted(listed, key=lambda each: each[0])
    )

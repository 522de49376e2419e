"""Says where an operation is served, and how its credentials travel."""

import re

from samewise.ir import http as h
from samewise.ir.access import Scheme, Server
from samewise.ir.media_types import is_token
from samewise.ir.operations import Operation, is_cookie_name


def base_url(operation: Operation) -> str:
    """The first server's URL if it is a whole one, and over TLS if that is offered too."""
    urls = [*map(_url, operation.servers), ""]
    secure = re.sub("^http:", "https:", urls[0])
    url = secure if secure in urls else urls[0]
    return url if re.fullmatch(r"https?://[^/{}\s][!-z|~]*", url) else ""


def _url(server: Server) -> str:
    defaults = {variable.name: variable.default for variable in server.variables}
    url = re.sub(
        r"\{([^{}]*)\}", lambda found: defaults.get(found[1], found[0]), server.url.strip()
    )
    return ("https:" * url.startswith("//") + url).rstrip("/")


def requirements(operation: Operation, warnings: list[str]) -> tuple[h.Requirement, ...]:
    """The ways to be let in; none if there is only the way that needs no credentials."""
    found = []
    for credentials in operation.security.alternatives:
        schemes = (_scheme(each.scheme, warnings) for each in credentials)
        scopes = sorted({scope for each in credentials for scope in each.scopes})
        found.append(h.Requirement(tuple(filter(None, schemes)), tuple(scopes)))
    named = [each for each in dict.fromkeys(found) if each.schemes]
    is_open = any(not each.schemes for each in found)
    return (*named, *[h.Requirement()] * is_open) if named else ()


def _is_named(key: Scheme) -> bool:
    """Whether the API key has a name that its place can carry."""
    if key.group == "query":
        return bool(key.key)
    return is_token(key.key) if key.group == "header" else is_cookie_name(key.key)


def _scheme(scheme: Scheme, warnings: list[str]) -> h.Scheme | None:
    match scheme:
        case Scheme(type="http", key="basic"):
            return h.Scheme(scheme.name, "basic")
        case Scheme(type="http") if is_token(scheme.key):
            return h.Scheme(scheme.name, "token", scheme.key.capitalize())
        case Scheme(type="oauth2" | "openIdConnect"):
            return h.Scheme(scheme.name, "token", "Bearer")
        case Scheme(type="apiKey", group="header" | "query" | "cookie" as kind) if _is_named(
            scheme
        ):
            return h.Scheme(scheme.name, kind, scheme.key)
        case Scheme(type="mutualTLS"):
            cause = "a generated server cannot see a client's certificate"
            warnings.append(str(scheme.place.error(cause, "require it where TLS ends")))
            return None
    cause = f"the scheme {scheme.name} is not defined in full, so it is the Authorization header"
    warnings.append(str(scheme.place.error(cause, "define it among the security schemes")))
    return h.Scheme(scheme.name, "header", "authorization")

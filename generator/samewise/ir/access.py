"""Where an API is served, and the credentials that it takes."""

from dataclasses import dataclass, field

from samewise.schema.nodes import Place


@dataclass(frozen=True, slots=True)
class ServerVariable:
    """A part of a server's URL that the client chooses."""

    name: str
    default: str
    choices: tuple[str, ...]
    """Empty where any value will do."""


@dataclass(frozen=True, slots=True)
class Server:
    """A URL that an operation's path is appended to, or at which a channel is found."""

    url: str
    """It may hold `{variables}`, and may lack a scheme or a host."""
    variables: tuple[ServerVariable, ...]
    place: Place


@dataclass(frozen=True, slots=True)
class Flow:
    """One way to obtain an OAuth 2 token. A URL that it does not have is empty."""

    grant: str
    """Its name in OpenAPI 3, such as `clientCredentials`."""
    authorization_url: str
    device_authorization_url: str
    token_url: str
    refresh_url: str


@dataclass(frozen=True, slots=True)
class Scheme:
    """A kind of credential. Two that mean the same are equal, whatever they are called."""

    name: str = field(compare=False)
    place: Place = field(compare=False)
    type: str
    """Its type in OpenAPI 3 or AsyncAPI, or `undefined` for a name that is not defined."""
    group: str = ""
    """Where an API key is sent."""
    key: str = ""
    """An API key's name, an HTTP scheme, or an undefined name. Lower case if case is ignored."""
    discovery_url: str = ""
    """The URL of an OpenID Connect or OAuth 2 server's metadata."""
    flows: tuple[Flow, ...] = ()


@dataclass(frozen=True, slots=True)
class Credential:
    """A credential of one scheme, with the scopes or roles that it must carry."""

    scheme: Scheme
    scopes: frozenset[str]


@dataclass(frozen=True, slots=True)
class Security:
    """The credentials that an operation takes."""

    alternatives: tuple[tuple[Credential, ...], ...]
    """All the credentials of any one of these are enough. An empty one lets anybody in."""
    place: Place

"""The channels of an event API, whichever version they were read from.

Traits are merged, references are followed, and each direction is that of the application which the
document describes. A `Place` is where something is written. In the value of `bindings`, each
reference is replaced by what it leads to, unless that is remote or holds it.
"""

from dataclasses import dataclass
from typing import Literal

from samewise.ir.access import Security, Server
from samewise.ir.media_types import MediaType
from samewise.schema.nodes import Place

Direction = Literal["send", "receive"]
MessagePart = Literal["payload", "headers", "key"]


@dataclass(frozen=True, slots=True)
class UnreadSchema:
    """A part of a message whose schema is in a format that we do not read, such as Avro."""

    part: MessagePart
    format: str
    place: Place
    """The schema, with its references replaced. One to a file that we cannot parse gives text."""


@dataclass(frozen=True, slots=True, eq=False)
class Message:
    """One kind of message on one channel. Messages compare by identity."""

    name: str
    """As its entries have it, and unique in its channel."""
    place: Place
    description: str
    content_type: str
    """The document's default where it states none, and empty where neither does."""
    payload_entry: str | None
    """None where it declares no payload, or the schema is not read. So are the next two."""
    headers_entry: str | None
    key_entry: str | None
    """That of the key which its Kafka binding declares."""
    correlation_id: str
    """Where its correlation id lies, such as `$message.header#/id`. Empty if it has none."""
    bindings: Place
    unread: tuple[UnreadSchema, ...] = ()

    @property
    def encoding(self) -> Literal["json", "text", "bytes"]:
        """How its content type has a payload written. Text that is not UTF-8 counts as bytes."""
        media = MediaType.parse(self.content_type)
        if not media.essence or media.is_json or media.essence.rpartition("/")[2] == "json":
            return "json"
        is_text = media.essence == "text/plain" and "charset" not in dict(media.parameters)
        return "text" if is_text else "bytes"


@dataclass(frozen=True, slots=True)
class AddressParameter:
    """A `{name}` in a channel's address. Its value is text."""

    name: str
    place: Place
    """Its declaration, or the address where it has none."""
    description: str = ""
    choices: tuple[str, ...] = ()
    """Empty where they are not listed."""
    default: str | None = None
    entry: str | None = None
    """That of its schema, where it has one that says more than its choices do. Only 2.x can."""


@dataclass(frozen=True, slots=True)
class Use:
    """What one operation, or its reply, does on a channel."""

    operation: str
    """The operation's key or id, or else its verb."""
    direction: Direction
    """That of a reply is the reverse of its operation's."""
    is_reply: bool
    messages: tuple[Message, ...]
    place: Place
    """The operation, or its reply."""
    bindings: Place
    """The operation's."""
    security: Security
    """What the operation takes, besides what its server does."""
    reply_address: str = ""
    """Where the address for its reply lies, such as `$message.header#/replyTo`, if it says."""


@dataclass(frozen=True, slots=True)
class ChannelServer:
    """A broker, or another server that has a channel."""

    name: str
    server: Server
    """Its URL starts with its protocol."""
    version: str
    """That of its protocol. Empty if it is not stated."""
    security: Security
    bindings: Place


@dataclass(frozen=True, slots=True, eq=False)
class Channel:
    """A topic, queue or socket, and the messages that it carries. Channels compare by identity."""

    key: str
    address: str | None
    """It may hold `{parameters}`. None where it is only known at run time."""
    place: Place
    description: str
    parameters: tuple[AddressParameter, ...]
    """In the order in which the address has them."""
    messages: tuple[Message, ...]
    entry: str | None
    """That of any of its payloads. None where no payload has an entry, and where `--only` has left
    some of its messages out."""
    uses: tuple[Use, ...]
    """Empty where no operation names it."""
    protocols: tuple[str, ...]
    """Those of the servers that have it, in lower case, such as `kafka`."""
    servers: tuple[ChannelServer, ...]
    bindings: Place

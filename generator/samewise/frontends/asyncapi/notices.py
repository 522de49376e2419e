"""Tells the user what in a document gets no type, or gets one that does not read its bytes."""

from collections.abc import Sequence

from samewise.frontends.asyncapi.document import EventDocument
from samewise.frontends.protocol import Keeps
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.ir.channels import Channel
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Place

_FAMILIES = {"avro": "Avro", "proto": "Protobuf", "raml": "RAML"}


def tell_of_entry(bundle: Bundle, entry: str, stated: str, place: Place) -> None:
    """Records a schema that is not read, for the verbs that list entries or judge by them."""
    found = bundle.unread_entries[entry] = listed_formats([stated])
    bundle.unenforced.append(str(place.error(f"{entry} is in {found}, which is not read")))


def tell_of_unread(
    schemas: ApiSchemas, document: EventDocument, kept: Sequence[Channel], keeps: Keeps
) -> None:
    """Adds a warning that counts each kind of gap, and a note for each that says where it is."""
    bundle, file = schemas.bundle, document.top.document.source.name

    def tell(lines: list[str], one: str, several: str, fate: str) -> None:
        if lines:
            count = f"{len(lines)} {one if len(lines) == 1 else several}"
            bundle.warnings.append(f"{file}: {count} {fate} (see --verbose)")
            bundle.notes += (f"{file}: {line}" for line in lines)

    messages = {f"channel {c.key} {m.name}": m for c in kept for m in c.messages}
    formats = [part.format for message in messages.values() for part in message.unread]
    lines = [
        f"{name}: " + "; ".join(f"its {x.part} schema is in {x.format}" for x in message.unread)
        for name, message in messages.items()
        if message.unread
    ]
    fate = f"a schema in {listed_formats(formats)}, which is not read and gets no type"
    tell(lines, "message has", "messages have", fate)

    lines = [
        f"{name} is {message.content_type}"
        for name, message in messages.items()
        if message.payload_entry and message.encoding == "bytes"
    ]
    fate = "not sent as JSON, and a codec reads and writes only the JSON form of a payload"
    tell(lines, "message is", "messages are", fate)

    named = document.objects.members(document.objects.components("schemas"))
    unread = {}
    for key, place in named:
        if (found := schemas.formats.unread(place)) and keeps([key]):
            unread[key] = found
            tell_of_entry(bundle, key, found, place)
    lines = [f"the schema {key} is in {found}" for key, found in unread.items()]
    fate = f"in {listed_formats([*unread.values()])}, which is not read and gets no type"
    tell(lines, "named schema is", "named schemas are", fate)
    if bundle.settings.only:
        return

    lines = [f"the message {x.name} is on no channel" for x in document.spare_messages]
    tell(lines, "message is", "messages are", "on no channel, and left without an entry")

    used = {link for channel in document.channels for link in channel.chain}
    spare = document.objects.members(document.objects.components("channels"))
    lines = [f"the channel {key} is not in `channels`" for key, x in spare if x not in used]
    tell(lines, "channel is", "channels are", "only in `components`, and left without an entry")


def listed_formats(formats: list[str]) -> str:
    """The formats by their everyday names, where they have one."""
    names = (
        next((name for word, name in _FAMILIES.items() if word in each.lower()), each)
        for each in formats
    )
    return " or ".join(dict.fromkeys(names))

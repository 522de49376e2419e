"""Finds the members of a document's objects that are misspelt or misplaced, and so are not read."""

import difflib
from collections.abc import Iterable, Iterator
from typing import Literal

from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.asyncapi.written import WrittenChannel, WrittenMessage
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.identifiers import word_set

Kind = Literal["document", "channel", "operation", "reply", "message"]

_NOTES = "$ref title summary description tags externalDocs bindings"
_OF_BOTH: dict[Kind, str] = {
    "document": "asyncapi id info servers defaultContentType channels operations components",
    "channel": "servers parameters publish subscribe messages",
    "operation": "security traits",
    "reply": "address channel messages",
    "message": "headers payload correlationId contentType name messageId examples traits oneOf",
}
_OF_2: dict[Kind, str] = {"operation": "operationId message", "message": "schemaFormat"}
_OF_3: dict[Kind, str] = {"channel": "address", "operation": "action channel messages reply"}
_MISPLACED = {
    **dict.fromkeys(("payload", "headers"), "write it in a message"),
    **dict.fromkeys(
        ("schema", "properties", "items", "allOf", "anyOf"),
        "write the schema as a message's `payload`",
    ),
    **dict.fromkeys(
        ("message", "messages", "oneOf"),
        "messages go in an operation's `message` in 2.x, and in a channel's `messages` in 3.x",
    ),
    **dict.fromkeys(("topics", "events", "stream"), "write it under `channels`"),
    **dict.fromkeys(("address", "reply"), "it is new in AsyncAPI 3.0"),
}


def unread_in_document(objects: EventObjects) -> Iterator[SamewiseError]:
    """Those at the top of the document."""
    return _unread([objects.top], "document", objects.version)


def unread_in_channel(
    channel: WrittenChannel, kept: list[WrittenMessage]
) -> Iterator[SamewiseError]:
    """Those of a channel, its operations and these of its messages."""
    version = channel.fields.objects.version
    yield from _unread(channel.fields.layers, "channel", version)
    for use in channel.uses:
        yield from _unread(use.fields.layers, "operation", version)
        yield from _unread(use.fields.get("reply").layers, "reply", version)
    for message in kept:
        yield from _unread(message.fields.layers, "message", version)
        for key in (key for key in message.keys if key not in message.layers("key")):
            yield key.error("this is no schema, so the key gets no type", "write {type: string}")


def _unread(places: Iterable[Place], kind: Kind, version: str) -> Iterator[SamewiseError]:
    """Only what may bear on a message is told of. A stray note does no harm."""
    own = (_OF_2 if version < "3" else _OF_3).get(kind, "")
    known = word_set(f"{_NOTES} {_OF_BOTH[kind]} {own}")
    telling = sorted(known - word_set(_NOTES) - {"examples", "id"})
    for place in places:
        for key, value in place.value.items() if type(place.value) is dict else ():
            if key in known or key.startswith("x-") or not value or key == "example":
                continue
            near = difflib.get_close_matches(key, telling, 1, 0.8)
            if fix := _MISPLACED.get(key) or (near and f"did you mean `{near[0]}`?"):
                cause = f"`{key}` is not read: no {kind} has it in AsyncAPI {version}"
                yield place.get(key).error(cause, fix)

"""Reads the channels of AsyncAPI 2.x, where messages lie in a channel's operations."""

from collections.abc import Iterator

from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.asyncapi.traits import Merged
from samewise.frontends.asyncapi.written import WrittenChannel, WrittenMessage, WrittenUse
from samewise.ir.channels import Direction
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer

_DIRECTIONS: dict[str, Direction] = {"publish": "receive", "subscribe": "send"}
"""A verb says what others may do, so the application does the reverse."""


def channels_of(objects: EventObjects) -> list[WrittenChannel]:
    """The document's channels. The key of each is its address."""
    if objects.top.get("operations").value:
        fix = "state `asyncapi: 3.0.0`, or write them as a channel's publish and subscribe"
        objects.faults.append(objects.top.get("operations").error("2.x has no `operations`", fix))
    with objects.noting([]):
        listed = objects.members(objects.components("messages"))
        keys = {objects.chain(place)[-1]: key for key, place in reversed(listed)}
    return [_channel(objects, *each, keys) for each in objects.members(objects.top.get("channels"))]


def _channel(
    objects: EventObjects, key: str, place: Place, keys: dict[Place, str]
) -> WrittenChannel:
    faults: list[SamewiseError] = []
    with objects.noting(faults):
        chain = objects.chain(place)
        # What stands beside a channel's `$ref` adds to what that leads to.
        fields = Merged(objects, chain[-1], tuple(x for x in chain[::-1] if type(x.value) is dict))
        channel = WrittenChannel(key, key, chain, fields, faults)
        if fields.written("messages"):
            fix = "state `asyncapi: 3.0.0`, or list them under publish or subscribe"
            faults.append(fields.place("messages").error("a 2.x channel has no `messages`", fix))
        for verb, direction in _DIRECTIONS.items():
            if fields.written(verb):
                operation = Merged.of(objects, objects.chain(fields.place(verb)))
                chains = enumerate(alternatives(objects, operation.place("message"), set()))
                messages = [_message(channel, x, f"{verb} {index}", keys) for index, x in chains]
                name = operation.text("operationId") or verb
                channel.uses.append(
                    WrittenUse(name, direction, [*dict.fromkeys(messages)], operation)
                )
    return channel


def alternatives(objects: EventObjects, place: Place, seen: set[Place]) -> Iterator[list[Place]]:
    """The chain of each message at a place, through any depth of `oneOf`."""
    chain = objects.chain(place)
    if type((end := chain[-1]).value) is not dict:
        return
    if "oneOf" not in end.value:
        yield chain
    elif end not in seen:
        seen.add(end)
        for key in (key for key in ("payload", "headers", "traits") if key in end.value):
            cause, fix = f"`{key}` means nothing beside `oneOf`", "put it in each of the messages"
            objects.faults.append(end.get(key).error(cause, fix))
        for item in objects.items(end.get("oneOf")):
            yield from alternatives(objects, item, seen)


def _message(
    channel: WrittenChannel, chain: list[Place], position: str, keys: dict[Place, str]
) -> WrittenMessage:
    """The channel's message at the end of this chain, which is added if it is new.

    Two keys of `components.messages` may lead to one message, and then each has its entries.
    """
    key = _key_of(chain, keys)
    for known in channel.messages:
        if known.chain[-1] == chain[-1] and _key_of(known.chain, keys) == key:
            return known
    fields = Merged.of(channel.fields.objects, chain)
    name = key or fields.text("messageId") or fields.text("name")
    return channel.add(name or position, chain, fields, is_named=bool(name))


def _key_of(chain: list[Place], keys: dict[Place, str]) -> str | None:
    """The first key of `components.messages` on the way, or else one that leads to the same end."""
    steps = (split_pointer(place.pointer) for place in chain)
    own = (each[2] for each in steps if len(each) == 3 and each[:2] == ["components", "messages"])
    return next(own, keys.get(chain[-1]))

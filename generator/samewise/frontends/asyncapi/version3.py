"""Reads the channels of AsyncAPI 3.x, where a channel lists its messages and operations name it."""

from dataclasses import replace

from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.asyncapi.traits import Merged
from samewise.frontends.asyncapi.written import (
    WrittenChannel,
    WrittenMessage,
    WrittenUse,
    numbered,
)
from samewise.frontends.schema_objects.objects import component_of
from samewise.ir.channels import Direction
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError

_REVERSE: dict[Direction, Direction] = {"send": "receive", "receive": "send"}


def channels_of(objects: EventObjects) -> list[WrittenChannel]:
    """The document's channels, and then any others that its operations name."""
    reader = _Reader(objects)
    for key, place in objects.members(objects.top.get("channels")):
        reader.add_channel(key, place)
    for key, place in objects.members(objects.top.get("operations")):
        reader.add_operation(key, Merged.of(objects, objects.chain(place)))
    return list(reader.channels.values())


class _Reader:
    def __init__(self, objects: EventObjects) -> None:
        self._objects = objects
        self.channels: dict[str, WrittenChannel] = {}
        self._channel_at: dict[Place, WrittenChannel] = {}
        self._listed_by: dict[Place, WrittenChannel] = {}

    def add_channel(self, key: str, place: Place) -> WrittenChannel:
        objects, faults = self._objects, list[SamewiseError]()
        with objects.noting(faults):
            chain = objects.chain(place)
            fields = Merged.of(objects, chain)
            address = None if fields.place("address").value is None else fields.text("address")
            channel = self.channels[key] = WrittenChannel(key, address, chain, fields, faults)
            for verb in filter(fields.written, ("publish", "subscribe")):
                fix = "state `asyncapi: 2.6.0`, or write it under `operations`"
                faults.append(fields.place(verb).error(f"a 3.x channel has no `{verb}`", fix))
            for name, message in objects.members(fields.place("messages")):
                self._add_message(channel, name, objects.chain(message))
                self._listed_by.setdefault(message, channel)
        self._channel_at[place] = channel
        for link in chain:
            self._channel_at.setdefault(link, channel)
        return channel

    def _add_message(
        self, channel: WrittenChannel, name: str, chain: list[Place]
    ) -> WrittenMessage:
        if (choice := chain[-1].get("oneOf")).value is not None:
            fix = "give each message a key of its own in the channel's `messages`"
            channel.faults.append(choice.error("a 3.x message has no `oneOf`", fix))
        return channel.add(name, chain, Merged.of(self._objects, chain))

    def add_operation(self, key: str, fields: Merged) -> None:
        if not fields.layers:
            return
        action, faults = fields.place("action"), self._objects.faults
        if action.value not in [*_REVERSE]:
            faults.append(action.error("an operation needs an `action`", "write send or receive"))
        elif fields.place("channel").value is None:
            faults.append(fields.home.error("an operation needs a `channel`"))
        elif channel := self._channel(fields.place("channel")):
            messages = self._messages(channel, fields.place("messages"))
            channel.uses.append(use := WrittenUse(key, action.value, messages, fields))
            self._add_reply(use, channel, fields.get("reply"))

    def _add_reply(self, request: WrittenUse, home: WrittenChannel, reply: Merged) -> None:
        """A reply that names no channel goes on that of its messages, or else on the request's."""
        objects, listed = self._objects, reply.place("messages")
        if reply.written("channel"):
            channel = self._channel(reply.place("channel"))
        else:
            links = (link for item in objects.items(listed) for link in objects.chain(item))
            channel = next(filter(None, map(self._listed_by.get, links)), home)
            channel = channel if listed.value else None
        if channel:
            messages, direction = self._messages(channel, listed), _REVERSE[request.direction]
            place = reply.layers[-1]
            channel.uses.append(
                replace(request, direction=direction, messages=messages, reply=place)
            )

    def _channel(self, reference: Place) -> WrittenChannel | None:
        chain = self._objects.chain(reference)
        if type(chain[-1].value) is not dict:
            return None
        if known := next(filter(None, map(self._channel_at.get, chain)), None):
            return known
        if (name := component_of(chain[:2])) is None:
            # A YAML alias, or a tool that follows references, leaves a copy in place of one.
            copied = [x for x in self.channels.values() if x.chain[-1].value == reference.value]
            if len(copied) == 1:
                return copied[0]
            fix = "write it under `channels`, and refer to it with `$ref`"
            self._objects.faults.append(reference.error("this must refer to a channel", fix))
            return None
        return self.add_channel(numbered(name, {*self.channels}), chain[1])

    def _messages(self, channel: WrittenChannel, listed: Place) -> list[WrittenMessage]:
        """With no list they are all the channel's, and with an empty one there are none."""
        if listed.value is None:
            return channel.messages
        with self._objects.noting(channel.faults):
            chains = map(self._objects.chain, self._objects.items(listed))
            found = [self._message(channel, x) for x in chains if type(x[-1].value) is dict]
        return list(dict.fromkeys(found))

    def _message(self, channel: WrittenChannel, chain: list[Place]) -> WrittenMessage:
        for link in chain:
            if known := next((each for each in channel.messages if link in each.chain), None):
                return known
        for known in channel.messages:
            if len(chain) == 1 and known.chain[-1].value == chain[0].value:
                return known
        cause = f"this is not one of the messages of the channel {channel.key!r}"
        channel.slips.append(chain[0].error(cause, "list it in that channel's `messages`"))
        return self._add_message(channel, component_of(chain[:2]) or "message", chain)

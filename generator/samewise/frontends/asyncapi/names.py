"""Finds words for the types of channels and messages whose schemas have no name of their own."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from samewise.frontends.asyncapi.written import WrittenChannel, WrittenMessage
from samewise.frontends.schema_objects.objects import component_of
from samewise.ir.channels import MessagePart
from samewise.schema.nodes import Place
from samewise.schema.titles import name_from_title
from samewise.support.identifiers import pascal, word_set, words
from samewise.support.json import split_pointer

_MOST_SEGMENTS = 3
_VAGUE = word_set("message messages msg event payload data publish subscribe send receive default")


class Words:
    """`schema_names` are the keys of the document's schemas, whose types are named first."""

    def __init__(self, channels: Sequence[WrittenChannel], schema_names: Collection[str]) -> None:
        self._taken = {*map(pascal, schema_names)}
        self._channels = dict(zip(channels, channel_words([c.key for c in channels]), strict=True))
        own: dict[Place, tuple[str, WrittenChannel, WrittenMessage]] = {}
        for channel in channels:
            for message in channel.messages:
                own.setdefault(message.chain[-1], (_of_message(message), channel, message))
        counts = Counter(name for name, _, _ in own.values())
        self._messages = {
            place: name if name and counts[name] == 1 else self._qualified(name, channel, message)
            for place, (name, channel, message) in own.items()
        }

    def _qualified(self, name: str, channel: WrittenChannel, message: WrittenMessage) -> str:
        """The words for a message whose own say too little, or are another's as well."""
        stem = self._channels[channel]
        if name:
            return name if name == stem else stem + name
        return stem + ("Payload" if len(channel.messages) == 1 else pascal(message.name))

    def of_channel(self, channel: WrittenChannel) -> str:
        """The words for any of its payloads."""
        name = _with_part(self._channels[channel], "payload")
        return f"Any{name}" if name in self._taken or name in self._messages.values() else name

    def of_parameter(self, channel: WrittenChannel, name: str, chain: list[Place]) -> str:
        """The words for a parameter of its address."""
        return pascal(component_of(chain) or f"{self._channels[channel]} {name}") + "Parameter"

    def of_part(self, message: WrittenMessage, part: MessagePart) -> str:
        """The words for a payload, headers or a key."""
        name = self._messages[message.chain[-1]]
        return name if part == "payload" and name not in self._taken else _with_part(name, part)

    def of_layer(self, message: WrittenMessage, part: MessagePart, layer: Place) -> str:
        """The words for one layer of a part. That of a shared trait is named after the trait."""
        for holder in (message.chain[-1], *message.fields.layers):
            is_inside = layer.pointer.startswith(f"{holder.pointer}/")
            if layer.document is holder.document and is_inside:
                if holder == message.chain[-1]:
                    break
                return _with_part(pascal(component_of([holder, holder]) or "trait"), part)
        return self.of_part(message, part)


def _with_part(name: str, part: MessagePart) -> str:
    return name.removesuffix("Payload").removesuffix(pascal(part)) + pascal(part)


def channel_words(keys: Sequence[str]) -> list[str]:
    """The words for each channel's key. A long one is cut short, unless that makes it another's."""
    brief = [_of_key(key, _MOST_SEGMENTS) for key in keys]
    counts = Counter(brief)
    return [x if counts[x] == 1 else pascal(key) for key, x in zip(keys, brief, strict=True)]


def _of_key(key: str, most: int) -> str:
    """The last few segments of a key or an address, less its parameters and numbers."""
    segments = re.split(r"[/.:]", re.sub(r"\{[^{}]*\}", "", key))
    named = [segment for segment in segments if any(map(str.isalpha, segment))]
    return "".join(map(pascal, named[-most:])) or ("Root" if key == "/" else pascal(key))


def _of_message(message: WrittenMessage) -> str:
    """The first of its names that says anything: its definition's, its key, or its title."""
    fields, end = message.fields, message.chain[-1]
    is_defined = "channels" not in split_pointer(end.pointer)[:2]
    names = [
        component_of(message.chain) if is_defined else None,
        message.name if message.is_named else None,
        fields.text("name"),
        name_from_title(fields.place("payload").get("title").value),
        name_from_title(fields.text("title")),
    ]
    return next((pascal(name) for name in names if name and not _is_vague(name)), "")


def _is_vague(name: str) -> bool:
    return all(word.lower() in _VAGUE or word.isdigit() for word in words(name))

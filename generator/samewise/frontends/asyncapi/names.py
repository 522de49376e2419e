"""Finds words for the types of channels and messages whose schemas have no name of their own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from samewise.frontends.asyncapi.written import WrittenChannel, WrittenMessage
from samewise.frontends.schema_objects.objects import component_of
from samewise.ir.channels import MessagePart
from samewise.schema.nodes import Place
from samewise.schema.subschemas import COMPONENTS
from samewise.schema.titles import name_from_title
from samewise.support.identifiers import pascal, word_set, words
from samewise.support.json import split_pointer

_MOST_SEGMENTS = 3
_VAGUE = word_set("message messages msg event payload data publish subscribe send receive default")


class Words:
    """`schemas` are the document's named schemas, whose types are named first."""

    def __init__(self, channels: Sequence[WrittenChannel], schemas: Mapping[str, Place]) -> None:
        self._taken = {*map(pascal, (*schemas, *schema_words(schemas).values()))}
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
        if len(channel.messages) == 1:
            return f"{stem}Payload"
        for use in channel.uses:
            if use.messages == [message] and not message.is_named:
                is_verb = use.operation in ("publish", "subscribe")
                return _with_part((stem if is_verb else "") + pascal(use.operation), "payload")
        return stem + pascal(message.name)

    def of_channel(self, channel: WrittenChannel) -> str:
        """The words for any of its payloads."""
        name = _with_part(self._channels[channel], "payload")
        return f"Any{name}" if name in self._taken or name in self._messages.values() else name

    def of_parameter(self, channel: WrittenChannel, name: str, chain: list[Place]) -> str:
        """The words for a parameter of its address."""
        stem = self._channels[channel].removesuffix(pascal(name))
        return pascal(component_of(chain) or f"{stem} {name}") + "Parameter"

    def of_part(self, message: WrittenMessage, part: MessagePart) -> str:
        """The words for a payload, headers or a key."""
        name = self._messages[message.chain[-1]]
        return name if part == "payload" and name not in self._taken else _with_part(name, part)

    def of_layer(self, message: WrittenMessage, part: MessagePart, layer: Place) -> str:
        """The words for one layer of a part. One that is shared is named after what holds it."""
        for holder in (message.chain[-1], *message.fields.layers):
            is_inside = layer.pointer.startswith(f"{holder.pointer}/")
            if layer.document is holder.document and is_inside:
                if holder == message.chain[-1]:
                    return self.of_part(message, part)
                is_listed = split_pointer(holder.pointer)[-2:-1] == ["traits"]
                owner = self.of_part(message, "payload").removesuffix("Payload")
                name = f"{owner} trait" if is_listed else component_of([holder, holder])
                return _with_part(pascal(name or "trait"), part)
        bindings = (step for step in split_pointer(layer.pointer)[-2::-1] if step != "kafka")
        return _with_part(pascal(next(bindings, "kafka")), part)


def schema_words(schemas: Mapping[str, Place]) -> dict[str, str]:
    """Words for the named schemas that need any, such as `Order` for `com.acme.Order`."""
    short = {key: _unqualified(key) for key in schemas}
    counts = Counter(map(pascal, short.values()))
    chosen = {key: name if counts[pascal(name)] == 1 else key for key, name in short.items()}
    is_usual = {k: split_pointer(x.pointer)[:-1] in ([], [*COMPONENTS]) for k, x in schemas.items()}
    return {key: name for key, name in chosen.items() if name != key or not is_usual[key]}


def _unqualified(name: str) -> str:
    """A class's name less its package, which tools that start from Java code put before it."""
    return re.sub(r"^(?:[a-z][a-z0-9_]*\.){2,}(?=[A-Z])", "", name)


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
    payload = fields.place("payload")
    identifier = fields.objects.note(payload.get("$id"))
    names = [
        component_of(message.chain) if is_defined else None,
        message.name if message.is_named else None,
        fields.text("name"),
        name_from_title(payload.get("title").value),
        identifier if identifier.isidentifier() else None,
        name_from_title(fields.note("title")),
    ]
    telling = (name for name in names if name and not _is_vague(name))
    return next((pascal(_unqualified(name)) for name in telling), "")


def _is_vague(name: str) -> bool:
    return all(word.lower() in _VAGUE or word.isdigit() for word in words(name))

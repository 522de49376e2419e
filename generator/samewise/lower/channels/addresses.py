"""Cuts a channel's address at its parameters, and finds what each parameter may not hold."""

import re
from collections.abc import Collection

from samewise.ir.channels import AddressParameter, Channel
from samewise.ir.descriptors import Slot
from samewise.lower.channels.parts import Parts

_PARAMETER = re.compile(r"\{([^{}]+)\}")
_OF_URLS = "/?#%&\\"
_SPECIAL = {
    "amqp": ".*#",
    "http": _OF_URLS,
    "kafka": "^*",
    "mqtt": "/+#",
    "nats": ".*> ",
    "redis": "*?[",
    "solace": "/*>",
    "ws": _OF_URLS,
}
"""The separators and wildcards of each protocol. `secure-mqtt` and `mqtt5` are `mqtt`'s too."""
_WILDCARDS = "+#*>"
"""For any other protocol, and where none is named."""
_WITHIN_WORDS = "-_"
"""Names and ids have these, so they separate only one parameter from the next."""


def address_of(channel: Channel) -> str | None:
    """The topic that its Kafka binding names, or else its address."""
    topic = channel.bindings.get("kafka", "topic").value
    return topic if isinstance(topic, str) and topic else channel.address


def pieces_of(channel: Channel, protocols: Collection[str], parts: Parts) -> tuple[str | Slot, ...]:
    """The fixed texts and the parameters of its address, in order."""
    cut = _PARAMETER.split(address_of(channel) or "")
    texts, names = cut[::2], cut[1::2]
    everywhere = {character for protocol in protocols or [""] for character in _special(protocol)}
    everywhere.update(next((mark for mark in "/." if mark in "".join(texts)), ""))
    everywhere.update(_OF_URLS if "://" in texts[0] else "")
    forbidden = {name: set(everywhere) for name in names}
    for index, name in enumerate(names):
        before, after = texts[index][-1:], texts[index + 1][:1]
        beside = {mark for mark in before + after if not mark.isalnum()} - {*_WITHIN_WORDS}
        if index + 1 < len(names) and after in _WITHIN_WORDS:
            beside.update(after)
        if index == 0 and not before and any("mqtt" in protocol for protocol in protocols):
            beside.add("$")  # Such topics are the broker's own.
        forbidden[name] |= beside
    declared = {parameter.name: parameter for parameter in channel.parameters}

    def slot(name: str) -> Slot:
        own = declared.get(name, AddressParameter(name, channel.place))
        schema = parts.text(own.entry) if own.entry else None
        marks = "".join(sorted(forbidden[name]))
        return Slot(name, own.description, marks, own.choices, own.default, schema)

    return tuple(slot(text) if index % 2 else text for index, text in enumerate(cut) if text)


def _special(protocol: str) -> str:
    return next((marks for name, marks in _SPECIAL.items() if name in protocol), _WILDCARDS)

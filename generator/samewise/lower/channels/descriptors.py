"""Makes the table of each channel's descriptor."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from samewise.frontends.asyncapi.names import channel_words
from samewise.ir.channels import Channel, Message
from samewise.ir.contract import Contract
from samewise.ir.descriptors import Descriptor, Variant
from samewise.lower.channels.addresses import address_of, pieces_of
from samewise.lower.channels.parts import BYTES, Parts
from samewise.lower.channels.rivals import with_names, with_twins
from samewise.lower.channels.tags import TagFinder
from samewise.support.identifiers import Namespace, exported, in_ascii, pascal

_LONGEST_WORDS = 80
_OWN_VARIANTS = ("Tombstone", "Unknown")
_ANY_MESSAGE = Variant("Any", "Any", "", "", BYTES, None, BYTES, is_bare=True)
"""Stands for whatever a channel carries that lists no messages."""


def with_descriptors(contract: Contract, *, is_tolerant: bool) -> Contract:
    """The contract, with a descriptor for each channel."""
    parts = Parts(contract)
    finder = TagFinder(contract, parts)
    channels = contract.service.channels
    names = _words(channel_words([channel.key for channel in channels]))
    descriptors = tuple(
        _descriptor(channel, words, parts, finder, is_tolerant)
        for channel, words in zip(channels, names, strict=True)
    )
    return replace(contract, descriptors=descriptors)


def _descriptor(
    channel: Channel, words: str, parts: Parts, finder: TagFinder, is_tolerant: bool
) -> Descriptor:
    messages = channel.messages
    payloads = [parts.payload(message) for message in messages]
    in_json = [part.entry if part.form == "json" else None for part in payloads]
    payload_tag, payload_tags = finder.tag(in_json, channel)
    header_tag, header_tags = finder.tag([message.headers_entry for message in messages])
    variants = [
        Variant(
            message.name,
            own_words,
            message.description,
            message.content_type,
            payloads[index],
            parts.headers(message.headers_entry),
            parts.text(message.key_entry),
            _is_bare(message),
            payload_tags[index],
            header_tags[index],
        )
        for index, (message, own_words) in enumerate(
            zip(messages, _words([m.name for m in messages], _OWN_VARIANTS), strict=True)
        )
    ]
    # Bytes that nothing checks would take every message, so they come after all the rest.
    variants.sort(key=lambda variant: variant.payload == BYTES and not variant.is_bare)
    variants = with_twins(with_names(variants, payload_tag, header_tag, parts), parts)
    bound = _bound_protocols(channel)
    protocols = channel.protocols or bound
    return Descriptor(
        channel.key,
        words,
        channel.description,
        address_of(channel),
        pieces_of(channel, protocols, parts),
        tuple(variants) or (_ANY_MESSAGE,),
        payload_tag,
        header_tag,
        is_keyed=not protocols or any("kafka" in each for each in (*protocols, *bound)),
        key_of_all=parts.common([variant.key for variant in variants]),
        keeps_unknown=is_tolerant and bool(payload_tag or header_tag),
    )


def _is_bare(message: Message) -> bool:
    return not message.payload_entry and all(each.part != "payload" for each in message.unread)


def _bound_protocols(channel: Channel) -> list[str]:
    """The protocols that the channel or its messages have bindings for."""
    bindings = [channel.bindings.value, *(message.bindings.value for message in channel.messages)]
    names = (name for each in bindings if isinstance(each, dict) for name in each)
    keyed = {"kafka" for message in channel.messages if message.key_entry}
    return sorted({name for name in names if not name.startswith("x-")} | keyed)


def _words(texts: Sequence[str], reserved: Iterable[str] = ()) -> list[str]:
    """A name for each text. They differ in more than letter case, as the names of files must."""
    stems = [exported(pascal(in_ascii(text)))[:_LONGEST_WORDS] for text in texts]
    wishes = [(text, [stem.lower()]) for text, stem in zip(texts, stems, strict=True)]
    claimed = Namespace(map(str.lower, reserved)).claim_all(wishes)
    return [stem + name[len(stem) :] for stem, name in zip(stems, claimed, strict=True)]

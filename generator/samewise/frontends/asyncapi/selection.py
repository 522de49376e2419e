"""Names the entries of a document's channels, and picks the messages that `--only` keeps."""

from collections.abc import Iterable, Sequence

from samewise.frontends.asyncapi import parameters
from samewise.frontends.asyncapi.written import PARTS, WrittenChannel, WrittenMessage, numbered
from samewise.frontends.protocol import Keeps
from samewise.ir.channels import MessagePart

Owner = WrittenChannel | tuple[WrittenMessage, MessagePart] | tuple[WrittenChannel, str]
"""What an entry stands for: any of a channel's payloads, a part of a message, or a parameter."""


def entry_names(channels: Sequence[WrittenChannel], reserved: Iterable[str]) -> dict[Owner, str]:
    """A name for all that may have an entry. Of two that are spelled alike, the later is numbered.

    Channels choose first, then payloads, headers, keys and parameters.
    """
    wishes: list[tuple[Owner, str]] = [(each, f"channel {each.key}") for each in channels]
    for part in PARTS:
        suffix = "" if part == "payload" else f" {part}"
        wishes += (
            ((message, part), f"channel {channel.key} {message.name}{suffix}")
            for channel in channels
            for message in channel.messages
            if message.layers(part)
        )
    wishes += (
        ((channel, name), f"channel {channel.key} parameter {name}")
        for channel in channels
        for name, chain in parameters.declared(channel)
        if chain and chain[-1].get("schema").value is not None
    )
    names, taken = dict[Owner, str](), set(reserved)
    for owner, wish in wishes:
        names[owner] = numbered(wish, taken)
        taken.add(names[owner])
    return names


def kept_messages(
    channel: WrittenChannel, names: dict[Owner, str], keeps: Keeps
) -> list[WrittenMessage] | None:
    """The messages to keep, each with all its parts; None if the channel is left out."""
    is_whole = keeps([names[channel], channel.key, *_tags(channel.fields.tags)])
    uses = [use for use in channel.uses if keeps([use.operation, *_tags(use.fields.tags)])]
    wanted = {message for use in uses for message in use.messages}
    for message in channel.messages:
        own = [names[message, part] for part in PARTS if (message, part) in names]
        if keeps([f"channel {channel.key} {message.name}", *own, *_tags(message.fields.tags)]):
            wanted.add(message)
    owners = ((channel, name) for name, _ in parameters.declared(channel))
    has_parameter = keeps([names[owner] for owner in owners if owner in names])
    if not (is_whole or uses or wanted or has_parameter):
        return None
    return [message for message in channel.messages if is_whole or message in wanted]


def _tags(names: list[str]) -> list[str]:
    return [f"tag:{name}" for name in names]

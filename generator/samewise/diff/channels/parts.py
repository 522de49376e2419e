"""Gives the schema of a message's payload, headers or key, whether or not it declares one."""

from typing import get_args

from samewise.diff import schemas
from samewise.diff.schemas import Schema
from samewise.ir.channels import Message, MessagePart, UnreadSchema

PARTS: tuple[MessagePart, ...] = get_args(MessagePart)


def entry_of(message: Message, part: MessagePart) -> str | None:
    entries = message.payload_entry, message.headers_entry, message.key_entry
    return entries[PARTS.index(part)]


def unread_of(message: Message, part: MessagePart) -> UnreadSchema | None:
    return next((each for each in message.unread if each.part == part), None)


def schema_of(message: Message, part: MessagePart, *, is_written: bool) -> Schema:
    """The part's schema, for the writer if `is_written` and otherwise for the reader.

    A reader takes anything for a part that it does not declare. A writer may send any payload or
    key then, but no header, just as it sends no undeclared member.
    """
    if entry := entry_of(message, part):
        return schemas.of_entry(entry)
    empty = {"type": "object", "additionalProperties": False}
    return schemas.made(empty if is_written and part == "headers" else {}, message.place)

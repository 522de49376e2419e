"""What the targets share in printing channel descriptors: names, fields and documentation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import Helper, Runtime
from samewise.ir.descriptors import Descriptor, Headers, Part, Slot, Variant
from samewise.support.identifiers import Namespace, in_ascii

Role = Literal["tag", "payload", "headers", "key", "other_headers"]


@dataclass(frozen=True, slots=True)
class Member:
    """A field of a message. With no entry it is raw: text, bytes, or headers of bytes."""

    role: Role
    doc: str
    source: Part | Headers | None = None

    @property
    def entry(self) -> str:
        return self.source.entry if self.source else ""


@dataclass(frozen=True, slots=True)
class Case:
    """One type of a channel's union: a message, a tombstone or an unknown message."""

    words: str
    doc: str
    members: tuple[Member, ...]
    variant: Variant | None = None


_RAW_HEADERS = Member("other_headers", "Its headers, as they are on the wire.")
_RAW_PAYLOAD = Member("payload", "The bytes of the payload. They are not checked.")
_LEFT_OVER = Member(
    "other_headers", "The headers that a later one replaces, and undeclared binary ones."
)


def cases_of(channel: Descriptor) -> list[Case]:
    """The types of the channel's union, with its messages first and in their order."""
    cases = [_message(channel, variant) for variant in channel.variants]
    if channel.is_keyed:
        doc = "A record with a null value, which deletes its key."
        cases.append(Case("Tombstone", doc, (_key(channel.key_of_all), _RAW_HEADERS)))
    if channel.keeps_unknown:
        tag = Member("tag", "The value that names it. Encoding does not use this field.")
        members = tag, _RAW_PAYLOAD, *[_key(None)] * channel.is_keyed, _RAW_HEADERS
        doc = "A message that this version of the contract does not list."
        cases.append(Case("Unknown", doc, members))
    return cases


def _key(part: Part | None) -> Member:
    unchecked = "" if part and part.entry else " It is not checked."
    return Member("key", f"The key, if there is one.{unchecked}", part)


def _message(channel: Descriptor, variant: Variant) -> Case:
    payload, headers = variant.payload, variant.headers
    members = [Member("payload", "The payload.", payload) if payload.entry else _RAW_PAYLOAD]
    members += [Member("headers", "The headers.", headers)] if headers else []
    members += [_key(variant.key)] * channel.is_keyed
    members.append(_LEFT_OVER if headers else _RAW_HEADERS)
    form = f", in {variant.content_type}" if variant.content_type else ""
    twin = (
        f" Decoding gives {variant.twin}, since nothing tells them apart." if variant.twin else ""
    )
    doc = f"The message {variant.name}{form}.{twin}\n\n{variant.description}"
    return Case(variant.words, doc.strip(), tuple(members), variant)


def lists_of(variant: Variant) -> dict[str, tuple[str, ...]]:
    """The strings that tell a message from the others, by their field of its table."""
    tags = {"payload_tags": variant.payload_tags, "header_tags": variant.header_tags}
    return tags | {"names": variant.names}


def helpers_for(runtime: Runtime, code: str, prefix: str = "") -> list[Helper]:
    """The helpers that the descriptors' code needs. It may name them after a prefix."""
    words = runtime.words(code.replace(prefix, " ") if prefix else code)
    known = {name for piece in runtime.pieces for name in piece.names}
    return runtime.shake(Symbol(name, Home.RUNTIME) for name in words & known)


def channel_doc(channel: Descriptor) -> str:
    """What to say of a descriptor."""
    return f"The channel {channel.key}.\n\n{channel.description}".strip()


def address_doc(channel: Descriptor) -> str:
    """What to say of the function that gives the address."""
    if not channel.slots:
        return "Returns the address."
    lines = ["Returns the address. It refuses a value that would name another channel.", ""]
    for slot in channel.slots:
        choices = f"One of {', '.join(slot.choices)}." if slot.choices else ""
        default = "" if slot.default is None else f"By default {slot.default}."
        if said := " ".join(filter(None, [slot.description.strip(), choices, default])):
            lines += f"{slot.name}: {said}", ""
    return "\n".join(lines).strip()


def argument_names(
    channel: Descriptor, cased: Callable[[str], str], reserved: Iterable[str]
) -> dict[Slot, str]:
    """A name for each parameter of the address. A reserved one gains `_`."""
    taken = set(reserved)
    names = [cased(in_ascii(slot.name)) for slot in channel.slots]
    names = [f"n{name}" if name[0].isdigit() else name for name in names]
    wishes = [
        (slot.name, [f"{name}_" if name in taken else name])
        for slot, name in zip(channel.slots, names, strict=True)
    ]
    return dict(zip(channel.slots, Namespace(taken).claim_all(wishes), strict=True))


class TopNames:
    """Names beside the models, which keep theirs. No two differ only in letter case."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._space = Namespace(map(str.lower, taken))

    def claim(self, *wishes: str) -> str:
        """The first wish that is free, or else the last with a number."""
        name = self._space.claim(*map(str.lower, wishes))
        wish = next((wish for wish in wishes if wish.lower() == name), wishes[-1])
        return wish + name[len(wish) :]

    def of_channel(self, words: str) -> tuple[str, str]:
        """The names of a channel's descriptor and of its union."""
        name = self.claim(f"{words}Channel", f"{words}Descriptor")
        return name, self.claim(f"{words}Message", f"{words}ChannelMessage")

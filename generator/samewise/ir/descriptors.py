"""The tables from which each language's channel descriptors are printed.

Every decision that needs no message has been made. Entries are named as in `Contract.by_name`.
"""

from dataclasses import dataclass
from typing import Literal

Kinds = str
"""What text is read as where it spells one, with spaces between: `boolean number array object`.
Any other text is a string."""


@dataclass(frozen=True, slots=True)
class Part:
    """How the bytes of a payload or a key are read."""

    form: Literal["json", "text", "bytes"]
    entry: str = ""
    """Empty for bytes, which nothing checks."""
    kinds: Kinds = ""


@dataclass(frozen=True, slots=True)
class Headers:
    """How a message's headers become the object that their entry judges."""

    entry: str
    declared: tuple[tuple[str, Kinds], ...]
    rest: Kinds
    """For a header that is not declared."""
    are_optional: bool
    """Whether the entry's type is a record with no required field."""


@dataclass(frozen=True, slots=True)
class Variant:
    """One message of a channel."""

    name: str
    words: str
    """In PascalCase and ASCII, and unique in its channel whatever the letter case."""
    description: str
    content_type: str
    payload: Part
    headers: Headers | None
    key: Part
    is_bare: bool
    """Whether it declares no payload."""
    payload_tags: tuple[str, ...] = ()
    """The values of the channel's `payload_tag` that name this message."""
    header_tags: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Members and headers that it declares. Of the messages that accept a record, the one that
    declares most of it wins. Empty where tags leave no doubt."""
    twin: str = ""
    """The name of an earlier message that nothing tells it from."""


@dataclass(frozen=True, slots=True)
class Slot:
    """A parameter of an address."""

    name: str
    description: str
    forbidden: str
    """The characters with which a value would name another channel. A choice may have them."""
    choices: tuple[str, ...]
    default: str | None
    schema: Part | None


@dataclass(frozen=True, slots=True)
class Descriptor:
    """One channel."""

    key: str
    words: str
    """In PascalCase and ASCII, and unique in the contract whatever the letter case."""
    description: str
    address: str | None
    pieces: tuple[str | Slot, ...]
    """The address, cut at its parameters."""
    variants: tuple[Variant, ...]
    """In the order in which they are tried."""
    payload_tag: str
    """The member of a payload that says which message it is. Empty if there is none."""
    header_tag: str
    """The header that says which message it is. Empty if there is none."""
    is_keyed: bool
    """Whether it may be Kafka's, so that its messages have keys, and a null is a tombstone."""
    key_of_all: Part
    """A tombstone's key. It stays bytes unless every message declares the same one."""
    keeps_unknown: bool
    """Whether a message with a tag that names none of the variants is kept."""

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Each parameter once, in the order in which the address has them."""
        return tuple(dict.fromkeys(each for each in self.pieces if isinstance(each, Slot)))

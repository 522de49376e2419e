"""The channels of a document with their traits merged, before any schema is read."""

from dataclasses import dataclass, field

from samewise.frontends.asyncapi.traits import Merged
from samewise.frontends.schema_objects.formats import Format, format_named
from samewise.ir.channels import Direction, MessagePart
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError

PARTS: tuple[MessagePart, ...] = ("payload", "headers", "key")


@dataclass(frozen=True, slots=True, eq=False)
class WrittenMessage:
    """One message on one channel."""

    name: str
    chain: list[Place]
    """Where the channel lists it, and each place that its references lead to."""
    fields: Merged
    is_named: bool = True
    """False where its name is only a verb and a position."""

    def layers(self, part: MessagePart) -> list[Place]:
        """The schemas that are merged into one of its parts. There are none if it lacks that."""
        if part != "key":
            return self.fields.written(part)
        return [layer for layer in self.keys if isinstance(layer.value, dict | bool)]

    @property
    def keys(self) -> list[Place]:
        """The layers of its Kafka binding's `key`, which some write as a value and no schema."""
        return self.fields.get("bindings").get("kafka").written("key")

    def format_of(self, part: MessagePart) -> Format | None:
        """The format that its own `schemaFormat` gives to a part. A key in Avro goes with it."""
        text = self.fields.text("schemaFormat")
        stated = format_named(text, self.fields.objects.version) if text else None
        return stated if part == "payload" or (part == "key" and type(stated) is str) else None


@dataclass(frozen=True, slots=True, eq=False)
class WrittenUse:
    """An operation, or its reply, on one channel."""

    operation: str
    direction: Direction
    messages: list[WrittenMessage]
    fields: Merged
    """Those of the operation."""
    reply: Place | None = None
    """The reply, if this is one."""


@dataclass(slots=True, eq=False)
class WrittenChannel:
    """One channel. Its faults and slips are reported only if `--only` keeps it."""

    key: str
    address: str | None
    chain: list[Place]
    fields: Merged
    faults: list[SamewiseError]
    slips: list[SamewiseError] = field(default_factory=list)
    """The mistakes that leave the rest of it readable."""
    messages: list[WrittenMessage] = field(default_factory=list)
    uses: list[WrittenUse] = field(default_factory=list)

    def add(
        self, name: str, chain: list[Place], fields: Merged, *, is_named: bool = True
    ) -> WrittenMessage:
        """Adds a message. One whose name is taken is numbered."""
        unique = numbered(name, {message.name for message in self.messages})
        self.messages.append(WrittenMessage(unique, chain, fields, is_named))
        return self.messages[-1]


def numbered(name: str, taken: set[str]) -> str:
    """The name, or the first of `name (2)`, `name (3)` and so on that is free."""
    unique, count = name, 1
    while unique in taken:
        count += 1
        unique = f"{name} ({count})"
    return unique

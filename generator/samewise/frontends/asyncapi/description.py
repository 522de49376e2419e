"""Describes one AsyncAPI document: its components, its channels and their entries."""

from dataclasses import dataclass, replace

from samewise.frontends.asyncapi import parameters
from samewise.frontends.asyncapi.access import AccessReader
from samewise.frontends.asyncapi.document import EventDocument
from samewise.frontends.asyncapi.fields import unread_in_channel, unread_in_document
from samewise.frontends.asyncapi.merged_schemas import MergedSchemas
from samewise.frontends.asyncapi.names import Words
from samewise.frontends.asyncapi.notices import listed_formats, tell_of_entry, tell_of_unread
from samewise.frontends.asyncapi.selection import entry_names, kept_messages
from samewise.frontends.asyncapi.traits import Inliner, Merged
from samewise.frontends.asyncapi.unions import Unions
from samewise.frontends.asyncapi.written import PARTS, WrittenChannel, WrittenMessage, WrittenUse
from samewise.frontends.graph import REF
from samewise.frontends.protocol import Description, Keeps
from samewise.frontends.schema_objects.schemas import ApiSchemas, is_bare_reference
from samewise.frontends.untyped import UntypedSchemas
from samewise.ir.channels import AddressParameter, Channel, Message, MessagePart, UnreadSchema, Use
from samewise.ir.operations import Service
from samewise.schema.nodes import Node, Place, Start
from samewise.support.errors import SamewiseError


@dataclass(frozen=True, slots=True)
class _Entry:
    """An entry whose schema is settled, and has yet to be dispatched by discriminators."""

    node: Node
    words: str
    examples: tuple[Place, ...] = ()


def described(schemas: ApiSchemas, document: EventDocument, keeps: Keeps) -> Description:
    """The parts of the document that are kept. `keeps` is asked with each part's names."""
    home, findings = document.top.document, schemas.findings
    places = schemas.components(home)
    chosen = schemas.settle(schemas.schema(x) for name, x in places.items() if keeps([name]))
    reader = _ChannelReader(schemas, document, places)
    channels = [found for each in document.channels if (found := reader.channel(each, keeps))]
    tell_of_unread(schemas, document, channels, keeps)
    findings.faults += document.objects.faults
    for slip in reader.slips:
        findings.report(slip)
    misplaced = [*unread_in_document(document.objects), *reader.unread]
    for slip in misplaced:
        findings.report(slip, constrains=True)

    nodes = [entry.node for entry in reader.entries.values()]
    if schemas.settings.only:
        places = schemas.components_used(home, [*nodes, *chosen])
    components = schemas.settle(map(schemas.schema, places.values()))
    both = schemas.polymorphism.dispatching([*nodes, *components])
    components = both[len(nodes) :]
    # A schema in another file goes by the key of the component that stands for it.
    keyed = {x.links[REF]: x for x in components[::-1] if _is_alias(x)}
    keyed |= {component: component for component in components}
    starts = {}
    for (name, entry), node in zip(reader.entries.items(), both, strict=False):
        target = schemas.named(node, entry.words)
        starts[name] = Start(keyed.get(target, target), True, entry.examples)
    root = schemas.make_root(home, components)
    findings.raise_any()

    def read_untyped() -> UntypedSchemas:
        document.open_other_files()
        unread = [*reader.access.unread, *misplaced]
        return UntypedSchemas(unread=unread, library=document.library(schemas.components(home)))

    return Description(root, (), starts, Service(channels=tuple(channels)), read_untyped)


def _is_alias(node: Node) -> bool:
    is_plain = is_bare_reference(node) and REF in node.links
    return is_plain and node.links[REF].document.source is not node.document.source


class _ChannelReader:
    """Turns written channels into those of the IR, and gathers their entries."""

    def __init__(
        self, schemas: ApiSchemas, document: EventDocument, named: dict[str, Place]
    ) -> None:
        self._schemas, self._document, self._objects = schemas, document, document.objects
        self.entries: dict[str, _Entry] = {}
        self.slips: list[SamewiseError] = []
        self.unread: list[SamewiseError] = []
        """What is written where it has no effect."""
        with self._objects.noting([]):  # Each fault is found again if its channel is kept.
            self._names = entry_names(document.channels, named)
            self._words = Words(document.channels, named)
        top = schemas.bundle.index.resources[document.top.document.uri]
        self._merged, self._unions = MergedSchemas(schemas, top.dialect), Unions(schemas)
        self._inliner = Inliner(schemas.formats)
        self.access = AccessReader(self._objects, self._inliner)

    def channel(self, written: WrittenChannel, keeps: Keeps) -> Channel | None:
        """The channel with those of its messages that are kept; None if it is left out."""
        with self._objects.noting(written.faults):
            if (kept := kept_messages(written, self._names, keeps)) is None:
                return None
            messages = {message: self._message(message) for message in kept}
            is_whole = len(kept) == len(written.messages)
            servers = self._document.servers_of(written)
            protocols = (server.get("protocol") for server in servers)
            channel = Channel(
                key=written.key,
                address=written.address,
                place=written.fields.home,
                description=written.fields.description,
                parameters=self._parameters(written),
                messages=tuple(messages.values()),
                entry=self._union(written, [*messages.values()]) if is_whole else None,
                uses=tuple(self._use(use, messages) for use in written.uses),
                protocols=tuple(dict.fromkeys(self._objects.text(x).lower() for x in protocols)),
                servers=tuple(each for place in servers for each in self.access.servers(place)),
                bindings=self._inlined(written.fields, "bindings"),
            )
            self.unread += unread_in_channel(written, kept)
        self._schemas.findings.faults += written.faults
        self.slips += written.slips
        return channel

    def _inlined(self, fields: Merged, key: str) -> Place:
        return self._inliner.merged(fields.written(key), fields.home.get(key))

    def _use(self, use: WrittenUse, messages: dict[WrittenMessage, Message]) -> Use:
        return Use(
            operation=use.operation,
            direction=use.direction,
            is_reply=use.reply is not None,
            messages=tuple(messages[each] for each in use.messages if each in messages),
            place=use.reply or use.fields.home,
            bindings=self._inlined(use.fields, "bindings"),
            security=self.access.security(use.fields.place("security")),
            reply_address=use.fields.get("reply").get("address").text("location"),
        )

    def _parameters(self, channel: WrittenChannel) -> tuple[AddressParameter, ...]:
        found = []
        for name, chain in parameters.declared(channel):
            parameter, node = parameters.read(self._schemas, channel, name, chain)
            if node:
                parameter = replace(parameter, entry=(entry := self._names[channel, name]))
                self.entries[entry] = _Entry(node, self._words.of_parameter(channel, name, chain))
            found.append(parameter)
        return tuple(found)

    def _union(self, channel: WrittenChannel, messages: list[Message]) -> str | None:
        payloads = [self.entries[each.payload_entry] for each in messages if each.payload_entry]
        if not payloads:
            formats = (x.format for each in messages for x in each.unread if x.part == "payload")
            if found := listed_formats([*formats]):
                self._schemas.bundle.unread_entries[self._names[channel]] = found
            return None
        nodes = [self._schemas.named(payload.node, payload.words) for payload in payloads]
        node = self._unions.of(nodes, channel.chain[0], channel.fields.description)
        examples = tuple(example for payload in payloads for example in payload.examples)
        union = _Entry(node, self._words.of_channel(channel), examples)
        self.entries[self._names[channel]] = payloads[0] if node is nodes[0] else union
        return self._names[channel]

    def _message(self, message: WrittenMessage) -> Message:
        fields, unread, entries = message.fields, [], {}
        for part in PARTS:
            if not (layers := message.layers(part)):
                continue
            stated = message.format_of(part)
            formats = (self._schemas.formats.unread(layer) for layer in layers)
            if found := stated if isinstance(stated, str) else next(filter(None, formats), None):
                unread.append(UnreadSchema(part, found, self._inliner.merged(layers, layers[-1])))
                tell_of_entry(self._schemas.bundle, self._names[message, part], found, layers[-1])
            else:
                entries[part] = self._names[message, part]
                self.entries[entries[part]] = self._part(message, part, layers)
        usual = self._objects.text(self._document.top.get("defaultContentType"))
        with self._objects.noting(self.slips):
            correlation_id = fields.get("correlationId").text("location")
        return Message(
            name=message.name,
            place=fields.home,
            description=fields.description,
            content_type=fields.text("contentType") or usual,
            payload_entry=entries.get("payload"),
            headers_entry=entries.get("headers"),
            key_entry=entries.get("key"),
            correlation_id=correlation_id,
            bindings=self._inlined(fields, "bindings"),
            unread=tuple(unread),
        )

    def _part(self, message: WrittenMessage, part: MessagePart, layers: list[Place]) -> _Entry:
        schemas, objects = self._schemas, self._objects
        (node,) = schemas.settle([self._merged.of(layers, message.fields.home.get(f"-{part}"))])
        words = [self._words.of_layer(message, part, layer) for layer in layers]
        for layer, own in zip(layers, words, strict=True):
            schemas.bundle.hints.setdefault((layer.document.source, layer.pointer), own)
        with objects.noting(self.slips):
            listed = [objects.chain(x)[-1] for x in objects.items(message.fields.place("examples"))]
        given = (x.get(part) for x in listed if type(x.value) is dict and part in x.value)
        own = words[0] if len(layers) == 1 else self._words.of_part(message, part)
        return _Entry(node, own, tuple(map(objects.data, given)))

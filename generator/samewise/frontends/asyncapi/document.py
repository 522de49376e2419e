"""Reads the objects of one AsyncAPI document, whichever its version."""

import re
from collections.abc import Mapping

from samewise.frontends.asyncapi import version2, version3
from samewise.frontends.asyncapi.objects import EventObjects
from samewise.frontends.asyncapi.traits import Merged
from samewise.frontends.asyncapi.written import PARTS, WrittenChannel, WrittenMessage
from samewise.frontends.schema_objects.objects import references_in
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.frontends.untyped import Library
from samewise.schema.nodes import Place
from samewise.support.graphs import reachable

_IN_DATA = re.compile("(?<!/properties)(?<!/messages)/(examples?|default|const|enum)/")
"""A `$ref` under one of these is a member of some data, and no reference."""


class EventDocument:
    """The channels of a document as they are written. Faults are noted, and not raised."""

    def __init__(self, top: Place, version: str, schemas: ApiSchemas) -> None:
        self.top, self._formats = top, schemas.formats
        self.objects = EventObjects(top, version, schemas)
        self.channels: list[WrittenChannel] = []
        self.spare_messages: list[WrittenMessage] = []
        """Those of `components.messages` that are on no channel."""

    def survey(self) -> None:
        """Reads the channels, and has the format of each message's schemas recorded."""
        objects = self.objects
        self.channels = (version2 if objects.version < "3" else version3).channels_of(objects)
        messages = [message for channel in self.channels for message in channel.messages]
        used = {message.chain[-1] for message in messages}
        with objects.noting([]):
            for key, place in objects.members(objects.components("messages")):
                chains = version2.alternatives(objects, place, set())
                self.spare_messages += (
                    WrittenMessage(key, chain, Merged.of(objects, chain))
                    for chain in chains
                    if chain[-1] not in used
                )
            uses = [
                (layer, message.format_of(part))
                for message in (*messages, *self.spare_messages)
                for part in PARTS
                for layer in message.layers(part)
            ]
            named = objects.members(objects.components("schemas"))
        uses += ((place, None) for _, place in named if place.get("schemaFormat").value)
        self._formats.survey(uses)

    def servers_of(self, channel: WrittenChannel) -> list[Place]:
        """The servers that have the channel. Where it lists none, they all do."""
        objects = self.objects
        every = objects.followed(self.top.get("servers"))
        listed = objects.items(channel.fields.place("servers"))
        places = [every.get(x.value) if isinstance(x.value, str) else x for x in listed]
        ends = (objects.chain(x)[-1] for x in places or (x for _, x in objects.members(every)))
        return [server for server in ends if type(server.value) is dict]

    def open_other_files(self) -> None:
        """Follows every reference that leads anywhere, so that `vendor` carries all the files."""
        reachable([self.top], lambda place: self._targets(place).values())

    def library(self, typed: Mapping[str, Place]) -> Library:
        """Its components. `typed` are the named schemas that have entries."""
        objects, keys = self.objects, {place: key for key, place in typed.items()}
        with objects.noting([]):
            components = {
                f"{kind}.{key}": place
                for kind, table in objects.members(self.top.get("components"))
                if kind not in ("tags", "externalDocs") and not kind.startswith("x-")
                for key, place in objects.members(table)
                if place not in keys
            }
        return Library(components, keys, self._targets)

    def _targets(self, place: Place) -> dict[str, Place]:
        found = {}
        for reference in references_in(place):
            inside = reference.pointer.removeprefix(place.pointer)
            if not _IN_DATA.search(inside) and (target := self._formats.peek(reference)):
                found[inside] = target
        return found

"""The schemas that have no generated type: those of headers, streams, other bodies and strings."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from samewise.frontends.graph import SchemaGraph
from samewise.schema.bundle import Bundle
from samewise.schema.nodes import Node, Place
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import join_pointer, split_pointer

Address = tuple[str, str, str]
"""A file, a pointer and a direction. It is the same in each bundle that reads those files."""


def address_of(place: Place, direction: str) -> Address:
    source = place.document.source
    return source.name, source.prefix + place.pointer, direction


@dataclass(frozen=True, slots=True)
class Library:
    """What an event API's `components` hold for other documents to use."""

    components: Mapping[str, Place]
    """Those that have no entry, by paths such as `messages.In`."""
    typed: Mapping[Place, str]
    """The named schemas that have entries, with their keys."""
    targets: Callable[[Place], dict[str, Place]]
    """Where each reference below a place leads, by its pointer from that place."""


@dataclass(frozen=True, slots=True)
class UntypedSchemas:
    """The schemas of one bundle that no entry stands for, and why any could not be read."""

    nodes: dict[Address, Node] = field(default_factory=dict)
    unread: list[SamewiseError] = field(default_factory=list)
    library: Library | None = None


def content_schema(bundle: Bundle, holder: Node) -> Node:
    """The schema that the holder's `contentSchema` gives for the text of a string."""
    if not holder.dialect.is_of_api:
        node = bundle.child(holder, "contentSchema")
    else:  # The holder is a translation, in which this keyword has been left as it was written.
        document = next(d for d in bundle.files if d.source is holder.document.source)
        steps = split_pointer(join_pointer(holder.origin, "contentSchema"))
        reader = bundle.reader_of(holder)
        reader.complete(node := reader.schema_at(bundle.index.resources[document.uri], steps))
    graph = SchemaGraph(bundle)
    reachable([node], lambda each: (inner for _, inner in graph.edges(each)))
    return node

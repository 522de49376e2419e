"""What a front end is: the reader of one kind of document, and what it makes of a root file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from samewise.frontends.untyped import UntypedSchemas
from samewise.ir.operations import Service
from samewise.schema.nodes import Node, Start
from samewise.schema.reader import SchemaReader

Keeps = Callable[[list[str]], bool]
"""Says whether `--only` keeps the part that goes by any of these names."""


@dataclass(frozen=True, slots=True)
class Description:
    """All that one root file gives to a contract. Its definitions become entries by themselves."""

    root: Node
    further_roots: tuple[Node, ...] = ()
    """Other roots that the same file holds."""
    entries: Mapping[str, Start] = field(default_factory=dict)
    """The entries that are no definition, such as the bodies of operations, by name."""
    service: Service = field(default_factory=Service)
    read_untyped: Callable[[], UntypedSchemas] = UntypedSchemas
    """Reads the schemas that have no entry, which only `diff` and `vendor` need."""


class FrontEnd(SchemaReader, Protocol):
    """One kind of input. It is made with the bundle, and listed in `loading.FRONT_ENDS`."""

    def describe(self, top: Node, keeps: Keeps) -> Description:
        """Reads a root file, given the node that `open` made for it."""

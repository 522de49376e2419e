"""Loads a contract's files, each through the front end that claims it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from samewise.frontends.asyncapi.front_end import AsyncApiFrontEnd
from samewise.frontends.entries import Selection, plain_entries
from samewise.frontends.jsonschema.front_end import JsonSchemaFrontEnd
from samewise.frontends.openapi.front_end import OpenApiFrontEnd
from samewise.frontends.protocol import Description, FrontEnd
from samewise.frontends.tolerance import loosen
from samewise.frontends.untyped import UntypedSchemas
from samewise.ir.operations import Service
from samewise.schema.bundle import Bundle, GivenNames
from samewise.schema.files import FileCache
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep

FrontEnds = Sequence[Callable[[Bundle], FrontEnd]]
FRONT_ENDS: FrontEnds = (AsyncApiFrontEnd, OpenApiFrontEnd, JsonSchemaFrontEnd)
"""In the order in which they are asked. The last claims whatever is left."""


@dataclass(frozen=True, slots=True)
class Loaded:
    """A contract as the front ends give it."""

    bundle: Bundle
    """Its schemas, roots and entries."""
    service: Service
    untyped: UntypedSchemas
    """Empty unless they were asked for."""


class Loader:
    """Fills one bundle. What has been read stays there, even if a later file is faulty."""

    def __init__(
        self,
        settings: Settings,
        front_ends: FrontEnds = FRONT_ENDS,
        cache: FileCache | None = None,
        names: GivenNames | None = None,
    ) -> None:
        self.bundle = Bundle(settings, cache or FileCache(), names or {})
        self._front_ends: list[FrontEnd] = []
        self.bundle.readers = self._front_ends
        for make in front_ends:  # Each can find those before it among the bundle's readers.
            self._front_ends.append(make(self.bundle))

    def open(self, paths: Sequence[Path]) -> None:
        """Opens every root before any is read, so that they can find each other by `$id`."""
        for path in paths:
            self.bundle.roots.append(self.bundle.open_root(path))

    def load(self, paths: Sequence[Path], *, untyped: bool = False) -> Loaded:
        """The contract as it is written, with nothing opened for a tolerant reader."""
        self.open(paths)
        bundle, selection = self.bundle, Selection(self.bundle.settings.only)
        bundle.types_only_json = untyped
        described: list[Description] = []
        for top in bundle.roots:
            front_end = next(each for each in self._front_ends if each is bundle.reader_of(top))
            described.append(front_end.describe(top, selection.keeps))
        bundle.roots = [root for each in described for root in (each.root, *each.further_roots)]
        bundle.entries = plain_entries(bundle, selection)
        bundle.entries |= (entry for each in described for entry in each.entries.items())
        selection.refuse_unused(paths[0])
        others = [each.read_untyped() for each in described if untyped]
        nodes = dict(pair for each in others for pair in each.nodes.items())
        unread = [fault for each in others for fault in each.unread]
        library = next(filter(None, (each.library for each in others)), None)
        service = Service.joined([each.service for each in described])
        return Loaded(bundle, service, UntypedSchemas(nodes, unread, library))


def load(paths: Sequence[Path], settings: Settings) -> Bundle:
    """The schemas of one contract, whose first root file gives the root type."""
    return load_contract(ContractSpec("", tuple(paths), settings)).bundle


@deep
def load_contract(
    spec: ContractSpec, front_ends: FrontEnds = FRONT_ENDS, *, for_diff: bool = False
) -> Loaded:
    """The contract, with the config's `names` read as `x-name`, as its reader is to accept it.

    `for_diff` also reads the schemas that have no type, and passes over a name for a place that
    this version of the schema lacks.
    """
    cache = FileCache()
    names = _given_names(spec, Loader(spec.settings, front_ends, cache), lenient=for_diff)
    loaded = Loader(spec.settings, front_ends, cache, names).load(spec.roots, untyped=for_diff)
    bundle, untyped = loaded.bundle, loaded.untyped.nodes
    loosen(bundle, [*untyped.values()])
    bundle.roots = [bundle.current(root) for root in bundle.roots]
    bundle.entries = {k: replace(e, node=bundle.current(e.node)) for k, e in bundle.entries.items()}
    untyped.update({address: bundle.current(node) for address, node in untyped.items()})
    return loaded


def _given_names(spec: ContractSpec, trial: Loader, *, lenient: bool) -> GivenNames:
    """Finds, in a bundle that is then thrown away, the place that each name is for."""
    found: dict[str, dict[str, str]] = {}
    trial.open(spec.roots if spec.names else ())
    for reference, name in spec.names:
        try:
            node = trial.bundle.find(trial.bundle.roots[0], reference, ())
            if not isinstance(trial.bundle.files[node.document].at(node.origin).value, dict):
                raise SamewiseError(f"{reference!r} is a schema that has no type to name")
        except SamewiseError as error:
            if lenient:
                continue
            cause = f"contracts.{spec.name}.names in the config: {error.cause}"
            fix = 'write each key as a $ref from this file, such as "#/$defs/address"'
            raise SamewiseError(cause, file=str(spec.roots[0]), fix=fix) from None
        found.setdefault(node.document.uri, {})[node.origin] = name
    return found

"""Loads a contract's files into a bundle."""

from collections.abc import Sequence
from pathlib import Path

from samewise.frontends.entries import Selection, plain_entries
from samewise.frontends.openapi.api import Api
from samewise.frontends.openapi.bundle import ApiBundle
from samewise.frontends.tolerance import loosen
from samewise.schema.nodes import Start
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep


def load(paths: Sequence[Path], settings: Settings) -> ApiBundle:
    """The bundle of one contract, whose first root file gives the root type."""
    return load_named(ContractSpec("", tuple(paths), settings))


@deep
def load_as_written(paths: Sequence[Path], settings: Settings) -> ApiBundle:
    """As `load`, with nothing opened for a tolerant reader."""
    bundle = ApiBundle(settings)
    fill(bundle, ContractSpec("", tuple(paths), settings), strict=True)
    return bundle


@deep
def load_named(spec: ContractSpec, *, strict: bool = True) -> ApiBundle:
    """The bundle, with the config's name overrides written in as `x-name`.

    Unless `strict`, a name for a place that this version of the schema lacks is passed over.
    """
    bundle = ApiBundle(spec.settings)
    fill(bundle, spec, strict=strict)
    loosen(bundle)
    return bundle


def fill(bundle: ApiBundle, spec: ContractSpec, *, strict: bool) -> None:
    for path in spec.roots:
        bundle.add_root(path)
    _write_names(bundle, spec, strict)  # Before a schema gets second versions.
    selection, operations = Selection(spec.settings.only), dict[str, Start]()
    for index, top in enumerate(bundle.roots):
        if bundle.is_api(top.document):
            api = Api(bundle, top, selection.keeps)
            bundle.roots[index] = api.root
            operations |= api.operations
            _write_names(bundle, spec, strict)
        elif top.document.stem is not None and "$ref" in top.keywords:
            # A pointer into an API means what the entry of that component means.
            target = bundle.resolve(top, top.keywords["$ref"], "$ref")
            if target.dialect.openapi:
                (top.links["$ref",],) = bundle.polymorphism.dispatching([target])
    bundle.findings.raise_any()
    bundle.entries = plain_entries(bundle, selection) | operations
    selection.refuse_unused(spec.roots[0])


def _write_names(bundle: ApiBundle, spec: ContractSpec, strict: bool) -> None:
    for reference, name in spec.names:
        try:
            node = bundle.resolve(bundle.roots[0], reference)
            if not isinstance(node.contents, dict):
                raise SamewiseError(f"{reference!r} is a schema that has no type to name")
        except SamewiseError as error:
            if not strict:
                continue
            cause = f"contracts.{spec.name}.names in the config: {error.cause}"
            fix = 'write each key as a $ref from this file, such as "#/$defs/address"'
            raise SamewiseError(cause, file=str(spec.roots[0]), fix=fix) from None
        node.contents["x-name"] = name

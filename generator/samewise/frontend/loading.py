"""Loads a contract's files into a bundle."""

from collections.abc import Sequence
from pathlib import Path

from samewise.openapi.bundle import ApiBundle
from samewise.schema.bundle import Bundle
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep


@deep
def load(paths: Sequence[Path], settings: Settings) -> Bundle:
    """The bundle of one contract, whose first root file gives the root type."""
    bundle = ApiBundle(settings)
    for path in paths:
        bundle.add_root(path)
    return bundle


@deep
def load_named(spec: ContractSpec, *, strict: bool = True) -> Bundle:
    """The bundle, with the config's name overrides written in as `x-name`.

    Unless `strict`, a name for a place that this version of the schema lacks is passed over.
    """
    bundle = load(spec.roots, spec.settings)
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
    return bundle

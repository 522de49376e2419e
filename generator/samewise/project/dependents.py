"""Finds the packages that a run of only some contracts would leave out of step with the rest."""

from collections.abc import Collection
from pathlib import Path

from samewise.frontends.sources import source_files
from samewise.project.config import Config
from samewise.schema.settings import ContractSpec


def dependents(
    config: Config, compiled: Collection[ContractSpec], rewritten: Collection[Path]
) -> list[ContractSpec]:
    """The other contracts that share, have been generated, and import from a rewritten folder.

    Such a package builds its owner's types, so a stale one would drop a member that is new there.
    """
    folders = {
        spec: {config.folder(spec, language) for language in config.languages}
        for spec in config.peers
    }
    others = [s for s in config.peers if s not in compiled and any(map(Path.is_dir, folders[s]))]
    if any(config.runtime_folder(language) in rewritten for language in config.languages):
        return others
    owners = (spec for spec in config.peers if not folders[spec].isdisjoint(rewritten))
    changed = {root.resolve() for spec in owners for root in spec.roots}
    return [s for s in others if changed and changed & set(map(Path.resolve, source_files(s)))]

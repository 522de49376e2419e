"""The arguments that name schemas and languages, and the contracts that they select."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from samewise.build.contract_names import contract_name, contract_names, refuse_collisions
from samewise.cli.flags import Flags
from samewise.cli.notices import warn, warn_once
from samewise.project.config import Config, find_config
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.resources import SCHEMAS
from samewise.targets.registry import TARGETS

if TYPE_CHECKING:
    Language = str
else:
    Language = StrEnum("Language", list(TARGETS))

Schema = Annotated[
    Path, typer.Argument(metavar="SCHEMA", help="A schema file, or a contract's name.")
]
Schemas = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[SCHEMA]...", help="Schema files or folders. Default: the config's contracts."
    ),
]
Languages = Annotated[
    list[Language] | None,
    typer.Option("--lang", case_sensitive=False, help="Only this language. Repeatable."),
]
Entry = Annotated[
    str | None,
    typer.Option("--entry", metavar="NAME", help="Where documents start. See `samewise entries`."),
]


def select(
    schemas: Sequence[Path] | None, flags: Flags, languages: Sequence[Language] | None = None
) -> Config:
    """The config, narrowed to what the command line names. It may hold no contract."""
    config = find_config() or Config()
    warn_once(config.notices)
    paths = [file for path in schemas or () for file in _files(path, config)]
    specs = [_spec(path, config) for path in paths] if schemas else [*config.contracts]
    loose = [spec.roots[0] for spec in specs if spec not in config.contracts]
    names = dict(zip(loose, contract_names(loose), strict=True))
    neighbours = tuple(root for spec in specs for root in spec.roots)
    contracts = tuple(
        dict.fromkeys(
            replace(
                spec,
                name=spec.name if spec in config.contracts else names[spec.roots[0]],
                settings=replace(flags.over(spec.settings), neighbours=neighbours),
            )
            for spec in specs
        )
    )
    refuse_collisions(contracts)
    peers = _peers(config, contracts, flags)
    configured = {(spec.name, spec.roots) for spec in config.contracts}
    listed = {s.name for s in (*specs, *peers) if (s.name, s.roots) in configured}
    listed -= {s.name for s in contracts if (s.name, s.roots) not in configured}
    return replace(
        config,
        contracts=contracts,
        peers=peers,
        settings=flags.over(config.settings),
        languages=tuple(dict.fromkeys(map(str, languages or config.languages))),
        fixtures={name: paths for name, paths in config.fixtures.items() if name in listed},
        suites={name: path for name, path in config.suites.items() if name in listed},
    )


def _peers(
    config: Config, chosen: Sequence[ContractSpec], flags: Flags
) -> tuple[ContractSpec, ...]:
    """A file that the config does not list shares only if the command line says so."""
    roots, everything = (
        tuple(r for s in config.contracts for r in s.roots),
        replace(flags, only=None),
    )
    found = {
        spec.name: replace(spec, settings=replace(everything.over(spec.settings), neighbours=roots))
        for spec in config.contracts
    }
    listed = {(spec.name, spec.roots) for spec in config.contracts}
    found |= {s.name: s for s in chosen if flags.share or (s.name, s.roots) in listed}
    peers = tuple(spec for spec in found.values() if spec.settings.share)
    return peers if len(peers) > 1 else ()


def select_one(schema: Path, flags: Flags) -> tuple[ContractSpec, Config]:
    """The one contract that the argument names, and the config narrowed to it."""
    config = select([schema], flags)
    if len(config.contracts) > 1:
        cause = f"it holds {len(config.contracts)} schemas, and this takes one"
        raise SamewiseError(cause, file=str(schema), fix="name the file")
    return config.contracts[0], config


def select_versions(
    schemas: Sequence[Path], flags: Flags
) -> tuple[ContractSpec, ContractSpec, tuple[str, ...]]:
    """Two versions of one contract, and the languages. A loose copy is read as the contract is."""
    (old, first), (new, second) = (select_one(schema, flags) for schema in schemas)
    is_old_listed, is_new_listed = old.name in first.fixtures, new.name in second.fixtures
    if is_old_listed and not is_new_listed:
        new = _as_version_of(old, new)
    elif is_new_listed and not is_old_listed:
        old = _as_version_of(new, old)
    return old, new, second.languages


def _as_version_of(configured: ContractSpec, loose: ContractSpec) -> ContractSpec:
    return replace(configured, roots=(*loose.roots, *configured.roots[1:]))


def require_contracts(config: Config) -> tuple[ContractSpec, ...]:
    """The config's contracts. It is an error if there are none."""
    if not config.contracts:
        fix = "name a schema file, or list some under [contracts] in samewise.toml"
        raise SamewiseError("no schema to work on", fix=fix)
    return config.contracts


def _files(path: Path, config: Config) -> list[Path]:
    """A folder means the schemas in it, unless a contract has its name."""
    is_bundled = str(path) == path.name and (SCHEMAS / f"{path.name}.schema.json").is_file()
    if not path.is_dir() or is_bundled or any(str(path) == s.name for s in config.contracts):
        return [path]
    from samewise.project.folders import schemas_in

    found, passed_over = schemas_in(path, config.settings)
    warn(passed_over)
    return found


def _spec(path: Path, config: Config) -> ContractSpec:
    for spec in config.contracts:
        named = str(path) == spec.name and not path.is_file()
        if named or [root.resolve() for root in spec.roots] == [path.resolve()]:
            return spec
    bundled = SCHEMAS / f"{path.name}.schema.json"
    if str(path) == path.name and not path.is_file() and bundled.is_file():
        return ContractSpec(path.name, (bundled,), templates=config.templates)
    loose = ContractSpec(contract_name(path), (path,), config.settings)
    return replace(loose, templates=config.templates, compat=config.compat)

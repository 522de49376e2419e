"""Builds the generated packages into programs that speak the port protocol."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from samewise.build.packages import Compiled, attempt_all
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.targets.registry import target
from samewise.targets.target import Publication
from samewise.targets.toolchains import write_files

_MOST_APART = 8
"""Up to this many contracts keep their own runtimes in a port, as they are generated."""


@dataclass(frozen=True, slots=True)
class Built:
    """The commands that start the ports."""

    commands: dict[str, list[str]]
    """The command that starts each language's port."""
    failures: dict[str, str]
    """Why a contract was not generated, by its name. The ports answer `unsupported` for it."""


def missing_tools(language: str) -> str | None:
    """What to install before this language's port can be built, or None if nothing."""
    return target(language).toolchain.missing_tools()


def build_ports(
    specs: Sequence[ContractSpec], languages: Sequence[str], folder: Path, *, keep_going: bool
) -> Built:
    """Builds one port for each language. With `keep_going`, a bad contract is only noted."""
    for language in languages:
        if missing := missing_tools(language):
            raise SamewiseError(f"cannot build the {language} port", fix=missing)
    compiled: list[Compiled] = []
    failures: dict[str, str] = {}
    are_many = len(specs) > _MOST_APART
    outcomes = attempt_all(specs, languages, for_port=are_many)
    for spec, outcome in zip(specs, outcomes, strict=True):
        if isinstance(outcome, Compiled):
            compiled.append(outcome)
        elif keep_going:
            failures[spec.name] = str(outcome)
        else:
            raise outcome
    commands = {}
    for language in languages:
        packages = {contract.name: contract.package(language) for contract in compiled}
        own, has_http = target(language), any(package.http for package in packages.values())
        publication = Publication(folder.resolve() / language / "contracts", has_http=has_http)
        if are_many and own.port_runtime:
            runtime = publication.folder / own.publisher.runtime_name(publication)
            write_files(runtime, own.publisher.runtime(publication))
        commands[language] = own.toolchain.build(packages, failures, publication.folder.parent)
    return Built(commands, failures)

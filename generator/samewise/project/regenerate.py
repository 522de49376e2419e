"""Plans a run of `generate`: the packages to bring up to date, and those to clear away."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from samewise.build.packages import Compiled, compile_all
from samewise.build.sharing import compile_shared
from samewise.project import ledger
from samewise.project.config import Config
from samewise.project.dependents import dependents
from samewise.project.output import plan
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.files import Files, Update
from samewise.targets.registry import target
from samewise.targets.templates import templates_from
from samewise.vendor.lock import LOCK


def plan_project(config: Config) -> tuple[dict[ContractSpec, Compiled], list[Update]]:
    """The run's contracts, with all that must change along with them, and their packages."""
    while True:
        compiled, runtimes = _compile(config)
        packages = _plan_packages(config, compiled, runtimes)
        rewritten = {update.folder for update in packages if update.is_needed}
        if not (more := dependents(config, compiled, rewritten) if runtimes else []):
            return compiled, packages
        config = replace(config, contracts=(*config.contracts, *more))


def _compile(config: Config) -> tuple[dict[ContractSpec, Compiled], dict[Path, Files]]:
    """The run's contracts with those that they import from, and any runtimes by their folders."""
    sharing = [spec for spec in config.contracts if spec in config.peers]
    apart = [spec for spec in config.contracts if spec not in sharing]
    compiled = dict(zip(apart, compile_all(apart, config.languages), strict=True))
    if not sharing:
        return compiled, {}

    def reference(language: str, user: ContractSpec, used: ContractSpec | None) -> str:
        to = config.folder(used, language) if used else config.runtime_folder(language)
        given = config.publication(language), config.folder(user, language), to
        return target(language).publisher.reference(*given) or ""

    ends = (None, *config.peers)
    alone = [
        language
        for language in config.languages
        if not all(reference(language, sharing[0], used) for used in ends)
    ]
    shared = compile_shared(sharing, config.peers, config.languages, reference, alone)
    for language in alone:
        first, title = shared[sharing[0]], target(language).title
        why = f"the {title} packages share nothing, as they have no import path"
        warning = f"{why}; set {language}.module in the config"
        shared[sharing[0]] = replace(first, warnings=(*first.warnings, warning))
    with templates_from(config.templates):
        runtimes = {
            config.runtime_folder(language): target(language).publisher.runtime(
                config.publication(language)
            )
            for language in config.languages
            if language not in alone
        }
    return compiled | shared, runtimes


def _plan_packages(
    config: Config, compiled: Mapping[ContractSpec, Compiled], runtimes: Mapping[Path, Files]
) -> list[Update]:
    wanted = [
        (config.folder(spec, language), f"{spec.name} in {language}", files)
        for spec, contract in compiled.items()
        for language, files in contract.packages.items()
    ]
    wanted += ((folder, "the runtime", files) for folder, files in runtimes.items())
    owners: dict[Path, str] = {}
    for folder, owner, _ in wanted:
        if (first := owners.setdefault(folder.resolve(), owner)) != owner:
            fix = "give one of them another `out` or `package` in the config"
            raise SamewiseError(f"both {first} and {owner} go here", file=str(folder), fix=fix)
        if (folder / LOCK).exists():
            fix = "update it with `samewise vendor`, or generate elsewhere"
            raise SamewiseError("this package is vendored", file=str(folder), fix=fix)
    return [plan(folder, files) for folder, _, files in wanted]


def plan_manifests(config: Config, packages: Sequence[Update]) -> list[Update]:
    """The updates to each language's manifests, by which its packages are installed."""
    updates = []
    for language in config.languages if config.package else ():
        publication = config.publication(language)
        names = sorted(u.folder.name for u in packages if u.folder.parent == publication.folder)
        with templates_from(config.templates):
            files = target(language).publisher.manifests(publication, names) if names else {}
        updates += [plan(publication.folder, files)] if files else []
    return updates


def plan_removals(project: Path, wanted: Sequence[Update]) -> list[Update]:
    """The packages that the project's config once generated, and now does not."""
    kept = {update.folder.resolve() for update in wanted}
    gone = (f for f in ledger.recorded(project) if f.resolve() not in kept and f.is_dir())
    removals = (plan(folder, {}) for folder in gone if not (folder / LOCK).exists())
    return [removal for removal in removals if removal.is_needed]

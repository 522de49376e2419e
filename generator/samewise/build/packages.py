"""Compiles contracts to packages. It reads schema files and writes nothing."""

import atexit
import gc
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, replace
from itertools import repeat

from samewise.build.renaming import as_named_in
from samewise.frontends.loading import load_contract
from samewise.ir.contract import Contract
from samewise.ir.http import Http
from samewise.lower.channels.rivals import told_of_twins
from samewise.lower.contract import lower
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.files import Files
from samewise.support.garbage_collection import no_collections, rare_collections, sparing_the_living
from samewise.support.progress import progress
from samewise.support.recursion import deep
from samewise.targets.registry import RESERVED_TYPES, check_options, target
from samewise.targets.target import Package
from samewise.targets.templates import templates_from

_WORTH_PROCESSES = 8
_LARGE_BYTES = 1_000_000
_SECONDS_BETWEEN_NEWS = 0.2
_MANY_CHECKS = 20_000


@dataclass(frozen=True, slots=True)
class Compiled:
    """One contract's packages, and what the compiler has to say of it."""

    name: str
    packages: dict[str, Files]
    """The files of its package in each language."""
    warnings: tuple[str, ...]
    unenforced: tuple[str, ...]
    notes: tuple[str, ...]
    decides: bool
    has_root: bool
    entries: dict[str, dict[str, str]]
    """For each language, the name of each entry's type."""
    settings: Settings
    has_decimals: bool
    http: Http | None
    imports: tuple[str, ...] = ()
    """The contracts whose types it uses in place of its own."""

    def package(self, language: str) -> Package:
        """The contract's package in one language, as a port needs to know it."""
        files, options = self.packages[language], target(language).chosen(self.settings)
        has = self.decides, self.has_root
        return Package(files, self.entries[language], *has, options, True, self.http)


def lowered(spec: ContractSpec) -> Contract:
    """Loads the contract's files and lowers them, with no language's own renaming yet."""
    loaded = load_contract(spec)
    return lower(spec.name, loaded.bundle, RESERVED_TYPES, loaded.service)


@deep
@rare_collections()
def compile_contract(
    spec: ContractSpec, languages: Sequence[str], *, for_port: bool = False
) -> Compiled:
    """With `for_port`, a language whose compiler is slow leaves its runtime out."""
    # A large contract's garbage is collected between its stages instead.
    with no_collections() if _is_large(spec) else nullcontext():
        contract, named = lowered(spec), {}
        for each in map(target, languages):
            runtime = each.port_runtime if for_port and each.port_runtime else None
            named[each.name] = replace(
                as_named_in(each, contract, spec.package(each.name)), runtime=runtime
            )
        return compiled_from(spec, named, contract)


def compiled_from(
    spec: ContractSpec, named: Mapping[str, Contract], contract: Contract
) -> Compiled:
    """`named` is the contract as each language has it."""
    check_options(spec.settings)
    packages = {}
    with ExitStack() as stack:
        for language, own in named.items():
            if len(contract.checks) > _MANY_CHECKS:
                gc.collect()  # What the stage before has left would double the memory.
                stack.enter_context(sparing_the_living())
            own = replace(own, options=target(language).chosen(spec.settings))
            with templates_from(spec.templates):
                packages[language] = target(language).backend.generate(own)
    entries = {key: {n: e.name for n, e in own.by_name.items()} for key, own in named.items()}
    contract = told_of_twins(contract)
    said = contract.warnings, contract.unenforced, contract.notes
    has = bool(contract.decision), contract.has_root
    return Compiled(
        spec.name,
        packages,
        *said,
        *has,
        entries,
        spec.settings,
        contract.has_decimals,
        contract.http,
    )


def _attempt(
    spec: ContractSpec, languages: Sequence[str], for_port: bool
) -> Compiled | SamewiseError:
    try:
        return compile_contract(spec, languages, for_port=for_port)
    except SamewiseError as error:
        return error


def attempt_all(
    specs: Sequence[ContractSpec], languages: Sequence[str], *, for_port: bool = False
) -> list[Compiled | SamewiseError]:
    """Each contract compiled, or why it was not, in order. A long run shows its progress."""
    if len(specs) < _WORTH_PROCESSES and not any(map(_is_large, specs)):
        return list(map(_attempt, specs, repeat(languages), repeat(for_port)))
    from concurrent.futures import ProcessPoolExecutor, wait
    from multiprocessing import get_context

    workers = min(os.cpu_count() or 1, 8)
    with ProcessPoolExecutor(workers, get_context("spawn"), _prepare, (len(specs) == 1,)) as pool:
        # Lowering a large contract again in each process costs less than sending it there.
        shares = (_shares(languages, workers // len(specs) if _is_large(s) else 1) for s in specs)
        jobs = [
            [pool.submit(_attempt, spec, share, for_port) for share in own]
            for spec, own in zip(specs, shares, strict=True)
        ]
        waiting = {job for own in jobs for job in own}
        with progress(
            f"compiling {specs[0].name if len(specs) == 1 else 'contracts'}", len(waiting)
        ) as advance:
            while waiting:
                done, waiting = wait(waiting, _SECONDS_BETWEEN_NEWS)
                advance(len(done))
        return [_joined([job.result() for job in own]) for own in jobs]


def _prepare(has_one_job: bool) -> None:
    """Spares a worker from collecting what its end will free anyway."""
    atexit.register(gc.freeze)
    if has_one_job:
        gc.disable()


def _is_large(spec: ContractSpec) -> bool:
    sizes = (root.stat().st_size for root in spec.roots if root.is_file())
    return not spec.settings.only and sum(sizes) > _LARGE_BYTES


def _shares(languages: Sequence[str], count: int) -> list[Sequence[str]]:
    alone = max(min(count, len(languages)) - 1, 0)
    return [*([language] for language in languages[:alone]), languages[alone:]]


def _joined(parts: list[Compiled | SamewiseError]) -> Compiled | SamewiseError:
    whole = parts[0]
    for part in parts[1:]:
        if isinstance(whole, SamewiseError) or isinstance(part, SamewiseError):
            return whole if isinstance(whole, SamewiseError) else part
        whole = replace(
            whole, packages=whole.packages | part.packages, entries=whole.entries | part.entries
        )
    return whole


def compile_all(specs: Sequence[ContractSpec], languages: Sequence[str]) -> list[Compiled]:
    """Compiles each contract, in order, and raises the first error that any of them has."""
    compiled = []
    for outcome in attempt_all(specs, languages):
        if isinstance(outcome, SamewiseError):
            raise outcome
        compiled.append(outcome)
    return compiled

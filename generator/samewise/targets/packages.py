"""Compiles contracts to packages. It reads schema files and writes nothing."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

from samewise.frontend.loading import load_named
from samewise.lower.contract import lower
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.support.files import Files
from samewise.support.recursion import deep
from samewise.targets.registry import RESERVED_TYPES, target
from samewise.targets.renaming import as_named_in
from samewise.targets.templates import templates_from

_WORTH_PROCESSES = 8


@dataclass(frozen=True, slots=True)
class Compiled:
    """One contract's packages, and what the compiler has to say of it."""

    name: str
    packages: dict[str, Files]
    """By language."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    decides: bool


@deep
def compile_contract(spec: ContractSpec, languages: Sequence[str]) -> Compiled:
    targets = [target(language) for language in languages]
    contract = lower(spec.name, load_named(spec), RESERVED_TYPES)
    with templates_from(spec.templates):
        packages = {
            t.name: t.backend.generate(as_named_in(t, contract, spec.package(t.name)))
            for t in targets
        }
    return Compiled(spec.name, packages, contract.warnings, contract.notes, bool(contract.decision))


def _attempt(spec: ContractSpec, languages: Sequence[str]) -> Compiled | SamewiseError:
    try:
        return compile_contract(spec, languages)
    except SamewiseError as error:
        return error


def attempt_all(
    specs: Sequence[ContractSpec], languages: Sequence[str]
) -> list[Compiled | SamewiseError]:
    """Each contract compiled, or why it was not, in order."""
    if len(specs) < _WORTH_PROCESSES or os.cpu_count() == 1:
        return list(map(_attempt, specs, repeat(languages)))
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), get_context("spawn")) as pool:
        return list(pool.map(_attempt, specs, repeat(languages), chunksize=4))


def compile_all(specs: Sequence[ContractSpec], languages: Sequence[str]) -> list[Compiled]:
    compiled = []
    for outcome in attempt_all(specs, languages):
        if isinstance(outcome, SamewiseError):
            raise outcome
        compiled.append(outcome)
    return compiled

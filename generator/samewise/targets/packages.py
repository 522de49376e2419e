"""Compiles contracts to packages. It reads schema files and writes nothing."""

import importlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import cast

from samewise.config import LANGUAGES
from samewise.contract.lower import lower
from samewise.errors import SamewiseError
from samewise.schema.renaming import load_named
from samewise.schema.settings import ContractSpec
from samewise.stack import deep
from samewise.targets.overrides import templates_from
from samewise.targets.target import Files, Target

_WORTH_PROCESSES = 8


@dataclass(frozen=True, slots=True)
class Compiled:
    name: str
    packages: dict[str, Files]
    """By language."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    decides: bool


def target(language: str) -> Target:
    if language not in LANGUAGES:
        raise SamewiseError(f"unknown language {language!r}", fix=f"use {', '.join(LANGUAGES)}")
    return cast(Target, importlib.import_module(f"samewise.targets.{language}"))


@deep
def compile_contract(spec: ContractSpec, languages: Sequence[str]) -> Compiled:
    contract = lower(spec.name, load_named(spec))
    with templates_from(spec.templates):
        packages = {
            language: target(language).generate(replace(contract, name=spec.package(language)))
            for language in languages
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

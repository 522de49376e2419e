"""Puts a contract's cases on disk as one suite file."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from samewise.conformance import plan
from samewise.conformance.suites import suite_file
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.fixtures import Contracts
from samewise.schema.root_paths import split_root
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.recursion import deep


@dataclass(frozen=True)
class SuiteUpdate:
    """A suite file's new text, which may not yet be on disk."""

    path: Path
    cases: Sequence[Case]
    schema_file: str
    settings: Settings
    gaps: Sequence[str] = ()
    warnings: Sequence[str] = ()

    @property
    def count(self) -> int:
        return len(self.cases)

    @cached_property
    def is_needed(self) -> bool:
        """Whether the file is missing, or differs from the new text."""
        if not self.path.is_file():
            return True
        text = deep(suite_file.render)(self.cases, self.schema_file, self.settings)
        return read_text(self.path).replace("\r\n", "\n") != text

    @deep
    def _write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(suite_file.pieces(self.cases, self.schema_file, self.settings))

    def apply(self) -> None:
        """Writes the suite file, through a temporary file so that it is never half written."""
        if self.path.exists() and not self.path.is_file():
            self._write(self.path)
            return
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f".{path.name}-", dir=path.parent) as scratch:
            self._write(Path(scratch, "new"))
            os.replace(Path(scratch, "new"), path)


def of_cases(cases: Sequence[Case], spec: ContractSpec, path: Path) -> SuiteUpdate:
    """The update that stores these cases in the suite file at `path`."""
    schema_file = Path(os.path.relpath(spec.roots[0].resolve(), path.resolve().parent))
    return SuiteUpdate(path, cases, schema_file.as_posix(), spec.settings)


def of_contract(spec: ContractSpec, fixtures: Sequence[Path], path: Path) -> SuiteUpdate:
    """The contract's written and derived cases, as the file at `path` should hold them."""
    sources = (*(split_root(root)[0] for root in spec.roots), *suite_file.suite_files(fixtures))
    if path.resolve() in (source.resolve() for source in sources):
        fix = "write it somewhere else"
        raise SamewiseError(
            "the suite would replace a file that it is made from", file=str(path), fix=fix
        )
    planned = cases_of(spec, fixtures, http=True)
    update = of_cases(planned.cases, spec, path)
    return replace(update, gaps=planned.gaps, warnings=planned.warnings)


def cases_of(spec: ContractSpec, fixtures: Sequence[Path], *, http: bool = False) -> plan.Plan:
    """The contract's written and derived cases, and what none of them reaches.

    Only with `http` are any of them for `send` and `receive`, which a vendored test cannot run.
    """
    with tempfile.TemporaryDirectory(prefix="samewise-") as folder:
        contracts = Contracts([spec], [], spec.settings, Path(folder))
        planned = plan.gather(contracts, [spec], {spec.name: fixtures}, http=http)
    cases = [case for case in planned.cases if case.contract == spec.name]
    if problem := next((case.problem for case in cases if case.problem), None):
        raise SamewiseError(problem)
    return replace(planned, cases=cases)

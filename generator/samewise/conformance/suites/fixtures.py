"""Turns written tests into cases: finds each one's contract, and checks it against the oracle."""

import os
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import chain, starmap
from pathlib import Path

from samewise.build.contract_names import contract_name, name_from
from samewise.conformance.suites.cases import Case, Outdated
from samewise.conformance.suites.differences import decision_difference, describe, errors_difference
from samewise.conformance.suites.http_answers import reconcile_http
from samewise.conformance.suites.suite_file import (
    Group,
    Written,
    WrittenHttp,
    read_groups,
    suite_files,
)
from samewise.frontends.entries import suggestion
from samewise.oracle import text
from samewise.oracle.assertions import is_number
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted, Decided, Expectation, Refused
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.wire import Wire
from samewise.oracle.paths import paths
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.numbers import fits_double

_NAME_LENGTH = 48
_NO_ROOT = "an API has entries, and no root for this test to start at"
_FIX = "correct the test or the schema, or list the case in --expected-failures"


class Contracts:
    """The contracts of one run. Inline schemas are written to `folder`."""

    def __init__(
        self,
        selected: Sequence[ContractSpec],
        configured: Sequence[ContractSpec],
        settings: Settings,
        folder: Path,
    ) -> None:
        self._settings, self._folder = settings, folder
        self._by_file = {os.path.realpath(spec.roots[0]): spec for spec in (*configured, *selected)}
        self._by_text: dict[tuple[str, Settings], ContractSpec] = {}
        self._by_name = {spec.name: spec for spec in selected}
        self._oracles: dict[str, Oracle] = {}
        self._wires: dict[str, Wire] = {}

    def named(self, name: str) -> ContractSpec:
        return self._by_name[name]

    def oracle(self, spec: ContractSpec) -> Oracle:
        """The contract's oracle, which is made on first use."""
        if spec.name not in self._oracles:
            self._oracles[spec.name] = Oracle.of(spec)
        return self._oracles[spec.name]

    def wire(self, name: str) -> Wire:
        """The oracle for a contract's HTTP cases, which is made on first use."""
        if name not in self._wires:
            self._wires[name] = Wire.of(self.oracle_named(name))
        return self._wires[name]

    def oracle_named(self, name: str) -> Oracle:
        return self.oracle(self.named(name))

    def of(self, group: Group) -> ContractSpec:
        """The contract for a suite group's schema, which is registered on first use."""
        schema = group.schema
        if isinstance(schema, Path):
            spec = self._by_file.get(file := os.path.realpath(schema)) or self._spec(schema, group)
            self._by_file[file] = spec
        elif (key := (schema, self._settings.beside(group.settings))) in self._by_text:
            spec = self._by_text[key]
        else:
            path = self._folder / f"{self._free_name(group.description)}.schema.json"
            path.write_text(schema, encoding="utf-8")
            spec = self._by_text[key] = self._spec(path, group)
        if (other := self._by_name.setdefault(spec.name, spec)) != spec:
            cause = f"the contract name {other.name!r} is also that of {other.roots[0]}"
            fix = "run the two apart, or name both under [contracts] in samewise.toml"
            raise group.source.error(f"{group.pointer}/schema_file", cause, fix)
        return spec

    def _spec(self, path: Path, group: Group) -> ContractSpec:
        return ContractSpec(contract_name(path), (path,), self._settings.beside(group.settings))

    def _free_name(self, description: str) -> str:
        name = stem = name_from(description[:_NAME_LENGTH])
        number = 1
        while name in self._by_name:
            number += 1
            name = f"{stem.rstrip('_')}_{number}"
        return name


def written_cases(
    files: Sequence[Path], contracts: Contracts, entry: str | None = None
) -> Iterator[Case]:
    """The cases of these suite files and folders.

    Tests of other entries are left out if `entry` is given, or if the contract has `only`.
    """
    groups = [group for path in suite_files(files) for group in read_groups(path)]
    # Files take their names first, as an inline schema can have any. HTTP tests turn `http` on.
    for group in sorted(groups, key=lambda each: "http" not in each.settings):
        if isinstance(group.schema, Path):
            contracts.of(group)
    for group in groups:
        spec = contracts.of(group)
        for test in group.tests:
            if isinstance(test, WrittenHttp):
                yield from _http_case(test, group, spec, contracts) if entry is None else ()
                continue
            if entry not in (None, test.entry):
                continue
            outdated = None
            try:
                oracle = contracts.oracle(spec)
                if test.entry is not None and test.entry not in oracle.bundle.entries:
                    if spec.settings.only:
                        continue
                    fix = suggestion(test.entry, oracle.bundle.entries)
                    cause = f"the schema has no entry {test.entry!r}"
                    raise group.source.error(f"{test.pointer}/entry", cause, fix)
                expected, clash = _reconcile(test, oracle.at(test.entry))
                problem, is_lost = None, test.entry is None and oracle.bundle.is_rootless
                if is_lost and not group.is_derived:
                    fix = "give it an `entry`; `samewise entries` lists them"
                    raise group.source.error(test.pointer, _NO_ROOT, fix)
                if (why := _NO_ROOT if is_lost else clash) and _may_be_outdated(group, test):
                    outdated = Outdated(why, _renewal(group), can_run=not is_lost)
                elif clash:
                    cause = f"the test contradicts the oracle: {clash}"
                    problem = str(group.source.error(test.pointer, cause, _FIX))
                    expected = _as_written(test)
            except SamewiseError as error:
                expected, problem = _as_written(test), str(_relocated(error, group, spec))
            suite = Path(group.source.name).stem
            yield Case(
                suite,
                group.description,
                test.description,
                spec.name,
                test.document,
                expected,
                problem,
                test.entry,
                outdated,
            )


def _http_case(
    test: WrittenHttp, group: Group, spec: ContractSpec, contracts: Contracts
) -> list[Case]:
    """The test as a case, unless `only` has left its operation out."""
    http, problem, outdated = test.http, None, None
    try:
        if not spec.settings.http:
            fix = "give --http client, or set `http` in the config"
            raise group.source.error(test.pointer, "an HTTP test needs a contract with `http`", fix)
        wire = contracts.wire(spec.name)
        if http.operation not in wire.endpoints and spec.settings.only:
            return []
        if http.operation is not None and http.operation not in wire.endpoints:
            cause = f"the API has no operation {http.operation!r}"
            near = get_close_matches(http.operation, wire.endpoints, 1)
            fix = f"did you mean {near[0]!r}?" if near else "write its method and path: GET /pets"
            raise group.source.error(f"{test.pointer}/entry", cause, fix)
        known, clash = reconcile_http(http, wire)
        if clash and group.is_derived:
            outdated = Outdated(clash, _renewal(group), can_run=False)
        elif clash:
            raise group.source.error(
                test.pointer, f"the test contradicts the oracle: {clash}", _FIX
            )
        http = known
    except SamewiseError as error:
        problem = str(_relocated(error, group, spec))
    names = Path(group.source.name).stem, group.description, test.description, spec.name
    return [replace(Case.of_http(*names, http), problem=problem, outdated=outdated)]


def _may_be_outdated(group: Group, test: Written) -> bool:
    """Whether a stored test is derived, or has a literal that was once read as a double."""
    if group.is_derived or not group.is_stored:
        return group.is_derived
    try:
        values = paths(text.read(test.document))
    except text.TextRefused:
        return False
    return any(is_number(value) and not fits_double(value) for _, value in values)


def _renewal(group: Group) -> str:
    """The command that writes a stored suite afresh."""
    suite = Path(group.source.name)
    if suite.with_name("samewise.lock").exists():
        folder = shlex.quote(os.path.normpath(suite.parent / ".."))
        return f"samewise vendor SCHEMA --lang LANG --to {folder}"
    schema = os.path.normpath(group.schema) if isinstance(group.schema, Path) else "SCHEMA"
    settings = Settings().beside(group.settings)
    if settings.implied_types == "openapi":  # Only the edition gives this value.
        flags = ["--edition=2", *chain(*starmap(_flags, settings.recorded(edition=2).items()))]
    else:
        flags = [*chain(*starmap(_flags, settings.recorded().items()))]
    return shlex.join(["samewise", "suite", schema, "--out", str(suite), *flags])


def _flags(name: str, value: object) -> list[str]:
    """The flags that give a setting this value."""
    name = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{name}" if value else f"--no-{name}"]
    if name == "http" and isinstance(value, list | tuple):
        return [f"--http={part}" for part in value]
    if isinstance(value, list | tuple):
        return [f"--{name}-format={each}" for each in value]
    return [f"--{name}={value}"]


def _relocated(error: SamewiseError, group: Group, spec: ContractSpec) -> SamewiseError:
    """An error in an inline schema, moved from its temporary file to the suite file."""
    if isinstance(group.schema, Path) or error.file != str(spec.roots[0]):
        return error
    return group.source.error(
        f"{group.pointer}/schema{error.pointer or ''}", error.cause, error.fix
    )


def _as_written(test: Written) -> Expectation:
    if not test.valid:
        return Expectation(test.refusal, test.decision)
    try:
        return Expectation(test.output or Accepted(text.read(test.document)), test.decision)
    except text.TextRefused:
        return Expectation(Accepted(None), test.decision)


def _reconcile(test: Written, oracle: Oracle) -> tuple[Expectation, str | None]:
    """Checks a written test against the oracle.

    Returns the expected result, from the test where the oracle has none, and any contradiction.
    """
    try:
        known = oracle.expect(test.document)
    except Undetermined:
        return _as_written(test), None
    roundtrip, decide, clash = known.roundtrip, known.decide, None
    if test.valid != isinstance(roundtrip, Accepted):
        clash = f"it says valid is {text.write(test.valid)}, and the oracle: {describe(roundtrip)}"
    elif isinstance(roundtrip, Accepted) and test.refusal.errors:
        clash = "a valid document has no errors"
    elif isinstance(roundtrip, Accepted) and test.output:
        clash = text.difference(roundtrip.output, test.output.output)
    elif isinstance(roundtrip, Refused) and test.refusal.errors is not None:
        clash = errors_difference(roundtrip.errors or (), test.refusal.errors)
        roundtrip = replace(roundtrip, causes=test.refusal.causes)
    if test.decision and not clash:
        if isinstance(decide, Decided):
            clash = decision_difference(decide.decision, test.decision.decision)
        elif decide or oracle.decision is None:
            clash = f"there is no decision: {describe(decide) if decide else 'no x-decision'}"
    if clash:
        return known, clash
    return Expectation(roundtrip, decide or test.decision), None

"""How much of the corpora samewise-speedups reads and writes, and how much goes back to Python.

    SAMEWISE_CORPUS=DIR python benchmarks/speedups_share.py [--edition 2] [--step N]

A document goes back if the Python codec accepts it and the engine gives up. A value goes back with
its document, or alone, where the engine has a function of the package read or write it. With
`--step`, one group of cases in N is taken.
"""

import argparse
import contextlib
import os
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import samewise_speedups

from samewise.build.packages import compile_contract
from samewise.conformance.plan import gather
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.fixtures import Contracts
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError
from samewise.support.json import dumps, loads
from samewise.targets.registry import IN_PROCESS

HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)
FIXTURES = Path(__file__).resolve().parents[1] / "conformance" / "fixtures"


def count_values(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(count_values, inner))


def tally(package: Any, codec: Any, text: bytes) -> Counter[str]:
    try:
        model = codec.decode(text)
    except package.ValidationError:
        return Counter()
    engine, size = codec._tables.engine, count_values(loads(codec.encode(model)))
    found = Counter(documents=1, values=size)
    ways = {
        "read": lambda: engine.decode(codec._name, text, sys.maxsize),
        "written": lambda: engine.encode(codec._prepared(model)),
    }
    for way, attempt in ways.items():
        before = samewise_speedups.values_handed_over()
        gave_up = attempt() is NotImplemented
        found[f"documents {way}"] = gave_up
        alone = samewise_speedups.values_handed_over() - before
        found[f"values {way}"] = size if gave_up else alone
    return found


def sampled(suites: list[Path], step: int, folder: Path) -> Path:
    """One suite file with one group in `step`."""
    groups: list[Any] = [(suite, group) for suite in suites for group in loads(suite.read_bytes())]
    for suite, group in groups:
        if "schema_file" in group:
            group["schema_file"] = str(suite.parent / group["schema_file"])
    (folder / "sample.json").write_text(dumps([group for _, group in groups[::step]]), "utf-8")
    return folder / "sample.json"


def measure(suites: list[Path], settings: Settings, step: int) -> Counter[str]:
    total, by_contract = Counter[str](), defaultdict[str, list[Case]](list)
    with tempfile.TemporaryDirectory() as folder:
        contracts = Contracts([], [], settings, Path(folder))
        for case in gather(contracts, [], {}, [sampled(suites, step, Path(folder))]).cases:
            by_contract[case.contract].append(case)
        for name, cases in by_contract.items():
            with contextlib.suppress(SamewiseError):  # The other benchmarks count these.
                compiled = compile_contract(contracts.named(name), ["python"])
                package = IN_PROCESS.load(name, compiled.packages["python"])
                assert package.SPEEDUPS, "SAMEWISE_SPEEDUPS=0 has turned the engine off"
                # The root's codec is the one that the package's own `encode` calls.
                root = package.encode.__code__.co_names[0] if compiled.has_root else ""
                for case in cases:
                    codec = f"{compiled.entries['python'][case.entry]}Codec" if case.entry else root
                    total += tally(package, getattr(package, codec), case.document)
    return total


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--edition", type=int, default=1)
    parser.add_argument("--step", type=int, default=1)
    given, corpus = parser.parse_args(), Path(os.environ["SAMEWISE_CORPUS"]).resolve()
    maps = [(host, corpus / "schemastore" / "schemas") for host in HOSTS]
    maps.append(("http://localhost:1234/", corpus / "official-suite" / "remotes"))
    corpora = {
        "Fixtures": [path for path in sorted(FIXTURES.glob("*.json")) if "http" not in path.name],
        "Official suite": sorted(corpus.glob("official-suite/draft2020-12/*.json")),
        "SchemaStore": sorted(corpus.glob("schemastore/cases/*.json")),
        "OpenAPI": [corpus / "openapi" / "examples.json"],
    }
    print("| Corpus | Documents | Read by Python | Written | Values | Read by Python | Written |")
    print("|---|---|---|---|---|---|---|")
    for name, suites in corpora.items():
        found = measure(suites, Settings(edition=given.edition, ref_maps=(*maps,)), given.step)
        cells = [name]
        for unit in ("documents", "values"):
            shares = (found[f"{unit} {way}"] / found[unit] for way in ("read", "written"))
            cells += [f"{found[unit]:,}", *(f"{share:.2%}" for share in shares)]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

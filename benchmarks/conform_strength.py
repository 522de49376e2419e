"""Measures how many mutants the derived cases kill, over a folder of SchemaStore schemas.

python benchmarks/conform_strength.py FOLDER [--save DIR] [--survivors] [--only GLOB]
"""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from samewise.build.contract_names import contract_name
from samewise.conformance.derive.suite import derive
from samewise.conformance.mutants.strength import Strength, measure
from samewise.conformance.suites.suite_file import render
from samewise.diff.mutants import Equivalence
from samewise.oracle.contract import Oracle
from samewise.schema.settings import ContractSpec, Settings

HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)


def one(schema: Path, save: Path | None) -> tuple[Strength, int, float]:
    settings = Settings(ref_maps=tuple((host, schema.parent) for host in HOSTS))
    spec = ContractSpec(contract_name(schema), (schema,), settings)
    started = time.process_time()
    oracle = Oracle.of(spec)
    derivation = derive(oracle, spec.name)  # No seeds: the corpus's documents play no part.
    seconds = time.process_time() - started
    if save:
        suite = render(derivation.cases, os.path.relpath(schema, save))
        (save / schema.name).write_text(suite, encoding="utf-8")
    return measure(oracle, spec.name, derivation, Equivalence), len(derivation.cases), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds schemas/ and cases/")
    parser.add_argument("--save", type=Path, help="write each derived suite to this folder")
    parser.add_argument("--survivors", action="store_true", help="name each surviving mutant")
    parser.add_argument("--only", default="*", help="a glob for the schemas' names")
    given = parser.parse_args()
    names = sorted(path.name for path in given.folder.glob(f"cases/{given.only}.json"))
    schemas = sorted((given.folder / "schemas" / n for n in names), key=lambda p: -p.stat().st_size)
    if given.save:
        given.save.mkdir(parents=True, exist_ok=True)
    scores, times, cases, equivalent = [], [], 0, 0
    with ProcessPoolExecutor() as pool:
        for strength, count, seconds in pool.map(partial(one, save=given.save), schemas):
            killed, total = len(strength.killed), len(strength.killed) + len(strength.survived)
            scores.append((killed, total))
            times.append(seconds)
            cases += count
            equivalent += len(strength.equivalent)
            print(
                f"{strength.contract}: {killed}/{total}, {count} cases in {seconds:.1f} s",
                flush=True,
            )
            for mutant in strength.survived if given.survivors else ():
                print(f"  {mutant}")
    killed, total = map(sum, zip(*scores, strict=True))
    shares = [some / all_ for some, all_ in scores if all_]
    print(f"{len(scores)} schemas, {cases} cases, {equivalent} equivalent mutants set aside")
    print(f"killed {killed} of {total}: {killed / total:.1%}")
    print(f"by schema: mean {statistics.mean(shares):.1%}, least {min(shares):.1%}")
    print(f"{sum(share < 0.9 for share in shares)} schemas are under 90%")
    print(f"deriving: median {statistics.median(times):.1f} s, longest {max(times):.0f} s of CPU")


if __name__ == "__main__":
    main()

"""Measures how many mutants the derived cases kill, over a folder of SchemaStore schemas.

python benchmarks/conform_strength.py FOLDER [--save DIR] [--survivors] [--only GLOB]
"""

import argparse
import os
import statistics
import time
from pathlib import Path

from samewise.conformance.derive.suite import derive
from samewise.conformance.mutants.strength import measure
from samewise.conformance.oracle import Oracle
from samewise.conformance.suite_file import render
from samewise.schema.naming import contract_name
from samewise.schema.settings import ContractSpec, Settings

HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds schemas/ and cases/")
    parser.add_argument("--save", type=Path, help="write each derived suite to this folder")
    parser.add_argument("--survivors", action="store_true", help="name each surviving mutant")
    parser.add_argument("--only", default="*", help="a glob for the schemas' names")
    given = parser.parse_args()
    schemas = given.folder / "schemas"
    settings = Settings(ref_maps=tuple((host, schemas) for host in HOSTS))
    scores, cases, equivalent = [], 0, 0
    for name in sorted(path.name for path in given.folder.glob(f"cases/{given.only}.json")):
        started = time.perf_counter()
        spec = ContractSpec(contract_name(Path(name)), (schemas / name,), settings)
        oracle = Oracle.of(spec)
        derivation = derive(oracle, spec.name)  # No seeds: the corpus's documents play no part.
        derived = time.perf_counter()
        if given.save:
            suite = render(derivation.cases, os.path.relpath(schemas / name, given.save))
            (given.save / name).write_text(suite, encoding="utf-8")
        strength = measure(oracle, spec.name, derivation)
        killed, total = len(strength.killed), len(strength.killed) + len(strength.survived)
        scores.append((killed, total))
        cases += len(derivation.cases)
        equivalent += len(strength.equivalent)
        seconds = f"{derived - started:.1f} s + {time.perf_counter() - derived:.1f} s"
        print(f"{name}: {killed}/{total}, {len(derivation.cases)} cases, {seconds}", flush=True)
        for mutant in strength.survived if given.survivors else ():
            print(f"  {mutant}")
    killed, total = map(sum, zip(*scores, strict=True))
    shares = [some / all_ for some, all_ in scores if all_]
    print(f"{len(scores)} schemas, {cases} cases, {equivalent} equivalent mutants set aside")
    print(f"killed {killed} of {total}: {killed / total:.1%}")
    print(f"by schema: mean {statistics.mean(shares):.1%}, least {min(shares):.1%}")
    print(f"{sum(share < 0.9 for share in shares)} schemas are under 90%")


if __name__ == "__main__":
    main()

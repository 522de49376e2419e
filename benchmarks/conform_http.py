"""Measures the derived HTTP cases of some APIs: their number, their gaps and the slips they kill.

python benchmarks/conform_http.py API... [--verbose]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from samewise.conformance.derive.http.suite import derive_http
from samewise.conformance.mutants.strength import Strength, with_http
from samewise.oracle.contract import Oracle
from samewise.oracle.http.wire import Wire
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.recursion import deep


@deep
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("apis", type=Path, nargs="+")
    parser.add_argument("--verbose", action="store_true", help="name each gap and each survivor")
    given = parser.parse_args()
    counts, seconds = Counter[str](), 0.0
    for api in given.apis:
        oracle = Oracle.of(ContractSpec(api.stem, (api,), Settings(http=("client",))))
        started = time.process_time()
        derivation = derive_http(wire := Wire.of(oracle), api.stem)
        seconds += time.process_time() - started
        strength = with_http(Strength(api.stem, (), (), ()), wire, derivation.cases)
        sent = [case.http for case in derivation.cases if case.http and not case.http.refusal]
        called = {case.operation for case in sent if case.status is None and "send" in case.ops}
        counts["operations"] += len(wire.endpoints)
        counts["operations with no valid call"] += len(wire.endpoints.keys() - called)
        counts["cases"] += len(derivation.cases)
        counts["mutants killed"] += len(strength.killed)
        counts["mutants that survived"] += len(strength.survived)
        survivors = (f"{api.stem}: survived: {name}" for name in strength.survived)
        for line in (*derivation.gaps, *survivors) if given.verbose else ():
            print(line)
    for name, count in counts.items():
        print(f"{count:,} {name}")
    print(f"{seconds:.0f} s of processor time to derive them")


if __name__ == "__main__":
    main()

"""Times the calibration suite against the three generated ports, once they are built.

python benchmarks/conform_speed.py
"""

import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from samewise.build.ports import build_ports
from samewise.schema.settings import ContractSpec
from samewise.support.resources import SCHEMAS, SUITES
from samewise.targets.registry import DEFAULT_LANGUAGES

NAME = "prediction_calibration"
RUNS = 5


def main() -> None:
    spec = ContractSpec(NAME, (SCHEMAS / f"{NAME}.schema.json",))
    with tempfile.TemporaryDirectory() as folder:
        built = build_ports([spec], DEFAULT_LANGUAGES, Path(folder), keep_going=False)
        ports = [f"--port={name}={shlex.join(words)}" for name, words in built.commands.items()]
        ways = {"from the suite file": f"--suite={SUITES}/suites/{NAME}.json", "deriving it": NAME}
        for label, argument in ways.items():
            seconds = []
            for _ in range(RUNS):
                started = time.perf_counter()
                command = [sys.executable, "-m", "samewise", "conform", argument, *ports]
                done = subprocess.run(command, capture_output=True, text=True, check=True)
                seconds.append(time.perf_counter() - started)
            last = done.stdout.splitlines()[-1]
            print(f"{label}: {statistics.median(seconds):.1f} s, median of {RUNS} ({last})")


if __name__ == "__main__":
    main()

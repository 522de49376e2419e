"""Requests a second of the generated Go server, beside ogen's on the same API and handlers.

Run it as `.venv/bin/python benchmarks/http_go_server.py`. It needs a Go that ogen supports, and
fetches ogen from the Go module proxy. It takes about a minute once Go has cached ogen's build.

The servers take short turns in one process, and a ratio is the median of those of the rounds.
ogen is generated without OpenTelemetry, twice: as it is by default, which does not check a
response, and with `server/response/validation`. Over loopback the load comes from the same process.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

SOURCES = Path(__file__).with_suffix("")
OGEN = "github.com/ogen-go/ogen"
VERSION = "v1.27.0"
FEATURES = {"ogen": ["paths/server"], "ogenChecked": ["paths/server", "server/response/validation"]}
TITLES = {"ogenChecked": "ogen, checking", "ogen": "ogen, not checking"}

Turns = dict[tuple[str, str], dict[str, list[dict[str, float]]]]


def run(folder: Path, *command: str) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def build(folder: Path) -> None:
    shutil.copytree(SOURCES, folder, dirs_exist_ok=True)
    flags = ("--edition", "2", "--lang", "go", "--http", "server", "--out", ".")
    run(folder, sys.executable, "-m", "samewise", "generate", "api.yaml", *flags)
    handlers = (SOURCES / "ogen.go").read_text()
    for name, features in FEATURES.items():
        config = {"generator": {"features": {"disable_all": True, "enable": features}}}
        (folder / f"{name}.json").write_text(json.dumps(config))
        flags = ("--config", f"{name}.json", "--target", name, "--package", "api", "--clean")
        run(folder, "go", "run", f"{OGEN}/cmd/ogen@{VERSION}", *flags, "api.yaml")
        (folder / f"{name}.go").write_text(handlers.replace("ogen", name))
    (folder / "go.mod").write_text(f"module bench\n\ngo 1.25\n\nrequire {OGEN} {VERSION}\n")
    run(folder, "go", "build", "-mod=mod", "-trimpath", "-buildvcs=false", "-o", "bench", ".")


def report(turns: Turns, clock: str) -> None:
    others = "".join(f"{title:>20} {'ratio':>6}" for title in TITLES.values())
    print(f"{'requests a second, by ' + clock:32}{'samewise':>10}{others}  allocations")
    for (way, workload), servers in sorted(turns.items(), key=lambda pair: pair[0][0]):
        rates = {name: [turn[clock] for turn in own] for name, own in servers.items()}
        line = f"{way:11}{workload:21}{statistics.median(rates['samewise']):10,.0f}"
        for name in TITLES:
            ratios = (a / b for a, b in zip(rates["samewise"], rates[name], strict=True))
            line += f"{statistics.median(rates[name]):20,.0f} {statistics.median(ratios):6.2f}"
        counts = (f"{servers[name][-1]['allocations']:.0f}" for name in ("samewise", *TITLES))
        print(f"{line}  {', '.join(counts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", default="9")
    parser.add_argument("--keep", type=Path, help="build in this folder, to profile there")
    given = parser.parse_args()
    turns: Turns = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        folder = (given.keep or Path(scratch)).resolve()
        build(folder)
        for line in run(folder, str(folder / "bench"), "-rounds", given.rounds).splitlines():
            turn = json.loads(line)
            turns[turn["way"], turn["workload"]][turn["server"]].append(turn)
        print(f"{run(folder, 'go', 'version').strip()}, ogen {VERSION}")
    for clock in ("wall", "cpu"):
        print()
        report(turns, clock)


if __name__ == "__main__":
    main()

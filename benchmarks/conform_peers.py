"""Other generators' models beside ours, each held to the same derived cases by `conform --model`.

    python benchmarks/conform_peers.py SCHEMASTORE_FOLDER

The schemas are every fifth of those that are one file of at most 20 KB with an object at the root.
The judge is `verdict`, so only what JSON Schema itself settles can be wrong.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import samewise

WORK = Path(__file__).resolve().parents[1] / ".benchmarks" / "peers-conform"
NODE = ("quicktype@26", "zod@4", "typescript@5")
GO = "github.com/atombender/go-jsonschema@latest"
PYDANTIC = (
    *(sys.executable, "-m", "datamodel_code_generator", "--input", "root.json"),
    *("--input-file-type", "jsonschema", "--output", "peer.py", "--class-name", "Root"),
    *("--output-model-type", "pydantic_v2.BaseModel", "--field-constraints", "--use-annotated"),
    *("--strict-nullable", "--use-missing-sentinel", "--extra-fields", "allow"),
    *("--generate-schema-validators", "--check-pattern-maps-strictly"),
    *("--strict-types", "str", "int", "float", "bool"),
)
QUICKTYPE = (
    "quicktype",
    "--src-lang",
    "schema",
    "--top-level",
    "Root",
    "root.json",
    "--no-date-times",
)
PEERS = {
    "datamodel-code-generator, pydantic": (PYDANTIC, "python:peer.py:Root"),
    "quicktype, zod": (
        (*QUICKTYPE, "--lang", "typescript-zod", "-o", "zod.ts"),
        "typescript:zod.ts:RootSchema",
    ),
    "quicktype, its own checks": ((*QUICKTYPE, "-o", "own.ts"), "typescript:check.ts:check"),
    "go-jsonschema": (
        ("go-jsonschema", "-p", "peer", "-o", "peer/peer.go", "--tags", "json", "root.json"),
        "go:peer:RootJson",
    ),
}
CHECK = """import { Convert } from "./own";
export const check = (value: unknown) =>
  JSON.parse(Convert.rootToJson(Convert.toRoot(JSON.stringify(value))));
"""
FOLDERS = Path(sys.executable).parent, WORK, WORK / "node_modules" / ".bin", os.environ["PATH"]
ENV = os.environ | {"PATH": os.pathsep.join(map(str, FOLDERS)), "GOBIN": str(WORK)}
ENV["PYTHONPATH"] = os.pathsep.join([str(WORK / "python"), *sys.path[1:]])


def run(*command: object, cwd: Path = WORK) -> subprocess.CompletedProcess[str]:
    words = [*map(str, command)]
    return subprocess.run(words, cwd=cwd, env=ENV, capture_output=True, text=True, check=False)


def install() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "package.json").write_text("{}")
    (WORK / "go.mod").write_text("module peers\n\ngo 1.24\n")
    mapstructure = "github.com/go-viper/mapstructure/v2@v2.5.0"
    for command in (
        ("npm", "install", *NODE),
        ("go", "install", GO),
        ("go", "get", mapstructure, GO),
    ):
        run(*command).check_returncode()
    run(sys.executable, "-m", "pip", "install", "--target=python", "email-validator")
    print(run("npm", "ls").stdout, run("go", "list", "-m", GO.partition("@")[0]).stdout)
    print(run(*PYDANTIC[:3], "--version").stdout)


def is_plain(path: Path) -> bool:
    if path.stat().st_size > 20_000 or json.loads(path.read_bytes()).get("type") != "object":
        return False
    try:
        return bool(samewise.generate(path, languages=["go"]))
    except samewise.SamewiseError:
        return False  # It refers to another file.


def scores(folder: Path, *ports: str) -> dict[str, tuple[int, int, int, int]]:
    """By port: wrong verdicts, cases, round trips that were right, and those that were made."""
    options = "--judge=roundtrip", "--format=json", "--suite=suite.json"
    done = run("samewise", "conform", *options, *ports, cwd=folder)
    if done.returncode > 1:
        print(folder.name, done.stderr[:200].replace("\n", " "), file=sys.stderr)
        return {}
    report, found = json.loads(done.stdout), {}
    for port, own in report["scores"].items():
        verdicts, trips = own["verdicts"], own["round_trips"]
        wrong = verdicts["judged"] - verdicts["right"] - verdicts["advice"]
        found[port] = wrong, verdicts["judged"], trips["right"] + trips["advice"], trips["judged"]
    return found


def one(schema: Path) -> dict[str, tuple[int, int, int, int]]:
    folder = WORK / f"s-{schema.stem}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    shutil.copy(schema, folder / "root.json")
    (folder / "check.ts").write_text(CHECK)
    run("samewise", "suite", "root.json", "--out=suite.json", cwd=folder).check_returncode()
    groups = json.loads((folder / "suite.json").read_bytes())
    at_root = [group for group in groups if "entry" not in group["tests"][0]]
    (folder / "suite.json").write_text(json.dumps(at_root))
    found = {f"samewise, {name}": score for name, score in scores(folder).items()}
    written = json.loads(schema.read_bytes())
    named = ("--schema-root-type", f"{written.get('$id', written.get('id', ''))}=RootJson")
    for name, (command, model) in PEERS.items():
        run(*command, *(named if "go-" in name else ()), cwd=folder)
        if "go-" in name and (file := folder / "peer" / "peer.go").exists():
            types = re.findall(
                r"(?m)^type (\w+)", file.read_text()
            )  # A $ref lends the root its name.
            model = model if "RootJson" in types or not types else f"go:peer:{types[0]}"
        found |= dict(zip([name], scores(folder, f"--model={model}").values(), strict=False))
    return found


def main() -> None:
    install()
    store = Path(sys.argv[1])
    every = (store / "schemas" / case.name for case in sorted(store.glob("cases/*.json")))
    schemas, rows = [*filter(is_plain, every)][::5], defaultdict(list)
    with ThreadPoolExecutor(2) as pool:
        for found in pool.map(one, schemas):
            for name, score in found.items():
                rows[name].append(score)
    print(f"| Of {len(schemas)} schemas | Load | No wrong verdict | Verdicts | Round trips |")
    print("|---|---|---|---|---|")
    for name, found in rows.items():
        wrong, cases, kept, trips = map(sum, zip(*found, strict=True))
        exact = sum(not score[0] for score in found)
        print(f"| {name} | {len(found)} | {exact} | {1 - wrong / cases:.1%} | {kept / trips:.1%} |")


if __name__ == "__main__":
    main()

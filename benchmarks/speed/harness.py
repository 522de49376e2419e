"""Builds one language's driver beside the generated packages and the peers, and runs it."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import compiled
from workloads import Workload

import samewise
from samewise.targets.toolchains import find_tool

HERE = Path(__file__).resolve().parent
WORK = HERE.parents[1] / ".benchmarks"
PYTHON_PEERS = ("fastjsonschema", "jsonschema-rs", "msgspec", "orjson", "pydantic")
NODE_PEERS = (
    "ajv",
    "ajv-draft-04",
    "esbuild",
    "quicktype",
    "@octokit/webhooks-examples@7.6.1",
    "@octokit/webhooks-schemas@7.6.1",
)
GO_PEER = "github.com/santhosh-tekuri/jsonschema/v6"


def run(*command: object, cwd: Path = WORK, **variables: str) -> str:
    # Python's bytecode is cached, as it is for an installed package.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **variables}
    arguments = list(map(str, command))
    return subprocess.run(
        arguments, cwd=cwd, env=environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def node_peers() -> Path:
    if not (WORK / "node_modules").exists():
        WORK.mkdir(exist_ok=True)
        (WORK / "package.json").write_text('{"type": "module"}')
        run("npm", "install", "--silent", *NODE_PEERS)
    return WORK / "node_modules"


def measure(
    language: str, workloads: list[Workload], *, peers: bool
) -> dict[str, dict[str, float]]:
    """For each workload, the least seconds (or the bytes) that each contestant took."""
    folder = WORK / language
    shutil.rmtree(folder, ignore_errors=True)
    for name, schema in {
        workload.name.partition("/")[0]: workload.schema for workload in workloads
    }.items():
        samewise.generate(schema, languages=[language], name=name, out=WORK)
    plan = {"peers": peers, "workloads": [workload.as_json() for workload in workloads]}
    (folder / "plan.json").write_text(json.dumps(plan))
    drivers: dict[str, Callable[[Path], str]]
    drivers = {"python": _python, "typescript": _typescript, "go": _go}
    for name, driver in {"java": compiled.java, "rust": compiled.rust}.items():
        drivers[name] = partial(driver, run, workloads=workloads)
    results: dict[str, dict[str, float]] = json.loads(drivers[language](folder))
    return results


def python_peers() -> Path:
    if not (WORK / "peers").exists():
        run(sys.executable, "-m", "pip", "install", "--quiet", "--target", "peers", *PYTHON_PEERS)
    return WORK / "peers"


def _python(folder: Path) -> str:
    path = os.pathsep.join([str(folder), str(python_peers())])
    return run(sys.executable, HERE / "driver.py", cwd=folder, PYTHONPATH=path)


def _typescript(folder: Path) -> str:
    node_peers()
    options = {"target": "ES2022", "module": "ES2022", "moduleResolution": "bundler", "types": []}
    (folder / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    run(find_tool("tsc"), "--project", ".", cwd=folder)
    shutil.copy(HERE / "driver.mjs", folder)
    return run("node", "--expose-gc", "driver.mjs", cwd=folder)


def _go(folder: Path) -> str:
    names = sorted(path.name for path in folder.iterdir() if path.is_dir())
    imports = "".join(f'import "bench/{name}"\n' for name in names)
    entries = "".join(f'"{name}": ours({name}.Decode, {name}.Encode),\n' for name in names)
    listing = f"package main\n{imports}var contracts = map[string]contract{{\n{entries}}}\n"
    (folder / "contracts.go").write_text(listing)
    (folder / "go.mod").write_text("module bench\n\ngo 1.22\n")
    shutil.copy(HERE / "driver.go", folder)
    run("go", "get", GO_PEER, cwd=folder)
    return run("go", "run", "-mod=mod", ".", cwd=folder)

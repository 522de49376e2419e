"""The TypeScript target."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from samewise.contract.model import Contract
from samewise.resources import TEMPLATES
from samewise.targets.shaking import read_runtime, shake
from samewise.targets.target import Files
from samewise.targets.text import render
from samewise.targets.tools import find_tool, run_tool, write_files
from samewise.targets.typescript import codec, models
from samewise.targets.typescript.names import Names
from samewise.targets.typescript.rules import TypeScriptRules
from samewise.targets.typescript.spelling import SYNTAX

_RUNTIME = (
    "values.ts",
    "text.ts",
    "report.ts",
    "predicates.ts",
    "fitting.ts",
    "codec.ts",
    "rules.ts",
)
_PUBLIC_TYPES = ("Codec", "DecodeOptions", "JsonValue", "Violation")
_MODEL_TYPES = {"JsonValue", "NonArray", "NonObject"}
_OPTIONS = {"target": "ES2022", "module": "ES2022", "moduleResolution": "bundler", "types": []}


def generate(contract: Contract) -> Files:
    runtime = read_runtime("typescript", _RUNTIME, SYNTAX)
    names = Names(contract)
    rules = TypeScriptRules(contract, names, runtime.names)
    parts = {
        "codec.ts": codec.declarations(contract, names, rules, runtime.names),
        "models.ts": models.declarations(contract, names),
    }
    if contract.invariants or contract.decision:
        parts["rules.ts"] = [render("typescript/rules.ts.j2", **rules.outline()).strip()]
    values = ["EvaluationError", "ValidationError"] if contract.decision else ["ValidationError"]
    files, helpers = {}, {*values, *_PUBLIC_TYPES}
    for file, declarations in parts.items():
        # The key of a member is not a use of a name.
        code = re.sub(r"(?m)(?:^  |(?<=[{,] ))[\w$]+\??:", "", "\n".join(declarations))
        used = SYNTAX.used(code)
        wanted = used & (_MODEL_TYPES if file == "models.ts" else runtime.names)
        helpers |= wanted
        imports = _imports(used if file != "models.ts" else set(), wanted)
        files[file] = render("typescript/module.ts.j2", imports=imports, declarations=declarations)
    kept = shake(runtime.declarations, helpers, SYNTAX)
    files["runtime.ts"] = render("typescript/module.ts.j2", imports=[], declarations=kept)
    types = sorted({*_PUBLIC_TYPES, *(helpers & _MODEL_TYPES)})
    files["index.ts"] = render(
        "typescript/index.ts.j2", decides=bool(contract.decision), values=values, types=types
    )
    return dict(sorted(files.items()))


def _imports(used: set[str], helpers: set[str]) -> list[str]:
    lines = ['import type * as models from "./models.js";'] if "models" in used else []
    lines += ['import * as rules from "./rules.js";'] if "rules" in used else []
    # Of the runtime's capitalised names, generated code uses only the types.
    listed = [
        f"type {name}" if name[0].isupper() else name for name in sorted(helpers, key=str.lower)
    ]
    line = f'import {{ {", ".join(listed)} }} from "./runtime.js";'
    rows = "".join(f"  {name},\n" for name in listed)
    return lines + [
        line if len(line) <= 100 else f'import {{\n{rows}}} from "./runtime.js";'
    ] * bool(listed)


def missing_tools() -> str | None:
    if not find_tool("node"):
        return "install Node.js 18 or later (https://nodejs.org), then run `npm install typescript`"
    return None if find_tool("tsc") else "run `npm install typescript`, which provides tsc"


def build_port(
    packages: Mapping[str, Files], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, files in packages.items():
        write_files(folder / "contracts" / name, files)
    options = {**_OPTIONS, "rootDir": "contracts", "outDir": "out", "noCheck": True}
    listing = {"contracts": dict.fromkeys(packages, True), "unsupported": dict(unsupported)}
    project = {
        "port.mjs": (TEMPLATES / "typescript" / "port.mjs").read_text("utf-8"),
        "package.json": json.dumps({"type": "module"}),
        "tsconfig.json": json.dumps({"compilerOptions": options, "include": ["contracts"]}),
        "contracts.json": json.dumps(listing),
    }
    write_files(folder, project)
    if packages:
        run_tool(["tsc", "--project", "."], folder)
    return [find_tool("node") or "node", str(folder / "port.mjs")]

"""Lays out the files of a TypeScript package."""

import re

from samewise.codegen.tree_shake import read_runtime, shake
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.text import render
from samewise.targets.typescript import codec, models
from samewise.targets.typescript.names import Names
from samewise.targets.typescript.printer import SYNTAX
from samewise.targets.typescript.rules import TypeScriptRules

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


def names(contract: Contract) -> Names | None:
    return None

"""Lays out the files of a Python package."""

import re
from collections.abc import Iterable

from samewise.codegen.tree_shake import read_runtime, shake
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.python import codec, models
from samewise.targets.python.names import Names
from samewise.targets.python.printer import SYNTAX
from samewise.targets.python.rules import PythonRules
from samewise.targets.text import render

_RUNTIME = (
    "values.py",
    "text.py",
    "report.py",
    "predicates.py",
    "matcher.py",
    "codec.py",
    "rules.py",
)
_PUBLIC = ("Codec", "JsonValue", "UNSET", "Unset", "ValidationError", "Violation")
_STANDARD = {
    "models.py": (
        "from dataclasses import dataclass, field",
        "from enum import IntEnum, StrEnum",
        "from typing import Literal, TypeAlias",
    ),
    "rules.py": (
        "from collections.abc import Callable",
        "from dataclasses import dataclass",
        "from typing import Literal",
    ),
    "codec.py": ("import re", "from typing import Any, Literal"),
}
_PURPOSES = {
    "models.py": "The contract's types.",
    "rules.py": "The contract's invariants and decision.",
    "codec.py": "Decodes, checks and encodes the models.",
    "runtime.py": "The helpers that this package uses.",
}


def generate(contract: Contract) -> Files:
    runtime = read_runtime("python", _RUNTIME, SYNTAX)
    names = Names(contract)
    rules = PythonRules(contract, names, runtime.names)
    codec_declarations, codec_exports = codec.declarations(contract, names, rules)
    parts = {"models.py": models.declarations(contract, names), "codec.py": codec_declarations}
    if contract.invariants or contract.decision:
        parts["rules.py"] = [render("python/rules.py.j2", **rules.outline()).strip()]
    types = [d.name for i, d in contract.types.items() if not names.is_inline(i)]
    types += (entry.name for entry in contract.entries if entry.type is None)
    public = [*_PUBLIC, *(["EvaluationError"] if contract.decision else [])]
    files, helpers = {}, set(public)
    for file, declarations in parts.items():
        text = "\n".join(declarations)
        # An alias may name a type in quotes, and a field's name is not a use.
        code = re.sub(r"(?m)^    \w+(?=: | = )", "", text) if file == "models.py" else text
        used = SYNTAX.used(code) | set(
            re.findall(r'\["(?:[^"]|\\")*?\b(JsonValue|NonObject|NonArray|Literal)\b', code)
        )
        used -= set(types) if file == "models.py" else set()
        from_runtime = used & runtime.names
        helpers |= from_runtime
        local = ["from . import models, rules", f"from .runtime import {', '.join(from_runtime)}"]
        future = ["from __future__ import annotations"] if file != "rules.py" else []
        files[file] = _module(
            file, [future, _imports(_STANDARD[file], used), _imports(local, used)], declarations
        )
    kept = shake(runtime.declarations, helpers, SYNTAX)
    lines = [
        line
        for text in runtime.preambles
        for line in text.split("\n")
        if re.match(r"(import|from) \w", line)
    ]
    files["runtime.py"] = _module(
        "runtime.py", [_imports(lines, SYNTAX.used("\n".join(kept)))], kept
    )
    exports = {
        "codec": sorted(codec_exports),
        "models": sorted(types),
        "rules": ["DecisionResult"] if contract.decision else [],
        "runtime": sorted(public),
    }
    everything = sorted(name for listed in exports.values() for name in listed)
    files["__init__.py"] = render(
        "python/__init__.py.j2", contract=contract.name, exports=exports, everything=everything
    )
    for file in files.keys() & {"models.py", "rules.py"}:
        files[file] = _black(files[file])
    return dict(sorted(files.items()))


def _imports(lines: Iterable[str], used: set[str]) -> list[str]:
    """These import lines, merged and sorted, less the names that are not used."""
    plain, by_module = set(), dict[str, set[str]]()
    for line in lines:
        head, _, listed = line.partition("import ")
        wanted = used.intersection(listed.split(", "))
        if not head:
            plain |= wanted
        elif wanted:
            by_module.setdefault(head, set()).update(wanted)
    found = [f"import {name}" for name in sorted(plain)]
    for head, wanted in sorted(by_module.items()):
        line = f"{head}import {', '.join(sorted(wanted))}"
        rows = "".join(f"    {name},\n" for name in sorted(wanted))
        found.append(line if len(line) <= 88 else f"{head}import (\n{rows})")
    return found


def _module(file: str, imports: list[list[str]], declarations: list[str]) -> str:
    laid_out = file == "codec.py"  # Black would take longer over it than all the rest together.
    return render(
        "python/module.py.j2",
        purpose=_PURPOSES[file],
        laid_out=laid_out,
        imports=imports,
        declarations=declarations,
    )


def _black(text: str) -> str:
    import black

    return black.format_str(text, mode=black.Mode())


def names(contract: Contract) -> Names | None:
    return Names(contract)

"""Lays out the files of a Go package."""

import re

from samewise.codegen.tree_shake import read_runtime, shake
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.go import codec, models
from samewise.targets.go.names import Names
from samewise.targets.go.printer import SYNTAX
from samewise.targets.go.rules import GoRules
from samewise.targets.text import render

_RUNTIME = (
    *("values.go", "codec.go", "tape.go", "scanner.go", "report.go", "predicates.go"),
    *("matcher.go", "readers.go", "writer.go", "rules.go"),
)
_PUBLIC = ("Ptr", "WithDefaults", "WithMaxBytes")
_PACKAGES = (
    *(
        "encoding",
        "fmt",
        "math",
        "math/big",
        "math/bits",
        "reflect",
        "regexp",
        "slices",
        "sort",
        "strconv",
    ),
    *("strings", "sync", "unicode/utf16", "unicode/utf8"),
)


def generate(contract: Contract) -> Files:
    runtime = read_runtime("go", _RUNTIME, SYNTAX)
    names = Names(contract)
    rules = GoRules(contract, names, runtime.names)
    parts = {
        "codec.go": codec.declarations(contract, names, rules, runtime.names),
        "models.go": models.declarations(contract, names),
    }
    if contract.invariants or contract.decision:
        parts["rules.go"] = [render("go/rules.go.j2", **rules.outline()).strip()]
    used = SYNTAX.used("\n".join(code for declarations in parts.values() for code in declarations))
    parts["runtime.go"] = shake(runtime.declarations, {*used, *_PUBLIC}, SYNTAX)
    files = {}
    for file, declarations in parts.items():
        code = re.sub(SYNTAX.tokens, lambda found: found[1] or "", "\n".join(declarations))
        selected = set(re.findall(r"(?<![\w.])([a-z]\w+)\.[A-Z]", code))
        imports = [path for path in _PACKAGES if path.rpartition("/")[2] in selected]
        values = {
            "imports": imports,
            "declarations": declarations,
            "describes": file == "models.go",
        }
        files[file] = render("go/file.go.j2", package=contract.name, **values)
    return files


def names(contract: Contract) -> Names | None:
    return Names(contract)

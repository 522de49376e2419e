"""The Go target."""

import re
from collections.abc import Mapping
from pathlib import Path

from samewise.contract.model import Contract
from samewise.targets.go import codec, models
from samewise.targets.go.names import Names
from samewise.targets.go.rules import GoRules
from samewise.targets.go.spelling import SYNTAX
from samewise.targets.shaking import read_runtime, shake
from samewise.targets.target import Files
from samewise.targets.text import quoted, render
from samewise.targets.tools import find_tool, run_tool, write_files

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
MODULE = "module port\n\ngo 1.22\n"
OFFLINE = {"GOFLAGS": "-buildvcs=false", "GOPROXY": "off", "GOTOOLCHAIN": "local", "GOWORK": "off"}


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


def missing_tools() -> str | None:
    return (
        None
        if find_tool("go")
        else "install Go 1.22 or later (https://go.dev/dl), so that `go` is on PATH"
    )


def build_port(
    packages: Mapping[str, Files], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, files in packages.items():
        write_files(folder / "contracts" / name, files)
    contracts = {name: "\nfunc Decide(" in files["codec.go"] for name, files in packages.items()}
    reasons = {name: quoted(why) for name, why in unsupported.items()}
    write_files(
        folder,
        {
            "go.mod": MODULE,
            "main.go": render("go/port.go.j2", contracts=contracts, unsupported=reasons),
        },
    )
    # Paths are trimmed so that Go's cache serves the same package from any folder.
    # Optimising doubles the build, which is most of a run over many contracts.
    unoptimised = ["-gcflags=port/...=-N -l -dwarf=false"] if len(packages) > 8 else []
    run_tool(
        ["go", "build", "-trimpath", "-ldflags=-s -w", *unoptimised, "-o", "port.exe", "."],
        folder,
        OFFLINE,
    )
    return [str(folder / "port.exe")]

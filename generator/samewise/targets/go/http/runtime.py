"""Joins the hand-written files of the HTTP runtime. A package gets each of its parts whole."""

import functools
import re
from dataclasses import dataclass

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import runtime_files
from samewise.targets.go.exports import as_exported
from samewise.targets.go.language import Go

_PARTS = {
    "wire": "tables entries faults json percent headers reading writing deep paths multipart "
    "streams bodies messages credentials",
    "client": "client transport errors",
    "server": "server access refusals",
}
_USES_HELPERS = "entries"
"""The one file that names helpers, which a shared runtime exports under other names."""
_HEADING = re.compile(r'package runtime\n\n(?:import (?:\([^)]*\)|".*")\n\n)?')
_DECLARED = re.compile(r"(?m)^(?:func|type|var|const) (\w+)")
_GROUP = re.compile(r"(?ms)^(?:var|const) \(\n(.*?)^\)")


@dataclass(frozen=True, slots=True)
class RuntimePart:
    """The declarations of several files, and all that they import."""

    imports: frozenset[str]
    declarations: tuple[str, ...]


@functools.cache
def _source(stem: str) -> tuple[list[str], str]:
    (path,) = runtime_files("go", f"http_{stem}.go")
    text = path.read_text("utf-8")
    heading = _HEADING.match(text)
    assert heading
    return re.findall(r'"(.*)"', heading[0]), text[heading.end() :].rstrip()


@functools.cache
def runtime_part(part: str, shared_runtime: str | None) -> RuntimePart:
    """The core, which is `wire`, or the layer of the `client` or the `server`."""
    imports: set[str] = set()
    declarations = []
    for stem in _PARTS[part].split():
        needed, text = _source(stem)
        if stem == _USES_HELPERS and shared_runtime:
            needed, text = [*needed, shared_runtime], as_exported(text, inside=False)
        imports.update(needed)
        declarations.append(text)
    return RuntimePart(frozenset(imports), tuple(declarations))


@functools.cache
def declared_names() -> frozenset[str]:
    """What the runtime declares at the top level, in any of its parts."""
    text = "\n".join(_source(stem)[1] for stems in _PARTS.values() for stem in stems.split())
    grouped = re.findall(r"(?m)^\t(\w+)", "".join(_GROUP.findall(text)))
    return frozenset({*_DECLARED.findall(text), *grouped})


@functools.cache
def needed_helpers() -> frozenset[Symbol]:
    """The helpers of the codecs' runtime that it calls."""
    named = Go.RUNTIME.symbols(f"{_source(_USES_HELPERS)[1]} ValidationError Violation")
    return frozenset(symbol for symbol in named if symbol.home is Home.RUNTIME)

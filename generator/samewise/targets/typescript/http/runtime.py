"""The helpers of http-runtime.ts, which stand on those of the package's own runtime."""

import functools
import re
from collections.abc import Iterable, Mapping

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import Helper, Runtime, runtime_files
from samewise.support.identifiers import word_set
from samewise.targets.templates import render
from samewise.targets.typescript import TARGET
from samewise.targets.typescript.printer import named_import

FILE = "http-runtime.ts"
IMPORT = 'import * as http from "./http-runtime.js";'
_STEMS = (
    "tables statuses platform judging formats texts field-writers field-readers paths media-types "
    "bodies multipart streams messages credentials client-errors client server"
)
_TYPES = word_set("Judge Violation")
_RUNTIME = Runtime(
    "typescript",
    TARGET.comment,
    runtime_files("typescript", " ".join(f"http/{stem}.ts" for stem in _STEMS.split())),
    {},
)


@functools.cache
def foundation() -> frozenset[str]:
    """The helpers of the package's own runtime that any of these imports."""
    sources = "".join(path.read_text("utf-8") for path in _RUNTIME.files)
    lists = re.findall(r'(?m)^import (?:type )?\{(.*)\} from "\.\./', sources)
    return frozenset(re.findall(r"\w+", " ".join(lists))) - {"type"}


def used_by(files: Mapping[str, str]) -> list[Helper]:
    """The helpers that these files name after `http.`, and all that those need."""
    named = {name for text in files.values() for name in re.findall(r"\bhttp\.(\w+)", text)}
    return _RUNTIME.shake(Symbol(name, Home.RUNTIME) for name in named & _RUNTIME.names)


def whole() -> list[Helper]:
    """Every helper, for a port, which sends and receives whichever parts its packages have."""
    return _RUNTIME.whole()


def printed(helpers: Iterable[Helper]) -> str:
    """The text of http-runtime.ts."""
    texts = [helper.text for helper in helpers]
    needed = foundation() & _RUNTIME.words("\n".join(texts))
    names = [f"type {name}" if name in _TYPES else name for name in sorted(needed, key=str.lower)]
    imports = [named_import(names, "./runtime.js")]
    return render("typescript/module.ts.j2", imports=imports, declarations=texts)

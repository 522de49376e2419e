"""The runtime of clients and servers, whose files are copied whole beside the codecs' helpers."""

import re
from collections.abc import Collection, Iterable

from samewise.code.nodes import Home, Symbol
from samewise.code.runtime import runtime_files
from samewise.support.files import Files
from samewise.support.identifiers import word_set
from samewise.targets.java.language import Java
from samewise.targets.java.printer import source_file

HELPERS = frozenset(
    Symbol(name, Home.RUNTIME)
    for name in word_set("JsonCodec Violation compareText clipped pointerStep quoted scan")
)
"""What it needs of the codecs' runtime."""
_JAVA_LANG = word_set(
    "AutoCloseable Character Class Enum Exception FunctionalInterface IllegalStateException "
    "Integer InterruptedException Iterable Math Runnable RuntimeException StringBuilder System "
    "Thread Throwable"
)
"""The names that it takes from java.lang, but for those which no model can have."""
_IMPORT = re.compile(r"(?m)^import (.+);\n")


def relocated(name: str, source: str, package: str, models: Collection[str] = ()) -> Files:
    """A file of the package `runtime`, moved to one that has these models."""
    imports = {re.sub(r"^runtime\.", f"{package}.", each) for each in _IMPORT.findall(source)}
    text = _IMPORT.sub("", source).removeprefix("package runtime;").strip()
    if hidden := _JAVA_LANG.intersection(models):
        imports |= {f"java.lang.{each}" for each in hidden & Java.RUNTIME.words(text)}
    return source_file(name, package, [sorted(imports)] if imports else [], text)


def copied(classes: Iterable[str], package: str, models: Collection[str] = ()) -> Files:
    """The files of some of its classes."""
    paths = runtime_files("java", " ".join(f"{name}.java" for name in sorted(classes)))
    files: Files = {}
    for path in paths:
        files |= relocated(path.stem, path.read_text("utf-8"), package, models)
    return files

"""Puts the rows together as the module `_table.py`."""

from collections.abc import Mapping
from dataclasses import dataclass

from samewise.code.text import quoted
from samewise.emit.package import PackageEmitter
from samewise.ir import shapes as s
from samewise.plan import nodes as p
from samewise.targets.python.language import Python
from samewise.targets.python.speedups import TABLE_VERSION
from samewise.targets.python.speedups.checks import CheckRows
from samewise.targets.python.speedups.readers import ReaderRows
from samewise.targets.templates import render

_ALWAYS_LOOKED_UP = ("UNSET", "decimal_literal", "decimal_text", "long_float")


@dataclass(frozen=True, slots=True)
class PrintedTable:
    text: str
    helpers: list[str]
    """What the engine looks up in the package's runtime."""


def print_table(lang: Python, emitter: PackageEmitter, reads: Mapping[str, p.Read]) -> PrintedTable:
    """`reads` says, by its name, how each codec reads a document."""
    checks = CheckRows(lang.contract, emitter.planner.facts)
    readers = ReaderRows(lang, emitter.planner, emitter.rules.invariants, checks)
    entries = {quoted(name): readers.number(read) for name, read in reads.items()}
    for type_id, definition in lang.types.items():
        if isinstance(definition.body, s.Record) and not definition.imported:
            readers.class_number(type_id)
    # Finishing a section may add rows to those after it.
    sections = {
        "READERS": readers.readers,
        "CLASSES": readers.classes,
        "RIVALS": readers.rivals,
        "CHECKS": checks.checks,
        "PATTERNS": checks.patterns,
    }
    text = render(
        "python/_table.py.j2",
        version=TABLE_VERSION,
        modules=["models", *(["rules"] if emitter.rules.functions else []), "runtime"],
        entries=entries,
        sections={name: "\n".join(["", *rows.finish(), ""]) for name, rows in sections.items()},
    )
    return PrintedTable(text, [*_ALWAYS_LOOKED_UP, *sorted(readers.helpers)])

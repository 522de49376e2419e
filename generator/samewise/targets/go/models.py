"""Prints models.go, laid out as gofmt would."""

import itertools
import re

from samewise.codegen.printer import Printer
from samewise.codegen.text import Lines, indent, quoted
from samewise.ir import shapes as s
from samewise.ir.checks import kind_names
from samewise.targets.go.language import Go
from samewise.targets.go.names import EXTRAS, REST
from samewise.targets.go.printer import comment

Row = tuple[Lines, tuple[str, ...]]
"""A comment, and the cells of the line below it."""

_TAGGABLE = re.compile(r"[\w!#$%&()*+\-./:;<=>?@\[\]^{|}~]+", re.ASCII)


def declarations(lang: Go, printer: Printer) -> list[str]:
    found: list[Lines] = []
    for type_id, definition in lang.types.items():
        name, body, doc = definition.name, definition.body, definition.doc
        if isinstance(body, s.Union):
            doc = s.Doc(f"{doc.text}\nExactly one field is set.".strip(), doc.deprecated)
        head = comment(doc, name)
        if definition.imported:
            meant = printer.text(lang.imported_type(definition.imported))
            found.append([*head, f"type {name} = {meant}"])
        elif isinstance(body, s.Alias | s.Enum):
            beneath = body.item if isinstance(body, s.Alias) else body.base
            found.append([*head, f"type {name} {printer.text(lang.type(beneath))}"])
        elif lines := _aligned(_fields(type_id, body, lang, printer)):
            found.append([*head, f"type {name} struct {{", *lines, "}"])
        else:
            found.append([*head, f"type {name} struct{{}}"])
        if isinstance(body, s.Enum):
            names = lang.names.values[type_id]
            rows: list[Row] = [
                (_note(doc), (names[v.json], name, f"= {printer.text(lang.literal(v.json))}"))
                for v, doc in body.values
            ]
            found.append([f"// The values of {name}.", "const (", *_aligned(rows), ")"])
            if body.is_open and not definition.imported:
                found.append(_is_known(name, [names[v.json] for v, _ in body.values]))
    for entry in (entry for entry in lang.contract.entries if entry.type is None):
        if (meant := printer.text(lang.type(entry.shape))) != entry.name:
            found.append([*comment(entry.doc, entry.name), f"type {entry.name} = {meant}"])
    return ["\n".join(lines) for lines in found]


def _is_known(name: str, constants: list[str]) -> Lines:
    cases = ",\n\t\t".join(constants)
    return [
        "// IsKnown reports whether it is one of the constants. It may be any other string too.",
        f"func (m {name}) IsKnown() bool {{",
        *("\tswitch m {", f"\tcase {cases}:", "\t\treturn true", "\t}", "\treturn false"),
        "}",
    ]


def _fields(
    type_id: s.TypeId, body: s.Record | s.Tuple | s.Union, lang: Go, printer: Printer
) -> list[Row]:
    def held(shape: s.Shape, holding: str = "direct") -> str:
        return printer.text(lang.op(f"held_type {holding}", lang.type(shape)))

    rows: list[Row] = []
    if isinstance(body, s.Union):
        for shape, name in lang.names.variants(type_id).items():
            kinds = kind_names(shape.kinds) if isinstance(shape, s.AnyValue) else []
            other = [f"// Any other {' or '.join(kinds)}."] if kinds else []
            rows.append((other, (name, held(s.Nullable(shape)))))
        return rows
    for field in body.fields:
        cells = [lang.field_text(type_id, field), held(field.shape, lang.holding(type_id, field))]
        doc = _note(field.doc)
        if isinstance(body, s.Record) and field.key != "-" and _TAGGABLE.fullmatch(field.key):
            cells.append(f'`json:"{field.key}{"" if field.required else ",omitempty"}"`')
        elif isinstance(body, s.Record):
            cells.append('`json:"-"`')
            doc.insert(0, f"// Its key is {quoted(field.key)}.")
        rows.append((doc, tuple(cells)))
    if body.extras and isinstance(body, s.Record):
        extras = (EXTRAS, held(s.MapOf(body.extras)), '`json:"-"`')
        rows.append((["// The members that have no field."], extras))
    elif body.extras:
        rows.append((["// The items that follow."], (REST, held(s.ListOf(body.extras)))))
    return rows


def _note(doc: s.Doc) -> Lines:
    return comment(doc, nested=True)


def _aligned(rows: list[Row]) -> Lines:
    """gofmt lines up the cells of neighbouring lines; a comment starts a new run."""
    lines: Lines = []
    runs = itertools.accumulate(bool(doc) for doc, _ in rows)
    for _, group in itertools.groupby(zip(runs, rows, strict=True), key=lambda pair: pair[0]):
        run = [row for _, row in group]
        widths = [
            max(map(len, column)) for column in zip(*(cells for _, cells in run), strict=True)
        ]
        for doc, cells in run:
            lines += [*doc, " ".join(map(str.ljust, cells, widths)).rstrip()]
    return indent(lines, "\t")

"""Prints models.go, laid out as gofmt would."""

import itertools
import re
from collections.abc import Iterator

from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    ModelDeclarations,
    StructDeclaration,
    TypeDeclaration,
    UnionDeclaration,
    UnionVariant,
)
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, quoted
from samewise.emit.models import imported_type
from samewise.ir import shapes as s
from samewise.ir.checks import kind_names
from samewise.targets.go.language import Go
from samewise.targets.go.printer import comment
from samewise.targets.go.synonyms import is_defined, loses_checks

Row = tuple[Lines, tuple[str, ...]]
"""A comment, and the cells of the line below it."""

_TAGGABLE = re.compile(r"[\w!#$%&()*+\-./:;<=>?@\[\]^{|}~]+", re.ASCII)


def printed(models: ModelDeclarations, lang: Go, printer: Printer) -> list[str]:
    """The declarations of models.go."""
    found: list[Lines] = []
    for declared in models.types:
        found.append(_type(declared, lang, printer))
        if isinstance(declared, EnumDeclaration):
            found += _constants(declared, lang, printer)
    synonyms = {entry.name: entry for entry in lang.contract.entries if entry.type is None}
    for synonym in models.synonyms:
        if (meant := printer.text(synonym.type)) != synonym.name:
            found.append(_synonym(synonyms[synonym.name], meant, lang))
    return ["\n".join(lines) for lines in found]


def _synonym(entry: s.Entry, meant: str, lang: Go) -> Lines:
    if is_defined(entry):
        return [*comment(entry.doc, entry.name), f"type {entry.name} {meant}"]
    doc = entry.doc
    if loses_checks(entry, lang.contract):
        warning = f"An alias cannot give encoding/json its checks, so use {entry.name}Codec."
        doc = s.Doc(f"{doc.text}\n{warning}".strip(), doc.deprecated)
    return [*comment(doc, entry.name), f"type {entry.name} = {meant}"]


def _type(declared: TypeDeclaration, lang: Go, printer: Printer) -> Lines:
    name, doc = declared.name, declared.doc
    if isinstance(declared, UnionDeclaration):
        doc = s.Doc(f"{doc.text}\nExactly one field is set.".strip(), doc.deprecated)
    head = comment(doc, name)
    if declared.imported:
        return [*head, f"type {name} = {printer.text(imported_type(lang, declared.imported))}"]
    match declared:
        case AliasDeclaration():
            return [*head, f"type {name} {printer.text(declared.type)}"]
        case EnumDeclaration():
            return [*head, f"type {name} {printer.text(lang.type(declared.base))}"]
        case UnionDeclaration():
            lines = aligned([_variant(each, lang, printer) for each in declared.variants])
        case StructDeclaration():
            lines = aligned(_fields(declared, printer))
    if not lines:
        return [*head, f"type {name} struct{{}}"]
    return [*head, f"type {name} struct {{", *lines, "}"]


def _constants(enum: EnumDeclaration, lang: Go, printer: Printer) -> Iterator[Lines]:
    names = [enum.name + member.name for member in enum.members]
    rows: list[Row] = [
        (_note(member.doc), (name, enum.name, f"= {printer.text(lang.literal(member.value.json))}"))
        for name, member in zip(names, enum.members, strict=True)
    ]
    yield [f"// The values of {enum.name}.", "const (", *aligned(rows), ")"]
    if enum.is_open and not enum.imported:
        yield _is_known(enum.name, names)


def _is_known(name: str, constants: list[str]) -> Lines:
    cases = ",\n\t\t".join(constants)
    return [
        "// IsKnown reports whether it is one of the constants. It may be any other string too.",
        f"func (m {name}) IsKnown() bool {{",
        *("\tswitch m {", f"\tcase {cases}:", "\t\treturn true", "\t}", "\treturn false"),
        "}",
    ]


def _variant(variant: UnionVariant, lang: Go, printer: Printer) -> Row:
    kinds = kind_names(variant.shape.kinds) if isinstance(variant.shape, s.AnyValue) else ()
    other = [f"// Any other {' or '.join(kinds)}."] if kinds else []
    return other, (variant.name, printer.text(lang.type(s.Nullable(variant.shape))))


def _fields(struct: StructDeclaration, printer: Printer) -> list[Row]:
    rows: list[Row] = []
    for field in struct.fields:
        cells, doc, key = (
            [field.name, printer.text(field.type)],
            _note(field.member.doc),
            field.member.key,
        )
        if struct.is_record and key != "-" and _TAGGABLE.fullmatch(key):
            omit = ",omitzero" if field.holding == "maybe" else ",omitempty"
            cells.append(f'`json:"{key}{"" if field.member.required else omit}"`')
        elif struct.is_record:
            cells.append('`json:"-"`')
            doc.insert(0, f"// Its key is {quoted(key)}.")
        rows.append((doc, tuple(cells)))
    if struct.extras:
        extras = struct.extras.name, printer.text(struct.extras.type)
        if struct.is_record:
            rows.append((["// The members that have no field."], (*extras, '`json:"-"`')))
        else:
            rows.append((["// The items that follow."], extras))
    return rows


def _note(doc: s.Doc) -> Lines:
    return comment(doc, nested=True)


def aligned(rows: list[Row]) -> Lines:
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

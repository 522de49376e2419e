"""Prints models.go, laid out as gofmt would."""

import itertools
import re
from typing import assert_never

from samewise.ir import shapes as s
from samewise.ir.checks import kind_names
from samewise.ir.contract import Contract
from samewise.targets.go.names import EXTRAS, REST, Names, comment
from samewise.targets.text import Lines, indent, quoted

Row = tuple[Lines, tuple[str, ...]]
"""A comment, and the cells of the line below it."""

_TAGGABLE = re.compile(r"[\w!#$%&()*+\-./:;<=>?@\[\]^{|}~]+", re.ASCII)


def declarations(contract: Contract, names: Names) -> list[str]:
    found = []
    for type_id, definition in contract.types.items():
        name, body = definition.name, definition.body
        doc = definition.doc
        if isinstance(body, s.Union):
            doc = s.Doc(f"{doc.text}\nExactly one field is set.".strip(), doc.deprecated)
        head = [*comment(doc, name), f"type {name} "]
        match body:
            case s.Alias(item):
                found.append("\n".join(head) + names.type(item))
            case s.Enum(base, values):
                found.append("\n".join(head) + names.type(base))
                rows: list[Row] = [
                    (
                        comment(doc),
                        (
                            names.values[type_id][v.json],
                            name,
                            f"= {quoted(v.json) if isinstance(v.json, str) else v.text}",
                        ),
                    )
                    for v, doc in values
                ]
                found.append(
                    "\n".join([f"// The values of {name}.", "const (", *_aligned(rows), ")"])
                )
            case s.Record() | s.Tuple() | s.Union():
                lines = _aligned(_fields(type_id, body, names))
                found.append(
                    "\n".join(head)
                    + ("\n".join(["struct {", *lines, "}"]) if lines else "struct{}")
                )
            case _:
                assert_never(body)
    for entry in contract.entries:
        if entry.type is None:
            found.append(
                "\n".join(
                    [
                        *comment(entry.doc, entry.name),
                        f"type {entry.name} = {names.type(entry.shape)}",
                    ]
                )
            )
    return found


def _fields(type_id: s.TypeId, body: s.Record | s.Tuple | s.Union, names: Names) -> list[Row]:
    rows: list[Row] = []
    if isinstance(body, s.Union):
        for shape, name in names.variants(type_id).items():
            other = (
                f"Any other {' or '.join(kind_names(shape.kinds))}."
                if isinstance(shape, s.AnyValue)
                else ""
            )
            rows.append((comment(s.Doc(other)), (name, names.type(s.Nullable(shape)))))
        return rows
    for field in body.fields:
        cells: tuple[str, ...] = (
            names.fields(type_id)[field.key],
            names.field_type(type_id, field),
        )
        if isinstance(body, s.Record) and field.key != "-" and _TAGGABLE.fullmatch(field.key):
            cells += (f'`json:"{field.key}{"" if field.required else ",omitempty"}"`',)
        elif isinstance(body, s.Record):
            cells += ('`json:"-"`',)
        keyed = [f"// Its key is {quoted(field.key)}."] if cells[-1] == '`json:"-"`' else []
        rows.append((keyed + comment(field.doc), cells))
    if body.extras and isinstance(body, s.Record):
        cells = (EXTRAS, names.type(s.MapOf(body.extras)), '`json:"-"`')
        rows.append((["// The members that have no field."], cells))
    elif body.extras:
        rows.append((["// The items that follow."], (REST, names.type(s.ListOf(body.extras)))))
    return rows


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

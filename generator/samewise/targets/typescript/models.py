"""Prints models.ts."""

from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    ModelDeclarations,
    StructDeclaration,
)
from samewise.code.nodes import TypeNode
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent
from samewise.code.types import options_of
from samewise.emit.models import imported_type, own_fields
from samewise.ir import shapes as s
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.literals import comment, key

_WIDTH = 100
_MOST_INDEXED = 6
_UNKNOWN_TAG = r"`\0${string}`"
_UNKNOWN_TAG_DOC = s.Doc("Any other string. This type equals no known tag, so tags still narrow.")


def printed(models: ModelDeclarations, lang: TypeScript, printer: Printer) -> list[str]:
    """The declarations of models.ts."""
    found: list[Lines] = []
    for declared in (each for each in models.types if not lang.is_inline(each.id)):
        name, doc, imported = declared.name, comment(declared.doc), declared.imported
        meant = [printer.text(imported_type(lang, imported))] if imported else []
        if isinstance(declared, EnumDeclaration):
            values = _options(lang.definition_type(declared.id), printer)
            notes = [member.doc for member in declared.members] + [s.Doc()] * declared.is_open
            found.append([*doc, *(_alias(name, meant) if meant else _alias(name, values, notes))])
            found.append(_values(name, values[: len(declared.members)]))
        elif meant:
            found.append([*doc, *_alias(name, meant)])
        elif isinstance(declared, StructDeclaration):
            found.append([*doc, *_interface(declared, lang, printer)])
        else:
            assert isinstance(declared, AliasDeclaration)
            found.append([*doc, *_alias(name, _options(declared.type, printer))])
    for synonym in models.synonyms:
        if (meant := _options(synonym.type, printer)) != [synonym.name]:
            found.append([*comment(synonym.doc), *_alias(synonym.name, meant)])
    return ["\n".join(lines) for lines in found]


def _options(type_: TypeNode, printer: Printer) -> list[str]:
    return list(map(printer.text, options_of(type_)))


def _values(name: str, values: list[str]) -> Lines:
    line = f"export const {name}Values = [{', '.join(values)}] as const;"
    rows = [f"export const {name}Values = [", *(f"  {v}," for v in values), "] as const;"]
    return [line] if len(line) <= _WIDTH else rows


def _alias(name: str, options: list[str], docs: list[s.Doc] | None = None) -> Lines:
    comments = [comment(doc) for doc in docs or [s.Doc()] * len(options)]
    line = f"export type {name} = {' | '.join(options)};"
    if len(options) == 1 or (len(line) <= _WIDTH and not any(comments)):
        return [line]
    rows = [
        row
        for lines, option in zip(comments, options, strict=True)
        for row in (*lines, f"| {option}")
    ]
    return [f"export type {name} =", *indent([*rows[:-1], f"{rows[-1]};"], "  ")]


def _interface(struct: StructDeclaration, lang: TypeScript, printer: Printer) -> Lines:
    lines: Lines = []
    for field in own_fields(lang, struct, struct.bases):
        name = key(field.name) if field.member.required else f"{key(field.name)}?"
        if field.member.is_unknown_tag:
            lines += [*comment(_UNKNOWN_TAG_DOC), f"{name}: {_UNKNOWN_TAG};"]
        else:
            spelled = dict.fromkeys(_options(field.type, printer))
            lines += [*comment(field.member.doc), f"{name}: {' | '.join(spelled)};"]
    # A request's object has to pass for its response, even if that withholds every member.
    is_empty = not lines and not s.record_of(lang.types, struct.id).withheld
    if not struct.bases and (is_empty or (struct.extras and lang.contract.index_signatures)):
        lines.append(f"[key: string]: {_indexed(struct, lang, printer)};")
    extended = ", ".join(printer.text(lang.named(base)) for base in struct.bases)
    head = f"export interface {struct.name}{extended and f' extends {extended}'} {{"
    return [head, *indent(lines, "  "), "}"] if lines else [head + "}"]


def _indexed(struct: StructDeclaration, lang: TypeScript, printer: Printer) -> str:
    """The type of an index signature, which has to admit the declared members too."""
    if struct.extras is None:
        return "never"
    members = [field.member for field in struct.fields]
    types = [struct.extras.item, *(lang.type(member.shape) for member in reversed(members))]
    admitted = dict.fromkeys(option for type_ in types for option in options_of(type_))
    absent = [] if all(member.required for member in members) else ["undefined"]
    if struct.extras.item == lang.type(s.ANY) or len(admitted) + len(absent) > _MOST_INDEXED:
        return "unknown"
    return " | ".join(dict.fromkeys([*map(printer.text, admitted), *absent]))

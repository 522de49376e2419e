"""Prints models.ts."""

from samewise.codegen.printer import Printer
from samewise.codegen.text import Lines, indent
from samewise.codegen.unions import UnionLanguage
from samewise.ir import shapes as s
from samewise.targets.typescript.literals import comment, key

_WIDTH = 100
_MOST_INDEXED = 6
_UNKNOWN_TAG = r"`\0${string}`"
_UNKNOWN_TAG_DOC = s.Doc("Any other string. This type equals no known tag, so tags still narrow.")


def declarations(lang: UnionLanguage, printer: Printer) -> list[str]:
    def options(part: s.Shape | s.Body) -> list[str]:
        return list(map(printer.text, lang.options(part)))

    found: list[Lines] = []
    for type_id, definition in lang.types.items():
        name, body, doc = definition.name, definition.body, comment(definition.doc)
        imported = None if lang.is_inline(type_id) else definition.imported
        meant = [printer.text(lang.imported_type(imported))] if imported else []
        if meant and not isinstance(body, s.Enum):
            found.append([*doc, *_alias(name, meant)])
        elif isinstance(body, s.Record):
            bases = [s.record_of(lang.types, base) for base in definition.bases]
            members = _members(body, bases, lang, printer)
            extended = ", ".join(printer.text(lang.named(base)) for base in definition.bases)
            head = f"export interface {name}{extended and f' extends {extended}'} {{"
            found.append(
                [*doc, head, *indent(members, "  "), "}"] if members else [*doc, head + "}"]
            )
        elif isinstance(body, s.Enum):
            values = options(body)
            notes = [doc for _, doc in body.values] + [s.Doc()] * body.is_open
            found.append([*doc, *(_alias(name, meant) if meant else _alias(name, values, notes))])
            values = values[: len(body.values)]
            line = f"export const {name}Values = [{', '.join(values)}] as const;"
            rows = [f"export const {name}Values = [", *(f"  {v}," for v in values), "] as const;"]
            found.append([line] if len(line) <= _WIDTH else rows)
        elif not lang.is_inline(type_id):
            found.append([*doc, *_alias(name, options(body))])
    synonyms = (entry for entry in lang.contract.entries if entry.type is None)
    for entry in synonyms:
        if (meant := options(entry.shape)) != [entry.name]:
            found.append([*comment(entry.doc), *_alias(entry.name, meant)])
    return ["\n".join(lines) for lines in found]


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


def _members(
    record: s.Record, bases: list[s.Record], lang: UnionLanguage, printer: Printer
) -> Lines:
    lines: Lines = []
    for field in s.own_fields(record, bases):
        options = [] if field.is_unknown_tag else [*lang.options(field.shape)]
        if field.guard is not None and record.extras:
            # The parsed object is the model, so a member that fits no branch stays where it is.
            options += lang.options(record.extras)
        name = key(field.key) if field.required else f"{key(field.key)}?"
        spelled = dict.fromkeys(map(printer.text, options))
        if field.is_unknown_tag:
            lines += [*comment(_UNKNOWN_TAG_DOC), f"{name}: {_UNKNOWN_TAG};"]
            continue
        lines += [*comment(field.doc), f"{name}: {' | '.join(spelled)};"]
    if bases:
        return lines
    if record.extras is None:
        return lines or ["[key: string]: never;"]
    if lines and not lang.contract.index_signatures:
        return lines
    # An index signature has to admit the declared members too.
    admitted = dict.fromkeys(o for part in s.inner_shapes(record)[::-1] for o in lang.options(part))
    absent = [] if all(field.required for field in record.fields) else ["undefined"]
    if record.extras == s.ANY or len(admitted) + len(absent) > _MOST_INDEXED:
        return [*lines, "[key: string]: unknown;"]
    spelled = dict.fromkeys([*map(printer.text, admitted), *absent])
    return [*lines, f"[key: string]: {' | '.join(spelled)};"]

"""Prints models.ts."""

from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.targets.text import Lines, indent
from samewise.targets.typescript.names import Names, comment, key

_WIDTH = 100


def declarations(contract: Contract, names: Names) -> list[str]:
    found: list[Lines] = []
    for definition in contract.types.values():
        name, body, doc = definition.name, definition.body, comment(definition.doc)
        if isinstance(body, s.Record):
            found.append(
                [*doc, f"export interface {name} {{", *indent(_members(body, names), "  "), "}"]
            )
        elif isinstance(body, s.Enum):
            options = names.options(body)
            found.append([*doc, *_alias(name, options, [doc for _, doc in body.values])])
            line = f"export const {name}Values = [{', '.join(options)}] as const;"
            rows = [f"export const {name}Values = [", *(f"  {o}," for o in options), "] as const;"]
            found.append([line] if len(line) <= _WIDTH else rows)
        elif not (isinstance(body, s.Union) and body.inline):
            found.append([*doc, *_alias(name, names.options(body))])
    synonyms = (entry for entry in contract.entries if entry.type is None)
    found += ([*comment(e.doc), *_alias(e.name, names.options(e.shape))] for e in synonyms)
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


def _members(record: s.Record, names: Names) -> Lines:
    lines: Lines = []
    for field in record.fields:
        spelled = names.options(field.shape)
        if field.guard is not None and record.extras:
            # The parsed object is the model, so a member that fits no branch stays where it is.
            spelled = [*spelled, *names.options(record.extras)]
        optional = "" if field.required else "?"
        lines += [
            *comment(field.doc),
            f"{key(field.key)}{optional}: {' | '.join(dict.fromkeys(spelled))};",
        ]
    if record.extras is None:
        return lines or ["[key: string]: never;"]
    # An index signature has to admit the declared members too.
    options = [o for shape in s.inner_shapes(record)[::-1] for o in names.options(shape)]
    options += ["undefined"] * any(not field.required for field in record.fields)
    loose = record.extras == s.ANY or len(set(options)) > 6
    return [*lines, f"[key: string]: {'unknown' if loose else ' | '.join(dict.fromkeys(options))};"]

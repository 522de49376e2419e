"""Gives each class the codec, and the facts about its fields, that pydantic's hooks go by."""

from collections import defaultdict
from dataclasses import dataclass

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.strategies import CallOps
from samewise.emit.codec import codec_symbol
from samewise.emit.module import Section
from samewise.emit.package import PackageEmitter
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId, Choice
from samewise.ir.discriminators import extended, tags_of
from samewise.support.identifiers import Namespace
from samewise.support.json import Json
from samewise.targets.python.language import MODELS, Python
from samewise.targets.python.operations import PythonModelOps

_Tags = dict[str, list[Json]]


@dataclass(frozen=True, slots=True)
class BoundCodecs:
    """What `_json_schemas.py` is made from, by the name of each codec."""

    checks: dict[str, CheckId]
    layouts: dict[str, Json]
    """For a record's codec: the arguments of the runtime's `Layout`."""


def bind_codecs(lang: Python, emitter: PackageEmitter) -> BoundCodecs:
    """Adds the table that gives each dataclass and enum a codec."""
    entries = {(entry.type, entry.shape): entry for entry in lang.contract.entries}
    bound = BoundCodecs({entry.name: entry.check for entry in lang.contract.entries}, {})
    space, tags, rows = Namespace(bound.checks), _tags_in_choices(lang), []
    for type_id, definition in lang.types.items():
        body = definition.body
        if not isinstance(body, s.Record | s.Enum) or definition.imported:
            continue
        if entry := entries.get((type_id, s.Named(type_id))):
            name = entry.name
            codec: ir.Expr = codec_symbol(lang, entry)
        else:
            # An entry of its name takes more, such as null.
            suffix = "Object" if isinstance(body, s.Record) else "Value"
            name = space.claim(definition.name, definition.name + suffix)
            bound.checks[name] = definition.check
            codec = emitter.codec_maker.value(name, s.Named(type_id), definition.check)
        if isinstance(body, s.Record):
            bound.layouts[name] = _layout(lang, type_id, tags[type_id])
        rows.append(lang.op(SyntaxOps.PAIR, lang.named(type_id), codec))
    if rows:
        table = lang.op(PythonModelOps.TABLE, ir.Rows(tuple(rows)))
        call = lang.op(CallOps.CALL, lang.helper("bind_codecs"), table)
        doc = "holds the codec that pydantic uses for each class."
        emitter.module.add(Section.CODECS, ir.Global(MODELS, call, doc))
    return bound


def _tags_in_choices(lang: Python) -> dict[s.TypeId, _Tags]:
    """The tags by which choices take each record. A discriminator may map a plain string."""
    checks, found = lang.contract.checks, defaultdict[s.TypeId, _Tags](dict)
    records = {d.check: i for i, d in lang.types.items() if isinstance(d.body, s.Record)}
    choices = (a for check in checks for a in check.assertions if isinstance(a, Choice))
    for branch in (branch for choice in choices for branch in choice.checks):
        if record := next((x for x in extended(checks, [branch]) if x in records), None):
            for key, values in tags_of(checks, branch).items():
                known = found[records[record]].setdefault(key, [])
                known += [value for value in sorted(values) if value not in known]
    return found


def _layout(lang: Python, type_id: s.TypeId, in_choices: _Tags) -> Json:
    record, tags = s.record_of(lang.types, type_id), dict[str, Json]()
    for field in record.fields:
        body = s.body_of(lang.types, field.shape)
        held = body.item if isinstance(body, s.Alias) else field.shape
        if isinstance(held, s.Const):
            tags[field.key] = [held.value.json]
        elif in_choices.get(field.key):
            tags[field.key] = in_choices[field.key]
        elif isinstance(body, s.Enum) and field.required:
            tags[field.key] = [value.json for value, _ in body.values]
    extras = lang.names.extras(type_id) if record.extras else ""
    return [{**lang.names.fields(type_id)}, extras, tags]

"""Lays out the files of a Python package."""

import re
from collections.abc import Mapping
from functools import partial

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import CollectionOps
from samewise.code.catalogue.strategies import CallOps
from samewise.code.text import NOTICE, quoted
from samewise.emit.models import declare_models
from samewise.emit.module import Section
from samewise.emit.names import Names
from samewise.emit.package import PackageEmitter
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.ir.json_schemas import json_schemas
from samewise.support.files import Files
from samewise.support.json import Json, dumps
from samewise.targets.assembly import Assembly
from samewise.targets.python import channels, deep_calls, layout, models
from samewise.targets.python.frameworks import bind_codecs
from samewise.targets.python.http import package as http
from samewise.targets.python.language import MODELS, SPEEDUPS, TABLES, Python
from samewise.targets.python.names import PythonNames
from samewise.targets.python.operations import DictWriterOps, PythonModelOps
from samewise.targets.python.printer import PythonPrinter
from samewise.targets.python.speedups import TABLE_VERSION
from samewise.targets.python.speedups.table import print_table
from samewise.targets.python.strategies import STRATEGIES
from samewise.targets.python.strategies.writer import TableCodec
from samewise.targets.templates import render

_PUBLIC = ("Codec", "JsonValue", "UNSET", "Unset", "ValidationError", "Violation")
_PURPOSES = {
    "models.py": "The contract's types.",
    "rules.py": "The contract's invariants and decision.",
    "codec.py": "Decodes, checks and encodes the models.",
    "runtime.py": "The helpers that this package uses.",
}


def names(contract: Contract) -> Names:
    return PythonNames(contract)


def generate(contract: Contract) -> Files:
    lang = Python(contract)
    deep: set[ir.Symbol] = set()
    package = Assembly(STRATEGIES, lang, partial(PythonPrinter, deep=deep), "py")
    package.models.declarations = models.printed(declare_models(lang), lang, package.models.printer)
    _add_tables(lang, package.emitter)
    bound = bind_codecs(lang, package.emitter)
    # A file is run from the top, so its codecs stay after their functions.
    code = package.emitter.module.declarations()
    deep |= deep_calls.deep_functions(code)
    public = [*_PUBLIC, "EvaluationError"] if contract.decision else _PUBLIC
    files = http.files(lang, contract.http) if contract.http else {}
    files |= channels.files(lang) if contract.descriptors else {}
    assert isinstance(package.emitter.codec_maker, TableCodec)
    table = print_table(lang, package.emitter, package.emitter.codec_maker.reads)
    helpers = [*public, *http.helpers_of(files), *table.helpers]
    files["_table.py"] = table.text
    for file, source in package.finish(code, helpers, MODELS, SPEEDUPS).items():
        future = ["from __future__ import annotations"] if file in ("codec.py", "models.py") else []
        text = render(
            "python/module.py.j2",
            purpose=_PURPOSES[file],
            laid_out=file == "codec.py",  # Black would take longer over it than all the rest.
            imports=[future, *source.printer.imports()],
            declarations=source.declarations,
        )
        is_rough = file == "rules.py" or (file == "models.py" and not models.is_large(lang))
        files[file] = layout.whole(text) if is_rough else text
    declared = (d for i, d in contract.types.items() if not lang.is_inline(i))
    types = [definition.name for definition in declared]
    codecs = (symbol.name for symbol in package.emitter.codecs)
    exports = {
        "codec": sorted([*codecs, SPEEDUPS.name, *_declared_in(package.api)]),
        "models": sorted(types + [e.name for e in contract.entries if e.type is None]),
        "rules": ["DecisionResult"] if contract.decision else [],
        "runtime": sorted(public),
    }
    everything = sorted(name for listed in exports.values() for name in listed)
    files["__init__.py"] = render(
        "python/__init__.py.j2", contract=contract.name, exports=exports, everything=everything
    )
    files["_json_schemas.py"] = render(
        "python/_json_schemas.py.j2",
        schemas=_json_literals(json_schemas(contract, bound.checks, for_openapi=True)),
        layouts=_json_literals(bound.layouts),
    )
    files["py.typed"] = f"# {NOTICE}\n"
    return dict(sorted(files.items()))


def _declared_in(template_text: str) -> list[str]:
    """The names that the public functions' template declares. A project may have replaced it."""
    found = re.findall(r"(?m)^(?:def|class) (\w+)|^(\w+)(?=: | = )", template_text)
    return [function or constant for function, constant in found]


def _json_literals(values: Mapping[str, Json]) -> dict[str, str]:
    return {quoted(name): _json_literal(value) for name, value in values.items()}


def _json_literal(value: Json) -> str:
    text = dumps(value, separators=(",", ":"))
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _add_tables(lang: Python, emitter: PackageEmitter) -> None:
    """The encoder, and the filling of defaults, go by a model's class."""
    op, writers, defaults = lang.op, [], []
    for type_id, definition in lang.types.items():
        if not isinstance(definition.body, s.Record):
            continue
        if not definition.imported:  # Its own package has told the runtime how to write it.
            writer = emitter.writer(s.Named(type_id))
            writers.append(op(SyntaxOps.PAIR, lang.named(type_id), writer))
        rows = []
        for field in definition.body.fields:
            if field.default and field.fills:
                read = lang.outermost(emitter.readers.function(emitter.planner.read(field.shape)))
                name, absent = lang.names.fields(type_id)[field.key], lang.absent(type_id, field)
                rows.append(op(PythonModelOps.DEFAULT_ROW, name, absent, read, field.default.text))
        if rows:
            defaults.append(
                op(
                    SyntaxOps.PAIR,
                    lang.named(type_id),
                    op(CollectionOps.LIST, "", ir.Rows(tuple(rows))),
                )
            )
    for name in sorted(lang.contract.natives - {"decimal-text"}):
        writer = lang.helper_for(DictWriterOps.NATIVE_WRITER[name])
        writers.append(op(SyntaxOps.PAIR, lang.type(s.Scalar(name)), writer))
    encoder = op(
        CallOps.CALL, lang.helper("make_encoder"), op(PythonModelOps.TABLE, ir.Rows(tuple(writers)))
    )
    parser = "decimal_parser" if lang.contract.has_decimals else "make_parser"
    parts: tuple[ir.Expr, ...] = (
        ir.Literal('__name__.rpartition(".")[0]'),
        encoder,
        op(PythonModelOps.TABLE, ir.Rows(tuple(defaults))),
        op(CallOps.CALL, lang.helper(parser)),
        lang.literal(TABLE_VERSION),
    )
    tables = op(CallOps.CALL, lang.helper("Tables"), ir.Rows(parts))
    doc = "holds the writer and the defaults of each class."
    emitter.module.add(Section.TABLES, ir.Global(TABLES, tables, doc))
    doc = "says whether samewise-speedups decodes and encodes for this package."
    has_engine = op(PythonModelOps.HAS_ENGINE, TABLES)
    emitter.module.add(Section.TABLES, ir.Global(SPEEDUPS, has_engine, doc))

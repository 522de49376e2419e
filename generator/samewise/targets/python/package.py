"""Lays out the files of a Python package."""

from samewise.codegen import code as ir
from samewise.codegen.codec import CodecEmitter
from samewise.codegen.module import Section
from samewise.codegen.names import Names
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.python import layout, models
from samewise.targets.python.language import DEFAULTS, ENCODER, Python
from samewise.targets.python.names import PythonNames
from samewise.targets.python.printer import PythonPrinter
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
    package = Assembly(lang, PythonPrinter, "py")
    package.models.declarations = models.declarations(lang, package.models.printer)
    _add_tables(lang, package.emitter)
    public = [*_PUBLIC, "EvaluationError"] if contract.decision else _PUBLIC
    files = {}
    for file, source in package.finish(public).items():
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
    types = [d.name for i, d in contract.types.items() if not lang.is_inline(i)]
    codecs = (symbol.name for symbol in package.emitter.codecs)
    exports = {
        "codec": sorted([*codecs, *lang.RUNTIME.declared(package.api)]),
        "models": sorted(types + [e.name for e in contract.entries if e.type is None]),
        "rules": ["DecisionResult"] if contract.decision else [],
        "runtime": sorted(public),
    }
    everything = sorted(name for listed in exports.values() for name in listed)
    files["__init__.py"] = render(
        "python/__init__.py.j2", contract=contract.name, exports=exports, everything=everything
    )
    return dict(sorted(files.items()))


def _add_tables(lang: Python, emitter: CodecEmitter) -> None:
    """The encoder, and the filling of defaults, go by a model's class."""
    op, writers, defaults = lang.op, [], []
    for type_id, definition in lang.types.items():
        if not isinstance(definition.body, s.Record):
            continue
        writers.append(op("pair", lang.named(type_id), emitter.writers.function(s.Named(type_id))))
        rows = []
        for field in definition.body.fields:
            if field.default and field.fills:
                read = lang.outermost(emitter.readers.function(emitter.planner.read(field.shape)))
                name, absent = lang.field_text(type_id, field), lang.absent(type_id, field)
                rows.append(op("default_row", name, absent, read, field.default.text))
        if rows:
            defaults.append(op("pair", lang.named(type_id), op("list", "", ir.Rows(tuple(rows)))))
    for name in sorted(lang.contract.natives):
        writers.append(op("pair", lang.type(s.Scalar(name)), lang.runtime_writer(name)))
    encoder = op("call", lang.helper("make_encoder"), op("table", ir.Rows(tuple(writers))))
    table, table_type = op("table", ir.Rows(tuple(defaults))), lang.helper("Defaults")
    for constant in (
        ir.Constant(ENCODER, encoder, "writes each class of model."),
        ir.Constant(DEFAULTS, table, "holds the defaults of each class.", type=table_type),
    ):
        emitter.module.add(Section.TABLES, constant)

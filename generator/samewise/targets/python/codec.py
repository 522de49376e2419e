"""Assembles codec.py: constants, checks, readers, writers, then the public functions."""

from samewise.codegen.residual_checks import pending_of
from samewise.codegen.tree_shake import shake
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.targets.api import api_values
from samewise.targets.python.inlining import InliningCheckWriter
from samewise.targets.python.names import EXTRAS, Names, absent, is_wide
from samewise.targets.python.printer import SYNTAX, PythonSpelling, block
from samewise.targets.python.readers import ReaderWriter
from samewise.targets.python.rules import PythonRules
from samewise.targets.text import indent, quoted, render


def declarations(
    contract: Contract, names: Names, rules: PythonRules
) -> tuple[list[str], list[str]]:
    """The module's declarations, and the names that it exports."""
    lang = PythonSpelling(["_ENCODER", "_DEFAULTS"])
    checks = InliningCheckWriter(contract, lang)
    readers = ReaderWriter(checks, names, rules.invariants)

    def top(function: str) -> str:
        return f"with_memory({function})" if contract.memoized else function

    codecs = []
    for entry in contract.entries:
        read, check = (
            readers.reader(entry.shape, pending_of([entry.check])),
            checks.function(entry.check),
        )
        annotation = names.annotation(entry.shape, "models.")
        arguments = f"{top(read)}, {top(check)}, _ENCODER, _DEFAULTS"
        codecs.append(f"{entry.name}Codec: Codec[{annotation}] = Codec({arguments})")
    writers, by_class, defaults = [], [], []
    for type_id, definition in contract.types.items():
        if isinstance(record := definition.body, s.Record):
            cls, fields = f"models.{definition.name}", names.fields(type_id)
            name = lang.space.claim(lang.function_name("write", definition.name))
            writers.append(_writer(name, cls, record, fields))
            by_class.append(f"{cls}: {name},")
            rows = [
                f"({quoted(fields[f.key])}, {absent(f)}, {top(readers.reader(f.shape))},"
                f" {quoted(f.default.text)}),"
                for f in record.fields
                if f.default and f.fills
            ]
            defaults += [f"{cls}: [", *indent(rows, "    "), "],"] if rows else []
    tables = [
        f"_ENCODER = make_encoder({_mapping(by_class)})",
        f"_DEFAULTS: Defaults = {_mapping(defaults)}",
    ]

    values = api_values(contract, lambda entry: names.annotation(entry.shape, "models."))
    api = render("python/api.py.j2", **values).strip().split("\n\n\n")
    exports = [name for code in (*codecs, *api) for name in SYNTAX.declared(code)]
    functions = [*readers.functions.declarations(), *checks.functions.declarations(), *writers]
    tables = readers.tables + tables
    return shake(
        [*api, *lang.constants.values(), *functions, *tables, *codecs], exports, SYNTAX
    ), exports


def _mapping(rows: list[str]) -> str:
    return "\n".join(["{", *indent(rows, "    "), "}"]) if rows else "{}"


def _writer(name: str, cls: str, record: s.Record, fields: dict[str, str]) -> str:
    """One level only: the JSON encoder calls back for each model that it meets."""
    if is_wide(record):
        rows = [
            f"{quoted(fields[f.key])}: ({quoted(f.key)}, {'...' if f.required else absent(f)}),"
            for f in record.fields
        ]
        call = f"return write_fields(m, {name.upper()}{f', m.{EXTRAS}' if record.extras else ''})"
        function = block(f"def {name}(m: {cls}) -> dict[str, object]", [call])
        return "\n".join([*function, "", "", f"{name.upper()}: Keys = {_mapping(rows)}"])
    first = next((i for i, f in enumerate(record.fields) if not f.required), len(record.fields))
    leading = ", ".join(f"{quoted(f.key)}: m.{fields[f.key]}" for f in record.fields[:first])
    lines = [f"d: dict[str, object] = {{{leading}}}"]
    for field in record.fields[first:]:
        value = f"m.{fields[field.key]}"
        store = [f"d[{quoted(field.key)}] = {value}"]
        lines += store if field.required else block(f"if {value} is not {absent(field)}", store)
    lines += [f"d.update(m.{EXTRAS})"] if record.extras else []
    return "\n".join(block(f"def {name}(m: {cls}) -> dict[str, object]", [*lines, "return d"]))

"""Assembles codec.go: the public functions, then readers, writers and checks."""

from samewise.codegen.tree_shake import shake
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.targets.api import api_values
from samewise.targets.checking import CheckWriter
from samewise.targets.go.names import Names
from samewise.targets.go.printer import SYNTAX, GoSpelling
from samewise.targets.go.rules import GoRules
from samewise.targets.go.transfer import Transfers
from samewise.targets.text import render


def declarations(
    contract: Contract, names: Names, rules: GoRules, runtime: frozenset[str]
) -> list[str]:
    lang = GoSpelling({*runtime, "strings", "values", "matches"})
    checks = CheckWriter(contract, lang)
    transfers = Transfers(checks, lang, names, rules.invariants)
    public = render("go/api.go.j2", **api_values(contract, lambda entry: names.type(entry.shape)))
    codecs, methods = [], []
    for entry in contract.entries:
        functions = (
            checks.function(entry.check),
            transfers.reader(entry.shape),
            transfers.writer(entry.shape),
        )
        codecs.append(
            f"// {entry.name}Codec decodes, encodes and validates {entry.name}.\n"
            f"var {entry.name}Codec = Codec[{names.type(entry.shape)}]{{{', '.join(functions)}}}"
        )
    entries = {entry.type: entry for entry in contract.entries}
    for type_id, definition in contract.types.items():
        name = definition.name
        if type_id in entries or isinstance(definition.body, s.Record | s.Tuple | s.Union):
            write = [f"return encodeWith(&m, {transfers.writer(s.Named(type_id))})"]
            lines = lang.block(f"func (m {name}) MarshalJSON() ([]byte, error)", write)
            methods.append("\n".join(["// MarshalJSON implements json.Marshaler.", *lines]))
        if type_id in entries:
            lines = _unmarshal(entries[type_id], s.Named(type_id), names, lang)
            methods.append(
                "\n".join(
                    ["// UnmarshalJSON implements json.Unmarshaler, with every check.", *lines]
                )
            )
    fixed = [*public.strip().split("\n\n"), *codecs, *methods]
    private = [
        *lang.constants.values(),
        *transfers.functions.declarations(),
        *checks.functions.declarations(),
    ]
    return fixed + shake(private, SYNTAX.used("\n".join(fixed)), SYNTAX)


def _unmarshal(entry: s.Entry, own: s.Named, names: Names, lang: GoSpelling) -> list[str]:
    """The entry's shape may be its type, or that or null, or that beside other kinds of value."""
    name, whole = names.type(own), names.type(entry.shape)
    call = f"return unmarshal({entry.name}Codec, data, m, "
    if whole == name:
        body = [f"{call}itself[{name}])"]
    else:
        inner = entry.shape.item if isinstance(entry.shape, s.Nullable) else entry.shape
        part = ["return *v"]
        if inner != own and isinstance(inner, s.Named):
            field = names.variants(inner.id)[own]
            value = "(*v)" if inner != entry.shape else "v"
            absent = [f"{value}.{field} == nil"] if names.can_be_nil(own) else []
            absent = ["*v == nil", *absent] if inner != entry.shape else absent
            part = lang.block(f"if {' || '.join(absent)}", ["return nil"]) if absent else []
            part.append(f"return {'&' * names.can_be_nil(own)}{value}.{field}")
        body = lang.block(f"{call}func(v *{whole}) *{name}", part)
        body[-1] += ")"
    return lang.block(f"func (m *{name}) UnmarshalJSON(data []byte) error", body)

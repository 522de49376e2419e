"""Lays out the files of a Go package."""

from functools import partial

from samewise.emit.codec import codec_symbol
from samewise.emit.models import declare_models
from samewise.emit.names import Names
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.go import models
from samewise.targets.go.language import Go
from samewise.targets.go.names import GoNames
from samewise.targets.go.printer import GoPrinter, SharingPrinter
from samewise.targets.go.strategies import STRATEGIES
from samewise.targets.templates import render

_PUBLIC = ("Ptr", "WithDefaults", "WithMaxBytes", "WithMaxErrors")


def names(contract: Contract) -> Names:
    return GoNames(contract)


def generate(contract: Contract) -> Files:
    lang = Go(contract)
    printer = partial(SharingPrinter, contract.runtime) if contract.runtime else GoPrinter
    package = Assembly(STRATEGIES, lang, printer, "go")
    package.models.declarations = models.printed(declare_models(lang), lang, package.models.printer)
    if methods := package.render(package.codec, "methods", types=_methods(lang, package)):
        package.codec.declarations.append(methods)
    return {
        file: render(
            "go/file.go.j2",
            package=contract.name,
            imports=source.printer.imports()[0],
            declarations=source.declarations,
            describes=file == "models.go",
        )
        for file, source in package.finish(package.codecs_first(), _PUBLIC).items()
    }


def _methods(lang: Go, package: Assembly) -> list[dict[str, object]]:
    """The types that have methods for encoding/json."""
    found, show = [], package.codec.printer.text
    entries = {entry.type: entry for entry in lang.contract.entries}
    for type_id, definition in lang.types.items():
        own, entry = s.Named(type_id), entries.get(type_id)
        is_struct = isinstance(definition.body, s.Record | s.Tuple | s.Union)
        if (entry or is_struct) and not definition.imported:
            whole = entry.shape if entry else own
            codec = (
                codec_symbol(lang, entry)
                if entry
                else package.emitter.codec_maker.value(definition.name, own, definition.check)
            )
            values = {"name": definition.name, "codec": show(codec), **_part(lang, whole, own)}
            values["whole"] = show(lang.type(whole))
            found.append(values | {"writer": show(package.emitter.writer(own))})
    return found


def _part(lang: Go, whole: s.Shape, own: s.Named) -> dict[str, object]:
    """An entry is its type, or that or null, or that beside other kinds of value.

    This gives a pointer to the type within `v`, a pointer to the entry, and the tests for none.
    """
    inner = whole.item if isinstance(whole, s.Nullable) else whole
    if inner == own or not isinstance(inner, s.Named):
        return {"absent": [], "part": "*v"}
    absent = [] if inner == whole else ["*v == nil"]
    field = f"{'(*v)' if absent else 'v'}.{lang.names.variants(inner.id)[own]}"
    if lang.nullable_storage(own) == "pointer":
        return {"absent": absent, "part": field}
    return {"absent": [*absent, f"{field} == nil"], "part": f"&{field}"}

"""Lays out the files of a TypeScript package."""

from samewise.code.nodes import Home
from samewise.emit.models import declare_models
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.templates import render
from samewise.targets.typescript import channels, json_schemas, models
from samewise.targets.typescript.http.files import http_files, public_codecs
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.operations import CLASSES
from samewise.targets.typescript.printer import TypeScriptPrinter
from samewise.targets.typescript.strategies import STRATEGIES

_PUBLIC_TYPES = ("Codec", "DecodeOptions", "JsonDecimal", "JsonValue", "Violation")
_IMPORT_OF_SCHEMAS = f'import * as {json_schemas.NAMESPACE} from "./json-schemas.js";'
_IMPORT_OF_SOURCE = 'import type { JsonSchemaSource } from "./runtime.js";'
_IMPORT_OF_JUDGE = 'import type { Judge } from "./runtime.js";'
_ABOUT_JUDGES = "// The parts of each codec that routes.ts needs. The index does not export them."


def names(contract: Contract) -> None:
    """Members and constants are the JSON's own."""


def _exported_classes(contract: Contract) -> dict[str, str]:
    """Each decimal class, and how the index exports it. It gains `_` if a type has its name."""
    scalars = [s.DECIMAL, *[s.DECIMAL_TEXT] * ("decimal-text" in contract.natives)]
    exported = {}
    for scalar in scalars:
        name = alias = CLASSES[scalar.name]
        # `Decimal: {format: decimal}` is that very type.
        taken = contract.names - {e.name for e in contract.entries if e.shape == scalar}
        while alias in taken:
            alias += "_"
        exported[name] = name if alias == name else f"{name} as {alias}"
    return exported


def generate(contract: Contract) -> Files:
    lang = TypeScript(contract)
    package = Assembly(STRATEGIES, lang, TypeScriptPrinter, "ts")
    package.models.declarations = models.printed(declare_models(lang), lang, package.models.printer)
    values = ["EvaluationError", "ValidationError"] if contract.decision else ["ValidationError"]
    classes = _exported_classes(contract)
    types = sorted({*_PUBLIC_TYPES, *package.models.printer.names_from(Home.RUNTIME)} - {*classes})
    http = http_files(package, lang, contract.http) if contract.http else None
    public = [*classes, *values, *types, *(http.helpers if http else ())]
    modules = {
        file: (source.printer.imports()[0], source.declarations)
        for file, source in package.finish(package.codecs_first(), public).items()
    }
    modules["codec.ts"][0].insert(0, _IMPORT_OF_SCHEMAS)
    if http and http.judges:
        modules["codec.ts"][0].insert(0, _IMPORT_OF_JUDGE)
        modules["codec.ts"][1].append("\n".join([_ABOUT_JUDGES, *http.judges]))
    modules["json-schemas.ts"] = [_IMPORT_OF_SOURCE], json_schemas.printed(contract)
    files = {
        file: render("typescript/module.ts.j2", imports=imports, declarations=declarations)
        for file, (imports, declarations) in modules.items()
    }
    files["index.ts"] = render(
        "typescript/index.ts.j2",
        decides=bool(contract.decision),
        values=[*classes.values(), *values],
        types=types,
    )
    if http:
        index = files["index.ts"].replace('export * from "./codec.js";', public_codecs(package))
        files |= {**http.files, "index.ts": index + "".join(f"{line}\n" for line in http.exports)}
    if contract.descriptors:
        files |= {**channels.files(lang), "index.ts": files["index.ts"] + channels.EXPORTS}
    return dict(sorted(files.items()))

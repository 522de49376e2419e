"""Lays out the files of a TypeScript package."""

from samewise.code.nodes import Home
from samewise.emit.models import declare_models
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.templates import render
from samewise.targets.typescript import models
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.printer import TypeScriptPrinter
from samewise.targets.typescript.strategies import STRATEGIES

_PUBLIC_TYPES = ("Codec", "DecodeOptions", "JsonValue", "Violation")


def names(contract: Contract) -> None:
    """Members and constants are the JSON's own."""


def generate(contract: Contract) -> Files:
    lang = TypeScript(contract)
    package = Assembly(STRATEGIES, lang, TypeScriptPrinter, "ts")
    package.models.declarations = models.printed(declare_models(lang), lang, package.models.printer)
    values = ["EvaluationError", "ValidationError"] if contract.decision else ["ValidationError"]
    types = sorted({*_PUBLIC_TYPES, *package.models.printer.names_from(Home.RUNTIME)})
    files = {
        file: render(
            "typescript/module.ts.j2",
            imports=source.printer.imports()[0],
            declarations=source.declarations,
        )
        for file, source in package.finish(package.codecs_first(), [*values, *types]).items()
    }
    files["index.ts"] = render(
        "typescript/index.ts.j2", decides=bool(contract.decision), values=values, types=types
    )
    return dict(sorted(files.items()))

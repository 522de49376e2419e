"""Lays out the files of a Go package."""

from functools import partial

from samewise.code.nodes import Home
from samewise.emit.models import declare_models
from samewise.emit.names import Names
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.go import channels, models
from samewise.targets.go.http.package import HttpPackage
from samewise.targets.go.language import Go
from samewise.targets.go.methods import methods_of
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
    if methods := package.render(package.codec, "methods", types=methods_of(lang, package)):
        package.codec.declarations.append(methods)
    http = contract.http and HttpPackage(package, lang, contract.http, printer)
    files = http.files() if http else {}
    files |= channels.files(package, lang, printer(Home.CODEC)) if contract.descriptors else {}
    return files | {
        file: render(
            "go/file.go.j2",
            package=contract.name,
            imports=source.printer.imports()[0],
            declarations=source.declarations,
            describes=file == "models.go",
        )
        for file, source in package.finish(package.codecs_first(), _PUBLIC).items()
    }

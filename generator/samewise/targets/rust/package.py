"""Lays out the files of a Rust module."""

from collections.abc import Iterable
from functools import partial

from samewise.code import nodes as ir
from samewise.code.nodes import Symbol
from samewise.emit.models import declare_models
from samewise.emit.module import Section
from samewise.emit.names import Names
from samewise.emit.type_systems.wrappers import has_deprecations
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.rust import TARGET, channels, models
from samewise.targets.rust.http.files import HELPERS, http_files
from samewise.targets.rust.language import Rust, quoted
from samewise.targets.rust.names import RustNames
from samewise.targets.rust.passes.borrowing import Borrowing
from samewise.targets.rust.passes.boxing import Boxing, box_fields
from samewise.targets.rust.passes.propagation import Propagation
from samewise.targets.rust.passes.references import References
from samewise.targets.rust.passes.rewrite import Rewriter
from samewise.targets.rust.printer import RustPrinter, laid_out
from samewise.targets.rust.strategies import STRATEGIES
from samewise.targets.templates import render

_PUBLIC = ("Codec", "DecodeOptions", "JsonValue", "ValidationError", "Violation")
_WITH_SERDE = ("serialize_with", "deserialize_with")
_PUBLIC_IF_USED = ("EvaluationError", "Maybe")


def names(contract: Contract) -> Names:
    return RustNames(contract)


def test_values(files: Files) -> dict[str, object]:
    """What the template of the vendored conformance test needs, beside the usual values."""
    return {"quoted": quoted, "codec_name": Rust.codec_name}


def generate(contract: Contract) -> Files:
    lang = Rust(contract)
    package = Assembly(STRATEGIES, lang, partial(RustPrinter, lang), "rs")
    declared = box_fields(lang, declare_models(lang))
    package.models.declarations = models.printed(declared, lang, package.models.printer)
    show = package.codec.printer.text
    codecs = {show(lang.named(i)): show(c) for i, c in package.emitter.type_codecs().items()}
    passes = Boxing(lang), Borrowing(lang), Propagation(lang), References(lang)
    package.rule_code = [_through(passes, each) for each in package.rule_code]
    helpers = [*_PUBLIC, *_WITH_SERDE, *(HELPERS if contract.http else ())]
    files, sources = {}, package.finish(_codec_file(lang, package), helpers)
    if codecs:
        package.codec.declarations.append(package.render(package.codec, "serde", codecs=codecs))
    for file, source in sources.items():
        text = render(
            "rust/file.rs.j2",
            part=file.removesuffix(".rs"),
            imports=source.printer.imports(),
            declarations=source.declarations,
        )
        files[file] = laid_out(text) if file in ("codec.rs", "rules.rs") else text
    natives = TARGET.native_types_in(contract)
    http = http_files(lang, contract.http) if contract.http else {}
    files["mod.rs"] = render(
        "rust/mod.rs.j2",
        http=sorted(file.removesuffix(".rs") for file in http),
        has_channels=bool(contract.descriptors),
        has_rules="rules.rs" in files,
        decides=bool(contract.decision),
        deprecates=has_deprecations(contract.types)
        or any(e.doc.deprecated for e in contract.entries),
        public=sorted(package.reached & {*_PUBLIC, *_PUBLIC_IF_USED, *natives}),
    )
    return files | http | (channels.files(lang) if contract.descriptors else {})


def _codec_file(lang: Rust, package: Assembly) -> dict[Symbol, ir.Declaration]:
    """Its declarations, through the passes. Compiled patterns are long, so they come last."""
    boxing, references, module = Boxing(lang), References(lang), package.emitter.module
    passes = {
        Section.READERS: (boxing, Propagation(lang), references),
        Section.WRITERS: (boxing, references),
        Section.CHECKS: (references,),
    }
    declared = package.codecs_first()
    for section, own in passes.items():
        declared |= {each.symbol: _through(own, each) for each in module.section(section)}
    constants = module.section(Section.CONSTANTS)
    declared |= {each.symbol: declared.pop(each.symbol) for each in constants}
    return declared


def _through(passes: Iterable[Rewriter], declared: ir.Declaration) -> ir.Declaration:
    for each in passes:
        declared = each.declaration(declared)
    return declared

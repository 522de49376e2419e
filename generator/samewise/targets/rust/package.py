"""Lays out the files of a Rust module."""

from functools import partial

from samewise.codegen.names import Names
from samewise.codegen.nominal import has_deprecations
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.targets.assembly import Assembly
from samewise.targets.rust import TARGET, models
from samewise.targets.rust.language import Rust, quoted
from samewise.targets.rust.names import RustNames
from samewise.targets.rust.printer import RustPrinter, laid_out
from samewise.targets.templates import render

_PUBLIC = ("Codec", "DecodeOptions", "JsonValue", "ValidationError", "Violation")
_WITH_SERDE = ("serialize_with", "deserialize_with")
_PUBLIC_IF_USED = ("EvaluationError", "Maybe")


def names(contract: Contract) -> Names:
    return RustNames(contract)


def test_values(files: Files) -> dict[str, object]:
    return {"quoted": quoted, "codec_name": Rust.codec_name}


def generate(contract: Contract) -> Files:
    lang = Rust(contract)
    package = Assembly(lang, partial(RustPrinter, lang), "rs")
    package.models.declarations = models.declarations(lang, package.models.printer)
    show = package.codec.printer.text
    codecs = {show(lang.named(i)): show(c) for i, c in package.emitter.type_codecs().items()}
    files, sources = {}, package.finish([*_PUBLIC, *_WITH_SERDE])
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
    natives = (name for name, format_ in TARGET.native_types if format_ in contract.natives)
    files["mod.rs"] = render(
        "rust/mod.rs.j2",
        has_rules="rules.rs" in files,
        decides=bool(contract.decision),
        deprecates=has_deprecations(contract.types)
        or any(e.doc.deprecated for e in contract.entries),
        public=sorted(package.reached & {*_PUBLIC, *_PUBLIC_IF_USED, *natives}),
    )
    return files

"""Emits all of a contract's code but its models: rules, checks, readers, writers and codecs."""

from functools import partial

from samewise.codegen import code as ir
from samewise.codegen import plan as p
from samewise.codegen.checks import CheckEmitter
from samewise.codegen.code import Home, Symbol
from samewise.codegen.language import CodecParts, Language
from samewise.codegen.module import Module, Section
from samewise.codegen.outlines import Outlines
from samewise.codegen.planner import Planner
from samewise.codegen.readers import ReaderEmitter
from samewise.codegen.records import lay_out
from samewise.codegen.rules import RuleEmitter
from samewise.codegen.writers import WriterEmitter
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.ir.facts import Facts


class CodecEmitter:
    """The emitters of one package. Making it writes the codec of every entry."""

    def __init__(self, lang: Language) -> None:
        contract, outlines = lang.contract, Outlines(Facts.of(lang.contract.checks))
        self.lang, self.module = lang, Module(lang)
        self.rules = RuleEmitter(self.module)
        self.checks = CheckEmitter(self.module, outlines)
        self.planner = Planner(contract, outlines, lang.STYLE.reading, lang.by_table)
        layout = partial(lay_out, self.rules.invariants)
        self.readers = ReaderEmitter(self.checks, self.planner, layout)
        self.writers = WriterEmitter(self.module)
        self.codecs = [self._codec(entry) for entry in contract.entries]

    def value(self, name: str, shape: s.Shape, check: CheckId) -> ir.Expr:
        """A codec for values of the shape that pass the check."""
        lang, read = self.lang, self.planner.entry(shape, check)
        self.checks.conditions.place = check
        parts = CodecParts(
            name,
            self.checks.function(check),
            None if isinstance(read.build, p.Keep) else self.readers.function(read),
            self.writers.function(shape) if lang.STYLE.writing in ("text", "calls") else None,
            self.planner.always_reads(shape),
        )
        return lang.codec(shape, parts)

    def type_codecs(self) -> dict[s.TypeId, ir.Expr]:
        """A codec for each type that the package declares, for libraries that decode by type."""
        lang = self.lang
        entries = {e.shape: e for e in lang.contract.entries if e.type is not None}
        return {
            type_id: codec_symbol(lang, entries[own])
            if (own := s.Named(type_id)) in entries
            else self.value(definition.name, own, definition.check)
            for type_id, definition in lang.types.items()
            if not definition.imported
        }

    def _codec(self, entry: s.Entry) -> Symbol:
        lang, value = self.lang, self.value(entry.name, entry.shape, entry.check)
        type_ = lang.op("codec_type", lang.type(entry.shape)) if lang.forms("codec_type") else None
        doc = f"decodes, encodes and validates {entry.name}."
        codec = ir.Constant(codec_symbol(lang, entry), value, doc, "", type_, True)
        return self.module.add(Section.CODECS, codec)


def codec_symbol(lang: Language, entry: s.Entry) -> Symbol:
    return Symbol(lang.codec_name(entry.name), Home.CODEC)

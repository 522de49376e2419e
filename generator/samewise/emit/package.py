"""Emits all of a contract's code but its models: rules, checks, readers, writers and codecs."""

from samewise.code import nodes as ir
from samewise.code.catalogue.core import TypeOps
from samewise.code.nodes import Expr, Symbol
from samewise.emit.checks.conditions import Conditions
from samewise.emit.codec import codec_symbol
from samewise.emit.language import Language
from samewise.emit.module import Module, Section
from samewise.emit.rules.functions import RuleEmitter
from samewise.emit.strategies import Strategies
from samewise.ir import shapes as s
from samewise.ir.facts import Facts
from samewise.plan.outlines import Outlines


class PackageEmitter:
    """A target's strategies, at work on one contract. Making it writes every entry's codec."""

    def __init__(self, strategies: Strategies, lang: Language) -> None:
        contract, outlines = lang.contract, Outlines(Facts.of(lang.contract.checks))
        self.lang, self.module = lang, Module(lang)
        self.source, patterns = strategies.source(lang), strategies.patterns(lang)
        variants = strategies.variants(lang) if strategies.variants else None
        values, errors = strategies.values(lang), strategies.errors(lang)
        self.rules = RuleEmitter(self.module, values, errors, patterns, variants)
        checks = strategies.checks(Conditions(self.module, self.source, patterns), outlines)
        self.planner = strategies.planner(contract, outlines)
        self.readers = strategies.reader(checks, self.planner, self.rules.invariants)
        writer = strategies.writer
        self._writers = writer(self.module, variants) if writer and variants else None
        self.codec_maker = strategies.codec(self.readers, self._writers)
        self.codecs = [self._codec(entry) for entry in contract.entries]

    def writer(self, shape: s.Shape) -> Symbol:
        """The function that writes a model of the shape, in a target that has writers."""
        assert self._writers
        return self._writers.function(shape)

    def type_codecs(self) -> dict[s.TypeId, Expr]:
        """A codec for each type that the package declares, for libraries that decode by type."""
        lang = self.lang
        entries = {e.shape: e for e in lang.contract.entries if e.type is not None}
        return {
            type_id: codec_symbol(lang, entries[own])
            if (own := s.Named(type_id)) in entries
            else self.codec_maker.value(definition.name, own, definition.check)
            for type_id, definition in lang.types.items()
            if not definition.imported
        }

    def _codec(self, entry: s.Entry) -> Symbol:
        lang, value = self.lang, self.codec_maker.value(entry.name, entry.shape, entry.check)
        type_ = lang.op(TypeOps.CODEC, lang.type(entry.shape))
        doc = f"decodes, encodes and validates {entry.name}."
        codec = ir.Global(codec_symbol(lang, entry), value, doc, "", type_, True)
        return self.module.add(Section.CODECS, codec)

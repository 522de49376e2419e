"""Prints the declarations of a package's files, and tracks the symbols that each file uses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from samewise.codegen.code import Declaration, Home, Symbol
from samewise.codegen.codec import CodecEmitter, codec_symbol
from samewise.codegen.language import Language
from samewise.codegen.module import Section
from samewise.codegen.printer import Printer
from samewise.codegen.rules import CHOOSE, RESULT
from samewise.codegen.tree_shake import print_used
from samewise.ir.shapes import Entry
from samewise.targets.templates import override, render


@dataclass(slots=True)
class Source:
    """One file. Whatever goes through its printer gets its import."""

    printer: Printer
    declarations: list[str] = field(default_factory=list)


class Assembly:
    """One package under construction. A target adds its models, then calls `finish`."""

    def __init__(self, lang: Language, printer: Callable[[Home], Printer], extension: str) -> None:
        self.lang, self.emitter, self._extension = lang, CodecEmitter(lang), extension
        self.models, self.codec = Source(printer(Home.MODELS)), Source(printer(Home.CODEC))
        self.rules, self.runtime = Source(printer(Home.RULES)), Source(printer(Home.RUNTIME))
        self.api = self._api()
        """The public functions, as their template gave them."""
        self.reached: set[str] = set()
        """Once it is finished, the helpers that the package needs."""

    def finish(self, public: Iterable[str], *kept_code: Symbol) -> dict[str, Source]:
        """The files, by name. Nothing need use the `public` helpers or the `kept_code`."""
        declared, codecs = self.emitter.module.declarations(), self.emitter.codecs
        if not self.lang.STYLE.declares_in_order:
            declared = {symbol: declared[symbol] for symbol in codecs} | declared
        if self.lang.STYLE.constants_last:
            constants = self.emitter.module.section(Section.CONSTANTS)
            declared |= {each.symbol: declared.pop(each.symbol) for each in constants}
        used = print_used(
            declared, [*codecs, *kept_code, *self.codec.printer.used], self.codec.printer
        )
        self.codec.declarations = [*filter(None, [self.api]), *self.codec.declarations, *used]
        files = {"codec": self.codec, "models": self.models}
        if self.emitter.rules.functions:
            self.rules.declarations, files["rules"] = [self._rules()], self.rules
        wanted = {symbol for source in files.values() for symbol in source.printer.used}
        wanted.update(map(self.lang.helper, public))
        kept, imports = self.lang.RUNTIME.shake(wanted)
        self.reached = {name for part in kept for name in self.lang.RUNTIME.declared(part)}
        if self.lang.contract.runtime is None:
            self.runtime.declarations, self.runtime.printer.used = kept, imports
        else:
            values = {
                "runtime": self.lang.contract.runtime,
                "used": sorted(s.name for s in wanted if s.home is Home.RUNTIME),
                "reached": self.reached,
            }
            self.runtime.declarations = [self.render(self.runtime, "shared", **values)]
        files["runtime"] = self.runtime
        return {f"{stem}.{self._extension}": source for stem, source in files.items()}

    def render(self, source: Source, stem: str, **values: object) -> str:
        """A template's text. In it, `use(name)` is a helper or import; `call(name)`, a callee."""
        lang, printer = self.lang, source.printer
        name = f"{lang.RUNTIME.language}/{stem}.{self._extension}.j2"
        values["call"] = lambda helper: printer.callee(lang.helper(helper))
        text = render(name, use=lambda helper: printer.text(lang.helper(helper)), **values)
        if override(name):  # It may name helpers without `use`.
            printer.used |= lang.RUNTIME.symbols(text)
        return text.strip()

    def _api(self) -> str:
        contract, show = self.lang.contract, self.codec.printer.text

        def end(entry: Entry) -> dict[str, str]:
            codec = codec_symbol(self.lang, entry).name
            return {"type": show(self.lang.type(entry.shape)), "codec": codec}

        decision = contract.decision and {
            "input": end(contract.decision.input),
            "output": end(contract.decision.output),
            "choose": show(CHOOSE),
            "result": show(RESULT),
        }
        if not contract.has_root:
            return ""
        root = end(contract.root)
        return self.render(self.codec, "api", root=root, decision=decision, names=contract.names)

    def _rules(self) -> str:
        lang, printer = self.lang, self.rules.printer
        decision = lang.contract.decision and {
            "cases": [printer.text(lang.literal(case.id)) for case in lang.contract.decision.cases],
            "output": printer.text(lang.type(lang.contract.decision.output.shape)),
        }
        rules = self.emitter.rules
        declared: list[Declaration] = [*rules.constants.values(), *rules.functions]
        functions = list(map(printer.declaration, declared))
        return self.render(self.rules, "rules", decision=decision, functions=functions)

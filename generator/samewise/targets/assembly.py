"""Prints the declarations of a package's files, and tracks the symbols that each file uses."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from samewise.code.nodes import Declaration, Home, Symbol
from samewise.code.passes.tree_shake import print_used
from samewise.code.printer import Printer
from samewise.code.runtime import imports_of
from samewise.emit.codec import codec_symbol
from samewise.emit.language import Language
from samewise.emit.package import PackageEmitter
from samewise.emit.rules.functions import CHOOSE, RESULT
from samewise.emit.strategies import Strategies
from samewise.ir.shapes import Entry
from samewise.targets.templates import override, render


@dataclass(slots=True)
class SourceFile:
    """One file. Whatever goes through its printer gets its import."""

    printer: Printer
    declarations: list[str] = field(default_factory=list)


class Assembly:
    """One package under construction. A target adds its models, then calls `finish`."""

    def __init__(
        self,
        strategies: Strategies,
        lang: Language,
        printer: Callable[[Home], Printer],
        extension: str,
    ) -> None:
        self.lang, self._extension = lang, extension
        self.emitter = PackageEmitter(strategies, lang)
        rules = self.emitter.rules
        self.rule_code: list[Declaration] = [*rules.constants.values(), *rules.functions]
        """The declarations of the rules file, which a target's passes may replace."""
        self.models, self.codec = SourceFile(printer(Home.MODELS)), SourceFile(printer(Home.CODEC))
        self.rules, self.runtime = (
            SourceFile(printer(Home.RULES)),
            SourceFile(printer(Home.RUNTIME)),
        )
        self.api = self._api()
        """The public functions, as their template gave them."""
        self.reached: set[str] = set()
        """Once it is finished, the helpers that the package needs."""

    def codecs_first(self) -> dict[Symbol, Declaration]:
        """The declarations of the codec file, with the public ones at the top."""
        declared = self.emitter.module.declarations()
        return {symbol: declared[symbol] for symbol in self.emitter.codecs} | declared

    def finish(
        self, declared: Mapping[Symbol, Declaration], public: Iterable[str], *kept_code: Symbol
    ) -> dict[str, SourceFile]:
        """The package's files, by name, with the codec file's declarations in the given order.

        What nothing uses is left out, unless it is a `public` helper or among the `kept_code`.
        """
        codecs = self.emitter.codecs
        used = print_used(
            declared, [*codecs, *kept_code, *self.codec.printer.used], self.codec.printer
        )
        self.codec.declarations = [*filter(None, [self.api]), *self.codec.declarations, *used]
        files = {"codec": self.codec, "models": self.models}
        if self.emitter.rules.functions:
            self.rules.declarations, files["rules"] = [self._rules()], self.rules
        wanted = {symbol for source in files.values() for symbol in source.printer.used}
        wanted.update(map(self.lang.helper, public))
        kept = self.lang.RUNTIME.shake(wanted)
        self.reached = {name for helper in kept for name in helper.names}
        if self.lang.contract.runtime is None:
            self.runtime.declarations = [helper.text for helper in kept]
            self.runtime.printer.used = imports_of(kept)
        else:
            values = {
                "runtime": self.lang.contract.runtime,
                "used": sorted(s.name for s in wanted if s.home is Home.RUNTIME),
                "reached": self.reached,
            }
            self.runtime.declarations = [self.render(self.runtime, "shared", **values)]
        files["runtime"] = self.runtime
        return {f"{stem}.{self._extension}": source for stem, source in files.items()}

    def render(self, source: SourceFile, stem: str, **values: object) -> str:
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
        functions = list(map(printer.declaration, self.rule_code))
        return self.render(self.rules, "rules", decision=decision, functions=functions)

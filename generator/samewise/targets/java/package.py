"""Lays out the files of a Java package: one for each type, and classes that the JVM can hold."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from samewise.code import nodes as ir
from samewise.code.nodes import Home, Symbol
from samewise.code.passes.tree_shake import contents
from samewise.code.runtime import Helper
from samewise.code.text import indent
from samewise.emit.models import declare_models
from samewise.emit.module import Section
from samewise.emit.names import Names
from samewise.emit.type_systems.wrappers import has_deprecations
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.files import Files
from samewise.support.graphs import reachable
from samewise.targets.assembly import Assembly, SourceFile
from samewise.targets.java import PREFIX, SERIALIZER
from samewise.targets.java.channels import ChannelPackage
from samewise.targets.java.http.package import HttpPackage
from samewise.targets.java.jackson import MODULE_BASE, runtime_with_bridge
from samewise.targets.java.language import Java
from samewise.targets.java.limits import split, weight
from samewise.targets.java.models import Models
from samewise.targets.java.names import JavaNames
from samewise.targets.java.operations import JavaModelOps
from samewise.targets.java.printer import JavaPrinter, Layout, source_file
from samewise.targets.java.strategies import STRATEGIES
from samewise.targets.templates import render

_CLASS_ROOM = 60_000
"""In estimated bytes of code. Then neither its constant pool nor its initializer can overflow."""
_CLASSES = {
    "CodecChecks": "The schema's checks. Each stops at its first fault, unless it has a report.",
    "CodecConstants": "The schema's compiled patterns and sets of values.",
    "CodecReaders": "Builds the models of values that have passed their checks.",
    "CodecWriters": "Writes the models as JSON.",
    "CodecRules": "The schema's invariants and its decision.",
    "CodecTypes": "Gives the Jackson module a codec for each type.",
    "CodecEntries": "More of Codec's methods, as one class cannot hold them all.",
}
_REGISTER = Symbol("registerTypes", Home.CODEC)


def names(contract: Contract) -> Names:
    return JavaNames(contract)


def qualified(options: Iterable[tuple[str, str]], package: str) -> str:
    """A package's full name, behind the prefix that the options give."""
    return ".".join(filter(None, [dict(options).get(PREFIX), package]))


def package_of(files: Files) -> str:
    """The full name of the package that generated files are in."""
    return str(re.findall(r"(?m)^package (.+);", files["Codec.java"])[0])


def test_values(files: Files) -> dict[str, object]:
    """What the template of the vendored conformance test needs, beside the usual values."""
    return {"package": package_of(files)}


def helper_files(layout: Layout, helpers: Iterable[Helper]) -> Files:
    """A file for each of the runtime's types."""
    files: Files = {}
    for helper in helpers:
        printer = JavaPrinter(layout)
        printer.used = set(helper.imports)
        files |= source_file(helper.names[0], layout.package, printer.imports(), helper.text)
    return files


def generate(contract: Contract) -> Files:
    return _Package(contract).files()


class _Package:
    """One package under construction."""

    def __init__(self, contract: Contract) -> None:
        self.contract, self.lang = contract, Java(contract)
        name = qualified(contract.options, contract.name)
        own = {definition.name for definition in contract.types.values() if not definition.imported}
        self.layout = Layout(name, contract.runtime or name, own)
        self.assembly = Assembly(STRATEGIES, self.lang, lambda _: JavaPrinter(self.layout), "java")
        self.serializer = dict(contract.options).get(SERIALIZER)
        self._codecs = self.assembly.emitter.type_codecs() if self.serializer else {}
        self._deprecates = has_deprecations(contract.types)
        self._files: Files = {}
        self._used: set[Symbol] = set()

    def files(self) -> Files:
        classes, declared = self._classes(), declare_models(self.lang).types
        models = Models(self.lang, declared, self._codecs)
        homes = {d.symbol: (name, d) for name, members in classes.items() for d in members}
        self.layout = replace(self.layout, homes=homes)
        for each in (each for each in declared if not each.imported):
            printer = JavaPrinter(self.layout)
            template, values = models.view(each, printer)
            self._add(each.name, printer, template, **values)
        for parent, name in models.interfaces.parents.items():
            printer = JavaPrinter(self.layout)
            self._add(name, printer, "interface", **models.parent_view(parent, printer))
        for name, members in classes.items():
            self._class(name, members, classes)
        if decision := self.contract.decision:
            printer = JavaPrinter(self.layout)
            output = printer.text(self.lang.type(decision.output.shape))
            self._add("DecisionResult", printer, "result", output=output)
        if self.serializer:
            printer = JavaPrinter(self.layout)
            self._add("CodecModule", printer, "jackson", base=printer.bridge_class(MODULE_BASE))
        if self.contract.http:
            taken = (file.removesuffix(".java") for file in self._files)
            http = HttpPackage(self.lang, self.layout, self.contract.http, taken)
            self._files |= http.files
            self._used |= http.used
        if self.contract.descriptors:
            taken = (file.removesuffix(".java") for file in self._files)
            channels = ChannelPackage(self.lang, self.layout, taken, self._deprecates)
            self._files |= channels.files
            self._used |= channels.used
        info = render("java/package-info.java.j2", package=self.layout.package)
        helpers = helper_files(self.layout, self._helpers())
        return self._files | {"package-info.java": info} | helpers

    def _helpers(self) -> list[Helper]:
        if self.contract.runtime:
            return []
        if self.serializer:
            return runtime_with_bridge(self.serializer, self._used)
        return Java.RUNTIME.shake(self._used)

    def _add(self, file: str, printer: JavaPrinter, template: str, /, **values: object) -> None:
        values |= {"package": self.layout.package, "deprecates": self._deprecates}
        text = self.assembly.render(SourceFile(printer), template, **values)
        self._files |= source_file(file, self.layout.package, printer.imports(), text)
        self._used |= printer.used

    def _class(self, name: str, members: Sequence[ir.Declaration], classes: Iterable[str]) -> None:
        printer, stem = JavaPrinter(self.layout, name), name.rstrip("0123456789")
        texts = [printer.declaration(member) for member in members]
        if name == "Codec":
            texts[:0] = filter(None, [self.assembly.api])
            printer.used |= self.assembly.codec.printer.used
        # Static methods are inherited, so users find them all on Codec.
        chain = ["Codec", *(each for each in classes if each.startswith("CodecEntries")), ""]
        values = {"name": name, "doc": _CLASSES.get(stem), "is_base": stem == "CodecEntries"}
        self._add(
            name,
            printer,
            "class",
            members=["\n".join(indent([text], printer.UNIT)) for text in texts],
            base=chain[chain.index(name) + 1] if name in chain else "",
            **values,
        )

    def _classes(self) -> dict[str, list[ir.Declaration]]:
        emitter, module = self.assembly.emitter, self.assembly.emitter.module
        registration = [self._registration()] if self.serializer else []
        roots = [*emitter.codecs, *(function.symbol for function in registration)]
        used = _used_by(module.declarations() | {f.symbol: f for f in registration}, roots)

        def fitted(declarations: Iterable[ir.Declaration]) -> Iterator[ir.Declaration]:
            for each in declarations:
                yield from (
                    split(each, module, emitter.source) if isinstance(each, ir.Function) else [each]
                )

        def section(which: Section) -> list[ir.Declaration]:
            return [*fitted(each for each in module.section(which) if each.symbol in used)]

        before = {each.symbol for each in module.section(Section.CONSTANTS)}
        checks = section(Section.CHECKS)
        used |= {each.symbol for each in module.section(Section.CONSTANTS)} - before
        rules = emitter.rules  # The decision comes first, so that its class is known.
        groups = {
            "CodecEntries": module.section(Section.CODECS),
            "CodecConstants": section(Section.CONSTANTS),
            "CodecChecks": checks,
            "CodecReaders": section(Section.READERS),
            "CodecWriters": section(Section.WRITERS),
            "CodecRules": [*fitted(reversed(rules.functions)), *rules.constants.values()],
            "CodecTypes": [*fitted(registration)],
        }
        classes: dict[str, list[ir.Declaration]] = {}
        for stem, members in groups.items():
            count, size = 1, 0
            for member in members:
                own = 20 + weight(*contents(member))
                if size and size + own > _CLASS_ROOM:
                    count, size = count + 1, 0
                size += own
                name = f"{stem}{count}" if count > 1 else stem.removesuffix("Entries")
                classes.setdefault(name, []).append(member)
        return classes

    def _registration(self) -> ir.Function:
        lang = self.lang
        entries = {e.type: e.shape for e in self.contract.entries if e.type is not None}
        # A type that is no entry is written in one place, which says whether it may be null.
        bodies = (definition.body for definition in lang.types.values())
        inline = set(
            reachable((x for body in bodies for x in s.inner_shapes(body)), s.inner_shapes)
        )
        inline |= {entry.shape for entry in self.contract.entries}
        calls = (
            lang.op(
                JavaModelOps.REGISTER,
                lang.named(i),
                codec,
                lang.literal(s.Nullable(s.Named(i)) in ({entries[i]} if i in entries else inline)),
            )
            for i, codec in self._codecs.items()
        )
        return ir.Function(
            _REGISTER, lang.op(JavaModelOps.REGISTER_SIGNATURE), tuple(map(ir.Do, calls))
        )


def _used_by(declarations: Mapping[Symbol, ir.Declaration], roots: Iterable[Symbol]) -> set[Symbol]:
    """The roots and all the declarations that they lead to, found without printing them."""

    def onward(symbol: Symbol) -> list[Symbol]:
        nodes = ir.walk(contents(declarations[symbol]))
        return [node for node in nodes if type(node) is Symbol and node in declarations]

    return set(reachable(roots, onward))

"""Names types in one file of a client or server, and gathers that file's imports."""

from samewise.code.nodes import Expr, Home, Symbol
from samewise.ir import http as h
from samewise.targets.java import HTTP_RUNTIME
from samewise.targets.java.http.names import HttpNames
from samewise.targets.java.language import Java, boxed_type
from samewise.targets.java.printer import JavaPrinter, Layout

_LIBRARY = {
    "CompletableFuture": "java.util.concurrent",
    "UnaryOperator": "java.util.function",
    **dict.fromkeys(("Exception", "NullPointerException", "Void"), "java.lang"),
    **Java.RUNTIME.library,
}


class Scope:
    """One file. Only the names that its finished text holds are imported."""

    def __init__(self, lang: Java, layout: Layout, names: HttpNames) -> None:
        self.lang, self.names, self._layout = lang, names, layout
        self.printer = JavaPrinter(layout)
        self.factories: set[str] = set()
        """The methods of WireTables that it calls."""

    def type(self, type_: Expr) -> str:
        return self.printer.text(type_)

    def literal(self, text: str) -> str:
        return self.printer.text(self.lang.literal(text))

    def library(self, name: str) -> str:
        """A type of the JDK, by its full name if a model has its simple one."""
        if name in self.names.models:
            return f"{_LIBRARY[name]}.{name}"
        return self.type(Symbol(name, Home.LIBRARY, _LIBRARY[name]))

    def entry_type(self, entry: h.EntryName, *, is_boxed: bool = False) -> str:
        type_ = self.lang.type(self.lang.contract.by_name[entry].shape)
        return self.type(boxed_type(type_) if is_boxed else type_)

    def payload_type(self, payload: h.Payload, *, is_reply: bool, is_boxed: bool = False) -> str:
        if payload.entry is None:
            return "BinaryContent"
        if payload.kind != "stream":
            return self.entry_type(payload.entry, is_boxed=is_boxed)
        holder = "ItemStream" if is_reply else self.library("List")
        return f"{holder}<{self.entry_type(payload.entry, is_boxed=True)}>"

    def imports(self, text: str) -> list[list[str]]:
        """The groups of imports that the file's text needs."""
        words, runtime = Java.RUNTIME.words(text), self._layout.runtime
        self.printer.used = {symbol for symbol in self.printer.used if symbol.name in words}
        plain = {line for group in self.printer.imports() for line in group}
        if runtime != self._layout.package:
            plain |= {f"{runtime}.{name}" for name in HTTP_RUNTIME & words}
        static = [f"static {runtime}.WireTables.{name}" for name in self.factories]
        return [sorted(group) for group in (static, plain) if group]

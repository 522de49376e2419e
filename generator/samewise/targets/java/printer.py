"""Prints statements, methods and Javadoc."""

import functools
import html
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from samewise.code import nodes as ir
from samewise.code.catalogue.core import PatternOps, TypeOps, ValueOps
from samewise.code.catalogue.rules import CollectionOps, RuleOps
from samewise.code.catalogue.strategies import NominalOps, StateTableOps, WrapperOps
from samewise.code.nodes import Expr, Form, Home, Level, Symbol
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, prose, sentence
from samewise.code.wrapping import wrapped
from samewise.support.files import Files
from samewise.targets.java.language import Java, boxed_type
from samewise.targets.java.operations import JavaModelOps, JavaValueOps
from samewise.targets.templates import render

_STATIC = (
    *("JsonSupport", "JsonPatterns", "JsonEquality", "JsonDoubles", "JsonDecimals"),
    *("JsonRules", "JsonArithmetic", "JsonTimes"),
)
"""The runtime's classes whose members are imported one by one."""
_GENERIC = {
    *(TypeOps.LIST, TypeOps.MAP, TypeOps.KEYED_MAP, TypeOps.CODEC, RuleOps.LAZY_TYPE),
    *(NominalOps.OPTIONAL, NominalOps.MAYBE, WrapperOps.TYPED_NULL),
    *(CollectionOps.MAP, JavaValueOps.TYPED_LIST),
}
"""The operations whose first operand is a generic type's argument."""
_ROLE_TYPES = {ir.Role.PARSED_VALUE: "int", ir.Role.COUNT: "int", ir.Role.FLAG: "boolean"}


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the names that a package's files use are declared."""

    package: str
    runtime: str
    """The package of the helpers, which may be this one."""
    own_types: Collection[str] = ()
    homes: Mapping[Symbol, tuple[str, ir.Declaration]] = field(default_factory=dict)
    """Each generated method and constant, with its class."""


def as_prose(text: str) -> str:
    """Text in which javac sees no escape or end of comment, and javadoc no tag or HTML."""
    text = re.sub(r"[\\@]|(?<=\*)/", lambda c: f"&#{ord(c[0])};", html.escape(text, quote=False))
    return text.encode("ascii", "xmlcharrefreplace").decode()


def paragraphs(text: str, width: int = 88) -> Lines:
    """A description as the lines of a Javadoc comment, with a `<p>` at each paragraph."""
    lines = [as_prose(line) for line in prose(text, width)]
    return [f"<p>{line}" if at and not lines[at - 1] else line for at, line in enumerate(lines)]


def javadoc(lines: Lines) -> Lines:
    """The lines inside a Javadoc comment, which is one line if it can be."""
    if len(lines) == 1 and len(lines[0]) <= 88:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else []


def source_file(name: str, package: str, imports: list[list[str]], text: str) -> Files:
    """One file, with its heading, package and imports, and its long lines broken."""
    values = {"name": name, "package": package, "imports": imports}
    return {f"{name}.java": render("java/file.java.j2", text=wrapped(text, " " * 8), **values)}


def local_type(let: ir.Let) -> Expr | None:
    """The type of a local, where it is known."""
    return ir.Literal(_ROLE_TYPES[let.role]) if let.role else let.type


@functools.cache
def _holder(name: str) -> str:
    """The class that a helper is, or is a member of."""
    pieces = Java.RUNTIME.pieces
    return next(pieces[piece.whole].names[0] for piece in pieces if name in piece.names)


@functools.cache
def _calls_first_operand(form: Form) -> bool:
    return any(isinstance(p, ir.Hole) and p.index == 0 and p.is_callee for p in form.pieces)


def _maps_to_itself(macro: Form, function: Expr) -> bool:
    """Whether a macro only copies its list, as one between the two kinds of decimal does."""
    match function:
        case ir.Lambda((item, _), _, (ir.Return(result),)):
            return result == item and macro in Java.speller().forms(CollectionOps.MACRO["map_each"])
    return False


class JavaPrinter(Printer):
    """Prints one class. A method that is not being called is a method reference."""

    UNIT, END = "    ", ";"

    def __init__(self, layout: Layout, own_class: str = "") -> None:
        super().__init__(Home.CODEC)
        self.layout, self._class = layout, own_class

    def callee(self, function: Symbol) -> str:
        self.used.add(function)
        home = self.layout.homes[function][0] if function in self.layout.homes else self._class
        is_near = home == self._class or home.startswith("CodecConstants")
        return function.name if is_near else f"{home}.{function.name}"

    def bridge_class(self, name: str) -> str:
        """Names one of the classes that the runtime has for Jackson."""
        is_near = self.layout.runtime == self.layout.package
        return name if is_near else self.text(Symbol(name, Home.PACKAGE, self.layout.runtime))

    def symbol(self, symbol: Symbol) -> str:
        name = self.callee(symbol)
        if symbol.home is Home.RUNTIME and name[0].islower():
            return f"{self.symbol(Symbol(_holder(name), Home.RUNTIME))}::{name}"
        match self.layout.homes.get(symbol):
            case home, ir.Function():
                return f"{home}::{symbol.name}"
            case _, ir.Global(exported=True):
                return f"{name}()"
        return name

    def operation(self, form: Form, args: tuple[Expr, ...]) -> str:
        if form.entry is CollectionOps.MACRO and _maps_to_itself(form, args[1]):
            return self.text(args[0], Level.ATOM)
        if form.entry in _GENERIC:
            args = (boxed_type(args[0]), *args[1:])
        elif _calls_first_operand(form) and isinstance(args[0], Symbol):
            args = (ir.Literal(self.callee(args[0])), *args[1:])
        return super().operation(form, args)

    def if_head(self, condition: Expr) -> str:
        return f"if ({self.text(condition)})"

    def let(self, let: ir.Let) -> str:
        type_ = None if ir.is_op(let.value, JavaModelOps.BUILDER) else local_type(let)
        declared = f"{self.text(type_) if type_ else 'var'} {self.text(let.local)}"
        return f"{declared} = {self.text(let.value)}" if let.value else declared

    def switch(self, switch: ir.Switch) -> Lines:
        arms = [(f"case {', '.join(map(self.text, keys))}", body) for keys, body in switch.cases]
        lines: Lines = []
        for head, body in [*arms, ("default", switch.default)]:
            if len(body) == 1 and isinstance(body[0], ir.Do):
                lines.append(f"{head} -> {self.block(body)[0]}")
            else:
                lines += self.suite(f"{head} ->", body) if body else [f"{head} -> {{}}"]
        return [f"switch ({self.text(switch.value)}) {{", *indent(lines, self.UNIT), "}"]

    def lambda_(self, function: ir.Lambda) -> str:
        head = f"{self.text(function.parameter[0]) if function.parameter else '()'} ->"
        match function.body:
            case (ir.Return(value),) if value:
                return f"{head} {self.text(value)}"
        return "\n".join(self.suite(head, function.body))

    def function(self, function: ir.Function) -> Lines:
        head = self.text(function.signature).replace("@", function.symbol.name)
        body = function.body[:-1] if function.body[-1:] == (ir.Return(None),) else function.body
        return [*_described(function), *self.suite(f"static {head}", body)]

    def constant(self, constant: ir.Global) -> Lines:
        """A codec is made on request, so that a package of thousands starts at once."""
        name, value = constant.symbol.name, constant.value
        if constant.type:
            head = f"public static {self.text(constant.type)} {name}()"
            doc = javadoc([f"Returns the codec that {as_prose(constant.doc)}"])
            return [*doc, *self.suite(head, (ir.Return(value),))]
        generic = "Predicate" if ir.is_op(value, PatternOps.MATCHER, StateTableOps.TABLE) else "Set"
        type_ = self.text(Symbol(generic, Home.LIBRARY, Java.RUNTIME.library[generic]))
        type_ += "<Object>" if ir.is_op(value, ValueOps.VALUE_SET) else "<String>"
        return [*_described(constant), f"static final {type_} {name} = {self.text(value)};"]

    def imports(self) -> list[list[str]]:
        layout, static, plain = self.layout, set(), set()
        for symbol in self.used:
            home = layout.homes[symbol][0] if symbol in layout.homes else ""
            if home.startswith("CodecConstants"):
                static.add(f"static {layout.package}.{home}.{symbol.name}")
            elif symbol.home is Home.RUNTIME:
                holder = _holder(symbol.name)
                if holder != symbol.name and (holder in _STATIC or symbol.name == "QUIET"):
                    static.add(f"static {layout.runtime}.{holder}.{symbol.name}")
                elif holder == symbol.name and layout.runtime != layout.package:
                    plain.add(f"{layout.runtime}.{holder}")
            elif symbol.module and (
                symbol.module != "java.lang" or symbol.name in layout.own_types
            ):
                plain.add(f"{symbol.module}.{symbol.name}")  # A model may hide a name of java.lang.
        return [sorted(group) for group in (static, plain) if group]


def _described(declared: ir.Declaration) -> Lines:
    text = sentence(declared.doc, declared.source) if declared.doc else ""
    # Even in a comment, javac takes an odd backslash before a u for an escape.
    safe = re.sub(r"(?<!\\)(\\\\)*\\(?=u)", lambda found: found[0] + "\\", text)
    return [f"// {safe.encode('ascii', 'xmlcharrefreplace').decode()}"] if text else []

"""Prints statements and declarations as Python."""

from collections.abc import Collection
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps
from samewise.code.nodes import Home, Level
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, prose, sentence
from samewise.ir.shapes import Doc

_AFRESH = ir.Symbol("afresh", Home.RUNTIME)
_SECOND_PARAMETERS = ((CheckOps.SIGNATURE, "r"), (CheckOps.RIVALS_SIGNATURE, "declared"))


def docstring(doc: Doc, width: int = 76) -> str:
    """A docstring to be indented once, or nothing."""
    lines = prose(f"{doc.text}\n\nDeprecated." if doc.deprecated else doc.text, width)
    text = "\n    ".join(lines).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    text = text.replace("\n    \n", "\n\n")
    text = f" {text}" if text.startswith('"') else text
    if len(lines) > 1:
        return f'"""{text}\n    """'
    return text and (f'"""{text} """' if text.endswith('"') else f'"""{text}"""')


class PythonPrinter(Printer):
    """Lays out a file as black would, but for the length of its lines."""

    UNIT = "    "
    QUALIFIERS: ClassVar = {Home.MODELS: "models.", Home.RULES: "rules."}
    AND, OR, NOT, TRUE, FALSE = " and ", " or ", "not ", "True", "False"
    NOT_LEVEL = Level.NOT
    IS_CONTEXT_FREE = True
    SELECT = "{1} if {0} else {2}"

    def __init__(self, home: Home, deep: Collection[ir.Symbol] = ()) -> None:
        super().__init__(home)
        self._deep = deep
        """The functions that have to allow for the stack's running out."""

    def suite(self, head: str, body: ir.Block) -> Lines:
        return [f"{head}:", *indent(self.block(body) or ["pass"], self.UNIT)]

    def if_(self, branch: ir.IfElse) -> Lines:
        lines = self.suite(self.if_head(branch.condition), branch.then)
        match branch.otherwise:
            case (ir.IfElse() as inner,):
                first, *others = self.if_(inner)
                return [*lines, f"el{first}", *others]
            case otherwise:
                return lines + self.suite("else", otherwise) if otherwise else lines

    def let(self, let: ir.Let) -> str:
        annotation = f": {self.text(let.type)}" if let.type else ""
        value = f" = {self.text(let.value)}" if let.value else ""
        return self.text(let.local) + annotation + value

    def switch(self, switch: ir.Switch) -> Lines:
        arms = [(" | ".join(map(self.text, labels)), body) for labels, body in switch.cases]
        arms += [("_", switch.default)] if switch.default else []
        lines = (line for label, body in arms for line in self.suite(f"case {label}", body))
        return [f"match {self.text(switch.value)}:", *indent(lines, self.UNIT)]

    def lambda_(self, function: ir.Lambda) -> str:
        parameter = f" {function.parameter[0].name}" if function.parameter else ""
        (result,) = function.body
        assert isinstance(result, ir.Return) and result.value
        return f"lambda{parameter}: {self.text(result.value)}"

    def function(self, function: ir.Function) -> Lines:
        head = f"def {function.symbol.name}{self.text(function.signature)}"
        first, *body = self.suite(head, function.body)
        if function.symbol in self._deep:
            more = (name for op, name in _SECOND_PARAMETERS if ir.is_op(function.signature, op))
            arguments = ", ".join(("v", *more))
            again = f"return {self.text(_AFRESH)}({function.symbol.name}, {arguments})"
            body = indent(["try:", *body, "except RecursionError:", self.UNIT + again], self.UNIT)
        text = f"{sentence(function.doc)} {function.source}"
        doc = [self.UNIT + docstring(Doc(text))] if function.doc else []
        return [first, *doc, *body]

    def constant(self, constant: ir.Global) -> Lines:
        line = self.let(ir.Let(constant.symbol, constant.value, constant.type))
        return [f"# {sentence(constant.doc, constant.source)}", line]

    def imports(self) -> list[list[str]]:
        plain: list[str] = []
        by_module: dict[str, list[str]] = {}
        library = sorted((s.module, s.name) for s in self.used if s.home is Home.LIBRARY)
        for module, name in library:
            # A leading underscore keeps an import clear of a name from the schema.
            original = name.removeprefix("_")
            text = name if original == name else f"{original} as {name}"
            (plain if original == module else by_module.setdefault(module, [])).append(text)
        plain = [f"import {text}" for text in plain]
        listed = (import_from(name, names) for name, names in by_module.items())
        files = [text[:-1] for home, text in self.QUALIFIERS.items() if self.names_from(home)]
        own = {".": files, ".runtime": self.names_from(Home.RUNTIME)}
        packages = sorted((s.module, s.name) for s in self.used if s.home is Home.PACKAGE)
        others = [f"from {module} import models as {name}" for module, name in packages]
        return [
            [*plain, *listed],
            others,
            [import_from(name, names) for name, names in own.items() if names],
        ]


def import_from(module: str, names: list[str]) -> str:
    """An import of some names: on one line if that fits, or else with a line for each."""
    line = f"from {module} import {', '.join(names)}"
    rows = "".join(f"    {name},\n" for name in names)
    return line if len(line) <= 88 else f"from {module} import (\n{rows})"

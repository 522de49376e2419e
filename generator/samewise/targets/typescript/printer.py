"""Prints statements and declarations as TypeScript."""

from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.nodes import Expr, Home
from samewise.code.printer import Printer
from samewise.code.text import Lines, indent, sentence
from samewise.ir.shapes import Doc
from samewise.targets.typescript.literals import comment, string


class TypeScriptPrinter(Printer):
    """An `if` of one simple statement stays on one line."""

    UNIT, END = "  ", ";"
    IS_CONTEXT_FREE = True
    QUALIFIERS: ClassVar = {Home.MODELS: "models.", Home.RULES: "rules."}

    def if_head(self, condition: Expr) -> str:
        return f"if ({self.text(condition)})"

    def if_(self, branch: ir.IfElse) -> Lines:
        is_simple = len(branch.then) == 1 and isinstance(branch.then[0], ir.Return | ir.Do)
        if is_simple and not branch.otherwise and self.home is Home.CODEC:
            return [f"{self.if_head(branch.condition)} {self.block(branch.then)[0]}"]
        return super().if_(branch)

    def let(self, let: ir.Let) -> str:
        word = "const" if let.value and not let.mutable else "let"
        annotation = f": {self.text(let.type)}" if let.type else ""
        value = f" = {self.text(let.value)}" if let.value else ""
        return f"{word} {self.text(let.local)}{annotation}{value}"

    def switch(self, switch: ir.Switch) -> Lines:
        lines: Lines = []
        for labels, body in switch.cases:
            end = [] if any(map(ir.leaves, body)) else ["break;"]
            lines += (f"case {self.text(label)}:" for label in labels)
            lines += indent([*self.block(body), *end], self.UNIT)
        if switch.default:
            lines += ["default:", *indent(self.block(switch.default), self.UNIT)]
        return [f"switch ({self.text(switch.value)}) {{", *indent(lines, self.UNIT), "}"]

    def lambda_(self, function: ir.Lambda) -> str:
        item = function.parameter[0] if function.parameter else None
        head = f"({item.name if item and ir.uses(function.body, item) else ''})"
        match function.body:
            case (ir.Return(value),) if value:
                text = self.text(value)
                return f"{head} => ({text})" if text.startswith("{") else f"{head} => {text}"
            case body:
                return "\n".join(self.suite(f"{head}: {self.text(function.returns)} =>", body))

    def function(self, function: ir.Function) -> Lines:
        head = f"function {function.symbol.name}{self.text(function.signature)}"
        doc = comment(Doc(f"{sentence(function.doc)} {function.source}"))
        return [*doc, *self.suite(f"export {head}" if function.exported else head, function.body)]

    def constant(self, constant: ir.Global) -> Lines:
        doc = sentence(constant.doc, constant.source)
        line = f"{self.let(ir.Let(constant.symbol, constant.value, constant.type))};"
        return [*comment(Doc(doc)), f"export {line}"] if constant.exported else [f"// {doc}", line]

    def imports(self) -> list[list[str]]:
        packages = sorted((s.name, s.module) for s in self.used if s.home is Home.PACKAGE)
        lines = [
            f"import type * as {name} from {string(f'{to}/models.js')};" for name, to in packages
        ]
        if self.names_from(Home.MODELS):
            lines.append('import type * as models from "./models.js";')
        if self.names_from(Home.RULES):
            lines.append('import * as rules from "./rules.js";')
        # Of the runtime's capitalised names, generated code uses only the types.
        helpers = sorted(self.names_from(Home.RUNTIME), key=str.lower)
        listed = [f"type {name}" if name[0].isupper() else name for name in helpers]
        if listed:
            lines.append(named_import(listed, "./runtime.js"))
        return [lines]


def named_import(names: list[str], module: str) -> str:
    """An import of some names, on one line if they fit."""
    line = f'import {{ {", ".join(names)} }} from "{module}";'
    rows = "".join(f"  {name},\n" for name in names)
    return line if len(line) <= 100 else f'import {{\n{rows}}} from "{module}";'

"""Prints statements and items. A function's last `return` is its tail expression."""

import re
from dataclasses import replace

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Form, Hole, Home
from samewise.codegen.language import is_op
from samewise.codegen.printer import Printer
from samewise.codegen.text import Lines, indent, prose, sentence
from samewise.codegen.wrapping import WIDTH, wrapped
from samewise.targets.rust.language import Rust
from samewise.targets.rust.places import bare, operand

_STATICS = {"string_set": "&[&str]", "value_set": "JsonSet"}
_MARKUP = re.compile(r"`{3,}|~{3,}|`[^`]+`|\[[^\[\]]*\]\(https?:[^\s()]*\)|[<\[`\\]")


def doc_comment(text: str, width: int = 88) -> Lines:
    """As Markdown in which rustdoc finds no HTML, no link to an item, and no code to run."""

    def plain(found: re.Match[str]) -> str:
        is_fence = len(set(found[0])) == 1
        return "".join(f"\\{c}" for c in found[0]) if is_fence else found[0]

    return [f"/// {_MARKUP.sub(plain, line)}".rstrip() for line in prose(text, width)]


class RustPrinter(Printer):
    """Leaves out the `*` and `&` that Rust does not need."""

    UNIT, END = "    ", ";"

    def __init__(self, lang: Rust, home: Home) -> None:
        super().__init__(home)
        self.lang = lang

    def operation(self, form: Form, args: tuple[Expr, ...]) -> str:
        pieces, operands = list(form.pieces), list(args)
        for at, piece in enumerate(form.pieces):
            if not isinstance(piece, Hole) or piece.part:
                continue
            before, after = (str(p) for p in (("", *pieces)[at], (*pieces, "")[at + 1]))
            value = bare(operands[piece.index])
            is_borrowed, is_owner = before.endswith("&"), after.startswith(".")
            if is_borrowed or is_owner:
                value = operand(value, "unbox") or value
                reference = operand(value, "deref", "text_place")
                if is_borrowed and (reference or is_op(value, "text")):
                    pieces[at - 1] = before[:-1]
                elif isinstance(value, ir.Op) and value.form.text.startswith("vec!"):
                    value = value if form.name == "or_else" else self.lang.op("array", *value.args)
                operands[piece.index] = reference or value
        if "&" in form.text:
            form = replace(form, pieces=tuple(pieces))
        return super().operation(form, tuple(operands))

    def select(self, select: ir.Select) -> str:
        otherwise = self.text(select.otherwise)
        rest = otherwise if isinstance(select.otherwise, ir.Select) else f"{{ {otherwise} }}"
        return f"if {self.text(select.condition)} {{ {self.text(select.then)} }} else {rest}"

    def bind(self, bind: ir.Bind) -> str:
        lines = [f"let {bind.local.name} = {self.text(bind.value)};", self.text(bind.body)]
        return "\n".join(["{", *indent(lines, self.UNIT), "}"])

    def let(self, let: ir.Let) -> str:
        assert let.value
        is_typed = let.type and isinstance(let.value, ir.Literal)
        type_ = f": {self.text(let.type)}" if let.type and is_typed else ""
        return f"let {'mut ' * let.mutable}{self.text(let.local)}{type_} = {self.text(let.value)}"

    def if_(self, branch: ir.If) -> Lines:
        return self._if(branch, is_tail=False)

    def switch(self, switch: ir.Switch) -> Lines:
        return self._match(switch, is_tail=False)

    def _body(self, block: ir.Block, *, is_tail: bool) -> Lines:
        ends = (at + 1 for at, statement in enumerate(block) if ir.leaves(statement))
        block = block[: next(ends, None)]
        match block[-1:] if is_tail else ():
            case (ir.Return(value),):
                last = [self.text(value)] if value else []
            case (ir.If() as branch,) if ir.leaves(branch):
                last = self._if(branch, is_tail=True)
            case (ir.Switch() as switch,):
                last = self._match(switch, is_tail=True)
            case _:
                return self.block(block)
        return self.block(block[:-1]) + last

    def _braced(self, head: str, block: ir.Block, *, is_tail: bool) -> Lines:
        return [f"{head} {{", *indent(self._body(block, is_tail=is_tail), self.UNIT), "}"]

    def _if(self, branch: ir.If, *, is_tail: bool) -> Lines:
        condition, then = branch.condition, branch.then
        while not branch.otherwise and len(then) == 1:
            inner = self._as_if(then[0])
            if not isinstance(inner, ir.If) or inner.otherwise:
                break
            condition, then = ir.every([condition, inner.condition]), inner.then
        lines = self._braced(f"if {self.text(condition)}", then, is_tail=is_tail)
        match [*map(self._as_if, branch.otherwise)]:
            case []:
                return lines
            case [ir.If() as other]:
                first, *rest = self._if(other, is_tail=is_tail)
                return [*lines[:-1], f"}} else {first}", *rest]
        return lines[:-1] + self._braced("} else", branch.otherwise, is_tail=is_tail)

    def _as_if(self, statement: ir.Statement) -> ir.Statement:
        """A match on one label reads better so."""
        match statement:
            case ir.Switch(value, ((labels, body),), default) if isinstance(labels[0], ir.Literal):
                test = self.lang.op("==" if len(labels) == 1 else "one_of", value, *labels)
                return next(iter(ir.when(test, body, default)), statement)
        return statement

    def _match(self, switch: ir.Switch, *, is_tail: bool) -> Lines:
        if isinstance(branch := self._as_if(switch), ir.If):
            return self._if(branch, is_tail=is_tail)
        is_total = not isinstance(switch.cases[0][0][0], ir.Literal)
        arms = [
            (self.text(labels[0] if is_total else self.lang.pattern(switch.value, labels)), body)
            for labels, body in switch.cases
        ]
        lines: Lines = []
        for label, body in arms if is_total else [*arms, ("_", switch.default)]:
            inner = self._body(body, is_tail=is_tail)
            if len(inner) == 1:
                lines.append(f"{label} => {inner[0].removesuffix(';')},")
            else:
                lines += (
                    [f"{label} => {{", *indent(inner, self.UNIT), "}"]
                    if inner
                    else [f"{label} => {{}}"]
                )
        return [f"match {self.text(switch.value)} {{", *indent(lines, self.UNIT), "}"]

    def lambda_(self, function: ir.Lambda) -> str:
        local = function.parameter[0] if function.parameter else None
        name = self.text(self.lang.parameter(local, function.body)) if local else ""
        (body,) = self._body(function.body, is_tail=True)
        return f"|{name}| {body}"

    def function(self, function: ir.Function) -> Lines:
        head = (
            f"{'pub ' * function.exported}fn {function.symbol.name}{self.text(function.signature)}"
        )
        return [*_described(function), *self._braced(head, function.body, is_tail=True)]

    def constant(self, constant: ir.Constant) -> Lines:
        name, value = constant.symbol.name, constant.value
        assert isinstance(value, ir.Op)
        if constant.type:
            head = f"pub const {name}: {self.text(constant.type)}"
            return [*doc_comment(sentence(constant.doc)), f"{head} = {self.text(value)};"]
        type_ = _STATICS.get(value.form.name) or value.form.text.partition(":")[0]
        return [*_described(constant), f"static {name}: {type_} = {self.text(value)};"]

    def imports(self) -> list[list[str]]:
        """One name to a line, in an order that rustfmt keeps."""
        paths = [f"{x.module}::{x.name}" for x in self.used if x.home is Home.LIBRARY]
        helpers = [name for name in self.names_from(Home.RUNTIME) if name in Rust.RUNTIME.names]
        own = [f"super::runtime::{name}" for name in helpers]
        if self.home is not Home.MODELS and helpers:
            own = [f"super::runtime::{{{', '.join(helpers)}}}"]
        for home, module in ((Home.RULES, "rules"), (Home.MODELS, "models")):
            own[:0] = [f"super::{module}::*"] if self.names_from(home) else []
        return [group for group in (sorted(paths), own) if group]


def laid_out(text: str) -> str:
    """A condition of several lines has its brace on a line of its own."""
    lines: Lines = []
    for line in text.split("\n"):
        if len(line) > WIDTH and (head := re.fullmatch(r"(( *)(?:\} else )?if .*) \{", line)):
            lines += head[1], f"{head[2]}{{"
        else:
            lines.append(line)
    return wrapped("\n".join(lines), RustPrinter.UNIT)


def _described(declared: ir.Declaration) -> Lines:
    return [f"// {sentence(declared.doc, declared.source)}"] if declared.doc else []

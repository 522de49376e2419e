"""Prints the code IR. A language's printer fills in how its statements look."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, assert_never

from samewise.code import nodes as ir
from samewise.code.nodes import Expr, Form, Home, Level, Symbol
from samewise.code.text import Lines, indent


class Printer(ABC):
    """Prints one file, and notes in `used` every symbol that it has printed."""

    UNIT: ClassVar[str]
    """One level of indentation."""
    QUALIFIERS: ClassVar[dict[Home, str]] = {}
    """What goes before a name from another file of the package."""
    AND, OR, NOT, TRUE, FALSE, END = " && ", " || ", "!", "true", "false", ""
    NOT_LEVEL = Level.UNARY
    SELECT = "{0} ? {1} : {2}"
    IS_CONTEXT_FREE = False
    """Whether a statement is printed alike wherever it stands, so that its lines can be kept."""

    def __init__(self, home: Home) -> None:
        self.home = home
        self.used: set[Symbol] = set()
        self._met: set[int] = set()
        self._kept: dict[int, tuple[Lines, set[Symbol], ir.Statement]] = {}

    @contextmanager
    def tracking(self) -> Iterator[set[Symbol]]:
        """The symbols that are printed inside the `with`."""
        outer, self.used = self.used, set()
        yield self.used
        outer |= self.used
        self.used = outer

    def text(self, expr: Expr, level: Level = Level.SELECT) -> str:
        """The expression, in parentheses if it binds less tightly than `level`."""
        # Most expressions are of these three sorts, and a `match` is slow to find that out.
        if type(expr) is ir.Op and expr.form.level >= level:
            return self.operation(expr.form, expr.args)
        if type(expr) is Symbol:
            return expr.name if expr.home is Home.LOCAL else self.symbol(expr)
        if type(expr) is ir.Literal and level <= Level.UNARY:
            return expr.text
        return self.parenthesized(expr) if level and self.level(expr) < level else self._bare(expr)

    def parenthesized(self, expr: Expr) -> str:
        return f"({self._bare(expr)})"

    def level(self, expr: Expr) -> Level:
        """How tightly the printed expression binds."""
        if type(expr) is ir.Op:
            return expr.form.level
        match expr:
            case ir.Negation():
                opposite = expr.term.form.opposite if type(expr.term) is ir.Op else None
                return opposite.level if opposite else self.NOT_LEVEL
            case ir.Junction(conjunction, terms) if terms:
                return Level.AND if conjunction else Level.OR
            case ir.Literal(text) if text.startswith("-"):
                return Level.UNARY
            case ir.Try(value) | ir.TypeNode(value):
                return self.level(value)
            case _:
                is_loose = isinstance(expr, ir.Select | ir.Lambda | ir.LetIn)
                return Level.SELECT if is_loose else Level.ATOM

    def _bare(self, expr: Expr) -> str:
        match expr:
            case ir.Op():
                return self.operation(expr.form, expr.args)
            case Symbol():
                return expr.name if expr.home is Home.LOCAL else self.symbol(expr)
            case ir.Literal():
                return expr.text
            case ir.Negation():
                if type(term := expr.term) is ir.Op and term.form.opposite:
                    return self.operation(term.form.opposite, term.args)
                return self.NOT + self.text(term, Level.ATOM)
            case ir.Junction():
                return self.junction(expr)
            case ir.Rows(rows):
                lines = indent((f"{self.text(row)}," for row in rows), self.UNIT)
                return "\n".join(["", *lines, ""]) if rows else ""
            case ir.Lambda():
                return self.lambda_(expr)
            case ir.Select():
                return self.select(expr)
            case ir.Try(value) | ir.TypeNode(value):
                return self._bare(value)
            case ir.LetIn():
                return self.let_in(expr)
            case _:
                assert_never(expr)

    def symbol(self, symbol: Symbol) -> str:
        """The name as this file must write it. It is noted for the imports."""
        self.used.add(symbol)
        if symbol.home is Home.RUNTIME:
            return self.own_text(symbol.name)
        qualifier = "" if symbol.home is self.home else self.QUALIFIERS.get(symbol.home, "")
        return qualifier + symbol.name

    def callee(self, function: Symbol) -> str:
        """A function's name where it is called, which may differ from its name as a value."""
        return self.symbol(function)

    def select(self, select: ir.Select) -> str:
        """A conditional expression."""
        first, second = self.text(select.condition, Level.OR), self.text(select.then, Level.OR)
        return self.SELECT.format(first, second, self.text(select.otherwise))

    def let_in(self, let: ir.LetIn) -> str:
        """An expression that declares a local. Most languages have none, and flatten it."""
        raise AssertionError("flattening has made statements of it")

    def junction(self, junction: ir.Junction) -> str:
        """An `and` or `or` of its terms; a boolean literal if it has none."""
        if not junction.terms:
            return self.TRUE if junction.conjunction else self.FALSE
        word = self.AND if junction.conjunction else self.OR
        return word.join([self.text(term, Level.NOT) for term in junction.terms])

    def operation(self, form: Form, args: tuple[Expr, ...]) -> str:
        """The form's text, with the operands in its holes."""
        assert not form.pending, f"no pass has replaced {form.pending}"
        self.used |= form.imported
        text = ""
        for piece in form.pieces:
            part = self.own_text(piece) if isinstance(piece, str) else self.operand(piece, args)
            text = text + part if part else text.removesuffix(", ")
        return text

    def own_text(self, text: str) -> str:
        """Prints a helper's name or a part of a spelling, which a target may have to qualify."""
        return text

    def operand(self, hole: ir.Hole, args: tuple[Expr, ...]) -> str:
        """What goes in one hole of a form."""
        if not hole.part:
            return self.text(args[hole.index], hole.level)
        if hole.part == "*":
            return ", ".join(map(self.text, args[hole.index :]))
        match args[hole.index]:
            case ir.Lambda((item, _), _, (ir.Return(body),)) if body:
                return self.text(item if hole.part == ".item" else body, hole.level)
        raise AssertionError("only a Lambda of one expression can be taken apart")

    def block(self, statements: ir.Block) -> Lines:
        """The statements, up to the first that nothing can follow."""
        lines: Lines = []
        for statement in statements:
            lines += (self._remembered if self.IS_CONTEXT_FREE else self._statement)(statement)
            if ir.leaves(statement):  # Compilers object to code that cannot run.
                break
        return lines

    def _remembered(self, statement: ir.Statement) -> Lines:
        """Keeps the lines of a statement that comes again, with the statement to hold its id."""
        if kept := self._kept.get(id(statement)):
            self.used |= kept[1]
            return kept[0]
        if id(statement) not in self._met:
            self._met.add(id(statement))
            return self._statement(statement)
        with self.tracking() as used:
            lines = self._statement(statement)
        self._kept[id(statement)] = lines, used, statement
        return lines

    def _statement(self, statement: ir.Statement) -> Lines:
        match statement:
            case ir.IfElse():
                return self.if_(statement)
            case ir.Return(value):
                return [f"return {self.text(value)}{self.END}" if value else f"return{self.END}"]
            case ir.Let():
                return [self.let(statement) + self.END]
            case ir.Assign(target, value):
                return [f"{self.text(target)} = {self.text(value)}{self.END}"]
            case ir.Do(action):
                return [self.text(action) + self.END]
            case ir.Switch():
                return self.switch(statement)
            case ir.Loop(head, body):
                return self.suite(f"for {self.text(head)}", body)
            case ir.Function():
                return self.function(statement)
            case _:
                assert_never(statement)

    def declaration(self, declared: ir.Declaration) -> str:
        """A function or constant, as it stands at the top level of a file."""
        if isinstance(declared, ir.Function):
            return "\n".join(self.function(declared))
        return "\n".join(self.constant(declared))

    def suite(self, head: str, body: ir.Block) -> Lines:
        """A head such as `if x`, and the indented block that belongs to it."""
        return [f"{head} {{", *indent(self.block(body), self.UNIT), "}"]

    def if_(self, branch: ir.IfElse) -> Lines:
        """An `if`. An `else` that holds only another is joined to it."""
        lines = self.suite(self.if_head(branch.condition), branch.then)
        match branch.otherwise:
            case ():
                return lines
            case (ir.IfElse() as inner,):
                first, *others = Printer.if_(self, inner)
                return [*lines[:-1], f"}} else {first}", *others]
            case otherwise:
                return lines[:-1] + self.suite("} else", otherwise)

    def if_head(self, condition: Expr) -> str:
        """All of an `if` that stands before its block."""
        return f"if {self.text(condition)}"

    def names_from(self, home: Home) -> list[str]:
        """The names that this file has used from another file of the package."""
        return sorted(s.name for s in self.used if s.home is home and home is not self.home)

    @abstractmethod
    def let(self, let: ir.Let) -> str:
        """A local's declaration, less what ends a statement."""

    @abstractmethod
    def switch(self, switch: ir.Switch) -> Lines:
        """A `switch` or `match`, in which no case falls through."""

    @abstractmethod
    def lambda_(self, function: ir.Lambda) -> str:
        """A function as a value."""

    @abstractmethod
    def function(self, function: ir.Function) -> Lines:
        """A named function, with its comment."""

    @abstractmethod
    def constant(self, constant: ir.Global) -> Lines:
        """A value at the top of a file, with its comment."""

    @abstractmethod
    def imports(self) -> list[list[str]]:
        """The imports for the symbols used so far, in groups."""

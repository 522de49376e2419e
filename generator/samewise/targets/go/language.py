"""Go's choices, types and literals."""

import functools

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Home, Level, Symbol
from samewise.codegen.forms import Operators
from samewise.codegen.language import Style, is_op
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.codegen.tapes import TapeLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import Comparison, Kind, kind_names
from samewise.ir.contract import Contract
from samewise.regex.parser import is_plain
from samewise.regex.routes import Route
from samewise.regex.tree import Term
from samewise.support.graphs import components
from samewise.support.identifiers import word_set
from samewise.support.json import Json
from samewise.targets.go import patterns
from samewise.targets.go.names import EXTRAS, REST, GoNames
from samewise.targets.go.spellings import SPELLINGS

_PACKAGES = word_set(
    "cmp encoding encoding/base64 encoding/hex encoding/json fmt math math/big math/bits reflect "
    "regexp slices sort strconv strings sync time unicode/utf8 unicode/utf16"
)
_POOLED = {f"read{name}": f"optional{name}" for name in ("String", "Bool", "Number", "Int")}
_ZEROS = {
    "string": '""',
    "boolean": "false",
    "null": "nil",
    "date-time": "DateTime{}",
    "timestamp": "time.Time{}",
    "date": "Date{}",
    "uuid": '""',
}


class Go(TapeLanguage):
    """Checks run on a tape of tokens. Only then is the model built from it."""

    STYLE = Style(
        Reading.AFTER_CHECKS,
        "text",
        most_compared=4,
        most_fetched=0,
        tests_kind_before=("comparing", "looking up"),
        exceptions=False,
        selects=False,
    )
    RUNTIME = Runtime(
        "go",
        "values.go codec.go tape.go scanner.go findings.go report.go predicates.go matcher.go "
        "readers.go writer.go natives.go rules.go macros.go times.go",
        tokens=r"""//.*|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|(\w+)""",
        # An exported method belongs to its type. Any other is kept only if it is called.
        declares=r"(?m)^func \(\w+ \*?(\w+)[^)]*\) [A-Z]|^func \([^)]*\) (\w+)"
        r"|^(?:func|type|var|const) (\w+)|^\t((?:kind|form)[A-Z]\w+)",
        preamble=r"(?://.*\n)*package |import ",
        library={p.split("/")[-1]: p for p in _PACKAGES},
        library_use=r"(?<![\w.])([a-z]\w+)\.[A-Z]",
    )
    OPERATORS = Operators({}, dict.fromkeys("!*&-", Level.UNARY), {})
    SPELLINGS = SPELLINGS
    KEYWORDS = word_set(
        "break case chan const continue default defer else fallthrough for func go goto if import "
        "interface map package range return select struct switch type var any append bool err "
        "error false float64 int64 len new nil samewise string true uint64"
    )

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract)
        self.names = GoNames(contract)
        self._ids = {definition.name: type_id for type_id, definition in self.types.items()}
        cycles = components(self.types, self._held_by_value)
        self._cycle = {type_id: index for index, cycle in enumerate(cycles) for type_id in cycle}

    def _held_by_value(self, type_id: s.TypeId) -> list[s.TypeId]:
        body = self.types[type_id].body
        fields = body.fields if isinstance(body, s.Record | s.Tuple) else ()
        held = [body.item] if isinstance(body, s.Alias) else [f.shape for f in fields if f.required]
        return [shape.id for shape in held if isinstance(shape, s.Named)]

    def op(self, name: str, *args: Expr | str | int) -> Expr:
        """Go would do arithmetic on constants while compiling, and with more precision."""
        if name in ("add", "subtract", "multiply", "divide", "negate") and all(
            map(_is_fixed, args)
        ):
            args = (*args[:-1], super().op("computed", args[-1]))
        elif name.startswith("address nil") and args[0] == super().op("model"):
            return ir.M
        return super().op(name, *args)

    def zero(self, type_: Expr) -> Expr:
        if isinstance(type_, Symbol):
            match self.types[self._ids[type_.name]].body if type_.home is Home.MODELS else None:
                case s.Alias(item) | s.Enum(item):
                    return self.zero(self.type(item))
            return self.op("record", type_)
        zeros = (zero for name, zero in _ZEROS.items() if type_ == self.op(f"scalar_type {name}"))
        return ir.Literal(next(zeros, "0" if is_op(type_, "scalar_type") else "nil"))

    def raw_literal(self, text: str) -> Expr:
        is_plain = text.isascii() and text.isprintable() and "`" not in text and '"' in text
        return ir.Literal(f"`{text}`") if is_plain else self.literal(text)

    def field_text(self, owner: s.TypeId, field: s.Field) -> str:
        return self.names.fields(owner)[field.key]

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        is_record = isinstance(self.types[owner].body, s.Record)
        return self.op("field", model, ir.Literal(EXTRAS if is_record else REST))

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        return ir.Literal(self.names.variants(union)[variant])

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        shape = field.shape
        if not field.required:
            return "maybe" if s.admits_null(shape) else self.boxing(shape)
        # A struct cannot hold itself, though a schema may ask for that.
        looped = isinstance(shape, s.Named) and self._cycle[shape.id] == self._cycle[owner]
        return "pointer" if looped else "direct"

    def boxing(self, shape: s.Shape) -> str:
        if isinstance(body := self.body(shape), s.Alias):
            return self.boxing(body.item)
        nil = {s.ListOf: "nil list", s.MapOf: "nil map", s.AnyValue: "nil"}
        return nil.get(type(shape), "pointer")

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        holding = self.holding(owner, field)
        if holding == "maybe":
            return self.op("some", model)
        return self._pointer(model) if holding == "pointer" else model

    def slot_bytes(self, body: s.Body) -> int:
        if not isinstance(body, s.Record | s.Tuple | s.Union):
            return 0
        sizes = {s.ListOf: 24, s.AnyValue: 16, s.Nullable: 16}
        return sum(sizes.get(type(shape), 8) for shape in s.inner_shapes(body))

    def boxed(self, model: Expr, shape: s.Shape) -> Expr:
        return self._pointer(model) if self.boxing(shape) == "pointer" else model

    def _pointer(self, model: Expr) -> Expr:
        match model:
            case ir.Op(ir.Form("filled"), args):
                return self.op("fill", *args)
            case ir.Op(ir.Form("read"), (Symbol(name, Home.RUNTIME), value)) if name in _POOLED:
                return self.op("read", self.helper(_POOLED[name]), value)
            case _:
                return self.op("pointer_to", model)

    def start(self, owner: s.TypeId) -> ir.Block:
        """A record's reader is handed the struct to fill."""
        is_tuple = isinstance(self.types[owner].body, s.Tuple)
        return (ir.Let(ir.M, None, self.named(owner)),) if is_tuple else ()

    def store(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        place = self.field(ir.M, owner, field)
        match held := self.as_field(model, owner, field):
            case ir.Op(ir.Form("filled"), (filler, value, _)):
                return ir.Do(self.op("fill_field", place, filler, value))
        return ir.Assign(place, held)

    def finish(self, owner: s.TypeId) -> Expr:
        return ir.M

    def is_kind(self, value: Expr, kinds: Kind) -> Expr:
        flags: list[Expr] = [self.helper(f"kind{name.title()}") for name in kind_names(kinds)]
        if not flags:
            return ir.FALSE
        mask = functools.reduce(lambda left, right: self.op("either_kind", left, right), flags)
        return self.op("is_kind", value, mask)

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        if (kind, op, limit) == (Kind.STRING, ">=", 1):
            return self.op("!=", self.op("text", value), "")
        return super().size(value, kind, op, limit)

    def native_pattern(self, pattern: Term) -> tuple[Route, Expr | None]:
        route, table = super().native_pattern(pattern)
        if table or not is_plain(pattern):
            return route, table
        return Route.NATIVE, self.op("matcher regexp", ir.Literal(patterns.for_regexp(pattern)))

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if isinstance(shape, s.Named):
            return Symbol(self.names.values[shape.id][value], Home.MODELS)
        if value is None:
            return ir.Literal("nil", self.type(shape))
        if type(value) is int:
            return ir.Literal(str(value), self.type(shape))
        return self.op("negative_zero") if repr(value) == "-0.0" else self.literal(value)

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        if self.type(source) == self.type(target):
            return value
        if isinstance(value, ir.Literal) and value.type and target == s.ANY:
            value = self.op("cast", value.type, value)
        return self.op("cast", self.type(target), value)


def _is_fixed(operand: Expr | str | int) -> bool:
    if isinstance(operand, ir.Op):
        return is_op(operand, "cast") and _is_fixed(operand.args[1])
    return isinstance(operand, ir.Literal) or (
        isinstance(operand, Symbol) and operand.home is Home.MODELS
    )

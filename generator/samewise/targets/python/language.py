"""Python's choices, types and literals."""

import functools
import keyword
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Home, Level, Symbol
from samewise.codegen.forms import Operators
from samewise.codegen.language import CodecParts, Style
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.codegen.text import quoted
from samewise.codegen.unions import Inner, UnionLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import NUMBER, Kind, Value
from samewise.ir.contract import Contract
from samewise.regex import matcher
from samewise.regex.printer import ASCII_CLASSES, ECMASCRIPT, Engine, spell
from samewise.regex.routes import Route, route
from samewise.regex.tree import Term
from samewise.support.identifiers import snake, word_set
from samewise.support.json import Json
from samewise.targets.python.names import EXTRAS, PythonNames
from samewise.targets.python.spellings import SPELLINGS

TABLES, MODELS = Symbol("_TABLES", Home.CODEC), Symbol("_MODELS", Home.CODEC)
_MOST_OPTIONAL_SLOTS = 24
_FROM = {
    "collections.abc": "Callable Hashable Iterable Iterator Mapping Sequence",
    "dataclasses": "Field dataclass field fields",
    "enum": "Enum IntEnum StrEnum",
    "fractions": "Fraction",
    "bisect": "bisect_right",
    "collections": "deque",
    "typing": "Any Final Generic Literal SupportsIndex TYPE_CHECKING TypeAlias TypeVar",
    "uuid": "UUID",
}
_LIBRARY = {name: module for module, names in _FROM.items() for name in names.split()}


_RE = Engine(
    code_point=lambda c: ECMASCRIPT.code_point(c) if c < 65536 else f"\\U{c:08x}",
    # Before 3.14, \B does not match in an empty string.
    edges={"start": "^", "end": "\\Z", "boundary": "\\b", "inside": "(?!\\b)"},
    classes=ASCII_CLASSES,
    unsafe='"',
)


class Python(UnionLanguage):
    """One pass checks a parsed value and builds its dataclasses."""

    STYLE = Style(
        Reading.FUSED,
        "values",
        most_compared=3,
        most_fetched=None,
        tests_kind_before=("looking up",),
        inlines_objects=True,
        statement_lambdas=False,
        declares_in_order=True,
    )
    RUNTIME = Runtime(
        "python",
        "values.py text.py with_orjson.py findings.py report.py predicates.py matcher.py "
        "frameworks.py codec.py natives.py rules.py times.py classes.py",
        tokens=r'"""(?:[^\\]|\\[\s\S])*?"""|"(?:[^"\\\n]|\\.)*"|#.*|\.\w+|(f"[^"\n]*"|\w+)',
        declares=r"(?m)^(?:def|class) (\w+)|^(\w+)(?=: | = )",
        preamble=r'"""|import |from ',
        borrowed=(Path(matcher.__file__),),
        library=_LIBRARY
        | {name: name for name in word_set("datetime importlib json math re sys threading")},
    )
    OPERATORS = Operators(
        {"if": Level.SELECT, "and": Level.AND, "|": Level.SUM}
        | dict.fromkeys(("is", "is not", "in", "not in"), Level.COMPARISON),
        {"-": Level.UNARY},
        {"is": "is not", "in": "not in"},
    )
    SPELLINGS = SPELLINGS
    KEYWORDS = word_set(
        "abs all any bool dict float int isinstance len list max min str sum tuple type models"
    ) | {*keyword.kwlist, TABLES.name, MODELS.name}

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract)
        self.names = PythonNames(contract)

    @functools.cached_property
    def _hidden(self) -> set[str]:
        """The names that models.py gives to types and fields, and so cannot import."""
        records = (i for i, d in self.types.items() if isinstance(d.body, s.Record))
        fields = {name for type_id in records for name in self.names.fields(type_id).values()}
        return fields | self.contract.names

    def scalar_type(self, name: s.ScalarName) -> Expr:
        if name not in s.NATIVES:
            return super().scalar_type(name)
        return self.op(
            f"scalar_type {name}", self.imported("UUID" if name == "uuid" else "datetime")
        )

    def imported_type(self, imported: s.Import) -> Expr:
        return super().imported_type(replace(imported, package=f"_{imported.package}"))

    def imported(self, name: str) -> Symbol:
        """A name from the standard library, which the schema may use too."""
        return replace(self.helper(name), name=f"_{name}" if name in self._hidden else name)

    def function_name(self, words: str) -> str:
        return f"_{snake(words)}"

    def constant_name(self, words: str) -> str:
        return self.function_name(words).upper()

    def variable_name(self, words: str) -> str:
        return snake(words)

    def literal(self, value: Json) -> Expr:
        return ir.Literal(quoted(value) if isinstance(value, str) else repr(value))

    def kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        scalars = (Kind.BOOLEAN, s.BOOLEAN), (Kind.INTEGER, s.INTEGER), (NUMBER, s.NUMBER)
        containers = (Kind.ARRAY, s.ListOf(s.ANY)), (Kind.OBJECT, s.MapOf(s.ANY))
        return [*scalars, (Kind.STRING, s.STRING), *containers]

    def tuple_types(self, body: s.Tuple, item_type: Inner) -> list[Expr]:
        items = [item_type(field.shape) for field in body.fields]
        lengths = range(sum(field.required for field in body.fields), len(items))
        rest = [self.op("more_items", item_type(body.extras))] if body.extras else []
        rows = [*(items[:length] for length in lengths), items + rest]
        return [self.op("tuple_type" if row else "tuple_type empty", *row) for row in rows]

    def prologue(self, body: ir.Block) -> ir.Block:
        return (ir.Let(ir.X, None, self.op("parsed_type")),) if ir.uses(body, ir.X) else ()

    def field_text(self, owner: s.TypeId, field: s.Field) -> str:
        return self.names.fields(owner)[field.key]

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        return self.op("field", model, ir.Literal(EXTRAS))

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        unset = s.admits_null(field.shape) and not field.required
        return "unset" if unset else super().holding(owner, field)

    def by_table(self, record: s.Record) -> bool:
        """Documents set few of a wide record's fields. Without slots, the others cost nothing."""
        return sum(not field.required for field in record.fields) > _MOST_OPTIONAL_SLOTS

    def outermost(self, function: Symbol) -> Expr:
        """A check or reader as it is called from outside, with a fresh memory if it needs one."""
        remembering = self.op("call", self.helper("with_memory"), function)
        return remembering if self.contract.memoized else function

    def codec(self, shape: s.Shape, parts: CodecParts) -> Expr:
        assert parts.reader
        functions = map(self.outermost, (parts.reader, parts.check))
        return self.op("call", self.helper("Codec"), *functions, parts.name, TABLES)

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        if wanted.kind != NUMBER:
            return self.op("is", value, self.literal(wanted.json))
        could_be_boolean = self.is_kind(value, Kind.BOOLEAN) if wanted.json in (0, 1) else ir.FALSE
        return ir.every([ir.negate(could_be_boolean), super().is_literal(value, wanted)])

    def native_pattern(self, pattern: Term) -> tuple[Route, Expr | None]:
        return route(pattern), self.op("regex", ir.Literal(f'r"{spell(pattern, _RE)}"'))

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if isinstance(shape, s.Named):
            member = ir.Literal(self.names.constants(shape.id)[value])
            return self.op("field", self.named(shape.id), member)
        return self.literal(value)

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        changes = (source, target) == (s.INT64, s.NUMBER) or isinstance(source, s.Const)
        changes = changes and not s.is_open_enum(self.body(target))
        return self.op("call", self.type(target), value) if changes else value

    def common_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        return len({self.field_text(*pair) for pair in fields}) == 1

"""TypeScript's choices, types and literals."""

import functools
from collections.abc import Sequence

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Level, Symbol
from samewise.codegen.forms import Operators
from samewise.codegen.language import CodecParts, Style
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.codegen.unions import Inner, UnionLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import Comparison, Kind, Value
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.regex.routes import Route, route
from samewise.regex.tree import Chars, Edge, Term, needs_backtracking, walk
from samewise.support.identifiers import word_set
from samewise.support.json import SAFE_MAX, Json
from samewise.targets.typescript import TARGET, literals
from samewise.targets.typescript.spellings import SPELLINGS

_FITTING = Symbol("f")
_INHERITED = word_set(
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf "
    "__proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"
)
"""The keys that read as present on every object."""


class TypeScript(UnionLanguage):
    """The parsed value is the model, once it has passed its checks."""

    STYLE = Style(Reading.IN_PLACE, None, most_compared=4, most_fetched=12, reader_verb="fit")
    RUNTIME = Runtime(
        "typescript",
        "values.ts text.ts findings.ts report.ts predicates.ts matcher.ts fitting.ts natives.ts "
        "codec.ts rules.ts times.ts",
        tokens=r"/\*[\s\S]*?\*/|(?<== )/(?:[^/\\\n]|\\.)+/|//.*"
        r"""|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?<!\.)\.\w+|(\w+)""",
        declares=r"(?m)^(?:export |declare )?(?:function|class|const|type|interface) (\w+)",
        preamble=r"import ",
        library={},
    )
    OPERATORS = Operators(
        {"??": Level.SELECT, "|": Level.SUM}
        | dict.fromkeys(("===", "!==", "as"), Level.COMPARISON),
        {"-": Level.UNARY},
        {"===": "!=="},
    )
    SPELLINGS = SPELLINGS
    KEYWORDS = TARGET.reserved_packages | word_set(
        "arguments await eval implements interface let package private protected public static "
        "undefined yield models rules decode decodeInput encode encodeOutput validate decide"
    )
    LOCALS = (*UnionLanguage.LOCALS, _FITTING)

    def op(self, name: str, *args: Expr | str | int) -> Expr:
        if name == "index" and not isinstance(args[1], str | int):
            args = (args[0], _as_number(args[1]) or args[1])
        return super().op(name, *args)

    def literal(self, value: Json) -> Expr:
        return ir.Literal(literals.literal(value))

    def key(self, text: str) -> Expr:
        return ir.Literal(literals.literal_key(text))

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        return local if ir.uses(body, local) else Symbol(f"_{local.name}")

    def reader_signature(self, variant: str, shape: s.Shape, body: ir.Block) -> Expr:
        return self.op("reader_signature", self.parameter(_FITTING, body))

    @functools.cached_property
    def _hides_date(self) -> bool:
        return "Date" in self.contract.names

    def scalar_type(self, name: s.ScalarName) -> Expr:
        is_hidden = name == "date-time" and self._hides_date
        return self.op("scalar_type global_date") if is_hidden else super().scalar_type(name)

    def kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        numbers = (Kind.INTEGER, s.NUMBER), (Kind.INTEGER, s.INT64)
        containers = (Kind.ARRAY, s.ListOf(s.ANY)), (Kind.OBJECT, s.MapOf(s.ANY))
        return [(Kind.BOOLEAN, s.BOOLEAN), *numbers, (Kind.STRING, s.STRING), *containers]

    def tuple_types(self, body: s.Tuple, item_type: Inner) -> list[Expr]:
        items = [
            item_type(f.shape) if f.required else self.op("optional_item", item_type(f.shape))
            for f in body.fields
        ]
        rest = [self.op("more_items", item_type(body.extras))] if body.extras else []
        return [self.op("tuple_type", *items, *rest)]

    def field_name(self, owner: s.TypeId, field: s.Field) -> Expr:
        return self.key(field.key)

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        if field.key in _INHERITED and not field.required:
            return self.op("own_field", model, field.key)
        if literals.key(field.key) == field.key:
            return self.op("field", model, ir.Literal(field.key))
        return self.op("field quoted", model, field.key)

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        nullable = s.admits_null(field.shape) and not field.required
        return "nullable" if nullable else super().holding(owner, field)

    def codec(self, shape: s.Shape, parts: CodecParts) -> Expr:
        given: tuple[Expr | None, ...] = (
            parts.check,
            parts.reader,
            ir.TRUE if parts.always_reads else None,
            ir.TRUE if parts.always_reads and "date-time" in self.contract.natives else None,
        )
        return self.op("codec", self.type(shape), *(part for part in given if part))

    def has(self, value: Expr, key: str) -> Expr:
        return self.op("has inherited" if key in _INHERITED else "has", value, key)

    def has_member(self, value: Expr, key: str) -> Expr:
        return self.op("has unknown", value, key)

    def value_set(self, values: Sequence[Value]) -> Expr:
        return self.op("value_set", self.literal([value.json for value in values]))

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        exact, units = super().size(value, kind, op, limit), self.op("size array", value)
        if kind != Kind.STRING:
            return exact
        if limit <= (op == ">="):
            return self.op(op, units, limit)
        # A code point is one or two UTF-16 units, so the length often settles it.
        return ir.some([self.op(op, units, limit if op == "<=" else 2 * limit), exact])

    def native_pattern(self, pattern: Term) -> tuple[Route, Expr | None]:
        source, terms = spell(pattern, ECMASCRIPT) or "(?:)", list(walk(pattern))
        spans = (span for term in terms if isinstance(term, Chars) for span in term.ranges)
        # With `u`, V8 remembers a choice for each character that a loop takes.
        is_wide = any(high > 0xFFFF or low < 0xD800 < high for low, high in spans)
        if Edge("inside") in terms:  # V8 would also find it inside a surrogate pair.
            return Route.BACKTRACKER if needs_backtracking(pattern) else Route.AUTOMATON, None
        is_wide = is_wide or any(term == Chars(()) for term in terms)
        found = route(pattern, lambda loop: not is_wide and loop.least <= 1 and loop.most is None)
        return found, ir.Literal(f"/{source}/{'u' * is_wide}")

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if type(value) is int and self._is_bigint(shape):
            return ir.Literal(f"{value}n")
        if type(value) is int and abs(value) > SAFE_MAX:  # The output's check will refuse it.
            return ir.Literal(str(value))
        return self.literal(value)

    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        if target == s.INT64 and not self._is_bigint(source):
            return self.op("to_bigint", value)
        if source != s.INT64 or self._is_bigint(target):
            return value
        return _as_number(value) or (value if target == s.ANY else self.op("to_number", value))

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        first, second = _as_number(left), _as_number(right)
        return (first, second, s.NUMBER) if first and second else (left, right, shape)

    def common_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        return True

    def _is_bigint(self, shape: s.Shape) -> bool:
        body = self.body(shape)
        if isinstance(body, s.Alias):
            return self._is_bigint(body.item)
        return self.type(shape) == self.type(s.INT64)


def _as_number(whole: Expr) -> Expr | None:
    """A bigint as a plain number, where it is sure to be a safe one."""
    match whole:
        case ir.Op(ir.Form("to_bigint"), (number,)):
            return number
        case ir.Literal(text) if text.endswith("n") and abs(int(text[:-1])) <= SAFE_MAX:
            return ir.Literal(text[:-1])
        case _:
            return None

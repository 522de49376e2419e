"""Java's choices, types and literals."""

import json
from collections import Counter
from collections.abc import Sequence

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Home, Level, Symbol
from samewise.codegen.forms import Operators
from samewise.codegen.language import Style, is_op
from samewise.codegen.nominal import MOST_COUNTED, NominalLanguage
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import in_ascii
from samewise.support.json import Json
from samewise.targets.java import KEYWORDS, TARGET
from samewise.targets.java.names import JavaNames
from samewise.targets.java.spellings import SPELLINGS

T, W, B = map(Symbol, "twb")
"""The tape, the writer and a builder."""

_PACKAGES = {
    "java.lang": "Character Class Exception Integer Math RuntimeException StringBuilder "
    "System Throwable",
    "java.lang.invoke": "MethodHandles VarHandle",
    "java.math": "BigDecimal BigInteger MathContext RoundingMode",
    "java.nio": "ByteBuffer ByteOrder",
    "java.nio.charset": "CharacterCodingException StandardCharsets",
    "java.time": "DateTimeException Instant LocalDate LocalDateTime OffsetDateTime ZoneOffset",
    "java.time.format": "DateTimeFormatter DateTimeParseException",
    "java.util": "ArrayDeque ArrayList Arrays Collections Comparator HashMap HashSet LinkedHashMap "
    "List Locale Map Objects Optional Set StringJoiner TreeMap TreeSet UUID",
    "java.util.function": "BooleanSupplier Function Predicate Supplier",
    "java.util.regex": "Matcher Pattern",
}
_GENERIC = ("list_type", "map_type", "held_type", "codec_type", "lazy_type", "null")
_PRIMITIVE = (
    *("field", "beneath", "length", "to_double", "add", "subtract", "multiply", "divide"),
    *("add_int", "subtract_int", "multiply_int", "divide_int", "remainder_int", "count_true"),
)
"""The operations whose numbers and booleans are never boxed."""
_LONGEST_CONSTANT = 10_000
"""A constant holds 65,535 bytes, and a character takes up to six."""
_MOST_LISTED = 100


class Java(NominalLanguage):
    """Checks run on a tape of tokens. Builders then make the model from it."""

    STYLE = Style(
        Reading.AFTER_CHECKS,
        "calls",
        most_compared=2,
        most_fetched=0,
        tests_kind_before=("comparing", "looking up"),
        shadows=False,
    )
    RUNTIME = Runtime(
        "java",
        "JsonValue.java Maybe.java DateTime.java Uuid.java Violation.java ValidationException.java "
        "EvaluationException.java DecodeOptions.java JsonCodec.java JsonScanner.java JsonTape.java "
        "JsonReport.java JsonSupport.java JsonPatterns.java JsonWriter.java JsonRules.java "
        "JsonTimes.java",
        tokens=r"""//.*|/\*(?s:.*?)\*/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)+'|([\w(=;]+)""",
        declares=r"(?m)^(?:public )?(?:final class|sealed interface|record) (\w+)",
        preamble=r"package |import ",
        library={name: package for package, names in _PACKAGES.items() for name in names.split()},
        divided=r"(?s)/\*\*.*?\*/\nfinal class \w+ \{\n",
        declares_member=r"\A[^(=;]*?(?:interface (\w+)|(\w+)\(|(RFC_3339|SPAN|QUIET) =)",
    )
    OPERATORS = Operators(
        {"instanceof": Level.COMPARISON},
        dict.fromkeys(("!", "-", "(double) ", "({1}) "), Level.UNARY),
        {},
    )
    SPELLINGS = SPELLINGS
    KEYWORDS = KEYWORDS | {"yield"}
    LOCALS = (*NominalLanguage.LOCALS, T, W, B)

    def __init__(self, contract: Contract) -> None:
        self.java_names = JavaNames(contract)
        super().__init__(contract, self.java_names)
        homes = {(d.imported or d).name: d.imported for d in self.types.values()}
        homes |= dict.fromkeys(TARGET.reserved_types)
        everywhere = {((d.imported or d).name, d.imported) for d in self.types.values()}
        self._namesakes = Counter(name for name, _ in everywhere | {*homes.items()})

    def op(self, name: str, *args: Expr | str | int) -> Expr:
        base, first = name.partition(" ")[0], args[0] if args else None
        if base in _GENERIC and args:
            args = tuple(map(self.boxed_type, args))
        elif base in ("read", "write") and isinstance(first, Symbol) and first.home is Home.RUNTIME:
            name = f"{base} helper"
        elif base == "==" and isinstance(args[1], str):
            name = "equals"
        elif base in ("string_set", "missing") and len(args) > _MOST_LISTED:
            start = base == "missing"
            args = (*args[:start], super().op("packed", json.dumps(args[start:])))
        elif base in ("list", "map"):
            assert isinstance(first, ir.Op)
            is_nested = base == "list" and len(args) > 1 and not is_op(first.args[0], "boxed_type")
            name, args = "list nested" if is_nested else name, (first.args[0], *args[1:])
        return super().op(name, *args)

    def boxed_type(self, type_: Expr | str | int) -> Expr:
        assert not isinstance(type_, str | int)
        if isinstance(type_, ir.Op) and type_.form.text in ("long", "double", "boolean"):
            return super().op(f"boxed_type {type_.form.text}")
        return type_

    def function_name(self, words: str) -> str:
        return super().function_name(in_ascii(words))

    def variable_name(self, words: str) -> str:
        return self.function_name(words)

    @staticmethod
    def codec_name(type_name: str) -> str:
        return f"of{type_name}"

    def _named(self, type_id: s.TypeId) -> Symbol:
        """Java has no alias, so an imported type has the name that its owner gives it."""
        if not (home := self.types[type_id].imported):
            return super()._named(type_id)
        if self._namesakes[home.name] > 1:
            return Symbol(f"{home.reference}.{home.name}", Home.MODELS)
        return Symbol(home.name, Home.PACKAGE, home.reference)

    def literal(self, value: Json) -> Expr:
        """In ASCII, as javac reads a file in the platform's encoding."""
        if not isinstance(value, str):
            return super().literal(value)
        if len(value) <= _LONGEST_CONSTANT:
            return ir.Literal(json.dumps(value).replace("\x7f", "\\u007f"))
        starts = range(0, len(value), _LONGEST_CONSTANT)
        return self.op("long_text", *(value[at : at + _LONGEST_CONSTANT] for at in starts))

    def double(self, number: int | float) -> Expr:
        return self.literal(number if abs(number) < 2**31 - 1 else float(number))

    def numbers(self, numbers: Sequence[int]) -> Expr:
        return self.literal(" ".join(str(min(n, MOST_COUNTED)) for n in numbers))

    # Models

    def slot_bytes(self, body: s.Body) -> int:
        return 4 * len(body.fields) if isinstance(body, s.Record | s.Tuple) else 0

    def start(self, owner: s.TypeId) -> ir.Block:
        named = self.named(owner)
        return (ir.Let(B, self.op("builder", named), self.op("builder_type", named)),)

    def store(self, owner: s.TypeId, field: s.Field, model: Expr) -> ir.Statement:
        held = self.as_field(model, owner, field)
        return ir.Do(self.op("set", B, self.field_name(owner, field), held))

    def finish(self, owner: s.TypeId) -> Expr:
        return self.op("build", B)

    def make_record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        chain = self.op("builder", self.named(owner))
        for value in values:
            chain = self.op("member_of", chain, value)
        return self.op("build", chain)

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        """As the builder's setter takes it."""
        if not isinstance(field.shape, s.Nullable):
            return model
        return self.op("or_null" if field.required else "maybe", model)

    def boxed(self, model: Expr, shape: s.Shape) -> Expr:
        return self.op("some", model)

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        if wrapper := self.java_names.wrapper(union, variant):
            return self.op("member_of", self.named(union), ir.Literal(wrapper))
        return self.type(variant)

    def variant_value(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        held = super().variant_value(model, union, variant)
        return self.op("beneath", held) if self.java_names.wrapper(union, variant) else held

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        if self.java_names.wrapper(union, variant):
            return self.op("wrapped alias", self.variant_name(union, variant), model)
        return model

    # Values in rules

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        match self.body(shape) or shape, shape:
            case s.Enum() as enum, s.Named(type_id) if self.java_names.has_constants(enum):
                name = ir.Literal(self.names.constants(type_id)[value])
                return self.op("member_of", self.named(type_id), name)
            case s.Enum(base), s.Named(type_id):
                return self.as_named(self.constant(value, base), type_id)
            case s.Nullable(item), _:
                return self.op("null typed", self.type(item))
            case _ if value is None:
                return self.op("null_value")
            case s.Scalar("uint64") | s.Const(_, s.Scalar("uint64")), _:
                return self.op("big", str(value))
            case s.Scalar("number") | s.Const(_, s.Scalar("number")), _:
                return self.literal(float(str(value)))
        return ir.Literal(f"{value}L") if type(value) is int else self.literal(value)

    def equal(self, left: Expr, right: Expr, shape: s.Shape, variants: str) -> Expr:
        """`==` would compare two boxes, or two objects, by identity."""
        is_primitive = self.boxed_type(self.type(shape)) != self.type(shape)
        if is_primitive and any(
            isinstance(x, ir.Literal) or is_op(x, *_PRIMITIVE) for x in (left, right)
        ):
            return self.op("==", left, right)
        return self.op("equals" if shape == s.STRING else "is_same", left, right)

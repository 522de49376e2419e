"""Java's types and literals."""

import json
from collections import Counter
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import CallOps, WrapperOps
from samewise.code.forms import Operators
from samewise.code.nodes import Expr, Home, Level, Symbol
from samewise.code.operations import Groups
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.types import ScalarType
from samewise.emit.type_systems.wrappers import WrapperLanguage
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.ir.tags import lax_tags
from samewise.support.identifiers import in_ascii
from samewise.support.json import Json
from samewise.targets.java import KEYWORDS, TARGET
from samewise.targets.java.names import JavaNames, fits_an_enum
from samewise.targets.java.operations import PRIMITIVES, JavaModelOps
from samewise.targets.java.spellings import SPELLINGS

MOST_SLOTS = 250
"""A struct whose fields take this many parameter slots is no record, but keeps them by number."""
T, W, B = map(Symbol, "twb")
"""The tape, the writer and a builder."""

_PACKAGES = {
    "java.lang": "CharSequence Character Class Exception Integer Math RuntimeException "
    "StringBuilder System Throwable",
    "java.lang.invoke": "MethodHandles VarHandle",
    "java.math": "BigDecimal BigInteger",
    "java.nio": "ByteBuffer ByteOrder",
    "java.nio.charset": "CharacterCodingException StandardCharsets",
    "java.time": "DateTimeException Instant LocalDate LocalDateTime OffsetDateTime ZoneOffset",
    "java.time.format": "DateTimeFormatter DateTimeParseException",
    "java.util": "ArrayDeque ArrayList Arrays Base64 Collections Comparator HashMap HashSet "
    "LinkedHashMap List Locale Map Objects Optional Set StringJoiner TreeMap TreeSet UUID",
    "java.util.function": "BooleanSupplier Function Predicate Supplier",
    "java.util.regex": "Matcher Pattern",
}
_LONGEST_CONSTANT = 10_000
"""A constant holds 65,535 bytes, and a character takes up to six."""


class Java(WrapperLanguage):
    """Records have builders, and a union is a sealed interface."""

    OPERATIONS: ClassVar[Groups] = (JavaModelOps, CallOps)
    RUNTIME = Runtime(
        "java",
        TARGET.comment,
        runtime_files(
            "java",
            "JsonValue.java Maybe.java DateTime.java Uuid.java Bytes.java Violation.java "
            "ValidationException.java EvaluationException.java DecodeOptions.java "
            "JsonCodec.java JsonScanner.java JsonTape.java JsonReport.java JsonSupport.java "
            "JsonEquality.java JsonPatterns.java JsonWriter.java JsonDoubles.java "
            "JsonDecimals.java JsonRules.java JsonArithmetic.java JsonTimes.java",
        ),
        {name: package for package, names in _PACKAGES.items() for name in names.split()},
    )
    OPERATORS = Operators(
        {"instanceof": Level.COMPARISON},
        dict.fromkeys(("!", "-", "(double) ", "({1}) "), Level.UNARY),
        {},
    )
    SPELLINGS = SPELLINGS
    KEYWORDS = KEYWORDS | {"yield"}
    LOCALS = (*WrapperLanguage.LOCALS, T, W, B)
    names: JavaNames

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract, JavaNames(contract))
        homes = {(d.imported or d).name: d.imported for d in self.types.values()}
        homes |= dict.fromkeys(TARGET.reserved_types)
        homes |= dict.fromkeys(TARGET.http_types if contract.http else ())
        homes |= dict.fromkeys(TARGET.channel_types if contract.descriptors else ())
        everywhere = {((d.imported or d).name, d.imported) for d in self.types.values()}
        self.lax_tags = lax_tags(self.types)
        self._namesakes = Counter(name for name, _ in everywhere | {*homes.items()})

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
            return ir.Literal(json.dumps(value).replace("\x7f", "\\u007f"), value=value)
        starts = range(0, len(value), _LONGEST_CONSTANT)
        return self.op(
            JavaModelOps.LONG_TEXT, *(value[at : at + _LONGEST_CONSTANT] for at in starts)
        )

    # Models

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        """As the builder's setter takes it."""
        if not isinstance(field.shape, s.Nullable):
            return model
        return self.op(JavaModelOps.OR_NULL if field.required else WrapperOps.TO_MAYBE, model)

    def built(self, builder: Expr, owner: s.TypeId) -> Expr:
        """The record that a builder has gathered, with any tag that its schema admits."""
        home = self.types[owner].imported
        is_lax = home.has_lax_tag if home else owner in self.lax_tags
        return self.op(JavaModelOps.BUILD_ANY_TAG if is_lax else JavaModelOps.BUILD, builder)

    def as_nullable(self, model: Expr, shape: s.Shape) -> Expr:
        return self.op(WrapperOps.SOME, model)

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        if wrapper := self.names.wrapper(union, variant):
            return self.op(WrapperOps.CONSTANT, self.named(union), ir.Literal(wrapper))
        return self.type(variant)

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        if self.names.wrapper(union, variant):
            return self.op(WrapperOps.WRAP["alias"], self.variant_name(union, variant), model)
        return model

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        match self.body(shape) or shape, shape:
            case s.Enum() as enum, s.Named(type_id) if fits_an_enum(len(enum.values)):
                member = ir.Literal(self.names.constants(type_id)[value])
                return self.op(WrapperOps.CONSTANT, self.named(type_id), member)
            case s.Enum(base), s.Named(type_id):
                return self.as_named(self.constant(value, base), type_id)
            case s.Nullable(item), _:
                return self.op(WrapperOps.TYPED_NULL, self.type(item))
            case _ if value is None:
                return self.op(WrapperOps.JSON_NULL)
            case s.Scalar("uint64") | s.Const(_, s.Scalar("uint64")), _:
                return self.op(JavaModelOps.BIG_INTEGER, str(value))
            case s.Scalar(name) | s.Const(_, s.Scalar(name)), _ if name in s.DOUBLES:
                return self.literal(float(str(value)))
        return ir.Literal(f"{value}L") if type(value) is int else self.literal(value)


def is_primitive(type_: Expr) -> bool:
    """Whether it is `long`, `double` or `boolean`."""
    return isinstance(type_, ScalarType) and type_.name in PRIMITIVES


def boxed_type(type_: Expr) -> Expr:
    """The type as a generic type's argument: a primitive's class, or any other type itself."""
    if isinstance(type_, ScalarType) and is_primitive(type_):
        return Java.speller().apply(JavaModelOps.BOXED_TYPE[type_.name], ())
    return type_

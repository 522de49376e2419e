"""What the shared emitters ask of a language: a table of spellings, and a few choices."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar
from typing import Literal as OneOf

from samewise.codegen import code as ir
from samewise.codegen.code import Expr, Form, Home, Symbol
from samewise.codegen.forms import FormParser, Operators
from samewise.codegen.plan import Reading
from samewise.codegen.runtime import Runtime
from samewise.codegen.text import quoted
from samewise.ir import shapes as s
from samewise.ir.checks import Comparison, Kind, Value, kind_names
from samewise.ir.contract import Contract
from samewise.regex import routes
from samewise.regex.routes import Route
from samewise.regex.tree import Term
from samewise.support.identifiers import camel
from samewise.support.json import Json

Spellings = Mapping[str, str | tuple[str, ...]]
"""By operation. A tuple is conditions of which one must hold. `name.variant` is a special case."""

_USUAL: Spellings = {
    **{op: f"{{0}} {op} {{1}}" for op in ("<", "<=", ">", ">=", "==", "!=")},
    **dict.fromkeys(("text", "number", "present_value", "solid_value", "widen", "common"), "{0}"),
    **dict.fromkeys(("as", "unsigned", "variant_value", "literal_type"), "{0}"),
    **dict.fromkeys(("built", "lent", "succeed"), "{0}"),
    "union": "{0} | {1}",
    "read": "{0}({1})",
    **dict.fromkeys(("cast", "variant"), "{1}"),
    "call": "{0}({1*})",
    "field": "{0}.{1}",
    "imported": "{0}.{1}",
    "member": "{0}[{1}]",
    "pair": "{0}: {1}",
    "increment": "{0}++",
    "add": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "{0} * {1}",
    "divide": "{0} / {1}",
    "negate": "-{0}",
    "join_text": "{0} + {1}",
}
_NO_OPERAND = ir.Literal("")


@dataclass(frozen=True, slots=True)
class Style:
    """The choices that suit a language. The emitters hold the logic for each."""

    reading: Reading
    writing: OneOf["text", "calls", "values"] | None
    """Whether a model is written as JSON text, or by calls to a writer of that, or as plain values,
    or is one already."""
    most_compared: int
    """Up to this many strings are compared one by one. More go in a set."""
    most_fetched: int | None
    """Up to this many members of an open object are looked up. Past it, a check visits all that
    the object has. With None they are always looked up."""
    reader_verb: str = "read"
    tests_kind_before: tuple[OneOf["comparing", "looking up"], ...] = ()
    """What cannot be done to a value until it is known to be a string."""
    inlines_objects: bool = False
    """Whether a small check of an object is worth writing in place of a call."""
    exceptions: bool = True
    """Whether a rule's errors are thrown. If not, they are returned."""
    selects: bool = True
    """Whether there is a conditional expression."""
    statement_lambdas: bool = True
    """Whether a lambda can hold statements."""
    declares_in_order: bool = False
    """Whether a file is run from the top, so that its codecs must follow their functions."""
    constants_last: bool = False
    """Whether its compiled patterns are too long to stand before the code."""
    blocks: bool = False
    """Whether an expression can declare a local."""
    shadows: bool = True
    """Whether a lambda's parameter may have the name of a local around it."""
    trusts_guards: bool = True
    """Whether a value that a test has vouched for can be taken with no error edge."""


class Language(ABC):
    """Spells one contract in one language."""

    STYLE: ClassVar[Style]
    RUNTIME: ClassVar[Runtime]
    OPERATORS: ClassVar[Operators]
    SPELLINGS: ClassVar[Spellings]
    KEYWORDS: ClassVar[frozenset[str]]
    """What no variable may be called, besides the runtime's helpers and imports."""
    LOCALS: ClassVar[tuple[Symbol, ...]] = (ir.V, ir.X, ir.K, ir.I, ir.R, ir.M)
    """The locals that spellings may name."""
    SELF: ClassVar[Symbol] = Symbol("self")
    """The model that a rule is about."""
    _forms: ClassVar[dict[str, tuple[Form, ...]]]
    _parsed: ClassVar[dict[tuple[str, str, bool], Form]]

    def __init_subclass__(cls) -> None:
        cls._forms, cls._parsed = {}, {}

    def __init__(self, contract: Contract) -> None:
        self.contract, self.types = contract, contract.types
        # A large contract asks for the same few operations again and again.
        self._made: dict[tuple[object, ...], tuple[Expr, object]] = {}
        self.named = functools.cache(self._named)

    # The table

    def forms(self, name: str) -> tuple[Form, ...]:
        """The spelling of `need pointer`: that of `need.pointer` if there is one, else `need`."""
        if name not in self._forms:
            base, *variants = name.split()
            table = {**_USUAL, **self.SPELLINGS}
            keys = [key for key in (*(f"{base}.{v}" for v in variants), base) if key in table]
            spelling = table[keys[0]] if keys else ()
            # With a NaN about, `not a < b` is not `a >= b`.
            negatable = "unordered" not in variants
            texts = [spelling] if isinstance(spelling, str) else spelling
            self._forms[name] = tuple(self._form(base, text, negatable) for text in texts)
        return self._forms[name]

    def _form(self, name: str, text: str, negatable: bool) -> Form:
        """Variants that are spelled alike share a Form, so that their operations are equal."""
        if (key := (name, text, negatable)) not in self._parsed:
            parser = FormParser(self.OPERATORS, self._named_in)
            self._parsed[key] = parser.parse(name, text, negatable=negatable)
        return self._parsed[key]

    def op(self, name: str, *args: Expr | str | int) -> Expr:
        """The operation, on operands that may be plain strings and counts."""
        key = name, *[arg if type(arg) is str else id(arg) for arg in args]
        if (made := self._made.get(key)) is None:
            # The operands are kept, so that no other object gets their ids.
            made = self._made[key] = self._operation(name, args), args
        return made[0]

    def _operation(self, name: str, args: tuple[Expr | str | int, ...]) -> Expr:
        operands = tuple(self.literal(arg) if isinstance(arg, str | int) else arg for arg in args)
        forms = self.forms(name)
        if not forms:
            raise LookupError(f"{type(self).__name__} has no spelling for {name!r}")
        if len(forms) == 1:
            return apply(forms[0], operands)
        return ir.some(apply(form, operands) for form in forms)

    def _named_in(self, spelling: str) -> set[Symbol]:
        words = self.RUNTIME.words(spelling)
        return self.RUNTIME.symbols(spelling) | {x for x in self.LOCALS if x.name in words}

    def helper(self, name: str) -> Symbol:
        """A name from the runtime or the standard library."""
        module = self.RUNTIME.library.get(name)
        return Symbol(name, Home.RUNTIME) if module is None else Symbol(name, Home.LIBRARY, module)

    # Names, types and literals

    def function_name(self, words: str) -> str:
        name = camel(words)
        return f"n{name}" if name[0].isdigit() else name

    def constant_name(self, words: str) -> str:
        return self.function_name(words)

    def variable_name(self, words: str) -> str:
        return camel(words)

    @staticmethod
    def codec_name(type_name: str) -> str:
        return f"{type_name}Codec"

    def body(self, shape: s.Shape) -> s.Body | None:
        return s.body_of(self.types, shape)

    def _named(self, type_id: s.TypeId) -> Symbol:
        return Symbol(self.types[type_id].name, Home.MODELS)

    def imported_type(self, imported: s.Import) -> Expr:
        package = Symbol(imported.package, Home.PACKAGE, imported.reference)
        return self.op("imported", package, ir.Literal(imported.name))

    @abstractmethod
    def type(self, shape: s.Shape) -> Expr: ...

    def literal(self, value: Json) -> Expr:
        return ir.Literal(quoted(value) if isinstance(value, str) else Value.of(value).text)

    def key(self, text: str) -> Expr:
        """A key in the literal of a map."""
        return self.literal(text)

    def raw_literal(self, text: str) -> Expr:
        """A string that is full of quotes."""
        return self.literal(text)

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        """The name for a parameter, which some compilers want marked if the body ignores it."""
        return local

    def reader_signature(self, variant: str, shape: s.Shape, body: ir.Block) -> Expr:
        return self.op(f"reader_signature {variant}", self.type(shape))

    def rule_signature(
        self, parameter: tuple[Expr, Expr] | None, returns: Expr, *, fallible: bool
    ) -> Expr:
        declared = [self.op("parameter", *parameter)] if parameter else []
        return self.op(f"rule_signature {'fallible' if fallible else 'sure'}", returns, *declared)

    def prologue(self, body: ir.Block) -> ir.Block:
        """What a check or reader has to declare before this body."""
        return ()

    def before_reading(self, shape: s.Shape, reader: Callable[[], Symbol]) -> ir.Block:
        """What a reader does first, to keep a model within the memory and stack that it may use."""
        return ()

    # Models

    def field_text(self, owner: s.TypeId, field: s.Field) -> str:
        return field.key

    def field_name(self, owner: s.TypeId, field: s.Field) -> Expr:
        return ir.Literal(self.field_text(owner, field))

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        return self.op("field", model, self.field_name(owner, field))

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        """Where a model keeps the members or items that have no field."""
        return model

    def holding(self, owner: s.TypeId, field: s.Field) -> str:
        """How a field holds a value that may be absent, as a variant of the spellings for it."""
        return "direct" if field.required else "optional"

    def boxing(self, shape: s.Shape) -> str:
        """The same for a value that may be null."""
        return "optional"

    def absent(self, owner: s.TypeId, field: s.Field) -> Expr:
        return self.op(f"absent {self.holding(owner, field)}")

    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        """A value that is present, as its field holds it."""
        return model

    def boxed(self, model: Expr, shape: s.Shape) -> Expr:
        """A value, as one that might have been null."""
        return model

    def runtime_reader(self, scalar: str) -> Symbol | None:
        """The helper that reads a scalar, or `any` JsonValue; None if `as` spells it in place."""
        forms = self.forms(f"reader {scalar}")
        return forms[0].symbols[0] if forms else None

    def runtime_writer(self, scalar: str) -> Symbol:
        return self.forms(f"writer {scalar}")[0].symbols[0]

    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        return self.type(variant)

    def variant_value(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        """What a union's model holds, which is this variant."""
        return self.op("variant_value", model, self.variant_name(union, variant))

    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        name = self.variant_name(union, variant)
        return self.op("variant", self.named(union), self.boxed(model, variant), name)

    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        """An enum's member or an alias's value, from the plain value beneath."""
        return self.op("cast", self.named(type_id), model)

    def by_table(self, record: s.Record) -> bool:
        """Whether the record is so wide that a table should drive its reader and writer."""
        return False

    @abstractmethod
    def codec(self, shape: s.Shape, parts: "CodecParts") -> Expr:
        """The value of a codec."""

    # Conditions on a parsed value

    def is_kind(self, value: Expr, kinds: Kind) -> Expr:
        return ir.some(self.op(f"is_{name}", value) for name in kind_names(kinds))

    def has(self, value: Expr, key: str) -> Expr:
        return self.op("has", value, key)

    def has_member(self, value: Expr, key: str) -> Expr:
        """As `has`, in a reader, where no type checker has seen that the value is an object."""
        return self.has(value, key)

    def is_literal(self, value: Expr, wanted: Value) -> Expr:
        """For null, a boolean or a number that a double holds exactly."""
        return self.op("==", value, self.literal(wanted.json))

    def value_set(self, values: Sequence[Value]) -> Expr:
        return self.op("value_set", f"[{','.join(value.text for value in values)}]")

    def bound(self, value: Expr, op: Comparison, limit: int | float) -> Expr:
        return self.op(op, self.op("number", value), self.literal(limit))

    def size(self, value: Expr, kind: Kind, op: Comparison, limit: int) -> Expr:
        return self.op(op, self.op(f"size {kind_names(kind)[0]}", value), limit)

    @abstractmethod
    def native_pattern(self, pattern: Term) -> tuple[Route, Expr | None]:
        """The pattern's route, and its constant for the language's own engine."""

    def numbers(self, numbers: Sequence[int]) -> Expr:
        """The items of a list of numbers."""
        return ir.Literal(", ".join(map(str, numbers)))

    def matcher(self, pattern: Term) -> tuple[Expr, str]:
        """A constant for the pattern, and the variant of `matches` that runs it."""
        route, native = self.native_pattern(pattern)
        if native and route is Route.NATIVE:
            return native, route
        program = routes.program(pattern)
        code, *sets = map(self.numbers, (program.code, *program.bounds))
        rows = (self.op("numbers", ends) for ends in sets)
        last = native if native and route is Route.NATIVE_IF_SHORT else program.slots
        return self.op(f"matcher {route}", code, last, *rows), route

    # Values in rules

    @abstractmethod
    def constant(self, value: Json, shape: s.Shape) -> Expr: ...

    @abstractmethod
    def convert(self, value: Expr, source: s.Shape, target: s.Shape) -> Expr:
        """The same value, held as the target holds it. It fits."""

    def owned(self, value: Expr, shape: s.Shape) -> Expr:
        """The value, such that it can be kept. In a language that lends, that may be a copy."""
        return value

    def make_record(self, owner: s.TypeId, keys: set[str], values: Sequence[Expr]) -> Expr:
        """A record with the fields of these keys, each given by a `field_value`."""
        return self.op("record" if values else "record empty", self.type(s.Named(owner)), *values)

    def equal(self, left: Expr, right: Expr, shape: s.Shape, variants: str) -> Expr:
        """For scalars, which may be null."""
        return self.op(f"== {variants}", left, right)

    def comparable(self, left: Expr, right: Expr, shape: s.Shape) -> tuple[Expr, Expr, s.Shape]:
        """Two operands, in the type that they are cheapest to compare in."""
        return left, right, shape

    def common(self, place: Expr, shape: s.Shape, own: s.Shape) -> Expr:
        """One variant's member, of its `own` shape, as the type that it has in all of them."""
        return place if s.native_name(shape) else self.op("common", place, self.type(shape))

    def common_field(self, fields: Sequence[tuple[s.TypeId, s.Field]]) -> bool:
        """Whether a member that every variant has can be read without asking which this is."""
        return False

    def zero(self, type_: Expr) -> Expr:
        """What a function of this type returns beside an error, where errors are returned."""
        return _NO_OPERAND


@dataclass(frozen=True, slots=True)
class CodecParts:
    """The functions that an entry's codec is made of. A language may need no reader or writer."""

    name: str
    check: Symbol
    reader: Symbol | None
    writer: Symbol | None
    always_reads: bool
    """Whether the reader has work to do even on a document with no very large number."""


def apply(form: Form, operands: tuple[Expr, ...]) -> Expr:
    """The operation, less the operands that its spelling leaves out."""
    shown = _shown(form, len(operands))
    if isinstance(shown, int):
        return operands[shown]
    if not all(shown):
        operands = tuple(
            x if kept else _NO_OPERAND for x, kept in zip(operands, shown, strict=True)
        )
    return ir.Op(form, operands)


@functools.cache
def _shown(form: Form, count: int) -> int | tuple[bool, ...]:
    """Which operands the form spells; or the one operand that is all of it."""
    holes = [piece for piece in form.pieces if isinstance(piece, ir.Hole)]
    if len(form.pieces) == len(holes) == 1 and not holes[0].part:
        return holes[0].index
    rest = min((hole.index for hole in holes if hole.part == "*"), default=count)
    return tuple(i >= rest or any(hole.index == i for hole in holes) for i in range(count))


def is_op(expr: Expr, *names: str) -> bool:
    return isinstance(expr, ir.Op) and expr.form.name in names

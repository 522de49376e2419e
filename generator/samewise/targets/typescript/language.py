"""TypeScript's types and literals."""

import functools
from functools import partial
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, TypeOps
from samewise.code.catalogue.strategies import StructuralOps
from samewise.code.forms import Operators
from samewise.code.nodes import Expr, Level, Symbol, TypeNode
from samewise.code.operations import Groups
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.types import options_of
from samewise.emit.type_systems.structural import ItemType, StructuralLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.ir.contract import Contract
from samewise.support.identifiers import word_set
from samewise.support.json import SAFE_MAX, Json
from samewise.targets.typescript import TARGET, literals
from samewise.targets.typescript.names import JsonNames
from samewise.targets.typescript.operations import CLASSES, TypeScriptModelOps
from samewise.targets.typescript.spellings import SPELLINGS

FITTING = Symbol("f")
"""The parameter of a reader that holds its options."""
INHERITED = word_set(
    "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString valueOf "
    "__proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"
)
"""The keys that read as present on every object."""


class TypeScript(StructuralLanguage):
    """The parsed value is the model, once it has passed its checks."""

    OPERATIONS: ClassVar[Groups] = (TypeScriptModelOps,)
    RUNTIME = Runtime(
        "typescript",
        TARGET.comment,
        runtime_files(
            "typescript",
            "values.ts decimal.ts numbers.ts doubts.ts survey.ts text.ts writer.ts findings.ts "
            "report.ts predicates.ts matcher.ts fitting.ts natives.ts bytes.ts withholding.ts "
            "decoding.ts parsed.ts json-schema.ts standard.ts codec.ts rules.ts decimal-rules.ts "
            "times.ts",
        ),
        {},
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
    LOCALS = (*StructuralLanguage.LOCALS, FITTING)
    FIELD_ACCESS = (SyntaxOps.FIELD, TypeScriptModelOps.QUOTED_FIELD)

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract, JsonNames(contract))

    def literal(self, value: Json) -> Expr:
        return self.shared_literal(literals.literal(value))

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        return local if ir.uses(body, local) else Symbol(f"_{local.name}")

    def _scalar_spelling(self, name: s.ScalarName) -> Expr:
        if name in CLASSES and CLASSES[name] in self._type_names:
            return self.op(TypeScriptModelOps.HIDDEN[CLASSES[name]])
        return self.op(TypeOps.SCALAR[name])

    @functools.cached_property
    def _type_names(self) -> set[str]:
        return self.contract.names

    def options(self, part: s.Shape | s.Body, item_type: ItemType) -> list[TypeNode]:
        found = super().options(part, item_type)
        if isinstance(part, s.AnyValue) and (wide := self.type(s.INT64)) in found:
            found.insert(found.index(wide) + 1, TypeNode(self.helper("JsonDecimal")))
        return found

    def _kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        numbers = (Kind.INTEGER, s.NUMBER), (Kind.INTEGER, s.INT64)
        containers = (Kind.ARRAY, s.ListOf(s.ANY)), (Kind.OBJECT, s.MapOf(s.ANY))
        return [(Kind.BOOLEAN, s.BOOLEAN), *numbers, (Kind.STRING, s.STRING), *containers]

    def _tuple_types(self, body: s.Tuple, item_type: ItemType) -> list[TypeNode]:
        optional = partial(self.op, TypeScriptModelOps.OPTIONAL_ITEM)
        items = [
            item_type(f.shape) if f.required else optional(item_type(f.shape)) for f in body.fields
        ]
        rest = [self.op(StructuralOps.MORE_ITEMS, item_type(body.extras))] if body.extras else []
        return [TypeNode(self.op(StructuralOps.TUPLE, *items, *rest))]

    def field_type(self, owner: s.TypeId, field: s.Field) -> TypeNode:
        own, extras = self.type(field.shape), s.record_of(self.types, owner).extras
        if field.guard is None or extras is None:
            return own
        # The parsed object is the model, so a member that fits no branch stays where it is.
        return self.union([*options_of(own), *options_of(self.type(extras))])

    def field_name(self, owner: s.TypeId, field: s.Field) -> Expr:
        return ir.Literal(literals.literal_key(field.key))

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        if field.key in INHERITED and not field.required:
            return self.op(TypeScriptModelOps.OWN_FIELD, model, field.key)
        if literals.key(field.key) == field.key:
            return self.op(SyntaxOps.FIELD, model, ir.Literal(field.key))
        return self.op(TypeScriptModelOps.QUOTED_FIELD, model, field.key)

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if type(value) is int and self.is_bigint(shape):
            return ir.Literal(f"{value}n", value=value)
        if type(value) is int and abs(value) > SAFE_MAX:  # The output's check will refuse it.
            return ir.Literal(str(value))
        return self.literal(value)

    def is_bigint(self, shape: s.Shape) -> bool:
        """Whether a value of the shape is held as a bigint."""
        body = self.body(shape)
        if isinstance(body, s.Alias):
            return self.is_bigint(body.item)
        return self.type(shape) == self.type(s.INT64)

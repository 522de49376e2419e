"""Python's types and literals."""

import functools
import keyword
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.core import SyntaxOps, TypeOps
from samewise.code.catalogue.strategies import CallOps, StructuralOps
from samewise.code.forms import Operators
from samewise.code.nodes import Expr, Home, Level, Symbol, TypeNode
from samewise.code.operations import Groups
from samewise.code.runtime import Runtime, runtime_files
from samewise.code.text import quoted
from samewise.code.types import options_of
from samewise.emit.type_systems.structural import ItemType, StructuralLanguage
from samewise.ir import shapes as s
from samewise.ir.checks import NUMBER, Kind
from samewise.ir.contract import Contract
from samewise.regex import matcher
from samewise.support.identifiers import snake, word_set
from samewise.support.json import Json
from samewise.targets.python import TARGET
from samewise.targets.python.decimal_strings import DecimalStrings
from samewise.targets.python.names import PythonNames
from samewise.targets.python.operations import PythonModelOps
from samewise.targets.python.spellings import SPELLINGS
from samewise.targets.python.withheld import WithheldKeys

TABLES, MODELS = Symbol("_TABLES", Home.CODEC), Symbol("_MODELS", Home.CODEC)
SPEEDUPS = Symbol("SPEEDUPS", Home.CODEC)
_MOST_OPTIONAL_SLOTS = 24
_FROM = {
    "collections.abc": "Callable Hashable Iterable Iterator Mapping Sequence",
    "dataclasses": "Field MISSING dataclass field",
    "decimal": "Context Decimal MAX_EMAX MAX_PREC MIN_EMIN ROUND_DOWN",
    "enum": "Enum IntEnum StrEnum",
    "bisect": "bisect_right",
    "collections": "deque",
    "typing": "Any ClassVar Final Generic Literal Protocol Self SupportsIndex TYPE_CHECKING "
    "TypeAlias TypeVar get_args get_origin",
    "types": "FrameType UnionType",
    "uuid": "UUID",
}
_LIBRARY = {name: module for module, names in _FROM.items() for name in names.split()}
_MODULES = word_set("binascii datetime functools importlib json math operator os re sys threading")
_LIBRARY |= {name: name for name in _MODULES}
_NATIVE_IMPORTS = {"uuid": "UUID", "decimal-text": "Decimal"}


class Python(StructuralLanguage):
    """Records are dataclasses, enums are classes, and every other type is an annotation."""

    OPERATIONS: ClassVar[Groups] = (PythonModelOps, CallOps)
    RUNTIME = Runtime(
        "python",
        TARGET.comment,
        [
            *runtime_files("python", "values.py numbers.py decimals.py text.py writing.py"),
            *runtime_files("python", "speedups.py findings.py report.py predicates.py"),
            Path(matcher.__file__),
            *runtime_files("python", "filters.py frameworks.py models.py codec.py"),
            *runtime_files("python", "natives.py binary.py rules.py"),
            *runtime_files("python", "decimal_rules.py times.py classes.py"),
        ],
        _LIBRARY,
    )
    OPERATORS = Operators(
        {"if": Level.SELECT, "and": Level.AND, "|": Level.SUM}
        | dict.fromkeys(("is", "is not", "in", "not in"), Level.COMPARISON),
        {"-": Level.UNARY},
        {"is": "is not", "in": "not in"},
    )
    SPELLINGS = SPELLINGS
    KEYWORDS = word_set(
        "abs all any bool bytes dict float int isinstance len list max min str sum tuple type "
        "models"
    ) | {*keyword.kwlist, TABLES.name, MODELS.name}

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract, PythonNames(contract))

    @functools.cached_property
    def _hidden(self) -> set[str]:
        """The names that models.py gives to types and fields, and so cannot import."""
        records = (i for i, d in self.types.items() if isinstance(d.body, s.Record))
        fields = {name for type_id in records for name in self.names.fields(type_id).values()}
        return fields | self.contract.names

    @functools.cached_property
    def decimal_strings(self) -> DecimalStrings:
        """Where the contract's decimals are written as strings."""
        return DecimalStrings(self.contract)

    @functools.cached_property
    def withheld(self) -> WithheldKeys:
        """The keys that the contract's responses never carry."""
        return WithheldKeys(self.contract)

    def _scalar_spelling(self, name: s.ScalarName) -> Expr:
        if not (native := "decimal-text" if name == "decimal" else s.native_name(s.Scalar(name))):
            return self.op(TypeOps.SCALAR[name])
        module: Expr
        if native != "byte":
            module = self.imported(_NATIVE_IMPORTS.get(native, "datetime"))
        elif "bytes" in self._hidden:
            module = Symbol("_bytes", Home.LIBRARY, "builtins")
        else:
            module = ir.Literal("bytes")
        return self.op(PythonModelOps.NATIVE_TYPE[native], module)

    def options(self, part: s.Shape | s.Body, item_type: ItemType) -> list[TypeNode]:
        options = super().options(part, item_type)
        if isinstance(part, s.Named) and s.is_open_enum(self.body(part)):
            return [
                *options,
                TypeNode(self.op(StructuralOps.OTHER_STRING)),
            ]  # A class has only members.
        return options

    def field_type(self, owner: s.TypeId, field: s.Field) -> TypeNode:
        if field.required:
            return self.type(field.shape)
        null = self.type(s.NULL)
        absent = TypeNode(self.helper("Unset")) if self.holding(owner, field) == "maybe" else null
        options = [*options_of(self.type(field.shape)), absent]
        return self.union(sorted(options, key=lambda option: option == null))

    def absent(self, owner: s.TypeId, field: s.Field) -> Expr:
        """What the field holds when its member is absent."""
        return self.op(PythonModelOps.ABSENT[self.holding(owner, field)])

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
        # An Exact would give its own spelling, which a formatter may not allow.
        value = float(value) if isinstance(value, float) else value
        return self.shared_literal(quoted(value) if isinstance(value, str) else repr(value))

    def _kind_shapes(self) -> list[tuple[Kind, s.Shape]]:
        scalars = (Kind.BOOLEAN, s.BOOLEAN), (Kind.INTEGER, s.INTEGER), (NUMBER, s.NUMBER)
        containers = (Kind.ARRAY, s.ListOf(s.ANY)), (Kind.OBJECT, s.MapOf(s.ANY))
        return [*scalars, (Kind.STRING, s.STRING), *containers]

    def _tuple_types(self, body: s.Tuple, item_type: ItemType) -> list[TypeNode]:
        items: list[Expr] = [item_type(field.shape) for field in body.fields]
        lengths = range(sum(field.required for field in body.fields), len(items))
        rest = [self.op(StructuralOps.MORE_ITEMS, item_type(body.extras))] if body.extras else []
        rows: list[list[Expr]] = [*(items[:length] for length in lengths), items + rest]
        return [
            TypeNode(self.op(StructuralOps.TUPLE if row else PythonModelOps.EMPTY_TUPLE, *row))
            for row in rows
        ]

    def outermost(self, function: Symbol) -> Expr:
        """A check or reader as it is called from outside, with a fresh memory if it needs one."""
        remembering = self.op(CallOps.CALL, self.helper("with_memory"), function)
        return remembering if self.contract.memoized else function

    def with_prologue(self, body: ir.Block) -> ir.Block:
        """The body of a check or reader, after the annotation of `x` if it uses that."""
        declared = ir.Let(ir.X, None, self.op(PythonModelOps.PARSED_TYPE))
        return (declared, *body) if ir.uses(body, ir.X) else body

    def constant(self, value: Json, shape: s.Shape) -> Expr:
        if isinstance(shape, s.Named):
            member = ir.Literal(self.names.constants(shape.id)[value])
            return self.op(SyntaxOps.FIELD, self.named(shape.id), member)
        return self.literal(value)


def goes_by_table(body: s.Body | None) -> bool:
    """Whether it is a record so wide that a table drives its reader and writer.

    Documents set few of a wide record's fields. Without slots, the others cost nothing.
    """
    fields = body.fields if isinstance(body, s.Record) else ()
    return sum(not field.required for field in fields) > _MOST_OPTIONAL_SLOTS

"""A language's names, literals and types, and the making of its operations."""

import functools
from abc import ABC, abstractmethod
from typing import ClassVar, final

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ReadOps, SyntaxOps, TypeOps
from samewise.code.catalogue.variants import Holding
from samewise.code.forms import FormParser, Operators
from samewise.code.nodes import Expr, Home, Symbol, TypeNode
from samewise.code.operations import CodeOperation, Groups
from samewise.code.runtime import Runtime
from samewise.code.spelling import Speller, Spellings
from samewise.code.text import quoted
from samewise.code.types import ListType, MapType
from samewise.emit.names import Names
from samewise.ir import shapes as s
from samewise.ir.checks import Value
from samewise.ir.contract import Contract
from samewise.support.identifiers import camel
from samewise.support.json import Json


class Language(ABC):
    """Spells one contract in one language. A target extends one of the `type_systems`."""

    OPERATIONS: ClassVar[Groups] = (SyntaxOps, TypeOps)
    RUNTIME: ClassVar[Runtime]
    OPERATORS: ClassVar[Operators]
    SPELLINGS: ClassVar[Spellings]
    KEYWORDS: ClassVar[frozenset[str]]
    """What no variable may be called, besides the runtime's helpers and imports."""
    LOCALS: ClassVar[tuple[Symbol, ...]] = (ir.V, ir.X, ir.K, ir.I, ir.R, ir.M)
    """The locals that spellings may name."""
    SELF: ClassVar[Symbol] = Symbol("self")
    """The model that a rule is about."""
    FIELD_ACCESS: ClassVar[tuple[CodeOperation, ...]] = (SyntaxOps.FIELD,)
    """The operations that take a field, in a way that a type checker can follow."""

    def __init__(self, contract: Contract, names: Names) -> None:
        self.contract, self.types, self.names = contract, contract.types, names
        self._speller = self.speller()
        # A large contract asks for the same few operations again and again.
        self._made: dict[tuple[object, ...], tuple[Expr, object]] = {}
        self.shared_literal = functools.cache(ir.Literal)
        """One object for each text, so that `op` knows an operation on it when it comes again."""
        self.named = functools.cache(self._named)
        """The name of a definition."""
        self.type = functools.cache(self._type)
        """The type that holds a shape."""

    # Operations

    @classmethod
    @functools.cache
    def speller(cls) -> Speller:
        """The language's table, ready to make operations from."""

        def symbols(spelling: str) -> set[Symbol]:
            words = cls.RUNTIME.words(spelling)
            return cls.RUNTIME.symbols(spelling) | {x for x in cls.LOCALS if x.name in words}

        return Speller(cls.SPELLINGS, FormParser(cls.OPERATORS, symbols))

    @final
    def op(self, operation: CodeOperation, *args: Expr | str | int) -> Expr:
        """An operation of the catalogue, on operands that may be plain strings and counts."""
        key: tuple[object, ...] = (operation,)
        for arg in args:
            key += (arg if type(arg) is str else id(arg),)
        if (made := self._made.get(key)) is None:
            operands = [self.literal(x) if isinstance(x, (str, int)) else x for x in args]
            # The operands are kept, so that no other object gets their ids.
            made = self._made[key] = self._speller.apply(operation, tuple(operands)), args
        return made[0]

    def helper(self, name: str) -> Symbol:
        """A name from the runtime or the standard library."""
        module = self.RUNTIME.library.get(name)
        return Symbol(name, Home.RUNTIME) if module is None else Symbol(name, Home.LIBRARY, module)

    def helper_for(self, operation: CodeOperation) -> Symbol:
        """The helper whose name is the whole spelling of an operation."""
        ((symbol,),) = (form.symbols for form in self._speller.forms(operation))
        return symbol

    # Names and literals

    def function_name(self, words: str) -> str:
        """The name of a generated function, from words with spaces between them."""
        name = camel(words)
        return f"n{name}" if name[0].isdigit() else name

    def constant_name(self, words: str) -> str:
        """The name of a generated constant, from words with spaces between them."""
        return self.function_name(words)

    def variable_name(self, words: str) -> str:
        """The name of a rule or of its variable, from words with spaces between them."""
        return camel(words)

    @staticmethod
    def codec_name(type_name: str) -> str:
        """The public name of an entry's codec."""
        return f"{type_name}Codec"

    def _named(self, type_id: s.TypeId) -> Symbol:
        return Symbol(self.types[type_id].name, Home.MODELS)

    def parameter(self, local: Symbol, body: ir.Block) -> Expr:
        """The name for a parameter, which some compilers want marked if the body ignores it."""
        return local

    def literal(self, value: Json) -> Expr:
        """A string, number, boolean or null, as the language writes it."""
        text = quoted(value) if isinstance(value, str) else Value.of(value).text
        return self.shared_literal(text)

    @abstractmethod
    def constant(self, value: Json, shape: s.Shape) -> Expr:
        """A scalar or an enum's member, as a value of the type that holds the shape."""

    # Types

    def body(self, shape: s.Shape) -> s.Body | None:
        """What a named shape is defined as; None for any other shape."""
        return s.body_of(self.types, shape)

    @abstractmethod
    def _type(self, shape: s.Shape) -> TypeNode: ...

    def _collection_type(self, shape: s.ListOf | s.MapOf, item: TypeNode) -> TypeNode:
        if isinstance(shape, s.ListOf):
            return ListType(self.op(TypeOps.LIST, item), item)
        if shape.key:
            return MapType(self.op(TypeOps.KEYED_MAP, item, self.type(shape.key)), item)
        return MapType(self.op(TypeOps.MAP, item), item)

    @abstractmethod
    def definition_type(self, type_id: s.TypeId) -> TypeNode | None:
        """The type that an alias, union or tuple is written out as; None if it cannot be."""

    @abstractmethod
    def field_type(self, owner: s.TypeId, field: s.Field) -> TypeNode:
        """The type of a field, with whatever it takes to say that its member is absent."""

    # Models

    def holding(self, owner: s.TypeId, field: s.Field) -> Holding:
        """How a field holds its value, which picks the variant of the operations on it."""
        if field.required:
            return "direct"
        return "maybe" if s.admits_null(field.shape) else "optional"

    def field_name(self, owner: s.TypeId, field: s.Field) -> Expr:
        """The field's name, as it stands in code."""
        return self.shared_literal(self.names.fields(owner)[field.key])

    def field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        """The place in a model that holds one of its fields."""
        return self.op(SyntaxOps.FIELD, model, self.field_name(owner, field))

    def extras(self, model: Expr, owner: s.TypeId) -> Expr:
        """The place in a model that holds the members or items that have no field."""
        return self.op(SyntaxOps.FIELD, model, self.shared_literal(self.names.extras(owner)))

    def with_enum_keys(self, members: Expr, key: s.Named) -> Expr:
        """A map whose keys are strings, as one whose keys are the members of an enum."""
        openness = "open" if s.is_open_enum(self.body(key)) else "closed"
        return self.op(ReadOps.KEYED[openness], members, self.type(key))

    @abstractmethod
    def as_field(self, model: Expr, owner: s.TypeId, field: s.Field) -> Expr:
        """A value that is present, as its field holds it."""

    @abstractmethod
    def as_nullable(self, model: Expr, shape: s.Shape) -> Expr:
        """A value of the shape, as one that might have been null."""

    @abstractmethod
    def as_variant(self, model: Expr, union: s.TypeId, variant: s.Shape) -> Expr:
        """A variant's value, as the union that holds it."""

    @abstractmethod
    def as_named(self, model: Expr, type_id: s.TypeId) -> Expr:
        """An enum's member or an alias's value, from the plain value beneath."""

    @abstractmethod
    def variant_name(self, union: s.TypeId, variant: s.Shape) -> Expr:
        """What code calls a variant of a union."""

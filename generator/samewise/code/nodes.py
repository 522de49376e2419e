"""The code IR: the expressions, statements and functions that every language is printed from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import TypeGuard, assert_never

from samewise.code.operations import CatalogueEntry, CodeOperation


class Home(Enum):
    """Where a name is declared: in a function, in one of a package's files, or outside it."""

    LOCAL = auto()
    MODELS = auto()
    CODEC = auto()
    RULES = auto()
    RUNTIME = auto()
    LIBRARY = auto()
    PACKAGE = auto()
    """Another contract's package."""

    __hash__ = object.__hash__  # Enum's own is slow, and every symbol is hashed.


class Level(IntEnum):
    """How tightly an expression binds. An operand below its place's level gets parentheses."""

    SELECT = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    UNARY = 7
    ATOM = 8


@dataclass(frozen=True, slots=True)
class Symbol:
    """A name that knows where it comes from, so that using it brings its import or its helper."""

    name: str
    home: Home = Home.LOCAL
    module: str = ""
    """For a name from outside the package: what to import."""

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Literal:
    """A value, already spelled: `"cat"`, `-1.5`."""

    text: str
    type: TypeNode | None = None
    """Its type, where the language would infer another from the text alone."""
    value: str | int | None = field(default=None, compare=False)
    """The string or integer that it stands for, where a later step has to know."""

    def __hash__(self) -> int:
        return hash(self.text)


@dataclass(frozen=True, slots=True, eq=False)
class TypeNode:
    """A type, with its spelling. The subclasses in types.py say what it is made of.

    Two types are equal if the language writes them alike, and so holds them alike.
    """

    spelling: Expr

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TypeNode) and self.spelling == other.spelling

    def __hash__(self) -> int:
        return hash(self.spelling)


@dataclass(frozen=True, slots=True)
class Hole:
    """A place for an operand in a Form."""

    index: int
    level: Level
    part: str = ""
    """`*` for this and all later operands; `.item` or `.body` for those parts of a Lambda."""
    prefix: str = ""
    """The prefix operator that is applied to the operand, if one is."""
    is_receiver: bool = False
    """Whether a field or method of the operand is taken."""
    is_callee: bool = False
    """Whether the operand is called."""


@dataclass(frozen=True, eq=False)
class Form:
    """How one language spells one operation, parsed from text such as `{1} in {0}`."""

    entry: CatalogueEntry
    pieces: tuple[str | Hole, ...]
    level: Level
    symbols: tuple[Symbol, ...]
    """The helpers, imports and locals that its own text names."""
    opposite: Form | None = None
    """Its negation, where that has a spelling of its own: `{1} not in {0}`."""
    has_list: bool = False
    """Whether it has a list with commas, which a formatter may lay out more tightly."""
    pending: CodeOperation | None = None
    """For a form with no text, which a pass has to replace: the variant that was asked for."""

    @cached_property
    def is_variadic(self) -> bool:
        """Whether one of its holes takes any number of operands."""
        return any(isinstance(piece, Hole) and piece.part == "*" for piece in self.pieces)

    @cached_property
    def imported(self) -> frozenset[Symbol]:
        """Those of its symbols that need an import or a helper."""
        return frozenset(symbol for symbol in self.symbols if symbol.home is not Home.LOCAL)


@dataclass(frozen=True, slots=True)
class Op:
    """An operation on operands. Calls and operators are all spelled this way."""

    form: Form
    args: tuple[Expr, ...]
    _hash: int = field(default=0, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        """It is kept, since many functions share one operation, and each of them is hashed."""
        if not self._hash:
            object.__setattr__(self, "_hash", hash((self.form, self.args)))
        return self._hash


@dataclass(frozen=True, slots=True)
class Junction:
    """`a and b and c`, or the same with `or`. With no terms it is true, or false."""

    conjunction: bool
    terms: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Negation:
    """The negation of a condition. Build it with `negate`."""

    term: Expr


@dataclass(frozen=True, slots=True)
class Rows:
    """A table's rows, one to a line, each followed by a comma."""

    rows: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Lambda:
    """A function as a value, of one parameter or none."""

    parameter: tuple[Symbol, Expr] | None
    """With its type."""
    returns: Expr
    body: Block
    fallible: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    """`condition ? then : otherwise`."""

    condition: Expr
    then: Expr
    otherwise: Expr
    type: Expr
    name: str
    """What to call its value, if that needs a temporary."""


@dataclass(frozen=True, slots=True)
class Try:
    """An error edge: `value` may fail, and then so does the function that holds it."""

    value: Expr
    name: str


@dataclass(frozen=True, slots=True)
class LetIn:
    """`body`, after `value` has been worked out once and put in `local`."""

    local: Symbol
    value: Expr
    body: Expr


Expr = Symbol | Literal | TypeNode | Op | Junction | Negation | Rows | Lambda | Select | Try | LetIn


class Role(Enum):
    """What a check keeps in a local, for a language that has to give every local a type."""

    PARSED_VALUE = auto()
    COUNT = auto()
    FLAG = auto()


@dataclass(frozen=True, slots=True)
class Let:
    """Declares a local. With no value it is assigned later."""

    local: Expr
    value: Expr | None
    type: Expr | None = None
    mutable: bool = False
    role: Role | None = None


@dataclass(frozen=True, slots=True)
class Assign:
    """`target = value`."""

    target: Expr
    value: Expr


@dataclass(frozen=True, slots=True)
class Do:
    """An operation that is a whole statement."""

    action: Expr
    leaves: bool = False
    """Whether nothing after it runs, as with a `raise`."""


@dataclass(frozen=True, slots=True)
class Return:
    """Leaves the function, with or without a value."""

    value: Expr | None


@dataclass(frozen=True, slots=True)
class IfElse:
    """A two-way branch. Build it with `when`."""

    condition: Expr
    then: Block
    otherwise: Block = ()
    _hash: int = field(default=0, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        """It is kept, as an operation's is."""
        if not self._hash:
            object.__setattr__(self, "_hash", hash((self.condition, self.then, self.otherwise)))
        return self._hash


@dataclass(frozen=True, slots=True)
class Switch:
    """A branch on a string or an index. No case falls through."""

    value: Expr
    cases: tuple[tuple[tuple[Expr, ...], Block], ...]
    default: Block = ()


@dataclass(frozen=True, slots=True)
class Loop:
    """A `for`, whose head the language spells: `k, x in v.items()`."""

    head: Expr
    body: Block


@dataclass(frozen=True, slots=True)
class Function:
    """A named function. Its signature is all that stands between the name and the body."""

    symbol: Symbol
    signature: Expr
    body: Block
    doc: str = ""
    """What follows its name in a comment: `tests the rule`."""
    source: str = ""
    exported: bool = False


@dataclass(frozen=True, slots=True)
class Global:
    """A value at the top of a file."""

    symbol: Symbol
    value: Expr
    doc: str = ""
    """What follows its name in a comment: `matches`."""
    source: str = ""
    """Schema text that the comment quotes exactly."""
    type: Expr | None = None
    exported: bool = False


Statement = Let | Assign | Do | Return | IfElse | Switch | Loop | Function
Block = tuple[Statement, ...]
Declaration = Function | Global

TRUE, FALSE = Junction(True, ()), Junction(False, ())

V, X, K, I, R, M = map(Symbol, "vxkirm")  # noqa: E741
"""The locals of codec functions: a value; its member or item, with that one's key or index;
the report; and the model."""


def is_op(expr: Expr | None, *entries: CatalogueEntry) -> TypeGuard[Op]:
    """Whether the expression is one of these operations, or a variant of one."""
    return type(expr) is Op and expr.form.entry in entries


def negate(condition: Expr) -> Expr:
    """The opposite condition, with no double negation and none around a junction."""
    if isinstance(condition, Junction):
        return Junction(not condition.conjunction, tuple(map(negate, condition.terms)))
    return condition.term if isinstance(condition, Negation) else Negation(condition)


def every(conditions: Iterable[Expr]) -> Expr:
    """Their conjunction, less repeats and constants. None of them may fail or have an effect."""
    return _joined(conditions, conjunction=True)


def some(conditions: Iterable[Expr]) -> Expr:
    """Their disjunction, less repeats and constants. None of them may fail or have an effect."""
    return _joined(conditions, conjunction=False)


def _joined(conditions: Iterable[Expr], *, conjunction: bool) -> Expr:
    terms: list[Expr] = []
    for condition in conditions:
        if not isinstance(condition, Junction):
            terms.append(condition)
        elif condition.conjunction == conjunction:
            terms += condition.terms
        elif condition.terms:
            terms.append(condition)
        else:
            return condition
    kept = tuple(dict.fromkeys(terms)) if len(terms) > 1 else tuple(terms)
    return kept[0] if len(kept) == 1 else Junction(conjunction, kept)


def when(condition: Expr, then: Block, otherwise: Block = ()) -> Block:
    """An `if`, or less where the condition is constant or a branch is empty."""
    if isinstance(condition, Junction) and not condition.terms:
        return then if condition.conjunction else otherwise
    if then:
        return (IfElse(condition, then, otherwise),)
    return (IfElse(negate(condition), otherwise),) if otherwise else ()


def leaves(statement: Statement) -> bool:
    """Whether nothing after the statement can run."""
    if isinstance(statement, IfElse):
        then, otherwise = statement.then, statement.otherwise
        return bool(then and otherwise) and leaves(then[-1]) and leaves(otherwise[-1])
    if isinstance(statement, Switch):
        blocks = [statement.default, *(body for _, body in statement.cases)]
        return all(block and leaves(block[-1]) for block in blocks)
    return statement.leaves if isinstance(statement, Do) else isinstance(statement, Return)


def parts(node: Expr | Statement) -> Iterable[Expr | Statement]:
    """The nodes directly inside this one."""
    if type(node) is Op:  # As most are. Taking one apart by `match` is several times slower.
        return node.form.symbols + node.args
    match node:
        case IfElse():
            return node.condition, *node.then, *node.otherwise
        case Junction():
            return node.terms
        case Return() | Let():
            return () if node.value is None else (node.value,)
        case Op() | Symbol() | Literal():
            return ()
        case Rows(inner) | Lambda(body=inner) | Function(body=inner):
            return inner
        case Negation(only) | Try(only) | Do(only) | TypeNode(only):
            return (only,)
        case Select(condition, first, second):
            return condition, first, second
        case LetIn(_, first, second) | Assign(first, second):
            return first, second
        case Switch(subject, cases, default):
            return subject, *(statement for _, body in cases for statement in body), *default
        case Loop(head, body):
            return head, *body
        case _:
            assert_never(node)


def walk(nodes: Iterable[Expr | Statement], *, lambdas: bool = True) -> Iterator[Expr | Statement]:
    """The nodes and all inside them, outermost first."""
    queue = list(nodes)
    for node in queue:
        yield node
        if type(node) is Symbol or type(node) is Literal:  # As half of them are.
            continue
        if lambdas or not isinstance(node, Lambda):
            queue += parts(node)


def symbols_in(nodes: Iterable[Expr | Statement]) -> Iterator[Symbol]:
    """The symbols that are no locals, in the order of `walk`. Some repeats are left out."""
    queue, seen = list(nodes), set[int]()
    for node in queue:
        if type(node) is Symbol:
            if node.home is not Home.LOCAL:
                yield node
        elif type(node) is not Literal and id(node) not in seen:
            seen.add(id(node))
            queue += parts(node)


def uses(nodes: Iterable[Expr | Statement], local: Symbol) -> bool:
    """Whether the nodes, or any inside them, name the local."""
    queue = list(nodes)
    while queue:  # Depth first, since a local is seldom far from the start.
        if (node := queue.pop()) is local:
            return True
        if type(node) is Op:
            queue += node.args
            queue += node.form.symbols
        elif type(node) is not Literal and type(node) is not Symbol:
            queue += parts(node)
    return False


def fails(*nodes: Expr | Statement) -> bool:
    """Whether the nodes hold an error edge, not counting those inside a Lambda."""
    return any(isinstance(node, Try) for node in walk(nodes, lambdas=False))

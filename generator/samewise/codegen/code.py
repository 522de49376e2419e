"""The code IR: the expressions, statements and declarations that every language is printed from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import assert_never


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


@dataclass(frozen=True, slots=True)
class Literal:
    """A value, already spelled: `"cat"`, `-1.5`."""

    text: str
    type: Expr | None = None
    """Its type, where the language would infer another from the text alone."""


@dataclass(frozen=True, slots=True)
class Hole:
    """A place for an operand in a Form."""

    index: int
    level: Level
    part: str = ""
    """`*` for this and all later operands; `.item` or `.body` for those parts of a Lambda."""


@dataclass(frozen=True, eq=False)
class Form:
    """How one language spells one operation, parsed from text such as `{1} in {0}`."""

    name: str
    text: str
    pieces: tuple[str | Hole, ...]
    level: Level
    symbols: tuple[Symbol, ...]
    """The helpers, imports and locals that its own text names."""
    opposite: Form | None = None
    """Its negation, where that has a spelling of its own: `{1} not in {0}`."""

    @cached_property
    def imported(self) -> frozenset[Symbol]:
        return frozenset(symbol for symbol in self.symbols if symbol.home is not Home.LOCAL)


@dataclass(frozen=True, slots=True)
class Op:
    """An operation on operands. Calls, operators and types are all spelled this way."""

    form: Form
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Junction:
    """`a and b and c`, or the same with `or`. With no terms it is true, or false."""

    conjunction: bool
    terms: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Not:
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
class Require:
    """An error edge: fail with `error` if `lacking` holds of the subject; else `value` of it."""

    subject: Expr
    lacking: Form
    value: Form
    error: Expr
    name: str


@dataclass(frozen=True, slots=True)
class Bind:
    """`body`, after `value` has been worked out once and put in `local`."""

    local: Symbol
    value: Expr
    body: Expr


Expr = Symbol | Literal | Op | Junction | Not | Rows | Lambda | Select | Try | Require | Bind


@dataclass(frozen=True, slots=True)
class Let:
    """Declares a local. With no value it is assigned later."""

    local: Expr
    value: Expr | None
    type: Expr | None = None
    mutable: bool = False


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
class If:
    """A two-way branch. Build it with `when`."""

    condition: Expr
    then: Block
    otherwise: Block = ()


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
    may_run_deep: bool = False
    """Whether a language with a short stack has to allow for its running out here."""


@dataclass(frozen=True, slots=True)
class Constant:
    """A value at the top of a file."""

    symbol: Symbol
    value: Expr
    doc: str = ""
    """What follows its name in a comment: `matches`."""
    source: str = ""
    """Schema text that the comment quotes exactly."""
    type: Expr | None = None
    exported: bool = False


Statement = Let | Assign | Do | Return | If | Switch | Loop | Function
Block = tuple[Statement, ...]
Declaration = Function | Constant

TRUE, FALSE = Junction(True, ()), Junction(False, ())

V, X, K, I, R, M = map(Symbol, "vxkirm")  # noqa: E741
"""The locals of codec functions: a value; its member or item, with that one's key or index;
the report; and the model."""


def negate(condition: Expr) -> Expr:
    if isinstance(condition, Junction):
        return Junction(not condition.conjunction, tuple(map(negate, condition.terms)))
    return condition.term if isinstance(condition, Not) else Not(condition)


def every(conditions: Iterable[Expr]) -> Expr:
    """Their conjunction, less repeats and constants. None of them may fail or have an effect."""
    return _joined(conditions, conjunction=True)


def some(conditions: Iterable[Expr]) -> Expr:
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
        return (If(condition, then, otherwise),)
    return (If(negate(condition), otherwise),) if otherwise else ()


def leaves(statement: Statement) -> bool:
    """Whether nothing after the statement can run."""
    if isinstance(statement, If):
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
        case Op() | Symbol() | Literal():
            return ()
        case Junction(_, inner) | Rows(inner) | Lambda(body=inner) | Function(body=inner):
            return inner
        case Not(only) | Try(only) | Do(only) | Require(only):
            return (only,)
        case If(condition, then, otherwise):
            return condition, *then, *otherwise
        case Let(value=value) | Return(value):
            return () if value is None else (value,)
        case Select(condition, first, second):
            return condition, first, second
        case Bind(_, first, second) | Assign(first, second):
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
        if lambdas or not isinstance(node, Lambda):
            queue += parts(node)


def uses(nodes: Iterable[Expr | Statement], local: Symbol) -> bool:
    queue = list(nodes)
    while queue:  # Depth first, since a local is seldom far from the start.
        if (node := queue.pop()) is local:
            return True
        if type(node) is not Literal and type(node) is not Symbol:
            queue += parts(node)
    return False


def assigns(statements: Block, local: Symbol) -> bool:
    return any(isinstance(each, Assign) and each.target is local for each in statements)


def fails(*nodes: Expr | Statement) -> bool:
    """Whether they hold an error edge of their own function."""
    return any(isinstance(node, Try | Require) for node in walk(nodes, lambdas=False))

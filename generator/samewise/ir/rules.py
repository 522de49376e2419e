"""The typed tree. Its types are shapes, and every conversion between them is a node."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, assert_never

from samewise.ir.shapes import DECIMAL, INT64, Entry, Field, Scalar, Shape, TypeId

TIMESTAMP, DURATION = Scalar("timestamp"), Scalar("duration")

Operation = Literal[
    "!", "negate", "+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "in", "index",
    "lookup", "has_key", "size", "contains", "startsWith", "endsWith", "abs", "least", "greatest",
    "truncate", "is_null", "not_null", "wrap", "convert", "after", "timestamp", "duration",
    "matches", "string", "lowerAscii", "upperAscii", "trim", "sum", "isSorted", "decimal_key",
]  # fmt: skip
"""`least` and `greatest` take one list or several numbers. `after` evaluates two things and
yields the second. `wrap` makes a value nullable; `convert` changes only how it is held.
`decimal_key` gives a string that equal decimals share, by which lists of them are compared."""


@dataclass(frozen=True, slots=True)
class Constant:
    """A literal: `1.5`, `'a'`, `null`. The value of a decimal is its text."""

    type: Shape
    value: bool | int | float | str | None
    text: str | None = field(default=None, compare=False)
    """For a double that a rule spells out: its digits, which count where it meets a decimal."""


@dataclass(frozen=True, slots=True)
class Variable:
    """`self`, a `let`, or a macro's variable."""

    type: Shape
    name: str
    lazy: bool = False
    """A `let` that can fail, and so is evaluated only when it is needed."""
    date_time_depth: int | None = None
    """0 if it holds a `date-time`, 1 for a list or map of those, and so on."""
    exactly: Variable | None = field(default=None, compare=False)
    """For a `let` that is made of number literals alone: the same value as a decimal."""


@dataclass(frozen=True, slots=True)
class Member:
    """`owner.field`, which reads as its default when it is absent."""

    type: Shape
    owner: Expr
    record: TypeId
    field: Field
    default: Expr | None
    present: bool
    """Whether it is required, or a `has()` has vouched for it."""


@dataclass(frozen=True, slots=True)
class Has:
    """`has(owner.field)`."""

    type: Shape
    owner: Expr
    record: TypeId
    field: Field


@dataclass(frozen=True, slots=True)
class Call:
    """An operator or function, on operands that are all evaluated first."""

    type: Shape
    op: Operation
    args: tuple[Expr, ...]
    code: str = ""
    """The error, for `not_null` and a narrowing `convert`. With none, it cannot fail."""


@dataclass(frozen=True, slots=True)
class Logic:
    """`left && right`, or `left || right`."""

    type: Shape
    op: Literal["&&", "||"]
    left: Expr
    right: Expr


@dataclass(frozen=True, slots=True)
class Conditional:
    """`condition ? then : otherwise`."""

    type: Shape
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(frozen=True, slots=True)
class Recast(Conditional):
    """One nullable value held as another. Its `null` arm is not one that the rule wrote."""


@dataclass(frozen=True, slots=True)
class Bind:
    """`body`, with `value` worked out first and once. It keeps a rule's tree linear in size."""

    type: Shape
    variable: Variable
    value: Expr
    body: Expr


@dataclass(frozen=True, slots=True)
class Macro:
    """`items.all(variable, body)`, and the like."""

    type: Shape
    op: Literal["all", "exists", "exists_one", "filter", "map"]
    items: Expr
    variable: Variable
    body: Expr
    only: Expr | None = None
    """For `map`: a test that an item must pass first."""


@dataclass(frozen=True, slots=True)
class MakeList:
    """`[a, b]`."""

    type: Shape
    items: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class MakeMap:
    """A map that a default spells out."""

    type: Shape
    members: tuple[tuple[str, Expr], ...]


@dataclass(frozen=True, slots=True)
class Common:
    """A scalar member that every variant of a union requires."""

    type: Shape
    owner: Expr
    union: TypeId
    fields: tuple[tuple[TypeId, Field], ...]


@dataclass(frozen=True, slots=True)
class MakeRecord:
    """A record that a case's output or a default spells out."""

    type: Shape
    record: TypeId
    members: tuple[tuple[Field, Expr], ...]


Expr = (
    Constant
    | Variable
    | Member
    | Has
    | Call
    | Logic
    | Conditional
    | Bind
    | Macro
    | MakeList
    | MakeMap
    | MakeRecord
    | Common
)


@dataclass(frozen=True, slots=True)
class Invariant:
    """One entry of `x-invariants`."""

    id: str
    message: str
    source: str
    rule: Expr


@dataclass(frozen=True, slots=True)
class DecisionCase:
    """One case of a decision. The last has no `when`."""

    id: str
    when: Expr | None
    output: Expr


@dataclass(frozen=True, slots=True)
class Decision:
    """`x-decision`: the first case that holds gives the output."""

    input: Entry
    output: Entry
    lets: tuple[tuple[Variable, Expr], ...]
    """Those that some case needs, in order."""
    cases: tuple[DecisionCase, ...]


def operands(expr: Expr) -> tuple[Expr, ...]:
    """The expressions directly inside this one, in the order of their evaluation."""
    match expr:
        case Constant() | Variable():
            return ()
        case Member(owner=owner, default=default):
            return (owner,) if default is None else (owner, default)
        case Has(owner=owner) | Common(owner=owner):
            return (owner,)
        case Call(args=items) | MakeList(items=items):
            return items
        case Logic(left=left, right=right):
            return left, right
        case Conditional(_, condition, then, otherwise):
            return condition, then, otherwise
        case Bind(value=value, body=body):
            return value, body
        case Macro(items=items, body=body, only=only):
            return (items, body) if only is None else (items, only, body)
        case MakeRecord(members=members) | MakeMap(members=members):
            return tuple(value for _, value in members)
        case _:
            assert_never(expr)


def walk(expr: Expr) -> Iterator[Expr]:
    """The expression and all inside it, outermost first."""
    stack = [expr]
    while stack:
        yield (part := stack.pop())
        stack += reversed(operands(part))


def chain(logic: Logic) -> list[Expr]:
    """The operands of `a && b && c`."""
    found: list[Expr] = []
    stack: list[Expr] = [logic]
    while stack:
        if isinstance(part := stack.pop(), Logic) and part.op == logic.op:
            stack += part.right, part.left
        else:
            found.append(part)
    return found


def vouched(condition: Expr, outcome: bool) -> frozenset[Expr]:
    """The `has` tests that are true, and the `is_null` that are false, given this outcome."""
    match condition:
        case Has() if outcome:
            return frozenset({condition})
        case Call(op="is_null") if not outcome:
            return frozenset({condition})
        case Call(op="!", args=(inner,)):
            return vouched(inner, not outcome)
        case Logic(op=op) if outcome == (op == "&&"):
            return frozenset(test for term in chain(condition) for test in vouched(term, outcome))
        case _:
            return frozenset()


def can_fail(expr: Expr) -> bool:
    """Whether evaluating it may be an error. Where it cannot, plain operators do."""
    return any(map(_fails_itself, walk(expr)))


def _fails_itself(expr: Expr) -> bool:
    match expr:
        case Variable(lazy=lazy):
            return lazy
        case Member(present=present, default=default):
            return not present and default is None
        case Call(kind, op, args, code):
            if op in ("negate", "+", "-", "*", "/", "%", "abs", "sum", "timestamp", "duration"):
                can_grow = kind == DECIMAL and op not in ("negate", "abs")
                return can_grow or kind in (INT64, TIMESTAMP, DURATION)
            of_list = op in ("least", "greatest") and not isinstance(args[0].type, Scalar)
            return bool(code) or of_list or op in ("index", "lookup", "truncate")
        case _:
            return False

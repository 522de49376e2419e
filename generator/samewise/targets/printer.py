"""The few statements and conditions that checks are written in. Each language spells them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from samewise.codegen.tree_shake import Syntax
from samewise.ir.checks import Comparison, Kind, Value
from samewise.regex.tree import Pattern
from samewise.support.identifiers import Namespace
from samewise.targets.text import Lines

OPPOSITE: dict[Comparison, Comparison] = {
    "<": ">=",
    ">=": "<",
    ">": "<=",
    "<=": ">",
    "==": "!=",
    "!=": "==",
}


@dataclass(frozen=True, slots=True)
class Cond:
    """A condition both ways round, so that neither needs a `not` in front."""

    yes: str
    no: str
    joined: bool | None = None
    """True if `yes` is a conjunction, False if it is a disjunction."""

    def __invert__(self) -> "Cond":
        return Cond(self.no, self.yes, None if self.joined is None else not self.joined)


TRUE, FALSE = Cond("true", "false"), Cond("false", "true")


@dataclass(frozen=True, slots=True)
class Spot:
    """A value in a check function: its variable, and the key or index that leads to it from `v`."""

    var: str
    step: str | None = None


HERE, KEY = Spot("v"), Spot("k")
MEMBER, ITEM = Spot("x", "k"), Spot("x", "i")
Cases = Sequence[tuple[str, Callable[[Spot], Lines]]]
"""Declared members, each with what to run on its value."""


class Spelling(ABC):
    """A check function takes a value `v` and a report `r`.

    With no report it returns at the first fault. With one it records every fault.
    """

    syntax: Syntax
    AND, OR, NOT = " && ", " || ", "!"

    def __init__(self, reserved: Iterable[str]) -> None:
        self.space = Namespace(reserved)
        self.constants: dict[str, str] = {}
        """Declarations by name."""
        self._by_value: dict[str, str] = {}

    def constant(self, stem: str, value: str) -> str:
        """The name of a top-level constant with this value."""
        if value not in self._by_value:
            name = self._by_value[value] = self.space.claim(stem)
            self.constants[name] = self.declare_constant(name, value)
        return self._by_value[value]

    def test(self, text: str) -> Cond:
        return Cond(text, self.NOT + text)

    def relation(self, left: str, op: Comparison, right: object) -> Cond:
        return Cond(f"{left} {op} {right}", f"{left} {OPPOSITE[op]} {right}")

    def every(self, conds: Iterable[Cond]) -> Cond:
        kept = [cond for cond in dict.fromkeys(conds) if cond != TRUE]
        if len(kept) <= 1 or FALSE in kept:
            return FALSE if FALSE in kept else kept[0] if kept else TRUE
        yes = self.AND.join(f"({c.yes})" if c.joined is False else c.yes for c in kept)
        no = self.OR.join(f"({c.no})" if c.joined is False else c.no for c in kept)
        return Cond(yes, no, True)

    def some(self, conds: Iterable[Cond]) -> Cond:
        return ~self.every(~cond for cond in conds)

    def when(self, cond: Cond, then: Lines, otherwise: Lines | None = None) -> Lines:
        if cond in (TRUE, FALSE):
            return then if cond == TRUE else otherwise or []
        if not then:
            return self.branch(cond.no, otherwise, []) if otherwise else []
        return self.branch(cond.yes, then, otherwise or [])

    def refuse(self, cond: Cond) -> Lines:
        return self.leave(cond, FALSE)

    def arguments(self, arguments: Iterable[str | Spot | list[str]]) -> list[str]:
        """A string is text, and a list holds the names of check functions."""
        return [
            a.var if isinstance(a, Spot) else ", ".join(a) if isinstance(a, list) else self.quote(a)
            for a in arguments
        ]

    def fetch_each(
        self,
        cases: Cases,
        required: Sequence[str],
        missing: Callable[[Cond], Lines],
        fetch: str,
    ) -> Lines:
        """Look up each declared member. `fetch` is the statement for that, less its key."""
        lines = missing(~self.every(self.has("v", key) for key in required))
        for key, build in cases:
            body = build(Spot("x", self.quote(key)))
            fetched = [fetch.format(self.quote(key))] if self.uses(body, "x") else []
            lines += self.when(self.has("v", key), fetched + body)
        return lines

    def uses(self, lines: Lines, name: str) -> bool:
        return name in self.syntax.used("\n".join(lines))

    # Statements

    @abstractmethod
    def function_name(self, verb: str, label: str) -> str: ...

    @abstractmethod
    def function(self, name: str, body: Lines) -> str:
        """A check function that ends by returning true."""

    @abstractmethod
    def remembering(self, name: str, inner: str) -> str:
        """A check function that runs `inner` once for each value."""

    @abstractmethod
    def declare_constant(self, name: str, value: str) -> str: ...

    @abstractmethod
    def branch(self, test: str, then: Lines, otherwise: Lines) -> Lines: ...

    @abstractmethod
    def quote(self, text: str) -> str: ...

    @abstractmethod
    def leave(self, cond: Cond, verdict: Cond) -> Lines:
        """Return the verdict if the condition holds."""

    @abstractmethod
    def let(self, name: str, value: Cond | int, *, changes: bool = False) -> Lines: ...

    @abstractmethod
    def assign(self, name: str, value: Cond) -> Lines: ...

    @abstractmethod
    def increment(self, name: str) -> Lines: ...

    @abstractmethod
    def by_tag(self, key: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines) -> Lines:
        """Switch on the string that `v`, if it is an object, holds under `key`."""

    @abstractmethod
    def members(
        self, cases: Cases, rest: Lines, required: Sequence[str], missing: Callable[[Cond], Lines]
    ) -> Lines:
        """Visit the declared members, then the rest as MEMBER; call `missing` on what is absent."""

    @abstractmethod
    def each_member(self, body: Lines) -> Lines:
        """Run the body with KEY and MEMBER bound."""

    @abstractmethod
    def each_item(self, body: Lines) -> Lines:
        """Run the body with ITEM and its index bound."""

    # Conditions

    @abstractmethod
    def call(self, function: str, at: Spot, *, report: bool) -> Cond: ...

    @abstractmethod
    def fault(self, helper: str, at: Spot, *arguments: str | Spot | list[str]) -> Cond:
        """A call to one of the runtime's reporters, which is true when there is no report."""

    @abstractmethod
    def quiet(self) -> Cond:
        """There is no report, so whatever has been checked so far has passed."""

    @abstractmethod
    def is_kind(self, var: str, kinds: Kind) -> Cond: ...

    @abstractmethod
    def is_string_among(self, var: str, strings: Sequence[str], *, known: bool) -> Cond:
        """With `known`, the value is already known to be a string."""

    @abstractmethod
    def is_literal(self, var: str, value: Value) -> Cond:
        """For null, a boolean or a safe number."""

    @abstractmethod
    def is_listed(self, var: str, text: str) -> Cond:
        """It equals an item of the JSON array `text`."""

    @abstractmethod
    def compare(self, var: str, op: Comparison, limit: int | float) -> Cond: ...

    @abstractmethod
    def size(self, var: str, kind: Kind, op: Comparison, limit: int) -> Cond: ...

    @abstractmethod
    def matches(self, var: str, pattern: Pattern) -> Cond: ...

    @abstractmethod
    def has(self, var: str, key: str) -> Cond: ...

    @abstractmethod
    def helper(self, name: str, var: str, *texts: str) -> Cond:
        """A runtime predicate on a value: is_multiple, is_unique or is_leap_second_right."""

    @abstractmethod
    def exactly_one(self, conds: Sequence[Cond]) -> Cond: ...

"""What every language's rules file is laid out from."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from samewise.codegen.hoisting import hoist_defaults
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace

CONDITIONAL, OR, AND, NOT, COMPARISON, SUM, PRODUCT, UNARY, ATOM = range(9)
ARITHMETIC = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "%": PRODUCT}
COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    binds: int = ATOM
    opposite: str = ""
    """Its negation, where that has a spelling of its own."""

    def within(self, level: int) -> str:
        """The text, in parentheses if it binds more loosely than its place needs."""
        return self.text if self.binds >= level else f"({self.text})"


def infix(left: Code, op: str, right: Code, level: int) -> Code:
    # Comparisons never chain, and `a + (b + c)` keeps its rounding.
    first = left.within(level + (level == COMPARISON))
    return Code(f"{first} {op} {right.within(level + (level > AND))}", level)


def chain(expr: t.Expr, op: str) -> list[t.Expr]:
    """The operands of `a && b && c`."""
    if isinstance(expr, t.Logic) and expr.op == op:
        return [*chain(expr.left, op), *chain(expr.right, op)]
    return [expr]


class RuleWriter(ABC):
    def __init__(
        self, contract: Contract, reserved: frozenset[str], cased: Callable[[str], str]
    ) -> None:
        self.contract, self.cased = contract, cased
        space = Namespace(reserved)
        self.invariants = {
            type_id: [
                (space.claim(cased(f"holds {contract.types[type_id].name} {rule.id}")), rule)
                for rule in rules
            ]
            for type_id, rules in contract.invariants.items()
        }
        """For each record: its invariants, each with the name of its function."""
        self._space = Namespace({*space.taken, "self"})
        self._variables: dict[str, str] = {}

    def variable(self, variable: t.Variable) -> str:
        if variable.name == "self":
            return "self"
        if variable.name not in self._variables:
            wish = self.cased(variable.name)
            wish = wish if wish[0].isalpha() else f"v{wish}"
            self._variables[variable.name] = self._space.claim(wish, self.cased(f"{wish} value"))
        return self._variables[variable.name]

    def outline(self) -> dict[str, Any]:
        """The values for a rules template."""
        invariants = [
            {
                "name": name,
                "type": self.type(s.Named(type_id)),
                "doc": self.comment(rule.source),
                "rule": self.expression(rule.rule),
            }
            for type_id, rules in self.invariants.items()
            for name, rule in rules
        ]
        if self.contract.decision is None:
            return {"invariants": invariants, "decision": None}
        decision = hoist_defaults(self.contract.decision)
        lets = [
            {
                "name": self.variable(v),
                "lazy": v.lazy,
                "type": self.type(v.type),
                "value": self.initial(e),
            }
            for v, e in decision.lets
        ]
        cases = [
            {
                "id": self.expression(t.Constant(s.STRING, case.id)),
                "when": case.when and self.expression(case.when),
                "output": self.expression(case.output),
            }
            for case in decision.cases
        ]
        ends = {
            "input": self.type(decision.input.shape),
            "output": self.type(decision.output.shape),
        }
        return {"invariants": invariants, "decision": {"lets": lets, "cases": cases, **ends}}

    def initial(self, expr: t.Expr) -> str:
        """The expression as the value of a new variable."""
        return self.expression(expr)

    @abstractmethod
    def type(self, shape: s.Shape) -> str: ...

    @abstractmethod
    def comment(self, text: str) -> str: ...

    @abstractmethod
    def expression(self, expr: t.Expr) -> str: ...

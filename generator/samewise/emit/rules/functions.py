"""Emits the functions of a rules file: one for each invariant, and one for the decision."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from samewise.code import nodes as ir
from samewise.code.catalogue.rules import RuleOps
from samewise.code.nodes import Block, Expr, Home, Symbol
from samewise.emit.language import Language
from samewise.emit.module import Module
from samewise.emit.patterns import PatternEngine
from samewise.emit.rules.errors import ErrorModel
from samewise.emit.rules.expressions import Lowering
from samewise.emit.rules.hoisting import hoist_defaults
from samewise.emit.rules.values import RuleValues
from samewise.emit.variants import VariantAccess
from samewise.ir import rules as t
from samewise.ir import shapes as s
from samewise.regex import re2
from samewise.support.identifiers import Namespace

CHOOSE, RESULT = Symbol("choose", Home.RULES), Symbol("DecisionResult", Home.RULES)


@dataclass(frozen=True, slots=True)
class InvariantFunction:
    """What a record's reader needs to hold its model to an invariant."""

    symbol: Symbol
    certainty: str
    """`fallible` or `sure`, as the variants of `ReadOps.HOLD` are called."""
    id: str
    message: str


class RuleEmitter:
    """Writes the functions of all of a contract's rules as it is made.

    A variable keeps the name that its rule gives it, unless the generated code needs that.
    """

    def __init__(
        self,
        module: Module,
        values: RuleValues,
        errors: ErrorModel,
        patterns: PatternEngine,
        variants: VariantAccess | None,
    ) -> None:
        self._values, self._errors = values, errors
        self._patterns, self._variants = patterns, variants
        self.lang, self._space, contract = module.lang, module.space, module.lang.contract
        self.functions: list[ir.Function] = []
        self.constants: dict[ir.Expr, ir.Global] = {}
        self.invariants: dict[s.TypeId, list[InvariantFunction]] = {}
        self._common: dict[tuple[s.TypeId, str], Symbol] = {}
        self._space.taken |= {CHOOSE.name, self.lang.SELF.name}
        for type_id, rules in contract.invariants.items():
            self.invariants[type_id] = [self._invariant(type_id, rule) for rule in rules]
        if contract.decision:
            self._decision(hoist_defaults(contract.decision))

    def _claim(self, words: str) -> Symbol:
        return Symbol(self._space.claim(self.lang.variable_name(words)), Home.RULES)

    def _start(self, rules: list[t.Expr], lets: list[t.Variable]) -> Lowering:
        """The lowering for one function. Its rules' own variables get their names first."""
        nodes = [node for rule in rules for node in t.walk(rule)]
        for node in nodes:
            if isinstance(node, t.Common) and not self._values.is_one_field(node.fields):
                self._common_function(node)
        space = Namespace(self._space.taken)

        def local(words: str) -> Symbol:
            name = self.lang.variable_name(words)
            name = name if name[0].isalpha() else f"v{name}"
            spare = self.lang.variable_name(f"{name} value")
            return Symbol(space.claim(name, *([spare] if name in self._space.taken else [])))

        bound = (node.variable for node in nodes if isinstance(node, t.Macro))
        names = dict.fromkeys(variable.name for variable in (*lets, *bound))
        variables = {name: local(name) for name in names if name != "self"}
        variables["self"] = self.lang.SELF
        # Temporaries come between a test and what it guards.
        guards = None if any(isinstance(node, t.Bind) for node in nodes) else frozenset[t.Expr]()
        helpers = local, self._common_function, self._matches
        strategies = self.lang, self._values, self._errors
        return Lowering(*strategies, variables, *helpers, guards, frozenset(v.name for v in lets))

    def _matches(self, text: ir.Expr, source: str) -> ir.Expr:
        test = self._patterns.matches(self._constant, text, re2.parse(source), ["rule pattern"])
        return self.lang.op(RuleOps.AFTER, text, test) if test == ir.TRUE else test

    def _constant(self, names: Iterable[str], draft: ir.Global) -> Symbol:
        if draft.value not in self.constants:
            name = self._space.claim(*map(self.lang.constant_name, names))
            self.constants[draft.value] = replace(draft, symbol=Symbol(name, Home.RULES))
        return self.constants[draft.value].symbol

    def _add(
        self,
        head: ir.Function,
        temporary: Callable[[str], Symbol],
        model: s.Shape,
        returns: ir.Expr,
        *,
        fallible: bool,
    ) -> None:
        body = self._errors.function_body(head.body, temporary, returns, fallible=fallible)
        parameter = self.lang.parameter(self.lang.SELF, body), self.lang.type(model)
        signature = rule_signature(self.lang, parameter, returns, fallible=fallible)
        self.functions.append(replace(head, signature=signature, body=body))

    def _invariant(self, type_id: s.TypeId, rule: t.Invariant) -> InvariantFunction:
        symbol = self._claim(f"holds {self.lang.types[type_id].name} {rule.id}")
        lowering = self._start([rule.rule], [])
        body = (ir.Return(lowering.owned(rule.rule)),)
        head = ir.Function(symbol, ir.TRUE, body, "tests the rule:", rule.source, exported=True)
        fallible, truth = ir.fails(*body), self.lang.type(s.BOOLEAN)
        self._add(head, lowering.temporary, s.Named(type_id), truth, fallible=fallible)
        return InvariantFunction(symbol, "fallible" if fallible else "sure", rule.id, rule.message)

    def _decision(self, decision: t.Decision) -> None:
        rules = [value for _, value in decision.lets]
        rules += (rule for case in decision.cases for rule in (case.when, case.output) if rule)
        lowering = self._start(rules, [variable for variable, _ in decision.lets])
        doc = "finds the first case that holds. Deciding adds the check of its output."
        body = tuple(self._cases(decision, lowering))
        head = ir.Function(CHOOSE, ir.TRUE, body, doc, exported=True)
        self._add(head, lowering.temporary, decision.input.shape, RESULT, fallible=True)

    def _cases(self, decision: t.Decision, lowering: Lowering) -> Iterator[ir.Statement]:
        lang = self.lang
        for variable, value in decision.lets:
            local, type_ = lowering.variables[variable.name], lang.type(variable.type)
            if variable.lazy:
                compute = replace(lowering.function(value), fallible=True)
                yield ir.Let(
                    local, lang.op(RuleOps.LAZY, compute, type_), lang.op(RuleOps.LAZY_TYPE, type_)
                )
            else:
                yield ir.Let(local, lowering.owned(value, f"{variable.name} value"), type_)
        for case in decision.cases:
            result = ir.Return(
                lang.op(RuleOps.RESULT, RESULT, case.id, lowering.owned(case.output))
            )
            yield ir.IfElse(lowering.lower(case.when), (result,)) if case.when else result

    def _common_function(self, common: t.Common) -> Symbol:
        """A function that reads a member from whichever variant a union holds."""
        lang, key = self.lang, (common.union, common.fields[0][1].key)
        if key in self._common:
            return self._common[key]
        symbol = self._common[key] = self._claim(f"{lang.types[key[0]].name} {key[1]} member")
        fields = dict(common.fields)

        def read(variant: s.Shape, model: ir.Expr) -> Block:
            assert isinstance(variant, s.Named)
            field = fields[variant.id]
            place = lang.field(model, variant.id, field)
            value = self._values.common_member(place, common.type, field.shape)
            return (ir.Return(self._values.owned(value, common.type)),)

        assert self._variants, "a target with no VariantAccess reads every member as one field"
        body = self._variants.by_variant(lang.SELF, common.union, read)
        parameter = lang.SELF, lang.type(common.owner.type)
        signature = rule_signature(lang, parameter, lang.type(common.type), fallible=False)
        self.functions.append(ir.Function(symbol, signature, body))
        return symbol


def rule_signature(
    lang: Language, parameter: tuple[Expr, Expr] | None, returns: Expr, *, fallible: bool
) -> Expr:
    """The signature of a rule's function, which has one parameter with its type, or none."""
    declared = [lang.op(RuleOps.PARAMETER, *parameter)] if parameter else []
    return lang.op(RuleOps.SIGNATURE["fallible" if fallible else "sure"], returns, *declared)

"""Runs a schema's x-invariants and x-decision over a valid document."""

import copy
import functools
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from samewise.oracle import cel_decimals, cel_interpreter, date_times, decimal_rules
from samewise.oracle.assertions import is_number
from samewise.oracle.cel_interpreter import DEFAULTED, TOO_WIDE, BadRule, RuleError
from samewise.oracle.decimal_rules import Typed
from samewise.oracle.fields import AppliedValue, Undetermined, number_kind
from samewise.oracle.formats import FORMATS
from samewise.oracle.paths import Path
from samewise.oracle.rule_types import RuleType, declared_by
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site, Step, Validator
from samewise.support.json import INT64_MAX, INT64_MIN, Json
from samewise.support.numbers import (
    Exact,
    NumberRefused,
    double_text,
    json_literal,
    of_double,
    read_number,
)

__all__ = [
    "Evaluation",
    "InterpretedDecision",
    "Rule",
    "RuleError",
    "broken_invariants",
    "invariants",
]

Rule = tuple[tuple[Step, ...], str]
"""Where a rule is written below its subschema, and its text."""

_DEFAULTS_DEEP = 8
_SPELLS_A_LOW_CONTROL = re.compile(r"\\(u000[01]|U0000000[01]|x0[01]|00[01])|[\0\1]")


class Evaluation:
    """The variables that some rules see for one value: `self`, then each `let`."""

    def __init__(
        self, validator: Validator, site: Site, place: AppliedValue, rules: Sequence[Rule]
    ) -> None:
        self._validator, self._site = validator, site
        self._text = "\n".join(text for _, text in rules)
        self._has_nul = self._has_soh = False
        self._lets: dict[str, str] = {}
        """Each `let`, as the interpreter is given it."""
        sites = tuple(outcome.site for outcome in place.firm or place.applied)
        self._scope = decimal_rules.scope_of(sites)
        self.variables: dict[str, Any] = {"self": self._view(place, _DEFAULTS_DEEP)}
        self._date_times = self._ordered_as_instants(place)
        if self._has_nul and (self._has_soh or _SPELLS_A_LOW_CONTROL.search(self._text)):
            raise Undetermined("the interpreter cannot be given U+0000 here")

    def _ordered_as_instants(self, place: AppliedValue) -> list[str]:
        orders, literals = _ordering(self._text)
        texts: dict[bool | None, set[str]] = {True: {*literals}, False: set(), None: set()}
        for text in self._readable_strings(place, _DEFAULTS_DEEP) if orders else ():
            texts[date_times.is_date_time(text)].add(self._string(str(text.value)))
        if texts[None] or texts[True] & texts[False]:
            raise Undetermined("the interpreter cannot be told which strings are date-times here")
        return sorted(texts[True]) if orders else []

    def _readable_strings(self, place: AppliedValue, defaults_deep: int) -> Iterator[AppliedValue]:
        """The strings within a value, but for those under a declared member that no rule names."""
        if isinstance(place.value, str):
            yield place
        declared = [outcome.site.keywords.get("properties", ()) for outcome in place.applied]
        for step, member in place.members():
            if str(step) in self._text or not any(step in names for names in declared):
                yield from self._readable_strings(member, defaults_deep)
        if isinstance(place.value, dict) and defaults_deep:
            for _, default in self._defaults(place, place.value):
                yield from self._readable_strings(default, defaults_deep - 1)

    def typed(self, text: str) -> Typed:
        """An expression over these variables, as the interpreter has to be given it."""
        return decimal_rules.typed(text, self._scope)

    def value(self, rule: Rule) -> Any:
        """What the rule evaluates to. An evaluation error is raised as a RuleError."""
        with self._blaming(rule):
            return self._run(self.typed(rule[1]).text)

    def output(self, rule: Rule, target: RuleType) -> Json:
        """What the rule evaluates to, as an output's member of that type is written."""
        with self._blaming(rule):
            found = self.typed(rule[1])
            if target.leaf == "decimal" and found.type.leaf == "double" and found.exactly:
                found = found.exactly
            value = self._run(found.text)
        return self._as_json(_as_held_in(target, value, is_decimal=found.type.leaf == "decimal"))

    def _run(self, text: str) -> Any:
        return cel_interpreter.evaluate(text, self.variables, self._date_times)

    @contextmanager
    def _blaming(self, rule: Rule) -> Iterator[None]:
        try:
            yield
        except BadRule as error:
            raise self._site.node.error(f"the rule cannot run: {error}", *rule[0]) from None

    def holds(self, rule: Rule) -> bool:
        """Whether the rule, which has to be a condition, is true."""
        value = self.value(rule)
        if value is None:
            raise RuleError("null")
        if not isinstance(value, bool):
            raise self._site.node.error("the rule is not a condition", *rule[0])
        return value

    def breaks(self, invariant: Rule) -> bool:
        """Whether it is false or fails."""
        with suppress(RuleError):
            return not self.holds(invariant)
        return True

    def about(self, view: Any) -> "Evaluation":
        """These rules with another value for `self`, which is given as the interpreter sees it."""
        other = copy.copy(self)
        other._lets, other.variables = {}, {"self": view}
        for name, text in self._lets.items():
            other._define(name, text)
        return other

    def bind(self, name: str, rule: Rule) -> None:
        """Adds a `let`. An error in it is kept until a rule needs its value."""
        with self._blaming(rule):
            found = self.typed(rule[1])
            self._scope = decimal_rules.with_let(self._scope, name, rule[1])
            if found.exactly and (twin := self.typed(name).exactly):
                self._define(twin.text, found.exactly.text)
            self._define(name, found.text)

    def _define(self, name: str, text: str) -> None:
        self._lets[name] = text
        if cel_interpreter.must_defer(text, self.variables):
            self.variables[name] = cel_interpreter.Deferred(text)
            return
        # Keeping an error until its variable is read is the same as evaluating when first needed.
        try:
            self.variables[name] = self._run(text)
        except RuleError as error:
            self.variables[name] = error

    def _as_json(self, value: Any) -> Json:
        """A rule's result as JSON, without the members that only a default put there."""
        if cel_decimals.is_held(value):
            try:
                return read_number(json_literal(cel_decimals.text_of(value)))
            except NumberRefused:
                return math.inf  # No document holds it either.
        if isinstance(value, float):
            return of_double(value) if math.isfinite(value) else value
        if isinstance(value, dict):
            written = (
                k for k in value if not k.startswith(DEFAULTED) and DEFAULTED + k not in value
            )
            return {str(self._as_json(key)): self._as_json(value[key]) for key in written}
        if isinstance(value, list):
            return [self._as_json(item) for item in value]
        if isinstance(value, bytes | bytearray):
            raise RuleError("overflow")
        result: Json = value.replace("\1", "\0") if self._has_nul and type(value) is str else value
        return result

    def _view(self, place: AppliedValue, defaults_deep: int) -> Any:
        value = place.value
        if isinstance(value, list):
            return [self._view(member, defaults_deep) for _, member in place.members()]
        if isinstance(value, dict):
            view = {self._string(str(k)): self._view(m, defaults_deep) for k, m in place.members()}
            for name, default in self._defaults(place, value) if defaults_deep else ():
                view |= {name: self._view(default, defaults_deep - 1), DEFAULTED + name: True}
            return view
        if not is_number(value):
            return self._string(value) if isinstance(value, str) else value
        settings = self._validator.bundle.settings
        kind = number_kind([outcome.site for outcome in place.applied], settings)
        if kind == "decimal":  # A check that is made only sometimes does not choose the field.
            kind = number_kind([outcome.site for outcome in place.firm], settings) or kind
        is_long = isinstance(value, Exact) or not INT64_MIN <= value <= INT64_MAX
        if kind == "decimal" or (kind is None and is_long):
            return cel_decimals.held(repr(value))
        if kind != "integer":
            return float(value) if kind else value
        if value > INT64_MAX and re.search(r"[=!]=|\bin\b", self._text):
            raise Undetermined("the interpreter's equality cannot be made to overflow")
        return TOO_WIDE if value > INT64_MAX else int(value)

    def _string(self, text: str) -> str:
        # The interpreter's binding cuts a string at U+0000. U+0001 sorts and counts the same.
        self._has_nul |= "\0" in text
        self._has_soh |= "\1" in text
        return text.replace("\0", "\1")

    def _defaults(
        self, place: AppliedValue, value: dict[str, Json]
    ) -> Iterator[tuple[str, AppliedValue]]:
        absent: dict[str, list[Site]] = {}
        for outcome in place.applied:
            for name in outcome.site.keywords.get("properties", ()):
                if name not in value and name in self._text:
                    member = self._validator.below(outcome.site, "properties", name)
                    absent.setdefault(name, []).append(member)
        for name, sites in absent.items():
            for site in conjuncts(self._validator, sites):
                if "default" in site.written:
                    default = site.written["default"]
                    outcomes = [self._validator.outcome(each, default) for each in sites]
                    yield name, AppliedValue.of(default, outcomes)
                    break


def _as_held_in(target: RuleType, value: Any, *, is_decimal: bool) -> Any:
    """A rule's result, converted for a member of the output. A failure precedes later members'."""
    if isinstance(value, list):
        return [_as_held_in(target.item, item, is_decimal=is_decimal) for item in value]
    if target.kind == "byte" and isinstance(value, str) and not FORMATS["byte"](value):
        raise RuleError("output")
    is_converted = is_decimal or (is_number(value) and target.leaf in ("decimal", "double"))
    if value is None or not is_converted:
        return value
    if target.kind == "open":
        raise Undetermined("whether the output is a decimal depends on the branch")
    if target.kind == "double":
        return float(value if is_number(value) else cel_decimals.value_of(value))
    if isinstance(value, float) and not math.isfinite(value):
        raise RuleError("output")
    if is_number(value):
        value = double_text(value) if isinstance(value, float) else str(value)
    text = cel_decimals.text_of(value)
    return text if target.kind == "decimal-text" else cel_decimals.held(text)


@functools.lru_cache(maxsize=4096)
def _ordering(rules: str) -> tuple[bool, frozenset[str]]:
    """Whether the rules put any values in order, and the date-times that they spell out."""
    return date_times.orders_values(rules), frozenset(date_times.literals(rules))


def _text_at(site: Site, *steps: Step) -> str:
    return str(_at(site, str, *steps))


def _at(site: Site, kind: type | tuple[type, ...], *steps: Step) -> Any:
    try:
        found = functools.reduce(lambda holder, step: holder[step], steps, site.contents)
    except (LookupError, TypeError):
        raise site.node.error(f"{steps[-1]!r} is missing", *steps[:-1]) from None
    if not isinstance(found, kind):
        wanted = "a list" if kind is list else "an object" if kind is dict else "a string"
        raise site.node.error(f"this must be {wanted}", *steps)
    return found


def _rule_at(site: Site, *steps: Step) -> Rule:
    return steps, _text_at(site, *steps)


def invariants(site: Site) -> list[Rule]:
    """The subschema's own invariants."""
    count = len(_at(site, list, "x-invariants")) if "x-invariants" in site.written else 0
    return [_rule_at(site, "x-invariants", index, "rule") for index in range(count)]


def broken_invariants(
    validator: Validator, place: AppliedValue, path: Path = ()
) -> Iterator[tuple[Path, Site, int]]:
    """Each invariant that is false or fails: the object's path, its subschema, and its index."""
    for outcome in place.applied if isinstance(place.value, dict) else ():
        if rules := invariants(outcome.site):
            evaluation = Evaluation(validator, outcome.site, place, rules)
            broken = (index for index, rule in enumerate(rules) if evaluation.breaks(rule))
            yield from ((path, outcome.site, index) for index in islice(broken, 1))
    for step, member in place.members():
        if isinstance(member.value, dict | list):
            yield from broken_invariants(validator, member, (*path, step))


class InterpretedDecision:
    """The x-decision of a root schema."""

    def __init__(self, validator: Validator, root: Site) -> None:
        self._validator, self.root = validator, root
        written = _at(root, dict, "x-decision")
        self.input = self._referenced("input") if "input" in written else root
        self.output = self._referenced("output")
        lets = range(len(_at(root, list, "x-decision", "let")) if "let" in written else 0)
        self.lets = {
            _text_at(root, "x-decision", "let", n, "name"): self._rule("let", n, "value")
            for n in lets
        }
        self.cases = [
            (
                _text_at(root, "x-decision", "cases", n, "id"),
                self._rule("cases", n, "when") if "when" in case else None,
                self._then("cases", n, "then"),
            )
            for n, case in enumerate(_at(root, list, "x-decision", "cases"))
        ]
        if not self.cases or self.cases[-1][1] is not None:
            raise root.node.error("the last case must have no `when`", "x-decision", "cases")
        self.rules = list(self.lets.values())
        for _, when, then in self.cases:
            self.rules += [*([when] if when else []), *leaves(then)]

    def start(self, value: Json) -> Evaluation:
        """The variables for `value`, which the input's checks accept."""
        place = AppliedValue.of(value, [self._validator.outcome(self.input, value)])
        evaluation = Evaluation(self._validator, self.root, place, self.rules)
        for name, rule in self.lets.items():
            evaluation.bind(name, rule)
        return evaluation

    def evaluate(self, value: Json) -> tuple[str, Json]:
        """The winning case's id and its output, which is finite but otherwise unchecked."""
        evaluation = self.start(value)

        def build(then: Any, target: RuleType) -> Json:
            if isinstance(then, dict):
                return {name: build(member, target.member(name)) for name, member in then.items()}
            return evaluation.output(then, target)

        name, _, then = next(c for c in self.cases if c[1] is None or evaluation.holds(c[1]))
        output = build(then, declared_by((self.output,)))
        if not _is_finite(output):
            raise RuleError("output")
        return name, output

    def _rule(self, *steps: Step) -> Rule:
        return _rule_at(self.root, "x-decision", *steps)

    def _then(self, *steps: Step) -> Any:
        then = _at(self.root, (str, dict), "x-decision", *steps)
        if isinstance(then, str):
            return self._rule(*steps)
        return {name: self._then(*steps, name) for name in then}

    def _referenced(self, name: str) -> Site:
        _at(self.root, dict, "x-decision", name)
        return self._validator.below(self.root, "x-decision", name)


def leaves(then: Any) -> list[Rule]:
    """The rules in a case's `then`."""
    if isinstance(then, dict):
        return [rule for member in then.values() for rule in leaves(member)]
    return [then]


def _is_finite(value: Json) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_finite, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or math.isfinite(value)

"""Emits the check functions, once for every language.

A check function takes a value `v` and a report `r`. With no report it returns false at the first
fault. With one it records its faults: a call such as `stop(r, ...)` is true only if there is no
report, or the report is full.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from samewise.code import nodes as ir
from samewise.code.catalogue.core import CheckOps, SyntaxOps, ValueOps
from samewise.code.nodes import FALSE, TRUE, Block, Expr, Symbol, V, every, negate, some, when
from samewise.code.operations import Groups
from samewise.emit.checks.choices import overlapping, plain_options, rare_members
from samewise.emit.checks.conditions import Conditions
from samewise.emit.checks.evaluated import evaluated
from samewise.emit.checks.messages import Simple, complaint, counted, forbidden, wanted
from samewise.emit.checks.misfits import Misfits
from samewise.emit.module import Section
from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.facts import any_of
from samewise.plan.outlines import Outlines

_GROUPS = (Kind.STRING, c.NUMBER, Kind.ARRAY, Kind.OBJECT)
_MOST_INLINED = 6
_MOST_TAGS_LISTED = 50
REFUSE = (ir.Return(FALSE),)


class Spot(NamedTuple):
    """A value in a check function, and the key or index that leads to it from `v`."""

    value: Expr
    step: Expr | None = None


HERE, MEMBER, ITEM = Spot(V), Spot(ir.X, ir.K), Spot(ir.X, ir.I)


class CheckEmitter(ABC):
    """Writes each check's function when it is first asked for. members.py has its strategies."""

    OPERATIONS: ClassVar[Groups] = (CheckOps,)

    def __init__(self, conditions: Conditions, outlines: Outlines) -> None:
        self.module, self.lang, self.facts = conditions.module, conditions.lang, outlines.facts
        self._outlines = outlines
        self.conditions, self.source = conditions, conditions.source
        self._misfits = Misfits(conditions, self.facts)
        self._memoized = self.lang.contract.memoized
        self._simple = functools.cache(self._simple_assertions)
        self._in_place = functools.cache(self._simple_body)
        self._locals: list[str] = []
        self._remembered = 0

    def function(self, check: CheckId) -> Symbol:
        """The function that runs the check."""
        assertions, memoized = self.facts.assertions(check), check in self._memoized
        names: Iterable[str] = self.conditions.places.labels(check, "check {}")
        match assertions:
            case (c.All((inner,)),) if not memoized:
                return self.function(inner)
            case (c.Type(kinds),):
                names = [f"check {' or '.join(c.kind_names(kinds))}"]
            case ():
                names = ["check anything"]
        if not memoized:
            return self._function(assertions, names, check)

        def remembering() -> tuple[Expr, Block]:
            labels = self.conditions.places.labels(check, "check {} once")
            once = self._function(assertions, labels, check)
            self._remembered += 1
            return self._finish(
                (ir.Return(self.lang.op(CheckOps.REMEMBER, once, self._remembered)),)
            )

        return self.module.function(Section.CHECKS, assertions, names, remembering)

    def _function(
        self, assertions: tuple[Assertion, ...], names: Iterable[str], place: CheckId
    ) -> Symbol:
        body = functools.partial(self._body, assertions, HERE, top=True)
        return self._declare((assertions, ANYTHING), names, place, body)

    def _declare(
        self, key: Hashable, names: Iterable[str], place: CheckId, statements: Callable[[], Block]
    ) -> Symbol:
        """The function for a key, which passes a value that none of the statements refuses."""

        def write() -> tuple[Expr, Block]:
            outer = self._locals, self.conditions.place
            self._locals, self.conditions.place = [], place
            body = statements()
            self._locals, self.conditions.place = outer
            return self._finish((*body, ir.Return(TRUE)))

        return self.module.function(Section.CHECKS, key, names, write)

    def _finish(self, body: Block) -> tuple[Expr, Block]:
        lang = self.lang
        end = next(index for index, statement in enumerate(body) if ir.leaves(statement))
        body = body[: end + 1]
        signature = lang.op(CheckOps.SIGNATURE, lang.parameter(V, body), lang.parameter(ir.R, body))
        return signature, body

    def passes(self, check: CheckId, value: Expr, known: Kind = ANYTHING) -> Expr:
        """Whether the value passes, with nothing reported."""
        if not self.facts.kinds(check) & known:
            return FALSE
        if known in self.facts.certain(check):
            return TRUE
        simple = self._simple(check)
        if simple is not None and len(simple) == 1 and isinstance(simple[0], c.Type | c.Among):
            return self.conditions.holds(simple[0], value, known)
        return self.lang.op(CheckOps.PASSES, self.function(check), value)

    def _if_test(self, check: CheckId, value: Expr, known: Kind) -> Expr:
        """The test of an `if`. It is a call, so that no type checker finds a branch dead."""
        return self.lang.op(CheckOps.PASSES, self.function(check), value)

    def _local(self, stem: str) -> Symbol:
        self._locals.append(stem)
        count = self._locals.count(stem)
        return Symbol(stem if count == 1 else f"{stem}{count}")

    def _simple_assertions(self, check: CheckId) -> tuple[Simple, ...] | None:
        """The check's assertions, if they are few and simple enough to write in place."""
        found: list[Simple] = []
        for assertion in self.facts.assertions(check):
            if isinstance(assertion, Simple):
                found.append(assertion)
                continue
            if not isinstance(assertion, c.All):
                return None
            inner = [self._simple(each) for each in assertion.checks]
            if None in inner:
                return None
            found += (a for assertions in inner for a in assertions or ())
        return tuple(dict.fromkeys(found)) if len(found) <= _MOST_INLINED else None

    def _apply(self, check: CheckId, at: Spot, known: Kind = ANYTHING) -> Block:
        if (simple := self._simple(check)) is not None:
            return self._in_place(simple, at, known)
        if self.facts.certain(check) == ANYTHING:
            return ()
        function = self.function(check)
        if at.step is None:
            return when(negate(self.lang.op(CheckOps.REPORTS, function, at.value)), REFUSE)
        return when(
            negate(self.lang.op(CheckOps.REPORTS_BELOW, function, at.value, at.step)), REFUSE
        )

    def _simple_body(self, simple: tuple[Simple, ...], at: Spot, known: Kind) -> Block:
        return self._body(simple, at) if known == ANYTHING else self._each(simple, at, known)

    def _apply_to_rest(self, check: CheckId, keyword: str, at: Spot) -> Block:
        """As `_apply`, but a plain `false` is the container's fault."""
        if self.facts.assertions(check) != (c.Never(),):
            return self._apply(check, at)
        if at is MEMBER:
            return refuse_if(TRUE, self.lang.op(CheckOps.UNEXPECTED, keyword))
        return refuse_if(TRUE, self._stop(HERE, keyword, "has too many items"))

    def _stop(self, at: Spot, keyword: str, message: str) -> Expr:
        if at.step is None:
            return self.lang.op(CheckOps.STOP, at.value, keyword, message)
        return self.lang.op(CheckOps.STOP_BELOW, at.value, keyword, message, at.step)

    def _each(self, assertions: Iterable[Assertion], at: Spot, known: Kind) -> Block:
        return tuple(line for a in assertions for line in self._statement(a, at, known))

    def _body(self, assertions: Sequence[Assertion], at: Spot, *, top: bool = False) -> Block:
        """For a value of any kind, which is asked its kind once."""
        is_kind = self.conditions.is_kind
        general = [a for a in assertions if c.subject(a) == ANYTHING]
        groups = {kind: [a for a in assertions if c.subject(a) == kind] for kind in _GROUPS}
        groups = {kind: found for kind, found in groups.items() if found}
        if top and len(groups) == 1 and general == [c.Type(kind := next(iter(groups)))]:
            refusal = ir.Return(negate(self._stop(at, *complaint(c.Type(kind)))))
            gate = when(negate(is_kind(at.value, kind)), (refusal,))
            return gate + self._of_kind(groups[kind], at, kind)
        stated = next((a for a in general if isinstance(a, c.Type)), None)
        allowed = [kind for kind in groups if stated and kind in stated.kinds]
        lines: Block = ()
        if stated and allowed:
            general.remove(stated)
            others = is_kind(at.value, stated.kinds & ~any_of(allowed))
            lines = refuse_if(negate(others), self._stop(at, *complaint(stated)))
            for kind in reversed(allowed):
                inner = self._of_kind(groups.pop(kind), at, kind)
                lines = when(is_kind(at.value, kind), inner, lines)
        lines = self._each(general, at, ANYTHING) + lines
        for kind, found in groups.items():
            if len(found) == 1 and isinstance(found[0], Simple):
                lines += self._statement(found[0], at, ANYTHING)
            else:
                lines += when(is_kind(at.value, kind), self._of_kind(found, at, kind))
        return lines

    def _of_kind(self, assertions: Sequence[Assertion], at: Spot, kind: Kind) -> Block:
        members = [a for a in assertions if isinstance(a, c.Members)]
        if len(members) != 1:
            return self._each(assertions, at, kind)
        always = (a for a in assertions if isinstance(a, c.Required) and a.when is None)
        required = next(always, None)
        others = (a for a in assertions if a is not members[0] and a is not required)
        keys = required.keys if required else ()
        return self._members(members[0], keys) + self._each(others, at, kind)

    def _statement(self, assertion: Assertion, at: Spot, known: Kind) -> Block:
        lang = self.lang
        match assertion:
            case c.Required(keyword, keys):
                absent = negate(self.conditions.holds(assertion, at.value, known))
                return refuse_if(absent, self.source.missing(keyword, keys))
            case c.Members():
                return self._members(assertion, ())
            case c.Keys(check):
                wrong = negate(self.passes(check, ir.K, Kind.STRING))
                return self.source.each_member(
                    refuse_if(wrong, lang.op(CheckOps.BAD_NAME, self.function(check)))
                )
            case c.Items():
                return self._items(assertion)
            case c.Contains():
                return self._contains(assertion)
            case c.All(checks):
                return tuple(line for i in dict.fromkeys(checks) for line in self._apply(i, at))
            case c.Choice():
                return self._choice(assertion, known)
            case c.Not(check):
                simple = self._simple(check) or ()
                is_plain = len(simple) == 1 and isinstance(simple[0], c.Type | c.Among)
                message = forbidden(simple if is_plain else self.facts.assertions(check))
                return refuse_if(
                    self.passes(check, at.value, known), self._stop(at, "not", message)
                )
            case c.If(condition, then, otherwise):
                branches = self._apply(then, at), self._apply(otherwise, at)
                return when(self._if_test(condition, at.value, known), *branches)
            case c.Dependent(key, check):
                return when(self.source.has(at.value, key), self._apply(check, at, known))
            case c.Unevaluated():
                return self._unevaluated(assertion)
            case _:
                wrong = negate(self.conditions.holds(assertion, at.value, known))
                return refuse_if(wrong, self._stop(at, *complaint(assertion)))

    def _unevaluated(self, target: c.Unevaluated) -> Block:
        flags, covered = evaluated(target, self.facts, self.conditions, self.passes, self._local)
        if target.kind == Kind.OBJECT:
            body = self._apply_to_rest(target.check, "unevaluatedProperties", MEMBER)
            lines = self.source.each_member(when(negate(covered), body))
        else:
            body = self._apply_to_rest(target.check, "unevaluatedItems", ITEM)
            lines = self.source.each_item(when(negate(covered), body))
        for flag, value in reversed(flags):
            lines = (
                (ir.Let(flag, value, role=ir.Role.FLAG), *lines) if ir.uses(lines, flag) else lines
            )
        return lines

    def _members(self, members: c.Members, required: Sequence[str]) -> Block:
        place = self.conditions.places.owner(members, self.conditions.place)
        matched = [self.conditions.key_matches(pattern, place) for pattern, _ in members.patterns]
        rest = self._apply_to_rest(members.rest or ALWAYS, "additionalProperties", MEMBER)
        rest = when(negate(some(matched)), rest)
        lines = self._named_members(members, required, rest, place)
        tests = zip(matched, members.patterns, strict=True)
        by_pattern = (when(test, self._apply(check, MEMBER)) for test, (_, check) in tests)
        return lines + self.source.each_member(
            tuple(line for block in by_pattern for line in block)
        )

    @abstractmethod
    def _named_members(
        self, members: c.Members, required: Sequence[str], rest: Block, place: CheckId
    ) -> Block:
        """Checks the declared and the required members of `v`, and runs `rest` on each other."""

    def _items(self, items: c.Items) -> Block:
        lang, body = self.lang, ir.Block()
        for index, check in enumerate(items.prefix):
            body += when(lang.op(SyntaxOps.COMPARE["=="], ir.I, index), self._apply(check, ITEM))
        later = lang.op(SyntaxOps.COMPARE[">="], ir.I, len(items.prefix)) if items.prefix else TRUE
        body += when(later, self._apply_to_rest(items.rest or ALWAYS, items.keyword, ITEM))
        return self.source.each_item(body)

    def _contains(self, contains: c.Contains) -> Block:
        lang, least, most = self.lang, contains.least, contains.most
        if not least and most is None:
            return ()
        count = self._local("matching")
        tally = when(
            self.passes(contains.check, ir.X), (ir.Do(lang.op(SyntaxOps.INCREMENT, count)),)
        )
        start = ir.Let(count, lang.literal(0), mutable=bool(tally), role=ir.Role.COUNT)
        lines = (start, *self.source.each_item(tally))
        if least:
            fault = lang.op(CheckOps.NONE_CONTAINED, self.function(contains.check))
            lines += refuse_if(lang.op(SyntaxOps.COMPARE["<"], count, 1), fault)
        if least > 1:
            few = every(
                [
                    lang.op(SyntaxOps.COMPARE[">"], count, 0),
                    lang.op(SyntaxOps.COMPARE["<"], count, least),
                ]
            )
            message = f"must have at least {counted(least, 'matching item')}"
            lines += refuse_if(few, self._stop(HERE, "minContains", message))
        if most is not None:
            message = f"must have at most {counted(most, 'matching item')}"
            lines += refuse_if(
                lang.op(SyntaxOps.COMPARE[">"], count, most),
                self._stop(HERE, "maxContains", message),
            )
        return lines

    def _choice(self, choice: c.Choice, known: Kind) -> Block:
        lang, facts, conditions = self.lang, self.facts, self.conditions
        if (plain := plain_options(choice, map(self._simple, choice.checks))) is not None:
            values = dict.fromkeys(v for a in plain if isinstance(a, c.Among) for v in a.values)
            kinds = any_of(a.kinds for a in plain if isinstance(a, c.Type))
            listed = conditions.among(V, list(values), ANYTHING, conditions.place)
            cause = next((a.keyword for a in plain if isinstance(a, c.Among)), "type")
            fault = lang.op(CheckOps.NO_OPTION, choice.keyword, cause, f"must be {wanted(plain)}")
            return refuse_if(negate(some([conditions.is_kind(V, kinds), listed])), fault)
        key, candidates = facts.dispatch(choice)
        options = list(map(self.function, choice.checks))
        fault = lang.op(CheckOps.NO_MATCH, choice.keyword, *options)
        if key is None or Kind.OBJECT not in known:
            wrong = negate(self._satisfied(choice, choice.checks, known))
            if Kind.OBJECT not in known or (misfits := self._misfits.counts(choice)) is None:
                return refuse_if(wrong, fault)
            fault = lang.op(CheckOps.NO_FITTING_MATCH, choice.keyword, misfits, *options)
            return when(lang.op(CheckOps.IS_QUIET), when(wrong, REFUSE), when(fault, REFUSE))
        cases = [
            (tuple(map(lang.literal, tags)), self._tagged(choice, key, checks, known))
            for checks, tags in candidates.items()
        ]
        # With no tag of theirs, an object cannot pass the branches that require one.
        barred = [i for i in choice.checks if key in facts.tags(i) and key in facts.required(i)]
        untagged = [i for i in choice.checks if i not in barred or facts.kinds(i) != Kind.OBJECT]
        rest = self._satisfied(choice, untagged, known)
        objects = [check for (check,) in facts.alternatives(choice, Kind.OBJECT)]
        if all(check in barred for check in objects):
            rest = every([negate(self.source.is_kind(V, Kind.OBJECT)), rest])
        if all(key in facts.tags(check) for check in objects):
            every_tag = tuple(c.Value.of(tag) for tags in candidates.values() for tag in tags)
            message = f"must be {wanted([c.Among('enum', every_tag)], _MOST_TAGS_LISTED)}"
            fault = lang.op(CheckOps.UNKNOWN_TAG, choice.keyword, key, message, *options)
        default = refuse_if(negate(rest), fault)
        return (
            (ir.Switch(lang.op(ValueOps.TAG["any"], V, key), tuple(cases), default),)
            if cases
            else default
        )

    def _tagged(self, choice: c.Choice, key: str, checks: Sequence[CheckId], known: Kind) -> Block:
        """Checks an object whose tag leaves only these branches."""
        lang, chosen = self.lang, [i for i in checks if key in self.facts.tags(i)]
        wrong = negate(self._satisfied(choice, checks, known))
        fault = lang.op(CheckOps.NO_TAGGED_MATCH, choice.keyword, *map(self.function, chosen))
        if choice.keyword == "anyOf" or len(overlapping(self._outlines, checks)) == len(checks):
            return refuse_if(wrong, fault)
        passed = some(self.passes(check, V, known) for check in chosen)
        is_ambiguous = every([negate(lang.op(CheckOps.IS_QUIET)), passed])
        several = self._stop(HERE, choice.keyword, "must match one option, not several")
        return when(wrong, when(is_ambiguous, when(several, REFUSE), when(fault, REFUSE)))

    def _satisfied(self, choice: c.Choice, checks: Sequence[CheckId], known: Kind) -> Expr:
        lang, rare = self.lang, rare_members(self.facts, checks)

        def passes(check: CheckId) -> Expr:
            verdict = self.passes(check, V, known)
            if check not in rare or not ir.is_op(verdict, CheckOps.PASSES):
                return verdict
            is_object = self.conditions.is_kind(V, Kind.OBJECT, known)
            return every([is_object, self.source.has_member(V, rare[check]), verdict])

        def exactly_one(group: Sequence[CheckId]) -> Expr:
            if len(group) == 1:
                return passes(group[0])
            return lang.op(
                SyntaxOps.COMPARE["=="], lang.op(SyntaxOps.COUNT_TRUE, *map(passes, group)), 1
            )

        if choice.keyword == "anyOf":
            return some(map(passes, checks))
        return some(map(exactly_one, overlapping(self._outlines, checks)))


def refuse_if(wrong: Expr, fault: Expr) -> Block:
    """Records the fault if the value is wrong, and returns false if the check should stop."""
    return when(every([wrong, fault]), REFUSE)

"""Emits the check functions, once for every language.

A check function takes a value `v` and a report `r`. With no report it returns false at the first
fault. With one it records its faults: a call such as `stop(r, ...)` is true only if there is no
report, or the report is full.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from samewise.codegen import code as ir
from samewise.codegen.choices import overlapping, plain_options, rare_members
from samewise.codegen.code import FALSE, TRUE, Block, Expr, Symbol, V, every, negate, some, when
from samewise.codegen.conditions import Conditions
from samewise.codegen.evaluated import evaluated
from samewise.codegen.inlining import Inliner
from samewise.codegen.language import is_op
from samewise.codegen.loops import each_item, each_member
from samewise.codegen.messages import Simple, complaint, counted, forbidden, wanted
from samewise.codegen.module import Module, Section
from samewise.codegen.outlines import Outlines
from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.facts import any_of

_GROUPS = (Kind.STRING, c.NUMBER, Kind.ARRAY, Kind.OBJECT)
_MOST_INLINED = 6
_MOST_TAGS_LISTED = 50
_REQUIRED = Symbol("required")
_REFUSE = (ir.Return(FALSE),)


class Spot(NamedTuple):
    """A value in a check function, and the key or index that leads to it from `v`."""

    value: Expr
    step: Expr | None = None


HERE, MEMBER, ITEM = Spot(V), Spot(ir.X, ir.K), Spot(ir.X, ir.I)


class CheckEmitter:
    """Writes each check's function when it is first asked for."""

    def __init__(self, module: Module, outlines: Outlines) -> None:
        self.module, self.lang, self.facts = module, module.lang, outlines.facts
        self._outlines = outlines
        self.conditions = Conditions(module)
        self._memoized = self.lang.contract.memoized
        self._inliner = Inliner(self.conditions, self.facts)
        self._simple = functools.cache(self._simple_assertions)
        self._in_place = functools.cache(self._simple_body)
        self._locals: list[str] = []
        self._remembered = 0

    def function(self, check: CheckId) -> Symbol:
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
            return self._finish((ir.Return(self.lang.op("remember", once, self._remembered)),))

        return self.module.function(Section.CHECKS, assertions, names, remembering)

    def _function(
        self,
        assertions: tuple[Assertion, ...],
        names: Iterable[str],
        place: CheckId,
        known: Kind = ANYTHING,
    ) -> Symbol:
        def write() -> tuple[Expr, Block]:
            outer = self._locals, self.conditions.place
            self._locals, self.conditions.place = [], place
            if known == ANYTHING:
                body = self._body(assertions, HERE, top=True)
            else:
                left = [a for a in assertions if self.facts.is_open(a, known)]
                body = self._of_kind(left, HERE, known)
            self._locals, self.conditions.place = outer
            return self._finish((*body, ir.Return(TRUE)))

        return self.module.function(Section.CHECKS, (assertions, known), names, write)

    def _finish(self, body: Block) -> tuple[Expr, Block]:
        lang = self.lang
        end = next(index for index, statement in enumerate(body) if ir.leaves(statement))
        body = body[: end + 1]
        signature = lang.op("check_signature", lang.parameter(V, body), lang.parameter(ir.R, body))
        return signature, lang.prologue(body) + body

    def passes(self, check: CheckId, value: Expr, known: Kind = ANYTHING) -> Expr:
        """Whether the value passes, with nothing reported."""
        if inline := self._inliner.check(check, value, known):
            return inline
        if not self.facts.kinds(check) & known:
            return FALSE
        if known in self.facts.certain(check):
            return TRUE
        simple = self._simple(check)
        if simple is not None and len(simple) == 1 and isinstance(simple[0], c.Type | c.Among):
            return self.conditions.holds(simple[0], value, known)
        return self.lang.op("passes", self.function(check), value)

    def all_hold(self, assertions: Sequence[Assertion], value: Expr, known: Kind) -> Expr:
        """As `passes`, for assertions that may come from several checks."""
        if inline := self._inliner.assertions(assertions, value, known):
            return inline
        known = known if known in (Kind.OBJECT, Kind.ARRAY, Kind.STRING) else ANYTHING
        place = self.conditions.places.owner(assertions[0], self.conditions.place)
        names = self.conditions.places.labels(place, "check {} constraints")
        return self.lang.op("passes", self._function(tuple(assertions), names, place, known), value)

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
            return when(negate(self.lang.op("reports", function, at.value)), _REFUSE)
        return when(negate(self.lang.op("reports below", function, at.value, at.step)), _REFUSE)

    def _simple_body(self, simple: tuple[Simple, ...], at: Spot, known: Kind) -> Block:
        return self._body(simple, at) if known == ANYTHING else self._each(simple, at, known)

    def _apply_to_rest(self, check: CheckId, keyword: str, at: Spot) -> Block:
        """As `_apply`, but a plain `false` is the container's fault."""
        if self.facts.assertions(check) != (c.Never(),):
            return self._apply(check, at)
        if at is MEMBER:
            return _fail(TRUE, self.lang.op("unexpected", keyword))
        return _fail(TRUE, self._stop(HERE, keyword, "has too many items"))

    def _stop(self, at: Spot, keyword: str, message: str) -> Expr:
        if at.step is None:
            return self.lang.op("stop", at.value, keyword, message)
        return self.lang.op("stop below", at.value, keyword, message, at.step)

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
            lines = _fail(negate(others), self._stop(at, *complaint(stated)))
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
                return _fail(absent, lang.op("missing", keyword, *keys))
            case c.Members():
                return self._members(assertion, ())
            case c.Keys(check):
                wrong = negate(self.passes(check, ir.K, Kind.STRING))
                return each_member(lang, _fail(wrong, lang.op("bad_name", self.function(check))))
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
                return _fail(self.passes(check, at.value, known), self._stop(at, "not", message))
            case c.If(condition, then, otherwise):
                branches = self._apply(then, at), self._apply(otherwise, at)
                # A call, so that no type checker finds a branch dead.
                test = self._inliner.check(condition, at.value, known)
                test = test or lang.op("passes", self.function(condition), at.value)
                return when(test, *branches)
            case c.Dependent(key, check):
                return when(self.lang.has(at.value, key), self._apply(check, at, known))
            case c.Unevaluated():
                return self._unevaluated(assertion)
            case _:
                wrong = negate(self.conditions.holds(assertion, at.value, known))
                return _fail(wrong, self._stop(at, *complaint(assertion)))

    def _unevaluated(self, target: c.Unevaluated) -> Block:
        flags, covered = evaluated(target, self.facts, self.conditions, self.passes, self._local)
        if target.kind == Kind.OBJECT:
            body = self._apply_to_rest(target.check, "unevaluatedProperties", MEMBER)
            lines = each_member(self.lang, when(negate(covered), body))
        else:
            body = self._apply_to_rest(target.check, "unevaluatedItems", ITEM)
            lines = each_item(self.lang, when(negate(covered), body))
        for flag, value in reversed(flags):
            lines = (ir.Let(flag, value), *lines) if ir.uses(lines, flag) else lines
        return lines

    def _members(self, members: c.Members, required: Sequence[str]) -> Block:
        lang, most = self.lang, self.lang.STYLE.most_fetched
        place = self.conditions.places.owner(members, self.conditions.place)
        matched = [self.conditions.key_matches(pattern, place) for pattern, _ in members.patterns]
        rest = self._apply_to_rest(members.rest or ALWAYS, "additionalProperties", MEMBER)
        rest = when(negate(some(matched)), rest)
        if most is not None and (rest or not most or len(members.named) > most):
            lines = self._visit_members(members, required, rest)
        else:
            lines = self._fetch_members(members, required)
            if rest:
                declared = self.conditions.is_declared([key for key, _ in members.named], place)
                lines += each_member(lang, when(negate(declared), rest))
        tests = zip(matched, members.patterns, strict=True)
        by_pattern = (when(test, self._apply(check, MEMBER)) for test, (_, check) in tests)
        return lines + each_member(lang, tuple(line for block in by_pattern for line in block))

    def _fetch_members(self, members: c.Members, required: Sequence[str]) -> Block:
        """Looks up each declared member. Those that can refuse a value cheaply come first."""
        lang, has, needed = self.lang, self.lang.has, set(required)
        absent = when(lang.op("is_quiet"), _REFUSE)
        unchecked = list(required)
        lines: list[ir.Statement] = []
        for key, check in sorted(
            members.named, key=lambda pair: (pair[0] not in needed, self._simple(pair[1]) is None)
        ):
            body = self._apply(check, Spot(ir.X, lang.literal(key)))
            if ir.uses(body, ir.X):
                body = (ir.Let(ir.X, lang.op("member", V, key)), *body)
            if body and key in needed:
                unchecked.remove(key)
            lines += when(has(V, key), body, absent if body and key in needed else ())
        if len(unchecked) == len(required):
            lacking = negate(every(has(V, key) for key in required))
            return (*_fail(lacking, lang.op("missing", "required", *required)), *lines)
        report = (ir.Do(lang.op("missing", "required", *required)),)
        lacking = negate(every(has(V, key) for key in unchecked))
        return (*when(negate(lang.op("is_quiet")), report, when(lacking, _REFUSE)), *lines)

    def _visit_members(self, members: c.Members, required: Sequence[str], rest: Block) -> Block:
        """One pass over what the object has, since real ones use few of the members they may."""
        lang, tallied = self.lang, members.by_key.keys() & required
        cases: dict[Block, list[Expr]] = {}
        for key, check in members.named:
            count = (ir.Do(lang.op("increment", _REQUIRED)),) if key in tallied else ()
            if (body := count + self._apply(check, MEMBER)) or rest:
                cases.setdefault(body, []).append(lang.literal(key))
        arms = tuple((tuple(keys), body) for body, keys in cases.items())
        visit = (ir.Switch(lang.op("text", ir.K), arms, rest),) if arms else rest
        present = [self.lang.has(V, key) for key in required if key not in tallied]
        start: Block = ()
        if tallied:
            start = (ir.Let(_REQUIRED, lang.literal(0), mutable=True),)
            present.insert(0, lang.op(">=", _REQUIRED, len(tallied)))
        lacking = _fail(negate(every(present)), lang.op("missing", "required", *required))
        return start + each_member(lang, visit) + lacking

    def _items(self, items: c.Items) -> Block:
        lang, body = self.lang, ir.Block()
        for index, check in enumerate(items.prefix):
            body += when(lang.op("==", ir.I, index), self._apply(check, ITEM))
        later = lang.op(">=", ir.I, len(items.prefix)) if items.prefix else TRUE
        body += when(later, self._apply_to_rest(items.rest or ALWAYS, items.keyword, ITEM))
        return each_item(lang, body)

    def _contains(self, contains: c.Contains) -> Block:
        lang, least, most = self.lang, contains.least, contains.most
        if not least and most is None:
            return ()
        count = self._local("matching")
        tally = when(self.passes(contains.check, ir.X), (ir.Do(lang.op("increment", count)),))
        lines = (ir.Let(count, lang.literal(0), mutable=bool(tally)), *each_item(lang, tally))
        if least:
            fault = lang.op("none_contained", self.function(contains.check))
            lines += _fail(lang.op("<", count, 1), fault)
        if least > 1:
            few = every([lang.op(">", count, 0), lang.op("<", count, least)])
            message = f"must have at least {counted(least, 'matching item')}"
            lines += _fail(few, self._stop(HERE, "minContains", message))
        if most is not None:
            message = f"must have at most {counted(most, 'matching item')}"
            lines += _fail(lang.op(">", count, most), self._stop(HERE, "maxContains", message))
        return lines

    def _choice(self, choice: c.Choice, known: Kind) -> Block:
        lang, facts, conditions = self.lang, self.facts, self.conditions
        if (plain := plain_options(choice, map(self._simple, choice.checks))) is not None:
            values = dict.fromkeys(v for a in plain if isinstance(a, c.Among) for v in a.values)
            kinds = any_of(a.kinds for a in plain if isinstance(a, c.Type))
            listed = conditions.among(V, list(values), ANYTHING, conditions.place)
            cause = next((a.keyword for a in plain if isinstance(a, c.Among)), "type")
            fault = lang.op("no_option", choice.keyword, cause, f"must be {wanted(plain)}")
            return _fail(negate(some([conditions.is_kind(V, kinds), listed])), fault)
        key, candidates = facts.dispatch(choice)
        options = list(map(self.function, choice.checks))
        fault = lang.op("no_match", choice.keyword, *options)
        if key is None or Kind.OBJECT not in known:
            return _fail(negate(self._satisfied(choice, choice.checks, known)), fault)
        cases = []
        for checks, tags in candidates.items():
            chosen = (self.function(i) for i in checks if key in facts.tags(i))
            wrong = negate(self._satisfied(choice, checks, known))
            body = _fail(wrong, lang.op("no_tagged_match", choice.keyword, *chosen))
            cases.append((tuple(map(lang.literal, tags)), body))
        # With no tag of theirs, an object cannot pass the branches that require one.
        barred = [i for i in choice.checks if key in facts.tags(i) and key in facts.required(i)]
        untagged = [i for i in choice.checks if i not in barred or facts.kinds(i) != Kind.OBJECT]
        rest = self._satisfied(choice, untagged, known)
        objects = [check for (check,) in facts.alternatives(choice, Kind.OBJECT)]
        if all(check in barred for check in objects):
            rest = every([negate(lang.is_kind(V, Kind.OBJECT)), rest])
        if all(key in facts.tags(check) for check in objects):
            every_tag = tuple(c.Value.of(tag) for tags in candidates.values() for tag in tags)
            message = f"must be {wanted([c.Among('enum', every_tag)], _MOST_TAGS_LISTED)}"
            fault = lang.op("unknown_tag", choice.keyword, key, message, *options)
        default = _fail(negate(rest), fault)
        return (ir.Switch(lang.op("tag", V, key), tuple(cases), default),) if cases else default

    def _satisfied(self, choice: c.Choice, checks: Sequence[CheckId], known: Kind) -> Expr:
        lang, rare = self.lang, rare_members(self.facts, checks)

        def passes(check: CheckId) -> Expr:
            verdict = self.passes(check, V, known)
            if check not in rare or not is_op(verdict, "passes"):
                return verdict
            is_object = self.conditions.is_kind(V, Kind.OBJECT, known)
            return every([is_object, lang.has_member(V, rare[check]), verdict])

        def exactly_one(group: Sequence[CheckId]) -> Expr:
            if len(group) == 1:
                return passes(group[0])
            return lang.op("==", lang.op("count_true", *map(passes, group)), 1)

        if choice.keyword == "anyOf":
            return some(map(passes, checks))
        return some(map(exactly_one, overlapping(self._outlines, checks)))


def _fail(wrong: Expr, fault: Expr) -> Block:
    return when(every([wrong, fault]), _REFUSE)

"""Lays out the check functions, once for every language."""

import functools
from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.facts import Facts, any_of
from samewise.ir.shapes import Arm
from samewise.targets.conditions import Simple, among, complaint, counted, holds, is_kind, wanted
from samewise.targets.evaluated import evaluated
from samewise.targets.functions import Functions
from samewise.targets.printer import FALSE, HERE, ITEM, KEY, MEMBER, TRUE, Cond, Spelling, Spot
from samewise.targets.text import Lines

_GROUPS = (Kind.STRING, c.NUMBER, Kind.ARRAY, Kind.OBJECT)
_MAX_INLINED = 6


class CheckWriter:
    def __init__(self, contract: Contract, lang: Spelling) -> None:
        self.contract, self.lang, self.facts = contract, lang, Facts.of(contract.checks)
        self.functions = Functions(lang.space)
        self._labels = {entry.check: entry.name for entry in contract.entries}
        self._simple = functools.cache(self._simple_assertions)
        self._locals = 0

    def function(self, check: CheckId) -> str:
        """The name of the function that runs this check."""
        assertions = self.facts.assertions(check)
        memoized = check in self.contract.memoized
        match assertions:
            case (c.All((inner,)),) if not memoized:
                return self.function(inner)
            case (c.Type(kinds),):
                label = " or ".join(c.kind_names(kinds))
            case _:
                label = self._labels.get(check) or self.contract.checks[check].label
        return self.function_for(assertions, label if assertions else "anything", memoized)

    def function_for(
        self,
        assertions: Sequence[Assertion],
        label: str,
        memoized: bool = False,
        known: Kind = ANYTHING,
    ) -> str:
        """The name of a function that runs these on a value of the `known` kinds."""
        lang, key = self.lang, tuple(assertions)

        def write(name: str) -> str:
            if memoized:
                return lang.remembering(name, self.function_for(assertions, f"{label} once"))
            outer, self._locals = self._locals, 0
            if known == ANYTHING:
                body = self._body(assertions, HERE, top=True)
            else:
                open_ = [a for a in assertions if self.facts.is_open(a, known)]
                body = self._of_kind(open_, HERE, known)
            self._locals = outer
            return lang.function(name, body)

        wish = lang.function_name("check", label)
        return self.functions.define((key, memoized, known), wish, write)

    def passes(self, check: CheckId, var: str, known: Kind = ANYTHING) -> Cond:
        """Whether the value passes, with nothing reported."""
        if not self.facts.kinds(check) & known:
            return FALSE
        if known in self.facts.certain(check):
            return TRUE
        simple = self._simple(check)
        if simple is not None and len(simple) == 1 and isinstance(simple[0], c.Type | c.Among):
            return holds(self.lang, simple[0], var, known)
        return self.lang.call(self.function(check), Spot(var), report=False)

    def condition(self, check: CheckId, var: str, known: Kind) -> Cond:
        """As `passes`, for an `if`: a call, so that no type checker finds a branch dead."""
        return self.lang.call(self.function(check), Spot(var), report=False)

    def takes(self, arm: Arm, var: str, tag: Cond = TRUE) -> Cond:
        """Whether a value takes this arm of a union, given the test of its tag."""
        guards = (self.passes(check, var, arm.kinds) for check in arm.guard)
        return self.lang.every([is_kind(self.lang, var, arm.kinds), tag, *guards])

    def local(self, stem: str) -> str:
        self._locals += 1
        return stem if self._locals == 1 else f"{stem}{self._locals}"

    def _simple_assertions(self, check: CheckId) -> tuple[Simple, ...] | None:
        """The check's assertions, if they are few and simple enough to write in place."""
        found: list[Simple] = []
        for assertion in self.facts.assertions(check):
            inner = (
                [self._simple(i) for i in assertion.checks]
                if isinstance(assertion, c.All)
                else None
            )
            if isinstance(assertion, Simple):
                found.append(assertion)
            elif inner is None or None in inner:
                return None
            found += (a for assertions in inner or () for a in assertions or ())
        return tuple(dict.fromkeys(found)) if len(found) <= _MAX_INLINED else None

    def _apply(self, check: CheckId, at: Spot, known: Kind = ANYTHING) -> Lines:
        simple = self._simple(check)
        if simple is not None and known == ANYTHING:
            return self._body(simple, at)
        if simple is not None:
            return [line for assertion in simple for line in self._statement(assertion, at, known)]
        if self.facts.certain(check) == ANYTHING:
            return []
        return self.lang.refuse(~self.lang.call(self.function(check), at, report=True))

    def _apply_to_rest(self, check: CheckId, keyword: str, at: Spot) -> Lines:
        """As `_apply`, but a plain `false` is the container's fault."""
        if self.facts.assertions(check) != (c.Never(),):
            return self._apply(check, at)
        if at == MEMBER:
            return self._fail(TRUE, self.lang.fault("unexpected", HERE, keyword, KEY))
        return self._fail(TRUE, self.lang.fault("stop", HERE, keyword, "has too many items"))

    def _fail(self, wrong: Cond, fault: Cond) -> Lines:
        return [] if wrong == FALSE else self.lang.refuse(self.lang.every([wrong, fault]))

    def _body(self, assertions: Sequence[Assertion], at: Spot, *, top: bool = False) -> Lines:
        lang = self.lang
        general = [a for a in assertions if c.subject(a) == ANYTHING]
        groups = {
            g: found for g in _GROUPS if (found := [a for a in assertions if c.subject(a) == g])
        }
        if top and len(groups) == 1 and general == [c.Type(kind := next(iter(groups)))]:
            fault = lang.fault("stop", at, *complaint(c.Type(kind)))
            gate = lang.leave(~lang.is_kind(at.var, kind), ~fault)
            return gate + self._of_kind(groups[kind], at, kind)
        lines = [line for assertion in general for line in self._statement(assertion, at, ANYTHING)]
        for kind, found in groups.items():
            if len(found) == 1 and isinstance(found[0], Simple):
                lines += self._statement(found[0], at, ANYTHING)
            else:
                lines += lang.when(lang.is_kind(at.var, kind), self._of_kind(found, at, kind))
        return lines

    def _of_kind(self, assertions: Sequence[Assertion], at: Spot, kind: Kind) -> Lines:
        members = next((a for a in assertions if isinstance(a, c.Members)), None)
        required = next(
            (a for a in assertions if isinstance(a, c.Required) and a.when is None), None
        )
        if sum(isinstance(a, c.Members) for a in assertions) != 1 or members is None:
            return [line for a in assertions for line in self._statement(a, at, kind)]
        lines = self._members(members, required)
        others = (a for a in assertions if a is not members and a is not required)
        return lines + [line for a in others for line in self._statement(a, at, kind)]

    def _statement(self, assertion: Assertion, at: Spot, known: Kind) -> Lines:
        lang = self.lang
        match assertion:
            case c.Required(keyword, keys):
                absent = ~holds(lang, assertion, at.var, known)
                return self._fail(absent, lang.fault("missing", at, keyword, *keys))
            case c.Members():
                return self._members(assertion, None)
            case c.Keys(check):
                fault = lang.fault("bad_name", at, KEY, [self.function(check)])
                return lang.each_member(
                    self._fail(~self.passes(check, KEY.var, Kind.STRING), fault)
                )
            case c.Items():
                return self._items(assertion)
            case c.Contains():
                return self._contains(assertion)
            case c.All(checks):
                return [line for check in dict.fromkeys(checks) for line in self._apply(check, at)]
            case c.Choice():
                return self._choice(assertion, known)
            case c.Not(check):
                simple = [a for a in self._simple(check) or () if isinstance(a, c.Type | c.Among)]
                plain = len(simple) == 1 == len(self._simple(check) or ())
                message = f"must not be {wanted(simple)}" if plain else self._forbidden(check)
                return self._fail(
                    self.passes(check, at.var, known), lang.fault("stop", at, "not", message)
                )
            case c.If(condition, then, otherwise):
                branches = self._apply(then, at), self._apply(otherwise, at)
                return lang.when(self.condition(condition, at.var, known), *branches)
            case c.Dependent(key, check):
                return lang.when(lang.has(at.var, key), self._apply(check, at, known))
            case c.Unevaluated(kind, check):
                of_members = kind == Kind.OBJECT
                keyword = "unevaluatedProperties" if of_members else "unevaluatedItems"
                flags, covered = evaluated(assertion, self.facts, lang, self.passes, self.local)
                body = lang.when(
                    ~covered, self._apply_to_rest(check, keyword, MEMBER if of_members else ITEM)
                )
                lines = lang.each_member(body) if of_members else lang.each_item(body)
                for name, value in reversed(flags):
                    lines = lang.let(name, value) + lines if lang.uses(lines, name) else lines
                return lines
            case _:
                fault = lang.fault("stop", at, *complaint(assertion))
                return self._fail(~holds(lang, assertion, at.var, known), fault)

    def _forbidden(self, check: CheckId) -> str:
        match [a for a in self.facts.assertions(check) if not isinstance(a, c.Type)]:
            case [c.Required(_, keys, None)]:
                return (
                    f"must not have {' together with '.join(c.Value.of(key).text for key in keys)}"
                )
            case [c.Matches(pattern)]:
                return f"must not match {pattern.source}"
            case _:
                return "matches a schema that it must not match"

    def _members(self, members: c.Members, required: c.Required | None) -> Lines:
        lang, keys = self.lang, required.keys if required else ()
        rest = self._apply_to_rest(members.rest or ALWAYS, "additionalProperties", MEMBER)
        matched = [lang.matches(KEY.var, pattern) for pattern, _ in members.patterns]
        cases = [(key, functools.partial(self._apply, check)) for key, check in members.named]
        lines = lang.members(
            cases,
            lang.when(~lang.some(matched), rest),
            keys,
            lambda absent: self._fail(absent, lang.fault("missing", HERE, "required", *keys)),
        )
        tests = zip(matched, members.patterns, strict=True)
        return lines + lang.each_member(
            [
                line
                for test, (_, check) in tests
                for line in lang.when(test, self._apply(check, MEMBER))
            ]
        )

    def _items(self, items: c.Items) -> Lines:
        lang, body = self.lang, []
        for index, check in enumerate(items.prefix):
            body += lang.when(lang.relation("i", "==", index), self._apply(check, ITEM))
        later = lang.relation("i", ">=", len(items.prefix)) if items.prefix else TRUE
        body += lang.when(later, self._apply_to_rest(items.rest or ALWAYS, items.keyword, ITEM))
        return lang.each_item(body)

    def _contains(self, contains: c.Contains) -> Lines:
        lang, least, most = self.lang, contains.least, contains.most
        if not least and most is None:
            return []
        count = self.local("matching")
        lines = lang.let(count, 0, changes=True)
        lines += lang.each_item(
            lang.when(self.passes(contains.check, ITEM.var), lang.increment(count))
        )
        if least:
            fault = lang.fault("none_contained", HERE, [self.function(contains.check)])
            lines += self._fail(lang.relation(count, "<", 1), fault)
        if least > 1:
            few = lang.every([lang.relation(count, ">", 0), lang.relation(count, "<", least)])
            message = f"must have at least {counted(least, 'matching item')}"
            lines += self._fail(few, lang.fault("stop", HERE, "minContains", message))
        if most is not None:
            message = f"must have at most {counted(most, 'matching item')}"
            fault = lang.fault("stop", HERE, "maxContains", message)
            lines += self._fail(lang.relation(count, ">", most), fault)
        return lines

    def _choice(self, choice: c.Choice, known: Kind) -> Lines:
        lang, facts = self.lang, self.facts
        if (plain := self._plain_options(choice)) is not None:
            values = [v for a in plain if isinstance(a, c.Among) for v in a.values]
            kinds = any_of(a.kinds for a in plain if isinstance(a, c.Type))
            listed = among(lang, "v", list(dict.fromkeys(values)), ANYTHING)
            fault = lang.fault("stop", HERE, choice.keyword, f"must be {wanted(plain)}")
            return self._fail(~lang.some([is_kind(lang, "v", kinds), listed]), fault)
        fault = lang.fault(
            "no_match", HERE, choice.keyword, list(map(self.function, choice.checks))
        )
        key, candidates = facts.dispatch(choice)
        if key is None or Kind.OBJECT not in known:
            return self._fail(~self._satisfied(choice, choice.checks, known), fault)
        matched = self.local("matched")
        cases = [
            (tags, lang.assign(matched, self._satisfied(choice, checks, known)))
            for checks, tags in candidates.items()
        ]
        # With no tag of theirs, an object cannot pass the branches that require one.
        barred = [i for i in choice.checks if key in facts.tags(i) and key in facts.required(i)]
        untagged = [i for i in choice.checks if i not in barred or facts.kinds(i) != Kind.OBJECT]
        rest = self._satisfied(choice, untagged, known)
        if all(check in barred for (check,) in facts.alternatives(choice, Kind.OBJECT)):
            rest = lang.every([~lang.is_kind("v", Kind.OBJECT), rest])
        lines = lang.let(matched, FALSE, changes=True)
        lines += lang.by_tag(key, cases, [] if rest == FALSE else lang.assign(matched, rest))
        return lines + self._fail(~lang.test(matched), fault)

    def _satisfied(self, choice: c.Choice, checks: Sequence[CheckId], known: Kind) -> Cond:
        conds = [self.passes(check, "v", known) for check in checks]
        kinds = [kind for check in checks for kind in self.facts.kinds(check)]
        if choice.keyword == "anyOf" or len(checks) < 2 or len(kinds) == len(set(kinds)):
            return self.lang.some(conds)
        return self.lang.exactly_one(conds)

    def _plain_options(self, choice: c.Choice) -> list[c.Type | c.Among] | None:
        """The branches as bare types and values, if that is all they are and any one will do."""
        options: list[c.Type | c.Among] = []
        for check in choice.checks:
            match self._simple(check):
                case (c.Type() | c.Among() as option,):
                    options.append(option)
                case (c.Type(kinds), c.Among(_, values) as option) if (
                    any_of(v.kind for v in values) in kinds
                ):
                    options.append(option)
                case _:
                    return None
        kinds_taken = [
            kind for option in options if isinstance(option, c.Type) for kind in option.kinds
        ]
        listed = [
            value for option in options if isinstance(option, c.Among) for value in option.values
        ]
        taken = [*kinds_taken, *listed]
        apart = len(taken) == len(set(taken)) and not any(
            v.kind & any_of(kinds_taken) for v in listed
        )
        return options if apart or choice.keyword == "anyOf" else None

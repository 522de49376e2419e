"""Lowers the checks on an object or array to a record, map, tuple or list."""

from collections.abc import Callable
from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, ANYTHING, CheckId, Kind, Value
from samewise.ir.facts import Conjunction
from samewise.lower.shapes.drafts import TypeDraft, doc_of
from samewise.lower.shapes.reduction import MAX_MERGED, Reducer
from samewise.regex.tree import Edge, Pattern, Repeat, Series
from samewise.schema.nodes import UNKNOWN_TAG
from samewise.support.graphs import reachable


class Containers:
    """Records and tuples get their bodies later, so that they may hold themselves."""

    def __init__(
        self, reducer: Reducer, drafts: list[TypeDraft], place: Callable[[Conjunction], s.Shape]
    ) -> None:
        self.reducer, self.facts, self.drafts, self.place = reducer, reducer.facts, drafts, place
        self.ceiling = 300 + 2 * len(reducer.table.checks)
        self.untyped: list[tuple[CheckId, str]] = []
        """Subschemas that no shape follows, so that no invariant below them could run, and why."""
        self.loose: list[tuple[CheckId, str]] = []
        """Subschemas whose values are kept as JsonValue although they describe more, and why."""
        self._named: dict[tuple[Conjunction, Kind], s.Named] = {}
        self._declaring: dict[tuple[CheckId, str], bool] = {}
        self._waiting: dict[s.TypeId, Kind] = {}

    def shape(self, tops: Conjunction, kind: Kind, stated: bool) -> s.Shape:
        """The shape of the objects or arrays that pass `tops`. `stated` is whether `type` asks."""
        if (tops, kind) in self._named:
            return self._named[tops, kind]
        parts = self.facts.parts(tops, kind)
        self._note_unfollowed(parts, kind)
        if not self.is_named(parts, kind):
            item = self._rest(parts, kind)
            if kind == Kind.OBJECT and item is None:
                pass  # Closed and empty, which only a record can say.
            elif not stated and item in (None, s.ANY):
                return s.AnyValue(kind)
            elif kind == Kind.OBJECT:
                return s.MapOf(item or s.ANY, self._key(parts))
            else:
                return s.ListOf(item or s.ANY)
        if len(tops) > MAX_MERGED or (len(tops) > 1 and len(self.drafts) > self.ceiling):
            self.loose += [
                (top, "merging it with the others would make too many types") for top in tops
            ]
            self.untyped += self.loose[-len(tops) :]
            return s.MapOf(s.ANY) if kind == Kind.OBJECT else s.ListOf(s.ANY)
        self._named[tops, kind] = s.Named(len(self.drafts))
        self._waiting[len(self.drafts)] = kind
        self.drafts.append(TypeDraft(tops))
        return self._named[tops, kind]

    def is_named(self, parts: list[CheckId], kind: Kind) -> bool:
        """Whether the checks make a record or tuple."""
        if kind == Kind.ARRAY:
            return any(items.prefix for items in self._items(parts))
        has_fields = self._declared(parts) or self._conditional(parts)
        return bool(has_fields) or any(map(self.reducer.has_invariants, parts))

    def _key(self, parts: list[CheckId]) -> s.Named | None:
        assertions = (a for part in parts for a in self.facts.assertions(part))
        checks = tuple(i for a in filter(self.reducer.lists_keys, assertions) for i in c.below(a))
        shape = self.place(checks) if self.facts.kinds_of(checks) == Kind.STRING else None
        body = self.drafts[shape.id].body if isinstance(shape, s.Named) else None
        is_enum = isinstance(body, s.Enum) and not body.is_open
        return shape if is_enum and isinstance(shape, s.Named) else None

    def body(self, type_id: s.TypeId) -> s.Body:
        """The type's definition. That of a record or tuple is worked out on first request."""
        draft = self.drafts[type_id]
        if draft.body is None:
            kind = self._waiting.pop(type_id)
            build = self._record if kind == Kind.OBJECT else self._tuple
            draft.body = build(draft.tops, self.facts.parts(draft.tops, kind))
        return draft.body

    def _members(self, parts: list[CheckId]) -> list[c.Members]:
        return [a for p in parts for a in self.facts.assertions(p) if isinstance(a, c.Members)]

    def _items(self, parts: list[CheckId]) -> list[c.Items]:
        return [a for p in parts for a in self.facts.assertions(p) if isinstance(a, c.Items)]

    def _declared(self, parts: list[CheckId]) -> dict[str, None]:
        return dict.fromkeys(key for members in self._members(parts) for key, _ in members.named)

    def _optional_parts(self, parts: list[CheckId], kind: Kind, every: bool) -> list[CheckId]:
        """The checks that apply to the value only sometimes; with `every`, conditions too."""

        def onward(part: CheckId) -> list[CheckId]:
            if not every:
                return self.reducer.spread(part, kind) if part in fixed else []
            assertions = (a for a in self.facts.assertions(part) if not isinstance(a, c.Not))
            return [inner for assertion in assertions for inner in c.in_place(assertion)]

        fixed = set(parts)
        return [part for part in reachable(parts, onward) if part not in fixed]

    def _unevaluated(self, parts: list[CheckId], kind: Kind) -> list[CheckId]:
        """The `unevaluated*` checks that are sure to apply to whatever gets no field."""
        found = []
        for assertion in (a for part in parts for a in self.facts.assertions(part)):
            if not isinstance(assertion, c.Unevaluated) or assertion.kind != kind:
                continue
            inner = [assertion.owner, *self._optional_parts([assertion.owner], kind, every=True)]
            others = [a for part in inner for a in self.facts.assertions(part) if a != assertion]
            if kind == Kind.ARRAY:
                length = max((len(items.prefix) for items in self._items(parts)), default=0)
                unknown = any(len(items.prefix) > length for items in self._items(inner))
            else:
                # The owner may have branches that this variant of it has left behind.
                ours = {*parts, *self._optional_parts(parts, kind, every=True)}
                theirs = self._declared([part for part in inner if part not in ours])
                unknown = bool(theirs.keys() - self._declared(parts).keys())
            if not unknown and not any(_evaluates_unnamed(other, kind) for other in others):
                found.append(assertion.check)
        return found

    def _conditional(self, parts: list[CheckId]) -> dict[str, list[CheckId]]:
        """The members that only some branches declare, each with its declarations."""
        declared, sealed = self._declared(parts), bool(self._unevaluated(parts, Kind.OBJECT))
        found: dict[str, list[CheckId]] = {}
        for members in self._members(self._optional_parts(parts, Kind.OBJECT, every=sealed)):
            for key, check in members.named:
                if key not in declared and (sealed or self.reducer.is_typed(check)):
                    found.setdefault(key, []).append(check)
        return found

    def _rest(self, parts: list[CheckId], kind: Kind) -> s.Shape | None:
        checks = self._rest_checks(parts, kind)
        return self.place(checks) if self.facts.kinds_of(checks) else None

    def _rest_checks(self, parts: list[CheckId], kind: Kind) -> Conjunction:
        checks = self._unevaluated(parts, kind)
        if kind == Kind.ARRAY:
            return (*checks, *(a.rest for a in self._items(parts) if a.rest is not None))
        by_pattern: list[CheckId] = []
        for members in self._members(parts):
            before = len(checks)
            everywhere = [check for pattern, check in members.patterns if _matches_all(pattern)]
            options = [*(check for _, check in members.patterns), members.rest or ALWAYS]
            options = [check for check in options if self.facts.kinds(check)] or options[:1]
            if everywhere or len(options) == 1:
                checks += everywhere or options
                options = [check for check in options if everywhere and check not in everywhere]
            elif all(map(self.reducer.is_typed, options)) or any(
                map(self.reducer.is_structured, options)
            ):
                checks.append(self._either(options))
            else:
                self.loose.append((options[0], "members that match no pattern may hold anything"))
            self.untyped += [
                (check, "it applies to some members only, by their key") for check in options
            ]
            by_pattern += checks[before:] if members.patterns else ()
        # Of several patterns' records, the last is the most particular.
        return self._less(list(dict.fromkeys(by_pattern[::-1]))[1:], tuple(checks))

    def _either(self, options: list[CheckId]) -> CheckId:
        if len(options) == 1:
            return options[0]
        return self.reducer.table.derive((c.Choice("anyOf", tuple(options)),), options[0])

    def _note_unfollowed(self, parts: list[CheckId], kind: Kind) -> None:
        sure = self._unevaluated(parts, kind)
        for assertion in (a for part in parts for a in self.facts.assertions(part)):
            if len(self.facts.alternatives(assertion, kind)) > 1:
                why = "its branches are not types of their own"
                self.untyped += [(check, why) for check in c.in_place(assertion)]
            elif isinstance(assertion, c.Unevaluated) and assertion.check not in sure:
                self.untyped.append((assertion.check, "what it applies to depends on the document"))

    def _record(self, tops: Conjunction, parts: list[CheckId]) -> s.Record:
        required = self.facts.required_of(tops)
        conditional = self._conditional(parts)
        sealed = not self.facts.kinds_of(self._unevaluated(parts, Kind.OBJECT))
        secrets, fields = self.reducer.secrets, []
        withheld = secrets.withheld([*parts, *self._optional_parts(parts, Kind.OBJECT, every=True)])
        members = self._members(parts)
        # As most records are: one schema declares the members, and has no patterns.
        sole = members[0].by_key if len(members) == 1 and not members[0].patterns else {}
        for key in {**self._declared(parts), **conditional, **dict.fromkeys(sorted(required))}:
            if key in sole:
                checks: Conjunction = (sole[key],)
                if self.facts.kinds(sole[key]) and key not in withheld:
                    shape = self.place(checks)
                    fields.append(self._field(key, shape, key in required, checks, checks, None))
                continue
            checks = self.reducer.member_checks(parts, key)
            either = self._either(conditional[key]) if key in conditional else None
            conjunction = self._nearest(parts, key, checks) if either is None else (*checks, either)
            if self.facts.kinds_of(conjunction) and key not in withheld:
                certain = (
                    sealed or either is None or any(self._declares(part, key) for part in parts)
                )
                guard = None if certain else either
                written = (*checks, *conditional.get(key, ()))
                shape = self.place(conjunction)
                present = key in required and guard is None
                fields.append(self._field(key, shape, present, checks, written, guard))
        unknown = [self.reducer.table.written(part, UNKNOWN_TAG) for part in parts]
        fields = [replace(f, is_unknown_tag=True) if f.key in unknown else f for f in fields]
        extras = self._rest(parts, Kind.OBJECT)
        if not sealed and conditional and self._unevaluated(parts, Kind.OBJECT):
            extras = s.ANY
        assertions = tuple(self.facts.flatten(tops, Kind.OBJECT))
        undeclared = (i for m in members for i in c.below(m)[len(m.named) :])
        return s.Record(tuple(fields), extras, assertions, withheld, secrets.is_secret(undeclared))

    def _declares(self, check: CheckId, key: str) -> bool:
        """Whether, by whichever branch an object passes, a typed declaration of the key holds."""
        if (check, key) not in self._declaring:
            own = (m.by_key[key] for m in self._members([check]) if key in m.by_key)
            options = (
                self.facts.alternatives(a, Kind.OBJECT) for a in self.facts.assertions(check)
            )
            self._declaring[check, key] = any(map(self.reducer.is_typed, own)) or any(
                ways
                and all(
                    any(self._declares(i, key) for i in (way if len(ways) == 1 else way[-1:]))
                    for way in ways
                )
                for ways in options
            )
        return self._declaring[check, key]

    def _nearest(self, parts: list[CheckId], key: str, checks: Conjunction) -> Conjunction:
        """A declared member is not merged with a record that a pattern also applies to it."""
        members = self._members(parts)
        if not any(m.patterns for m in members):
            return checks
        if not any(key in m.by_key and self.reducer.is_typed(m.by_key[key]) for m in members):
            return checks
        by_pattern = {check for m in members for _, check in m.patterns}
        return self._less([check for check in checks if check in by_pattern], checks)

    def _less(self, extra: list[CheckId], checks: Conjunction) -> Conjunction:
        dropped = list(filter(self.reducer.is_structured, extra))
        self.untyped += [
            (check, "another schema gives those members their type") for check in dropped
        ]
        return tuple(check for check in checks if check not in dropped)

    def _tuple(self, tops: Conjunction, parts: list[CheckId]) -> s.Tuple:
        items = self._items(parts)
        sizes = [a for a in self.facts.flatten(tops, Kind.ARRAY) if isinstance(a, c.Size)]
        least = max((size.limit for size in sizes if size.op == ">="), default=0)
        most = min((size.limit for size in sizes if size.op == "<="), default=None)
        fields: list[s.Field] = []
        for index in range(max(len(a.prefix) for a in items)):
            applied = (a.prefix[index] if index < len(a.prefix) else a.rest for a in items)
            checks = tuple(check for check in applied if check is not None)
            if index == most or not self.facts.kinds_of(checks):
                return s.Tuple(tuple(fields), None)
            doc = doc_of(self.reducer, list(checks))
            fields.append(s.Field(str(index), self.place(checks), index < least, checks, doc))
        return s.Tuple(
            tuple(fields), None if most == len(fields) else self._rest(parts, Kind.ARRAY)
        )

    def _field(
        self,
        key: str,
        shape: s.Shape,
        required: bool,
        checks: Conjunction,
        written: Conjunction,
        guard: CheckId | None,
    ) -> s.Field:
        table, default, name = self.reducer.table, None, None
        # The last of each is the outermost, and outranks the others.
        for check in () if required else self.facts.parts(checks, ANYTHING):
            if "default" in (contents := table.node(check).written) and check != ALWAYS:
                default = Value.of(contents["default"])
        for check in written:
            if isinstance(chosen := table.written(check, "x-name"), str):
                name = chosen
        doc = doc_of(self.reducer, list(written[::-1]))
        return s.Field(
            key=key,
            shape=shape,
            required=required,
            checks=checks,
            doc=doc,
            name=name,
            default=default,
            guard=guard,
            is_secret=self.reducer.secrets.is_secret(written),
        )


def _evaluates_unnamed(assertion: c.Assertion, kind: Kind) -> bool:
    match assertion:
        case c.Members(_, patterns, rest):
            return kind == Kind.OBJECT and (bool(patterns) or rest is not None)
        case c.Items(_, rest):
            return kind == Kind.ARRAY and rest is not None
        case c.Contains() | c.Unevaluated():
            return c.subject(assertion) == kind
        case _:
            return False


def _matches_all(pattern: Pattern) -> bool:
    """Recognises `.*` and its like. `^.*$` is not one: it refuses a key with a line break."""
    terms = pattern.tree.items if isinstance(pattern.tree, Series) else (pattern.tree,)
    edges = [term for term in terms if isinstance(term, Edge)]
    optional = all(isinstance(t, Edge) or (isinstance(t, Repeat) and not t.least) for t in terms)
    return optional and edges in ([], [Edge("start")], [Edge("end")])

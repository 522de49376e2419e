"""The changes in the generated API: the names and types that a program is written against."""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.documents import quoted
from samewise.diff.renames import Rename
from samewise.diff.rule_equivalence import Meanings
from samewise.diff.validity import Validity, written_at
from samewise.diff.versions import Version
from samewise.emit.names import Names
from samewise.ir import shapes as s
from samewise.ir.checks import ANYTHING, Value, kind_names
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.nodes import Node
from samewise.targets.registry import TARGETS

ADDITIONS = ("member-added", "constant-added")
"""The ids of changes that break no program, which are reported only for compatibility checks."""
_SCALAR_NAMES = {"rounded": "number", "byte": "bytes", "decimal-text": "decimal string"}


@dataclass(frozen=True, slots=True)
class _Type:
    """A generated type, and where its schema is written."""

    id: s.TypeId | None
    body: s.Body
    node: Node
    codec: s.Shape | None = None
    """What its own decoder returns, which may be null or another kind of value too."""


@dataclass(frozen=True, slots=True)
class _Surface:
    """The generated types and names of one version."""

    version: Version
    types: dict[str, _Type]
    namers: Sequence[Names]
    renamed: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(version: Version, languages: Sequence[str]) -> "_Surface":
        contract, table = version.contract, version.table
        types = {
            e.name: _Type(
                e.type,
                s.Alias(e.shape) if e.type is None else contract.types[e.type].body,
                table.node(e.check),
                e.shape,
            )
            for e in contract.entries
        }
        queue = deque((entry.shape, table.node(entry.check)) for entry in contract.entries)
        seen = set()
        while queue:
            shape, node = queue.popleft()
            for type_id in (i for i in s.mentions(shape) if i not in seen):
                seen.add(type_id)
                name, body = contract.types[type_id].name, contract.types[type_id].body
                at = types.setdefault(name, _Type(type_id, body, node)).node
                fields = body.fields if isinstance(body, s.Record | s.Tuple) else ()
                queue.extend((f.shape, table.node(f.checks[0])) for f in fields if f.checks)
                queue.extend((inner, at) for inner in s.inner_shapes(body))
        namers = (t.backend.names(contract) for t in TARGETS.values() if t.name in languages)
        return _Surface(version, types, [names for names in namers if names])

    def name(self, type_id: s.TypeId) -> str:
        return self.version.contract.types[type_id].name

    def spelled(self, part: s.Shape | s.Body) -> str:
        """A language-neutral spelling of a type, using the new name of each renamed type."""
        match part:
            case s.AnyValue(kinds):
                return "JsonValue" if kinds == ANYTHING else f"any {' or '.join(kind_names(kinds))}"
            case s.Scalar(name):
                return _SCALAR_NAMES.get(name, name)
            case s.Const(value):
                return value.text
            case s.Named(type_id):
                return self.renamed.get(self.name(type_id), self.name(type_id))
            case s.MapOf(item, s.Named() as key):
                return f"map[{self.spelled(key)}, {self.spelled(item)}]"
            case s.ListOf(item) | s.MapOf(item):
                return f"{'list' if isinstance(part, s.ListOf) else 'map'}[{self.spelled(item)}]"
            case s.Nullable(item):
                return f"{self.spelled(item)} or null"
            case s.Alias() | s.Union():
                return " or ".join(sorted(map(self.spelled, s.inner_shapes(part))))
            case s.Enum(base):
                return f"{'open ' if part.is_open else ''}{base.name} enum"
            case s.Tuple(fields, extras):
                items = [self.spelled(f.shape) + ("" if f.required else "?") for f in fields]
                items += [f"{self.spelled(extras)}..."] if extras else []
                return f"tuple[{', '.join(items)}]"
        return "record"

    def member_names(self, of: _Type, key: str) -> list[str]:
        return [namer.fields(of.id or 0)[key] for namer in self.namers]

    def constant_names(self, of: _Type, value: Value) -> list[str]:
        return [namer.constants(of.id or 0)[value.json] for namer in self.namers]

    def member_at(self, of: _Type, member: s.Field) -> Location:
        return Location.of(self.version.table.node(member.checks[0]) if member.checks else of.node)


def changes(
    before: Version, after: Version, languages: Sequence[str], validity: Validity
) -> tuple[list[Change], Mapping[str, str], list[Rename]]:
    """Compares the generated types and names of two versions.

    Returns the changes, the new name of each renamed type, and the members that seem to be renamed.
    """
    renames: list[Rename] = []
    old, new = _Surface.of(before, languages), _Surface.of(after, languages)
    _find_renames(old, new)
    found: list[Change] = []
    for name, was in old.types.items():
        successor = old.renamed.get(name, name)
        if (now := new.types.get(successor)) is None:
            found.append(_api("type-removed", Location.of(was.node), f"{name} is gone"))
            continue
        notes = [("type-renamed", f"{name} is now {successor}")] if successor != name else []
        if was.codec and not now.codec:
            notes.append(("codec-removed", f"{name}Codec is gone"))
        if (a := old.spelled(was.body)) != (b := new.spelled(now.body)):
            notes.append(("type-retyped", f"{successor} was {a}, and is {b}"))
        elif (
            was.codec
            and now.codec
            and (a := old.spelled(was.codec)) != (b := new.spelled(now.codec))
        ):
            notes.append(("type-retyped", f"{successor}Codec read {a}, and reads {b}"))
        if isinstance(was.body, s.Enum) and isinstance(now.body, s.Enum):
            notes += _constants(old, was, new, now, successor)
        found += (_api(kind, Location.of(now.node), message) for kind, message in notes)
        found += _members(old, was, new, now, successor)
        renames += _likely_renames(old, was, new, now, successor, validity.graph.classes)
        found += _invariants(before, was, after, now, validity.meanings)
    for role, (first, second) in _signature_types(old, new).items():
        if old.renamed.get(first.name, first.name) != second.name:
            message = f"the {role} was {first.name}, and is {second.name}"
            found.append(_api("signature-changed", Location.of(after.root), message))
    found += _redirected(old, new)
    successors = {*old.types, *old.renamed.values()}
    for name, now in new.types.items():
        if name not in successors and now.codec:
            found.append(
                Change("type-added", ChangeClass.SAFE, Location.of(now.node), f"{name} is new")
            )
    return found, old.renamed, renames


def _api(name: str, at: Location, message: str, member: str | None = None) -> Change:
    kind = ChangeClass.SAFE if name in ADDITIONS else ChangeClass.API
    return Change(name, kind, at, message, member=member)


def _signature_types(old: _Surface, new: _Surface) -> dict[str, tuple[s.Entry, s.Entry]]:
    """The old and new root type, decision input and decision output, where both have them."""
    before, after = old.version.contract, new.version.contract
    ends = {"root type": (before.root, after.root)} if before.has_root and after.has_root else {}
    if before.decision and after.decision:
        ends["decision's input"] = before.decision.input, after.decision.input
        ends["decision's output"] = before.decision.output, after.decision.output
    return ends


def _redirected(old: _Surface, new: _Surface) -> Iterator[Change]:
    """The bodies that now have a type's request or response version, while the type remains."""
    for name, was in old.version.contract.by_name.items():
        now = new.version.contract.by_name.get(name)
        if now and now.name != was.name and was.name in new.types:
            before, after = old.version.table.node(was.check), new.version.table.node(now.check)
            if before.document.version != after.document.version:
                message = f"{name} was {was.name}, and is {now.name}"
                yield _api("signature-changed", Location.of(after), message)


def _find_renames(old: _Surface, new: _Surface) -> None:
    """Fills in `old.renamed`. A removed type is renamed if a new one is used in its place."""
    pairs = [(a.name, b.name) for a, b in _signature_types(old, new).values()]
    pairs += ((name, name) for name in old.types if name in new.types)
    for name, successor in pairs:
        if name != successor:
            is_free = name not in old.renamed and successor not in old.renamed.values()
            if name in new.types or successor in old.types or not is_free:
                continue
            old.renamed[name] = successor
        was, now = (
            _uses(side, side.types[key].body) for side, key in ((old, name), (new, successor))
        )
        for slot in (slot for slot in was if slot in now):
            gone = [used for used in was[slot] if used not in new.types]
            fresh = [used for used in now[slot] if used not in old.types]
            pairs += zip(gone, fresh, strict=True) if len(gone) == len(fresh) else ()


def _uses(side: _Surface, body: s.Body) -> dict[str | None, list[str]]:
    if not isinstance(body, s.Record | s.Tuple):
        return {None: [*map(side.name, s.mentions(body))]}
    slots = [(None, body.extras or s.ANY), *((f.key, f.shape) for f in body.fields)]
    return {key: [*map(side.name, s.mentions(shape))] for key, shape in slots}


def _constants(
    old: _Surface, was: _Type, new: _Surface, now: _Type, name: str
) -> Iterator[tuple[str, str]]:
    assert isinstance(was.body, s.Enum) and isinstance(now.body, s.Enum)
    kept, former = {value for value, _ in now.body.values}, dict(was.body.values)
    for value in (value for value, _ in now.body.values if value not in former):
        yield "constant-added", f"{name} gains {brief(value.json)}"
    for value, _ in was.body.values:
        if value not in kept:
            yield "constant-removed", f"{name} no longer has {brief(value.json)}"
        elif (a := old.constant_names(was, value)) != (b := new.constant_names(now, value)):
            yield "constant-renamed", f"{brief(value.json)} of {name} {_renaming(a, b)}"


def _members(old: _Surface, was: _Type, new: _Surface, now: _Type, name: str) -> Iterator[Change]:
    if not (isinstance(was.body, s.Record) and isinstance(now.body, s.Record)):
        return
    before, after = ({f.key: f for f in body.fields} for body in (was.body, now.body))
    for key, member in before.items():
        label = f"{brief(key)} of {name}"
        if (successor := after.get(key)) is None:
            yield _api("member-removed", old.member_at(was, member), f"{label} is gone", key)
            continue
        notes = []
        if (names := old.member_names(was, key)) != (others := new.member_names(now, key)):
            notes.append(("member-renamed", _renaming(names, others)))
        a, b = (
            ("" if f.required else "optional ") + side.spelled(f.shape)
            for side, f in ((old, member), (new, successor))
        )
        if a != b:
            notes.append(("member-retyped", f"was {a}, and is {b}"))
        if len({f.default and (identity(f.default.json),) for f in (member, successor)}) > 1:
            a, b = (quoted(f.default.json) if f.default else "nothing" for f in (member, successor))
            notes.append(("default-changed", f"defaulted to {a}, and defaults to {b}"))
        yield from (
            _api(kind, new.member_at(now, successor), f"{label} {note}") for kind, note in notes
        )
    for key, member in after.items():
        if member.required and key not in before:
            message = f"{name} cannot be built without the new {brief(key)}"
            yield _api("member-required", new.member_at(now, member), message, key)
        elif key not in before:
            yield _api(
                "member-added", new.member_at(now, member), f"{name} gains {brief(key)}", key
            )
    if was.body.extras:
        a, b = (
            old.spelled(was.body.extras),
            new.spelled(now.body.extras) if now.body.extras else "gone",
        )
        if a != b:
            message = f"the extras of {name} were {a}, and are {b}"
            yield _api("extras-retyped", Location.of(now.node), message)


def _likely_renames(
    old: _Surface, was: _Type, new: _Surface, now: _Type, name: str, classes: Sequence[int]
) -> Iterator[Rename]:
    def own(side: _Surface, of: _Type, other: _Type) -> dict[Hashable, list[s.Field]]:
        """The members that the other version lacks, grouped by their checks and `required`."""
        found: dict[Hashable, list[s.Field]] = {}
        if isinstance(of.body, s.Record) and isinstance(other.body, s.Record):
            shared = {member.key for member in other.body.fields}
            for member in (member for member in of.body.fields if member.key not in shared):
                checks = frozenset(classes[check + side.version.offset] for check in member.checks)
                found.setdefault((checks, member.required), []).append(member)
        return found

    gone, fresh = own(old, was, now), own(new, now, was)
    for outline, (member, *others) in gone.items():
        if not others and len(successors := fresh.get(outline, [])) == 1:
            keys = member.key, successors[0].key
            words = f"{brief(keys[0])} of {name} is likely renamed to {brief(keys[1])}"
            places = old.member_at(was, member), new.member_at(now, successors[0])
            yield Rename(keys, words, (Location.of(was.node), Location.of(now.node), *places))


def _invariants(
    before: Version, was: _Type, after: Version, now: _Type, meanings: Meanings
) -> Iterator[Change]:
    """A change for each invariant whose id alone changed, since callers match on the id."""
    olds, news = (
        version.contract.invariants.get(-1 if of.id is None else of.id, ())
        for version, of in ((before, was), (after, now))
    )
    for rule in (rule for rule in olds if rule.id not in {other.id for other in news}):
        for successor in news:
            if meanings.of_invariant(before, rule) == meanings.of_invariant(after, successor):
                node, index = written_at(after, successor)
                message = f"the invariant {brief(rule.id)} is now {brief(successor.id)}"
                yield _api("invariant-renamed", Location.of(node, "x-invariants", index), message)


def _renaming(before: Sequence[str], after: Sequence[str]) -> str:
    return f"was called {' or '.join(before)}, and is called {' or '.join(after)}"

"""Lowers a contract's schemas to a Contract."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.ir.contract import Contract
from samewise.ir.facts import Conjunction, Facts
from samewise.ir.operations import Service
from samewise.lower.channels.descriptors import with_descriptors
from samewise.lower.checks.cycles import settle_idle_cycles
from samewise.lower.checks.duplicates import deduplicate
from samewise.lower.checks.memoization import memoized_checks
from samewise.lower.checks.table import CheckTable
from samewise.lower.http.interfaces import with_http
from samewise.lower.names.type_names import TypeNames
from samewise.lower.rules import decision_nodes, lower_decision, lower_invariants
from samewise.lower.shapes.defaults import mark_fillable
from samewise.lower.shapes.drafts import doc_of
from samewise.lower.shapes.inheritance import bases_of
from samewise.lower.shapes.reduction import Reducer
from samewise.lower.shapes.shaper import Shaper
from samewise.lower.shapes.type_checks import TypeChecks
from samewise.schema.bundle import Bundle
from samewise.schema.locations import definition_key, file_stem
from samewise.schema.recognition import is_api, is_no_schema
from samewise.support.graphs import reachable
from samewise.support.identifiers import pascal
from samewise.support.recursion import deep


def lower(
    name: str,
    bundle: Bundle,
    reserved: frozenset[str] = frozenset(),
    service: Service | None = None,
) -> Contract:
    """The Contract for these schemas and operations. No type is given a `reserved` name."""
    return lower_into(CheckTable(bundle), name, reserved, service or Service())


@deep
def lower_into(
    table: CheckTable, name: str, reserved: frozenset[str], service: Service
) -> Contract:
    """Lowers into an empty table that the caller keeps, to learn where each check is from."""
    bundle = table.bundle
    kept = {bundle.roots[0], *(start.node for start in bundle.entries.values())}
    roots = [table.add(root) for root in bundle.roots if root in kept]
    decided = {role: table.add(node) for role, node in decision_nodes(bundle).items()}
    written = (node for root in bundle.roots for node in bundle.definitions(root))
    definitions = [table.add(node) for node in written if node in kept]
    declared = range(1, len(table.checks))
    named: dict[str, CheckId] = {}
    rounds = []
    for is_late in (False, True):
        starts = ((name, x) for name, x in bundle.entries.items() if x.is_named_last == is_late)
        named |= {entry: table.add(start.node) for entry, start in starts}
        rounds.append(([*named.values()], range(1, len(table.checks))))
    settle_idle_cycles(table, roots)
    deduplicate(table)
    reducer = Reducer(table, Facts.of(table.checks))
    shaper, names = Shaper(reducer), TypeNames(reducer, name, reserved)
    # Operations come second, so that adding one renames no type that was there before.
    entries: dict[CheckId, s.Entry] = {}
    used = _add_entries(shaper, names, entries, [*roots, *decided.values(), *definitions], declared)
    for checks, reached in rounds:
        if not entries.keys() >= {*checks}:
            names.hints = bundle.hints
            used = _add_entries(shaper, names, entries, checks, reached)
    drafts, root = names.drafts, entries[roots[0]]
    docs = {entry.type: entry.doc for entry in entries.values() if entry.doc != s.Doc()}
    bodies = {i: shaper.containers.body(i) for i in used}
    bodies = mark_fillable(table, bodies) if table.is_for_code else bodies

    paths = {node.document.path for node in table.nodes if node}
    files = {path: path.resolve() for path in paths if path}

    def doc(type_id: s.TypeId) -> s.Doc:
        draft = drafts[type_id]
        own = s.Doc() if draft.shared else docs.get(type_id) or doc_of(reducer, [*draft.tops[::-1]])
        return replace(own, text="") if own.text == names.types[type_id] else own

    types = {
        i: s.Definition(
            names.types[i],
            bodies[i],
            doc(i),
            TypeChecks(shaper).of(i),
            tuple(base for base in bases_of(shaper, i) if base in bodies),
            None if drafts[i].shared else _origin(table, files, drafts[i].tops),
            is_secret=not drafts[i].shared and reducer.secrets.is_secret(drafts[i].tops),
        )
        for i in sorted(used, key=lambda i: (i != root.type, names.types[i]))
    }
    ends = {"input": root} | {role: entries[check] for role, check in decided.items()}
    others = sorted(list(entries.values())[1:], key=lambda entry: entry.name)
    parts = (*bodies.values(), *(entry.shape for entry in entries.values()))
    held = {leaf for part in parts for leaf in s.leaves(part)}
    contract = Contract(
        name=name,
        checks=tuple(table.checks),
        memoized=memoized_checks(reducer.facts, entries) if table.is_for_code else frozenset(),
        types=types,
        root=root,
        entries=tuple(others if others and bundle.is_rootless else (root, *others)),
        by_name={entry: entries[named[entry]] for entry in bundle.entries},
        invariants=lower_invariants(shaper, types),
        decision=lower_decision(table, types, ends),
        service=service,
        natives=frozenset(name for name in s.NATIVES if s.Scalar(name) in held),
        has_decimals=s.DECIMAL in held,
        index_signatures=bundle.settings.index_signatures,
        warnings=(*_warnings(name, table), *_leaks(reducer, [*entries])),
        unenforced=tuple(dict.fromkeys(bundle.unenforced)),
        notes=(*bundle.notes, *_notes(shaper, types)),
        files=frozenset(files.values()),
        fragments=frozenset(
            files[document.path]
            for document, top in bundle.files.items()
            if document.path in files and is_no_schema(top.value) and not is_api(top.value)
        ),
    )
    if service.channels and table.is_for_code:
        contract = with_descriptors(contract, is_tolerant=bundle.settings.reader == "tolerant")
    return with_http(contract, bundle.settings.http) if service.exchanges else contract


def _origin(table: CheckTable, files: dict[Path, Path], tops: Conjunction) -> s.Origin | None:
    nodes = [table.node(top) for top in tops]
    if not nodes or (path := nodes[-1].document.path) is None:
        return None
    places = (n.document.version.format(n.document.source.prefix + n.pointer) for n in nodes)
    return s.Origin(files[path], tuple(places))


def _add_entries(
    shaper: Shaper,
    names: TypeNames,
    entries: dict[CheckId, s.Entry],
    tops: list[CheckId],
    written: range,
) -> list[s.TypeId]:
    """Gives these checks their shapes, entries and names. It returns all the types now in use."""
    reducer = shaper.reducer
    shapes = {check: shaper.place((check,)) for check in tops if check not in entries}

    @functools.cache
    def uses(type_id: s.TypeId) -> list[s.TypeId]:
        return s.mentions(shaper.containers.body(type_id)) + bases_of(shaper, type_id)

    def in_use() -> list[s.TypeId]:
        every = (*(entry.shape for entry in entries.values()), *shapes.values())
        used = reachable((type_id for shape in every for type_id in s.mentions(shape)), uses)
        names.drafts |= {type_id: shaper.drafts[type_id] for type_id in used}
        return used

    in_use()
    borne = {entry.type for entry in entries.values()}
    found = ((check, _bearer(shaper, check, shape)) for check, shape in shapes.items())
    bearers = {check: None if bearer in borne else bearer for check, bearer in found}
    borne.update(bearers.values())
    # Definitions in other files, and nested ones, get a codec where their type is in use.
    homes = {reducer.table.copies.get(t, t) for draft in names.drafts.values() for t in draft.tops}
    for check in written:
        if check not in shapes and check not in entries and reducer.is_definition(check):
            near = homes.intersection(reducer.spread(check, c.ANYTHING))
            shape = shaper.place((check,)) if near else s.ANY
            bearer = _bearer(shaper, check, shape)
            if bearer in names.drafts and bearer not in borne:
                shapes[check], bearers[check] = shape, bearer
                borne.add(bearer)
    used = in_use()
    entry_names = names.name_entries(list(bearers.items()))
    from_root = set(reachable(s.mentions(next(iter(shapes.values()))), uses))
    names.name_the_rest(from_root)
    for name, (check, bearer) in zip(entry_names, bearers.items(), strict=True):
        own = bearer if bearer is not None and names.types[bearer] == name else None
        entries[check] = s.Entry(name, shapes[check], check, doc_of(reducer, [check]), own)
    return used


def _bearer(shaper: Shaper, check: CheckId, shape: s.Shape) -> s.TypeId | None:
    """The type that is this definition's own, null and other kinds aside."""
    shape = shape.item if isinstance(shape, s.Nullable) else shape
    if not isinstance(shape, s.Named):
        return None
    draft = shaper.drafts[shape.id]
    if draft.shared and isinstance(draft.body, s.Union):
        first, *others = draft.body.variants
        plain = all(isinstance(other, s.AnyValue) for other in others)
        return _bearer(shaper, check, first) if plain else None
    reducer, home = shaper.reducer, shaper.reducer.table.node(check)

    def onward(inner: CheckId) -> list[CheckId]:
        stops = inner != check and reducer.is_definition(inner) and not is_namesake(inner)
        return [] if stops else reducer.branches(inner, c.ANYTHING)

    def is_namesake(inner: CheckId) -> bool:
        """As in `Cat: {$ref: Cat.yaml}`, where the two are one definition."""
        node = reducer.table.node(inner)
        theirs, ours = (pascal(definition_key(n) or file_stem(n)) for n in (node, home))
        return (
            node.document is not home.document and reducer.is_definition(inner) and theirs == ours
        )

    reached = reachable([check], onward)
    homes = [reducer.table.node(i) for i in reached if i == check or is_namesake(i)]

    def is_inside(top: CheckId) -> bool:
        original, node = reducer.table.copies.get(top, top), reducer.table.node(top)
        own = node in homes or not reducer.is_definition(original)
        within = (
            h.document is node.document and f"{node.pointer}/".startswith(f"{h.pointer}/")
            for h in homes
        )
        return own and original in reached and any(within)

    return shape.id if any(map(is_inside, draft.tops)) else None


def _warnings(name: str, table: CheckTable) -> tuple[str, ...]:
    found = tuple(dict.fromkeys([*table.bundle.warnings, *table.warnings]))
    if not table.unchecked_formats:
        return found
    hint = "" if table.bundle.settings.formats == "assert" else " (see --formats assert)"
    listed = ", ".join(sorted(table.unchecked_formats))
    return (*found, f"{name}: formats left unchecked{hint}: {listed}")


def _leaks(reducer: Reducer, entries: list[CheckId]) -> Iterator[str]:
    cause = "no record stands for this object, so a {}'s encoder keeps its {} members"
    for node in map(reducer.table.node, reducer.secrets.unhonoured(entries)):
        is_request = "request" in node.document.version
        side, mark = ("request", "readOnly") if is_request else ("response", "writeOnly")
        yield str(node.error(cause.format(side, mark), fix=f"give {side}s a schema without them"))


def _notes(shaper: Shaper, types: dict[s.TypeId, s.Definition]) -> tuple[str, ...]:
    found = list(shaper.containers.loose)
    for definition in types.values():
        for field in definition.body.fields if isinstance(definition.body, s.Record) else ():
            if field.shape == s.ANY and field.checks:
                found.append((field.checks[-1], "it names no type, members or items"))
    nodes = ((shaper.reducer.table.node(check), why) for check, why in found)
    notes = (f"{n.document.source.name}#{n.origin} is JsonValue: {why}" for n, why in nodes)
    return tuple(sorted(set(notes)))

"""Lowers a contract's schemas to a Contract."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import CheckId
from samewise.ir.contract import Contract
from samewise.ir.facts import Facts
from samewise.lower.checks import CheckTable
from samewise.lower.cycles import settle_idle_cycles
from samewise.lower.defaults import mark_fillable
from samewise.lower.drafts import doc_of
from samewise.lower.locations import definition_key, file_stem
from samewise.lower.memoization import memoized_checks
from samewise.lower.reduction import Reducer
from samewise.lower.rules import decision_nodes, lower_decision, lower_invariants
from samewise.lower.shapes import Shaper
from samewise.lower.type_names import TypeNames
from samewise.schema.bundle import Bundle
from samewise.support.graphs import reachable
from samewise.support.identifiers import pascal
from samewise.support.recursion import deep


def lower(name: str, bundle: Bundle, reserved: frozenset[str] = frozenset()) -> Contract:
    """No type is given a `reserved` name."""
    return lower_into(CheckTable(bundle), name, reserved)


@deep
def lower_into(table: CheckTable, name: str, reserved: frozenset[str]) -> Contract:
    """For a caller that keeps the empty `table`, to learn where each check is written."""
    bundle = table.bundle
    roots = [table.add(root) for root in bundle.roots]
    decided = {role: table.add(node) for role, node in decision_nodes(bundle).items()}
    definitions = [table.add(node) for root in bundle.roots for node in bundle.definitions(root)]
    settle_idle_cycles(table, roots)
    tops = list(dict.fromkeys([*roots, *decided.values(), *definitions]))
    written = range(1, len(table.checks))
    reducer = Reducer(table, Facts.of(table.checks))
    shaper = Shaper(reducer)
    shapes = {check: shaper.place((check,)) for check in tops}

    def uses(type_id: s.TypeId) -> list[s.TypeId]:
        return s.mentions(shaper.containers.body(type_id))

    used = reachable((i for shape in shapes.values() for i in s.mentions(shape)), uses)
    drafts = {type_id: shaper.drafts[type_id] for type_id in used}
    bearers = {check: _bearer(shaper, check, shapes[check]) for check in tops}
    # Definitions in other files, and nested ones, get a codec where their type is in use.
    homes = {reducer.table.copies.get(top, top) for draft in drafts.values() for top in draft.tops}
    for check in written:
        if check not in shapes and reducer.is_definition(check):
            near = homes.intersection(reducer.spread(check, c.ANYTHING))
            shape = shaper.place((check,)) if near else s.ANY
            bearer = _bearer(shaper, check, shape)
            if bearer in drafts and bearer not in bearers.values():
                shapes[check], bearers[check] = shape, bearer
    used = reachable((i for shape in shapes.values() for i in s.mentions(shape)), uses)
    drafts = {type_id: shaper.drafts[type_id] for type_id in used}

    names = TypeNames(reducer, drafts, name, reserved)
    entry_names = names.name_entries(list(bearers.items()))
    names.name_the_rest(set(reachable(s.mentions(shapes[roots[0]]), uses)))
    entries = {
        check: s.Entry(entry_name, shapes[check], check, doc_of(reducer, [check]), bearer)
        for entry_name, (check, bearer) in zip(entry_names, bearers.items(), strict=True)
    }
    docs = {entry.type: entry.doc for entry in entries.values() if entry.doc != s.Doc()}
    bodies = mark_fillable(table, {i: shaper.containers.body(i) for i in used})
    types = {
        i: s.Definition(
            names.types[i],
            bodies[i],
            s.Doc()
            if drafts[i].shared
            else docs.get(i) or doc_of(reducer, [*drafts[i].tops[::-1]]),
        )
        for i in sorted(used, key=lambda i: (i != bearers[roots[0]], names.types[i]))
    }
    ends = {"input": entries[roots[0]]} | {role: entries[check] for role, check in decided.items()}
    return Contract(
        name=name,
        checks=tuple(table.checks),
        memoized=memoized_checks(reducer.facts, entries),
        types=types,
        entries=(entries[roots[0]], *sorted(list(entries.values())[1:], key=lambda e: e.name)),
        invariants=lower_invariants(shaper, types),
        decision=lower_decision(bundle, types, ends),
        warnings=_warnings(name, table),
        notes=_notes(shaper, types),
    )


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
    if not table.unchecked_formats:
        return tuple(table.warnings)
    hint = "" if table.bundle.settings.formats == "assert" else " (see --formats assert)"
    listed = ", ".join(sorted(table.unchecked_formats))
    return (*table.warnings, f"{name}: formats left unchecked{hint}: {listed}")


def _notes(shaper: Shaper, types: dict[s.TypeId, s.Definition]) -> tuple[str, ...]:
    found = list(shaper.containers.loose)
    for definition in types.values():
        for field in definition.body.fields if isinstance(definition.body, s.Record) else ():
            if field.shape == s.ANY and field.checks:
                found.append((field.checks[-1], "it names no type, members or items"))
    nodes = ((shaper.reducer.table.node(check), why) for check, why in found)
    notes = (f"{n.document.source.name}#{n.pointer} is JsonValue: {why}" for n, why in nodes)
    return tuple(sorted(set(notes)))

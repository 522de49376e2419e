"""Prints models.py: a class for each record and enum, then an alias for each other type."""

from collections.abc import Iterator

from samewise.codegen import code as ir
from samewise.codegen.printer import Printer
from samewise.codegen.text import quoted
from samewise.ir import shapes as s
from samewise.support.graphs import components
from samewise.targets.python import classes, layout
from samewise.targets.python.classes import Class, Member
from samewise.targets.python.language import Python
from samewise.targets.python.names import EXTRAS
from samewise.targets.python.printer import docstring


def is_large(lang: Python) -> bool:
    """Whether `declarations` lays its text out itself, which is many times as fast."""
    count = sum(isinstance(d.body, s.Record | s.Enum) for d in lang.types.values())
    return count > classes.MOST_THROUGH_LIBRARIES


def declarations(lang: Python, printer: Printer) -> list[str]:
    declared, aliases = list(_classes(lang, printer)), _aliases(lang, printer)
    first = ["\n".join(lines)] if (lines := [*_imported(lang, printer)]) else []
    if is_large(lang):
        statements = [*_deferring(lang, printer, declared), *map(classes.directly, declared)]
        statements += aliases
        return first + ["\n".join(map(layout.statement, each)) for each in statements]
    printed = classes.through_library(declared) if declared else ()
    return [*first, *printed, *map("\n".join, aliases)]


def _deferring(lang: Python, printer: Printer, declared: list[Class]) -> Iterator[list[str]]:
    if any(each.decorator for each in declared):
        names = ("TYPE_CHECKING", "dataclass", "deferred_dataclass")
        checking, usual, ours = (printer.text(lang.helper(name)) for name in names)
        comment = "# A class gets its methods when one is first used, which makes importing quick."
        yield [comment, f"if not {checking}:", f"    {usual} = {ours}"]


def _imported(lang: Python, printer: Printer) -> Iterator[str]:
    for type_id, definition in lang.types.items():
        if definition.imported and not lang.is_inline(type_id):
            marker, meant = lang.helper("TypeAlias"), lang.imported_type(definition.imported)
            line = f"{definition.name}: {printer.text(marker)} = {printer.text(meant)}"
            yield layout.statement(line)


def _classes(lang: Python, printer: Printer) -> Iterator[Class]:
    def use(name: str) -> str:
        return printer.text(lang.helper(name))

    by_name = sorted(lang.types, key=lambda type_id: lang.types[type_id].name)
    for (type_id,) in components(by_name, lambda type_id: _base(lang, type_id)):
        if (definition := lang.types[type_id]).imported:
            continue
        name, body, doc = definition.name, definition.body, docstring(definition.doc)
        if isinstance(body, s.Enum):
            names = lang.names.constants(type_id)
            point = ".0" if body.base == s.NUMBER else ""
            members = [
                Member(names[v.json], (), v.text + point, docstring(own))
                if isinstance(v.json, int)
                else Member(names[v.json], (), printer.text(lang.literal(v.json)), docstring(own))
                for v, own in body.values
            ]
            if body.base == s.NUMBER:
                base = f"float, {printer.text(lang.imported('Enum'))}"
            else:
                base = use("StrEnum" if body.base == s.STRING else "IntEnum")
            yield Class(name, "", base, doc, tuple(members))
        elif isinstance(body, s.Record):
            bases = _base(lang, type_id)
            own = s.own_fields(body, [s.record_of(lang.types, base) for base in bases])
            fields = [_field(lang, printer, type_id, field) for field in own]
            if body.extras and not bases:
                options = (printer.text(lang.type(s.MapOf(body.extras))),)
                note = docstring(s.Doc("The members that have no field."))
                fields.append(
                    Member(EXTRAS, options, f"{use('field')}(default_factory=dict)", note)
                )
            base = printer.text(lang.named(bases[0])) if bases else ""
            slots = "" if lang.by_table(body) else "slots=True, "
            yield Class(name, f"@{use('dataclass')}({slots}kw_only=True)", base, doc, tuple(fields))


def _base(lang: Python, type_id: s.TypeId) -> list[s.TypeId]:
    """Its base class, if any. Slots allow one, and a Literal cannot stand for an enum's member."""
    for base in lang.types[type_id].bases:
        parent, record = s.record_of(lang.types, base), s.record_of(lang.types, type_id)
        shapes = {field.key: field.shape for field in record.fields}
        narrowed = (f.shape for f in parent.fields if f.shape != shapes[f.key])
        same_names = lang.names.fields(base).items() <= lang.names.fields(type_id).items()
        has_slots = not lang.by_table(parent) and not lang.by_table(record)
        if same_names and has_slots and all(isinstance(shape, s.Scalar) for shape in narrowed):
            return [base]
    return []


def _field(lang: Python, printer: Printer, owner: s.TypeId, field: s.Field) -> Member:
    options, default, null = lang.options(field.shape), None, lang.type(s.NULL)
    if not field.required:
        absent = lang.helper("Unset") if lang.holding(owner, field) == "unset" else null
        options = sorted([*options, absent], key=lambda option: option == null)
        default = lang.absent(owner, field)
    elif isinstance(field.shape, s.Const):
        default = lang.literal(field.shape.value.json)
    spelled = tuple(dict.fromkeys(map(printer.text, options)))
    value = printer.text(default) if default else ""
    return Member(lang.field_text(owner, field), spelled, value, docstring(field.doc))


def _aliases(lang: Python, printer: Printer) -> list[list[str]]:
    """Aliases are evaluated at import, so each follows those that it is a union of."""
    aliases = {
        type_id: definition
        for type_id, definition in lang.types.items()
        if not isinstance(definition.body, s.Record | s.Enum)
        and not (lang.is_inline(type_id) or definition.imported)
    }

    def named_by(part: s.Shape | s.Body, *, deep: bool) -> list[s.TypeId]:
        """The aliases that its annotation names: anywhere, or outside all brackets."""
        if isinstance(part, s.Named) and not lang.is_inline(part.id):
            return [part.id] if part.id in aliases else []
        inner = lang.parts(part) or (s.inner_shapes(part) if deep else ())
        return [type_id for shape in inner for type_id in named_by(shape, deep=deep)]

    def order(among: list[s.TypeId], *, deep: bool) -> list[list[s.TypeId]]:
        return components(among, lambda type_id: named_by(aliases[type_id].body, deep=deep))

    def item_type(shape: s.Shape) -> ir.Expr:
        """In quotes, if it names an alias that is yet to come."""
        is_ready = later.isdisjoint(named_by(shape, deep=True))
        return lang.type(shape) if is_ready else ir.Literal(quoted(printer.text(lang.type(shape))))

    def alias(name: str, part: s.Shape | s.Body, doc: s.Doc) -> list[str]:
        marker, value = printer.text(lang.helper("TypeAlias")), lang.type(part, item_type)
        text = docstring(doc).replace("\n    ", "\n")
        return [f"{name}: {marker} = {printer.text(value)}", *([text] if text else [])]

    found, later = [], set(aliases)
    for cycle in order(list(aliases), deep=True):
        for type_id in (i for group in order(cycle, deep=False) for i in group if i in later):
            found.append(alias(aliases[type_id].name, aliases[type_id].body, aliases[type_id].doc))
            later.remove(type_id)
    found += (alias(e.name, e.shape, e.doc) for e in lang.contract.entries if e.type is None)
    return found

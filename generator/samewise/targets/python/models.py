"""Prints models.py: a class for each record and enum, then an alias for each other type."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from functools import partial

from samewise.code import nodes as ir
from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    ModelDeclarations,
    StructDeclaration,
    StructField,
    TypeDeclaration,
)
from samewise.code.nodes import TypeNode
from samewise.code.printer import Printer
from samewise.code.text import quoted
from samewise.code.types import options_of
from samewise.emit.models import imported_type, own_fields
from samewise.ir import shapes as s
from samewise.ir.checks import Value
from samewise.support.graphs import components
from samewise.targets.python import classes, layout
from samewise.targets.python.classes import Class, ClassMember
from samewise.targets.python.language import Python, goes_by_table
from samewise.targets.python.printer import docstring


def is_large(lang: Python) -> bool:
    """Whether `printed` lays its text out itself, which is many times as fast."""
    count = sum(isinstance(d.body, s.Record | s.Enum) for d in lang.types.values())
    return count > classes.MOST_THROUGH_LIBRARIES


def printed(models: ModelDeclarations, lang: Python, printer: Printer) -> list[str]:
    """The statements and classes of models.py."""
    named = [each for each in models.types if not lang.is_inline(each.id)]
    recursive = _holding_recursive_aliases(named, lang)
    own = {each.id: each for each in named if not each.imported or each.id in recursive}
    imported = [each for each in named if each.id not in own]
    declared, aliases = list(_classes(models, lang, printer)), _aliases(own, models, lang, printer)
    first = ["\n".join(lines)] if (lines := [*_imported(imported, lang, printer)]) else []
    if is_large(lang):
        statements = [*_deferring(lang, printer, declared), *map(classes.directly, declared)]
        statements += aliases
        return first + ["\n".join(map(layout.statement, each)) for each in statements]
    texts = classes.through_library(declared) if declared else ()
    return [*first, *texts, *map("\n".join, aliases)]


def _holding_recursive_aliases(named: list[TypeDeclaration], lang: Python) -> set[s.TypeId]:
    """The aliases that may have a name in quotes within them.

    `typing.get_type_hints` looks such a name up beside the class that uses the alias, so a
    package declares these itself where it would import them.
    """
    bodies = {each.id: each.body for each in named if isinstance(each, AliasDeclaration)}

    def inner(type_id: s.TypeId) -> list[s.TypeId]:
        return _aliases_named_by(lang, bodies, bodies[type_id], deep=True)

    found: set[s.TypeId] = set()
    for group in components(bodies, inner):
        if any(x in found or x in group for type_id in group for x in inner(type_id)):
            found.update(group)
    return found


def _aliases_named_by(
    lang: Python, aliases: Container[s.TypeId], part: s.Shape | s.Body, *, deep: bool
) -> list[s.TypeId]:
    """The aliases that its annotation names: anywhere, or outside all brackets."""
    if isinstance(part, s.Named) and not lang.is_inline(part.id):
        return [part.id] if part.id in aliases else []
    inner = lang.parts(part) or (s.inner_shapes(part) if deep else ())
    return [x for shape in inner for x in _aliases_named_by(lang, aliases, shape, deep=deep)]


def _deferring(lang: Python, printer: Printer, declared: list[Class]) -> Iterator[list[str]]:
    if any(each.decorator for each in declared):
        names = ("TYPE_CHECKING", "dataclass", "deferred_dataclass")
        checking, usual, ours = (printer.text(lang.helper(name)) for name in names)
        comment = "# A class gets its methods when one is first used, which makes importing quick."
        yield [comment, f"if not {checking}:", f"    {usual} = {ours}"]


def _imported(types: list[TypeDeclaration], lang: Python, printer: Printer) -> Iterator[str]:
    for declared in types:
        if home := declared.imported:
            meant = imported_type(lang, replace(home, package=f"_{home.package}"))
            marker = printer.text(lang.helper("TypeAlias"))
            yield layout.statement(f"{declared.name}: {marker} = {printer.text(meant)}")


def _classes(models: ModelDeclarations, lang: Python, printer: Printer) -> Iterator[Class]:
    """In the order of their names, but that each follows its base."""
    by_name = {each.id: each for each in sorted(models.types, key=lambda each: each.name)}
    for (type_id,) in components(by_name, lambda type_id: _base(lang, type_id)):
        match by_name[type_id]:
            case EnumDeclaration(imported=None) as enum:
                yield _enum(enum, lang, printer)
            case StructDeclaration(imported=None) as struct:
                yield _dataclass(struct, lang, printer)


def _enum(enum: EnumDeclaration, lang: Python, printer: Printer) -> Class:
    def spelled(value: Value) -> str:
        if isinstance(value.json, int):
            return value.text + (".0" if enum.base == s.NUMBER else "")
        return printer.text(lang.literal(value.json))

    members = (ClassMember(m.name, (), spelled(m.value), docstring(m.doc)) for m in enum.members)
    if enum.base == s.NUMBER:
        base = f"float, {printer.text(lang.imported('Enum'))}"
    else:
        base = printer.text(lang.helper("StrEnum" if enum.base == s.STRING else "IntEnum"))
    return Class(enum.name, "", base, docstring(enum.doc), tuple(members))


def _dataclass(struct: StructDeclaration, lang: Python, printer: Printer) -> Class:
    def use(name: str) -> str:
        return printer.text(lang.helper(name))

    bases, secrets = _base(lang, struct.id), _secret_fields(lang, struct.id)
    # A field is declared again if the base would print it.
    hidden_here = secrets.difference(*(_secret_fields(lang, base) for base in bases))
    own = {each.name for each in own_fields(lang, struct, bases)} | hidden_here
    fields = [
        _field(lang, printer, struct.id, each, each.name in secrets)
        for each in struct.fields
        if each.name in own
    ]
    if (extras := struct.extras) and (not bases or extras.name in own):
        note = docstring(s.Doc("The members that have no field."))
        hiding = ", repr=False" if extras.name in secrets else ""
        empty = f"{use('field')}(default_factory=dict{hiding})"
        fields.append(ClassMember(extras.name, (printer.text(extras.type),), empty, note))
    base = printer.text(lang.named(bases[0])) if bases else use("SamewiseModel")
    slots = "" if goes_by_table(lang.types[struct.id].body) else "slots=True, "
    decorator = f"@{use('dataclass')}({slots}kw_only=True)"
    return Class(struct.name, decorator, base, docstring(struct.doc), tuple(fields))


def _secret_fields(lang: Python, type_id: s.TypeId) -> set[str]:
    """The names of the fields that a record's `repr` leaves out."""
    record, is_secret = s.record_of(lang.types, type_id), lang.types[type_id].is_secret
    secrets = [field for field in record.fields if is_secret or field.is_secret]
    names = {lang.names.fields(type_id)[field.key] for field in secrets}
    may_stray = record.withheld or any(field.guard is not None for field in secrets)
    if record.extras and (is_secret or record.has_secret_extras or may_stray):
        names.add(lang.names.extras(type_id))
    return names


def _base(lang: Python, type_id: s.TypeId) -> list[s.TypeId]:
    """Its base class, if any. Slots allow one, and a Literal cannot stand for an enum's member."""
    for base in lang.types[type_id].bases:
        parent, record = s.record_of(lang.types, base), s.record_of(lang.types, type_id)
        shapes = {field.key: field.shape for field in record.fields}
        narrowed = (f.shape for f in parent.fields if f.shape != shapes[f.key])
        same_names = lang.names.fields(base).items() <= lang.names.fields(type_id).items()
        has_slots = not goes_by_table(parent) and not goes_by_table(record)
        if same_names and has_slots and all(isinstance(shape, s.Scalar) for shape in narrowed):
            return [base]
    return []


def _field(
    lang: Python, printer: Printer, owner: s.TypeId, field: StructField, is_secret: bool
) -> ClassMember:
    default = None if field.member.required else lang.absent(owner, field.member)
    default = lang.literal(field.preset.value.json) if field.preset else default
    options = tuple(dict.fromkeys(map(printer.text, options_of(field.type))))
    value = printer.text(default) if default else ""
    if is_secret:
        arguments = f"default={value}, repr=False" if value else "repr=False"
        value = f"{printer.text(lang.helper('field'))}({arguments})"
    return ClassMember(field.name, options, value, docstring(field.member.doc))


def _aliases(
    own: Mapping[s.TypeId, TypeDeclaration],
    models: ModelDeclarations,
    lang: Python,
    printer: Printer,
) -> list[list[str]]:
    """Aliases are evaluated at import, so each follows those that it is a union of."""
    aliases = {i: each for i, each in own.items() if isinstance(each, AliasDeclaration)}
    named_by = partial(_aliases_named_by, lang, aliases)

    def order(among: list[s.TypeId], *, deep: bool) -> list[list[s.TypeId]]:
        return components(among, lambda type_id: named_by(aliases[type_id].body, deep=deep))

    def item_type(shape: s.Shape) -> TypeNode:
        """In quotes, if it names an alias that is yet to come."""
        is_ready = later.isdisjoint(named_by(shape, deep=True))
        type_ = lang.type(shape)
        return type_ if is_ready else TypeNode(ir.Literal(quoted(printer.text(type_))))

    def alias(name: str, part: s.Shape | s.Body, doc: s.Doc) -> list[str]:
        marker, value = (
            printer.text(lang.helper("TypeAlias")),
            lang.union(lang.options(part, item_type)),
        )
        text = docstring(doc).replace("\n    ", "\n")
        return [f"{name}: {marker} = {printer.text(value)}", *([text] if text else [])]

    found, later = [], set(aliases)
    for cycle in order(list(aliases), deep=True):
        for type_id in (i for group in order(cycle, deep=False) for i in group if i in later):
            found.append(alias(aliases[type_id].name, aliases[type_id].body, aliases[type_id].doc))
            later.remove(type_id)
    found += (alias(e.name, e.shape, e.doc) for e in models.synonyms)
    return found

"""The one walk of a contract's definitions, which gives the declarations that a target prints."""

from collections.abc import Iterable

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import ImportOps
from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    EnumMember,
    ExtrasField,
    ModelDeclarations,
    StructDeclaration,
    StructField,
    Synonym,
    TypeDeclaration,
    UnionDeclaration,
    UnionVariant,
)
from samewise.code.nodes import Expr, Home, Symbol
from samewise.emit.language import Language
from samewise.ir import shapes as s


def declare_models(lang: Language) -> ModelDeclarations:
    """A declaration for each definition, and a synonym for each entry that has none."""
    types = (_declared(lang, type_id, definition) for type_id, definition in lang.types.items())
    entries = (entry for entry in lang.contract.entries if entry.type is None)
    synonyms = (Synonym(e.name, e.doc, lang.type(e.shape), e.shape) for e in entries)
    return ModelDeclarations(tuple(types), tuple(synonyms))


def imported_type(lang: Language, imported: s.Import) -> Expr:
    """Another contract's type, named through its package, in a language that has `ImportOps`."""
    package = Symbol(imported.package, Home.PACKAGE, imported.reference)
    return lang.op(ImportOps.IMPORTED, package, ir.Literal(imported.name))


def own_fields(
    lang: Language, struct: StructDeclaration, bases: Iterable[s.TypeId]
) -> list[StructField]:
    """The fields that a record has to declare itself, if it inherits those of these bases."""
    record = s.record_of(lang.types, struct.id)
    own = s.own_fields(record, [s.record_of(lang.types, base) for base in bases])
    keys = {member.key for member in own}
    return [field for field in struct.fields if field.member.key in keys]


def _declared(lang: Language, type_id: s.TypeId, definition: s.Definition) -> TypeDeclaration:
    head, body = (type_id, definition.name, definition.doc, definition.imported), definition.body
    if isinstance(body, s.Enum):
        names = lang.names.constants(type_id)
        members = (EnumMember(names[value.json], value, doc) for value, doc in body.values)
        return EnumDeclaration(*head, body.base, tuple(members), body.is_open)
    if not isinstance(body, s.Record) and (written_out := lang.definition_type(type_id)):
        return AliasDeclaration(*head, written_out, body)
    if isinstance(body, s.Record | s.Tuple):
        fields = (_field(lang, type_id, field) for field in body.fields)
        extras, is_record = _extras(lang, type_id, body), isinstance(body, s.Record)
        return StructDeclaration(*head, is_record, tuple(fields), extras, definition.bases)
    variants = lang.names.variants(type_id).items()
    return UnionDeclaration(*head, tuple(UnionVariant(n, lang.type(x), x) for x, n in variants))


def _field(lang: Language, owner: s.TypeId, field: s.Field) -> StructField:
    name = lang.names.fields(owner)[field.key]
    return StructField(name, lang.field_type(owner, field), lang.holding(owner, field), field)


def _extras(lang: Language, owner: s.TypeId, body: s.Record | s.Tuple) -> ExtrasField | None:
    if body.extras is None:
        return None
    whole = s.MapOf(body.extras) if isinstance(body, s.Record) else s.ListOf(body.extras)
    return ExtrasField(lang.names.extras(owner), lang.type(whole), lang.type(body.extras))

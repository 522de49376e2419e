"""The one walk of the definitions gives each kind of type system its own declarations."""

import pytest

from samewise.build.packages import lowered
from samewise.code.declarations import (
    AliasDeclaration,
    EnumDeclaration,
    StructDeclaration,
    UnionDeclaration,
)
from samewise.code.types import MaybeType, NamedType, OptionalType, ScalarType, UnionType
from samewise.emit.models import declare_models
from samewise.schema.settings import ContractSpec
from samewise.targets.go.language import Go
from samewise.targets.rust.language import BoxType, Rust
from samewise.targets.rust.passes.boxing import box_fields
from samewise.targets.typescript.language import TypeScript

SCHEMA = {
    "title": "Node",
    "type": "object",
    "required": ["id"],
    "properties": {
        "id": {"type": "integer"},
        "next": {"$ref": "#"},
        "note": {"type": ["string", "null"]},
        "color": {"$ref": "#/$defs/Color"},
        "key": {"$ref": "#/$defs/Key"},
    },
    "$defs": {"Color": {"enum": ["red", "green"]}, "Key": {"type": ["string", "integer"]}},
}


@pytest.fixture
def contract(saved):
    return lowered(ContractSpec("it", (saved("it.json", SCHEMA),)))


def by_name(models):
    return {declared.name: declared for declared in models.types}


@pytest.mark.parametrize(
    ("language", "union"),
    [(Go, UnionDeclaration), (Rust, UnionDeclaration), (TypeScript, AliasDeclaration)],
)
def test_a_union_has_variants_only_where_it_cannot_be_written_out(contract, language, union):
    declared = by_name(declare_models(language(contract)))
    kinds = {name: type(each) for name, each in declared.items()}
    assert kinds == {"Node": StructDeclaration, "Color": EnumDeclaration, "Key": union}


def test_a_field_has_a_type_node(contract):
    rust, typescript = (by_name(declare_models(x(contract)))["Node"] for x in (Rust, TypeScript))
    assert [type(field.type) for field in rust.fields[:3]] == [ScalarType, OptionalType, MaybeType]
    assert [type(field.type) for field in typescript.fields[:3]] == [
        ScalarType,
        NamedType,
        UnionType,
    ]


def test_the_boxing_pass_boxes_only_the_field_that_recursion_goes_through(contract):
    lang = Rust(contract)
    before = declare_models(lang)
    old, new = (by_name(models)["Node"].fields for models in (before, box_fields(lang, before)))
    (changed,) = (field for field in new if field not in old)
    assert (changed.name, type(changed.type.item)) == ("next", BoxType)

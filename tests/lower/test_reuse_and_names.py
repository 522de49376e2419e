"""Types are reused where they can be, and named briefly."""

import re

import pytest

from toolkit import refused

STRING = {"type": "string"}


def record(*required, **members):
    return {"type": "object", "required": list(required), "properties": members}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def types(files):
    return set(re.findall(r"export (?:interface|type) (\w+)", files["models.ts"]))


def api(**schemas):
    info = {"title": "t", "version": "1"}
    return {"openapi": "3.1.0", "info": info, "components": {"schemas": schemas}}


CAT, DOG = ({"$ref": f"#/components/schemas/{name}"} for name in ("Cat", "Dog"))
MAPPING = {"cat": CAT["$ref"], "kitten": CAT["$ref"], "dog": DOG["$ref"]}
PETS = api(
    Pet={"oneOf": [CAT, DOG], "discriminator": {"propertyName": "kind", "mapping": MAPPING}},
    Cat=record("kind", kind=STRING, lives={"type": "integer"}),
    Dog=record("kind", kind=STRING, tricks=STRING),
)
NESTED = record(
    update_configs={
        "type": "array",
        "items": record(
            ignored_updates={"type": "array", "items": record(match=record(name=STRING))}
        ),
    }
) | {"title": "Config"}


def test_a_branch_that_names_a_type_is_that_type(generated):
    files = generated(PETS)
    assert "export type Pet = Cat | Dog;" in files["models.ts"]
    assert types(files) == {"Pet", "Cat", "Dog"}


def test_so_is_the_then_of_a_tagged_if(generated):
    cases = [
        {"if": {"properties": {"kind": {"const": name}}}, "then": ref(name)}
        for name in ("Cat", "Dog")
    ]
    schema = record("kind", kind={"enum": ["Cat", "Dog"]}) | {"title": "Pet", "allOf": cases}
    schema["$defs"] = {name: PETS["components"]["schemas"][name] for name in ("Cat", "Dog")}
    assert "export type Pet = Cat | Dog;" in generated(schema)["models.ts"]


def test_equal_inline_schemas_are_one_type(generated):
    schema = record(home=record(city=STRING), work=record(city=STRING))
    assert types(generated(schema)) == {"It", "ItHome"}


@pytest.mark.parametrize(
    ("language", "file", "line"),
    [
        ("python", "models.py", "class Kid(Base):"),
        ("typescript", "models.ts", "Kid extends Base {"),
    ],
)
def test_all_of_a_record_and_more_is_inheritance(generated, language, file, line):
    def models(more):
        kid = {"allOf": [ref("Base"), more]}
        schema = {"$defs": {"Base": record(id={"type": ["string", "integer"]}), "Kid": kid}}
        return generated(schema, language)[file]

    assert line in models(record(age=STRING))
    if language == "python":  # A subclass that narrowed a mutable field would be unsound.
        assert line not in models(record(id=STRING))


def test_names_are_short_and_singular(generated):
    names = {"Config", "ConfigUpdateConfig", "ConfigUpdateConfigIgnoredUpdate"}
    assert types(generated(NESTED)) == names | {"ConfigIgnoredUpdateMatch"}


def test_no_word_is_cut(generated):
    key = "_".join(["extraordinarily", "lengthy", "designation"] * 5)
    (name,) = types(generated(record(**{key: record(a=STRING)}))) - {"It"}
    assert len(name) <= 80
    assert set(re.findall("[A-Z][a-z]*", name)) <= {"It", *key.title().split("_")}


@pytest.mark.parametrize(
    "schema",
    [
        {"enum": [0, 1], "x-enum-varnames": ["Low", "VeryHigh"]},
        {"enum": [0, 1], "x-enumNames": ["low", "very high"]},
        {"oneOf": [{"const": 0, "title": "Low"}, {"const": 1, "title": "Very high"}]},
    ],
)
def test_constants_take_the_names_that_they_are_given(generated, schema):
    models = generated(schema, "python")["models.py"]
    assert re.findall(r"\w+ = \d", models) == ["LOW = 0", "VERY_HIGH = 1"]


def test_fractions_are_an_enum_and_keys_say_theirs(generated):
    rates = {"type": "object", "propertyNames": ref("Zone"), "additionalProperties": ref("Rate")}
    schema = record(rates=rates) | {
        "$defs": {"Zone": {"enum": ["a", "b"]}, "Rate": {"enum": [0.5, 1.5]}}
    }
    models = generated(schema, "python")["models.py"]
    assert "dict[Zone, Rate]" in models
    assert "class Rate(float, Enum):" in models


def test_an_api_has_no_root(cli, saved):
    path, cat = saved("api.json", PETS), saved("cat.json", {"kind": "kitten"})
    assert "--entry" in refused("validate", path, cat)
    assert cli("validate", path, cat, "--entry", "Pet").status == 0


def test_a_component_with_a_discriminator_dispatches(cli, saved):
    pet = record("kind", kind=STRING) | {"discriminator": {"propertyName": "kind"}}
    cat = {"allOf": [{"$ref": "#/components/schemas/Pet"}, record("lives")]}
    owner = record(pet={"$ref": "#/components/schemas/Pet"})
    words = (
        saved("api.json", api(Pet=pet, Cat=cat, Owner=owner)),
        saved("a.json", {"pet": {"kind": "Cat"}}),
    )
    assert cli("validate", *words, "--entry", "Owner").status == 1

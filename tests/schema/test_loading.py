"""Schema files as people save them, and clear refusals of the rest."""

import json

import pytest

import samewise
from samewise.build.packages import compile_contract
from samewise.schema.settings import ContractSpec
from toolkit import write_json

PLAIN = {"type": "object", "properties": {"on": {"enum": ["no", "2024-01-01"]}, "200": {}}}
YAML = "type: object\nproperties:\n  on: {enum: [no, 2024-01-01]}\n  200: {}\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60))


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("\ufeff" + json.dumps(PLAIN, indent=2).replace("\n", "\r\n"), "it.json"),
        (YAML, "it.yaml"),
        ("\ufeff" + YAML.replace("\n", "\r\n"), "It.Schema.YML"),
        ("x-base: &base {type: object}\n<<: *base\n" + YAML.partition("\n")[2], "it.yaml"),
    ],
)
def test_spellings_give_the_same_package(generated, text, file):
    assert generated(text, file=file) == generated(PLAIN)


@pytest.mark.parametrize(
    ("text", "file", "line", "pointer", "words"),
    [
        ('{\n"type": "object",\n}', "it.json", 3, None, "not JSON"),
        (
            '{"properties": {\n"a": {},\n"b": {\n"type": "strng"}}}',
            "it.json",
            4,
            "/properties/b/type",
            "'string'?",
        ),
        (
            '{"anyOf": [\n{},\n{"minLength": -1}]}',
            "it.json",
            3,
            "/anyOf/1/minLength",
            "minimum of 0",
        ),
        (
            "properties:\n  a:\n    required: yes\n",
            "it.yaml",
            3,
            "/properties/a/required",
            "'array'",
        ),
        ("a: [1\nb: 2\n", "it.yaml", 2, None, "not YAML"),
        ("const: !!python/name:os.system\n", "it.yaml", 1, None, "no JSON meaning"),
        ('{\n"$ref": "#/$defs/Gone"}', "it.json", 2, "/$ref", "points at nothing"),
        ('{"$ref": "gone.json"}', "it.json", 1, "/$ref", "not a file"),
        (
            '{"$ref": "https://example.com/a/b.json"}',
            "it.json",
            1,
            "/$ref",
            "--ref-map https://example.com/a/=",
        ),
        ('{"pattern": "(?i)a"}', "it.json", 1, "/pattern", "ECMA-262"),
        ('{"pattern": "a\\\\Z"}', "it.json", 1, "/pattern", "write $"),
        ('{"maximum": 1e999}', "it.json", 1, "/maximum", "binary64"),
        (
            '{"$schema": "http://json-schema.org/draft-03/schema#"}',
            "it.json",
            1,
            "/$schema",
            "not supported",
        ),
        ('{"swagger": "1.2"}', "it.json", 1, "/swagger", "use 2.0, or 3.0 to 3.2"),
        ('{"anyOf": [{"$ref": "#"}]}', "it.json", 1, "/anyOf/0", "consumes no input"),
        (
            '{"items": {"allOf": [{"$ref": "#/items"}]}}',
            "it.json",
            1,
            "/items/allOf/0",
            "consumes no input",
        ),
        pytest.param(
            '{"not":' * 201 + "{}" + "}" * 201, "it.json", 1, None, "limit of 200", id="deep"
        ),
        pytest.param("[" * 300, "it.yaml", 1, None, "limit of 200", id="deep YAML"),
        pytest.param(" " * (2**27 + 1), "it.json", None, None, "128 MiB", id="large"),
        pytest.param(BOMB, "it.yaml", 22, None, "aliases expand", id="alias bomb"),
        ("a: &a [*a]\n", "it.yaml", 1, None, "limit of 200"),
        ("type: string\ntype: object\n", "it.yaml", 2, None, "written twice"),
        ("type: [string, null]\n", "it.yaml", 1, "/type/1", "in quotes"),
    ],
)
def test_refusals_name_the_place_and_the_cause(refusal, text, file, line, pointer, words):
    error = refusal(text, file=file)
    assert (error.file.endswith(file), error.line, error.pointer) == (True, line, pointer)
    assert words in str(error)


def test_a_schema_at_the_depth_limit_generates(generated):
    models = generated('{"type":"array","items":' * 199 + '{"type":"string"}' + "}" * 199)
    assert f"string{'[]' * 199};" in models["models.ts"]


def test_a_schema_that_repeats_itself_under_then_is_read_once(generated):
    box = {
        "allOf": [{"$ref": "#/$defs/Box"}],
        "type": "object",
        "properties": {"n": {"type": "integer"}},
    }
    schema = {"if": {"required": ["a"]}, "then": {"properties": {"a": {"$ref": "#/$defs/Box"}}}}
    assert "n?: number;" in generated(schema | {"$defs": {"Box": box}})["models.ts"]


def test_a_ref_map_serves_only_its_own_folder(refusal, tmp_path):
    write_json(tmp_path / "secret.json", {})
    (tmp_path / "public").mkdir()
    maps = (("https://example.com/", tmp_path / "public"),)
    error = refusal({"$ref": "https://example.com/%2e%2e/secret.json"}, ref_maps=maps)
    assert "is remote" in error.cause


def test_several_roots_share_a_common_type(tmp_path):
    write_json(
        tmp_path / "money.json", {"type": "object", "properties": {"cents": {"type": "integer"}}}
    )
    holder = {"type": "object", "properties": {"total": {"$ref": "money.json"}}}
    roots = [write_json(tmp_path / f"{name}.json", holder) for name in ("order", "refund")]
    files = samewise.generate(*roots, languages=["typescript"], name="shop")
    assert files["typescript/shop/models.ts"].count("interface Money ") == 1
    assert files["typescript/shop/models.ts"].count("total?: Money;") == 2
    assert "export const RefundCodec" in files["typescript/shop/codec.ts"]


def test_a_discriminator_follows_references_to_files(generated, tmp_path):
    for name in ("Cat", "Dog"):
        write_json(tmp_path / f"{name}.json", {"type": "object", "properties": {name: {}}})
    discriminator = {"propertyName": "t", "mapping": {"cat": "./Cat.json"}}
    branches = [{"$ref": "Cat.json"}, {"$ref": "./Dog.json"}]
    write_json(tmp_path / "Pet.json", {"oneOf": branches, "discriminator": discriminator})
    schemas = {name: {"$ref": f"{name}.json"} for name in ("Pet", "Cat")}
    models = generated({"openapi": "3.0.3", "components": {"schemas": schemas}})["models.ts"]
    assert 't?: "cat";' in models and 't?: "Dog";' in models
    assert "export interface Cat {" in models and "export type Pet = PetCat | PetDog;" in models


def test_a_misspelt_rule_keyword_is_pointed_out(tmp_path):
    schema = {"type": "object", "x-invariant": []}
    spec = ContractSpec("it", (write_json(tmp_path / "it.json", schema),))
    (warning,) = compile_contract(spec, []).warnings
    assert "did you mean `x-invariants`?" in warning

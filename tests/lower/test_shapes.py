"""The types are those a person would write. TypeScript shows them most briefly."""

import re

import pytest

STRING, INTEGER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}


def record(required=(), **members):
    closed = {"type": "object", "additionalProperties": False}
    return closed | {"properties": members, "required": list(required)}


def ref(name, **more):
    return {"$ref": f"#/$defs/{name}", **more}


def declarations(files):
    text = re.sub(r"(?s)/\*\*.*?\*/|export const .*?;", "", files["models.ts"])
    return sorted(" ".join(part.split()) for part in text.split("export ")[1:])


def switch(tag, **cases):
    """An object with one `if` for each case, which declares the member `size`."""
    conditions = [
        {"if": {"properties": {"by": {"const": value}}}, "then": {"properties": {"size": size}}}
        for value, size in cases.items()
    ]
    return {"type": "object", "required": ["by"], "properties": {"by": tag}, "allOf": conditions}


def declared(files, name):
    return next(found for found in declarations(files) if found.split()[1] == name)


DEFINITIONS = {
    "Cat": record(["kind"], kind={"const": "cat"}),
    "Dog": record(["kind"], kind={"const": "dog"}),
    "Color": {"enum": ["red", "blue"]},
}


@pytest.mark.parametrize(
    ("member", "spelled"),
    [
        ({"type": ["string", "null"]}, "string | null"),
        ({"anyOf": [ref("Color"), NULL]}, "Color | null"),
        (ref("Cat", minProperties=1, description="d"), "Cat"),
        ({"allOf": [ref("Cat"), {"required": ["kind"]}]}, "Cat"),
        (ref("Cat", anyOf=[{"required": ["kind"]}, {"maxProperties": 0}]), "Cat"),
        ({"oneOf": [STRING, {"type": "array", "items": STRING}]}, "string[] | string"),
        ({"type": "object", "additionalProperties": INTEGER}, "{ [key: string]: number }"),
        (
            {"type": "object", "patternProperties": {"^a": STRING}, "additionalProperties": False},
            "{ [key: string]: string }",
        ),
        ({"items": STRING}, "string[] | NonArray | null"),
        ({"type": "integer", "format": "int64"}, "bigint"),
        ({"type": "integer", "maximum": 2**53}, "bigint"),
        ({"type": "integer", "maximum": 2**53 - 1}, "number"),
        ({"if": {"type": "object"}, "then": ref("Cat"), "else": STRING}, "Cat | string"),
        ({"not": STRING}, "JsonValue"),
    ],
)
def test_a_member_needs_no_type_of_its_own(generated, member, spelled):
    found = declarations(generated(record(["m"], m=member) | {"$defs": DEFINITIONS}))
    assert f"interface It {{ m: {spelled}; }}" in found
    assert len(found) == 1 + len(DEFINITIONS)


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        (
            {
                "allOf": [
                    {"type": "object", "properties": {"a": STRING}},
                    {"required": ["a"], "properties": {"b": INTEGER}},
                ],
                "unevaluatedProperties": False,
            },
            ["interface It { a: string; b?: number; }"],
        ),
        (
            {"oneOf": [record(["by"], by={"const": tag}) for tag in ("rail", "ferry")]},
            [
                'interface ItFerry { by: "ferry"; }',
                'interface ItRail { by: "rail"; }',
                "type It = ItRail | ItFerry;",
            ],
        ),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, ['type It = "a" | "b";']),
        (
            record(a=STRING, b=STRING)
            | {"oneOf": [{"required": ["a"]}, {"properties": {"b": {"minLength": 1}}}]},
            ["interface It { a?: string; b?: string; }"],
        ),
        (
            {"type": "array", "prefixItems": [STRING, INTEGER], "items": False, "minItems": 1},
            ["type It = [string, number?];"],
        ),
        (
            {"anyOf": [STRING, {"type": "array", "items": {"$ref": "#"}}]},
            ["type It = It[] | string;"],
        ),
        (
            record(
                home=record(mode={"enum": ["x", "y"]}),
                work=record() | {"title": "Office"},
                other=record() | {"x-name": "Shed"},
            ),
            [
                "interface It { home?: ItHome; work?: Office; other?: Shed; }",
                "interface ItHome { mode?: ItHomeMode; }",
                "interface Office { [key: string]: never; }",
                "interface Shed { [key: string]: never; }",
                'type ItHomeMode = "x" | "y";',
            ],
        ),
    ],
)
def test_declarations(generated, schema, expected):
    assert declarations(generated(schema)) == expected


def test_conditions_on_a_listed_tag_make_a_tagged_union(generated):
    files = generated(switch({"enum": ["rail", "sea", "air"]}, rail=INTEGER, sea=STRING))
    assert declared(files, "It") == "type It = ItRail | ItSea | ItOther;"
    assert '{ by: "rail"; size?: number;' in declared(files, "ItRail")
    assert '{ by: "sea"; size?: string;' in declared(files, "ItSea")
    assert '{ by: "air";' in declared(files, "ItOther")
    assert "size" not in declared(files, "ItOther")


def test_conditions_that_only_constrain_leave_one_record(generated):
    schema = switch({"enum": ["rail", "sea"]}, rail={"minimum": 1}, sea={"maximum": 9})
    schema["properties"]["size"] = INTEGER
    assert "{ by: ItBy; size?: number;" in declared(generated(schema), "It")


def test_a_member_that_branches_declare_is_named_for_none_of_them(generated):
    cars, tons = record(["cars"], cars=INTEGER), record(["tons"], tons=INTEGER)
    files = generated(switch(STRING, rail=cars | {"title": "Train"}, sea=tons))
    assert declared(files, "ItSize") == "type ItSize = Train | ItSeaSize;"


def test_settings_that_change_types(generated):
    schema = {"properties": {"n": INTEGER}, "additionalProperties": False}
    files = generated(schema, integers="int64", implied_types=True)
    assert declarations(files) == ["interface It { n?: bigint; }"]
    assert "): models.It {" in files["codec.ts"]
    assert "): models.It | NonObject | null {" in generated(schema)["codec.ts"]


def test_nested_unions_make_few_types(generated):
    def level(i):
        branches = [ref(f"L{i + 1}", properties={f"{side}{i}": STRING}) for side in "ab"]
        return {"type": "object", "properties": {f"p{i}": STRING}, "anyOf": branches}

    levels = {f"L{i}": level(i) for i in range(24)} | {"L24": {"type": "object"}}
    assert len(declarations(generated(ref("L0") | {"$defs": levels}))) < 300


AWKWARD = record(
    **dict.fromkeys(["class", "userId", "user_id", "a+", "a-", "重さ", "x,y", "9"], STRING)
)


def test_python_names_and_annotations(generated):
    members = AWKWARD["properties"] | {
        "old": {"type": ["integer", "null"], "deprecated": True},
        "rows": {"type": "array", "items": {"type": "object", "additionalProperties": ref("Any")}},
        "either": {"anyOf": [{"const": "a"}, {"type": "boolean"}]},
    }
    text = generated(record(**members) | {"$defs": {"Any": record()}}, "python")["models.py"]
    fields = dict(re.findall(r"(?m)^    (\w+): (.*) = ", text))
    assert list(fields)[:8] == [
        "class_",
        "user_id_2",
        "user_id",
        "a",
        "a_minus",
        "重さ",
        "x_y",
        "n_9",
    ]
    assert fields["old"] == "int | Unset | None"
    assert fields["rows"] == "list[dict[str, Any]] | None"
    assert fields["either"] == 'Literal["a"] | bool | None'
    assert '"""Deprecated."""' in text


def test_go_names_and_tags(generated):
    text = " ".join(generated(AWKWARD, "go")["models.go"].split())
    assert 'UserID *string `json:"userId,omitempty"`' in text
    assert 'X重さ *string `json:"-"`' in text
    assert '// Its key is "x,y". XY *string `json:"-"`' in text

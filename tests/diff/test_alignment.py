"""Renames, defaults, and keywords that no check enforces. The answers are model-labelled."""

import pytest

from api_builders import COUNT, LIST, TEXT, assert_breaks, body, diff, gives, record, sends

OPEN, CLOSED = {"additionalProperties": True}, {"additionalProperties": False}
RENAMED, DEFAULT = "key-renamed", "default-changed"


def of(name, schema=TEXT):
    return schema | {"format": name}


def answers(schema):
    return gives(_200=body(schema))


def tagged(**members):
    return {"oneOf": [record("k", k={"const": tag}, **own) for tag, own in members.items()]}


def nested(leaf):
    return record(a={"anyOf": [{"type": "null"}, LIST | {"items": {"allOf": [record(b=leaf)]}}]})


def defined(key, **members):
    return record(**{key: {"$ref": "#/$defs/Lid"}}) | {"$defs": {"Lid": record(**members)}}


SCHEMAS = {
    "an optional member is renamed": (record(a=TEXT), record(b=TEXT), RENAMED),
    "two are renamed": (record(a=TEXT, b=TEXT), record(c=TEXT, d=TEXT), f"{RENAMED} {RENAMED}"),
    "one is renamed and one comes": (record(a=TEXT), record(b=TEXT, c=TEXT), RENAMED),
    "one goes and another kind comes": (record(a=TEXT), record(b=COUNT), None),
    "one goes and another format comes": (record(a=of("date")), record(b=of("email")), None),
    "one is respelled and retyped": (record(jar_id=TEXT), record(jarId=COUNT), RENAMED),
    "one is renamed as its type grows": (
        defined("a", x=TEXT),
        defined("b", x=TEXT, y=COUNT),
        RENAMED,
    ),
    "one is renamed deep down": (nested(record(c=TEXT)), nested(record(d=TEXT)), RENAMED),
    "one is renamed in a branch": (
        tagged(p={"a": TEXT}, q={"b": TEXT}),
        tagged(q={"b": TEXT}, p={"c": TEXT}),
        RENAMED,
    ),
    "branches change places": (
        tagged(p={"a": TEXT}, q={"b": TEXT}),
        tagged(q={"b": TEXT}, p={"a": TEXT}),
        None,
    ),
    "one moves into a base": (
        record(a=TEXT, b=TEXT),
        record(b=TEXT) | {"allOf": [record(a=TEXT)]},
        None,
    ),
    "a free-form object declares a member": ({"type": "object"}, record(a=TEXT), "schema-narrowed"),
    "a record becomes free-form": (record(a=TEXT), {"type": "object"}, "schema-widened"),
    "an object that invited members is closed": (
        record(a=TEXT) | {"additionalProperties": {}},
        record(a=TEXT) | CLOSED,
        "value-forbidden",
    ),
    "it gives them a type": (
        record(a=TEXT) | OPEN,
        record(a=TEXT) | {"additionalProperties": TEXT},
        "schema-narrowed",
    ),
    "a closed object invites members": (
        record(a=TEXT) | CLOSED,
        record(a=TEXT) | OPEN,
        "value-allowed",
    ),
    "one that invites members declares another": (
        record(a=TEXT) | OPEN,
        record(a=TEXT, b=COUNT) | OPEN,
        None,
    ),
    "an object that invited none is closed": (record(a=TEXT), record(a=TEXT) | CLOSED, None),
    "a default changes outside an API": (record(a=TEXT | {"default": ""}), record(a=TEXT), None),
    "an unchecked format changes": (of("date"), of("email"), "format-narrowed format-widened"),
    "a password is marked": (TEXT, of("password"), None),
    "a description changes": (TEXT, TEXT | {"description": "Words."}, None),
    "another tool's rule comes": (
        TEXT,
        TEXT | {"x-kubernetes-validations": [{"rule": "self != ''"}]},
        "not-compared",
    ),
}
APIS = {
    "a nested default changes": (
        sends(nested(COUNT | {"default": 1})),
        sends(nested(COUNT | {"default": 2})),
        DEFAULT,
    ),
    "false becomes zero": (
        sends(record(a={"default": False})),
        sends(record(a={"default": 0})),
        DEFAULT,
    ),
    "a default comes": (sends(record(a=COUNT)), sends(record(a=COUNT | {"default": 1})), DEFAULT),
    "a readOnly default changes": (
        sends(record(a={"readOnly": True, "default": 1})),
        sends(record(a={"readOnly": True, "default": 2})),
        None,
    ),
    "a response's default changes": (
        answers(record(a={"default": 1})),
        answers(record(a={"default": 2})),
        None,
    ),
    "a readOnly member is renamed in a request": (
        sends(record(a={"readOnly": True})),
        sends(record(b={"readOnly": True})),
        None,
    ),
    "a required member is renamed to an optional one": (
        sends(record("a", a=TEXT)),
        sends(record(b=TEXT)),
        RENAMED,
    ),
    "a request gains a format": (sends(TEXT), sends(of("email")), "format-narrowed"),
    "a request loses a format": (sends(of("email")), sends(TEXT), None),
    "its values have the format": (sends({"enum": ["a@b.example"]}), sends(of("email")), None),
    "a response gains a format": (answers(TEXT), answers(of("email")), None),
    "a request's integer widens": (sends(of("int32", COUNT)), sends(of("int64", COUNT)), None),
    "a response's integer widens": (answers(of("int32", COUNT)), answers(COUNT), "format-widened"),
    "it widens to 64 bits": (
        answers(of("int32", COUNT)),
        answers(of("int64", COUNT)),
        "width-widened",
    ),
    "its bounds keep it narrow": (
        answers(of("int32", COUNT)),
        answers(COUNT | {"minimum": 0, "maximum": 9}),
        None,
    ),
    "base64 is spelled anew": (
        sends(of("byte")),
        sends(TEXT | {"contentEncoding": "base64"}),
        None,
    ),
    "base64 is dropped": (sends(of("byte")), sends(TEXT), "content-changed"),
    "the type of a string's content changes": (
        answers(TEXT | {"contentMediaType": "image/png"}),
        answers(TEXT | {"contentMediaType": "image/gif"}),
        "content-changed",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SCHEMAS)
def test_any_schema(cli, name):
    assert_breaks(cli, *SCHEMAS[name], "--compat=full")


@pytest.mark.slow
@pytest.mark.parametrize("name", APIS)
def test_an_api(cli, name):
    assert_breaks(cli, *APIS[name])


def test_what_no_check_enforces_is_unproven_and_what_one_does_has_a_witness(cli):
    pair = APIS["a request gains a format"][:2]
    (doubt,) = diff(cli, *pair).changes
    (refusal,) = diff(cli, *pair, "--formats=assert").changes
    assert (doubt["class"], refusal["class"], "witness" in refusal) == ("unproven", "refuses", True)


def test_the_second_of_two_equal_inline_types_is_looked_at(cli):
    def version(encoding):
        first, second = (record(c=TEXT | {"contentEncoding": e}) for e in ("base64", encoding))
        return record(a=first, b=second)

    done = diff(cli, version("base64"), version("base32"), "--compat=backward", "--edition=2")
    assert [change["pointer"] for change in done.changes if change["class"] != "api"] == [
        "/properties/b/properties/c/contentEncoding"
    ]


def test_closing_an_object_that_invited_members_has_a_witness(cli):
    old, new, _ = SCHEMAS["an object that invited members is closed"]
    (change,) = (each for each in diff(cli, old, new, "--compat=full").changes if each["breaking"])
    assert change["witness"].keys() - {"a"}

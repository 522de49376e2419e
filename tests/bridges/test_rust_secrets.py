"""Rust's models never print a secret, and a response never writes one."""

from pathlib import Path

import pytest

import samewise
from toolkit import assert_strictly_clean, require, run_program, write_json

pytestmark = pytest.mark.slow

TEXT, SECRET = {"type": "string"}, {"type": "string", "format": "password"}


def named(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(**members):
    return {"type": "object", "properties": members}


SCHEMAS = {
    "Pin": SECRET,
    "Word": {"type": "string", "enum": ["hush-a", "hush-b"], "writeOnly": True},
    "Pair": {"type": "array", "prefixItems": [TEXT, SECRET]},
    "Either": {"oneOf": [SECRET, {"type": "integer"}]},
    "Keys": record(label=TEXT) | {"additionalProperties": SECRET},
    "Seed": record(phrase=TEXT) | {"writeOnly": True},
    "Card": record(last4=TEXT, cvc=TEXT | {"writeOnly": True}),
    "Door": record(pin=SECRET, opens={"type": "object", "additionalProperties": TEXT})
    | {"x-invariants": [{"id": "opens", "rule": "self.opens[self.pin] != ''"}]},
    "Vault": record(
        owner=TEXT,
        codes={"type": "array", "items": SECRET},
        cards={"type": "array", "items": named("Card")},
        **{name.lower(): named(name) for name in ("Pin", "Word", "Pair", "Either", "Keys", "Seed")},
    ),
}


def test_a_secret_is_masked_wherever_it_stands(tmp_path):
    require("rust")
    answer = {"description": "", "content": {"application/json": {"schema": named("Card")}}}
    api = {
        "openapi": "3.1.0",
        "info": {"title": "vault", "version": "1"},
        "paths": {"/card": {"get": {"responses": {"200": answer}}}},
        "components": {"schemas": SCHEMAS},
    }
    schema, settings = write_json(tmp_path / "vault.json", api), samewise.Settings(edition=2)
    samewise.generate(schema, languages=["rust"], settings=settings, out=tmp_path)
    assert_strictly_clean("rust", tmp_path / "rust")
    printed = run_program("rust", Path(__file__).parent / "rust" / "secrets.rs", tmp_path / "rust")
    assert "hush" not in printed.lower()
    vault, _, _, card, text, value, refusal = printed.splitlines()
    assert all(part in vault for part in ('"ann"', '"4242"', 'label: Some("x")', "cvc: <redacted>"))
    assert card == 'CardResponse { last4: None, extras: {"cvc": <redacted>, "other": Int(1)} }'
    assert [text, value] == ['{"other":1}', 'Object({"other": Int(1)})']
    assert "could not evaluate: absent" in refusal

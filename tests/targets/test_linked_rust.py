"""Large linked models compile in someone else's crate, and deep documents fit a thread's stack."""

import json
from pathlib import Path

import pytest

import random_links
from toolkit import LANGUAGES, require_tool, run_program, samewise, succeed, write_json

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("rust" not in LANGUAGES, reason="SAMEWISE_LANGUAGES leaves Rust out"),
]


def depth_of(value):
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(depth_of, value.values() if isinstance(value, dict) else value), default=0)


def nested(levels, wrap):
    value = {}
    for _ in range(levels):
        value = wrap(value)
    return value


def test_a_debug_build_reads_every_depth(tmp_path):
    maker, own = random_links.Maker(0, 100), {"$ref": "#"}
    linked = [maker.document(depth) for depth in (2, 12, 22, 70, 118, 120)]
    members = {f"m{n}": {"type": "string"} for n in range(600)}
    # Only the checks tell these branches apart, so the reader runs them.
    sized = [{"type": "array", "items": own, "maxItems": 1}, {"type": "array", "minItems": 2}]
    members |= {"next": own, "count": {"type": "integer", "default": 1}, "any": {"anyOf": sized}}
    wide = [nested(n, lambda inner: {"next": inner, "count": 2}) for n in (15, 23, 127)]
    wide.append({"any": [nested(125, lambda inner: {"next": inner})]})
    chain = {f"T{n}": {"properties": {"next": random_links.ref(n + 1)}} for n in range(150)}
    chain = {name: {"type": "object", **each} for name, each in chain.items()} | {"T150": {}}
    contracts = {
        "chain": (
            random_links.ref(0) | {"$defs": chain},
            [nested(127, lambda inner: {"next": inner})],
        ),
        "links": (maker.root(), [each for each in linked if depth_of(each) <= 128]),
        "ring": (random_links.ring(140), [nested(63, lambda inner: {"next": [inner, {}]})]),
        "wide": ({"type": "object", "properties": members}, wide),
    }
    paths = [write_json(tmp_path / f"{name}.json", both[0]) for name, both in contracts.items()]
    assert samewise("generate", *paths, "--lang=rust", cwd=tmp_path).status == 0
    folder, expected = tmp_path / "generated" / "rust", []
    for name, (_, documents) in contracts.items():
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, documents)))
        assert max(map(depth_of, documents)) > 118
        for document in documents:
            hook = (lambda members: {"count": 1} | members) if name == "wide" else None
            expected += [document, json.loads(json.dumps(document), object_hook=hook)]
    printed = run_program("rust", Path(__file__).parent / "consumers" / "linked.rs", folder)
    assert [json.loads(line) for line in printed.splitlines()] == expected


def test_a_ring_is_shared_and_serves_serde_in_a_crate_of_ones_own(tmp_path):
    ring = random_links.ring(70)
    members = {f"t{n}": {"$ref": f"ring.json#/$defs/T{n}"} for n in (33, 5)}
    write_json(tmp_path / "ring.json", ring)
    write_json(tmp_path / "user.json", {"type": "object", "properties": members})
    contracts = "".join(f'contracts.{name}.schema = "{name}.json"\n' for name in ("ring", "user"))
    settings = 'edition = 2\nlanguages = ["rust"]\nrust.out = "src"\n'
    (tmp_path / "samewise.toml").write_text(settings + contracts)
    assert samewise("generate", cwd=tmp_path).status == 0
    (tmp_path / "Cargo.toml").write_text(
        '[package]\nname = "app"\nedition = "2021"\n[features]\ndefault = ["serde"]\nserde = []\n'
        '[dependencies]\nserde = "1"\nserde_json = "1"\n'
    )
    text = json.dumps({"t33": nested(50, lambda inner: {"next": [inner]})}, separators=(",", ":"))
    (tmp_path / "src" / "main.rs").write_text(
        "#![forbid(unsafe_code)]\nmod ring;\nmod samewise;\nmod user;\nfn main() {\n"
        f'let model: user::User = serde_json::from_str(r#"{text}"#).unwrap();\n'
        "let owned: Option<ring::T33> = std::thread::spawn(|| model.t33).join().unwrap();\n"
        'print!(r#"{{"t33":{}}}"#, serde_json::to_string(&owned).unwrap());\n}\n'
    )
    assert succeed(require_tool("cargo"), "run", "-q", cwd=tmp_path) == text

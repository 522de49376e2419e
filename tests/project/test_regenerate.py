"""`init`, and `generate` in a project that changes."""

import os
import queue
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from toolkit import samewise, write_json

CONFIG = 'languages = ["go"]\n[contracts.order]\nschema = "order.json"\n'
DEFINITIONS = {
    "line": {"type": "object", "properties": {"state": {"enum": ["new", "sent"]}}},
    "address": {"type": "object", "properties": {"geo": {"properties": {"x": {"type": "number"}}}}},
}
ORDER = {
    "type": "object",
    "properties": {
        "lines": {"type": "array", "items": {"$ref": "#/$defs/line"}},
        "to": {"anyOf": [{"$ref": "#/$defs/address"}, {"type": "string"}]},
    },
    "$defs": DEFINITIONS,
}


def tree(folder="."):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def project(cli):
    write_json(Path("order.json"), ORDER)
    Path("samewise.toml").write_text(CONFIG)


def test_init_lists_the_schemas_that_are_there_and_no_other_file(cli):
    draft = {"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "string"}
    for name in ('a "b"/order.json', "v2/order.json", "node_modules/x/x.schema.json"):
        write_json(Path(name), draft)
    write_json(Path("settings.json"), {"$schema": "https://example.com/settings.json"})
    Path("broken.json").write_text("{")
    Path("user.schema.yaml").write_text("type: string\r\n", "utf-8-sig")
    assert cli("init", "--lang", "go").out == "wrote       samewise.toml\n"
    assert cli("generate").status == 0
    assert sorted(os.listdir("generated/go")) == ["order", "user", "v2_order"]
    before = tree()
    assert (cli("init").status, tree()) == (2, before)


def test_check_shows_the_difference_and_writes_nothing(cli, project):
    cli("generate")
    assert cli("generate", "--check").status == 0
    write_json(Path("order.json"), ORDER | {"required": ["to"]})
    before, done = tree(), cli("generate", "--check")
    assert (done.status, tree()) == (1, before)
    assert "+++ generated/go/order/models.go (regenerated)" in done.out


def test_only_a_package_that_the_config_once_had_is_removed(cli, project):
    write_json(Path("loose.json"), {"type": "string"})
    cli("generate", "loose.json")
    cli("generate")
    Path("generated/go/order/mine.go").write_text("package order\n")
    Path("samewise.toml").write_text(f'{CONFIG}go.package = "orders"\n')
    cli("generate", "order")
    assert Path("generated/go/order/models.go").exists()
    assert "generated/go/order (no longer in the config)" in cli("generate", "--check").out
    assert "removed     generated/go/order\n" in cli("generate").out
    assert os.listdir("generated/go/order") == ["mine.go"]
    assert sorted(os.listdir("generated/go")) == ["loose", "order", "orders"]
    assert "\npackage orders\n" in Path("generated/go/orders/models.go").read_text()
    assert cli("generate", "--check").status == 0


@pytest.mark.parametrize(
    "extra",
    [
        'go.package = "../../up"',
        '[contracts."../../up"]\nschema = "order.json"',
        '[contracts.other]\nschema = "order.json"\ngo.package = "order"',
    ],
)
def test_a_name_that_leaves_its_folder_or_takes_anothers_writes_nothing(cli, project, extra):
    Path("samewise.toml").write_text(CONFIG + extra)
    before = tree()
    assert (cli("generate").status, tree()) == (2, before)


def test_names_in_the_config(cli, project):
    names = '[contracts.order.names]\n"#/$defs/line" = "Item"\n"#/properties/to" = "recipient"\n'
    Path("samewise.toml").write_text(CONFIG + names)
    cli("generate")
    models = Path("generated/go/order/models.go").read_text()
    assert "type Item struct" in models and "\tRecipient " in models
    Path("samewise.toml").write_text(CONFIG + names.replace("line", "lime"))
    assert "contracts.order.names in the config: '#/$defs/lime' points at" in cli("generate").err


def test_template_overrides(cli, project):
    Path("samewise.toml").write_text(f'templates = "own"\n{CONFIG}')
    Path("own/go").mkdir(parents=True)
    own = Path("own/go/file.go.j2")
    own.write_text(
        '{% include "go/file.go.j2" %}\n// In {{ package }}.\n', "utf-8-sig", newline="\r\n"
    )
    assert cli("generate").status == 0
    good = tree("generated")
    assert good["go/order/codec.go"].endswith(b"}\n// In order.\n")
    for text, said in {
        "\n{{ pakage }}": "file.go.j2:2: 'pakage' is undefined",
        "\n\n{% if %}": "file.go.j2:3: Expected an expression",
        "package x": "drops the first line",
    }.items():
        own.write_text(text)
        assert said in cli("generate").err
    own.rename("own/go/files.go.j2")
    assert "did you mean go/file.go.j2?" in cli("generate").err
    assert tree("generated") == good


def test_other_definitions_and_their_order_rename_nothing(cli):
    def generated(definitions):
        write_json(Path("order.json"), ORDER | {"$defs": definitions})
        assert cli("generate", "order.json").status == 0
        return tree("generated")

    first = generated(DEFINITIONS)
    assert generated(dict(reversed(DEFINITIONS.items()))) == first
    extra = {
        "type": "object",
        "properties": {"state": {"enum": ["new"]}, "geo": {"type": "object"}},
    }
    wider = generated({"aardvark": extra, **DEFINITIONS})
    for name in ("python/order/models.py", "go/order/models.go", "typescript/order/models.ts"):
        lines = {line for line in first[name].splitlines() if b"import" not in line}
        assert lines <= set(wider[name].splitlines())


@pytest.mark.slow
def test_hash_seed_and_folder_have_no_say_in_the_bytes(tmp_path):
    trees = []
    for seed, folder in (("1", tmp_path / "a"), ("2", tmp_path / "b c" / "d")):
        members = ORDER["properties"] | {"day": {"$ref": "parts/day.json"}}
        write_json(folder / "order.json", ORDER | {"properties": members})
        write_json(folder / "parts" / "day.json", {"enum": ["mon", "tue"]})
        for verb in (["generate"], ["vendor", "--lang=go", "--to=third_party"]):
            done = samewise(*verb, folder / "order.json", cwd=folder, env={"PYTHONHASHSEED": seed})
            assert done.status == 0, done.err
        trees.append(tree(folder))
    assert trees[0] == trees[1]


def test_watch_follows_references_and_outlives_a_broken_edit(project):
    def save(name, value):
        write_json(Path("draft"), value).replace(name)

    save("order.json", {"type": "array", "items": {"$ref": "day.json"}})
    save("day.json", {"enum": ["mon", "tue"]})
    command = [sys.executable, "-m", "samewise", "generate", "--watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
        lines = queue.Queue()
        threading.Thread(target=lambda: [*map(lines.put, watcher.stderr)], daemon=True).start()

        def models_after(start):
            while not lines.get(timeout=120).startswith(start):
                continue
            return Path("generated/go/order/models.go").read_text()

        try:
            assert '"mon"' in models_after("watching")
            save("day.json", {"enum": ["wed", "thu"]})
            assert '"wed"' in models_after("watching")
            save("day.json", {"$ref": "later.json"})
            assert '"wed"' in models_after("error: day.json")
            save("later.json", {"enum": ["fri", "sat"]})
            assert '"fri"' in models_after("watching")
        finally:
            watcher.terminate()

"""A project's contracts share a runtime and their types, and can be published."""

import json
import re
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from samewise.targets.registry import TARGETS
from samewise.targets.toolchains import find_tool
from toolkit import (
    EACH,
    ROOT,
    SHOP,
    assert_strictly_clean,
    refused,
    require,
    run,
    samewise,
    succeed,
)

PACKAGE = '[package]\nname = "shop-contracts"\nversion = "1.2.3"\ngo.module = "example.com/shop"\n'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharing")
    shutil.copytree(SHOP, folder / "schemas")
    samewise("init", cwd=folder)
    text = (folder / "samewise.toml").read_text()
    text = re.sub(r"(?m)^languages = .*", f"languages = {json.dumps([*TARGETS])}", text)
    (folder / "samewise.toml").write_text(text)
    with (folder / "samewise.toml").open("a") as config:
        config.write(PACKAGE)
    done = samewise("generate", cwd=folder)
    assert done.status == 0, done.err
    return folder


def copied(project, language, to):
    require(language)
    return Path(shutil.copytree(project / "generated" / language, to / language))


@pytest.mark.parametrize(
    ("language", "declaration"),
    [
        ("python", "class Money("),
        ("go", "type Money struct"),
        ("typescript", "interface Money "),
        ("java", "record Money("),
        ("rust", "struct Money "),
    ],
)
def test_there_is_one_money(project, language, declaration):
    files = (project / "generated" / language).glob("*/[mM]o*.*")
    assert [file.parent.name for file in files if declaration in file.read_text()] == ["common"]


@pytest.mark.parametrize("language", [each for each in EACH if each != "python"])
def test_shared_output_is_strictly_clean(project, language, tmp_path):
    assert_strictly_clean(language, copied(project, language, tmp_path))


def test_one_contract_alone_is_generated_the_same(project):
    assert samewise("generate", "order_event", "--check", cwd=project).status == 0


def test_the_wheel_installs_and_type_checks_from_outside(project, tmp_path):
    pip = (sys.executable, "-m", "pip", "--quiet")
    source = copied(project, "python", tmp_path)
    succeed(*pip, "wheel", "--no-build-isolation", "--no-index", source, cwd=tmp_path)
    wheel = tmp_path / "shop_contracts-1.2.3-py3-none-any.whl"
    assert "order/py.typed" in zipfile.ZipFile(wheel).namelist()
    shutil.rmtree(source)
    succeed(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    python = tmp_path / "env" / "bin" / "python"
    succeed(*pip, "--python", python, "install", "--no-index", wheel)
    (tmp_path / "use.py").write_text(
        "import common, invoice, order_event\n"
        f"event = order_event.decode({(SHOP / 'event.json').read_text()!r})\n"
        "assert isinstance(event, order_event.OrderPlaced)\n"
        "total: invoice.Money = event.order.total\n"
        "print(common.MoneyCodec.encode(total), event.occurred_at.year)\n"
        "wrong: str = total.amount_minor\n"
    )
    assert succeed(python, "use.py", cwd=tmp_path) == '{"amount_minor":10,"currency":"USD"} 2026\n'
    mypy = (sys.executable, "-m", "mypy", "--strict", "--python-executable", python)
    assert re.findall(r"use.py:(\d+): error", run(*mypy, "use.py", cwd=tmp_path).out) == ["6"]


def test_the_npm_package_holds_javascript_and_declarations(project, tmp_path):
    folder = copied(project, "typescript", tmp_path)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    succeed("npm", "pack", "--offline", cwd=folder)
    with tarfile.open(folder / "shop-contracts-1.2.3.tgz") as packed:
        names = packed.getnames()
        packed.extractall(tmp_path / "app" / "node_modules", filter="data")
    assert {"package/dist/order/index.js", "package/dist/order/index.d.ts"} <= set(names)
    modules = tmp_path / "app" / "node_modules"
    (modules / "package").rename(modules / "shop-contracts")
    (tmp_path / "app" / "use.mts").write_text(
        'import type { Money } from "shop-contracts/common";\n'
        'import { type Order, OrderCodec } from "shop-contracts/order";\n'
        "export const total = (order: Order): Money => order.total;\n"
        'type Input = NonNullable<(typeof OrderCodec)["~standard"]["types"]>["input"];\n'
        "export const year = (order: Input): number => order.created_at.getFullYear();\n"
        "export const typo = (order: Order): unknown => order.totl;\n"
    )
    done = run(
        find_tool("tsc"), "--strict", "--module", "nodenext", "use.mts", cwd=tmp_path / "app"
    )
    assert re.findall(r"(\S+)\((\d+),\d+\): error", done.out) == [("use.mts", "6")]


def test_contracts_in_a_circle_are_told_to_be_one(cli, saved):
    for name, other in (("a", "b"), ("b", "a")):
        saved(f"{name}.json", {"type": "object", "properties": {"next": {"$ref": f"{other}.json"}}})
    cli("init")
    assert re.search(r"list .* one", refused("generate"))
    assert not Path("generated").exists()
    assert cli("generate", "--no-share").status == 0


def test_vendored_code_stands_alone(project, tmp_path):
    samewise("vendor", "invoice", "--lang", "python", "--to", tmp_path, cwd=project)
    program = "import invoice; print(invoice.Money.__module__)"
    assert succeed(sys.executable, "-S", "-c", program, cwd=tmp_path) == "invoice.models\n"

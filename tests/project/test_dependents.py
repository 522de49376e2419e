"""A run that names one contract leaves no package out of step, and no module hidden."""

import sys
from pathlib import Path

import pytest

from apis import record
from samewise.targets.python.modules import STANDARD
from toolkit import succeed

TEXT = {"type": "string"}
USES = {"order": "money", "invoice": "money", "ledger": "invoice", "memo": None}


@pytest.fixture
def project(cli, saved):
    saved("money.json", record(amount=TEXT))
    for name, used in USES.items():
        saved(f"{name}.json", record(part={"$ref": f"{used}.json"} if used else TEXT))
    tables = (f'[contracts.{name}]\nschema = "{name}.json"\n' for name in ("money", *USES))
    head = 'share = true\nlanguages = ["go"]\ngo.module = "example.com/it"\n'
    Path("samewise.toml").write_text(head + "".join(tables) + 'suite = "memo.suite.json"\n')
    assert cli("generate").status == 0


def written(done):
    return {Path(line.split()[1]).name for line in done.out.splitlines() if "wrote" in line}


@pytest.mark.usefixtures("project")
def test_what_imports_from_a_rewritten_package_is_regenerated(cli, saved):
    saved("money.json", record(amount=TEXT, currency=TEXT))
    saved("memo.json", record(other=TEXT))
    assert "stale       generated/go/invoice" in cli("generate", "order", "--check").out
    assert written(cli("generate", "order")) == {"money", "order", "invoice", "ledger"}
    assert written(cli("generate")) == {"memo", "memo.suite.json"}


@pytest.mark.usefixtures("project")
def test_the_others_are_left_alone_while_what_they_import_stays(cli, saved):
    saved("order.json", record(total={"$ref": "money.json"}))
    saved("invoice.json", record(due={"$ref": "money.json"}))
    assert written(cli("generate", "order")) == {"order"}


@pytest.mark.parametrize("config", ["", '[contracts.email]\nschema = "email.schema.json"'])
def test_a_python_package_hides_no_standard_module(cli, saved, config):
    saved("email.schema.json", record(to=TEXT))
    Path("samewise.toml").write_text(config)
    assert written(cli("generate", "email.schema.json")) == {"email_", "email"}
    succeed(sys.executable, "-S", "-c", "import http.client, email_", cwd="generated/python")


def test_every_standard_module_of_this_python_is_reserved():
    names = {name for name in sys.stdlib_module_names if name.islower() and name[0] != "_"}
    assert names <= STANDARD

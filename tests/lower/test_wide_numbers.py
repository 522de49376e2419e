"""A large number that the schema itself gives is held wherever a field can hold it."""

import json

import pytest

from apis import record
from samewise.build.packages import compile_contract
from samewise.schema.settings import ContractSpec
from samewise.targets.registry import IN_PROCESS

INT64, UINT64 = ({"type": "integer", "format": name} for name in ("int64", "uint64"))


def test_a_wide_default_is_filled_in_only_where_it_fits(saved):
    filled = {
        "unsigned": UINT64 | {"default": 2**63},
        "nullable": INT64 | {"type": ["integer", "null"], "default": 2**60},
        "list": {"type": "array", "items": INT64, "default": [2**60]},
        "record": record(id=INT64) | {"default": {"id": 2**60, "other": 2**61}},
    }
    left = {
        "signed": INT64 | {"default": 2**63},
        "narrow": {"type": "array", "items": {"type": "integer"}, "default": [2**60]},
    }
    spec = ContractSpec("it", (saved("it.json", record(**filled, **left)),))
    module = IN_PROCESS.load("it", compile_contract(spec, ["python"]).packages["python"])
    written = json.loads(module.encode(module.decode("{}", defaults=True)))
    assert written == {key: member["default"] for key, member in filled.items()}


@pytest.mark.parametrize("listed", [{"const": 1e22}, {"enum": [1, 1e22]}, {"enum": [-1e22, 1e22]}])
def test_an_integer_accepts_the_values_that_it_lists(cli, saved, listed):
    path = saved("it.json", {"type": "integer", **listed})
    assert cli("validate", path, stdin="1e22").status == 0
    assert cli("conform", path, "--lang=python").status == 0

import json

import pytest

from samewise.build.packages import compile_contract
from samewise.schema.settings import ContractSpec, Settings
from samewise.targets.registry import IN_PROCESS


@pytest.fixture
def compiled(saved):
    def make(document, **settings):
        spec = ContractSpec("it", (saved("it.json", document),), Settings(**settings))
        return compile_contract(spec, ["python"])

    return make


@pytest.fixture
def judge(compiled):
    """Gives a function from an entry and a value to its verdict, by the generated Python."""

    def make(document, **settings):
        package = compiled(document, **settings).package("python")
        module = IN_PROCESS.load("it", package.files)

        def is_valid(entry, value):
            codec = getattr(module, f"{package.entries[entry]}Codec")
            try:
                assert json.loads(codec.encode(codec.decode(json.dumps(value)))) == value
            except module.ValidationError:
                return False
            return True

        return is_valid

    return make

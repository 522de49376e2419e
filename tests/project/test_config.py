"""Reading samewise.toml."""

from pathlib import Path

import pytest

from samewise.project.config import read_config
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError

CONTRACT = '[contracts.order]\nschema = "order.json"\n'


def read(folder, text, name="samewise.toml", **how):
    (folder / name).write_text(text, **how)
    return read_config(folder / name)


def test_the_nearest_out_and_package_win(tmp_path):
    text = f'out = "gen"\ngo.out = "internal"\npython.out = "src"\n{CONTRACT}'
    config = read(tmp_path, f'{text}python = {{out = "lib", package = "orders"}}\n')
    folders = [config.folder(config.contracts[0], language) for language in config.languages]
    assert folders == [
        tmp_path / p for p in ("lib/orders", "internal/order", "gen/typescript/order")
    ]


def test_a_contract_overrides_the_shared_settings(tmp_path):
    text = f'formats = "assert"\ndialect = 7\n{CONTRACT}integers = "int64"\ndialect = "4"\n'
    settings = read(tmp_path, text, encoding="utf-8-sig", newline="\r\n").contracts[0].settings
    assert (settings.formats, settings.integers, settings.dialect) == ("assert", "int64", "4")


def test_numbers_and_native_formats_for_one_contract(tmp_path):
    text = f'edition = 2\nnumbers = "double"\n{CONTRACT}numbers = "auto"\nnative = ["uuid", "date"]'
    config = read(tmp_path, text)
    shared, own = config.settings, config.contracts[0].settings
    assert (shared.numbers, shared.native) == ("double", True)
    assert (own.numbers, own.native) == ("auto", ("date", "uuid"))


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"numbers": "exact"}, "use auto, decimal or double"),
        ({"native": "uuid"}, "or a list of any of date-time"),
        ({"native": 1}, "or a list of any of date-time"),
        ({"native": ["uuid", "email"]}, "'email' has no native type"),
    ],
)
def test_a_bad_setting_in_a_program_is_explained(given, said):
    with pytest.raises(SamewiseError, match=said):
        Settings(**given)


def test_pyproject_counts_only_with_our_table(tmp_path):
    assert read(tmp_path, "[tool.other]\n", "pyproject.toml") is None
    config = read(tmp_path, '[tool.samewise]\nout = "x"\n', "pyproject.toml")
    assert config.out == Path(tmp_path, "x")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ('\nlanguage = ["go"]', 2, "did you mean 'languages'?"),
        ('languages = ["golang"]', 1, "did you mean 'go'?"),
        ('[typescirpt]\nout = "x"', 1, "did you mean 'typescript'?"),
        ('[contracts.order]\nshema = "x"', 2, "did you mean 'schema'?"),
        (f'{CONTRACT}go.pakage = "x"', 3, "did you mean 'package'?"),
        ('numbers = "decimals"', 1, "did you mean 'decimal'?"),
        (f'{CONTRACT}native = ["uuid", "bytes"]', 3, "did you mean 'byte'?"),
        ('native = "uuid"', 1, "or a list such as"),
        ("version = 2\nnovel = true", 1, "upgrade samewise"),
        ('out = "gen\\types"', 1, "write / between folders"),
        ('[contracts."../up"]\nschema = "x"', 1, "'../up' cannot name a package"),
        (f'{CONTRACT}[contracts.order.go]\npackage = "/tmp/x"', 4, "cannot name a package"),
        (f'{CONTRACT}python.package = ".."', 3, "cannot name a package"),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, line, said):
    with pytest.raises(SamewiseError) as caught:
        read(tmp_path, text)
    assert caught.value.line == line
    assert said in str(caught.value)

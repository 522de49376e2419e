import json
import sys
from dataclasses import dataclass

import pytest

from samewise.cli import main


@dataclass(frozen=True)
class Done:
    status: int
    out: str
    err: str

    @property
    def changes(self):
        return json.loads(self.out)["changes"]


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs samewise in this process, starting in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["samewise", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Done(stop.value.code or 0, *capsys.readouterr())

    return run

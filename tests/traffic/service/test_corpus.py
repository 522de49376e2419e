"""The mocks of real APIs give no false alarm. All are run if SAMEWISE_APIS is `all`."""

import json
import os
import subprocess

import pytest

from mocking import load_api, running_mock
from services import conform
from toolkit import corpus

pytestmark = pytest.mark.corpus

SAMPLE = (
    ("features/v20_petstore", 1),
    ("features/v31_train_travel", 2),
    ("documents/rbaskets_in", 1),
)


def credential_flags(api):
    """A made-up credential for each scheme of each operation's first alternative."""
    flags = {}
    for endpoint in api.endpoints.values():
        for way in endpoint.operation.security.alternatives[:1]:
            for scheme in (each.scheme for each in way):
                if scheme.group in ("query", "cookie"):
                    flags[scheme.group, scheme.key] = f"--{scheme.group}={scheme.key}=dTpwYXNz"
                else:
                    name = scheme.key.lower() if scheme.group else "authorization"
                    word = scheme.key if scheme.type == "http" else "Bearer"
                    flags.setdefault(name, f"--header={name}: {word} dTpwYXNz")
    return flags.values()


def against_its_mock(path, edition, *flags):
    setting = f"--edition={edition}"
    with running_mock(path, "--port=0", setting, stderr=subprocess.DEVNULL) as (_, line):
        flags += setting, "--method=all", "--seed=1", *credential_flags(load_api(path))
        return conform(path, line.split()[-1], *flags)


def test_a_mock_gives_no_false_alarm():
    folder = corpus() / "openapi"
    runs = [(folder / f"{name}.json", edition) for name, edition in SAMPLE]
    if os.environ.get("SAMEWISE_APIS") == "all":
        paths = (
            p for p in sorted(folder.glob("*/*.json")) if json.loads(p.read_bytes()).get("paths")
        )
        runs = [(path, os.environ.get("SAMEWISE_EDITION", 2)) for path in paths]
    done = {
        path.stem: against_its_mock(path, edition, "--max-requests=200") for path, edition in runs
    }
    assert {name: run.causes for name, run in done.items() if run.status != 0} == {}

"""What is Go's own in its clients and servers: the options, the names and the layout."""

import shutil
from pathlib import Path

import pytest

from samewise.targets.go import TARGET
from samewise.targets.go.http.runtime import declared_names
from samewise.targets.toolchains import find_tool
from toolkit import assert_strictly_clean, samewise, succeed

OPTIONS = Path(__file__).parent / "programs" / "go" / "options"


def generate(folder, name, document, *parts):
    flags = [flag for part in parts for flag in ("--http", part)]
    (folder / f"{name}.yaml").write_text(document)
    done = samewise("generate", f"{name}.yaml", "--lang=go", "--out=.", *flags, cwd=folder)
    assert done.status == 0, done.out + done.err
    return folder / "go" / name


def test_no_name_of_the_runtime_can_be_a_models_or_a_contracts():
    exported = {name for name in declared_names() if name[0].isupper()}
    assert {"ClientOptions", "ErrForbidden", "HTTPFile"} <= exported <= TARGET.http_types
    # A package that is imported has a name in lower case.
    assert not [name for name in declared_names() if name.islower()]


@pytest.mark.slow
def test_the_options_work_and_each_side_stands_alone(tmp_path):
    document = (OPTIONS / "depot.yaml").read_text()
    both = generate(tmp_path, "depot", document, "client", "server")
    of_events = {"channels.go", "channel_runtime.go"}
    assert {path.name for path in both.iterdir()} == set(TARGET.files) - of_events
    # An API's client also serves its webhooks, and its server calls them.
    document = document.replace("\nwebhooks:", "\nx-webhooks:")
    for side, other in ("client", "server"), ("server", "client"):
        package = generate(tmp_path, f"only_{side}", document, side)
        assert (package / f"{side}.go").exists()
        assert not list(package.glob(f"{other}*"))
    shutil.copy(OPTIONS / "options_test.go", both)
    assert_strictly_clean("go", both.parent)
    succeed(find_tool("go"), "test", "-trimpath", "-vet=off", ".", cwd=both)

"""The gate as a whole, on synthetic versions whose expected answers are model-labelled."""

import json
import shutil
from pathlib import Path

import pytest

from api_builders import COUNT, SHORT, TEXT, diff, record, sends
from toolkit import FREIGHT, succeed

HERE = Path(__file__).parent
CASES = json.loads((HERE / "gate.json").read_bytes())
QUIET_BREAKS = [
    ("server-removed", "https://api.acme.example/v1"),
    ("security-changed", "bearer"),
    ("parameter-restyled", '"status"'),
    ("parameter-restyled", '"ids"'),
    ("parameter-removed", '"cursor"'),
    ("default-changed", '"capture_mode"'),
    ("key-renamed", '"receipt_email"'),
    ("format-widened", "/sequence"),
    ("content-changed", "/label_pdf"),
    ("address-changed", "acme.payments.v1"),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["description"])
def test_pair(cli, case):
    assert diff(cli, case["old"], case["new"], "--compat=full").status == case["breaking"]
    assert diff(cli, case["new"], case["new"], "--compat=full").changes == []


@pytest.mark.parametrize(
    ("new", "flags", "status", "words"),
    [
        (record(a=SHORT), ["--compat=full"], 1, "not compatible: 1 breaking"),
        (record(a=TEXT | {"format": "x"}), ["--compat=full"], 1, "not compatible: 1 unproven"),
        (record(a=TEXT, b=COUNT), ["--compat=full"], 0, "compatible: 1 harmless"),
        (record(a=SHORT), ["--compat=full", "--accept=agreed.yaml"], 0, "compatible: 1 accepted"),
        (record(a=SHORT), ["--compat=full", "--fail-on=none"], 0, "passes by --fail-on"),
        (record(a=TEXT, b=COUNT), ["--compat=full", "--fail-on=safe"], 1, "fails by --fail-on"),
        (record(a=SHORT), [], 1, "changes: 1 refuses"),
        (record(a=SHORT), ["--accept=agreed.yaml"], 0, "changes: 1 accepted"),
        (record(a=SHORT), ["--fail-on=none"], 0, "passes by --fail-on"),
    ],
)
def test_the_last_line_agrees_with_the_exit_status(cli, new, flags, status, words):
    agreed = "- {id: maxLength-narrowed, pointer: /properties/a/maxLength, reason: Agreed}"
    Path("agreed.yaml").write_text(agreed)
    for output in ("text", "github", "markdown", "json"):
        done = diff(cli, record(a=TEXT), new, *flags, f"--format={output}")
        last = done.out.splitlines()[-1].removeprefix("**samewise diff**: ")
        if output == "json":
            assert last.startswith(f'], "passes": {json.dumps(status == 0)}')
            last = json.loads(done.out)["summary"]
        assert (done.status, last[: len(words)]) == (status, words)


def test_changes_that_were_agreed_under_the_first_release_still_match(cli):
    """That release gave these ids and pointers, when neither change broke the gate."""
    members = "/paths/~1jars/post/requestBody/content/application~1json/schema/properties"
    items = [("default-changed", f"{members}/n"), ("member-removed", f"{members}/a")]
    agreed = [{"id": name, "pointer": pointer, "reason": "Agreed"} for name, pointer in items]
    Path("agreed.json").write_text(json.dumps(agreed))
    old = sends(record(a=TEXT, n=COUNT | {"default": 1}))
    new = sends(record(b=TEXT, n=COUNT | {"default": 2}))
    changes = diff(cli, old, new, "--accept=agreed.json").changes
    assert [(each["id"], each["pointer"]) for each in changes if "accepted" in each] == items


@pytest.mark.slow
def test_a_company_s_three_releases(cli):
    shutil.copytree(FREIGHT, ".", dirs_exist_ok=True)
    succeed("git", "init", "-q")

    def release(patch, *flags):
        succeed("git", "add", ".")
        succeed("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "A")
        succeed("git", "apply", f"evolution/{patch}.patch")
        return breaks(*flags)

    def breaks(*flags):
        done = cli("diff", "--against=HEAD", "--format=json", *flags)
        found = [(each["id"], each["message"]) for each in done.changes if each["breaking"]]
        assert done.status == bool(found)
        return found

    # It adds values to two enums, which only tolerant readers keep.
    assert release("1-additive", "--reader=tolerant") == []
    assert {name for name, _ in breaks()} == {"enum-widened"}
    second = {name for name, _ in release("2-breaking")}
    assert second == {"maximum-narrowed", "required-narrowed", "type-narrowed", "type-widened"}
    third = release("3-breaking-quietly")
    for name, words in QUIET_BREAKS:
        assert sum(name == found and words in message for found, message in third) == 1, words
    assert len(third) == len(QUIET_BREAKS)

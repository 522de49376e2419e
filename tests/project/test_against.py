"""`diff --against`, in a scratch repository."""

from pathlib import Path

import pytest

from toolkit import succeed, write_json

CONFIG = '[contracts.order]\nschema = "schemas/order.json"\n'


@pytest.fixture
def project(cli, monkeypatch):
    """A committed project in a subfolder, whose schema refers to a second file."""
    Path("app").mkdir()
    succeed("git", "init", "-q")
    monkeypatch.chdir("app")
    write_json(Path("schemas/order.json"), {"type": "array", "items": {"$ref": "../day.json"}})
    write_json(Path("day.json"), {"type": "string", "format": "date", "maxLength": 10})
    Path("samewise.toml").write_text(CONFIG)
    succeed("git", "add", ".")
    succeed("git", "-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "Start")
    return lambda *flags: cli("diff", "--against", "HEAD", "--format=json", *flags)


def summary(done):
    return [(change["class"], change["id"], change["file"]) for change in done.changes]


def test_a_referenced_file_is_read_as_it_was_and_the_index_is_left_alone(project):
    assert (project().status, project().changes) == (0, [])
    write_json(Path("day.json"), {"type": "string", "format": "date", "minLength": 1})
    succeed("git", "add", "day.json")
    for done in (project(), project("schemas/order.json")):
        assert summary(done) == [
            ("refuses", "minLength-narrowed", "day.json"),
            ("admits", "maxLength-widened", "HEAD:app/day.json"),
        ]
    assert succeed("git", "status", "--porcelain") == "M  app/day.json\n"


def test_the_config_is_read_as_it_was(project):
    Path("samewise.toml").write_text(f'{CONFIG}formats = "assert"\ngo.package = "orders"\n')
    assert [change["id"] for change in project().changes] == ["format-narrowed", "package-renamed"]


def test_contracts_come_and_go(project):
    write_json(Path("note.json"), {"type": "string"})
    Path("samewise.toml").write_text('[contracts.note]\nschema = "note.json"\n')
    assert [change["id"] for change in project().changes] == ["contract-added", "contract-removed"]


@pytest.mark.parametrize("ref", ["nowhere", "--empty"])
def test_an_unknown_revision_is_an_error(project, cli, ref):
    done = cli("diff", f"--against={ref}")
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith(f"error: --against {ref}: ")


def test_annotations_have_paths_from_the_root_of_the_repository(project, cli):
    def places(*arguments):
        lines = cli("diff", *arguments, "--format=github").out.splitlines()[:-1]
        return [line.split()[1].partition(",title=")[0] for line in lines]

    Path("day.json").rename("old:day.json")
    write_json(Path("day.json"), {"type": "string", "minLength": 1})
    assert places("--against=HEAD") == ["file=app/day.json,line=3", "file=app/day.json"]
    assert places("old:day.json", "day.json") == [
        "file=app/day.json,line=3",
        "file=app/old%3Aday.json,line=4",
    ]

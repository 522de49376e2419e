"""The count of causes with which `validate` ends JSON Lines."""

import json
from pathlib import Path
from types import SimpleNamespace

from api_builders import COUNT, TEXT, record
from samewise.cli.line_causes import MOST_CAUSES, LineCauses
from samewise.support.documents import InputDocument
from toolkit import write_json

MAP = {"type": "object", "additionalProperties": TEXT}
SCHEMA = record("id", id=COUNT, line10={"type": "array", "items": COUNT}, tags=MAP)
LINES = [
    '{"id": 1}',
    '{"id": 2, "line10": ["a", "b"], "tags": {"red": 1}}',
    '{"id": 3, "line10": [1, null], "tags": {"blue": 1}}',
    "",
    '{"line10": [1, 2, []]}',
    "{oops",
]


def test_a_dump_ends_with_a_count_for_each_cause_apart_from_its_lines(cli):
    write_json(Path("it.json"), SCHEMA)
    Path("dump.ndjson").write_text("\n".join(LINES))
    done = cli("validate", "it.json", "dump.ndjson", "--format=json")
    assert [json.loads(line)["valid"] for line in done.out.splitlines()] == [True, *[False] * 4]
    assert done.err.splitlines() == [
        "5 lines: 1 valid, 4 invalid",
        "  3  /line10/*: must be an integer [type], first at dump.ndjson:2",
        "  2  /tags/*: must be a string [type], first at dump.ndjson:2",
        '  1  (document): must have "id" [required], first at dump.ndjson:5',
        "  1  (document): is not JSON [syntax], first at dump.ndjson:6",
    ]
    assert cli("validate", "it.json", stdin="{}\n").err == ""


def test_two_events_that_ask_different_things_of_one_member_are_two_causes(cli):
    events = [record("is", **{"is": {"const": x["type"]}, "n": x}) for x in (COUNT, TEXT)]
    write_json(Path("it.json"), {"oneOf": events})
    lines = ['{"is": "integer", "n": "1"}', *['{"is": "string", "n": 1}'] * 2]
    assert cli("validate", "it.json", stdin="\n".join(lines)).err.splitlines()[1:] == [
        "  2  /n: must be a string [type], first at <stdin>:2",
        "  1  /n: must be an integer [type], first at <stdin>:1",
    ]


def test_causes_are_bounded():
    causes = LineCauses(lambda: {"next"})
    for n in range(MOST_CAUSES + 5):
        error = SimpleNamespace(path="/next" * n, keyword="type", message="", id="", causes=[])
        causes.add(InputDocument("dump", n + 1, b""), [error])
    _, commonest, *rest = causes.summary()
    assert (commonest.split()[:3], len(rest)) == (["5", "causes", "past"], MOST_CAUSES)

"""A log as it is really saved gives the figures of a clean one, or a message."""

import csv
import json
import sys

import duckdb
import pytest

from spreadsheets import as_spreadsheet
from toolkit import ROOT, refused

CLEAN = "".join((ROOT / "examples" / "cascade.csv").read_text().splitlines(True)[:60])
FLAGS = ("cheap_correct", "strong_correct", "unanswerable", "verifier_agrees")
RECORDS = [
    {name: cell if name == "timestamp" else json.loads(cell) for name, cell in row.items()}
    for row in csv.DictReader(CLEAN.splitlines())
]
LINES = "".join(f"{json.dumps(record)}\n" for record in RECORDS)
FORMS = {
    "spreadsheet.csv": as_spreadsheet(CLEAN, FLAGS),
    "tabs.txt": CLEAN.replace(",", "\t"),
    "spaces.csv": CLEAN.replace(",", ", ").replace("\n", "\n  \n", 3),
    "mixed ends.csv": CLEAN.replace("\n", "\r\n", 9).replace("_", " "),
    "title.csv": f'The 5" screens\n\n"Two\nlines",x\n,,\n{CLEAN}',
    "percent.csv": CLEAN.replace(",0.95,", ",95%,"),
    "it's [a]*.jsonl": LINES,
    "bom.jsonl": "\ufeff" + LINES.replace("confidence", "Confidence"),
    "array.json": json.dumps(RECORDS, indent=1),
}


@pytest.fixture(scope="module")
def clean(audit):
    found = audit("-", stdin=CLEAN)
    assert found["rows"] == 59
    return found


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_figures(audit, log, clean, name):
    log(LINES, "it's a neighbour.jsonl")
    assert audit(log(FORMS[name], name)) == clean


@pytest.mark.parametrize("kind", ["DOUBLE", "FLOAT", "DECIMAL(3, 2)"])
def test_parquet_gives_the_same_figures(audit, log, clean, kind):
    path = log(CLEAN)
    columns = f"confidence::{kind} AS confidence, cheap_correct::BOOLEAN AS cheap_correct"
    duckdb.execute(f"COPY (SELECT * REPLACE ({columns}) FROM '{path}') TO '{path}.parquet'")
    assert audit(f"{path}.parquet") == clean


def test_parquet_replays_as_json_lines_does(audit, tmp_path):
    lines, path = ROOT / "examples" / "candidates.jsonl", tmp_path / "log.parquet"
    duckdb.execute(f"COPY (FROM '{lines}') TO '{path}'")
    assert audit(path, "--require-quotes") == audit(lines, "--require-quotes")


def test_a_label_far_down_a_file_is_found(audit, log):
    text = '{"confidence": 0.9}\n' * 3000 + '{"confidence": 0.9, "ok": true}\n'
    assert audit(log(text, "log.jsonl"), "--cheap-correct=ok")["labels"]["labelled"] == 1


def test_a_name_or_a_word_is_never_sql(audit, log):
    name = "a'); DROP TABLE x; --\""
    path = log(json.dumps({name: "it's"}), "log.jsonl")
    assert audit(path, f"--signal={name}", "--levels=it's,ok", "--threshold=ok")["escalated"] == 1


def test_rows_with_no_signal_are_counted_either_way(audit, log):
    path = log("id,confidence\n1,0.9\n2,\n,\n3,NA\n")
    assert "log.csv:3: confidence is empty (2 rows in all)" in refused("audit", path)
    for choice, expected in (("escalate", (3, 2, 0)), ("drop", (1, 0, 2))):
        found = audit(path, f"--empty-signal={choice}")
        assert (found["rows"], found["escalated"], found["dropped"]) == expected


def test_other_dates_take_a_format(audit, log):
    path = log("confidence,timestamp\n0.9,03/04/2026\n")
    assert ":2: timestamp: '03/04/2026' is not an ISO 8601 date" in refused("audit", path)
    assert audit(path, "--date-format=%d/%m/%Y")["weeks"][0]["monday"] == "2026-03-30"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\nid;confidence\n1;0,9\n;\n\n2;95\n", ":6: confidence: 95 is not between 0 and 1"),
        ('q,confidence\n"two\nlines",0.9\nq,-1\n', ":4: confidence: -1 is not between"),
        ("id,score\n1,0.9\n", ":1: there is no column 'confidence'; the columns are 'id', 'score'"),
        ("id,confidence\n1,0.9\n2,0,9\n", ":3: the row has 3 cells and the header has 2"),
        ("confidence,cheap_correct\n0.9,1\n0.9\n", ":3: the row has 1 cell"),
        ("confidence,cheap_correct\n0.9,2\n", ":2: cheap_correct: '2' is neither true nor false"),
        ("confidence\n0.9\nnan\n", ":3: confidence: 'nan' is not a number"),
        ("confidence;cheap_cost\n1;1.234\n", ":2: cheap_cost: '1.234' may be 1.234 or 1234"),
        ("confidence,cheap_cost\n1,-2\n", ":2: cheap_cost: -2 cannot be a cost"),
        ("confidence,timestamp\n1,05-01-26\n", ":2: timestamp: '05-01-26' is not an ISO"),
        ("confidence\nhigh\n", "list them with --levels"),
        ("confidence\n", "it holds no request"),
        ('{"confidence": 0.9}\n\n{"confidence": 95}\n', ":3: confidence: 95 is not between"),
        ('{"confidence": 0.9}\n' * 1500 + '{"confid', ":1501: not JSON"),
        ('{"score": 0.9}\n', "there is no column 'confidence'; the columns are 'score'"),
        (b"PAR1 cut short", "it cannot be read"),
        (b"confidence,q\n0.9,caf\xe9\n", "it is not UTF-8"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_bad_input_names_the_row_and_the_cause(log, tmp_path, text, message):
    out = log("earlier", "report.txt")
    assert message in refused("audit", log(text, "log"), "--out", out)
    assert out.read_text() == "earlier"


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--cheap-correct=ok", "there is no column 'ok'"),
        ("--threshold=70", "--threshold is 70, but confidence runs from 0 to 1"),
        ("--cost-ratio=0.05", "strong over cheap"),
        ("--replay", "CSV does not have"),
        ("--out={log}", "it is an input"),
    ],
)
def test_bad_usage(log, flag, message):
    path = log(CLEAN)
    assert message in refused("audit", path, flag.format(log=path))


def test_without_the_extra_it_says_what_to_install(log, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    assert 'pip install ".[audit]"' in refused("audit", log(CLEAN))

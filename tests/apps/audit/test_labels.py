"""Missing labels, samples, and the estimates made from them."""

import csv
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from samewise.apps.audit.labels import assess
from samewise.apps.audit.log import column_names, load
from samewise.apps.audit.request import Request
from samewise.apps.audit.sampling import draw
from samewise.apps.audit.table import open_table
from spreadsheets import as_spreadsheet
from toolkit import corpus, refused, samewise

HEADER = "confidence,cheap_correct\n"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("confidence\n0.5\n0.9\n", "No cheap answer has an outside label"),
        (f"{HEADER}0.5,0\n0.6,1\n0.9,\n", "cannot show a miss"),
        ("confidence,cheap_correct,escalated\n0.5,0,1\n0.8,1,1\n0.9,,0\n", "cannot show a miss"),
        (
            f"{HEADER}0.5,0\n0.8,1\n0.9,\n",
            "33% of requests are at signal levels that have no label",
        ),
        (f"{HEADER}0.5,\n0.9,0\n", "Only kept requests are labelled"),
    ],
)
def test_labels_that_cannot_give_a_rate_give_none(audit, log, text, why):
    found = audit(log(text))
    assert (found["missed"], found["needless"], found["auroc"]) == (None, None, None)
    assert found["labels"]["status"] == "INSUFFICIENT"
    assert why in found["labels"]["note"]
    out = samewise("audit", log(text)).out
    assert "INSUFFICIENT" in out
    assert "missed" not in out


def test_partial_labels_are_weighted_by_stratum(audit, log):
    # Unweighted, 1 of the 9 labelled wrong answers is missed. That 1 stands for 25.
    text = HEADER + "0.5,0\n" * 8 + "0.5,1\n" * 2 + "0.9,0\n" + "0.9,1\n" * 3 + "0.9,\n" * 96
    found = audit(log(text))
    assert found["labels"]["status"] == "WEIGHTED"
    assert (found["missed"]["rate"], found["missed"]["sample"]) == (approx(25 / 33), 9)
    assert found["needless"]["rate"] == approx(2 / 77)
    assert found["cheap_accuracy"] == approx(77 / 110)


def test_a_level_with_no_label_widens_the_interval_to_both_extremes(audit, log):
    text = HEADER + "0.5,0\n" * 100 + "0.8,0\n0.8,1\n" * 100 + "0.95,\n" * 100
    low, high = audit(log(text))["missed"]["wilson95"]
    assert 0.4 < low < 100 / 200
    assert 200 / 300 < high < 0.75


def test_a_sample_is_seeded_stratified_and_comes_back(audit, log, tmp_path):
    rows = [0.2] * 4 + [0.6] * 36 + [0.9] * 400
    path = log("question,confidence\n" + "".join(f"=q{i},{c}\n" for i, c in enumerate(rows)))
    first, again, other = (samewise("audit", path, "--sample=28", f"--seed={s}").out for s in "112")
    assert first == again != other
    drawn = list(csv.DictReader(first.splitlines()))
    assert Counter(row["confidence"] for row in drawn) == {"0.2": 2, "0.6": 6, "0.9": 20}
    assert all(row["question"] == f"'=q{int(row['log_row']) - 1}" for row in drawn)

    lines = (f"{r['log_row']},{int(r['confidence'] != '0.6')},{r['confidence']}\n" for r in drawn)
    text = "log_row,cheap_correct,confidence\n" + "".join(lines)
    labels = log(as_spreadsheet(text, ["cheap_correct"]), "labels.csv")
    found = audit(path, "--labels", labels)
    assert (found["missed"]["denominator"], found["needless"]["rate"]) == (36, approx(4 / 404))
    assert "this is a sample" in refused("audit", labels)
    assert "may hold labels" in refused("audit", path, "--sample=5", "--out", labels)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("3,1,0.9", ":2: log_row is not a row of the log"),
        ("1,1,0.5\n1,0,0.5", ":3: this log_row is given twice"),
        ("2,1,0.5", ":2: the log has another confidence here"),
    ],
)
def test_labels_for_another_log_are_refused(log, rows, message):
    labels = log(f"log_row,cheap_correct,confidence\n{rows}\n", "labels.csv")
    assert message in refused("audit", log("confidence\n0.5\n0.9\n"), "--labels", labels)


def coverage(path, threshold, size, draws=200):
    """How often each interval holds the full-label rate, and the estimates' mean error."""
    request = Request(threshold=str(threshold))
    with open_table(path, column_names(request).values()) as table:
        log = load(table, request)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    up = np.array([float(row["confidence"]) < threshold for row in rows])
    labels = np.array([float(row["cheap_correct"]) for row in rows])
    truths = np.array([np.mean(~up[labels == 0]), np.mean(up[labels == 1])])
    found = []
    for seed in range(10_000, 10_000 + draws):
        partial, drawn = np.full(len(rows), np.nan), draw(log, size, seed)
        partial[drawn] = labels[drawn]
        _, truth = assess(replace(log, columns={"cheap_correct": partial}))
        found.append([(rate.rate, *rate.wilson95) for rate in truth.error_rates(up, ~up)])
    rate, low, high = np.array(found).transpose(2, 0, 1)
    return np.mean((low <= truths) & (truths <= high), axis=0), rate.mean(axis=0) - truths


@pytest.mark.parametrize("digits", [1, 6], ids=["levels", "continuous"])
def test_intervals_cover_about_as_often_as_they_say(log, digits):
    rng = random.Random(0)
    stated = [round(rng.betavariate(6, 2), digits) for _ in range(4000)]
    path = log(HEADER + "".join(f"{c},{int(rng.random() < c)}\n" for c in stated))
    covered, error = coverage(path, 0.7, 200, draws=400)
    assert covered == approx([0.955, 0.955], abs=0.035)
    assert error == approx([0, 0], abs=0.01)


@pytest.mark.corpus
def test_intervals_cover_on_real_logs():
    logs = sorted((corpus() / "cascade").glob("*.csv"))
    covered = np.array([coverage(path, t, 200)[0] for path in logs for t in (0.7, 0.9)])
    assert covered.size == 16
    assert covered.min() > 0.9
    assert 0.94 < covered.mean() < 0.985

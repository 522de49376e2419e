"""Figures on logs small enough to work out on paper."""

import json

import pytest
from pytest import approx

from samewise.apps.audit.estimates import wilson
from toolkit import ROOT, refused, samewise

# At 0.7 the first four escalate: one fixed, one harmed, one wrong and one right either way.
LOG = """confidence,cheap_correct,strong_correct,verifier_agrees,escalated,cheap_cost,strong_cost
0.3,0,1,0,1,1,10
0.5,1,0,1,1,1,20
0.5,0,0,0,1,1,30
0.6,1,1,1,0,1,0
0.7,1,1,1,0,1,
0.9,0,1,0,0,1,
0.9,1,1,1,0,1,
0.9,1,1,1,0,1,
0.9,0,0,1,0,1,
0.95,1,1,1,0,1,
"""


def counts(rate):
    return rate["count"], rate["denominator"]


def test_wilson_matches_newcombe_1998():
    assert wilson(81 / 263, 263) == approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == approx((0, 0.1611), abs=5e-5)


def test_error_rates_and_the_strong_model(audit, log):
    found = audit(log(LOG))
    assert (found["rows"], found["escalated"], found["at_threshold"]) == (10, 4, 1)
    assert (counts(found["missed"]), counts(found["needless"])) == ((2, 4), (2, 6))
    # Each wrong answer is outscored by 6, 5.5, 2 and 2 of the 6 right ones.
    assert found["auroc"] == approx(15.5 / 24)
    outcomes = ("fixed", "harmed", "both_right", "both_wrong", "fixable_misses")
    assert [found["strong"][name] for name in outcomes] == [1] * 5
    assert found["strong"]["cascade"]["value"] == 0.6
    assert found["random"]["missed_rate"] == 0.6
    assert found["random"]["accuracy"]["value"] == approx(0.6 * 0.6 + 0.4 * 0.7)
    assert (found["signal"]["distinct"], found["signal"]["top2_share"]) == (6, 0.6)


def test_every_threshold_that_differs(audit, log):
    steps = audit(log(LOG))["thresholds"]
    assert [step["threshold"] for step in steps] == [0.3, 0.5, 0.6, 0.7, 0.9, 0.95, None]
    assert [step["moved"] for step in steps] == [0, 1, 2, 1, 1, 4, 1]
    assert [step["missed_rate"] for step in steps] == [1, 0.75, 0.5, 0.5, 0.5, 0, 0]
    assert [step["accuracy"]["value"] for step in steps] == [0.6, 0.7, 0.6, 0.6, 0.6, 0.7, 0.7]


def test_a_continuous_signal_is_listed_in_bands_that_keep_the_audited_one(audit, log):
    text = "confidence\n" + "".join(f"{i / 2000}\n" for i in range(2000))
    steps = audit(log(text), "--max-levels=5")["thresholds"]
    assert [step["escalated"] for step in steps] == [0, 500, 1000, 1400, 1500, 2000]


@pytest.mark.parametrize(("miss_cost", "threshold", "cost"), [(0.5, 0.3, 0.2), (5, 0.5, 1.6)])
def test_the_best_threshold(audit, log, miss_cost, threshold, cost):
    best = audit(log(LOG), "--cost-ratio=20", f"--miss-cost={miss_cost}")["best"]
    assert (best["step"]["threshold"], best["cost"]) == (threshold, approx(cost))
    assert best["current_cost"] == approx(0.4 + miss_cost * 0.4)


def test_spend_counts_the_cheap_call_on_every_request(audit, log):
    spend = audit(log(LOG))["spend"]
    assert (spend["cascade"], spend["always_strong"], spend["imputed"]) == (10 + 80, 200, 7)
    text = "confidence\n" + "0.6\n" * 121 + "0.9\n" * 879
    assert audit(log(text), "--cost-ratio=20")["spend"]["saving"] == approx(1 - 0.05 - 0.121)


def test_a_missing_strong_label_gives_bounds(audit, log):
    strong = audit(log(LOG.replace("0.3,0,1", "0.3,0,")))["strong"]
    assert strong["cascade"] == {"value": None, "bounds": [0.5, 0.6]}


def test_the_verifier_and_the_logged_decision(audit, log):
    found = audit(log(LOG))
    verifier, logged = found["verifier"], found["logged"]
    assert (verifier["agreement"], verifier["kappa"]) == (0.7, approx(0.16 / 0.46))
    assert (counts(verifier["missed"]), counts(verifier["needless"])) == ((1, 4), (0, 6))
    assert (logged["escalated"], logged["agreement"], counts(logged["needless"])) == (
        3,
        0.9,
        (1, 6),
    )


def test_unanswerable_requests_and_weeks(audit, log):
    text = """confidence,unanswerable,timestamp
0.9,1,2026-03-01T23:59:59Z
0.5,1,2026-03-02T01:00:00+02:00
0.9,1,2026-03-02
0.5,0,1772496000
0.5,0,1772496000000
0.9,,2026/03/08 10:00
0.9,0,
"""
    found = audit(log(text))
    assert [counts(rate) for rate in found["unanswerable"].values()] == [(1, 3), (2, 4)]
    weeks = [(week["monday"], week["rows"], week["escalated"]) for week in found["weeks"]]
    assert weeks == [(None, 1, 0), ("2026-02-23", 2, 1), ("2026-03-02", 4, 2)]


@pytest.mark.parametrize(
    ("values", "flags"),
    [
        ("0.1 0.7 0.8", ["--confidence=X"]),
        ("10 70 80", ["--signal=x", "--threshold=70"]),
        ("9.5 2 -1", ["--signal=x", "--threshold=2", "--escalate-when=above"]),
        ("Uncertain probable CERTAIN", ["--signal=x"]),
        ("low mid high", ["--signal=x", "--levels=low,mid,high", "--threshold=Mid"]),
    ],
)
def test_any_signal_with_its_direction(audit, log, values, flags):
    rows = (f"{value},{label}\n" for value, label in zip(values.split(), "001", strict=True))
    found = audit(log("x,ok\n" + "".join(rows)), "--cheap-correct=ok", *flags)
    assert (found["escalated"], counts(found["missed"]), found["auroc"]) == (1, (1, 2), 1)


def test_claims_are_scored_by_the_contract(audit, log):
    claims = ("missed_rate=5%", "needless rate=0.33", "escalation_rate<=0.39", "auroc=0.5")
    flags = [f"--claim={claim}" for claim in claims]
    verdicts = [claim["verdict"] for claim in audit(log(LOG), *flags)["claims"]]
    assert verdicts == ["OVER_CLAIM", "CALIBRATED", "OVER_CLAIM", "UNDER_CLAIM"]
    assert samewise("audit", log(LOG), *flags, "--fail-on=OVER_CLAIM").status == 1
    unlabelled = samewise("audit", log("confidence\n0.9\n"), flags[0])
    assert (unlabelled.status, unlabelled.err) == (1, "failed: nothing could be scored\n")
    assert "is a fraction" in refused("audit", log(LOG), "--claim=missed_rate=5")


def test_a_replay_follows_the_policy(audit, log):
    grounded = {"context": "a long passage", "claims": [{"text": "t", "quote": "long passage"}]}
    rows = [
        {"confidence": 0.95, "cheap_correct": False, "policy": {"require_quotes": False}},
        {"confidence": 0.8, "cheap_correct": True, "verifier": None, **grounded},
        {"cheap_correct": True, "id": 3},
    ]
    path = log("".join(json.dumps({"answer": "a"} | row) + "\n" for row in rows), "log.jsonl")

    def reasons(flag):
        return {
            r["reason"]: (r["rows"], r["wrong"]) for r in audit(path, "--replay", flag)["reasons"]
        }

    assert reasons("--threshold=0.9") == {
        "LOW_CONFIDENCE": (1, 0),
        "SELF_REPORT": (1, 1),
        "NO_SIGNAL": (1, 0),
    }
    assert reasons("--require-quotes") == {"UNGROUNDED": (2, 1), "GROUNDED": (1, 0)}
    assert counts(audit(path, "--min-quote-length=13")["needless"]) == (2, 2)
    bad = log('{"answer": "a"}\n\n{"answer": "a", "claims": [{"text": "t"}]}', "bad.jsonl")
    assert "bad.jsonl:3: the escalation contract refuses" in refused("audit", bad, "--replay")


def test_the_text_report_of_the_example():
    path = ROOT / "examples" / "cascade.csv"
    rows = [line.split(",") for line in path.read_text().splitlines()[1:]]
    wrong = [float(row[1]) for row in rows if row[2] == "0"]
    missed = sum(confidence >= 0.7 for confidence in wrong)
    words = " ".join(samewise("audit", path).out.split())
    assert f"missed: wrong and kept {missed} {len(wrong)} {missed / len(wrong):.1%}" in words

"""Four real logs, against figures from scikit-learn and statsmodels."""

import json

import pytest

from spreadsheets import as_spreadsheet
from toolkit import corpus

pytestmark = pytest.mark.corpus
NAMES = ["boolq_llama8b_gpt4o", "boolq_llama8b_gpt4o_all", "halueval_llama8b", "mmlu_haiku_opus"]


def flat(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, item in items for k, v in flat(item, f"{path}/{key}").items()}


def in_their_terms(found):
    signal, strong = found["signal"], found["strong"]
    figures = found | {
        "distinct_confidence_values": signal["distinct"],
        "top6_values": signal["commonest"],
        "mean_confidence": signal["mean"],
        "strong_labelled_rows": strong["labelled"] if strong else 0,
        "strong_accuracy": strong and strong["accuracy_where_labelled"],
        "rows_exactly_at_threshold": found["at_threshold"],
        **signal,
    }
    if not strong:
        return figures
    return figures | {
        "escalated_outcomes": {
            "cheap_right_strong_right": strong["both_right"],
            "cheap_right_strong_wrong": strong["harmed"],
            "cheap_wrong_strong_right": strong["fixed"],
            "cheap_wrong_strong_wrong": strong["both_wrong"],
        },
        "escalated_strong_unknown": strong["unknown"],
        "cascade_correct": strong["cascade"]["bounds"][0] * found["rows"],
        "cascade_accuracy": strong["cascade"]["value"],
        "cascade_accuracy_bounds": strong["cascade"]["bounds"],
        "missed_strong_right": strong["fixable_misses"],
        "random_escalation_accuracy_same_rate": found["random"]["accuracy"]["value"],
    }


@pytest.mark.parametrize("threshold", ["0.70", "0.90"])
@pytest.mark.parametrize("name", NAMES)
def test_every_expected_figure(audit, log, name, threshold):
    path = corpus() / "cascade" / f"{name}.csv"
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    expected |= expected.pop("thresholds")[threshold]
    found = audit(path, "--threshold", threshold)
    ours = in_their_terms(found)
    for other in (key for key in expected if key.startswith("auroc_")):
        ours[other] = audit(path, "--signal", other.removeprefix("auroc_"))
    about = ("rule", "versions", "published")
    wanted, ours = flat({k: v for k, v in expected.items() if k not in about}), flat(ours)
    assert {key: ours[key] for key in wanted} == pytest.approx(wanted, abs=1e-6)

    sheet = as_spreadsheet(path.read_text(), ("cheap_correct", "strong_correct"))
    assert audit(log(sheet), "--threshold", threshold) == found

import csv
import json

import jsonschema
import pytest

from spreadsheets import as_spreadsheet, saved
from toolkit import CALIBRATION, ROOT, corpus, refused, samewise

CLAIMS = ROOT / "examples" / "claims.csv"
ENVELOPE = {"prediction": {"metric": "m", "claimed": 8}, "measurement": {"realized": 6}}


def envelopes(*arguments, stdin=None):
    done = samewise("calibrate", "--format=jsonl", *arguments, stdin=stdin)
    assert done.status != 2, done.err
    return [json.loads(line) for line in done.out.splitlines()]


def test_envelopes_are_in_input_order_and_valid():
    found = envelopes(CLAIMS)
    for envelope in found:
        jsonschema.validate(envelope, json.loads(CALIBRATION.read_text()))
    assert [(e["verdict"], e.get("calib_err")) for e in found] == [
        ("OVER_CLAIM", pytest.approx(0.2)),
        ("CALIBRATED", 0.05),
        ("UNDER_CLAIM", 0.3),
        ("OVER_CLAIM", 0.002),
        ("INSUFFICIENT", None),
    ]


def test_the_table_is_worst_first_and_the_summary_keeps_floors_apart():
    done = samewise("calibrate", CLAIMS)
    metrics = [line.split()[1] for line in done.out.splitlines()[1:6]]
    assert metrics[:3] == ["lost_write_rate", "cache_hit_rate", "orders_per_day"]
    # (0.2 + 0.05 + 0.3) / 3: the unmeasured claim is not a fourth, zero error.
    assert "Estimates: 3 of 4 scored, mean calib_err 0.1833." in done.out
    assert "Floors: 1 of 1 scored, mean breach 0.002." in done.out
    assert "lost_write_rate: claimed 0, realized 0.002. The floor was breached.\n" in done.out
    assert done.status == 0


@pytest.mark.parametrize(
    ("flags", "suggested"),
    [
        (["--claimed=1", "--realized=0.66666"], "0.666"),
        (["--claimed=100", "--realized=123.1", "--lower-is-better"], "124"),
    ],
)
def test_a_suggestion_is_rounded_to_the_modest_side(flags, suggested):
    assert f"supports {suggested}.\n" in samewise("calibrate", *flags).out


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        (["--realized=0.5"], 0),
        (["--realized=0.5", "--fail-on=over_claim"], 1),
        (["--realized=0.5", "--fail-on=OVER_CLAIM", "--calibrated-max=0.5"], 0),
        (["--realized=0.99", "--fail-on=OVER_CLAIM", "--floor"], 1),
        (["--realized=1", "--sample=3", "--min-sample=4"], 1),
        ([], 1),
    ],
)
def test_exit_status(flags, status):
    assert samewise("calibrate", "--metric=m", "--claimed=1", *flags).status == status


def test_a_recorded_verdict_that_differs_is_reported():
    lines = [ENVELOPE | {"verdict": v, "reason": "r"} for v in ("OVER_CLAIM", "CALIBRATED")]
    done = samewise("calibrate", "--format=jsonl", stdin="\n".join(map(json.dumps, lines)))
    assert done.status == 1
    assert "<stdin>:2: m is recorded as CALIBRATED, but scores OVER_CLAIM" in done.err
    assert "<stdin>:1" not in done.err
    assert [json.loads(line).get("reason") for line in done.out.splitlines()] == ["r", None]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ENVELOPE, indent=2),
        json.dumps([ENVELOPE], indent=2),
        f"\ufeff{json.dumps(ENVELOPE)}\r\n\r\n",
        '{"Metric": "m", "claimed": 8, "realized": "6", "unit": null}',
        "Metric\tClaimed\tRealized\nm\t8\t6\n",
        "sep=;\rmetric;claimed;realized;\r m ; 8,0; 6;\r",
    ],
)
def test_every_form_of_a_claim_is_the_same_claim(text):
    assert envelopes(stdin=text) == [ENVELOPE | {"verdict": "OVER_CLAIM", "calib_err": 0.25}]


def test_a_spreadsheet_gives_the_same_envelopes(tmp_path):
    sheet = as_spreadsheet(CLAIMS.read_text(), ("lower_is_better", "intentional_floor"))
    assert envelopes(saved(tmp_path / "c.CSV", sheet)) == envelopes(CLAIMS)


def test_a_claims_own_band_wins_over_the_flag():
    text = "metric,claimed,realized,calibrated_max\na,8,6,0.1\nb,8,6,\n"
    found = envelopes("--calibrated-max=0.3", stdin=text)
    assert [e["verdict"] for e in found] == ["OVER_CLAIM", "CALIBRATED"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("metric,claimed\nm,1\n", "<stdin>:1: there is no column 'realized'"),
        ("Title\nmetric,realized\nm,1\n", "<stdin>:2: there is no column 'claimed'"),
        ("metric,claimed,Claimed,realized\nm,1,1,1\n", "2 columns are named 'claimed'"),
        ("metric,claimed,realized\nm,1,1\n\nm,1,high\n", ":4: realized: 'high' is not a number"),
        ("metric,claimed,realized\nm,0,9,0,8\n", ":2: the row has 5 cells and the header has 3"),
        ("metric;claimed;realized\nm;48.000;50\n", ":2: claimed: '48.000' may be 48 or 48000"),
        ('metric,claimed,realized\n"m,1,1\n', ":2: the row is not CSV"),
        ("metric,claimed,realized,verdict\nm,1,1,PASS\n", ":2: the contract refuses this claim"),
        ("metric,claimed,realized\n", "it holds no claim"),
        ('[\n{"metric": "m", "claimed": 1},\n3\n]', ":3: this is not a JSON object"),
        ('{"metric": "m", "claimed": 1}\n{"metric": \n', ":2: not JSON"),
        ('{"metric": "m", "claimed": NaN}', "'NaN' is not a number"),
        ("[" * 100_000, "too deeply nested"),
        ("metric,claimed,realized\nm,1,1\n".encode("utf-16"), "it is not UTF-8"),
        ("", "it is empty"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_bad_input_names_the_place_and_the_cause(text, message):
    assert message in refused("calibrate", stdin=text)


def test_the_decimal_mark_can_be_given():
    (found,) = envelopes("--decimal=comma", stdin="metric;claimed;realized\nm;48.000;50\n")
    assert found["prediction"]["claimed"] == 48000


def test_a_misspelt_column_is_noted_and_control_codes_are_escaped():
    done = samewise("calibrate", stdin="metric,claimed,realized,lower_is_beter\n\x1b[2Jm,8,6,1\n")
    assert "columns not read: lower_is_beter" in done.err
    assert "\\x1b[2Jm" in done.out
    assert "\x1b" not in done.out


def test_a_back_test_accounts_for_every_row():
    files = (CLAIMS.with_name("predictions.csv"), "--telemetry", CLAIMS.with_name("telemetry.csv"))
    found = [
        (e["measurement"]["realized"], e["measurement"]["sample"], e["verdict"])
        for e in envelopes(*files)
    ]
    assert found == [(0.75, 3, "OVER_CLAIM"), (62, 3, "CALIBRATED"), (0, 0, "INSUFFICIENT")]
    out = samewise("calibrate", *files).out
    assert "6 rows used" in out
    assert "1 row with no value: cache_hit_rate (1)" in out
    assert "1 row that no claim is about: queue_depth (1)" in out


def test_readings_on_a_floor_do_not_breach_it_by_rounding():
    flags = ("--metric=Loss", "--claimed=0.1", "--floor", "--lower-is-better", "--telemetry=-")
    (found,) = envelopes(*flags, stdin='{"metric": "loss", "value": 0.1}\n' * 3)
    assert (found["verdict"], found["measurement"]["sample"]) == ("CALIBRATED", 3)


@pytest.mark.corpus
def test_published_fixtures_keep_their_verdicts_and_the_published_schema():
    folder = corpus() / "calibration" / "published"
    fixtures = sorted(folder.glob("calibration-*.json"))
    assert samewise("calibrate", *fixtures).status == 0
    found = envelopes(*fixtures, CLAIMS)
    assert [e["verdict"] for e in found[:3]] == ["CALIBRATED", "INSUFFICIENT", "OVER_CLAIM"]
    for envelope in found:
        jsonschema.validate(
            envelope, json.loads((folder / "prediction-calibration.json").read_bytes())
        )


@pytest.mark.corpus
def test_reference_rows_match_clean_and_as_a_spreadsheet():
    header, *lines = (corpus() / "calibration" / "reference.csv").read_text().splitlines()
    text = "\n".join([f"metric,{header}", *(f"m,{line}" for line in lines)])
    found = envelopes(stdin=text)
    assert len(found) == 572
    for row, envelope in zip(csv.DictReader(text.splitlines()), found, strict=True):
        if row["intentional_floor"] == "true":
            assert envelope["calib_err"] == float(row["fak_floor_breach"])
        else:
            assert envelope["calib_err"] == float(row["fak_calib_err"])
            assert envelope["verdict"] == row["fak_verdict"]
    assert envelopes(stdin=as_spreadsheet(text, ("lower_is_better", "intentional_floor"))) == found


def test_a_row_of_totals_is_no_claim(cli, tmp_path):
    rows = "metric,claimed,realized\norders,100,50\nsignups,100,100\n"
    (tmp_path / "plain.csv").write_text(rows)
    (tmp_path / "total.csv").write_text(rows + "Total,200,150\n")
    done = cli("calibrate", "total.csv")
    assert done.out == cli("calibrate", "plain.csv").out
    assert "note: total.csv:4 is a row of totals, and is left out" in done.err


def test_a_long_integer_is_a_measurement_and_is_rounded():
    claim = {"prediction": {"metric": "m", "claimed": 2**54 + 1}}
    (found,) = envelopes(stdin=json.dumps(claim | {"measurement": {"realized": 2**53 + 1}}))
    assert (found["verdict"], found["calib_err"]) == ("OVER_CLAIM", 0.5)
    assert found["prediction"]["claimed"] == 2**54

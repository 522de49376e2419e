"""The outside corpora, in all three languages: verdict, round trip and error places."""

import csv
import json
import struct
import sys

import pytest

from samewise.schema.settings import ContractSpec
from samewise.targets.ports import build_ports
from toolkit import (
    CALIBRATION,
    LANGUAGES,
    ROOT,
    SCHEMASTORE_HOSTS,
    assert_strictly_clean,
    corpus,
    editions,
    port_flag,
    require,
    samewise,
    succeed,
)

pytestmark = pytest.mark.corpus

DRAFTS = {"2020-12": 1299, "2019-09": 1259, "7": 927, "6": 839, "4": 618}
FORMATS = (
    "date-time date time duration uuid email hostname ipv4 ipv6 uri uri-reference json-pointer"
)


def conform(*arguments):
    """Each case's statuses in the three ports, by its name."""
    for language in LANGUAGES:
        require(language)
    done = samewise("conform", *arguments, "--format", "json")
    assert done.out, done.err[-4000:]
    cases = json.loads(done.out)["cases"]
    return {case["name"]: [case["results"][port]["status"] for port in LANGUAGES] for case in cases}


def failures(results):
    return {name: found for name, found in results.items() if found != ["passed"] * len(LANGUAGES)}


def official(draft, *paths):
    folder = corpus() / "official-suite"
    suites = (folder / f"draft{draft}" / path for path in paths)
    flags = [f"--suite={suite}" for suite in suites if suite.exists()]
    return (*flags, "--dialect", draft, "--ref-map", f"http://localhost:1234/={folder / 'remotes'}")


@pytest.mark.parametrize(
    ("draft", "edition"), [(draft, name) for name, part in editions() for draft in [*DRAFTS][part]]
)
def test_official_suite(draft, edition):
    suites = official(draft, ".", "optional/ecmascript-regex.json", "optional/non-bmp-regex.json")
    required = conform(*suites, "--edition", edition, "--formats", "annotate")
    assert not failures(required)
    assert (
        sum(not name.startswith(("ecmascript-regex", "non-bmp-regex")) for name in required)
        == DRAFTS[draft]
    )


@pytest.mark.parametrize("draft", DRAFTS)
def test_official_formats(draft):
    files = (f"optional/format/{name}.json" for name in FORMATS.split())
    results = conform(*official(draft, *files), "--formats", "assert")
    assert len(results) > 100
    # The one known gap: what a Punycode label decodes to is not judged.
    assert not [
        name for name in failures(results) if not name.startswith("hostname/validation of A-label")
    ]


def ref_maps():
    return [
        f"--ref-map={host}={corpus() / 'schemastore' / 'schemas'}" for host in SCHEMASTORE_HOSTS
    ]


@pytest.mark.parametrize(("edition", "part"), editions(5))
def test_schemastore_output_is_strictly_clean_and_judges_every_document(tmp_path, edition, part):
    """One test, so that the corpus is generated once."""
    every = sorted((corpus() / "schemastore" / "cases").glob("*.json"))
    groups = {case: json.loads(case.read_bytes()) for case in every}
    counts = {case: sum(len(group["tests"]) for group in own) for case, own in groups.items()}
    assert (len(counts), sum(counts.values())) == (204, 832)
    cases, flags = every[part], [*ref_maps(), "--edition", edition, "--formats", "annotate"]
    schemas = [case.parent / groups[case][0]["schema_file"] for case in cases]
    done = samewise("generate", *schemas, *flags, cwd=tmp_path)
    assert done.status == 0, done.err[-4000:]
    ports = [port_flag(language, tmp_path / "generated" / language) for language in LANGUAGES]
    results = conform(*(f"--suite={case}" for case in cases), *flags, *ports)
    # `native` checks date-time whatever `formats` says, and this document's has no time zone.
    zoneless = "webjob-publish-settings/webjob-publish-settings/valid/scheduled"
    mislabelled = {zoneless} & results.keys() if edition == "2" else set()
    assert (len(results), {*failures(results)}) == (sum(map(counts.get, cases)), mislabelled)
    for language in LANGUAGES:
        assert_strictly_clean(language, tmp_path / "generated" / language)


def test_schemastore_properties_are_typed():
    corpus()
    succeed(sys.executable, ROOT / "benchmarks" / "typed_share.py")


@pytest.fixture(scope="module", params=LANGUAGES)
def ask(request, tmp_path_factory):
    """Sends documents to one language's calibration port."""
    corpus()
    require(request.param)
    specs, folder = [ContractSpec("it", (CALIBRATION,))], tmp_path_factory.mktemp("calibration")
    built = build_ports(specs, [request.param], folder, keep_going=False)

    def send(op, texts):
        lines = (json.dumps({"id": 1, "op": op, "contract": "it", "text": text}) for text in texts)
        replies = succeed(*built.commands[request.param], stdin="\n".join(lines))
        return [json.loads(reply) for reply in replies.splitlines()]

    return send


def test_published_envelopes_round_trip_and_keep_their_verdicts(ask):
    texts = [
        path.read_text("utf-8")
        for path in (corpus() / "calibration/published").glob("calibration-*.json")
    ]
    envelopes = list(map(json.loads, texts))
    assert len(envelopes) == 3
    assert [json.loads(reply["text"]) for reply in ask("roundtrip", texts)] == envelopes
    assert [r["decision"]["output"]["verdict"] for r in ask("decide", texts)] == [
        e["verdict"] for e in envelopes
    ]


def test_reference_scores_match_to_the_bit(ask):
    with (corpus() / "calibration" / "reference.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))

    def claim(row):
        flags = {key: row[key] == "true" for key in ("lower_is_better", "intentional_floor")}
        prediction = {"metric": "m", "claimed": float(row["claimed"]), **flags}
        band = {"calibrated_max": float(row["calibrated_max"])}
        return json.dumps(
            {
                "prediction": prediction,
                "measurement": {"realized": float(row["realized"])},
                "band": band,
            }
        )

    assert len(rows) == 572
    for row, reply in zip(rows, ask("decide", map(claim, rows)), strict=True):
        verdict, error = row["fak_verdict"], float(row["fak_calib_err"])
        if row["intentional_floor"] == "true":
            error = float(row["fak_floor_breach"])
            verdict = "OVER_CLAIM" if error else "CALIBRATED"
        output = reply["decision"]["output"]
        assert (output["verdict"], struct.pack("d", output["calib_err"])) == (
            verdict,
            struct.pack("d", error),
        ), row

"""The outside corpora, in every language: verdict, round trip and error places."""

import csv
import json
import struct
import sys

import pytest

from samewise.build.ports import build_ports
from samewise.schema.settings import ContractSpec
from samewise.support.json import loads
from toolkit import (
    CALIBRATION,
    LANGUAGES,
    OTHERS,
    ROOT,
    SCHEMASTORE_HOSTS,
    USUAL,
    assert_strictly_clean,
    corpus,
    editions,
    lang_flags,
    port_flag,
    require,
    samewise,
    samples,
    succeed,
    write_json,
)

pytestmark = pytest.mark.corpus

DRAFTS = {"2020-12": 1299, "2019-09": 1259, "7": 927, "6": 839, "4": 618}
FORMATS = (
    "date-time date time duration uuid email hostname ipv4 ipv6 uri uri-reference json-pointer"
)


def conform(languages, *arguments):
    """Each case's statuses in the languages' ports, by its name."""
    done = samewise("conform", *arguments, "--format", "json")
    assert done.out, done.err[-4000:]
    cases = json.loads(done.out)["cases"]
    return {case["name"]: {case["results"][port]["status"] for port in languages} for case in cases}


def failures(results):
    return {name: found for name, found in results.items() if found != {"passed"}}


def official(draft, *paths):
    folder = corpus() / "official-suite"
    suites = (folder / f"draft{draft}" / path for path in paths)
    flags = [f"--suite={suite}" for suite in suites if suite.exists()]
    return (*flags, "--dialect", draft, "--ref-map", f"http://localhost:1234/={folder / 'remotes'}")


def drafts():
    for each in samples(2, 5):
        languages, edition, part = each.values
        for draft in [*DRAFTS][part]:
            yield pytest.param(languages, edition, draft, id=f"{each.id}-{draft}")


@pytest.mark.parametrize(("languages", "edition", "draft"), [*drafts()])
def test_official_suite(languages, edition, draft):
    suites = official(draft, ".", "optional/ecmascript-regex.json", "optional/non-bmp-regex.json")
    flags = *lang_flags(languages), "--edition", edition, "--formats", "annotate"
    required = conform(languages, *suites, *flags)
    assert not failures(required)
    assert (
        sum(not name.startswith(("ecmascript-regex", "non-bmp-regex")) for name in required)
        == DRAFTS[draft]
    )


@pytest.mark.parametrize("draft", DRAFTS)
def test_official_formats(draft):
    files = (f"optional/format/{name}.json" for name in FORMATS.split())
    languages = LANGUAGES if draft == "2020-12" or len(editions()) == 1 else USUAL or OTHERS
    flags = *lang_flags(languages), "--formats", "assert"
    results = conform(languages, *official(draft, *files), *flags)
    assert len(results) > 100
    # The one known gap: what a Punycode label decodes to is not judged.
    assert not [
        name for name in failures(results) if not name.startswith("hostname/validation of A-label")
    ]


@pytest.mark.parametrize("draft", ["4"] if len(editions()) > 1 else DRAFTS)
def test_official_large_numbers(tmp_path, draft):
    """A valid number that its field cannot hold is refused with `range`, and never rounded."""
    folder = corpus() / "official-suite" / f"draft{draft}" / "optional"
    files = (folder / "bignum.json", folder / "float-overflow.json")
    groups, too_wide = [group for file in files for group in loads(file.read_bytes())], 0
    for group in groups:
        kind = group["schema"].get("type")
        for test in group["tests"]:
            if kind == "integer" or (kind == "number" and isinstance(test["data"], int)):
                test |= {"valid": False, "errors": [{"path": "", "keyword": "range"}]}
                too_wide += 1
    suite = write_json(tmp_path / "large.json", groups)
    results = conform(LANGUAGES, f"--suite={suite}", "--dialect", draft, *lang_flags(LANGUAGES))
    assert (len(results), too_wide, failures(results)) == (10, 4 if draft == "4" else 5, {})


def ref_maps():
    return [
        f"--ref-map={host}={corpus() / 'schemastore' / 'schemas'}" for host in SCHEMASTORE_HOSTS
    ]


@pytest.mark.parametrize(("languages", "edition", "part"), samples(12, 50))
def test_schemastore_is_strictly_clean_and_judged_rightly(tmp_path, languages, edition, part):
    """One test, so that the corpus is generated once."""
    every = sorted((corpus() / "schemastore" / "cases").glob("*.json"))
    groups = {case: json.loads(case.read_bytes()) for case in every}
    counts = {case: sum(len(group["tests"]) for group in own) for case, own in groups.items()}
    assert (len(counts), sum(counts.values())) == (204, 832)
    cases, flags = every[part], [*ref_maps(), "--edition", edition, "--formats", "annotate"]
    schemas = [case.parent / groups[case][0]["schema_file"] for case in cases]
    done = samewise("generate", *schemas, *flags, *lang_flags(languages), cwd=tmp_path)
    assert done.status == 0, done.err[-4000:]
    ports = [port_flag(language, tmp_path / "generated" / language) for language in languages]
    results = conform(languages, *(f"--suite={case}" for case in cases), *flags, *ports)
    # `native` checks date-time whatever `formats` says, and this document's has no time zone.
    zoneless = "webjob-publish-settings/webjob-publish-settings/valid/scheduled"
    mislabelled = {zoneless} & results.keys() if edition == "2" else set()
    assert (len(results), {*failures(results)}) == (sum(map(counts.get, cases)), mislabelled)
    for language in languages:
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

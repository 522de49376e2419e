"""A module in a user's crate, on each way through serde_json and with each of its features."""

import random
import shutil
from functools import cache
from pathlib import Path

import pytest

import samewise
from cargo_projects import build_app, cargo
from toolkit import ROOT, succeed, write_json

pytestmark = pytest.mark.slow

PROGRAMS = Path(__file__).parent / "rust"
BARE, RAW, ARBITRARY = (), ("raw_value",), ("arbitrary_precision",)
ROUND_TRIP = ("float_roundtrip", "preserve_order")
DOCUMENTED = ("serde_json", "raw_value", "float_roundtrip")
EVERYTHING = (*DOCUMENTED, "arbitrary_precision", "preserve_order")
BUILDS = (BARE, ROUND_TRIP, RAW, ARBITRARY, DOCUMENTED, EVERYTHING)
READS = ("from_str", "from_reader", "from_value", "from_flattened", "from_untagged")
WRITES = ("to_string", "to_flattened", "to_value")
EVERYDAY = ['{"amount":19.99}', '{"amount":12}', '{"weight":0.1}', '{"other":[1.5]}']
LONG_DOUBLES = [f'{{"weight":{random.Random(seed).uniform(1, 90)}}}' for seed in range(99)]
LONG_DOUBLES += ['{"weight":51.248178375505404}', '{"other":51.248178375505404}']
LONG_DECIMALS = ['{"amount":90071992547409.93}', '{"amount":12345678901234567.89}']
SPELLED = ['{"amount":1.50}', '{"amount":-0.00}', f'{{"amount":{2**200}}}', '{"other":1e-400}']
UUID = "123E4567-e89b-12d3-a456-426614174000"
OWN = f'{{"uid":"{UUID}","at":"2024-01-01T00:00:00.10+01:00","day":"2024-02-29","any":[1.5]'

each_build = pytest.mark.parametrize("features", BUILDS, ids=lambda names: "+".join(names))


@pytest.fixture(scope="module")
def crate(tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("routes"), samewise.Settings(edition=2)
    pair = write_json(folder / "pair.json", {"maxItems": 2})
    for schema in (PROGRAMS / "order.json", ROOT / "tests/targets/consumers/ledger.json", pair):
        samewise.generate(schema, languages=["rust"], settings=settings, out=folder)
    shutil.copy(PROGRAMS / "Cargo.toml", folder / "rust")
    shutil.copy(PROGRAMS / "routes.rs", folder / "rust" / "main.rs")
    return folder / "rust"


@pytest.fixture(scope="module")
def ask(crate):
    built = cache(lambda features: build_app(crate, *features))

    def answers(features, route, *documents):
        stdin = "".join(f"{route} {document}\n" for document in documents)
        return succeed(built(features), stdin=stdin).splitlines()

    return answers


def test_a_module_has_no_warnings_in_a_crate_that_declares_only_serde(crate):
    cargo("clippy", "-q", "--", "-Dwarnings", cwd=crate)


@each_build
def test_everyday_amounts_take_every_route(ask, features):
    documents = [*EVERYDAY, '{"rate":"+007.50","seal":"AP8="}', '{"id":9223372036854775807}']
    for route in (*READS, *WRITES):
        assert ask(features, route, *documents) == documents, route
    assert ask(features, "to_pretty", '{"amount":19.99}') == ['{|  "amount": 19.99|}']


@each_build
def test_a_long_number_is_right_or_refused(ask, features):
    for route in (*READS, *WRITES):
        # A Value that serde_json has filled by its own rules has a test of its own.
        documents = LONG_DECIMALS + LONG_DOUBLES * (route != "from_value")
        for document, answer in zip(documents, ask(features, route, *documents), strict=True):
            assert answer == document or answer.startswith("error: "), route
            assert answer == document or document[12:20] not in answer


@pytest.mark.parametrize("features", [DOCUMENTED, EVERYTHING])
def test_the_documented_features_keep_every_digit_of_the_text(ask, features):
    documents = [*LONG_DOUBLES, *LONG_DECIMALS, *SPELLED, '{"amount":1E+3}']
    for route in ("from_str", "from_reader", "to_string", "to_flattened"):
        assert ask(features, route, *documents) == documents, route
    for route in (*READS, *WRITES):
        assert ask(features, route, *LONG_DOUBLES) == LONG_DOUBLES, route


def test_with_arbitrary_precision_even_a_buffer_keeps_a_decimal(ask):
    documents = [*LONG_DECIMALS, *SPELLED]
    for route in ("from_flattened", "from_untagged", "to_value"):
        assert ask(EVERYTHING, route, *documents) == documents, route


def test_raw_value_is_used_though_the_crate_cannot_ask_for_it(ask):
    documents = [*LONG_DOUBLES, *LONG_DECIMALS]
    for route in ("from_str", "to_string"):
        assert ask(RAW, route, *documents) == documents, route


@each_build
def test_a_price_never_changes(ask, features):
    order = '{"id":"a","price":51.248178375505404}'
    (answer,) = ask(features, "order", order)
    if features in (BARE, ROUND_TRIP):
        assert "raw_value and float_roundtrip [range]" in answer
    else:
        assert answer == order


@each_build
def test_an_object_is_not_taken_for_serde_jsons_private_text(ask, features):
    for name in ("Number", "RawValue"):
        document = f'{{"other":{{"$serde_json::private::{name}":"1"}}}}'
        assert ask(features, "from_str", document) == [document]


def test_digits_that_are_gone_before_any_hook_runs_stay_gone(ask):
    lost = {
        '{"amount":1.50}': '{"amount":1.5}',
        '{"amount":0.1000000000000000001}': '{"amount":0.1}',
    }
    for features, route in [(BARE, "from_str"), (DOCUMENTED, "from_flattened")]:
        assert ask(features, route, *lost) == [*lost.values()]
    assert ask(DOCUMENTED, "from_value", *lost) == [*lost.values()]
    assert ask(BARE, "from_value", LONG_DOUBLES[-2]) == ['{"weight":51.24817837550541}']


def test_a_decimal_keeps_only_its_value_where_serde_may_not_take_text(ask):
    for features, route in [(BARE, "to_string"), (RAW, "to_string"), (DOCUMENTED, "to_value")]:
        assert ask(features, route, '{"amount":1.50}') == ['{"amount":1.5}']


@each_build
def test_the_runtime_types_stand_in_a_struct_of_ones_own(ask, features):
    documents = [OWN + end for end in ("}", ',"note":null}', ',"note":"n"}')]
    assert ask(features, "own", *documents) == documents
    assert ask(features, "decimal", "[19.99,-3]") == ["[19.99,-3]"]
    faults = {UUID: "valid uuid", "2024-02-29": "valid date", "00.10+01:00": "valid date-time"}
    for part, message in faults.items():
        (answer,) = ask(features, "own", OWN.replace(part, "junk") + "}")
        assert message in answer and "junk" not in answer
    (answer,) = ask(features, "own", OWN.replace(f'"{UUID}"', "4242") + "}")
    assert "must be a string" in answer and "4242" not in answer
    assert "must be a number" in ask(features, "decimal", '["1"]')[0]


def test_only_its_codec_checks_a_type_alias(ask):
    assert ask(BARE, "alias", "[1,2,3]") == ["[1,2,3]"]
    kept, refused = ask(BARE, "alias_codec", "[1,2]", "[1,2,3]")
    assert kept == "[1,2]" and "[maxItems]" in refused


def test_an_absent_member_is_never_written_as_null(ask):
    absent, null = ask(BARE, "careless", "{}", '{"note":null}')
    assert 'skip_serializing_if = "Maybe::is_absent"' in absent
    assert null == '{"note":null}'


@each_build
def test_scalar_types_are_checked_as_keys(ask, features):
    keys = {
        "by_uuid": (UUID, UUID[1:]),
        "by_time": ("2024-01-01T00:00:00Z", "2024-01-01"),
        "by_date": ("2024-02-29", "2023-02-29"),
        "by_decimal": ("12345678901234567.80", "1,5"),
        "by_status": ("in-progress", "InProgress"),
        "by_level": ("2", "3"),
        "by_quantity": ("5", "0"),
    }
    for route, pair in keys.items():
        right, wrong = (f'{{"{key}":1}}' for key in pair)
        kept, refused = ask(features, route, right, wrong)
        assert kept == right
        assert refused.startswith("error: (document): must "), route
    assert "must be an integer" in ask(features, "quantity", '"5"')[0]

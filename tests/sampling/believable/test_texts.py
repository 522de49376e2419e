"""Values suit their names, their examples and each other."""

import ipaddress
import json
import re
from decimal import Decimal
from urllib.parse import urlsplit

import pytest
from faker.providers.geo.en_US import Provider as Geography

from apis import api
from sample_schemas import CENTS, DAY, MOMENT, NUMBER, TEXT, WHOLE, list_of, record

RESERVED = re.compile(r"(.+\.)?example(\.(com|org|net))?")
NETWORKS = ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32")


@pytest.mark.parametrize(
    ("name", "schema", "shape"),
    [
        ("firstName", TEXT, "[A-Z][a-z]+"),
        ("customer_name", TEXT, "[A-Z][a-z]+ [A-Z][A-Za-z]+"),
        ("Phone-Number", TEXT, r"\+1\d{3}55501\d\d"),
        ("currency", TEXT, "[A-Z]{3}"),
        ("currency", TEXT | {"pattern": "^[a-z]{3}$"}, "usd|eur|gbp|cad|aud|chf|jpy|sek"),
        ("price", TEXT, r"\d{1,4}\.\d\d"),
        ("unitPrice", NUMBER, r"\d{1,4}\.\d\d"),
        ("createdAt", TEXT, r"202\d-\d\d-\d\dT\d\d:\d\d:\d\dZ"),
        ("createdAt", WHOLE, r"1[67]\d{8}"),
        ("imageURLs", list_of(TEXT, minItems=1, maxItems=1), r"\['https://.+\.png'\]"),
        ("age", WHOLE, "[1-9][0-9]"),
        ("x", TEXT | {"description": "An ISO 4217 code."}, "[A-Z]{3}"),
        ("x", TEXT | {"title": "Time zone"}, r"[A-Z]\w+/[A-Z].+"),
        ("x", TEXT | {"examples": ["INV-20931"]}, r"INV-\d{5}"),
        ("version", TEXT | {"examples": ["beta"]}, "beta"),
    ],
)
def test_a_value_looks_like_what_it_is_called(sampled, name, schema, shape):
    found = [str(each[name]) for each in sampled(record(**{name: schema}, n=WHOLE), 8)]
    assert [text for text in found if not re.fullmatch(shape, text)] == []


def test_a_city_is_a_real_one_in_its_country(sampled):
    real = {(row[2], row[3]) for row in Geography.land_coords}
    schema = record(city=TEXT, country={"enum": ["DE", "JP"]}, toCity=TEXT, toCountry=TEXT)
    found = sampled(schema)
    assert {(each["city"], each["country"]) for each in found} <= real
    assert {(each["toCity"], each["toCountry"]) for each in found} <= real


def test_an_email_is_that_of_the_person_beside_it(sampled):
    for each in sampled(record(first_name=TEXT, last_name=TEXT, email=TEXT)):
        assert each["email"].startswith(f"{each['first_name']}.{each['last_name']}@".lower())


def test_a_document_has_one_currency_and_yen_have_no_cents(sampled):
    money = record(amount=TEXT | {"format": "decimal"}, currency={"enum": ["EUR", "JPY"]})
    found = sampled(record(net=money, tax=money))
    places = {
        (m["currency"], len(m["amount"].partition(".")[2])) for x in found for m in x.values()
    }
    assert places == {("EUR", 2), ("JPY", 0)}
    assert all(each["net"]["currency"] == each["tax"]["currency"] for each in found)


@pytest.mark.parametrize(
    ("early", "late", "schema"),
    [
        ("start", "end", MOMENT),
        ("validFrom", "validTo", DAY),
        ("check_in", "check_out", DAY),
        ("created_at", "updated_at", TEXT),
        ("issued", "expires_at", MOMENT | {"examples": ["2001-01-01T00:00:00Z"]}),
        ("start_time", "end_time", TEXT | {"format": "time"}),
        ("startTime", "endTime", WHOLE),
        ("min_price", "max_price", CENTS),
    ],
)
def test_an_end_follows_its_start(sampled, early, late, schema):
    found = sampled(record(**{late: schema, early: schema}))
    assert all(each[early] <= each[late] for each in found)
    assert any(each[early] < each[late] for each in found)


def test_made_up_hosts_and_addresses_are_reserved_ones(sampled):
    hosts = [TEXT | {"format": name} for name in ("email", "uri", "hostname")]
    patterns = (r"^[a-z]+@[a-z]+\.com$", "^https?://", r"^https://api\.", r"^([a-z]+\.)+[a-z]{2,}$")
    hosts += (TEXT | {"pattern": pattern} for pattern in patterns)
    hosts += [TEXT | {"examples": ["ann@example.com"]}]
    addresses = [TEXT | {"format": "ipv4"}, TEXT | {"format": "ipv6"}]
    addresses += [TEXT | {"pattern": r"^(\d{1,3}\.){3}\d{1,3}$"}]
    schema = record(a={"prefixItems": hosts}, b={"prefixItems": addresses}, website=TEXT, ip=TEXT)
    for each in sampled(schema):
        for text in (*each["a"], each["website"]):
            assert RESERVED.fullmatch(urlsplit(text).hostname or text.rpartition("@")[2]), text
        for address in map(ipaddress.ip_address, (*each["b"], each["ip"])):
            assert any(address in ipaddress.ip_network(network) for network in NETWORKS)


def test_the_examples_of_a_body_and_of_a_parameter_are_used(sampled):
    document = api(record(port=TEXT, n=WHOLE))
    operation = document["paths"]["/it"]["post"]
    operation["requestBody"]["content"]["application/json"]["example"] = {"port": "Hull", "n": 1}
    ship = {"name": "ship", "in": "query", "required": True, "schema": TEXT, "example": "Aurora"}
    operation["parameters"] = [ship]
    assert {each["port"] for each in sampled(document, 2, "POST /it request")} == {"Hull"}
    assert sampled(document, 1, "POST /it params") == [{"query": {"ship": "Aurora"}}]


def test_numbers_keep_their_digits(tmp_path, cli):
    long = "12345678901234567.89"
    schema = record(
        a={"const": "LONG"}, b=CENTS | {"minimum": "LONG"}, c=NUMBER | {"multipleOf": 0.1}
    )
    (tmp_path / "it.json").write_text(json.dumps(schema).replace('"LONG"', long))
    lines = cli("sample", "it.json", "-n", 10).out.splitlines()
    shape = rf'{{"a":{long},"b":(\d{{17}}\.\d\d),"c":\d+\.\d}}'
    assert len(lines) == 10
    assert all(Decimal(re.fullmatch(shape, line)[1]) >= Decimal(long) for line in lines)


def test_a_city_that_must_be_short_is_still_a_city(sampled):
    found = sampled({"type": "string", "title": "city", "maxLength": 6}, 15)
    assert {*found} <= {town[2] for town in Geography.land_coords}

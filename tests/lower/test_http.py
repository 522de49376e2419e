"""What the tables decide for a program: names, results, credentials and base URLs."""

import pytest

from apis import body, record, ref
from samewise.build.packages import lowered
from samewise.ir import http as h
from samewise.schema.settings import ContractSpec, Settings

TEXT, EMPTY = {"type": "string"}, {"description": ""}


@pytest.fixture
def contract(saved):
    def make(paths, parts=("client", "server"), **more):
        path = saved("it.json", {"openapi": "3.2.0", "paths": paths, **more})
        return lowered(ContractSpec("it", (path,), Settings(http=parts)))

    return make


def get(**operation):
    return {"get": {"responses": {"204": EMPTY}} | operation}


def test_methods_differ_in_more_than_their_case_and_are_ascii(contract):
    ids = ["get_it", "GETIT", "1st", "名"]
    http = contract({f"/{n}": get(operationId=name) for n, name in enumerate(ids)}).http
    assert [each.words for each in http.endpoints] == ["GetIt", "Getit2", "Op1st", "U540d"]


def test_each_type_of_request_body_has_a_method(contract):
    content = {
        "application/zip": {},
        "application/xml": {"schema": ref("It")},
        "application/x-www-form-urlencoded": {"schema": ref("It")},
        "application/json": {"schema": ref("It")},
    }
    paths = {"/it": {"put": {"requestBody": {"content": content}}}}
    (endpoint,) = contract(paths, components={"schemas": {"It": record(a=TEXT)}}).http.endpoints
    assert [method.words for method in endpoint.methods] == ["PutIt", "PutItWithZip"]
    formats = [[media.format for media in each.media] for each in endpoint.route.payloads]
    assert formats == [["json", "form"], ["bytes"]]


@pytest.mark.parametrize(
    ("responses", "successes", "returns"),
    [
        ({"200": body(ref("A")), "201": body(ref("A")), "default": EMPTY}, ["200", "201"], "body"),
        ({"2XX": EMPTY, "200": body(ref("A"))}, ["200", "2XX"], "reply"),
        ({"default": body(ref("A"))}, ["Default"], "body"),
        ({"302": EMPTY, "default": body(ref("A"))}, ["302"], "nothing"),
        ({"404": body(ref("A"))}, ["2XX"], "nothing"),
        ({"204": body(ref("A"))}, ["204"], "nothing"),
    ],
)
def test_what_a_client_returns(contract, responses, successes, returns):
    made = contract({"/it": get(responses=responses)}, components={"schemas": {"A": TEXT}})
    (endpoint,) = made.http.endpoints
    assert ([reply.label for reply in endpoint.successes], endpoint.returns) == (successes, returns)


@pytest.mark.parametrize(("count", "groups"), [(40, {""}), (41, {"Even", "Other"})])
def test_only_many_operations_are_grouped(contract, count, groups):
    paths = {f"/{n}": get(tags=[] if n % 2 else ["even"]) for n in range(count)}
    assert {each.group for each in contract(paths).http.endpoints} == groups


def test_a_client_receives_the_webhooks_that_a_server_sends(contract):
    http = contract({"/it": get()}, ["client"], webhooks={"moved": get()}).http
    sides = [(each.prefix, each.has_client, each.has_server) for each in http.interfaces]
    assert sides == [("", True, False), ("Webhook", False, True)]


@pytest.mark.parametrize(
    ("servers", "url"),
    [
        (["http://a.example/v1/", "https://a.example/v1"], "https://a.example/v1"),
        (["https://{region}.example", "https://b.example"], "https://eu.example"),
        (["https://{unknown}.example"], ""),
        (["/v1"], ""),
    ],
)
def test_the_base_url_is_whole_and_secure_if_it_can_be(contract, servers, url):
    listed = [{"url": each, "variables": {"region": {"default": "eu"}}} for each in servers]
    assert contract({"/it": get()}, servers=listed).http.interfaces[0].base_url == url


def test_a_scheme_that_cannot_be_checked_is_told_of_and_one_that_is_unknown_is_required(contract):
    schemes = {"tls": {"type": "mutualTLS"}, "key": {"type": "apiKey", "in": "query", "name": "k"}}
    security = [{}, {"tls": [], "key": []}, {"lost": []}]
    made = contract({"/it": get(security=security)}, components={"securitySchemes": schemes})
    assert made.http.endpoints[0].route.security == (
        h.Requirement((h.Scheme("key", "query", "k"),)),
        h.Requirement((h.Scheme("lost", "header", "authorization"),)),
        h.Requirement(),
    )
    assert ["certificate" in made.warnings[0], "lost" in made.warnings[1]] == [True, True]


def test_an_operation_that_no_request_reaches_or_no_call_satisfies_is_told_of(contract):
    def by(name, schema=TEXT):
        return get(parameters=[{"name": name, "in": "path", "schema": schema}])

    made = contract({"/a/{x}": by("x"), "/a/{y}": by("y"), "/b/{z}": by("z", False)})
    assert [each.route.name for each in made.http.endpoints] == ["GET /a/{x}", "GET /a/{y}"]
    assert "has no method" in made.warnings[0] and "from GET /a/{x}" in made.warnings[1]


def test_a_required_parameter_that_its_style_cannot_carry_is_told_of(contract):
    schema = {"type": "array", "items": record(a=TEXT)}
    parameter = {"name": "q", "in": "query", "required": True, "schema": schema}
    (warning,) = contract({"/it": get(parameters=[parameter])}).warnings
    assert "the style of q cannot carry" in warning
    deep = parameter | {"style": "deepObject"}
    assert contract({"/it": get(parameters=[deep])}).warnings == ()


def test_a_deep_object_of_types_that_all_hold_each_other_stays_small(contract):
    names = [f"T{n}" for n in range(30)]
    schemas = {
        own: record(**{name: ref(name) for name in names}, **{f"{own}_": TEXT}) for own in names
    }
    parameter = {"name": "q", "in": "query", "style": "deepObject", "schema": ref("T0")}
    made = contract({"/it": get(parameters=[parameter])}, components={"schemas": schemas})
    assert "deepest members cannot be sent" in made.warnings[0]
    assert repr(made.http).count("Member(") < 5_000

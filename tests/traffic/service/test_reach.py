"""How a run finds the ids that operations need."""

import pytest

from api_builders import EMPTY, TEXT, body, record
from services import conform, document, reply, serving

KEY = "jar-7f3a"
ID = {"name": "jar_id", "in": "path", "required": True, "schema": TEXT}
ONE = "GET /jars/{jar_id}"
LINK = {"one": {"operationId": "one", "parameters": {"jar_id": "$response.body#/at/0"}}}


def api(path="/jars", method="get", parameter=ID, **response):
    first = {method: {"responses": {"200": body(record(), **response)}}}
    one = {"operationId": "one", "responses": {"204": EMPTY}}
    return document({"/jars/{jar_id}": {"parameters": [parameter], "get": one}, path: first})


def service_with(first):
    def answer(heard):
        if heard.path.startswith("/jars/"):
            return reply(405 if heard.method != "GET" else 204 if KEY in heard.path else 404)
        return first

    return serving(answer)


@pytest.mark.parametrize(
    ("contract", "first", "flags"),
    [
        (api(), reply(200, {"data": [{"id": KEY}]}), ()),
        (api(method="post"), reply(200, {"id": KEY}), ()),
        (api("/fill", "post"), reply(200, {}, location=f"http://127.0.0.1:1/v1/jars/{KEY}"), ()),
        (api("/shelf"), reply(200, {"top": {"jarId": KEY}}), ()),
        (api("/shelf", links=LINK), reply(200, {"at": [KEY]}), ()),
        (api(parameter=ID | {"example": KEY}), reply(200, {}), ()),
        (api(), reply(200, {"data": [{"id": "another"}]}), (f"--id=jar_id={KEY}",)),
    ],
    ids=["list", "creation", "Location", "namesake", "link", "example", "option"],
)
def test_an_id_is_taken_from(saved, contract, first, flags):
    with service_with(first) as service:
        flags += "--method=POST", "--max-requests=4"
        done = conform(saved("api.json", contract), service.url, *flags)
    assert done.unreached == set()


@pytest.mark.parametrize("otherwise", [404, 400])
def test_a_member_of_any_name_that_finds_one_thing_is_used_for_the_others(saved, otherwise):
    def answer(heard):
        if heard.path == "/jars":
            return reply(200, {"data": [{"label": "fig", "ean": f"e{n}"} for n in range(3)]})
        return reply({"/jars/e0": 204, "/jars/e1": 204, "/jars/e2": 500}.get(heard.path, otherwise))

    with serving(answer) as service:
        done = conform(saved("api.json", api()), service.url)
    assert (done.status, done.unreached, done.operations[ONE]["failed"]) == (1, set(), 1)


def test_an_example_is_tried_when_the_listed_ids_name_nothing(saved):
    with service_with(reply(200, {"data": [{"id": n} for n in range(9)]})) as service:
        done = conform(saved("api.json", api(parameter=ID | {"example": KEY})), service.url)
    assert (done.status, done.unreached) == (0, set())


def test_an_operation_with_no_known_id_is_reported_as_not_reached(saved):
    with service_with(reply(200, {})) as service:
        done = conform(saved("api.json", api()), service.url)
    assert (done.status, done.unreached) == (0, {ONE})
    reason = "it answered 404, and no real value is known for /path/jar_id"
    assert (done.operations[ONE]["reason"], done.operations[ONE]["passed"]) == (reason, 0)
    assert "--id NAME=VALUE" in done.notes


def test_a_filter_names_operations_by_name_or_id(saved):
    with service_with(reply(200, {})) as service:
        done = conform(saved("api.json", api()), service.url, "--filter=one", f"--id=jarId={KEY}")
    assert done.operations["GET /jars"]["reason"] == "--filter leaves it out"
    assert done.unreached == {"GET /jars"}
    assert "/jars" not in {each.path for each in service.heard}


def test_the_same_seed_sends_the_same_requests(saved):
    key = {"name": "Idempotency-Key", "in": "header", "required": True, "schema": TEXT}
    contract = document({"/jars": {"get": {"parameters": [key], "responses": {"204": EMPTY}}}})
    runs = []
    for flags in (["--seed=5"], ["--seed=5"], [], []):
        with serving(lambda heard: reply(204)) as service:
            conform(saved("api.json", contract), service.url, "--max-requests=3", *flags)
        runs.append([each.headers.get("idempotency-key") for each in service.heard])
    assert runs[0] == runs[1]
    assert runs[2][0] != runs[3][0]

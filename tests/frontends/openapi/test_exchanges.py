"""The entries of forms, streams, text and headers, and what `http` changes in the others."""

import json

import pytest

from apis import body, record, ref
from toolkit import refused

TEXT, COUNT = {"type": "string"}, {"type": "integer"}
FILE = {"type": "string", "format": "binary"}
FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
BOTH = ("--http=client", "--http=server")


def one(operation, path="/it", version="3.2.0", **components):
    operation = {"operationId": "act", "responses": {"204": {"description": ""}}} | operation
    paths = {path: {"post": operation}}
    return {"openapi": version, "paths": paths, "components": {"schemas": components}}


def answering(content):
    return one({"responses": {"200": {"description": "", "content": content}}})


@pytest.fixture
def entries(cli, saved):
    def listed(document, *flags):
        done = cli("entries", saved("it.json", document), "--format=json", *flags)
        return {each["entry"]: each["type"] for each in json.loads(done.out)}

    return listed


@pytest.fixture
def errors(cli, saved):
    """Gives what `validate` prints of a value."""

    def printed(document, entry, value, *flags):
        files = saved("it.json", document), saved("value.json", value)
        return cli("validate", *files, "--entry", entry, *flags).out

    return printed


def test_streams_of_one_schema_share_an_entry(entries):
    move = record("bay", bay=COUNT)
    content = {
        "application/jsonl": {"itemSchema": move},
        "text/event-stream": {"schema": move},
        "application/json-seq": {"schema": {"type": "array", "items": TEXT}},
    }
    assert entries(answering(content)) == {
        "POST /it 200 item": "ActItem",
        "POST /it 200 item application/json-seq": "ActItem2",
    }


def test_a_form_has_the_plain_name_unless_a_json_body_does(entries):
    form = body(record(a=TEXT), FORM)
    assert entries(one({"requestBody": form})) == {"POST /it request": "ActRequest"}
    form["content"] |= body(record(b=TEXT))["content"]
    assert entries(one({"requestBody": form})) == {
        "POST /it request": "ActRequest",
        f"POST /it request {FORM}": "ActFormRequest",
    }


def test_swaggers_form_data_is_an_entry_and_its_files_are_no_slip(errors):
    fields = [
        {"name": "scan", "in": "formData", "type": "file", "required": True},
        {"name": "pages", "in": "formData", "type": "integer", "minimum": 1},
    ]
    document = {"swagger": "2.0", "paths": one({"parameters": fields})["paths"]}
    printed = errors(document, "POST /it request", {"pages": 0}, "--strict")
    assert 'must have "scan"' in printed and "/pages: " in printed


def test_a_broken_form_stops_only_a_run_that_needs_it(cli, saved):
    path = saved("it.json", one({"requestBody": body(ref("Gone"), FORM)}, Kept=TEXT))
    done = cli("generate", path, "--lang=go")
    assert done.status == 0 and "forms and streams get no types" in done.err
    assert "Gone" in refused("generate", path, "--lang=go", *BOTH)


def test_text_headers_and_the_fields_beside_files_have_entries_only_with_http(entries):
    answer = body(COUNT, "text/plain") | {"headers": {"ETag": {"schema": TEXT}}}
    upload = body(record(scan=FILE, note=TEXT), MULTIPART)
    document = one({"requestBody": upload, "responses": {"200": answer}})
    assert entries(document) == {"POST /it request": "ActRequest"}
    assert entries(document, *BOTH) == {
        "POST /it request": "ActRequest",
        "POST /it request fields": "ActFields",
        "POST /it 200": "Act200Response",
        "POST /it 200 headers": "Act200Headers",
    }


@pytest.mark.parametrize("reader", ["strict", "tolerant"])
def test_an_undeclared_parameter_is_refused_only_with_http(errors, reader):
    document = one({"parameters": [{"name": "a", "in": "query", "schema": TEXT}]})
    asked = document, "POST /it params", {"query": {"b": "x"}}, f"--reader={reader}"
    assert "valid" in errors(*asked) and "[additionalProperties]" in errors(*asked, *BOTH)


def test_a_parameter_whose_schema_is_read_only_is_still_required(errors):
    parameters = [{"name": "id", "in": "path", "schema": ref("Id")}]
    document = one({"parameters": parameters}, "/{id}", Id=TEXT | {"readOnly": True})
    assert 'must have "id"' in errors(document, "POST /{id} params", {"path": {}}, *BOTH)


def test_a_read_only_object_inside_a_request_draws_no_warning(compiled):
    place = record(lat=COUNT | {"readOnly": True}) | {"readOnly": True}
    document = one({"requestBody": body(record(at=place, name=TEXT))})
    assert compiled(document, http=["client"]).warnings == ()


def test_only_keeps_a_whole_operation_even_if_it_has_no_entry(compiled):
    document = one({})
    document["paths"]["/other"] = {"put": {"requestBody": body(TEXT), "responses": {}}}
    for glob, name in (("act", "POST /it"), ("PUT /other request", "PUT /other")):
        http = compiled(document, http=["client"], only=(glob,)).http
        assert [endpoint.route.name for endpoint in http.endpoints] == [name]


@pytest.mark.parametrize(
    ("operation", "path", "told"),
    [
        ({}, "/{id}", "no parameter describes the {id}"),
        ({"parameters": [{"name": "id", "in": "path"}]}, "/it", "the path has no {id}"),
        ({"parameters": [{"name": "a\r\nb", "in": "header"}]}, "/it", "cannot name a header"),
        ({"parameters": [{"name": "a;b", "in": "cookie"}]}, "/it", "cannot name a cookie"),
        ({"responses": {"ok": {"description": ""}}}, "/it", "this is no status"),
    ],
)
def test_what_cannot_be_sent_is_a_slip(cli, saved, operation, path, told):
    file = saved("it.json", one(operation, path))
    done = cli("generate", file, "--lang=typescript", *BOTH)
    assert done.status == 0 and told in done.err
    assert told in refused("generate", file, "--strict", *BOTH)


def test_a_body_whose_schema_is_not_enforced_is_counted_and_listed(cli, saved):
    document = answering({"application/xml": {"schema": record(a=TEXT)}})
    done = cli("generate", saved("it.json", document), "--lang=typescript", "--verbose", *BOTH)
    assert "1 body is not checked in full" in done.err
    assert "POST /it 200 is application/xml, and is passed as bytes" in done.err


def test_the_flag_takes_only_the_parts(saved):
    assert "--http client" in refused("generate", saved("it.json", one({})), "--http=both")


def test_init_asks_for_both_parts_where_it_finds_an_api(cli, saved):
    config = saved("it.json", one({})).with_name("samewise.toml")
    assert cli("init").status == 0
    assert '\nhttp = ["client", "server"]' in config.read_text()

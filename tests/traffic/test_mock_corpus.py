"""Each operation of real APIs gets a valid answer. All are run if SAMEWISE_APIS is `all`."""

import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from random import Random
from urllib.parse import quote, unquote

import jsonschema
import jsonschema_rs
import pytest
from openapi_schema_validator import OAS30ReadValidator

from mocking import call, load_api, with_credentials
from samewise.conformance.derive.http.values import Values
from samewise.ir.media_types import MediaType
from samewise.oracle import text
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.messages import Received, Request
from samewise.sampling.sampler import Sampler
from samewise.support.recursion import deep
from samewise.traffic.mock.app import Mock
from toolkit import corpus, editions

pytestmark = pytest.mark.corpus

TYPED = (("content-type", "application/json"),)
WRITTEN = {
    # Its `oneOf` has three branches that require nothing, so a body must break two of them.
    ("intellifi_nl", "POST /items"): Request(
        "POST", "/items", TYPED, b'{"location": 0, "location_url": 0}'
    ),
    # A list of objects in a query, whose items here may also be empty texts.
    **{
        ("sinao_app", f"POST /apps/{{appId}}/{kind}/batch"): Request(
            "POST", f"/apps/1/{kind}/batch?data=", ()
        )
        for kind in ("accounts", "purchases", "transactions")
    },
}
UNSATISFIABLE = {
    # The required `source` is a `oneOf`, and whatever fits one branch fits two.
    ("maif_local_otoroshi", "POST /api/verifiers"),
    *(
        ("maif_local_otoroshi", f"{x} /api/verifiers/{{verifierId}}")
        for x in ("GET", "PATCH", "PUT")
    ),
}
UNREACHABLE = {
    # No style can write a list of lists in a path, so generated servers refuse every request too.
    ("gambitcomm_local_mimic", "GET /mimic/agent/{agentNum}/value/meval/{objInsArray}"),
    ("gambitcomm_local_mimic", "GET /mimic/agent/{agentNum}/value/mget/{objInsVarArray}"),
    # Nor can one write a list of objects in a query.
    ("sinao_app", "POST /apps/{appId}/reconcile"),
    *(
        ("sinao_app", f"POST /apps/{{appId}}/{kind}/batch")
        for kind in ("invoices", "organizations", "persons", "products", "quotes")
    ),
    ("sinao_app", "POST /apps/{appId}/reconcile/batch"),
    ("sinao_app", "POST /apps/{appId}/recurringinvoices/batch"),
    # A required parameter's pattern starts with `/^`, which no text matches.
    ("sinao_app", "POST /apps"),
    ("sinao_app", "POST /apps/{appId}/exports/acd_compta"),
    ("sinao_app", "POST /apps/{appId}/organizations"),
}
# Before OpenAPI 3.1, what is beside `$ref` means nothing. That validator would apply it.
Before31 = jsonschema.validators.create(
    OAS30ReadValidator.META_SCHEMA,
    OAS30ReadValidator.VALIDATORS,
    type_checker=OAS30ReadValidator.TYPE_CHECKER,
    id_of=OAS30ReadValidator.ID_OF,
    applicable_validators=lambda own: [("$ref", own["$ref"])] if "$ref" in own else own.items(),
)


def valid_request(api, values, endpoint):
    """One with no more than it must have, or None if none is found."""
    call, entry = {}, endpoint.exchange.params_entry
    for group, fields in endpoint.fields.items():
        for field in (each for each in fields if each.required):
            sites = values.below((api.oracle.at(entry).root,), group, field.name)
            for value in values.for_field(field, sites, is_rich=False):
                call.setdefault(group, {})[field.name] = value
    bodies = [] if endpoint.operation.needs_body and endpoint.offers.all else [{}]
    for offer in endpoint.offers.all[:1]:
        sites = (api.oracle.at(offer.body.entry).root,) if offer.body.entry else ()
        found = [*values.plain(sites), *values.rich(sites, None)] if sites else ["bytes"]
        bodies += ({"body": [x] if offer.body.kind == "stream" else x} for x in found)
    for body in bodies:
        with suppress(Undetermined):
            request = api.wire.send_request(endpoint.name, text.encode(call | body))
            if isinstance(request, Request):
                return with_credentials(request, endpoint.operation)
    return None


def second_opinion(document, pointer, value):
    """What a validator that shares nothing with ours finds wrong with a body."""
    schema = document | {"$ref": f"#{quote(pointer)}"}
    if document.get("openapi", "").startswith("3.0") or "swagger" in document:
        validator = Before31(schema)
    else:
        validator = jsonschema_rs.Draft202012Validator(for_responses(schema))
    return [error.message[:200] for error in validator.iter_errors(value)]


def for_responses(value):
    """The document with each `writeOnly` member forbidden, which plain JSON Schema does not do."""
    if isinstance(value, list):
        return [*map(for_responses, value)]
    if not isinstance(value, dict):
        return value
    if value.get("writeOnly") is True:
        return False
    found = {key: for_responses(member) for key, member in value.items()}
    if isinstance(found.get("required"), list) and "properties" in found:
        found["required"] = [
            x for x in found["required"] if found["properties"].get(x) is not False
        ]
    return found


def followed(document, value):
    while "$ref" in value:
        steps, value = unquote(value["$ref"]).split("/")[1:], document
        for step in steps:
            value = value[step.replace("~1", "/").replace("~0", "~")]
    return value


def json_responses(document, name):
    """A Prefer and an Accept for each JSON response of an operation, read from the file itself."""
    method, path = name.split(" ", 1)
    item = followed(document, document["paths"][path])
    responses = item.get(method.lower(), {}).get("responses", {}) if method != "HEAD" else {}
    for status, response in responses.items():
        free = next(str(code) for code in (200, 500, 418, 599) if str(code) not in responses)
        code = status.upper().replace("DEFAULT", free).replace("XX", "98")
        content = followed(document, response).get("content", {}) if code.isdigit() else {}
        named = [each for each in content if re.match(r"application/(.*\+)?json(;|$)", each)]
        if named and code >= "200" and code not in ("204", "205", "304"):
            yield f"code={code}", named[0]


def fault_of(api, document, name, response):
    """What the oracle, or else another validator, finds wrong with a response."""
    if not isinstance(api.wire.receive_response(name, response), Received):
        return "the oracle refuses the response"
    stated = dict(response.headers).get("content-type", "")
    if not MediaType.parse(stated).is_json:
        return None
    offer = api.endpoints[name].reply_for(response.status).offers.matching(stated)
    place, value = offer.carrier.media.schema, json.loads(response.body)
    return next(iter(second_opinion(document, place.pointer, value)), None) if place.value else None


@deep
def survey(path, edition):
    """How many operations declare JSON, and why each answer that fell short did.

    Each is asked plainly, for its first JSON response as it is and as a sample, and for one other.
    """
    api, log = load_api(path, edition=int(edition)), []
    mock, values = Mock(api, log.append), Values(Sampler(api.oracle.validator))
    document, count, short = json.loads(path.read_bytes()), 0, {}
    for name, endpoint in api.endpoints.items():
        declared = sorted(json_responses(document, name))
        count += bool(declared)
        if request := WRITTEN.get((path.stem, name)):
            request = with_credentials(request, endpoint.operation)
        elif (request := valid_request(api, values, endpoint)) is None:
            if declared and (path.stem, name) not in UNREACHABLE:
                short[name] = "no valid request was found"
            continue
        if (path.stem, name) in UNSATISFIABLE:
            assert call(mock, request).status == 500
            continue
        others = Random(name).sample(declared[1:], len(declared[1:2]))
        samples = [(f"{code}, dynamic=true", media) for code, media in declared[:1]]
        for wish, media in [("", ""), *declared[:1], *samples, *others]:
            own = (("prefer", wish), ("accept", media)) if wish else ()
            kept = tuple(line for line in request.headers if line[0] != "accept")
            response = call(mock, replace(request, headers=kept + own))
            if ("vary", "Accept, Prefer") not in response.headers:
                short[f"{name} {wish}"] = log[-1]
            elif media and "json" not in dict(response.headers).get("content-type", ""):
                short[f"{name} {wish}"] = "the response is not JSON"
            elif fault := fault_of(api, document, name, response):
                short[f"{name} {wish}"] = fault
    return len(api.endpoints), count, short


def test_the_second_opinion_can_fail():
    schemas = {"a": {"$ref": "#/b", "type": "array"}, "b": {"type": "string", "nullable": True}}
    found = [second_opinion({"openapi": "3.0.3"} | schemas, "/a", x) for x in ("x", None, 1)]
    assert [*map(len, found)] == [0, 0, 1]


@pytest.mark.parametrize(("edition", "part"), editions(24))
@pytest.mark.parametrize("folder", ["documents", "features"])
def test_each_operation_gets_a_valid_response(folder, edition, part):
    paths = sorted((corpus() / "openapi" / folder).glob("*.json"))
    is_whole = os.environ.get("SAMEWISE_APIS") == "all"
    paths = [path for path in paths if json.loads(path.read_bytes()).get("paths")]
    chosen = paths if is_whole else sorted(paths[part], key=lambda path: path.stat().st_size)[:2]
    found = {path.stem: survey(path, edition) for path in chosen}
    operations, with_json = (sum(each[n] for each in found.values()) for n in (0, 1))
    print(f"{len(found)} documents, {operations} operations, {with_json} of them with JSON")
    assert operations
    assert {name: short for name, (_, _, short) in found.items() if short} == {}

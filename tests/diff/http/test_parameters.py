"""Parameters and response headers. The expected answers are model-labelled."""

import pytest

from api_builders import (
    COUNT,
    EMPTY,
    FORM,
    JSON,
    LIST,
    SHORT,
    TEXT,
    api,
    assert_breaks,
    gives,
    hook,
    record,
    swagger,
)

POINT = record(x=COUNT, y=COUNT)
RESTYLED, REMOVED, MOVED = "parameter-restyled", "parameter-removed", "parameter-moved"


def parameter(schema=TEXT, name="p", place="query", **more):
    return {"name": name, "in": place} | ({} if "content" in more else {"schema": schema}) | more


def takes(*arguments, make=api, **more):
    is_path = more.get("place") == "path"
    return make(parameters=[parameter(*arguments, **more)], **({"path": "/{p}"} if is_path else {}))


def routed(path, **schemas):
    listed = [parameter(schema, name, "path") for name, schema in schemas.items()]
    return api(path, parameters=listed)


def listing(place="query", **more):
    return swagger(parameters=[{"name": "p", "in": place, **LIST, **more}])


def whole_query(schema, name="q"):
    return takes(name=name, place="querystring", content={FORM: {"schema": schema}})


def headed(name="X-Left", schema=COUNT, **more):
    return gives(_200=EMPTY | {"headers": {name: {"schema": schema, **more}}})


def answered(**headers):
    return hook(responses={"200": EMPTY | {"headers": headers}})


APART = api(parameters=[parameter(COUNT, "x"), parameter(COUNT, "y")])
PAIRS = {
    "the default style is spelled out": (
        takes(LIST),
        takes(LIST, style="form", explode=True),
        None,
    ),
    "a scalar gets another delimiter": (takes(), takes(style="pipeDelimited"), None),
    "a list gets another delimiter": (
        takes(LIST, explode=False),
        takes(LIST, style="pipeDelimited"),
        RESTYLED,
    ),
    "an exploded list has no delimiter": (
        takes(LIST),
        takes(LIST, style="pipeDelimited", explode=True),
        None,
    ),
    "a simple list is exploded": (
        takes(LIST, place="header"),
        takes(LIST, place="header", explode=True),
        None,
    ),
    "a simple object is exploded": (
        takes(POINT, place="header"),
        takes(POINT, place="header", explode=True),
        RESTYLED,
    ),
    "a scalar gets a label": (takes(place="path"), takes(place="path", style="label"), RESTYLED),
    "an object becomes deep": (takes(POINT), takes(POINT, style="deepObject"), RESTYLED),
    "a deep object is exploded": (
        takes(POINT, style="deepObject"),
        takes(POINT, style="deepObject", explode=True),
        None,
    ),
    "a nullable scalar is not exploded": (
        takes({"anyOf": [TEXT, {"type": "null"}]}),
        takes({"anyOf": [TEXT, {"type": "null"}]}, explode=False),
        None,
    ),
    "text must be escaped": (takes(allowReserved=True), takes(), RESTYLED),
    "a number must be escaped": (takes(COUNT, allowReserved=True), takes(COUNT), None),
    "plain words must be escaped": (
        takes({"enum": ["a"]}, allowReserved=True),
        takes({"enum": ["a"]}),
        None,
    ),
    "a cookie is no longer escaped": (
        takes(place="cookie"),
        takes(place="cookie", style="cookie"),
        RESTYLED,
    ),
    "an object becomes JSON": (takes(POINT), takes(content={JSON: {"schema": POINT}}), RESTYLED),
    "text becomes JSON": (takes(), takes(content={JSON: {"schema": TEXT}}), RESTYLED),
    "a number becomes JSON": (takes(COUNT), takes(content={JSON: {"schema": COUNT}}), None),
    "an empty value is allowed": (takes(), takes(allowEmptyValue=True), None),
    "a parameter moves": (takes(), takes(place="header"), MOVED),
    "a query parameter changes case": (takes(), takes(name="P"), REMOVED),
    "an ignored header goes": (takes(name="Accept", place="header"), api(), None),
    "an ignored header narrows": (
        takes(name="Accept", place="header"),
        takes(SHORT, name="Accept", place="header"),
        None,
    ),
    "path parameters are swapped": (
        routed("/{a}/{b}", a=TEXT, b=TEXT),
        routed("/{b}/{a}", a=TEXT, b=TEXT),
        MOVED,
    ),
    "a path parameter takes a freed name": (
        routed("/{id}/{lid}", id=TEXT, lid=COUNT),
        routed("/{jar}/{id}", jar=TEXT, id=COUNT),
        None,
    ),
    "an exploded object is renamed": (takes(POINT), takes(POINT, name="at"), None),
    "it is renamed and narrowed": (
        takes(record(x=TEXT)),
        takes(record(x=SHORT), name="at"),
        "maxLength-narrowed",
    ),
    "its member is renamed": (takes(record(x=TEXT)), takes(record(z=TEXT)), "key-renamed"),
    "it is taken apart": (takes(POINT), APART, None),
    "parameters are put together": (APART, takes(POINT), None),
    "one is lost on the way": (APART, takes(record(x=COUNT)), REMOVED),
    "parameters become a query string": (APART, whole_query(POINT), None),
    "a query string is renamed": (whole_query(POINT), whole_query(POINT, "r"), None),
    "its member is renamed too": (
        whole_query(POINT),
        whole_query(record(x=COUNT, z=COUNT)),
        "key-renamed",
    ),
    "a default goes": (takes(COUNT | {"default": 1}), takes(COUNT), "default-changed"),
    "a default is respelled": (
        takes(COUNT | {"default": 1}),
        takes(COUNT | {"default": 1.0}),
        None,
    ),
    "a default that was never used changes": (
        takes(COUNT | {"default": 1}, required=True),
        takes(COUNT | {"default": 2}),
        None,
    ),
    "csv is spelled out": (listing(), listing(collectionFormat="csv"), None),
    "csv is converted": (listing(), takes(LIST, explode=False), None),
    "csv is converted wrongly": (listing(), takes(LIST), RESTYLED),
    "multi is converted": (listing(collectionFormat="multi"), takes(LIST), None),
    "ssv is converted": (
        listing(collectionFormat="ssv"),
        takes(LIST, style="spaceDelimited"),
        None,
    ),
    "a csv header is converted": (listing("header"), takes(LIST, place="header"), None),
    "a webhook's optional parameter goes": (takes(make=hook), hook(), None),
    "its required one goes": (
        takes(make=hook, required=True),
        hook(),
        "required-widened",
    ),
    "a webhook gains a required one": (hook(), takes(make=hook, required=True), None),
    "a webhook's is renamed": (takes(make=hook), takes(name="q", make=hook), "key-renamed"),
    "a response header narrows": (headed(schema=TEXT), headed(schema=SHORT), None),
    "a response header widens": (headed(schema=SHORT), headed(schema=TEXT), "maxLength-widened"),
    "it outgrows its field": (
        headed(),
        headed(schema=COUNT | {"format": "int64"}),
        "format-widened",
    ),
    "it changes case": (headed(required=True), headed("x-left", required=True), None),
    "an optional one goes": (headed(), gives(_200=EMPTY), None),
    "an optional one is renamed": (headed(), headed("X-Remaining"), "key-renamed"),
    "an answer to a webhook needs a header": (
        answered(),
        answered(Ack={"required": True, "schema": TEXT}),
        "header-required",
    ),
    "it no longer needs one": (answered(Ack={"required": True, "schema": TEXT}), answered(), None),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRS)
def test_pair(cli, name):
    assert_breaks(cli, *PAIRS[name])

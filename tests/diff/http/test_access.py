"""Security and servers. The expected answers are model-labelled."""

import pytest

from api_builders import api, assert_breaks, diff, hook, swagger

BEARER, BASIC = {"type": "http", "scheme": "bearer"}, {"type": "http", "scheme": "basic"}
KEY = {"type": "apiKey", "in": "header", "name": "X-Key"}
MACHINE = {"clientCredentials": {"tokenUrl": "https://id.example/token", "scopes": {}}}
PERSON = {"implicit": {"authorizationUrl": "https://id.example/ask", "scopes": {}}}
A, B = {"a": []}, {"b": []}
BREAKS, GONE = "security-changed", "server-removed"


def oauth(*flows, **urls):
    merged = {name: flow | urls for each in flows for name, flow in each.items()}
    return {"type": "oauth2", "flows": merged}


def secured(own=None, everywhere=None, make=api, **schemes):
    top = {"components": {"securitySchemes": schemes or {"a": BEARER, "b": KEY}}}
    top |= {} if everywhere is None else {"security": everywhere}
    return make(top=top, **({} if own is None else {"security": own}))


def by(scheme, *scopes):
    return secured([{"a": [*scopes]}], a=scheme)


def served(*urls, **variables):
    return api(top={"servers": [{"url": url, "variables": variables} for url in urls]})


def hosted(**top):
    return swagger(top={"host": "x.example", "basePath": "/v1", "schemes": ["https"]} | top)


def overridden(on_path=None, own=None):
    document = served("https://x.example")
    item = document["paths"]["/jars"]
    item |= {"servers": [{"url": on_path}]} if on_path else {}
    item["post"] |= {"servers": [{"url": own}]} if own else {}
    return document


def region(*choices, default="eu"):
    variable = {"default": default} | ({"enum": [*choices]} if choices else {})
    return served("https://{r}.example", r=variable)


PAIRS = {
    "global security comes": (secured(), secured(everywhere=[A]), BREAKS),
    "an operation opts out of it": (secured(), secured([], [A]), None),
    "an operation stops opting out": (secured([], [A]), secured(None, [A]), BREAKS),
    "it moves to the operation": (secured(None, [A]), secured([A]), None),
    "optional security comes": (secured(), secured([{}, A]), None),
    "optional security is required": (secured([{}, A]), secured([A]), BREAKS),
    "an alternative comes": (secured([A]), secured([B, A]), None),
    "an alternative goes": (secured([A, B]), secured([A]), BREAKS),
    "either becomes both": (secured([A, B]), secured([A | B]), BREAKS),
    "both becomes either": (secured([A | B]), secured([A, B]), None),
    "a scheme is renamed": (by(BEARER), secured([B], b=BEARER | {"scheme": "Bearer"}), None),
    "a scheme changes under its name": (by(BEARER), by(BASIC), BREAKS),
    "an unused scheme changes": (secured([A], a=KEY, b=BASIC), secured([A], a=KEY, b=BEARER), None),
    "a scheme is reached by reference": (
        by(KEY),
        secured([A], a={"$ref": "#/components/securitySchemes/b"}, b=KEY),
        None,
    ),
    "a scheme is named by its URI": (
        by(KEY),
        secured([{"#/components/securitySchemes/b": []}], b=KEY),
        None,
    ),
    "a key's header changes case": (by(KEY), by(KEY | {"name": "x-key"}), None),
    "a key in the query changes case": (
        by(KEY | {"in": "query"}),
        by(KEY | {"in": "query", "name": "x-key"}),
        BREAKS,
    ),
    "a scope is needed": (by(oauth(MACHINE), "r"), by(oauth(MACHINE), "r", "w"), BREAKS),
    "a scope is no longer needed": (by(oauth(MACHINE), "r", "w"), by(oauth(MACHINE), "w"), None),
    "a flow comes": (by(oauth(MACHINE)), by(oauth(MACHINE, PERSON)), None),
    "a flow goes": (by(oauth(MACHINE, PERSON)), by(oauth(MACHINE)), BREAKS),
    "flows are split between schemes": (
        by(oauth(MACHINE, PERSON)),
        secured([A, B], a=oauth(PERSON), b=oauth(MACHINE)),
        None,
    ),
    "a refresh URL comes": (by(oauth(MACHINE)), by(oauth(MACHINE, refreshUrl="/r")), None),
    "a webhook gains credentials": (secured(make=hook), secured([A], make=hook), None),
    "a webhook loses credentials": (secured([A], make=hook), secured(make=hook), BREAKS),
    "a server comes": (served("https://x.example"), served("/v2", "https://x.example"), None),
    "a first server is named": (api(), served("https://x.example"), None),
    "a first server moves the root": (api(), served("/v2"), GONE),
    "the last server goes": (served("https://x.example"), api(), GONE),
    "a URL is respelled": (served("https://x.example/a"), served("HTTPS://X.example:443/a/"), None),
    "a URL's path changes case": (served("/a"), served("/A"), GONE),
    "http becomes https": (served("http://x.example"), served("https://x.example"), GONE),
    "a path overrides the server": (overridden(), overridden("https://y.example"), GONE),
    "an operation restores it": (overridden(), overridden("/b", "https://x.example"), None),
    "a URL gains a variable": (served("https://eu.example"), region("eu", "us"), None),
    "a variable is spelled out": (
        region("eu", "us"),
        served("https://eu.example", "https://us.example"),
        None,
    ),
    "a variable loses a value": (region("eu", "us"), region("eu"), GONE),
    "a variable prefers another value": (
        region("eu", "us"),
        region("eu", "us", default="us"),
        None,
    ),
    "a free variable is limited": (region(), region("eu"), GONE),
    "a free variable's default changes": (region(), region(default="us"), GONE),
    "a variable is renamed": (region(), served("https://{q}.example", q={"default": "eu"}), None),
    "a Swagger scheme comes": (hosted(), hosted(schemes=["http", "https"]), None),
    "a Swagger server is converted": (hosted(), served("https://x.example/v1/"), None),
    "one with no scheme is converted": (hosted(schemes=[]), served("https://x.example/v1"), None),
    "one with no host is converted": (hosted(host=None), served("/v1"), None),
    "one is converted wrongly": (hosted(), served("https://x.example"), GONE),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", PAIRS)
def test_pair(cli, name):
    assert_breaks(cli, *PAIRS[name])


def test_a_change_to_every_operation_is_told_once(cli):
    old, new = served("/v1"), served("/v2")
    for document in (old, new):
        document["paths"]["/lids"] = document["paths"]["/jars"]
    (change,) = diff(cli, old, new).changes
    assert (change["pointer"], change["entries"]) == ("/servers/0", ["POST /jars", "POST /lids"])

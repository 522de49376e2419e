"""The mock and the server that `generate` writes answer the derived requests alike."""

import importlib
import sys
from functools import partial

import pytest

from mocking import call, load_api, with_credentials
from samewise.conformance.derive.http.suite import derive_http
from samewise.oracle.http.messages import Request
from samewise.traffic.mock import app
from samewise.traffic.mock.sections import Sections
from toolkit import FIXTURES, FREIGHT

TEXT = {"type": "string"}
DONE = {"responses": {"204": {"description": ""}}}


def taking(where, schema=TEXT, name="v"):
    return {"parameters": [{"name": name, "in": where, "required": True, "schema": schema}]} | DONE


RIVALS = {
    "/a/{v}": {"get": taking("path", {"type": "integer"})},
    "/twin#one": {"get": taking("query", {"const": "one"})},
    "/{v}/b": {"put": taking("path"), "get": taking("path")},
    "/a/b": {"post": DONE},
    "/twin#two": {"get": taking("header")},
    "/a/{v}.json": {"get": taking("path", {"type": "boolean"})},
}
"""Paths that compete for requests, and would otherwise fall into different sections."""


@pytest.fixture
def compare(cli, tmp_path, monkeypatch):
    """Checks each derived request, with and without credentials, and gives each refusal status."""

    def run(path, section_size, edition=1):
        flags = "--lang=python", "--http=server", f"--edition={edition}", "--out=made"
        assert cli("generate", path, *flags).status == 0
        (package,) = (tmp_path / "made" / "python").glob("*/server.py")
        package.parent.rename(tmp_path / "whole_server")
        monkeypatch.syspath_prepend(tmp_path)
        server = importlib.import_module("whole_server.server")
        whole, api = server.create_app(server.Partial()), load_api(path, edition=edition)
        monkeypatch.setattr(app, "Sections", partial(Sections, size=section_size))
        mock, statuses = app.Mock(api, [].append), set()
        cases = [case.http for case in derive_http(api.wire, "it").cases]
        for case in (x for x in cases if isinstance(x.message, Request) and not x.is_webhook):
            routed = api.wire.routers[False].route(case.message)
            requests = {case.message}
            if not isinstance(routed, int):
                requests.add(with_credentials(case.message, routed.endpoint.operation))
            for request in requests:
                theirs, ours = call(whole, request), call(mock, request)
                statuses.add(theirs.status)
                if theirs.status == 501:
                    assert ours.status < 400, (request, ours)
                else:
                    assert (ours.status, ours.body) == (theirs.status, theirs.body), request
                    assert ours.headers == (*theirs.headers, ("vary", "Origin")), request
        return statuses - {501}

    yield run
    for name in [name for name in sys.modules if name.startswith("whole_server")]:
        del sys.modules[name]


def test_sections_route_as_the_whole_server_does(compare, saved):
    document = {"openapi": "3.1.0", "info": {"title": "t", "version": "1"}, "paths": RIVALS}
    assert compare(saved("rivals.json", document), section_size=1) == {400, 404, 405}


@pytest.mark.slow
def test_freight_is_refused_alike(compare):
    found = compare(FREIGHT / "api" / "openapi.yaml", section_size=4, edition=2)
    assert found >= {400, 401, 404, 405, 415, 422}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wire_bodies", "wire_parameters", "wire_swagger"])
def test_each_style_and_media_type_is_refused_alike(compare, name):
    assert 400 in compare(FIXTURES / "apis" / f"{name}.yaml", section_size=16)

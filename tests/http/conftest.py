import os

import pytest

from http_programs import CLIENTS, Programs
from toolkit import LANGUAGES


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "freight-programs"
    folder.mkdir(exist_ok=True)
    running = Programs(folder)
    yield running
    running.stop()


@pytest.fixture(params=LANGUAGES, ids="{}_server".format)
def freight_server(request, programs):
    """Each language's server, with the calls of earlier tests forgotten."""
    server = programs.server(request.param)
    server.calls()
    return server


@pytest.fixture(params=CLIENTS, ids="{}_client".format)
def freight_client(request, programs):
    return programs.client(request.param)

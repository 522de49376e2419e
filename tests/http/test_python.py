"""What only Python's clients and servers have: hooks, transports, threads and FastAPI."""

import asyncio
import contextlib
import importlib
import socket
import sys
import threading
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.testclient import TestClient

from http_programs import PATIENCE
from http_scenario import HERE
from toolkit import assert_strictly_clean, run, samewise, succeed

MODULES = ("api", "async_client", "client", "errors", "models", "server")


def generate(folder, name, *parts, only=()):
    flags = [*(f"--http={part}" for part in parts), *only]
    done = samewise("generate", HERE / name, "--lang=python", "--native", "--out", folder, *flags)
    assert done.status == 0, done.err
    return folder / "python"


@pytest.fixture(scope="module")
def lib(tmp_path_factory):
    folder = generate(tmp_path_factory.mktemp("http"), "python_library.yaml", "client", "server")
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("no_proxy", "127.0.0.1")
        own = {name: importlib.import_module(f"python_library.{name}") for name in MODULES}
        yield SimpleNamespace(folder=folder, **own)


@pytest.fixture(scope="module")
def uvicorn_site():
    """One uvicorn, whose app each test replaces."""
    site = SimpleNamespace(app=None)

    async def app(scope, receive, send):
        await site.app(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        site.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        yield site
        server.should_exit = True
        thread.join(PATIENCE)


@pytest.fixture
def serve(lib, uvicorn_site):
    def start(app=None, options=None, **handlers):
        uvicorn_site.app = app or lib.server.create_app(
            SimpleNamespace(**handlers), **options or {}
        )
        return uvicorn_site.url

    return start


@pytest.fixture
def echo(lib):
    def get_book(title, credentials):
        return lib.api.GetBook200(lib.models.Book(id=7, title=title))

    return get_book


def visitor(lib, url, **options):
    return lib.client.Client(url, credentials=lib.api.Credentials(visitor="v"), **options)


def test_importing_the_models_imports_nothing_of_http(lib):
    code = "import python_library, sys; print(*(m for m in sys.modules if 'http' in m))"
    assert succeed(sys.executable, "-S", "-c", code, cwd=lib.folder).strip() == ""


def test_fastapi_mounts_the_app_and_the_path_stays_encoded(lib, serve, echo):
    site = FastAPI()
    site.mount("/the shelf", lib.server.create_app(SimpleNamespace(get_book=echo), prefix="/v1"))
    url = serve(site)
    assert visitor(lib, f"{url}/the shelf/v1").get_book(title="a/b é").title == "a/b é"
    assert httpx.get(f"{url}/the shelf/books/a").status_code == 404


def test_each_kind_of_credential_reaches_the_hook_and_its_result_the_handler(lib, serve):
    api, seen = lib.api, []

    def authenticate(operation, credentials, scopes):
        seen.append((operation, credentials, scopes))
        return "ada"

    async def get_book(title, credentials):
        who = lib.server.current_request().principal
        return api.GetBook200(lib.models.Book(id=1, title=who))

    url = serve(options={"authenticate": authenticate}, get_book=get_book)
    member, staff = api.Credentials(member=api.Basic("é", "a:b")), {"desk": "1", "branch": "a b&"}
    for given in (member, api.Credentials(**staff), api.Credentials(desk="1", visitor="v=")):
        assert (
            lib.client.Client(url, credentials=lambda x=given: x).get_book(title="a").title == "ada"
        )
    assert seen == [
        ("GET /books/{title}", member, ("borrow",)),
        ("GET /books/{title}", api.Credentials(**staff), ()),
        ("GET /books/{title}", api.Credentials(visitor="v="), ()),
    ]
    assert repr(member) == "Credentials(member=***)"
    with pytest.raises(ValueError, match=r"^the credential visitor cannot be written in a header$"):
        lib.client.Client(url, credentials=api.Credentials(visitor="a;b")).get_book(title="a")


def test_the_hook_refuses_by_raising_or_by_returning_false(lib, echo):
    async def forbid(operation, credentials, scopes):
        raise lib.server.Refusal(403, "Not today.")

    def ask(hook):
        app = lib.server.create_app(SimpleNamespace(get_book=echo), authenticate=hook)
        with TestClient(app) as client:  # This runs the lifespan too.
            return client.get("/books/a", headers={"cookie": "pass=v"})

    forbidden, unknown = ask(forbid), ask(lambda *asked: False)
    assert (forbidden.status_code, forbidden.json()["detail"]) == (403, "Not today.")
    assert unknown.status_code == 401
    assert unknown.headers["www-authenticate"] == 'Basic realm="api", charset="UTF-8", ApiKey'


def test_a_request_that_meets_two_alternatives_is_judged_by_the_first_alone(lib, echo):
    seen = []
    app = lib.server.create_app(
        SimpleNamespace(get_book=echo), authenticate=lambda *asked: seen.append(asked[1:])
    )
    TestClient(app).get("/books/a", auth=("ada", "pw"), headers={"cookie": "pass=v"})
    assert seen == [(lib.api.Credentials(member=lib.api.Basic("ada", "pw")), ("borrow",))]


def test_hooks_hear_of_a_bad_reply_and_word_the_refusal(lib, serve):
    heard = []
    options = {
        "on_error": lambda operation, error: heard.append((operation, error.errors[0].path)),
        "on_refusal": lambda problem: ("text/plain", f"oops {problem.status}".encode()),
    }
    book = lib.models.Book(id=1, title="x" * 21)
    url = serve(options=options, get_book=lambda **given: lib.api.GetBook200(book))
    with pytest.raises(lib.errors.UnexpectedResponseError) as caught:
        visitor(lib, url).get_book(title="a")
    assert caught.value.response.content == b"oops 500"
    assert heard == [("GET /books/{title}", "/body/title")]


def test_an_operation_with_no_handler_is_501(lib):
    for base in (lib.server.Partial, lib.server.Server):
        client = TestClient(lib.server.create_app(type("Some", (base,), {})()))
        assert client.delete("/books/a", headers={"cookie": "pass=v"}).status_code == 501


def test_each_type_of_body_has_its_own_method(lib, serve):
    api, got = lib.api, []

    def keep(credentials, title, **given):
        got.append(given)
        return api.PutBook204()

    methods = [name for name in vars(lib.server.Server) if name.startswith("put_book")]
    assert methods == ["put_book", "put_book_with_multipart", "put_book_with_bytes"]
    client = visitor(lib, serve(**dict.fromkeys(methods, keep)))
    client.put_book(title="a")
    client.put_book(title="a", body=lib.models.Book(id=7, title="b"))
    client.put_book_with_multipart(title="a", scans=[b"\xff", api.File(b"", "../b.png", "a/b")])
    client.put_book_with_bytes(title="a", body=api.File(b"\0", content_type="image/png"))
    assert got == [
        {"body": None},
        {"body": lib.models.BookRequest(title="b")},
        {
            "scans": [
                api.File(b"\xff", "scans", "application/octet-stream"),
                api.File(b"", "b.png", "a/b"),
            ]
        },
        {"body": api.File(b"\0", None, "image/png")},
    ]
    with pytest.raises(ValueError, match=r"/body: .* \[contentType\]"):
        client.put_book_with_bytes(title="a", body=api.File(b"", content_type="text/plain"))


def test_a_large_body_in_each_direction(lib, serve):
    filler = {"filler": "x" * 300_000}

    def put_book(title, body, credentials):
        assert body.extras == filler
        return lib.api.PutBook204()

    book = lib.models.Book(id=1, title="a", extras=filler)
    url = serve(put_book=put_book, get_book=lambda **given: lib.api.GetBook200(book))
    client = lib.async_client.AsyncClient(url, credentials=lib.api.Credentials(visitor="v"))
    asyncio.run(client.put_book(title="a", body=book))
    assert asyncio.run(client.get_book(title="a")) == book


def test_a_call_chooses_the_media_type_and_a_transport_sees_it(lib, serve, echo):
    types = []

    def spy(request):
        response = lib.client.UrllibTransport()(request)
        types.append(dict(response.headers)["content-type"])
        return response

    client, form = (
        visitor(lib, serve(get_book=echo), transport=spy),
        "application/x-www-form-urlencoded",
    )
    for accept in (form, f"{form};q=0, text/html", None):
        assert client.get_book(title="a", options=lib.client.Options(accept=accept)).id == 7
    assert types == [form, "application/json", "application/json"]


def test_a_calls_own_header_stays_at_home_and_tls_is_never_left(lib):
    seen, places = [], iter(["https://127.0.0.1:8/b", "http://127.0.0.1:8/c"])

    def moved(request):
        seen.append({name for name, _ in request.headers} & {"x-pin", "range"})
        return lib.client.Response(307, [("Location", next(places))])

    options = lib.client.Options(headers={"X-Pin": "1", "Range": "bytes=1-"})
    with pytest.raises(lib.errors.UnexpectedResponseError):
        visitor(lib, "https://127.0.0.1:9", transport=moved).get_book(title="a", options=options)
    assert seen == [{"x-pin", "range"}, {"range"}]


def test_a_webhook_goes_to_the_very_url(lib, serve):
    got = []

    def returned(body):
        got.append((body.title, lib.server.current_request().scope["query_string"]))
        return lib.api.Returned204()

    url = serve(lib.server.create_webhook_app(SimpleNamespace(returned=returned)))
    lib.client.WebhookClient(f"{url}/returned?to=me").returned(
        body=lib.models.Book(id=1, title="a")
    )
    assert got == [("a", b"to=me")]


@pytest.fixture
def endless(lib):
    """A plain generator that gives one item, and then others only once it is released."""
    state = SimpleNamespace(released=threading.Event(), closed=threading.Event())

    def loans():
        try:
            yield 1
            while state.released.wait(PATIENCE):
                yield 2
        finally:
            state.closed.set()

    state.watch_loans = lambda: lib.api.WatchLoans200(loans())
    yield state
    state.released.set()


def test_httpx_as_a_transport(lib, serve, echo, endless):
    url = serve(get_book=echo, watch_loans=endless.watch_loans)
    with httpx.Client() as pool:
        client = visitor(lib, url, transport=lib.client.HttpxTransport(pool), idle_timeout=0.05)
        assert client.get_book(title="a/b:c").title == "a/b:c"
        with client.watch_loans() as loans, pytest.raises(lib.errors.TransportTimeoutError):
            list(loans)


@pytest.mark.parametrize("library", ["urllib", "httpx"])
def test_a_waiting_stream_blocks_neither_loop_and_can_be_cancelled(
    lib, serve, echo, endless, library
):
    url, module = serve(get_book=echo, watch_loans=endless.watch_loans), lib.async_client

    async def credentials():
        return lib.api.Credentials(visitor="v")

    async def main():
        async with httpx.AsyncClient() as pool:
            transport = module.AsyncHttpxTransport(pool) if library == "httpx" else None
            client = module.AsyncClient(url, credentials=credentials, transport=transport)
            loans = await client.watch_loans()
            assert await anext(loans) == 1
            waiting = asyncio.ensure_future(anext(loans))
            assert (await client.get_book(title="a")).title == "a"
            assert waiting.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await waiting
            endless.released.set()
            assert await asyncio.to_thread(endless.closed.wait, PATIENCE)

    asyncio.run(main())


def test_a_client_with_no_url_or_a_bad_one_says_so(lib):
    with pytest.raises(ValueError, match="give the client a base_url"):
        lib.client.Client().watch_loans()
    for url in ("127.0.0.1", "http://ada:hunter2@127.0.0.1"):
        with pytest.raises(ValueError, match=r"must start with http://.* no user$"):
            lib.client.Client(url)


MISUSE = """\
from .python_library import api, errors, models, server
from .python_library.client import Client

class Some(server.Partial):
    async def drop_book(self, *, title: str, credentials: api.Credentials) -> api.DropBookReply:
        return api.DropBook204()
    def watch_loans(self) -> api.WatchLoansReply:
        return api.WatchLoans200(n for n in range(3))

class Wrong(server.Partial):
    def drop_book(self, *, title: str, credentials: api.Credentials) -> api.PutBookReply:
        return api.DropBook204()  # error

def use(client: Client, error: errors.GetBookError) -> int:
    server.create_app(Some())
    server.create_app(Wrong())  # error
    server.create_app(object())  # error
    api.GetBook200("a book")  # error
    api.GetBook4XX({})  # error
    client.get_book(title=7)  # error
    error.reply.header  # error
    return client.get_book(title="a").id + next(client.watch_loans()) + error.reply.status
"""


@pytest.mark.slow
def test_the_output_passes_the_strict_checkers_and_misuse_does_not(tmp_path):
    generate(tmp_path, "python_names.yaml", "client", "server")
    folder = generate(tmp_path, "python_library.yaml", "client", "server")
    assert_strictly_clean("python", folder)
    (folder / "misuse.py").write_text(MISUSE)
    mypy = (sys.executable, "-m", "mypy", "--strict", "--config-file=", "--cache-dir=.mypy")
    printed = run(*mypy, "python", cwd=tmp_path).out.splitlines()
    wanted = {n for n, line in enumerate(MISUSE.splitlines(), 1) if line.endswith("# error")}
    assert {int(line.split(":")[1]) for line in printed if ": error:" in line} == wanted, printed


@pytest.mark.slow
@pytest.mark.parametrize(("part", "absent"), [("client", "_http_app"), ("server", "_http_calls")])
def test_a_package_has_only_the_part_that_it_asks_for(tmp_path, part, absent):
    folder = generate(tmp_path, "python_library.yaml", part, only=["--only=getBook"])
    assert not (folder / "python_library" / f"{absent}.py").exists()
    succeed(sys.executable, "-S", "-c", f"import python_library.{part}", cwd=folder)

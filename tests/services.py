"""Serves a function over loopback, and runs `conform --url` against it."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from samewise.support.json import dumps
from toolkit import samewise


@dataclass(frozen=True)
class Heard:
    """A request as the service got it. Its headers' names are in lower case."""

    method: str
    target: str
    headers: dict
    body: bytes

    @property
    def path(self):
        return self.target.partition("?")[0]

    @property
    def query(self):
        return dict(parse_qsl(self.target.partition("?")[2], keep_blank_values=True))


@dataclass
class Service:
    url: str
    heard: list = field(default_factory=list)


def reply(status, value=None, media="application/json", **headers):
    """A status, headers and a body. Bytes are sent as they are, and other values as JSON."""
    lines = {name.replace("_", "-"): line for name, line in headers.items()}
    if value is None:
        return status, lines, b""
    body = value if isinstance(value, bytes) else dumps(value).encode()
    return status, {"content-type": media} | lines, body


class _Handler(BaseHTTPRequestHandler):
    def _answer(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): line for name, line in self.headers.items()}
        heard = Heard(self.command, self.requestline.split(" ")[1], headers, body)
        self.server.service.heard.append(heard)
        try:
            answer = self.server.answer(heard)
        except Exception as error:
            answer = reply(500, repr(error).encode(), "text/plain")
        pieces = answer
        if isinstance(answer, tuple):
            status, lines, content = answer
            head = "".join(f"{name}: {line}\r\n" for name, line in lines.items())
            size = f"content-length: {len(content)}\r\n" * (status != 204)
            pieces = [f"HTTP/1.1 {status} X\r\n{head}{size}\r\n".encode() + content]
        with suppress(ConnectionError):
            for piece in pieces:
                self.wfile.write(piece)

    def __getattr__(self, name):
        if name.startswith("do_"):
            return self._answer
        raise AttributeError(name)


@contextmanager
def serving(answer, tls=None):
    """`answer` takes a Heard, and gives a `reply` or else the pieces of a raw response."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer = answer
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.service = Service(f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.service
        finally:
            server.shutdown()


@dataclass(frozen=True)
class Run:
    status: int
    report: dict

    @property
    def causes(self):
        """Each as its kind, its pointer and its keyword."""
        found = self.report["causes"]
        return {" ".join(filter(None, (c["kind"], c["pointer"], c["keyword"]))) for c in found}

    @property
    def operations(self):
        return {each["operation"]: each for each in self.report["operations"]}

    @property
    def unreached(self):
        return {name for name, each in self.operations.items() if not each["reached"]}

    @property
    def notes(self):
        return "\n".join(self.report["notes"])


def conform(api, url, *flags, cwd=None):
    done = samewise("conform", api, "--url", url, "--rate=9999", "--format=json", *flags, cwd=cwd)
    assert done.out, done.err
    return Run(done.status, json.loads(done.out))


def document(paths, **top):
    return {"openapi": "3.1.0", "info": {"title": "t", "version": "1"}, "paths": paths, **top}

"""Builds and drives the servers and clients that tests/http/README.md describes."""

import contextlib
import fcntl
import json
import os
import queue
import runpy
import socket
import subprocess
import tempfile
import threading
import uuid
from dataclasses import dataclass
from decimal import Decimal
from email.message import Message
from http.client import HTTPResponse

from http_scenario import DATA, HERE, write_project
from toolkit import LANGUAGES, require

PATIENCE = 25
"""Seconds to wait for what should come at once. It is less than a client's default timeout."""
TOKEN, KEY = "tok-s3cret", "key/s3cret"
ID = "3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b"
NO_PROXY = {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
CLIENTS = [*LANGUAGES, *(f"{name}-async" for name in ("python", "java") if name in LANGUAGES)]
EXPECTED = json.loads((HERE / "expected.json").read_bytes(), parse_float=Decimal)
"""For each operation: the client's N, what the handler gets, and what the client prints."""


def exact(text):
    """JSON whose numbers are not rounded."""
    return json.loads(text, parse_float=Decimal)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Message
    body: bytes


class Program:
    """A running program, whose output is read a line at a time."""

    def __init__(self, command, folder):
        self.folder = folder
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._process = subprocess.Popen(
            [str(part) for part in command],
            cwd=folder,
            env=os.environ | NO_PROXY,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self):
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")

    @property
    def is_running(self):
        return self._process.poll() is None

    def read(self):
        """The next line. A program that has none is stopped, since it would now be out of step."""
        with contextlib.suppress(queue.Empty):
            if line := self._lines.get(timeout=PATIENCE):
                return exact(line)
        self._log.seek(0)
        log = self._log.read()[-4000:].decode(errors="replace")
        self.stop()
        raise AssertionError(f"the program printed nothing more. Its log ends:\n{log}")

    def stop(self):
        self._process.kill()
        self._process.wait()
        self._process.stdin.close()
        self._log.close()


class Server(Program):
    def __init__(self, command, folder):
        super().__init__(command, folder)
        self.port = self.read()
        self.url = f"http://127.0.0.1:{self.port}"

    def calls(self):
        """What the handlers have got since this was last asked, less whatever is empty."""
        mark = str(uuid.uuid4())
        assert self.ask("DELETE", f"/shipments/{mark}").status == 204
        calls = []
        while mark not in str(got := self.read()):
            got["params"] = {name: it for name, it in (got.get("params") or {}).items() if it}
            if "op" in got:
                calls.append({name: it for name, it in got.items() if it})
        return calls

    @contextlib.contextmanager
    def exchange(self, method, target, headers=None, body=b""):
        """Sends these very bytes, and gives the response with its body unread.

        A header whose text is None is left out.
        """
        usual = {"Host": f"127.0.0.1:{self.port}", "Authorization": f"Bearer {TOKEN}"}
        if body:
            usual |= {"Content-Type": "application/json", "Content-Length": len(body)}
        given = (usual | (headers or {})).items()
        lines = "".join(f"{name}: {text}\r\n" for name, text in given if text is not None)
        with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
            # A server that refuses a request need not read the rest of it.
            with contextlib.suppress(ConnectionError):
                connection.sendall(f"{method} {target} HTTP/1.1\r\n{lines}\r\n".encode() + body)
            with HTTPResponse(connection, method=method) as response:
                response.begin()
                yield response

    def ask(self, *request, **options):
        with self.exchange(*request, **options) as response:
            return Answer(response.status, response.headers, response.read())

    def wait_for_end(self, first):
        """Returns once the stream that started at `first` has been let go."""
        while self.read() != {"ended": first}:
            pass


class Client(Program):
    def call(self, operation, url, number=1, timeout_ms=0, max_bytes=0):
        """The outcome, less its text, which is checked for secrets."""
        self._process.stdin.write(f"{operation} {url} {number} {timeout_ms} {max_bytes}\n".encode())
        self._process.stdin.flush()
        outcome = self.read()
        if "error" in outcome:
            text = outcome.pop("text")
            assert text.strip()
            assert "s3cret" not in text
            assert "hunter2" not in text
        return outcome


class Programs:
    """Builds each language once, and starts each program when it is first needed."""

    def __init__(self, folder):
        self._folder, self._running = folder, {}

    def _build(self, language):
        """Test workers share the folder, so the first to come builds for all."""
        require(language)
        project, note = self._folder / language, self._folder / f"{language}.json"
        with (self._folder / f"{language}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not project.exists():
                write_project(project, language)
                hook = runpy.run_path(str(HERE / "programs" / language / "build.py"))
                note.write_text(json.dumps(hook["build"](project), default=str))
        assert note.exists(), f"{language} failed to build, in an earlier test"
        return project, *json.loads(note.read_text())

    def _start(self, kind, command, project):
        key = tuple(command)
        if key not in self._running or not self._running[key].is_running:
            self._running[key] = kind(command, project)
        return self._running[key]

    def server(self, language):
        project, command, _ = self._build(language)
        return self._start(Server, [*command, DATA], project)

    def client(self, name):
        language, *mode = name.split("-")
        project, _, command = self._build(language)
        return self._start(Client, [*command, DATA, *mode], project)

    def stop(self):
        for program in self._running.values():
            program.stop()

"""Calls an ASGI app with no socket, and starts `samewise mock` on one."""

import asyncio
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

from samewise.oracle.http.messages import Response
from samewise.oracle.http.scalars import as_bytes, as_text
from samewise.schema.settings import ContractSpec, Settings
from samewise.traffic.api import Api


def load_api(path, **settings):
    return Api(ContractSpec("it", (path,), Settings(**settings)))


def call(app, request, chunks=None):
    """The app's response, or None if it sends none. `chunks` gives the body, and may end early."""
    path, _, query = map(as_bytes, request.target.partition("?"))
    headers = [(as_bytes(name.lower()), as_bytes(value)) for name, value in request.headers]
    scope = {"type": "http", "method": request.method, "path": as_text(path), "raw_path": path}
    sent = []

    async def receive():
        if chunks is None:
            return {"type": "http.request", "body": request.body}
        if (chunk := next(chunks, None)) is None:
            return {"type": "http.disconnect"}
        return {"type": "http.request", "body": chunk, "more_body": True}

    async def send(event):
        sent.append(event)

    asyncio.run(app(scope | {"query_string": query, "headers": headers}, receive, send))
    if not sent:
        return None
    lines = tuple((name.decode(), value.decode()) for name, value in sent[0]["headers"])
    return Response(sent[0]["status"], lines, b"".join(event["body"] for event in sent[1:]))


def with_credentials(request, operation):
    """The request, with a made-up credential for each scheme of the first alternative."""
    headers, target = list(request.headers), request.target
    for scheme in (each.scheme for way in operation.security.alternatives[:1] for each in way):
        if scheme.group == "query":
            if not re.search(f"[?&]{re.escape(scheme.key)}=[^&]", target):
                target += f"{'&' if '?' in target else '?'}{scheme.key}=k"
        elif scheme.group == "cookie":
            headers.append(("cookie", f"{scheme.key}=k"))
        else:
            name = scheme.key.lower() if scheme.group else "authorization"
            word = scheme.key if scheme.type == "http" else "Bearer"
            if name not in dict(headers) or not scheme.group:
                headers = [line for line in headers if line[0] != name]
                headers.append((name, f"{word} dTpw"))
    return replace(request, target=target, headers=tuple(headers))


@contextmanager
def running_mock(*arguments, **options):
    """The process and its first line."""
    command = [sys.executable, "-m", "samewise", "mock", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes | options) as process:
        try:
            yield process, process.stdout.readline()
        finally:
            process.kill()

"""Runs an ASGI app on uvicorn, until a signal stops it."""

import os
import signal
import socket
from collections.abc import Callable
from typing import Any

import uvicorn

from samewise.support.errors import SamewiseError

_SECONDS_TO_FINISH = 1


def serve(app: Any, host: str, port: int, announce: Callable[[str], None]) -> None:
    """`announce` gets the URL, once connections are accepted and signals are handled."""
    config = uvicorn.Config(
        app,
        http="h11",  # httptools refuses the methods that it has not heard of.
        ws="none",
        lifespan="off",
        interface="asgi3",
        log_level="critical",
        log_config=None,
        proxy_headers=False,
        server_header=False,  # The contract may declare these two.
        date_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    config.load()
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True

    # Uvicorn passes a signal on once it has stopped, which would otherwise end us in failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        announce(f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}")
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():  # To a socket, that would mean every address.
        raise SamewiseError("--host is empty", fix="name an address, or leave it out for loopback")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        why = os.strerror(number).lower() if number > 0 else "there is no such host"
        fix = "choose another with --port or --host; --port 0 picks a free port"
        raise SamewiseError(f"cannot listen on port {port} of {host!r}: {why}", fix=fix) from None
    # A response's head and body are written apart, and the second would wait for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

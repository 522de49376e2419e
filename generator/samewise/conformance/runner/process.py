"""Runs one port's process: exchanges lines, keeps the end of its stderr, and always stops it."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from samewise.oracle import text

_STDERR_KEPT = 2000
_LONGEST_LINE = 4 * text.MAX_BYTES
_GRACE_SECONDS = 0.25


class PortFault(Exception):
    """The port crashed, hung or broke the protocol, and has to be started again."""


class PortTimeout(PortFault):
    """The port did not reply in time."""


class Process(asyncio.SubprocessProtocol):
    """A port's process, as an asyncio protocol."""

    def __init__(self) -> None:
        self._transport: Any = None
        self._stdout = bytearray()
        self._searched = 0
        self._stderr = b""
        self._open_pipes = {1, 2}
        self._output_changed = asyncio.Event()
        self._exited = asyncio.Event()

    @classmethod
    async def start(cls, command: Sequence[str], folder: Path | None = None) -> Self:
        loop = asyncio.get_running_loop()
        try:
            # A session of its own, so that one signal reaches whatever the port starts in turn.
            _, process = await loop.subprocess_exec(
                cls, *command, start_new_session=True, cwd=folder
            )
        except OSError as error:
            raise PortFault(f"cannot start {command[0]}: {error.strerror}") from None
        return process

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == 2:
            self._stderr = (self._stderr + data)[-_STDERR_KEPT:]
        elif len(self._stdout) <= _LONGEST_LINE:
            self._stdout += data
            self._output_changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._open_pipes.discard(fd)
        self._output_changed.set()

    def process_exited(self) -> None:
        self._exited.set()
        # A child that it left behind would hold the pipes open.
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self.pipe_connection_lost, 1, None)

    def send(self, lines: bytes) -> None:
        stdin = self._transport.get_pipe_transport(0)
        if not stdin.is_closing():
            stdin.write(lines)

    async def line(self, seconds: float, mark: bytes = b"") -> bytes:
        """The rest of the next line of its stdout that starts with `mark`."""
        deadline = None
        while True:
            if self._stdout.find(b"\n", self._searched) < 0:
                deadline = deadline or asyncio.get_running_loop().time() + seconds
                try:
                    async with asyncio.timeout_at(deadline):
                        await self._await_line()
                except TimeoutError:
                    cause = f"no reply within {seconds:g} s (is each line flushed?)"
                    raise PortTimeout(cause + self._stderr_tail()) from None
            end = self._stdout.index(b"\n", self._searched)
            line, self._searched = bytes(self._stdout[:end]), 0
            del self._stdout[: end + 1]
            if line.startswith(mark):
                return line[len(mark) :]

    async def _await_line(self) -> None:
        while self._stdout.find(b"\n", self._searched) < 0:
            self._searched = len(self._stdout)
            if self._searched > _LONGEST_LINE:
                raise PortFault(f"it wrote {_LONGEST_LINE >> 20} MiB without ending the line")
            if 1 not in self._open_pipes:
                await self._wait_for_exit(_GRACE_SECONDS)
                raise PortFault(f"{self._how_it_ended()} before it replied{self._stderr_tail()}")
            self._output_changed.clear()
            await self._output_changed.wait()

    def _how_it_ended(self) -> str:
        status = self._transport.get_returncode()
        if status is None:
            return "it closed its stdout"
        return f"it exited with status {status}" if status >= 0 else f"it died of signal {-status}"

    def _stderr_tail(self) -> str:
        words = self._stderr.decode(errors="replace").strip()
        return f"; its stderr ends:\n{words}" if words else ""

    async def _wait_for_exit(self, seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._exited.wait(), seconds)
        return self._exited.is_set()

    async def finish(self, seconds: float) -> bool:
        """Closes the port's stdin, and returns whether it exits within `seconds`."""
        self._transport.get_pipe_transport(0).close()
        return await self._wait_for_exit(seconds)

    async def stop(self) -> None:
        """Terminates the port and all that it started, and kills them after a short wait."""
        try:
            self._signal(signal.SIGTERM)
            await self._wait_for_exit(_GRACE_SECONDS)
        finally:
            self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))
            await self._wait_for_exit(5)
            self._transport.close()

    def _signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._transport.kill()
            else:
                os.killpg(self._transport.get_pid(), number)

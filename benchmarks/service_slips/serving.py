"""Runs the freight service on loopback, with or without a slip, and counts its requests."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .slip import Slip

SOURCE = Path(__file__).parent / "freight"
PROJECT = Path(__file__).resolve().parents[2] / "examples" / "freight"
API = PROJECT / "api" / "openapi.yaml"
AUTHORIZATION = "Bearer synthetic-staging-token"


@dataclass(frozen=True)
class Service:
    url: str
    log: Path

    def requests(self) -> int:
        """Counts the requests in the service's own access log."""
        return len(re.findall(rb'(?m)^INFO: +127\.0\.0\.1:\d+ - "', self.log.read_bytes()))


@contextmanager
def serving(slip: Slip | None = None) -> Iterator[Service]:
    """Starts a copy of the service with fresh data, and stops it afterwards."""
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(SOURCE, Path(folder, "freight"))
        if slip:
            slip.plant(copy)
        log = Path(folder, "log")
        command = sys.executable, "-m", "uvicorn", "freight.app:app", "--port=0"
        with (
            log.open("wb") as output,
            subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as server,
        ):
            try:
                while not (started := re.search(r"running on (\S+) ", log.read_text())):
                    if server.poll() is not None:
                        raise RuntimeError(f"The service did not start:\n{log.read_text()}")
                    time.sleep(0.02)
                yield Service(f"{started[1]}/v1", log)
            finally:
                server.kill()

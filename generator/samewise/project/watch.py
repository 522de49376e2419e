"""Runs a job again whenever a file that it is made from changes."""

import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from samewise.frontends.sources import source_files
from samewise.project.config import Config
from samewise.support.errors import SamewiseError

_POLL_SECONDS = 0.2
_POLLS_BEFORE_RETRY = 10

Stamps = dict[Path, tuple[int, int, int]]


def watch(select: Callable[[], Config], run: Callable[[Config], object]) -> NoReturn:
    """Polls, since only a few known files matter, and that works on mounted volumes too."""
    files: list[Path] = []
    shown = None
    while True:
        before, problem = _stamps(files), None
        try:
            config = select()
            files = _inputs(config)
            before = _stamps(files)
            run(config)
        except (SamewiseError, OSError) as error:
            problem = f"error: {error}"
        sys.stdout.flush()
        if problem is None or problem != shown:
            print(
                problem or f"watching {len(before)} files and folders", file=sys.stderr, flush=True
            )
        shown, polls = problem, 0
        # The cure for an error may be a file that is not known yet, so a failed run is retried.
        while _stamps(files) == before and not (problem and polls == _POLLS_BEFORE_RETRY):
            time.sleep(_POLL_SECONDS)
            polls += 1


def _inputs(config: Config) -> list[Path]:
    files = [config.file] if config.file else []
    for spec in config.contracts:
        files += source_files(spec)
        for path in (*config.fixtures.get(spec.name, ()), *filter(None, [spec.templates])):
            files += [path, *path.rglob("*")]
    return files


def _stamps(files: Iterable[Path]) -> Stamps:
    stamps = {}
    for path in files:
        with suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps

"""Shows progress on stderr: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_LOG_SECONDS = 10


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Shows progress, and yields a function to call with the number of steps just done."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total or None)
            yield lambda steps: bar.advance(task, steps)
        return
    done, start = 0, time.monotonic()
    last = start

    def advance(steps: int) -> None:
        nonlocal done, last
        done += steps
        if time.monotonic() - last > _LOG_SECONDS:
            last = time.monotonic()
            print(f"{label}: {done:,} of {total:,}, {last - start:.0f} s", file=sys.stderr)

    yield advance

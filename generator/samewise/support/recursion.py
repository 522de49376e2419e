"""Gives recursive code a large stack, since schemas nest deeply and references deeper still."""

import functools
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_FRAMES = 100_000
_STACK_BYTES = 256 * 1024 * 1024
_THREAD = "samewise-deep"


def deep(function: Callable[P, T]) -> Callable[P, T]:
    """Run `function` on a thread with a large stack, unless the caller is already on one."""

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if threading.current_thread().name == _THREAD:
            return function(*args, **kwargs)
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(function(*args, **kwargs))
            except BaseException as error:
                outcome.set_exception(error)

        limit, size = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
        sys.setrecursionlimit(max(limit, _FRAMES))
        try:
            threading.Thread(target=run, name=_THREAD, daemon=True).start()
            return outcome.result()
        finally:
            threading.stack_size(size)
            sys.setrecursionlimit(limit)

    return call

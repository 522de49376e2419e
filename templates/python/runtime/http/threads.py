"""Keeps code that may block off the event loop."""

import asyncio
import contextvars
import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_BYTES_ON_THE_LOOP = 256 * 1024


async def decoded(size: int, function: Callable[..., T], *arguments: Any) -> T:
    """Calls a function that decodes `size` bytes: in the executor, if that may take long."""
    if size <= _MOST_BYTES_ON_THE_LOOP:
        return function(*arguments)
    return await asyncio.to_thread(function, *arguments)


async def invoke(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Awaits an `async def`, and runs any other function in the loop's executor."""
    if inspect.iscoroutinefunction(function):
        return await function(*args, **kwargs)
    result = await asyncio.to_thread(function, *args, **kwargs)
    return await result if inspect.isawaitable(result) else result


def in_thread(function: Callable[..., T], *arguments: Any) -> "asyncio.Future[T]":
    """For a wait that may be long, and so must not hold one of the executor's few threads."""
    outcome, context = Future[T](), contextvars.copy_context()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(context.run(function, *arguments))
            except BaseException as error:
                outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(outcome)

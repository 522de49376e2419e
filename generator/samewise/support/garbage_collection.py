"""Keeps Python's cycle collector from rescanning a great many objects that are all alive."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000


@contextmanager
def rare_collections() -> Iterator[None]:
    """Makes the cycle collector run far less often, inside the block or decorated function."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def no_collections() -> Iterator[None]:
    """Stops the cycle collector, for a stage that keeps nearly all that it makes."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def sparing_the_living() -> Iterator[None]:
    """Keeps all that exists now from being scanned, or collected, until the block ends."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()

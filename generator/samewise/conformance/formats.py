"""Holds suite files to their schema in schemas/formats."""

import functools
from typing import Any

from samewise.resources import SCHEMAS
from samewise.schema.bundle import load
from samewise.schema.json import Json, split_pointer
from samewise.schema.settings import Settings
from samewise.schema.validator import Validator


@functools.cache
def _validator(name: str) -> Validator:
    return Validator(load([SCHEMAS / "formats" / f"{name}.schema.json"], Settings()))


def first_fault(name: str, value: Json) -> tuple[str, str, Json] | None:
    """The pointer, keyword and value of the first place where `value` breaks the named format."""
    validator = _validator(name)
    for pointer, keyword in validator.errors(validator.bundle.roots[0], value):
        found: Any = value
        for step in split_pointer(pointer):
            found = found[int(step) if isinstance(found, list) else step]
        return pointer, keyword, found
    return None

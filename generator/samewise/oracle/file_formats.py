"""Holds suite files to their schema in schemas/formats."""

import functools

from samewise.frontends.loading import load
from samewise.oracle.validator import Validator
from samewise.schema.settings import Settings
from samewise.support.json import Json, split_pointer, value_at
from samewise.support.resources import SCHEMAS


@functools.cache
def _validator(name: str) -> Validator:
    return Validator(load([SCHEMAS / "formats" / f"{name}.schema.json"], Settings()))


def first_fault(name: str, value: Json) -> tuple[str, str, Json] | None:
    """The pointer, keyword and value of the first place where `value` breaks the named format."""
    validator = _validator(name)
    for pointer, keyword in validator.errors(validator.bundle.roots[0], value):
        return pointer, keyword, value_at(value, split_pointer(pointer))
    return None

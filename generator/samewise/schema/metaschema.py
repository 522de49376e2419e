"""Holds a schema to its draft's metaschema."""

import difflib
import functools
import reprlib
from typing import Any

from samewise.schema.dialects import Dialect
from samewise.schema.json import join_pointer
from samewise.schema.reading import Source

_TYPES = ("null", "boolean", "integer", "number", "string", "array", "object")
_ANNOTATIONS = (["title"], ["description"], ["examples"], ["$comment"], ["deprecated"])


@functools.cache
def _validator(uri: str) -> Any:
    from jsonschema.validators import validator_for

    draft = validator_for({"$schema": uri})
    return draft(draft.META_SCHEMA)


def check_schema(schema: Any, dialect: Dialect, source: Source, pointer: str) -> None:
    errors = _validator(dialect.uri).iter_errors(schema)
    if pointer:
        # We look further than the metaschema does, so only what changes a verdict counts there.
        errors = (e for e in errors if list(e.absolute_schema_path)[-2:-1] not in _ANNOTATIONS)
    error = next(errors, None)
    if error is None:
        return
    while error.context:  # The deepest miss among the metaschema's alternatives says most.
        error = max(error.context, key=lambda e: (len(e.absolute_path), e.validator != "type"))
    message = error.message.replace(repr(error.instance), reprlib.repr(error.instance))
    fix = f"correct it, or set $schema if the file is not draft {dialect.name}"
    if "type" in list(error.absolute_path)[-2:] and isinstance(error.instance, str):
        for near in difflib.get_close_matches(error.instance.lower(), _TYPES, 1, 0.5):
            fix = f"did you mean {near!r}?"
    place = join_pointer(pointer, *error.absolute_path)
    raise source.error(place, f"not a valid schema: {message}", fix)

"""Holds a schema to its draft's metaschema."""

import difflib
import functools
import reprlib
from typing import Any

from samewise.schema.dialects import Dialect, standard_dialect
from samewise.schema.keywords import TYPES
from samewise.schema.subschemas import DEFINITIONS
from samewise.schema.text.reading import Source
from samewise.support.json import join_pointer

_ANNOTATIONS = ("title", "description", "examples", "$comment", "readOnly", "writeOnly")


@functools.cache
def _validator(uri: str, *, lenient: bool) -> Any:
    from jsonschema.validators import validator_for

    draft = validator_for({"$schema": uri})
    meta: Any = draft.META_SCHEMA
    if lenient:
        meta = meta | {"properties": meta["properties"] | dict.fromkeys(_ANNOTATIONS, True)}
    return draft(meta)


def _without_other_drafts(schema: Any, dialect: Dialect, source: Source, pointer: str) -> Any:
    """A bundled definition that has its own identifier and draft answers to that draft alone."""
    for keyword in DEFINITIONS if isinstance(schema, dict) else ():
        for name, inner in schema[keyword].items() if type(schema.get(keyword)) is dict else ():
            is_resource = isinstance(inner, dict) and ("$id" in inner or "id" in inner)
            own = standard_dialect(str(inner.get("$schema"))) if is_resource else None
            if own and own.uri != dialect.uri:
                check_schema(inner, own, source, join_pointer(pointer, keyword, name))
                schema = schema | {keyword: schema[keyword] | {name: {}}}
    return schema


def check_schema(schema: Any, dialect: Dialect, source: Source, pointer: str) -> None:
    """Refuses a schema that its metaschema does not allow, with the line and a fix."""
    schema = _without_other_drafts(schema, dialect, source, pointer)
    # Below the top we look further than the metaschema does, so only what decides a verdict counts.
    error = next(_validator(dialect.uri, lenient=bool(pointer)).iter_errors(schema), None)
    if error is None:
        return
    while error.context:  # The deepest miss among the metaschema's alternatives says most.
        error = max(error.context, key=lambda e: (len(e.absolute_path), e.validator != "type"))
    message = error.message.replace(repr(error.instance), reprlib.repr(error.instance))
    fix = f"correct it, or set $schema if the file is not draft {dialect.name}"
    if "type" in list(error.absolute_path)[-2:] and isinstance(error.instance, str):
        for near in difflib.get_close_matches(error.instance.lower(), TYPES, 1, 0.5):
            fix = f"did you mean {near!r}?"
    if "type" in list(error.absolute_path)[-2:] and error.instance is None:
        fix = 'put "null" in quotes'
    place = join_pointer(pointer, *error.absolute_path)
    raise source.error(place, f"not a valid schema: {message}", fix)

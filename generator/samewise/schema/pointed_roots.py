"""Makes a root of the schema that `FILE#/json/pointer` names."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from samewise.schema import recognition
from samewise.schema.dialects import DIALECTS, Dialect
from samewise.schema.settings import DialectName
from samewise.schema.text.reading import Source, parse, read_source
from samewise.schema.titles import name_from_title
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer, split_pointer, value_at

_CRD_SCHEMA = "openAPIV3Schema"
_FAR_REACHING = ("schemaFormat", "discriminator")
"""With these, the rest of an AsyncAPI document may bear on what one of its schemas means."""


def pointed_root(
    source: Source, whole: Any, pointer: str, usual: DialectName
) -> tuple[Any, Dialect]:
    """The root's contents, and its dialect unless it states one.

    A schema that a tool definition or the like carries is a document of its own, so `#` means
    that schema. A part of a larger schema or API needs the rest of its file, so the root is then
    a reference to it.
    """
    value = _value_at(source, whole, pointer)
    is_events = recognition.is_asyncapi(whole)
    if is_events and isinstance(value, dict) and {"schemaFormat", "schema"} <= value.keys():
        value = value["schema"]
    own = {k: v for k, v in value.items() if k[:2] != "x-"} if isinstance(value, dict) else value
    if recognition.is_no_schema(own):
        raise recognition.refusal(source, value, pointer)
    dialect = DIALECTS["7" if is_events else usual]
    if _CRD_SCHEMA in split_pointer(pointer):
        dialect = replace(DIALECTS["4"], keywords=DIALECTS["6"].keywords, openapi="3.0")
    if is_events and _is_self_contained(value) and not any(map(source.text.count, _FAR_REACHING)):
        return value, dialect
    if recognition.is_api(whole):
        dialect = replace(dialect, openapi="3.1")  # So that the API's front end reads the root.
    elif recognition.is_no_schema(whole) and _is_self_contained(value):
        return value, dialect
    reference = f"{quote(Path(source.name).name)}#{quote(pointer, safe='/$~')}"
    title = {"title": own["title"]} if isinstance(own, dict) and _title_of(own) else {}
    return {"$ref": reference, **title}, dialect


def title_at(file: Path, pointer: str) -> str | None:
    """The name that the schema's title gives it. A fault in the file is reported on loading."""
    with suppress(SamewiseError, OSError):
        source = read_source(file)
        return _title_of(_value_at(source, parse(source), pointer))
    return None


def _title_of(schema: Any) -> str | None:
    return name_from_title(schema.get("title")) if isinstance(schema, dict) else None


def _value_at(source: Source, whole: Any, pointer: str) -> Any:
    value, reached = whole, ""
    for step in split_pointer(pointer):
        is_index = isinstance(value, list) and step.isdecimal()
        try:
            value = value_at(value if is_index or isinstance(value, dict) else {}, [step])
        except (LookupError, ValueError):
            fix = recognition.how_to_name(source.name, value, reached)
            fix = fix or recognition.how_to_name(source.name, whole)
            raise SamewiseError(
                f"#{pointer} points at nothing", file=source.name, fix=fix
            ) from None
        reached = join_pointer(reached, step)
    return value


def _is_self_contained(schema: Any) -> bool:
    """Whether each pointer that a reference in it gives starts at one of its own members."""
    pointers = (text[1:] for text in _references(schema) if text.startswith("#/"))
    return all(split_pointer(unquote(pointer))[0] in schema for pointer in pointers)


def _references(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("$ref"), str):
        yield value["$ref"]
    members = value.values() if isinstance(value, dict) else ()
    for inner in value if isinstance(value, list) else members:
        yield from _references(inner)

"""Tells a schema from the other JSON and YAML that people have, and finds schemas inside those.

JSON Schema reads any object as a schema, and one with no keyword accepts everything. To judge
documents by such a file would be to call them valid without having checked anything.
"""

import difflib
import shlex
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote

from samewise.schema.keywords import ASSERTING, KNOWN, TYPES, near_miss
from samewise.schema.nodes import Place
from samewise.schema.text.reading import Source
from samewise.support.errors import SamewiseError
from samewise.support.json import join_pointer

DATA_FILE = "a data file"
_MOST_LISTED = 8
_TELLING = {
    **dict.fromkeys(("properties", "$defs", "definitions", "patternProperties"), dict),
    **dict.fromkeys(("allOf", "anyOf", "oneOf", "enum"), list),
    **dict.fromkeys(("$ref", "$id"), str),
}
_FORMATS = ("date", "time", "duration", "uuid", "email", "hostname", "ipv", "uri", "int", "uint")
_TOOL_SCHEMAS = ("inputSchema", "input_schema", "outputSchema", "parameters")
_KINDS_BY_MEMBER = {
    "asyncapi": "an AsyncAPI document, with no version",
    "openrpc": "an OpenRPC document",
    "arazzo": "an Arazzo document",
    "overlay": "an OpenAPI overlay",
    "discoveryVersion": "a Google discovery document",
}


def is_no_schema(value: Any) -> bool:
    """Whether it names no draft, asserts and defines nothing, and has members of no draft."""
    if not isinstance(value, dict):
        return not isinstance(value, bool)
    if names_a_draft(value) or value.keys() <= KNOWN:
        return False
    return not any(_asserts(keyword, argument) for keyword, argument in value.items())


def is_api(value: Any) -> bool:
    """Whether it is an OpenAPI or AsyncAPI document, and so a contract although it is no schema."""
    return is_openapi(value) or is_asyncapi(value)


def is_openapi(value: Any) -> bool:
    """Whether it states an OpenAPI version."""
    return type(value) is dict and _is_version(value.get("openapi", value.get("swagger")))


def is_asyncapi(value: Any) -> bool:
    """Whether it states an AsyncAPI version."""
    return type(value) is dict and _is_version(value.get("asyncapi"))


def _is_version(stated: Any) -> bool:
    return isinstance(stated, str | float | int) and not isinstance(stated, bool)


def names_a_draft(value: dict[str, Any]) -> bool:
    """Whether its `$schema` is a draft of JSON Schema. A document's names its own schema."""
    return "//json-schema.org/" in str(value.get("$schema"))


def _asserts(keyword: str, argument: Any) -> bool:
    """Data has members called `type`, `format`, `items` and `dependencies` as well."""
    match keyword, argument:
        case "type", str():
            return bool(difflib.get_close_matches(argument.lower(), TYPES, 1, 0.75))
        case "format", _:
            return str(argument).startswith(_FORMATS)
        case "items", list():
            return not any(map(is_no_schema, argument))
        case "dependencies", dict():
            return not any(isinstance(needed, str) for needed in argument.values())
        case _:
            return keyword in ASSERTING


def is_surely_schema(value: Any) -> bool:
    """Whether it shows itself to be a schema, for picking schemas out from among other values."""
    if not isinstance(value, dict):
        return False
    if isinstance(value.get("$schema"), str):
        return names_a_draft(value)
    types = value.get("type")
    if types is not None:
        return all(name in TYPES for name in (types if isinstance(types, list) else [types]))
    return any(isinstance(value.get(keyword), kind) for keyword, kind in _TELLING.items())


def kind_of(value: Any) -> str:
    """What a value that is no schema looks like, as a phrase."""
    if isinstance(value, dict) and value.keys() & {"tools", "functions"}:
        value = value.get("tools", value.get("functions"))
    if isinstance(value, list) and value and all(map(_is_tool, value)):
        return "a list of tool definitions"
    if not isinstance(value, dict):
        return DATA_FILE
    if member := next((name for name in _KINDS_BY_MEMBER if name in value), None):
        return _KINDS_BY_MEMBER[member]
    if value.get("kind") == "CustomResourceDefinition":
        return "a Kubernetes CRD (CustomResourceDefinition)"
    if _is_tool(value):
        return "a tool definition"
    if value.get("type") == "record" and "fields" in value:
        return "an Avro schema"
    if any(isinstance(value.get(part), dict) for part in ("components", "paths")):
        return "a part of an OpenAPI document, with no `openapi` version"
    if value and all(map(is_surely_schema, value.values())):
        return "a table of schemas"
    return DATA_FILE


def _is_tool(value: Any) -> bool:
    tool = value.get("function", value) if isinstance(value, dict) else None
    if not isinstance(tool, dict) or "name" not in tool:
        return False
    return any(is_surely_schema(tool.get(key)) for key in _TOOL_SCHEMAS)


def schemas_inside(value: Any, pointer: str = "") -> Iterator[str]:
    """The pointers of the outermost schemas below a value. A bare reference is left out."""
    members = value.items() if isinstance(value, dict) else ()
    for step, inner in enumerate(value) if isinstance(value, list) else members:
        if not is_surely_schema(inner):
            yield from schemas_inside(inner, join_pointer(pointer, step))
        elif inner.keys() != {"$ref"}:
            yield join_pointer(pointer, step)


def how_to_name(file: str, value: Any, pointer: str = "") -> str | None:
    """The fix that lists the schemas inside a value, each as an argument; None if it has none."""
    found = list(islice(schemas_inside(value, pointer), _MOST_LISTED + 1))
    escaped = (each.replace("%", quote("%")) for each in found[:_MOST_LISTED])
    listed = [shlex.quote(f"{file}#{each}").strip() for each in escaped]
    listed += ["and more"] if len(found) > _MOST_LISTED else []
    return "\n    ".join(["name a schema inside it:", *listed]) if found else None


def require_schema(top: Place) -> None:
    """Refuses a whole file that is used as a schema, and is none."""
    if is_no_schema(top.value):
        raise refusal(top.document.source, top.value)


def refusal(source: Source, value: Any, pointer: str = "") -> SamewiseError:
    """The error for a value that is no schema: what it looks like, and what to name instead."""
    cause = f"this is not a schema; it looks like {kind_of(value)}"
    typos = (near_miss(key) for key in (value if isinstance(value, dict) else ()))
    meant = next((keyword for keyword in typos if keyword in ASSERTING), None)
    fix = how_to_name(source.name, value, source.prefix + pointer)
    fix = fix or "name the schema that describes it; if it is a schema, give it a `$schema`"
    if meant and kind_of(value) == DATA_FILE:
        fix = f"if it is a schema, did you mean `{meant}`? Otherwise, {fix.partition('; if')[0]}"
    if not source.prefix + pointer:
        return SamewiseError(cause, file=source.name, fix=fix)
    return source.error(pointer, cause, fix)

"""Finds the subschemas written inside a schema."""

from collections.abc import Iterator
from typing import Any

from samewise.schema.dialects import Dialect

DEFINITIONS = ("$defs", "definitions")
COMPONENTS = ("components", "schemas")
_BY_NAME = ("properties", "patternProperties", "dependentSchemas", "dependencies")
_DIRECT = frozenset(
    {
        *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
        *("prefixItems", "items", "additionalItems", "contains", "unevaluatedItems"),
        *("additionalProperties", "propertyNames", "unevaluatedProperties"),
    }
)


def subschemas(
    schema: Any, dialect: Dialect
) -> Iterator[tuple[tuple[str | int, ...], dict[str, Any]]]:
    """Each object subschema directly inside `schema`, with the steps that lead to it."""
    if not isinstance(schema, dict):
        return
    for keyword, value in schema.items():
        found: list[tuple[tuple[str | int, ...], Any]] = []
        if keyword in DEFINITIONS or (keyword in _BY_NAME and keyword in dialect.keywords):
            if isinstance(value, dict):
                found = [((keyword, name), child) for name, child in value.items()]
        elif keyword == COMPONENTS[0] and dialect.openapi and "openapi" in schema:
            found = [((*COMPONENTS, name), child) for name, child in value["schemas"].items()]
        elif keyword in _DIRECT and keyword in dialect.keywords:
            if isinstance(value, list):
                found = [((keyword, index), child) for index, child in enumerate(value)]
            else:
                found = [((keyword,), value)]
        yield from ((steps, child) for steps, child in found if isinstance(child, dict))

"""Finds the subschemas written inside a schema."""

from collections.abc import Callable, Iterator
from copy import copy
from typing import Any

from samewise.schema.dialects import Dialect
from samewise.support.json import join_pointer

DEFINITIONS = ("$defs", "definitions")
COMPONENTS = ("components", "schemas")
REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
BY_NAME = ("properties", "patternProperties", "dependentSchemas", "dependencies")
"""The keywords that hold a subschema under each of their keys."""
DIRECT = frozenset(
    {
        *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
        *("prefixItems", "items", "additionalItems", "contains", "unevaluatedItems"),
        *("additionalProperties", "propertyNames", "unevaluatedProperties"),
    }
)
"""The keywords that hold one subschema, or a list of them."""
HOLDING = DIRECT.union(BY_NAME, DEFINITIONS)
"""Every keyword that holds subschemas."""

Steps = tuple[str | int, ...]


def held_by(keyword: str, argument: Any) -> list[tuple[Steps, Any]]:
    """The subschemas in one keyword's argument, each with the steps from the keyword's schema."""
    found: list[tuple[Steps, Any]] = []
    if keyword in DIRECT and isinstance(argument, list):
        found = [((keyword, index), child) for index, child in enumerate(argument)]
    elif keyword in DIRECT:
        found = [((keyword,), argument)]
    elif (keyword in BY_NAME or keyword in DEFINITIONS) and isinstance(argument, dict):
        found = [((keyword, name), child) for name, child in argument.items()]
    return [(steps, child) for steps, child in found if isinstance(child, (dict, bool))]


def subschemas(schema: Any, dialect: Dialect) -> Iterator[tuple[Steps, dict[str, Any]]]:
    """Each object subschema directly inside `schema`, with the steps that lead to it."""
    if not isinstance(schema, dict):
        return
    for keyword, value in schema.items():
        if keyword in HOLDING and (keyword in DEFINITIONS or keyword in dialect.keywords):
            yield from (pair for pair in held_by(keyword, value) if isinstance(pair[1], dict))


def mapped(
    schema: dict[str, Any],
    dialect: Dialect,
    pointer: str,
    change: Callable[[dict[str, Any], str], dict[str, Any]],
) -> dict[str, Any]:
    """A copy in which `change` has been given each subschema and its pointer, innermost first."""
    own: dict[Any, Any] = dict(schema)
    for (keyword, *step), inner in subschemas(schema, dialect):
        inner = mapped(inner, dialect, join_pointer(pointer, keyword, *step), change)
        if not step:
            own[keyword] = inner
            continue
        if own[keyword] is schema[str(keyword)]:
            own[keyword] = copy(own[keyword])
        own[keyword][step[0]] = inner
    return change(own, pointer)

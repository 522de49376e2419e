"""Reads `properties` as `type: object`, and `items` as `type: array`, where no type is stated."""

from typing import Any

_HINTS = {"object": ("properties",), "array": ("items", "prefixItems")}


def with_implied_type(schema: dict[str, Any]) -> dict[str, Any]:
    implied = [name for name, keywords in _HINTS.items() if any(k in schema for k in keywords)]
    if not implied or "type" in schema:
        return schema
    return schema | {"type": implied[0] if len(implied) == 1 else implied}

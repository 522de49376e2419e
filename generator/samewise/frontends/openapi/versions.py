"""The versions of OpenAPI that are read."""

from typing import Any

from samewise.schema.recognition import is_openapi

VERSIONS = ("2.0", "3.0", "3.1", "3.2")


def version_of(contents: Any) -> str | None:
    """The version that a file states, if it is an OpenAPI document."""
    if not is_openapi(contents):
        return None
    return f"{contents.get('openapi', contents.get('swagger'))}.0"[:3]

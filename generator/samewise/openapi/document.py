"""Reads an OpenAPI document as JSON Schema, keeping every schema at its own pointer."""

from dataclasses import replace
from typing import Any
from urllib.parse import quote

from samewise.schema.dialects import DIALECTS, Dialect, standard_dialect
from samewise.schema.reading import Source
from samewise.schema.subschemas import COMPONENTS, subschemas
from samewise.support.json import join_pointer


def is_document(contents: dict[str, Any]) -> bool:
    return isinstance(contents.get("openapi", contents.get("swagger")), str | float)


def as_schema(document: dict[str, Any], source: Source) -> tuple[dict[str, Any], Dialect]:
    """A root that accepts what any of the document's component schemas accepts."""
    version = str(document.get("openapi", document.get("swagger")))[:3]
    if version not in ("3.0", "3.1"):
        cause = f"OpenAPI {version} is not supported"
        raise source.error("/openapi", cause, "convert it to OpenAPI 3.0 or 3.1")
    components = document.get("components")
    schemas = components.get("schemas") if isinstance(components, dict) else None
    if not isinstance(schemas, dict) or not schemas:
        raise source.error("/components", "there is no components.schemas to generate from")
    if version == "3.0":
        # Draft 4's rules, and the two later keywords that 3.0 documents use regardless.
        dialect = replace(DIALECTS["4"], keywords=DIALECTS["6"].keywords)
    else:
        dialect = standard_dialect(str(document.get("jsonSchemaDialect"))) or DIALECTS["2020-12"]
    root: dict[str, Any] = {"openapi": version, "components": components}
    root["paths"] = document.get("paths")
    root["anyOf"] = [{"$ref": reference_to(name)} for name in sorted(schemas)]
    return root, replace(dialect, openapi=version)


def translate(schema: Any, dialect: Dialect) -> None:
    """Rewrite 3.0's `nullable`, here and below, as standard keywords."""
    if not isinstance(schema, dict):
        return
    for _, child in list(subschemas(schema, dialect)):
        translate(child, dialect)
    if dialect.openapi == "3.0":
        if schema.get("required") == []:
            del schema["required"]
        if schema.pop("nullable", False) is True:
            _admit_null(schema)


def reference_to(name: str) -> str:
    return "#" + quote(join_pointer("", *COMPONENTS, name))


def _admit_null(schema: dict[str, Any]) -> None:
    combined: list[str] = [key for key in ("$ref", "allOf", "anyOf", "oneOf") if key in schema]
    if isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
    if combined:
        combined += ["discriminator"] if "discriminator" in schema else []
        schema["anyOf"] = [{key: schema.pop(key) for key in combined}, {"type": "null"}]

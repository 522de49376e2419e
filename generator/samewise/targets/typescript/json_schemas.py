"""Prints json-schemas.ts, from which a codec's Standard Schema makes its `jsonSchema`.

Each type's schema is a function, so that a bundler keeps only those that a codec reaches.
"""

import re

from samewise.ir.contract import Contract
from samewise.ir.json_schemas import json_schemas
from samewise.support.json import dumps

NAMESPACE = "jsonSchemas"
"""What codec.ts calls the module."""


def source_name(type_name: str) -> str:
    """The function that gives a type's schema."""
    return f"of{type_name}"


def printed(contract: Contract) -> list[str]:
    """The declarations of json-schemas.ts."""
    schemas = json_schemas(contract, {entry.name: entry.check for entry in contract.entries})
    found = []
    for name, schema in sorted(schemas.items()):
        text = dumps(schema, separators=(",", ":"))
        referred = dict.fromkeys(re.findall(r'"\$ref":"#/\$defs/(\w+)"', text))
        quoted = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
        parts = [dumps(name), quoted, *(source_name(each) for each in referred if each in schemas)]
        head = f"export const {source_name(name)}: JsonSchemaSource = () =>"
        found.append(f"{head}\n  [{', '.join(parts)}];")
    return found

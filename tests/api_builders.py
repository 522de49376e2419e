"""Builds small OpenAPI documents, and runs `diff` on two of them."""

import json
import re
from pathlib import Path

from toolkit import ROOT, write_json

TEXT, SHORT = {"type": "string"}, {"type": "string", "maxLength": 2}
COUNT, LIST = {"type": "integer"}, {"type": "array", "items": {"type": "string"}}
JAR = {"$ref": "#/components/schemas/Jar"}
JSON, FORM, MULTIPART = (
    "application/json",
    "application/x-www-form-urlencoded",
    "multipart/form-data",
)
EMPTY = {"description": ""}
_INFO = {"title": "t", "version": "1"}


def record(*required, **members):
    return {"type": "object", "properties": members} | (
        {"required": [*required]} if required else {}
    )


def body(schema, media=JSON, **more):
    return {"description": "", "content": {media: {"schema": schema}}, **more}


def api(path="/jars", holder="paths", jar=None, top=None, version="3.2.0", **operation):
    operation = {"responses": {"204": EMPTY}} | operation
    components = {"schemas": {"Jar": jar or {}}} | (top or {}).get("components", {})
    document = {"openapi": version, "info": _INFO, holder: {path: {"post": operation}}}
    return document | (top or {}) | {"components": components}


def swagger(path="/jars", top=None, **operation):
    operation = {"responses": {"204": EMPTY}} | operation
    return {"swagger": "2.0", "info": _INFO, "paths": {path: {"post": operation}}} | (top or {})


def hook(**operation):
    return api("jarred", "webhooks", **operation)


def sends(schema, **more):
    return api(requestBody=body(schema, **more))


def gives(**responses):
    return api(responses={status.strip("_"): each for status, each in responses.items()})


def own_fields(schema):
    """The members that a definition names, wherever in its applicators it does."""
    yield from schema.get("properties", ())
    inner = [schema[word] for word in ("then", "else") if word in schema]
    inner += (each for word in ("allOf", "anyOf", "oneOf") for each in schema.get(word, ()))
    for holder in schema.get("dependentSchemas", {}).values():
        inner += [holder, *holder.get("$defs", {}).values()]
    yield from (field for each in inner for field in own_fields(each))


def uncompared_fields(heading):
    """Each object and field in the table under a heading of docs/diff.md."""
    page = (ROOT / "docs" / "diff.md").read_text("utf-8")
    table = page.partition(f"## {heading}")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| ([\w ]+) \| (`.+?) \|", table)
    return {(name, field) for name, fields in rows for field in re.findall("`(.+?)`", fields)}


def edited(sample, edits):
    """A copy of a sample's document, with a new value at each path. None takes a field away.

    A path has dots between its steps, and may start with one of the sample's `places`.
    """
    document = json.loads(json.dumps(sample["document"]))
    for path, value in edits:
        head, *rest = path.split(".")
        *steps, last = *filter(None, sample["places"].get(head, head).split(".")), *rest
        holder = document
        for step in steps:
            holder = holder[int(step) if isinstance(holder, list) else step]
        if value is None:
            del holder[last]
        else:
            holder[last] = json.loads(json.dumps(value))
    return document


def diff(cli, old, new, *flags):
    files = write_json(Path("v1.json"), old), write_json(Path("v2.json"), new)
    return cli("diff", *files, "--format=json", *flags)


def assert_breaks(cli, old, new, wanted, *flags):
    """The gate fails with just these ids, given in one string, or passes if there are none."""
    done = diff(cli, old, new, *flags)
    assert done.err == ""
    found = sorted(change["id"] for change in done.changes if change["breaking"])
    assert (done.status, found) == (int(bool(wanted)), sorted((wanted or "").split()))

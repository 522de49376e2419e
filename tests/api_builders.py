"""Builds small OpenAPI documents, and runs `diff` on two of them."""

from pathlib import Path

from toolkit import write_json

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


def diff(cli, old, new, *flags):
    files = write_json(Path("v1.json"), old), write_json(Path("v2.json"), new)
    return cli("diff", *files, "--format=json", *flags)


def assert_breaks(cli, old, new, wanted, *flags):
    """The gate fails with just these ids, given in one string, or passes if there are none."""
    done = diff(cli, old, new, *flags)
    assert done.err == ""
    found = sorted(change["id"] for change in done.changes if change["breaking"])
    assert (done.status, found) == (int(bool(wanted)), sorted((wanted or "").split()))

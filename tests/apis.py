"""Builds small OpenAPI documents, and finds the JSON bodies of real ones without our front end."""

import json
from urllib.parse import unquote

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")


def ref(name):
    return {"$ref": f"#/components/schemas/{name}"}


def record(*required, **properties):
    return {"type": "object", "properties": properties} | (
        {"required": list(required)} if required else {}
    )


def body(schema, media="application/json"):
    return {"description": "", "content": {media: {"schema": schema}}}


def api(schema, version="3.0.3", **components):
    """`POST /it` takes the schema, and answers 200 with it."""
    operation = {"requestBody": body(schema), "responses": {"200": body(schema)}}
    paths = {"/it": {"post": operation}}
    return {"openapi": version, "paths": paths, "components": {"schemas": components}}


def json_bodies(path):
    """The names of the entries that the document's paths and webhooks call for."""
    document = json.loads(path.read_bytes())

    def followed(value):
        while "$ref" in value:
            steps, value = unquote(value["$ref"]).split("/")[1:], document
            for step in steps:
                key = step.replace("~1", "/").replace("~0", "~")
                value = value[int(key) if isinstance(value, list) else key]
        return value

    def is_json(holder, usual):
        types = holder.get("content") or (usual if "schema" in holder else ())
        essences = [name.partition(";")[0].strip().lower() for name in types]
        return any(
            name in ("application/json", "*/*") or name.endswith("+json") for name in essences
        )

    for name, item in {**document.get("paths", {}), **document.get("webhooks", {})}.items():
        for method, operation in followed(item).items() if not name.startswith("x-") else ():
            if method not in METHODS:
                continue
            sent, given = (
                operation.get(key, document.get(key)) or ["application/json"]
                for key in ("consumes", "produces")
            )
            parameters = map(followed, operation.get("parameters", ()))
            requests = [p for p in parameters if p.get("in") == "body"]
            if any(
                is_json(r, sent) for r in [*requests, followed(operation.get("requestBody", {}))]
            ):
                yield f"{method.upper()} {name} request"
            for status, response in operation.get("responses", {}).items():
                if not status.startswith("x-") and is_json(followed(response), given):
                    yield f"{method.upper()} {name} {status}"

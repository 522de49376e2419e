"""A port that reads and writes each document through pydantic or FastAPI alone.

Its arguments are pydantic or fastapi, and where the model stands: alone, nested or mapped.
"""

import asyncio
import base64
import functools
import importlib
import json
import sys
from pathlib import Path
from typing import Annotated

import pydantic
from fastapi import Body, FastAPI

ROUTE, PLACE = sys.argv[1:]
ENTRIES = json.loads(Path(__file__).with_name("contracts.json").read_text("utf-8"))
LOOP = asyncio.new_event_loop()


def annotation(package, name):
    """The class where there is one, as a user would write it, and else the type with its codec."""
    codec, held = getattr(package, f"{name}Codec"), getattr(package, name)
    if getattr(held, "__codec__", None) is not codec or not hasattr(held, "__model_fields__"):
        held = Annotated[held, codec]
    if PLACE == "nested":
        envelope = pydantic.create_model("Envelope", held=(held, ...))
        # A recursive alias names itself in quotes, and a user's module would have that name.
        envelope.model_rebuild(_types_namespace=vars(package))
        return envelope
    return dict[str, held] if PLACE == "mapped" else held


def through_pydantic(held):
    adapter = pydantic.TypeAdapter(held)

    def roundtrip(document):
        try:
            model = adapter.validate_json(document)
        except pydantic.ValidationError as error:
            return None, error.errors()
        return adapter.dump_json(model), None

    return roundtrip


def through_fastapi(held):
    app = FastAPI()

    @app.post("/", response_model=held)
    async def echo(body: Annotated[held, Body()]):
        return body

    async def post(document):
        sent = []

        async def receive():
            return {"type": "http.request", "body": document}

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
        await app(scope | {"headers": [(b"content-type", b"application/json")]}, receive, send)
        if sent[0]["status"] == 200:
            return sent[1]["body"], None
        detail = json.loads(sent[1]["body"])["detail"]
        if isinstance(detail, str):
            return None, [{"type": "json_invalid", "msg": detail}]
        return None, detail

    return lambda document: LOOP.run_until_complete(post(document))


@functools.cache
def bridge(contract, entry):
    package = importlib.import_module(f"contracts.{contract}")
    if entry is None:
        codec = next(x for x in package.decode.__code__.co_names if x.endswith("Codec"))
        name = codec.removesuffix("Codec")
    else:
        name = ENTRIES[contract][entry]
    through = {"pydantic": through_pydantic, "fastapi": through_fastapi}[ROUTE]
    return package, getattr(package, f"{name}Codec"), through(annotation(package, name))


def root_causes(errors):
    return [leaf for error in errors for leaf in root_causes(error.causes) or [error]]


def as_json(error):
    more = {"id": error.id, "causes": list(map(as_json, error.causes))}
    fixed = {"path": error.path, "keyword": error.keyword, "message": error.message}
    return fixed | {key: value for key, value in more.items() if value}


def refusal(package, codec, text, errors):
    """pydantic lists only the root causes. If they are the codec's, its whole tree is judged."""
    outer, found = (ROUTE == "fastapi") + (PLACE != "alone"), []
    for error in errors:
        steps = (str(x).replace("~", "~0").replace("/", "~1") for x in error["loc"][outer:])
        found.append(("".join(f"/{step}" for step in steps), error["type"], error["input"]))
    try:
        codec.decode(text)
    except package.ValidationError as own:
        if found == [(x.path, x.id or x.keyword, None) for x in root_causes(own.errors)]:
            more = {"truncated": True} if own.truncated else {}
            return {"valid": False, "errors": list(map(as_json, own.errors)), **more}
    listed = [{"path": path, "keyword": kind, "message": "?"} for path, kind, _ in found]
    return {"valid": False, "errors": listed}


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "name": f"{ROUTE}-{PLACE}", "reports": ["text", "errors", "entries"]}
    text = base64.b64decode(request["base64"]) if "base64" in request else request["text"].encode()
    head, tail = (b"", b"") if PLACE == "alone" else (b'{"held":', b"}")
    package, codec, roundtrip = bridge(request["contract"], request.get("entry"))
    written, errors = roundtrip(head + text + tail)
    if written is not None:
        return {"valid": True, "text": written.removeprefix(head).removesuffix(tail).decode()}
    if any("is a float that may have been rounded" in error["msg"] for error in errors):
        return {"unsupported": "a float may have been rounded"}
    if errors[0]["type"] == "json_invalid":
        return {"valid": False, "errors": [{"path": "", "keyword": "syntax", "message": "?"}]}
    return refusal(package, codec, text, errors)


for line in sys.stdin.buffer:
    asked = json.loads(line)
    print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)

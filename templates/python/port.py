"""Serves the packages in contracts/ over the port protocol.

An argument is the folder that holds samewise-speedups. Nothing else is imported from there.
"""

import base64
import contextlib
import importlib
import json
import re
import sys
from pathlib import Path
from typing import Any

LISTING = json.loads(Path(__file__).with_name("contracts.json").read_text("utf-8"))
HAS_HTTP = Path(__file__).with_name("port_http.py").exists()

for folder in sys.argv[1:]:
    sys.path.append(folder)
    with contextlib.suppress(ImportError):
        importlib.import_module("samewise_speedups")
    sys.path.pop()


class Verbatim(str):
    """JSON text that joins a reply as it is, since parsing it would round its numbers."""


def as_line(reply: object) -> str:
    if isinstance(reply, Verbatim):
        return re.sub(r"[^\x00-\x7f]+", lambda found: json.dumps(found[0])[1:-1], reply)
    if not isinstance(reply, dict):
        return json.dumps(reply)
    return "{" + ", ".join(f"{json.dumps(key)}: {as_line(x)}" for key, x in reply.items()) + "}"


def as_json(error: Any) -> dict[str, Any]:
    more = {"id": error.id, "causes": list(map(as_json, error.causes))}
    fixed = {"path": error.path, "keyword": error.keyword, "message": error.message}
    return fixed | {key: value for key, value in more.items() if value}


def answer_both_ways(request: dict[str, Any]) -> dict[str, Any]:
    """With the native engine and then without it, so that one run of a suite tests both."""
    reply = answer(request)
    codecs = sys.modules.get(f"contracts.{request.get('contract')}.codec")
    if codecs and codecs.SPEEDUPS and reply.get("valid"):
        engine, codecs._TABLES.engine = codecs._TABLES.engine, None
        alone, codecs._TABLES.engine = answer(request), engine
        # A multipart body has a new boundary each time.
        if alone != reply and "multipart/" not in str(reply.get("http")):
            raise AssertionError(f"with speedups the reply is {reply}, and without them {alone}")
    return reply


def answer(request: dict[str, Any]) -> dict[str, Any]:
    op, name = request.get("op"), str(request.get("contract"))
    if op == "hello":
        reports = ["text", "errors", "decision", "entries", *(["http"] if HAS_HTTP else [])]
        return {"protocol": 1, "name": "python", "reports": reports}
    if op not in ("roundtrip", "decide", *(("send", "receive") if HAS_HTTP else ())):
        return {"unsupported": f"unknown op {op}"}
    if name not in LISTING["contracts"]:
        return {"unsupported": LISTING["unsupported"].get(name, f"unknown contract {name}")}
    package = importlib.import_module(f"contracts.{name}")
    if op in ("send", "receive"):
        return importlib.import_module("port_http").answer(package, request, as_json)
    if op == "decide" and not hasattr(package, "decide"):
        return {"unsupported": f"{name} has no decision"}
    codec = package
    if "entry" in request:
        type_name = LISTING["contracts"][name].get(str(request["entry"]))
        if type_name is None or op == "decide":
            return {"unsupported": f"no op {op} for the entry {request['entry']} of {name}"}
        codec = getattr(package, f"{type_name}Codec")
    elif not hasattr(package, "decode"):
        return {"unsupported": f"{name} has no root, so a request needs an entry"}
    text = base64.b64decode(request["base64"]) if "base64" in request else request["text"]
    try:
        model = codec.decode(text) if op == "roundtrip" else package.decode_input(text)
    except package.ValidationError as refusal:
        more = {"truncated": True} if refusal.truncated else {}
        return {"valid": False, "errors": list(map(as_json, refusal.errors)), **more}
    if op == "roundtrip":
        return {"valid": True, "text": codec.encode(model)}
    try:
        result = package.decide(model)
    except package.EvaluationError as error:
        return {"valid": True, "decision": {"error": error.code}}
    output = Verbatim(package.encode_output(result.output))
    return {"valid": True, "decision": {"case": result.case, "output": output}}


for line in sys.stdin.buffer:
    if not line.strip():
        continue
    try:
        request = json.loads(line)
    except ValueError:
        request = None
    if not isinstance(request, dict):
        reply = {"id": None, "unsupported": "the request is not a JSON object"}
    elif request.get("op") not in ("hello", "receive") and not isinstance(
        request.get("base64", request.get("text")), str
    ):
        reply = {"id": request.get("id"), "unsupported": "unknown op, or no text or base64"}
    else:
        reply = {"id": request.get("id"), **answer_both_ways(request)}
    print(as_line(reply), flush=True)

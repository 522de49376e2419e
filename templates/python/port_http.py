"""Answers `send` and `receive`, with the functions that generated clients and servers call."""

import base64
import functools
import importlib
import importlib.util
import json
from collections.abc import Callable
from types import ModuleType
from typing import Any

CORE = ("bodies", "media", "paths", "reading", "text", "wire")


def refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def content_of(message: dict[str, Any]) -> bytes:
    if "base64" in message:
        return base64.b64decode(message["base64"])
    return str(message.get("body", "")).encode(errors="surrogatepass")


def on_the_wire(message: Any, **first: object) -> dict[str, Any]:
    content = message.content or b""
    try:
        body = {"body": content.decode()}
    except UnicodeError:
        body = {"base64": base64.b64encode(content).decode()}
    return {"valid": True, "http": {**first, "headers": message.headers, **body}}


class Api:
    """One package's routes and its core."""

    def __init__(self, package: ModuleType) -> None:
        def load(stem: str) -> Any:
            return importlib.import_module(f".{stem}", package.__name__)

        self.bodies, self.media, self.paths, self.reading, self.text, self.wire = (
            load(f"_http_{stem}") for stem in CORE
        )
        self.refusal, self.invalid = load("runtime").refusal, package.ValidationError
        tables = vars(load("_operations"))
        own, hooks = (
            [each.route for each in tables.get(name, ())] for name in ("OPERATIONS", "WEBHOOKS")
        )
        self.routes = {route.name: route for route in (*own, *hooks)}
        self.routers = {None: self.paths.Router(own)}
        self.routers |= dict.fromkeys((route.name for route in own), self.routers[None])
        self.routers |= dict.fromkeys((route.name for route in hooks), self.paths.Router(hooks))

    def as_text(self, value: object) -> Any:
        return self.text.Json(self.text.dumps(value))

    def as_file(self, value: object, content_type: str | None = None) -> Any:
        if type(value) is not str:
            raise self.refusal("type", "must be a string of bytes")
        try:
            return self.media.File(value.encode("latin-1"), None, content_type)
        except UnicodeError:
            raise self.refusal("style", "has a character that is not a byte") from None

    def as_files(self, member: Any, value: object) -> Any:
        if member.style == "file":
            return self.as_file(value)
        if not isinstance(value, list):
            raise self.refusal("type", "must be an array")
        faults = self.text.Faults()
        for index, item in enumerate(value):
            if type(item) is not str:
                faults.attempt(f"/{index}", self.as_file, item)
        faults.check()
        return [*map(self.as_file, value)]  # An error of the wire is at the member itself.

    def as_body(self, payloads: Any, value: Any, stated: str | None) -> Any:
        found = payloads[0], payloads[0].media[0]
        if stated is not None and not (found := self.media.find_media(payloads, stated)):
            raise self.refusal("contentType", "has a media type that is not declared")
        body, faults = self.bodies.Body(*found), self.text.Faults()
        if body.payload.kind == "bytes":
            body.value = self.as_file(value, stated)
        elif body.payload.kind == "stream":
            if not isinstance(value, list):
                raise self.refusal("type", "must be an array")
            body.value = map(self.as_text, value)
        else:
            for member in body.media.fields if isinstance(value, dict) else ():
                if member.is_file and member.name in value:
                    at, given = self.text.at(member.name), value.pop(member.name)
                    body.files[member.name] = faults.attempt(at, self.as_files, member, given)
            faults.check()
            body.value = self.as_text(value)
        return body

    def call_in(self, text: str) -> dict[str, Any]:
        literal = self.text.Json
        try:
            text.encode()
            call = json.loads(
                text.removeprefix("\ufeff"),
                parse_float=literal,
                parse_int=literal,
                parse_constant=refuse_constant,
            )
            self.text.dumps(call)
        except ValueError:
            raise self.refusal("syntax", "is not JSON") from None
        except RecursionError:
            raise self.refusal("limit", "is nested too deeply") from None
        if not isinstance(call, dict):
            raise self.refusal("type", "must be an object")
        return call

    def send(self, route: Any, request: dict[str, Any]) -> dict[str, Any]:
        call, status = self.call_in(request["text"]), request.get("status")
        faults, body, wire = self.text.Faults(), None, self.wire
        if status is None:
            payloads, entry = route.payloads, route.params_entry
        else:
            response = wire.response_for(route, status)
            payloads = response.payloads if wire.has_body(route, status) else ()
            entry = response.headers_entry
        has_body, value = "body" in call, call.pop("body", None)
        if has_body and payloads:
            body = faults.attempt("/body", self.as_body, payloads, value, request.get("media"))
        is_unusable = bool(faults.errors)
        judged = {}
        if entry:
            judged, call = (call, {}) if status is None else (call.pop("header", {}), call)
        if (has_body and not payloads) or any(x != {} for x in call.values()):
            faults.add(
                "", self.refusal("additionalProperties", "has a member that is not declared")
            )
        try:
            if status is None:
                message = wire.send_request(route, self.as_text(judged), body)
            else:
                message = wire.send_response(route, status, self.as_text(judged), body)
        except self.invalid as error:
            if is_unusable:  # The body that the core missed is there, and has its errors.
                error.errors = [x for x in error.errors if x.message != wire.NO_BODY]
            faults.add("", error)
        faults.check()
        if status is not None:
            return on_the_wire(message, status=status)
        target = f"{message.path}?{message.query}" if message.query else message.path
        return on_the_wire(message, method=route.method, target=target)

    def call_text(self, call: dict[str, Any], body: Any) -> str:
        call = {name: group for name, group in call.items() if group != {}}
        if body:
            call["body"] = self.body_value(body)
        return str(self.text.dumps(call))

    def body_value(self, body: Any) -> Any:
        def latin(file: Any) -> Any:
            return [*map(latin, file)] if isinstance(file, list) else file.content.decode("latin-1")

        entry = body.payload.entry
        if body.payload.kind == "bytes":
            return latin(body.value)
        if body.payload.kind == "stream":
            return [self.text.Json(entry.encode(item)) for item in body.value]
        if not body.payload.judge:
            return self.text.Json(entry.encode(body.value))
        files = {name: latin(file) for name, file in body.files.items()}
        return self.encoded(entry, body.value) | files

    def encoded(self, codec: Any, model: object) -> Any:
        return self.text.loads(codec.encode(model)) if codec else {}

    def receive_response(self, route: Any, message: dict[str, Any]) -> dict[str, Any]:
        lines, status = self.reading.lines_of(message.get("headers", ())), message["status"]
        header, body = self.wire.receive_response(route, status, lines, content_of(message))
        header = self.encoded(route.response(status).headers_entry, header)
        return {"valid": True, "text": self.call_text({"header": header}, body)}

    def receive_request(
        self, entry: str | None, message: dict[str, Any], as_json: Callable[[Any], object]
    ) -> dict[str, Any]:
        line, content = (message["method"], message["target"]), content_of(message)
        try:
            arrival = self.wire.Arrival(self.routers[entry], *line, message.get("headers", ()))
            self.wire.check_size(len(content), self.wire.MAX_REQUEST_BYTES)
            params, body = self.wire.receive_request(arrival, content, defaults=False)
        except self.paths.Refusal as refused:
            return {"valid": False, "status": refused.status, "errors": []}
        except self.invalid as error:
            return {**refused_with(error, as_json), "status": arrival.route.refusal_status}
        call = self.encoded(arrival.route.params_entry, params)
        return {"valid": True, "entry": arrival.route.name, "text": self.call_text(call, body)}


def refused_with(error: Any, as_json: Callable[[Any], object]) -> dict[str, Any]:
    more = {"truncated": True} if error.truncated else {}
    return {"valid": False, "errors": list(map(as_json, error.errors)), **more}


api_of = functools.cache(Api)


def answer(
    package: ModuleType, request: dict[str, Any], as_json: Callable[[Any], object]
) -> dict[str, Any]:
    if not importlib.util.find_spec("._operations", package.__name__):
        return {"unsupported": f"{request['contract']} was generated with no http"}
    api, entry, message = api_of(package), request.get("entry"), request.get("http")
    if not isinstance(entry, str | None) or entry not in api.routers:
        return {"unsupported": f"{request['contract']} has no operation {entry}"}
    is_message = request["op"] == "receive" and isinstance(message, dict)
    try:
        if request["op"] == "send" and entry and "text" in request:
            return api.send(api.routes[entry], request)
        if is_message and entry and "status" in message:
            return api.receive_response(api.routes[entry], message)
    except package.ValidationError as error:
        return refused_with(error, as_json)
    if is_message and {"method", "target"} <= message.keys():
        return api.receive_request(entry, message, as_json)
    return {"unsupported": "the request lacks an entry, a text or an HTTP message"}

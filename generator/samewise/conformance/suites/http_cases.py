"""An HTTP case: a call, a message or both, and how a suite file and the protocol spell them."""

import base64
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from samewise.oracle import text
from samewise.oracle.http.messages import Message, Received, Refusal, Request, Response
from samewise.support.json import Json

Op: TypeAlias = Literal["send", "receive"]
HttpAnswer: TypeAlias = Message | Received | Refusal


@dataclass(frozen=True, slots=True)
class HttpCase:
    """A call and the message that it stands for, or one of the two and its refusal."""

    operation: str | None
    """None for a request that is to be refused."""
    call: bytes | None = None
    message: Message | None = None
    refusal: Refusal | None = None
    only: Op | None = None
    status: int | None = None
    """The status of the response that this is about. It is None for a request."""
    media: str | None = None
    """The media type that the sender is asked for."""
    is_webhook: bool = False
    """Whether a request is routed among the webhooks and callbacks."""

    @property
    def ops(self) -> list[Op]:
        """What a port is asked to do."""
        inputs: dict[Op, object] = {"send": self.call, "receive": self.message}
        return [op for op, given in inputs.items() if given is not None and self.only in (None, op)]

    def expected(self, op: Op) -> HttpAnswer:
        if self.refusal:
            return self.refusal
        assert self.message and self.operation and self.call is not None
        return self.message if op == "send" else Received(self.operation, text.read(self.call))

    def question(self, op: Op) -> dict[str, Json]:
        """The members of the protocol's request, besides `id`, `op` and `contract`."""
        if op == "receive":
            assert self.message
            is_named = self.is_webhook or self.status is not None
            return ({"entry": self.operation} if is_named else {}) | {"http": as_json(self.message)}
        assert self.call is not None
        members: dict[str, Json] = {"entry": self.operation, "status": self.status}
        members |= {"media": self.media, "text": self.call.decode("utf-8", "surrogatepass")}
        return {name: value for name, value in members.items() if value is not None}


def as_json(message: Message) -> dict[str, Json]:
    """A message as the member `http` holds it."""
    members: dict[str, Json]
    if isinstance(message, Request):
        members = {"method": message.method, "target": message.target}
    else:
        members = {"status": message.status}
    members["headers"] = [[name, value] for name, value in message.headers]
    try:
        return members | {"body": message.body.decode()}
    except UnicodeDecodeError:
        return members | {"base64": base64.b64encode(message.body).decode()}


def read_message(members: Any) -> Message:
    """The message in an `http` member that has the protocol's form."""
    headers = tuple((name, value) for name, value in members.get("headers", ()))
    if "base64" in members:
        body = base64.b64decode(members["base64"])
    else:
        body = members.get("body", "").encode("utf-8", "surrogatepass")
    if "status" in members:
        return Response(int(members["status"]), headers, body)
    return Request(members["method"], members["target"], headers, body)


def read_http_case(test: Any, spelled: Any) -> HttpCase:
    """The case in a test of a suite file. `spelled` is that test with verbatim numbers."""
    given = text.write(spelled["call"]) if "call" in test else test.get("call_text")
    call = None if given is None else given.encode("utf-8", "surrogatepass")
    message = read_message(test["http"]) if "http" in test else None
    refusal = None
    if call is None or message is None:
        places = {(error["path"], error["keyword"]) for error in test.get("errors", ())}
        refusal = Refusal(tuple(sorted(places)) if "errors" in test else None, test.get("status"))
    status = message.status if isinstance(message, Response) else test.get("response")
    asked = None if refusal else test.get("only"), status, test.get("media")
    return HttpCase(test.get("entry"), call, message, refusal, *asked)


def as_members(http: HttpCase) -> dict[str, Json]:
    """The members of the case's test in a suite file, with its call as text."""
    call, message, refusal = http.call, http.message, http.refusal or Refusal(None)
    errors: Json = [{"path": path, "keyword": keyword} for path, keyword in refusal.errors or ()]
    members: dict[str, Json] = {
        "entry": http.operation,
        "response": None if message else http.status,
        "media": http.media,
        "call_text": None if call is None else call.decode("utf-8", "surrogatepass"),
        "http": as_json(message) if message else None,
        "only": http.only,
        "status": refusal.status,
        "errors": errors or None,
    }
    return {name: value for name, value in members.items() if value is not None}


def show(message: Message) -> str:
    """A message on one line, for a report."""
    first = f"{message.method} {message.target}" if isinstance(message, Request) else message.status
    headers = (f"[{name}: {value}]" for name, value in message.headers)
    return " ".join([str(first), *headers, message.body.decode(errors="backslashreplace")]).strip()

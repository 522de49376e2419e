"""The records of an operation's replies, and what a client's method gives for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from samewise.code.text import Lines
from samewise.ir import http as h
from samewise.targets.java.http.names import free_of
from samewise.targets.java.http.scope import Scope
from samewise.targets.java.printer import javadoc, paragraphs

_BODILESS = (204, 205, 304)


@dataclass(frozen=True, slots=True)
class Case:
    """The record of one reply."""

    reply: h.Reply
    name: str
    status: int | None
    """None where it carries its own."""
    headers: str
    body: str
    """The types of those components; empty if it lacks them."""
    may_lack_body: bool
    """Whether it covers a status under which HTTP allows no body."""

    @property
    def components(self) -> list[tuple[str, str]]:
        """Each type and name."""
        types = ("int" if self.status is None else "", self.headers, self.body)
        return [pair for pair in zip(types, ("status", "headers", "body"), strict=True) if pair[0]]

    @property
    def never_null(self) -> list[str]:
        is_exempt = self.may_lack_body or self.body in ("long", "double", "boolean")
        return ["headers"] * bool(self.headers) + ["body"] * bool(self.body and not is_exempt)

    @property
    def doc(self) -> Lines:
        lines = paragraphs(self.reply.doc.text, 84) or ["A reply that the API declares."]
        if self.may_lack_body:
            lines += ["", "<p>Its body is null under a status that allows none, such as 204."]
        return javadoc(lines)

    @property
    def from_message(self) -> str:
        """The arguments of its constructor."""
        getters = {"status": "status", "headers": "head", "body": "body"}
        return ", ".join(f"message.{getters[name]}()" for _, name in self.components)

    @property
    def to_message(self) -> str:
        """The message for such a record, which is called `it`."""
        text = f"WireMessage.reply({self.reply.response}, it.status())"
        text += ".withHead(it.headers())" if self.headers else ""
        return text + (f".withBody({self.reply.payload}, it.body())" if self.body else "")


class Replies:
    """The replies of one operation."""

    def __init__(self, scope: Scope, endpoint: h.Endpoint) -> None:
        self._scope, self._endpoint = scope, endpoint
        self.union = scope.names.operations[endpoint.words].reply
        self.cases = [self._case(reply) for reply in endpoint.replies]
        self.successes = [case for case in self.cases if case.reply in endpoint.successes]
        self.failures = [case for case in self.cases if case.reply in endpoint.failures]

    def _case(self, reply: h.Reply) -> Case:
        scope, route = self._scope, self._endpoint.route
        response, payload = self._endpoint.response(reply), self._endpoint.payload(reply)
        wish = f"Status{reply.label}" if reply.label[0].isdigit() else reply.label
        earlier = route.responses[: reply.response]
        may_lack_body = payload is not None and any(
            _covers(response, status) and not any(_covers(other, status) for other in earlier)
            for status in _BODILESS
        )
        return Case(
            reply,
            # A nested record would hide a model of its name.
            free_of(scope.names.models, wish),
            response.least if response.least == response.most else None,
            scope.entry_type(response.headers_entry) if response.headers_entry else "",
            scope.payload_type(payload, is_reply=True, is_boxed=may_lack_body) if payload else "",
            may_lack_body,
        )

    def type_of(self, cases: Sequence[Case]) -> str:
        """The record if there is only one, and else the union."""
        return f"{self.union}.{cases[0].name}" if len(cases) == 1 else self.union

    @property
    def success_type(self) -> str:
        return self.type_of(self.successes)

    def result_type(self, *, is_boxed: bool) -> str:
        """What a client's first method gives."""
        if self._endpoint.returns == "nothing":
            return self._scope.library("Void") if is_boxed else "void"
        if self._endpoint.returns == "reply":
            return self.success_type
        payload = self._endpoint.payload(self.successes[0].reply)
        assert payload is not None
        is_boxed |= any(case.may_lack_body for case in self.successes)
        return self._scope.payload_type(payload, is_reply=True, is_boxed=is_boxed)

    @property
    def failure_body(self) -> str:
        """The type of every failure's body; empty if they differ."""
        types = {case.body for case in self.failures}
        return types.pop() if len(types) == 1 else ""

    def tests(self, cases: Sequence[Case]) -> list[tuple[str, Case]]:
        """The cases, each with the condition on `message` that tells it from those after it."""
        ordered = sorted(cases, key=lambda case: (case.reply.response, not case.reply.payload))
        found = []
        for case in ordered[:-1]:
            test = f"message.response() == {case.reply.response}"
            test += f" && message.payload() == {case.reply.payload}" if case.reply.payload else ""
            found.append((test, case))
        return [*found, ("", ordered[-1])]


def _covers(response: h.Response, status: int) -> bool:
    return response.least <= status <= response.most

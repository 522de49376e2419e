"""Puts calls and messages to the oracle, and keeps those that it has an answer for as cases."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from samewise.conformance.suites.cases import HTTP_GROUP, Case
from samewise.conformance.suites.http_answers import answer_of
from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op
from samewise.oracle import text
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Message, Received, Refusal
from samewise.oracle.http.scalars import read_json
from samewise.oracle.http.wire import Wire
from samewise.support.json import Json

_OF_THE_WIRE = frozenset({"style", "contentType"})


@dataclass(frozen=True, slots=True)
class Draft:
    """A call of an operation, or the document of one of its responses."""

    endpoint: Endpoint
    call: dict[str, Json]
    status: int | None = None
    media: str | None = None

    def having(self, **members: Json) -> "Draft":
        return replace(self, call=self.call | members)

    def without(self, member: str) -> "Draft":
        return replace(self, call={k: v for k, v in self.call.items() if k != member})

    def as_case(self) -> HttpCase:
        return HttpCase(
            self.endpoint.name,
            text.encode(self.call),
            status=self.status,
            media=self.media,
            is_webhook=self.endpoint.is_webhook,
        )


class _NoCodecs(Codecs):
    """Lets every value through as it is."""

    def judge_text(self, entry: str, document: bytes) -> Json:
        return read_json(document)


class Collector:
    """The HTTP cases of one contract, as they are found."""

    def __init__(self, wire: Wire, contract: str) -> None:
        self.wire, self._contract = wire, contract
        self._careless = Wire(wire.codecs.oracle.service.exchanges, _NoCodecs(wire.codecs.oracle))
        self._seen: set[Hashable] = set()
        self.cases: list[Case] = []
        self.left_open: list[str] = []
        """Why each draft that has no one right answer has none."""
        self.why_not = ""
        """Why the last call that was to be valid gave no case."""

    def has_seen(self, *key: Hashable) -> bool:
        return key in self._seen

    def is_first(self, *key: Hashable) -> bool:
        """Whether the key has not been seen. From then on, it has."""
        is_new = not self.has_seen(*key)
        self._seen.add(key)
        return is_new

    def valid(self, description: str, draft: Draft) -> Message | None:
        """Adds a call that can be sent, in both directions, and returns its message."""
        sent = self._answer(case := draft.as_case(), "send")
        if isinstance(sent, Refusal):
            self.why_not = "the calls that were tried are refused"
        if sent is None or isinstance(sent, Refusal | Received):
            return None
        self._add_both_ways(description, draft, replace(case, message=sent))
        return sent

    def awkward(self, description: str, draft: Draft) -> None:
        """Adds a call that its codecs accept, whether or not the wire can carry it."""
        sent = self._answer(case := draft.as_case(), "send")
        if isinstance(sent, Refusal):
            if {keyword for _, keyword in sent.errors or ()} <= _OF_THE_WIRE:
                self._add(f"{description} is not sent", draft, replace(case, refusal=sent))
        elif sent and not isinstance(sent, Received):
            self._add_both_ways(description, draft, replace(case, message=sent))

    def invalid(self, description: str, draft: Draft, call: bytes | None = None) -> bool:
        """Adds a call, or the text `call` in its place, if it is refused. Returns whether it is."""
        case = draft.as_case() if call is None else replace(draft.as_case(), call=call)
        if not isinstance(sent := self._answer(case, "send"), Refusal):
            return False
        self._add(f"{description} is not sent", draft, replace(case, refusal=sent))
        return True

    def message(self, description: str, draft: Draft, message: Message | None) -> None:
        """Adds a message to be received, or refused. `draft` gives its operation."""
        if message is None:
            return
        status = getattr(message, "status", None)
        case = replace(draft.as_case(), call=None, media=None, message=message, status=status)
        found = self._answer(case, "receive")
        if isinstance(found, Received):
            call = text.encode(found.call)
            case = replace(case, operation=found.operation, call=call, only="receive")
            self._add(f"{description} is received", draft, case)
        elif isinstance(found, Refusal):
            is_named = case.is_webhook or status is not None
            case = replace(case, operation=case.operation if is_named else None, refusal=found)
            self._add(f"{description} is refused", draft, case)

    def unchecked(self, draft: Draft) -> Message | None:
        """The message that a sender with no codecs would write. No case is added."""
        try:
            sent = answer_of(self._careless, draft.as_case(), "send")
        except Undetermined:
            return None
        return None if isinstance(sent, Refusal | Received) else sent

    def _add_both_ways(self, description: str, draft: Draft, case: HttpCase) -> None:
        back = self._answer(case, "receive")
        if isinstance(back, Received) and not text.difference(draft.call, back.call):
            self._add(description, draft, case)
            return
        self._add(f"{description} is sent", draft, replace(case, only="send"))
        # What the codec leaves out on the way is still to be left out by a receiver.
        self.message(description, draft, self.unchecked(draft) or case.message)

    def _answer(self, case: HttpCase, op: Op) -> HttpAnswer | None:
        try:
            found = answer_of(self.wire, case, op)
        except Undetermined as why:
            self.left_open.append(str(why))
            self.why_not = str(why)
            return None
        # A port may have wider numbers than our fields. The cases of documents allow for that.
        errors = found.errors or () if isinstance(found, Refusal) else ()
        return None if any(keyword == "range" for _, keyword in errors) else found

    def _add(self, description: str, draft: Draft, case: HttpCase) -> None:
        if self.is_first(case):
            group = f"{draft.endpoint.name}: {HTTP_GROUP}"
            lead = "" if draft.status is None else f"{draft.status}: "
            names = self._contract, group, lead + description, self._contract
            self.cases.append(Case.of_http(*names, case))

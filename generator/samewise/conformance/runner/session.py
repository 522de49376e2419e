"""Sends cases to ports, and restarts a port that crashes, hangs or breaks the protocol."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from samewise.conformance.runner.http_results import compare_http
from samewise.conformance.runner.process import PortFault, PortTimeout, Process
from samewise.conformance.runner.results import (
    DECISIONS,
    ELSEWHERE,
    HTTP,
    PASS,
    VERDICTS,
    Result,
    Status,
    Unreadable,
    compare,
    worst,
)
from samewise.conformance.suites.cases import Case
from samewise.conformance.suites.differences import describe
from samewise.conformance.suites.http_differences import describe_http
from samewise.conformance.suites.suite_file import question
from samewise.oracle import text
from samewise.oracle.expectations import Decided
from samewise.support.errors import SamewiseError
from samewise.support.json import Json
from samewise.targets.target import Model

PROTOCOL = 1
_TIMEOUTS_IN_A_ROW = 10
_FAULTS_IN_A_ROW = 100
MARK = "samewise-reply:"
"""Starts each reply of a model's adapter, since the model may print lines of its own."""
_EXIT_SECONDS = 2.0
_NO_ENTRIES = Result(Status.UNTESTED, "not asked: it does not report entries", untested=VERDICTS)
_NO_HTTP = Result(Status.UNTESTED, "not asked: it does not report http", untested=HTTP)

Appeal: TypeAlias = Callable[[Case, Result, dict[str, Any], Collection[str]], Result]
"""Judges a failure again, given the reply and what the port reports."""


@dataclass(frozen=True, slots=True)
class Port:
    """A program that speaks the protocol, and how to start it."""

    name: str
    command: tuple[str, ...]
    timeout: float = 10.0
    """Seconds for each reply. The first, to `hello`, gets longer, since a port may build first."""
    batch: int = 1
    """How many cases are sent before a reply is read. Only generated ports get more than 1."""
    model: Model | None = None
    """The user's model that this port wraps, if it is an adapter."""
    appeal: Appeal | None = None
    """None for a generated port, which must give the oracle's own answer."""

    def takes(self, case: Case) -> bool:
        """Whether the case is for this port. A model takes only those of its contract and entry."""
        model = self.model
        if model is None:
            return True
        return not case.http and (model.contract, model.entry) == (case.contract, case.entry)

    @property
    def start_timeout(self) -> float:
        """The seconds allowed for the reply to `hello`."""
        return self.timeout * 12


class Session:
    """A conversation with one port, across as many restarts as it takes."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self.notes: list[str] = []
        self._process: Process | None = None
        self._reports: frozenset[str] = frozenset()
        self._next_id = 0
        self._faults = self._timeouts = 0
        self._given_up: Result | None = None

    async def run(
        self, cases: Sequence[Case], advance: Callable[[int], None] = lambda _: None
    ) -> list[Result]:
        """The port's result for each case, in order. `advance` is told of progress."""
        own = [case for case in cases if self.port.takes(case)]
        advance(len(cases) - len(own))
        results = iter(await self._run(own, advance))
        return [next(results) if self.port.takes(case) else ELSEWHERE for case in cases]

    async def load_model(self) -> None:
        """Starts a model's adapter. A failure raises SamewiseError, since it is bad input."""
        await self._start()
        if self._given_up:
            _, _, words = self._given_up.reason.partition("its stderr ends:\n")
            cause = words or self._given_up.reason
            raise SamewiseError(f"cannot load the model {self.port.model}: {cause}")

    async def _run(self, cases: Sequence[Case], advance: Callable[[int], None]) -> list[Result]:
        results: list[Result] = []
        while (done := len(results)) < len(cases):
            if self._process is None and self._given_up is None:
                await self._start()
            if self._given_up is not None:
                results += [self._given_up] * (len(cases) - done)
            else:
                results += await self._ask(cases[done : done + self.port.batch])
            advance(len(results) - done)
        return results

    async def close(self, *, gently: bool) -> None:
        """Stops the port. If `gently`, it first gets a chance to exit at the end of its input."""
        try:
            if gently and self._process and not await self._process.finish(_EXIT_SECONDS):
                self.notes.append(f"{self.port.name} did not exit at the end of its input")
        finally:
            await self._stop()

    async def _stop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            await process.stop()

    async def _start(self) -> None:
        model = self.port.model
        try:
            self._process = await Process.start(self.port.command, model.folder if model else None)
            self._process.send(_line({"id": 0, "op": "hello", "protocol": PROTOCOL}))
            greeting = await self._reply(0, self.port.start_timeout)
            if greeting.get("protocol") != PROTOCOL:
                raise PortFault(
                    f"it does not speak protocol {PROTOCOL}: {text.brief(greeting, 200)}"
                )
            if not isinstance(greeting.get("reports", []), list):
                raise PortFault("`reports` is not a list")
            self._reports = frozenset(map(str, greeting.get("reports", [])))
        except PortFault as fault:
            self._given_up = Result(Status.ERRORED, f"the port failed at hello: {fault}")
            await self._stop()

    async def _ask(self, cases: Sequence[Case]) -> list[Result]:
        """The results of `cases`, up to and including the first that the port errs on."""
        assert self._process is not None
        questions = [self._questions(case) for case in cases]
        if self.port.batch > 1:
            self._process.send(b"".join(line for asked in questions for *_, line in asked))
        results: list[Result] = []
        for case, asked in zip(cases, questions, strict=True):
            result = PASS if asked else _NO_HTTP if case.http else _NO_ENTRIES
            for number, op, line in asked:
                try:
                    if self.port.batch == 1:
                        self._process.send(line)
                    reply = await self._reply(number, self.port.timeout)
                    result = worst(result, self._judge(case, op, reply))
                except (PortFault, Unreadable) as fault:
                    await self._stop()
                    self._count(fault)
                    return [*results, Result(Status.ERRORED, str(fault), op, _due(case, op))]
            if isinstance(case.expected.decide, Decided) and "decision" not in self._reports:
                reason = "the verdict is right; it does not report decision"
                result = worst(
                    result, Result(Status.UNTESTED, reason, "decide", untested=DECISIONS)
                )
            if asked:
                self._faults = self._timeouts = 0
            results.append(result)
        return results

    def _judge(self, case: Case, op: Any, reply: dict[str, Any]) -> Result:
        if case.http:
            return compare_http(op, case.http, reply, self._reports)
        # A model that is only a validating function has no round trip to report.
        reports = reply.keys() & {"text"} if self.port.model else self._reports
        found = compare(op, getattr(case.expected, op), reply, reports, case.document)
        if found.status is Status.FAILED and self.port.appeal:
            return self.port.appeal(case, found, reply, reports)
        return found

    def _questions(self, case: Case) -> list[tuple[int, str, bytes]]:
        """The id, op and line of each request that this port can be sent for the case."""
        inputs: dict[str, dict[str, Json]] = {}
        if http := case.http:
            inputs = {op: http.question(op) for op in http.ops if "http" in self._reports}
        elif case.entry is None or "entries" in self._reports:
            inputs["roundtrip"] = question(case)
            if case.expected.decide is not None and "decision" in self._reports:
                inputs["decide"] = inputs["roundtrip"]
        questions = []
        for op, members in inputs.items():
            self._next_id += 1
            request = {"id": self._next_id, "op": op, "contract": case.contract}
            questions.append((self._next_id, op, _line(request | members)))
        return questions

    async def _reply(self, number: int, seconds: float) -> dict[str, Any]:
        assert self._process is not None
        line = await self._process.line(seconds, MARK.encode() if self.port.model else b"")
        try:
            read = text.read_leniently
            reply = json.loads(line.decode("utf-8-sig"), parse_int=read, parse_float=read)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            shown = text.printable(line[:4000].decode(errors="replace"), 200)
            raise PortFault(f"it wrote a line that is not a JSON object (log to stderr): {shown}")
        if reply.get("id") != number or isinstance(reply["id"], bool):
            raise PortFault(f"it answered id {text.brief(reply.get('id'))} when asked id {number}")
        return reply

    def _count(self, fault: Exception) -> None:
        self._faults += 1
        self._timeouts += isinstance(fault, PortTimeout)
        if self._faults >= _FAULTS_IN_A_ROW or self._timeouts >= _TIMEOUTS_IN_A_ROW:
            reason = f"not asked: the port erred on {self._faults} cases in a row"
            self._given_up = Result(Status.ERRORED, reason)


def _due(case: Case, op: Any) -> str:
    """The right answer to one request, in words."""
    if case.http:
        return describe_http(case.http.expected(op))
    return describe(getattr(case.expected, op))


def _line(request: dict[str, Any]) -> bytes:
    return json.dumps(request).encode() + b"\n"


@asynccontextmanager
async def sessions(ports: Sequence[Port]) -> AsyncIterator[list[Session]]:
    """A session for each port. However the block ends, no process outlives it."""
    opened = [Session(port) for port in ports]
    finished = False
    try:
        for session in (session for session in opened if session.port.model):
            await session.load_model()
        yield opened
        finished = True
    finally:
        await asyncio.gather(*(session.close(gently=finished) for session in opened))


async def ask_all(
    opened: Sequence[Session],
    cases: Sequence[Case],
    advance: Callable[[int], None] = lambda _: None,
) -> dict[str, list[Result]]:
    """Each port's result for each case. The ports run side by side."""
    results = await asyncio.gather(*(session.run(cases, advance) for session in opened))
    return {session.port.name: found for session, found in zip(opened, results, strict=True)}


def run(
    ports: Sequence[Port], cases: Sequence[Case], advance: Callable[[int], None] = lambda _: None
) -> tuple[dict[str, list[Result]], list[str]]:
    """Runs the cases on every port. Returns each port's results, and notes on their behaviour."""

    async def converse() -> tuple[dict[str, list[Result]], list[str]]:
        async with sessions(ports) as opened:
            results = await ask_all(opened, cases, advance)
        return results, [note for session in opened for note in session.notes]

    return asyncio.run(converse())

"""Sends random documents to ports, and shrinks each one that a port gets wrong."""

import asyncio
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import islice
from random import Random

from samewise.conformance.fuzz.documents import Documents
from samewise.conformance.fuzz.shrinking import simpler
from samewise.conformance.runner.results import Result, Status
from samewise.conformance.runner.session import Port, Session, ask_all, sessions
from samewise.conformance.suites.cases import Case, Probe
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.support.recursion import deep

_BATCH = 500
_KINDS_KEPT = 5
_SHRINK_TRIES = 3000
_SHRINK_TRIES_IF_RESTARTING = 30


@dataclass(frozen=True, slots=True)
class Subject:
    """One contract to fuzz."""

    contract: str
    oracle: Oracle
    starts: Sequence[Case]
    count: int


@dataclass(frozen=True, slots=True)
class Finding:
    """A document that a port got wrong, made as small as it can be."""

    port: str
    case: Case
    result: Result


@dataclass(slots=True)
class Tally:
    """The counts and findings of a fuzzing run."""

    documents: int = 0
    valid: int = 0
    disagreements: int = 0
    untested: int = 0
    advice: int = 0
    findings: list[Finding] = field(default_factory=list)
    """One shrunk document for each kind of disagreement."""


def fuzz(
    ports: Sequence[Port], subjects: Iterable[Subject], seed: int, advance: Callable[[int], None]
) -> dict[str, Tally]:
    """Compares the ports with the oracle on random documents, and tallies each contract."""

    async def converse() -> dict[str, Tally]:
        async with sessions(ports) as opened:
            return {s.contract: await _fuzz_one(opened, s, seed, advance) for s in subjects}

    return asyncio.run(converse())


async def _fuzz_one(
    opened: Sequence[Session], subject: Subject, seed: int, advance: Callable[[int], None]
) -> Tally:
    # A schema such as `false` has few documents worth making, so the supply is finite.
    supply = _with_expectations(
        subject, _distinct(islice(_random_documents(subject, seed), subject.count * 20))
    )
    tally = Tally()
    kinds: set[tuple[str, object]] = set()
    while cases := _take(supply, min(_BATCH, subject.count - tally.documents)):
        results = await ask_all(opened, cases)
        tally.documents += len(cases)
        tally.valid += sum(isinstance(case.expected.roundtrip, Accepted) for case in cases)
        for row, case in enumerate(cases):
            answers = [(session, results[session.port.name][row]) for session in opened]
            tally.untested += any(result.status is Status.UNTESTED for _, result in answers)
            tally.advice += any(result.status is Status.ADVICE for _, result in answers)
            tally.disagreements += any(result.status.is_bad for _, result in answers)
            for session, result in answers:
                kind = session.port.name, _kind(result)
                has_room = sum(port == kind[0] for port, _ in kinds) < _KINDS_KEPT
                if result.status.is_bad and kind not in kinds and has_room:
                    kinds.add(kind)
                    tally.findings.append(await _shrink(session, subject, case, result))
        advance(len(cases))
    return tally


@deep
def _take(cases: Iterator[Case], count: int) -> list[Case]:
    return list(islice(cases, count))


def _random_documents(subject: Subject, seed: int) -> Iterator[Probe]:
    """An endless stream of random documents, with entries in proportion to their cases."""
    by_entry: dict[str | None, list[Case]] = {}
    for case in subject.starts:
        by_entry.setdefault(case.entry, []).append(case)
    makers = {
        entry: iter(Documents(cases, " ".join(filter(None, [str(seed), subject.contract, entry]))))
        for entry, cases in by_entry.items()
    }
    random = Random(seed)
    while subject.starts:
        entry = random.choice(subject.starts).entry
        yield entry, next(makers[entry])


def _distinct(probes: Iterable[Probe]) -> Iterator[Probe]:
    seen = set()
    for entry, document in probes:
        if (key := (entry, sha256(document).digest())) not in seen:
            seen.add(key)
            yield entry, document


def _with_expectations(subject: Subject, probes: Iterable[Probe]) -> Iterator[Case]:
    for entry, document in probes:
        try:
            expected = subject.oracle.at(entry).expect(document)
        except Undetermined:
            continue
        name, contract = sha256(document).hexdigest()[:8], subject.contract
        yield Case(contract, "fuzz", name, contract, document, expected, None, entry)


def _simpler(subject: Subject, case: Case) -> Iterator[Case]:
    return _with_expectations(
        subject, _distinct((case.entry, each) for each in simpler(case.document))
    )


def _kind(result: Result) -> tuple[Status, str, str]:
    """A disagreement without its particulars: its reason up to the first path or quotation."""
    return result.status, result.op, re.split(r'["/;\d]', result.reason)[0]


async def _shrink(session: Session, subject: Subject, case: Case, result: Result) -> Finding:
    best = Finding(session.port.name, case, result)
    tries = _SHRINK_TRIES if result.status is Status.FAILED else _SHRINK_TRIES_IF_RESTARTING
    candidates = _simpler(subject, case)
    while tries > 0 and (batch := _take(candidates, 1)):
        tries -= 1
        (answer,) = await session.run(batch)
        if _kind(answer) == _kind(result):
            best = replace(best, case=batch[0], result=answer)
            candidates = _simpler(subject, best.case)
    return best

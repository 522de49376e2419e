"""One whole run against a service, from the user's choices to the report."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from samewise.conformance.runner.expected_failures import ExpectedFailure, matches
from samewise.oracle.http.endpoints import Endpoint
from samewise.support.errors import SamewiseError
from samewise.support.recursion import deep
from samewise.traffic.api import Api
from samewise.traffic.findings import Finding, Sighting, TrafficReport
from samewise.traffic.secrets import HIDDEN, Secrets
from samewise.traffic.service import notes
from samewise.traffic.service.address import Address
from samewise.traffic.service.campaign import REREAD, Campaign
from samewise.traffic.service.credentials import Given, masked
from samewise.traffic.service.memory import Memory
from samewise.traffic.service.sender import Limits, Sender
from samewise.traffic.service.session import Result, Session, Stopped
from samewise.traffic.tally import Tally

_OF_A_REQUEST = ("refused-valid", "server-error")
_TELLING_PART = 6


@dataclass(frozen=True, slots=True)
class Choices:
    """All that the user says about a run."""

    address: Address
    given: Sequence[Given]
    limits: Limits
    seed: int | None = None
    """With none, the values are those of seed 0, and the idempotency keys are new."""
    glob: str | None = None
    """The operations to call, by name or id."""
    expected: Sequence[ExpectedFailure] = ()
    ids: Sequence[tuple[str, str]] = ()
    """Names of parameters or members, each with the id of something that exists."""


@deep
def conform_service(api: Api, choices: Choices) -> TrafficReport:
    """Raises SamewiseError if nothing can be sent, or nothing listens at the address."""
    tally = Tally(api)
    endpoints = _chosen(api, choices, tally)
    nonce = secrets.token_hex() if choices.seed is None else ""
    stop = None
    with Sender(choices.address, choices.limits) as sender:
        session = Session(api, choices.address, choices.given, sender)
        memory = Memory(api, choices.ids)
        campaign = Campaign(api, session, memory, choices.given, choices.seed or 0, nonce)
        try:
            campaign.run(endpoints)
        except Stopped as stopped:
            stop = str(stopped)
    stop = stop or ("--max-requests was used up" if campaign.queue else None)
    for endpoint in endpoints:
        tally.explain(endpoint.name, campaign.reasons.get(endpoint.name) or stop or "")
    if stop:
        tally.note(f"The run was cut short, since {stop}.")
    if campaign.queue:
        tally.leave_out(f"probes were not tried, since {stop}", len(campaign.queue))
    hidden = _secrets(choices.given)
    is_whole = not stop and not session.resting
    for result in _excused([*_by_cause(session.results)], choices.expected, tally, is_whole):
        sighting = replace(result.sighting, label=hidden.hide(result.sighting.label))
        verdict = result.verdict
        findings = {
            _masked(finding, choices.given): _unless_secret(detail, choices.given)
            for finding, detail in verdict.findings.items()
        }
        found = result.operation, result.status, sighting, findings, verdict.untested
        tally.add(*found, reaches=verdict.is_taken)
    for note in notes.about(api, session, endpoints, choices.address, choices.given):
        tally.note(note)
    return hidden.scrubbed(tally.report(str(choices.address)))


def _chosen(api: Api, choices: Choices, tally: Tally) -> list[Endpoint]:
    """The operations to call. The tally learns why each other one is left out."""
    glob, named = choices.glob, []
    for name, endpoint in api.endpoints.items():
        spellings = name, f"{name}: ", endpoint.operation.id or name
        if glob is None or any(matches(each, glob) for each in spellings):
            named.append(endpoint)
        else:
            tally.explain(name, "--filter leaves it out")
    if not named:
        fix = f"match a name such as {next(iter(api.endpoints))!r}, or an operation's id"
        raise SamewiseError(f"no operation matches --filter {glob}", fix=fix)
    for endpoint in (each for each in named if each.method not in choices.limits.methods):
        tally.explain(endpoint.name, f"{endpoint.method} is sent only if --method names it")
    return [each for each in named if each.method in choices.limits.methods]


def _secrets(given: Sequence[Given]) -> Secrets:
    found = Secrets()
    for each in given:
        for text in (each.value, *each.parts):
            found.add(text)
            found.add_value(quote(text, safe="", errors="surrogateescape"))
            found.add_value(text.lower())
    return found


def _masked(finding: Finding, given: Sequence[Given]) -> Finding:
    """A finding about a response may quote a member's name or a media type from it."""
    if finding.kind not in ("invalid-response", "lost-digits"):
        return finding
    pointer, sentence = masked(finding.pointer, given), masked(finding.sentence, given)
    return replace(finding, pointer=pointer, sentence=sentence)


def _unless_secret(detail: str, given: Sequence[Given]) -> str:
    """A service may echo only a part of a secret, or change its case."""
    text = detail.lower()
    pieces = (text[n : n + _TELLING_PART] for n in range(len(text) - _TELLING_PART + 1))
    is_echo = any(piece in each.secret.lower() for piece in pieces for each in given)
    return HIDDEN if is_echo or masked(detail, given) != detail else detail


def _by_cause(results: Sequence[Result]) -> Iterator[Result]:
    """The results, with the finding of the request that shows a fault best in place of its like.

    A whole call that fails is explained by one change that fails in the same way. A call that was
    taken once, and fails when it is sent again, explains each change to it.
    """
    failed = [
        (result, finding)
        for result in results
        for finding in result.verdict.findings
        if finding.kind in _OF_A_REQUEST
    ]
    narrow: dict[Finding, Finding] = {}
    lasting: dict[Finding, Finding] = {}
    for result, finding in failed:
        if result.probe.description == REREAD:
            lasting.setdefault(_kind(finding), finding)
        elif finding.pointer and result.probe.expectation == "taken":
            narrow.setdefault(_kind(finding), finding)
    explained = []
    for result in results:
        own = next(iter(result.verdict.findings), None)
        is_broad = own and result.probe.opens and not own.pointer
        better = own and (lasting.get(_kind(own)) or (narrow.get(_kind(own)) if is_broad else None))
        if better and better != own:
            explained.append(
                replace(result, verdict=replace(result.verdict, findings={better: ""}))
            )
        else:
            yield result
    yield from explained


def _kind(finding: Finding) -> Finding:
    return Finding(finding.operation, finding.kind, finding.status)


def _excused(
    results: Sequence[Result], expected: Sequence[ExpectedFailure], tally: Tally, is_whole: bool
) -> Iterator[Result]:
    """The results, with each listed failure as untested. A line that is not needed is a fault."""
    used: set[ExpectedFailure] = set()
    for result in results:
        kept: dict[Finding, str] = {}
        for finding, detail in result.verdict.findings.items():
            names = result.sighting.label, f"{result.operation}: {finding.kind} {finding.pointer}"
            listed = [e for e in expected if any(matches(name, e.pattern) for name in names)]
            used.update(listed)
            kept |= {} if listed else {finding: detail}
        if len(kept) < len(result.verdict.findings):
            reasons = (*result.verdict.untested, "a failure is listed in --expected-failures")
            yield replace(result, verdict=replace(result.verdict, findings=kept, untested=reasons))
        else:
            yield result
    passed = {r.operation for r in results if r.verdict.is_taken} if is_whole else set()
    for entry in (each for each in expected if each not in used):
        operation = entry.pattern.partition(": ")[0]
        if any(matches(name, operation) for name in passed):
            sentence = f"{entry.place}: {entry.pattern} no longer fails; remove the line"
            stale = Finding("", "stale-expectation", None, sentence=sentence)
            tally.add(None, None, Sighting(entry.place, ""), {stale: ""})
        else:
            tally.note(f"{entry.place}: {entry.pattern} names nothing that was tested in full.")

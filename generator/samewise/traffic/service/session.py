"""Takes one probe at a time: confirms it with the oracle, sends it, and records what came of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Refusal, Request
from samewise.oracle.text import encode
from samewise.support.errors import SamewiseError
from samewise.traffic.api import Api
from samewise.traffic.findings import Finding, Sighting
from samewise.traffic.judging import judge_request
from samewise.traffic.service import names
from samewise.traffic.service.address import Address, stays_below
from samewise.traffic.service.credentials import (
    Given,
    credentials_for,
    masked,
    with_given,
    without_given,
)
from samewise.traffic.service.curl import curl_line
from samewise.traffic.service.digits import Digits
from samewise.traffic.service.formats import Formats
from samewise.traffic.service.links import Success
from samewise.traffic.service.probes import Probe
from samewise.traffic.service.sender import Answer, Sender
from samewise.traffic.service.spots import Call, pointer_of
from samewise.traffic.service.verdicts import MALFORMED, Standing, Verdict, stream_types, verdict_of

_SILENCES_BORNE = 4
_RESTS_BORNE = 3
_LONGEST_LINE = 200
_ONLY_OF_OUR_TYPES = {"range", "contentEncoding"}
"""What JSON Schema leaves as an annotation, and only a generated field refuses."""
_TIES = ({"x-invariants"}, {"dependentRequired"}, {"dependencies"}, {"required"})


class Stopped(Exception):
    """The run can go no further. The argument says why."""


@dataclass(frozen=True, slots=True)
class Result:
    """One exchange, and what it comes to."""

    operation: str
    probe: Probe
    status: int | None
    sighting: Sighting
    verdict: Verdict


class Session:
    """The exchanges of one run."""

    def __init__(self, api: Api, address: Address, given: Sequence[Given], sender: Sender) -> None:
        self._api, self._address, self._given, self.sender = api, address, given, sender
        self.results: list[Result] = []
        self.reached: set[str] = set()
        self.twins: dict[str, int | None] = {}
        """For each operation that is not reached, the status that its valid request got."""
        self.resting: set[str] = set()
        """The operations that have asked for a longer wait than a run makes, or do not answer."""
        self.why_not = ""
        """Why the last probe that was not sent was not."""
        self.formats, self._digits = Formats(api), Digits()
        self._lenient: set[str] = set()
        """The names of the places in which the service has taken a malformed value."""
        self._silences, self._rests = Counter[str](), 0
        schemes = {
            each.scheme
            for endpoint in api.endpoints.values()
            for every in endpoint.operation.security.alternatives
            for each in every
        }
        self._keys = [e for e in given if e.group == "query" and any(map(e.serves, schemes))]

    def confirmed(self, probe: Probe, call: Call) -> tuple[Probe, Request] | None:
        """The probe's request, if the oracle finds it valid or invalid as it is meant to be."""
        request = self._written(call)
        if request is None:
            return None
        request = probe.bend(request) if probe.bend else request
        judged = judge_request(self._api, request)
        self.why_not = next(iter(judged.unjudged), "no valid request of it could be made")
        if probe.keyword == "method":
            is_undeclared = [each.kind for each in judged.findings] == ["undeclared-method"]
            return (probe, request) if is_undeclared else None
        if judged.operation != call.endpoint.name or judged.unjudged:
            return None
        broken = {each.keyword for each in judged.findings}
        if probe.expectation == "refused" and broken and broken <= _ONLY_OF_OUR_TYPES:
            return replace(probe, expectation="either", keyword="malformed"), request
        if probe.lacks_credentials or bool(judged.findings) == (probe.expectation == "refused"):
            return probe, request
        # A value that is right in its own place may break a rule that ties it to another.
        if probe.expectation == "taken" and probe.path and broken in _TIES:
            return replace(probe, expectation="refused", keyword=broken.pop(), opens=False), request
        return None

    def _is_past_limits(self, request: Request) -> bool:
        """Whether a generated server refuses it, as it does a number that its field cannot hold."""
        with suppress(Undetermined):
            return isinstance(self._api.wire.receive_request(request), Refusal)
        return True

    def _written(self, call: Call) -> Request | None:
        """The request that a sender with no checks would write."""
        declared = call.offer.carrier.media.type if call.offer else "*"
        is_first = call.offer is None or call.offer is call.endpoint.offers.all[0]
        self.why_not = "no request of it could be written"
        with suppress(Undetermined):
            media = None if is_first else declared.replace("*", "example")
            sent = self._api.reader.send_request(call.endpoint.name, encode(call.values), media)
            if isinstance(sent, Request):
                self.why_not = "its path could lead away from the URL"
                return sent if stays_below(self._address.prefix + sent.target) else None
        return None

    def send(self, probe: Probe, call: Call, request: Request) -> tuple[Result, Success | None]:
        """Raises Stopped if the requests are used up, or the service is gone."""
        if not self.sender.left:
            raise Stopped("--max-requests was used up")
        if not self.sender.has_time:
            raise Stopped("--max-seconds was used up")
        endpoint, written = call.endpoint, request
        given = self._given_for(endpoint, probe)
        lines = (
            x
            for x in request.headers
            if x[0] in ("content-type", "cookie") or not names.is_steering(x[0])
        )
        request = without_given(replace(request, headers=tuple(lines)), self._given)
        answer = self.sender.send(with_given(request, given), stream_types(endpoint))
        if answer.is_unreachable and not self.results:
            fix = "start the service, or check the host, the port and the scheme of --url"
            raise SamewiseError(f"cannot connect to {self._address}: {answer.fault}", fix=fix)
        is_refused = answer.response and answer.response.status in MALFORMED
        if is_refused and probe.expectation == "taken" and self._is_past_limits(written):
            probe = replace(probe, expectation="either")
        standing = Standing(self.twins.get(endpoint.name), bool(self.reached))
        verdict = verdict_of(self._api, endpoint, probe, answer, standing)
        self.formats.excuse(call)
        success = None
        if verdict.is_taken and answer.response:
            success = Success(call, answer.response, verdict.body)
            verdict = replace(verdict, findings=self._audited(probe, success, verdict.findings))
        line = f"{request.method} {masked(self._address.prefix + request.target, self._given)}"
        line = line if len(line) <= _LONGEST_LINE else f"{request.method} {endpoint.exchange.path}"
        curl = curl_line(self._address, request, given) if verdict.findings else ""
        label = f"{endpoint.name}: {probe.description}"
        status = answer.response.status if answer.response else None
        sighting = Sighting(label, line, curl=curl)
        result = Result(endpoint.name, probe, status, sighting, replace(verdict, body=None))
        self.results.append(result)
        self._watch(endpoint, answer)
        if success:
            self.reached.add(endpoint.name)
            self.twins.pop(endpoint.name, None)
        return result, success

    def _audited(
        self, probe: Probe, success: Success, findings: Mapping[Finding, str]
    ) -> dict[Finding, str]:
        """The findings with those that no schema shows, less the echoes of malformed probes."""
        if probe.keyword == "malformed" and probe.path[0] == "body":
            self._lenient.add(_last_name(pointer_of(probe.path)))
        kept = {
            finding: detail
            for finding, detail in findings.items()
            if finding.keyword not in _ONLY_OF_OUR_TYPES
            or _last_name(finding.pointer) not in self._lenient
        }
        if probe.keyword == "digits" and probe.path[0] == "body":
            self._digits.expect(success, probe.path)
        return kept | self._digits.lost(success) | self.formats.broken(success)

    def credentials(self, endpoint: Endpoint) -> list[Given]:
        """The user's values without which the operation must refuse a request."""
        return credentials_for(endpoint.operation, self._given)

    def _given_for(self, endpoint: Endpoint, probe: Probe) -> list[Given]:
        """An API key in the query goes only to the operations that take it."""
        schemes = [e.scheme for every in endpoint.operation.security.alternatives for e in every]
        left_out = [each for each in self._keys if not any(map(each.serves, schemes))]
        if probe.lacks_credentials:
            left_out += self.credentials(endpoint)
        return [each for each in self._given if each not in left_out]

    def _watch(self, endpoint: Endpoint, answer: Answer) -> None:
        """Gives up on an operation, or on the service, that keeps us waiting."""
        if answer.is_unreachable:
            raise Stopped("the service could no longer be reached")
        self._silences[endpoint.name] += answer.is_late
        self._silences[""] = self._silences[""] + 1 if answer.is_late else 0
        self._rests = self._rests + 1 if answer.asks_for_rest else 0
        if answer.asks_for_rest or self._silences[endpoint.name] >= _SILENCES_BORNE // 2:
            self.resting.add(endpoint.name)
        if self._silences[""] >= _SILENCES_BORNE:
            raise Stopped("the service stopped answering")
        if self._rests >= _RESTS_BORNE:
            raise Stopped("the service asked for a long wait")


def _last_name(pointer: str) -> str:
    return pointer.rstrip("/*").rpartition("/")[2]

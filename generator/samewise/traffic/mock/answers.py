"""Makes the response to a valid request, from an example or a sample, and checks it."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from random import Random
from urllib.parse import quote

from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.messages import Fault, Headers, Request, Response, lines_of
from samewise.sampling.believable.improviser import Improviser
from samewise.support.json import Json, dumps
from samewise.support.recursion import deep
from samewise.traffic.api import Api
from samewise.traffic.judging import judge_request, judge_response
from samewise.traffic.mock.echo import echoed, with_status
from samewise.traffic.mock.examples import Example, examples_of, readings
from samewise.traffic.mock.headers import HeaderMaker
from samewise.traffic.mock.negotiation import Variant, ranked
from samewise.traffic.mock.placeholders import placeholder
from samewise.traffic.mock.preferences import Preferences, chosen_reply, unmet
from samewise.traffic.mock.problems import Problem

_ATTEMPTS = 8
_STREAM_ITEMS = 3
_MOST_BYTES_ECHOED = 256 * 1024
_ECHOED_HEADERS = ("idempotency-key", "x-correlation-id", "x-request-id", "request-id")


@dataclass(frozen=True, slots=True)
class Answer:
    """A response, with words for the log on where it is from."""

    response: Response
    note: str = ""


class Answerer:
    """Answers the valid requests of one API. An answer depends only on the seed and the request."""

    def __init__(self, api: Api, seed: str) -> None:
        self.api, self.seed = api, seed
        self.improviser = Improviser(api.oracle)
        self.headers = HeaderMaker(api.oracle, self.improviser)

    @deep
    def answer(self, operation: str, request: Request, path: str, wanted: Preferences) -> Answer:
        """It raises a Problem if there is none. `path` still has any prefix of the server's."""
        return _Answering(self, self.api.endpoints[operation], request, path, wanted).answer()


class _Answering:
    """The search for the answer to one request."""

    def __init__(
        self, owner: Answerer, endpoint: Endpoint, request: Request, path: str, wanted: Preferences
    ) -> None:
        self._owner, self._endpoint, self._request = owner, endpoint, request
        self._path, self._wanted = path, wanted
        self._status, self._reply = chosen_reply(endpoint, wanted.code)
        self._why_not = "no sample was found"
        """Why the last response that was tried cannot be sent."""

    def answer(self) -> Answer:
        offers = self._reply.offers.all if self._endpoint.may_have_body(self._status) else []
        variants = ranked(offers, self._request.headers)
        if self._wanted.example is not None:
            variants = self._having_example(variants, self._wanted.example)
        if not variants and (response := self._checked(None, None)):
            return Answer(response)
        for variant in variants:
            if found := self._answer_in(variant):
                return replace(found, note=found.note + "; it is not checked" * variant.is_unread)
        subject = f"a valid response {self._status} to {self._endpoint.name}"
        raise Problem(500, f"The mock could not make {subject}: {self._why_not}.")

    def _having_example(self, variants: list[Variant], name: str) -> list[Variant]:
        if having := [v for v in variants if name in dict(v.offer.carrier.media.named_examples)]:
            return having
        listed: list[str] = []
        for reply in self._endpoint.replies:
            names = (n for each in reply.offers.all for n, _ in each.carrier.media.named_examples)
            listed += (f'"{n}" ({reply.answer.status})' for n in dict.fromkeys(names))
        known = f"its examples are {', '.join(listed)}" if listed else "it has no named examples"
        subject = f"The response {self._status} of {self._endpoint.name}"
        raise unmet(f"{subject} has no example of that name; {known}.")

    def _answer_in(self, variant: Variant) -> Answer | None:
        passed_over = ""
        for example in self._examples(variant):
            self._why_not = "it has no value in this media type"
            for body in readings(example, variant):
                if response := self._checked(variant, body):
                    return Answer(response, example.label + passed_over)
            passed_over = passed_over or f"; {example.label} is passed over: {self._why_not}"
        self._why_not = "no sample was found"
        for label, body in self._samples(variant):
            if response := self._checked(variant, body):
                return Answer(response, label + passed_over)
        return None

    def _examples(self, variant: Variant) -> list[Example]:
        every, name = examples_of(variant.offer), self._wanted.example
        if name is not None:
            return [example for example in every if example.name == name]
        return [] if self._wanted.dynamic else every

    def _samples(self, variant: Variant) -> Iterator[tuple[str, Json]]:
        """Bodies with words for the log, the most believable first."""
        offer, entry = variant.offer, variant.offer.body.entry
        has_schema = offer.carrier.media.schema.value not in (None, {}, True)
        if offer.carrier.format == "bytes":
            content = placeholder(variant.content_type, is_string=has_schema)
            yield "placeholder bytes", content.decode("latin-1")
        elif offer.carrier.format == "json" and not has_schema:
            yield "an empty object, for want of a schema", {}
        for attempt in range(_ATTEMPTS if entry else 0):
            random, is_full = self._random(f"body {attempt}"), attempt < _ATTEMPTS // 2
            make = partial(self._owner.improviser.document, entry, random, full=is_full)
            if not (made := make()):  # It has tried plainer documents too, and that is slow.
                break
            if offer.body.kind == "stream":
                yield "a sample", made + [item for _ in range(_STREAM_ITEMS - 1) for item in make()]
                continue
            for sample in made:
                if (fitted := self._fitted(variant, sample)) != sample:
                    yield "a sample", fitted
                yield "a sample", sample
        if offer.carrier.format == "events":
            yield "a sample", [{"data": "synthetic data"}] * _STREAM_ITEMS

    def _fitted(self, variant: Variant, sample: Json) -> Json:
        oracle = self._owner.api.oracle.at(variant.offer.body.entry)

        def is_valid(body: Json) -> bool:
            try:
                return isinstance(oracle.admit(oracle.root, body), Accepted)
            except Undetermined:
                return False

        if self._status >= 400:
            return with_status(sample, self._status, is_valid)
        return echoed(sample, variant.offer.types, self._endpoint.template, self._call, is_valid)

    @cached_property
    def _call(self) -> dict[str, Json]:
        """The request's parameters and, unless it is large, its body."""
        is_large = len(self._request.body) > _MOST_BYTES_ECHOED
        request = replace(self._request, body=b"") if is_large else self._request
        return judge_request(self._owner.api, request).call or {}

    def _random(self, purpose: str) -> Random:
        """Headers play no part, so that a new token or trace id changes no answer."""
        seed = self._owner.seed if self._wanted.seed is None else self._wanted.seed
        asked = [self._call.get(group) for group in ("path", "query", "body")]
        return Random(
            dumps([seed, self._endpoint.name, self._status, purpose, asked], sort_keys=True)
        )

    def _checked(self, variant: Variant | None, body: Json) -> Response | None:
        """The response with this body, if the contract accepts it."""
        try:
            response = self._written(variant, body)
        except Fault as fault:
            path, keyword = fault.errors[0]
            self._why_not = f"/body{path} fails `{keyword}`"
            return None
        except Undetermined as why:
            self._why_not = str(why)
            return None
        judgement = judge_response(self._owner.api, self._endpoint.name, response)
        # No schema is applied to XML and the like, so there only the headers can be judged.
        if judgement.findings or (judgement.unjudged and not (variant and variant.is_unread)):
            faults = (f"{each.pointer} fails `{each.keyword}`" for each in judgement.findings)
            self._why_not = next(faults, None) or judgement.unjudged[0]
            return None
        if lines_of(response.headers, "content-encoding") != ["gzip"] or not response.body:
            return response
        packed = gzip.compress(response.body, mtime=0)
        return self._framed(replace(response, body=packed))

    def _written(self, variant: Variant | None, body: Json) -> Response:
        content, described = b"", list[tuple[str, str]]()
        if variant:
            content_type, content = variant.offer.write(body, variant.content_type)
            described.append(("content-type", content_type))
        random, known = self._random("headers"), self._known_headers(body)
        lines = self._owner.headers.lines(self._reply, random, known, dynamic=self._wanted.dynamic)
        headers = (*lines, *described, ("vary", "Accept, Prefer"))
        return self._framed(Response(self._status, headers, content))

    def _known_headers(self, body: Json) -> dict[str, Json]:
        """The values that follow from the request, such as where a new resource is."""
        known: dict[str, Json] = {k: x for k, x in self._request.headers if k in _ECHOED_HEADERS}
        made = body.get("id") if isinstance(body, dict) else None
        if self._status == 201 and self._endpoint.method == "PUT":
            known["location"] = self._path
        elif self._status == 201 and type(made) in (str, int):
            known["location"] = f"{self._path.rstrip('/')}/{quote(str(made), safe='')}"
        return known

    def _framed(self, response: Response) -> Response:
        """The response with its Content-Length, where it has or needs one."""
        headers: Headers = tuple(x for x in response.headers if x[0] != "content-length")
        has_length = self._endpoint.method != "HEAD" and self._status not in (204, 304)
        is_due = any(f.required and f.name.lower() == "content-length" for f in self._reply.headers)
        if is_due or (has_length and not lines_of(headers, "transfer-encoding")):
            headers += (("content-length", str(len(response.body))),)
        return replace(response, headers=headers)

"""Derives a contract's HTTP cases. Every expected result is the oracle's.

Each operation gets a few: its least call, its fullest, each media type and each response. The first
field or body of each kind is then probed in full.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from samewise.conformance.derive.http.body_probes import AWKWARD_BYTES, BodyProbes
from samewise.conformance.derive.http.collector import Collector, Draft
from samewise.conformance.derive.http.field_probes import FieldProbes
from samewise.conformance.derive.http.route_probes import probe_route
from samewise.conformance.derive.http.slots import Slot
from samewise.conformance.derive.http.values import AWKWARD, Sites, Values
from samewise.conformance.derive.rules import Mender
from samewise.conformance.suites.cases import Case, with_unique_names
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.bodies import Offer, Offers
from samewise.oracle.http.endpoints import Endpoint, Reply
from samewise.oracle.http.fields import Field
from samewise.oracle.http.forms import Form
from samewise.oracle.http.messages import Message, Request, Response
from samewise.oracle.http.wire import Wire
from samewise.sampling.sampler import Sampler
from samewise.support.garbage_collection import rare_collections
from samewise.support.json import Json
from samewise.support.recursion import deep

_NO_VALUE = "no value of {} was found that is valid and that its style can carry"
_ABOUT_THE_BODY = ("header content-type", "header content-encoding")
"""Headers that are given only if they are required, since they change how the body is read."""
_WITHIN_A_RANGE = {"json": "application/json", "text": "text/plain"}


@dataclass(frozen=True, slots=True)
class HttpDerivation:
    """The HTTP cases of a contract, and what they leave untested."""

    cases: list[Case]
    gaps: list[str]


@deep
@rare_collections()
def derive_http(wire: Wire, contract: str, sampler: Sampler | None = None) -> HttpDerivation:
    """The same on every run. A `sampler` that has served the contract's documents saves time."""
    if sampler is None:
        sampler = Sampler(wire.codecs.oracle.validator)
        sampler.mend = Mender(wire.codecs.oracle, sampler)
    cases, values, gaps = Collector(wire, contract), Values(sampler), list[str]()
    for endpoint in wire.endpoints.values():
        operation = _Operation(cases, values, endpoint)
        operation.derive()
        gaps += (f"{endpoint.name}: {gap}" for gap in operation.gaps)
    if count := len(cases.left_open):
        gaps.append(
            f"{count} HTTP cases have no one right answer; in the first, {cases.left_open[0]}"
        )
    return HttpDerivation(with_unique_names(cases.cases), [f"{contract}: {gap}" for gap in gaps])


class _Operation:
    """Derives the cases of one operation."""

    def __init__(self, cases: Collector, values: Values, endpoint: Endpoint) -> None:
        self._cases, self._values, self._endpoint = cases, values, endpoint
        self.gaps: list[str] = []

    def derive(self) -> None:
        try:
            self._request()
        except Undetermined as why:
            self.gaps.append(f"its request is not probed in full, since {why}")
        for reply in self._endpoint.replies:
            self._response(reply)
        undeclared = [n for n in (418, 299, 599) if not self._endpoint.reply_for(n)]
        if undeclared and self._cases.is_first("status"):
            draft = Draft(self._endpoint, {}, undeclared[0])
            self._cases.invalid("an undeclared status", draft)
            self._cases.message("an undeclared status", draft, Response(undeclared[0]))

    def _sites(self, entry: str | None) -> Sites:
        return (self._cases.wire.codecs.oracle.at(entry).root,) if entry else ()

    def _slots(self, group: str, fields: Sequence[Field], holder: Sites) -> list[Slot]:
        return [Slot(group, field, self._values.below(holder, field.name)) for field in fields]

    def _request(self) -> None:
        endpoint, values = self._endpoint, self._values
        top, base, slots = self._sites(endpoint.exchange.params_entry), Draft(endpoint, {}), []
        for group, fields in endpoint.fields.items():
            slots += self._slots(group, fields, values.below(top, group)) if fields else []
        if isinstance(whole := endpoint.whole_query, Form):
            slots += self._slots("query", [*whole.fields.values()], values.below(top, "query"))
        elif whole:
            queries = values.for_field(whole, values.below(top, "query"), is_rich=True)
            base = base.having(query=queries[0]) if queries else base
        found = self._messages(base, slots, endpoint.offers, is_due=endpoint.operation.needs_body)
        if found and isinstance(found[1], Request):
            probe_route(self._cases, found[0], found[1])

    def _response(self, reply: Reply) -> None:
        endpoint, declared = self._endpoint, reply.answer.status
        statuses = (500, 418, 200) if declared == "default" else _statuses_of(declared)
        if (status := next((n for n in statuses if endpoint.reply_for(n) is reply), None)) is None:
            return
        slots = self._slots("header", reply.headers, self._sites(reply.answer.headers_entry))
        offers = reply.offers if endpoint.may_have_body(status) else None
        self._messages(Draft(endpoint, {}, status), slots, offers, is_due=True)

    def _messages(
        self, base: Draft, slots: Sequence[Slot], offers: Offers | None, *, is_due: bool
    ) -> tuple[Draft, Message] | None:
        """Adds the cases of a request or response. Returns its least call, with the message."""
        subject = "its request" if base.status is None else f"its response {base.status}"
        required = [slot for slot in slots if slot.field.required]
        least, cases = self._filled(base, required, is_rich=False), self._cases
        if lacking := [slot for slot in required if not slot.is_in(least)]:
            self.gaps.append(f"no case sends {subject}: {_NO_VALUE.format(lacking[0].label)}")
            return None
        found = []
        if not (is_due and offers and offers.all):
            if message := cases.valid("the least call", least):
                found.append((least, message))
            else:
                self.gaps.append(f"no case sends {subject}: {cases.why_not}")
        for offer in offers.all if offers else ():
            if offers and (own := self._with_body(least, offer, offers)):
                found.append(own)
            else:
                what = f"{subject} as {offer.carrier.media.type}"
                self.gaps.append(f"no case sends {what}: {cases.why_not}")
        if found:
            own_slots = [slot for slot in slots if slot.label.lower() not in _ABOUT_THE_BODY]
            self._probe_slots(found[0][0], own_slots, "header" if base.status else "parameter")
        return found[0] if found else None

    def _filled(self, draft: Draft, slots: Sequence[Slot], *, is_rich: bool) -> Draft:
        for slot in slots:
            for value in self._values.for_field(slot.field, slot.sites, is_rich=is_rich):
                draft = slot.holding(draft, value)
        return draft

    def _probe_slots(self, least: Draft, slots: Sequence[Slot], noun: str) -> None:
        """Adds a call that has all these fields, and probes those that are the first of a kind."""
        fullest = self._filled(least, slots, is_rich=True)
        is_sent = bool(slots and self._cases.valid(f"every {noun}", fullest))
        for slot in slots:
            if not slot.is_in(fullest):
                self.gaps.append(_NO_VALUE.format(slot.label))
            elif not (is_sent or self._sends_alone(least, slot)):
                self.gaps.append(f"no case varies {slot.label}: {self._cases.why_not}")
            with suppress(Undetermined):
                FieldProbes(self._cases, self._values, least, slot).run()

    def _sends_alone(self, least: Draft, slot: Slot) -> bool:
        """Adds a call for a field that may be at odds with the others, or with the route."""
        tried = self._values.for_field(slot.field, slot.sites, is_rich=True)
        tried += [{k: v} for x in tried if isinstance(x, dict) for k, v in x.items()]
        tried += self._values.for_field(slot.field, slot.sites, is_rich=False)
        return any(self._cases.valid(slot.label, slot.holding(least, value)) for value in tried)

    def _with_body(
        self, least: Draft, offer: Offer, offers: Offers
    ) -> tuple[Draft, Message] | None:
        """Adds the cases of one media type. Returns a valid call in it, with the message."""
        declared, sites = offer.carrier.media.type, self._sites(offer.body.entry)
        media = None if offer is offers.all[0] else _asking_for(offer)
        self._cases.why_not = "no valid body was found"
        with suppress(Undetermined):
            if media and offers.matching(media) is not offer:
                self._cases.why_not = "another of its media types takes the same messages"
                return None
        for body in self._bodies(offer, sites):
            draft = replace(least.having(body=body), media=media)
            if message := self._cases.valid(declared, draft):
                BodyProbes(self._cases, self._values, draft, offer, sites).run(message)
                if offer.carrier.format in ("form", "multipart"):
                    self._probe_slots(draft, self._members(offer, sites), "member")
                return draft, message
        return None

    def _members(self, offer: Offer, sites: Sites) -> list[Slot]:
        """The members of a form that a call can set, less its files."""
        form = offer.form
        fields = [field for name, field in form.fields.items() if name not in form.files]
        return [slot for slot in self._slots("body", fields, sites) if slot.sites]

    def _bodies(self, offer: Offer, sites: Sites) -> Iterator[Json]:
        """Bodies that are likely to be valid, the most telling first."""
        values, format_ = self._values, offer.carrier.format
        if format_ == "bytes":
            yield from (AWKWARD_BYTES, *values.plain(sites))
        elif offer.body.kind == "stream":
            plain = values.plain(sites)
            yield from (
                [*rich, *plain] for rich in (values.rich(sites), values.rich(sites, None)) if rich
            )
            yield from ([item, item] for item in plain)
        elif format_ in ("form", "multipart"):
            for body in values.plain(sites, "object"):
                yield from self._forms(offer, sites, body) if isinstance(body, dict) else ()
        else:
            is_new = self._cases.is_first("rich", sites, format_)
            yield from values.rich(sites, AWKWARD) if is_new or format_ == "text" else ()
            yield from values.plain(sites)

    def _forms(self, offer: Offer, sites: Sites, plain: dict[str, Json]) -> Iterator[Json]:
        """The plain form, with members that their styles can carry and with each file."""
        members = dict(plain)
        for slot in (slot for slot in self._members(offer, sites) if slot.field.name in plain):
            found = self._values.for_field(slot.field, slot.sites, is_rich=False)
            members |= ((slot.field.name, value) for value in found)
        for content in (AWKWARD_BYTES, "a"):
            files = offer.body.files
            yield members | {f.name: [content, "b"] if f.is_list else content for f in files}
        yield plain


def _statuses_of(declared: str) -> Sequence[int]:
    """The code itself, or some of those in a range."""
    return (
        [int(declared)]
        if declared.isdigit()
        else [int(declared[0]) * 100 + n for n in (0, 2, 18, 99)]
    )


def _asking_for(offer: Offer) -> str:
    """A media type that chooses the offer."""
    declared, format_ = offer.carrier.media.type, offer.carrier.format
    if declared.startswith("*/*"):
        return _WITHIN_A_RANGE.get(format_, "example/any")
    return declared.replace("*", "example")

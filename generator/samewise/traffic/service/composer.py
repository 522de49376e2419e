"""Makes valid calls: from examples and believable values, with the ids that a service has given."""

import sys
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import Any

from samewise.conformance.derive.http.values import is_written
from samewise.oracle.http.bodies import Offer
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.paths import Path, at, put, without
from samewise.sampling.believable.improviser import Improviser
from samewise.support.json import Json
from samewise.support.numbers import read_number
from samewise.traffic.api import Api
from samewise.traffic.service import names
from samewise.traffic.service.credentials import Given, masked
from samewise.traffic.service.links import examples_of
from samewise.traffic.service.memory import Binding, Memory
from samewise.traffic.service.spots import Call, Sites, Spot, body_spot, parameter_spots

_TRIES = 4
_MOST_ADDED = 120
_DEEPEST_FILLED = 5
_CONTENT = "synthetic content\n"


class Composer:
    """Each method that gives a list gives one value in it, or none if none was found."""

    def __init__(self, api: Api, memory: Memory, given: Sequence[Given], random: Random) -> None:
        self._api, self._memory, self._given, self._random = api, memory, given, random
        self._oracle, self._improviser = api.oracle, Improviser(api.oracle)
        self._parameters: dict[str, list[Spot]] = {}

    def parameters(self, endpoint: Endpoint) -> list[Spot]:
        """An empty spot for each of the operation's parameters."""
        if endpoint.name not in self._parameters:
            self._parameters[endpoint.name] = parameter_spots(self._oracle, endpoint)
        return self._parameters[endpoint.name]

    def is_ours(self, spot: Spot) -> bool:
        """Whether we may vary it. The user's values stay, as does what steers a request."""
        group = str(spot.path[0])
        if spot.field is None or group == "path":
            return True
        is_given = any(each.fills(group, spot.field.name) for each in self._given)
        is_steering = names.is_steering(spot.field.name) and (
            group == "header" or "_" in spot.field.name
        )
        return not is_given and not is_steering

    def is_secret(self, value: Json) -> bool:
        """Whether it holds one of the user's values, which the service has handed back."""
        return isinstance(value, str) and masked(value, self._given) != value

    def body(self, offer: Offer) -> Spot:
        return body_spot(self._oracle, offer)

    def tops(self, call: Call) -> Iterator[Spot]:
        """The spot of each parameter that the call has and that we may vary, and of its body."""
        body = [self.body(call.offer)] if call.offer else []
        for spot in filter(self.is_ours, [*self.parameters(call.endpoint), *body]):
            yield from map(spot.holding, at(call.values, spot.path))

    def spots(self, call: Call) -> Iterator[Spot]:
        return chain.from_iterable(top.within() for top in self.tops(call))

    def guesses(self, call: Call, below: Path = ()) -> list[Spot]:
        """The places that hold a value of ours where a service may want one of its own."""
        own = (spot for spot in self.spots(call) if spot.path[: len(below)] == below)
        return [*filter(self._is_guess, own)]

    def least(self, endpoint: Endpoint, attempt: int) -> Call | str:
        """A call with only what it must have, or why there is none. The first takes examples."""
        call, groups = Call(endpoint, {}), [p for p in endpoint.operation.parameters if p.required]
        for spot in self.parameters(endpoint):
            if spot.field.required if spot.field else any(p.group == "querystring" for p in groups):
                if not (found := self.parameter(endpoint, spot, attempt)):
                    return f"no valid value was found for {spot.pointer}"
                call = call.having(spot.path, found[0])
        if not (endpoint.operation.needs_body and endpoint.offers.all):
            return call
        bodies = (c for offer in endpoint.offers.all for c in self.with_body(call, offer, attempt))
        return next(bodies, "no valid body was found")

    def parameter(self, endpoint: Endpoint, spot: Spot, attempt: int = 0) -> list[Json]:
        """A value that the parameter's style can carry. Later attempts take later candidates."""
        declared = (p for p in endpoint.operation.parameters if (p.group, p.name) == spot.path)
        given = [value for each in declared for value in examples_of(self._api, each)]
        if spot.path[0] == "path":
            given = [*self._memory.named(spot.name)[:3], *given]
            given += [1, 2] if spot.field and "integer" in spot.field.types.kinds else []
        made = (x for _ in range(_TRIES) for x in self.value(spot, is_full=spot.field is not None))
        found = chain((x for value in given for x in self._fitted(spot, value)), made)
        carried = (x for x in found if spot.field is None or is_written(spot.field, x))
        return self._settled(spot, [*islice(carried, attempt + 1)][-1:])

    def with_body(self, call: Call, offer: Offer, attempt: int = 0) -> list[Call]:
        """The call with a body of this media type: each example in turn, and then made ones."""
        spot, examples = self.body(offer), offer.carrier.media.examples
        given = [place.value for place in examples if spot.sites and spot.passes(place.value)]
        if not spot.sites or offer.carrier.format == "bytes":
            found: list[Json] = [_CONTENT] if spot.passes(_CONTENT) else self.value(spot)
        else:
            found = self._settled(spot, given[attempt : attempt + 1]) or self.value(spot)
        bodies = ([body] if offer.body.kind == "stream" else body for body in found)
        return [replace(call, values=call.values | {"body": x}, offer=offer) for x in bodies]

    def value(self, spot: Spot, *, is_full: bool = False, branch: Sites = ()) -> list[Json]:
        """A believable value with only the members that it must have, or with all."""
        found = self._improviser.value((*spot.sites, *branch), self._random, spot.name)
        within = replace(spot, sites=(*spot.sites, *branch))
        resize = self.filled if is_full else self.pared
        return self._settled(within, [resize(within.holding(value)) for value in found])

    def fullest(self, call: Call) -> Call:
        """The call with each optional parameter and member that can be added with no guess."""
        endpoint = call.endpoint
        for spot in filter(self.is_ours, self.parameters(endpoint)):
            for value in () if at(call.values, spot.path) else self.parameter(endpoint, spot):
                if not self._holds_a_guess(spot.holding(value)):
                    call = call.having(spot.path, value)
        if call.offer is None and endpoint.method not in ("GET", "HEAD"):
            offers = endpoint.offers.all[:1]
            call = next((each for offer in offers for each in self.with_body(call, offer)), call)
        for spot in (top for top in self.tops(call) if top.path[0] == "body"):
            call = call.having(spot.path, self.filled(spot))
        return call

    def varied(self, call: Call) -> list[Call]:
        """As `fullest`, but with a body that is made anew, so that its values meet in new ways."""
        anew = self.with_body(call, call.offer, sys.maxsize - 1) if call.offer else [call]
        return [*map(self.fullest, anew)]

    def filled(self, top: Spot) -> Json:
        """The spot's value, with each optional member that can be added with no guess."""
        whole: Json = top.value
        pending, added = [top], 0
        for spot in pending:
            is_open = isinstance(spot.value, dict) and added < _MOST_ADDED
            for name in spot.declared if is_open else ():
                member = spot.below(name)
                for value in () if name in spot.value else self._solid(member):
                    changed = put(whole, member.path[len(top.path) :], value)
                    is_guess = self._holds_a_guess(member.holding(value))
                    if not is_guess and top.admits(self._oracle, changed) and _fits(top, changed):
                        whole, added = changed, added + 1
            now = spot.holding(at(whole, spot.path[len(top.path) :])[0])
            if len(spot.path) < _DEEPEST_FILLED and isinstance(now.value, dict | list):
                steps = now.value if isinstance(now.value, dict) else range(len(now.value[:1]))
                pending += (inner for inner in map(now.below, steps) if inner.sites)
        return whole

    def _solid(self, spot: Spot) -> list[Json]:
        """A value that is not null or empty, unless nothing else is found."""
        found: list[Json] = []
        for _ in range(_TRIES):
            if not (found := self.value(spot)) or found[0] not in (None, []):
                break
        return found

    def pared(self, top: Spot) -> Json:
        """The spot's value, less each member that it can do without."""
        whole: Json = top.value
        for spot in top.within():
            path = spot.path[len(top.path) :]
            for name in spot.value if isinstance(spot.value, dict) and at(whole, path) else ():
                if top.admits(self._oracle, changed := put(whole, (*path, name))):
                    whole = changed
        return whole

    def _holds_a_guess(self, top: Spot) -> bool:
        return any(map(self._is_guess, top.within()))

    def _is_guess(self, spot: Spot) -> bool:
        # A cursor may hold only with the filters that it was made under, so any other use is one.
        is_cursor = spot.field and not spot.field.required and names.is_opaque(spot.name)
        return spot.must_be_real and bool(is_cursor or not self._memory.has_seen(spot.value))

    def _settled(self, top: Spot, values: list[Json]) -> list[Json]:
        """The values less their `readOnly` members, and with real ids where any are known."""
        settled = []
        for whole in values:
            for spot in top.holding(whole).within():
                path = spot.path[len(top.path) :]
                if isinstance(spot.value, dict) and (own := at(whole, path)):
                    for name in spot.withheld.intersection(own[0]):
                        whole = put(whole, (*path, name))
                elif spot.must_be_real and spot.path[0] != "path" and at(whole, path):
                    known = (
                        x for v in self._memory.named(spot.name) for x in self._fitted(spot, v)
                    )
                    options = [put(whole, path, value) for value in islice(known, 1)]
                    if path and isinstance(path[-1], str):
                        options.append(
                            put(whole, path[:-1], without(at(whole, path[:-1])[0], path[-1]))
                        )
                    whole = next((x for x in options if top.admits(self._oracle, x)), whole)
            settled.append(whole)
        return settled

    def _fitted(self, spot: Spot, value: Json) -> list[Json]:
        """The value in the type that the spot has, since an id may be a number or its text."""
        spellings = [value]
        if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 40:
            spellings.append(read_number(value.lstrip("0") or "0"))
        spellings += [str(value)] if type(value) is int else []
        return [*islice(filter(spot.passes, spellings), 1)]

    def bound(self, call: Call, binding: Binding, but: Path = ()) -> Call | None:
        """The call with a binding's values, apart from at `but`. None if it takes none of them."""
        spots = {spot.path: spot for spot in self.parameters(call.endpoint)}
        for top in (top for top in self.tops(call) if top.path == ("body",)):
            members = top.declared if isinstance(top.value, dict) else ()
            spots |= ((member.path, member) for member in map(top.below, members))
        found = [
            (path, fitted)
            for path, value in binding.values.items()
            for fitted in (self._fitted(spots[path], value) if path in spots else ())
            if path != but[: len(path)]
        ]
        for path, value in found:
            call = call.having(path, value)
        return call if found else None

    def renewed(self, call: Call, random: Random, but: Path, *, is_after_conflict: bool) -> Call:
        """The call with new values where each request needs its own, apart from at `but`."""
        tops = [*self.tops(call)]
        members = [
            top.below(name)
            for top in tops
            if top.path == ("body",) and isinstance(top.value, dict)
            for name in top.value
        ]
        unique = [s for s in (*tops, *members) if names.is_single_use(s.name)]
        if is_after_conflict and call.endpoint.method in ("POST", "PUT", "PATCH"):
            unique += (s for s in members if names.is_identifying(s.name) and not s.must_be_real)
        for spot in unique:
            if spot.path != but[: len(spot.path)] and not (
                spot.stated("enum") or spot.stated("const")
            ):
                for value in islice(filter(spot.passes, self._unique(spot, random)), 1):
                    call = call.having(spot.path, value)
        return call

    def with_unknown(self, call: Call, spot: Spot) -> list[Call]:
        """The call with an id that surely names nothing."""
        key = uuid.UUID(int=self._random.getrandbits(128), version=4)
        is_plain = not spot.stated("pattern") and spot.stated("format") in ([], ["uuid"])
        found: list[Json] = [2**31 - 2 - key.int % 1000] if type(spot.value) is int else []
        found += [str(key)] if isinstance(spot.value, str) and is_plain else []
        found += [key.hex[: len(spot.value)]] if len(str(spot.value)) > 15 and not found else []
        return [call.having(spot.path, value) for value in found if spot.passes(value)]

    def _unique(self, spot: Spot, random: Random) -> Iterator[Json]:
        key, own = uuid.UUID(int=random.getrandbits(128), version=4), spot.value
        formats: list[Any] = spot.stated("format")
        if isinstance(own, str) and formats == ["email"]:
            yield f"{key.hex[:10]}.{own}"
        elif isinstance(own, str) and formats in ([], ["uuid"]):
            digits = str(key.int)[-6:]
            yield from [str(key)] if formats or names.is_single_use(spot.name) else []
            yield from [] if formats else (own + digits, key.hex, own[:-6] + digits, key.hex[:8])
        elif type(own) is int:
            yield random.randrange(100_000, 1_000_000_000)
        yield from self._improviser.value(spot.sites, random, spot.name)


def _fits(top: Spot, value: Json) -> bool:
    """Whether the style of a parameter can carry the value. A body's is tried when it is sent."""
    return top.field is None or len(top.path) > 2 or is_written(top.field, value)

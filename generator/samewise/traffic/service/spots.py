"""A call of an operation, and each place in it with the subschemas that apply there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Accepted
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.bodies import Offer
from samewise.oracle.http.endpoints import Endpoint
from samewise.oracle.http.fields import Field
from samewise.oracle.paths import Path, at, put, steps_of
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site, Step
from samewise.sampling.structure import member_sites
from samewise.schema.nodes import WITHHELD
from samewise.support.json import Json, join_pointer
from samewise.traffic.service import names

Sites = tuple[Site, ...]
"""Subschemas that all apply to one value."""

DEEPEST = 8
"""No place that is more steps than this from the top of a call is varied."""


@dataclass(frozen=True, slots=True)
class Call:
    """The values of one request: a group for each kind of parameter, and `body`."""

    endpoint: Endpoint
    values: dict[str, Any]
    offer: Offer | None = None
    """The media type of its body."""

    def having(self, path: Path, *value: Json) -> "Call":
        """The call with this value at the path, or with nothing there."""
        whole: Any = put({path[0]: {}} | self.values if path[1:] else self.values, path, *value)
        return replace(self, values={k: v for k, v in whole.items() if v != {} or k == "body"})


@dataclass(frozen=True)
class Spot:
    """A place in a call. It holds `value` unless it is still to be filled."""

    path: Path
    sites: Sites
    """Those that its holder gives it, with no branch of a union chosen."""
    is_text: bool
    """Whether its scalars go as bare text, which has no null and no types of its own."""
    field: Field | None = None
    """The parameter that it is, or is part of."""
    value: Any = None

    @property
    def name(self) -> str:
        """That of the member that it is, or is an item of."""
        return next(step for step in reversed(self.path) if isinstance(step, str))

    @property
    def pointer(self) -> str:
        return pointer_of(self.path)

    @cached_property
    def applied(self) -> Sites:
        """Every subschema that its value is held to, in the branches that the value takes."""
        found = dict.fromkeys(self.sites)
        pending = [site.validator.outcome(site, self.value) for site in self.sites]
        for outcome in pending:
            chosen = False
            for keyword, step, part in outcome.parts:
                is_branch = keyword in ("anyOf", "oneOf")
                if step is not None or keyword in ("not", "if") or part.site in found:
                    continue
                if not is_branch or (part.valid and not chosen):
                    chosen |= is_branch
                    found[part.site] = None
                    pending.append(part)
        return tuple(found)

    def stated(self, keyword: str) -> list[Any]:
        """The keyword's value in each applied subschema that has it, annotations included."""
        return [site.written[keyword] for site in self.applied if keyword in site.written]

    @property
    def declared(self) -> list[str]:
        """The members that a request may have here, which the `readOnly` ones are not among."""
        found = dict.fromkeys(name for members in self.stated("properties") for name in members)
        return [name for name in found if name not in self.withheld]

    @cached_property
    def withheld(self) -> set[str]:
        return {name for listed in self.stated(WITHHELD) for name in listed}

    @property
    def is_free_text(self) -> bool:
        """Whether it is a string whose schema does not say how it is made."""
        keywords = ("enum", "const", "pattern", "format")
        return isinstance(self.value, str) and not any(map(self.stated, keywords))

    @property
    def must_be_real(self) -> bool:
        """Whether a service may fairly refuse a value that it did not hand out itself."""
        if isinstance(self.value, dict | list | bool | None) or names.is_single_use(self.name):
            return False
        if self.is_free_text and (self.path[0] == "path" or names.is_opaque(self.name)):
            return True
        is_listed = self.stated("enum") or self.stated("const")
        is_checked = self.is_free_text or (self.path[0] != "path" and self.path[0] != "query")
        return names.is_reference(self.name) and is_checked and not is_listed

    def holding(self, value: Json) -> "Spot":
        return replace(self, value=value)

    def below(self, step: Step) -> "Spot":
        """The place of a member or item, which need not be there."""
        sites = member_sites(self.sites[0].validator, self.applied, step) if self.sites else ()
        value = next(iter(at(self.value, (step,))), None)
        return Spot((*self.path, step), tuple(sites), self.is_text, self.field, value)

    def within(self) -> Iterator["Spot"]:
        """This place and each inside it that has a schema, the outer ones first."""
        found = [self]
        for spot in found:
            if spot.sites:
                yield spot
                steps = steps_of(spot.value) if len(spot.path) < DEEPEST else ()
                found += map(spot.below, steps)

    def passes(self, value: Json) -> bool:
        """Whether its subschemas take this value, their invariants aside."""
        return all(site.validator.outcome(site, value).valid for site in self.sites)

    def admits(self, oracle: Oracle, value: Json) -> bool:
        """Whether its subschemas take this value, and their invariants hold."""
        with suppress(Undetermined):
            return all(isinstance(oracle.admit(site, value), Accepted) for site in self.sites)
        return False


def pointer_of(path: Path) -> str:
    """A JSON Pointer from the top of the call, with `*` for each index."""
    return join_pointer("", *("*" if isinstance(step, int) else step for step in path))


def parameter_spots(oracle: Oracle, endpoint: Endpoint) -> list[Spot]:
    """An empty spot for each parameter of the operation."""
    if (entry := endpoint.exchange.params_entry) is None:
        return []

    def below(sites: Sequence[Site], step: str) -> Sites:
        return tuple(member_sites(oracle.validator, conjuncts(oracle.validator, sites), step))

    top = [oracle.at(entry).root]
    found = [
        Spot((group, f.name), below(below(top, group), f.name), f.layout != "json", f)
        for group, fields in endpoint.fields.items()
        for f in fields
    ]
    is_whole = any(each.group == "querystring" for each in endpoint.operation.parameters)
    return found + [Spot(("query",), below(top, "query"), is_text=True)] * is_whole


def body_spot(oracle: Oracle, offer: Offer) -> Spot:
    """An empty spot for a body of this media type, or for the first item of a stream."""
    sites = (oracle.at(offer.body.entry).root,) if offer.body.entry else ()
    is_text = offer.carrier.format in ("form", "multipart", "text", "bytes")
    return Spot(("body", 0) if offer.body.kind == "stream" else ("body",), sites, is_text)

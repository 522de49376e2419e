"""Puts the media types of a response in the order in which a request's Accept likes them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from samewise.ir.media_types import MediaType
from samewise.oracle.http.bodies import Offer
from samewise.oracle.http.messages import Headers, lines_of
from samewise.traffic.mock.placeholders import KNOWN_TYPES

_RANGE = re.compile(r'(?:"[^"]*+"|[^,])++')
_WEIGHT = re.compile(r"0?\.[0-9]+|[01]\.?[0-9]*")


@dataclass(frozen=True, slots=True)
class Variant:
    """An offer, with a content type that it can be written in."""

    offer: Offer
    content_type: str

    @property
    def is_unread(self) -> bool:
        """Whether its schema describes a structure in a type that is taken only as bytes."""
        return self.offer.body.is_unread


def ranked(offers: Sequence[Offer], headers: Headers) -> list[Variant]:
    """Every variant, the best first. Even those that are refused are there: there is no 406."""
    ranges = [_weighted(x) for line in lines_of(headers, "accept") for x in _RANGE.findall(line)]

    def liking(variant: Variant) -> tuple[float, int]:
        own = MediaType.parse(variant.content_type)
        # A parameter counts only if the type has one of that name, so a charset refuses nothing.
        names = dict(own.parameters)
        matching = [
            (accepted.specificity, weight)
            for accepted, weight in ranges
            if MediaType(accepted.essence).covers(own)
            and all(names.get(name, value) == value for name, value in accepted.parameters)
        ]
        if not matching:
            return 0, 0
        (wildcards, _, _), weight = max(matching)
        return weight or -1, wildcards

    return sorted((v for offer in offers for v in _variants(offer)), key=liking, reverse=True)


def _weighted(text: str) -> tuple[MediaType, float]:
    parsed = MediaType.parse(text)
    weight = dict(parsed.parameters).get("q", "1")
    others = frozenset(pair for pair in parsed.parameters if pair[0] != "q")
    return MediaType(parsed.essence, others), float(weight) if _WEIGHT.fullmatch(weight) else 1


def _variants(offer: Offer) -> Iterator[Variant]:
    """Bytes that are declared under a range can be had in each type that has a placeholder."""
    declared = offer.carrier.media.parsed
    is_open = offer.carrier.format == "bytes" and "*" in declared.essence
    covered = [name for name in KNOWN_TYPES if is_open and declared.covers(MediaType(name))]
    return (Variant(offer, name) for name in covered or [offer.content_type])

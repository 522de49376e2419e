"""Finds the examples that a contract gives for a response's body, and reads each as a value."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from samewise.oracle.fields import Undetermined
from samewise.oracle.http.bodies import Offer, Unsupported
from samewise.oracle.http.messages import Fault
from samewise.oracle.validator import Site
from samewise.schema.nodes import Place
from samewise.support.json import Json, dumps
from samewise.traffic.mock.negotiation import Variant

_VALUE_KEYS = ("value", "dataValue", "serializedValue")


@dataclass(frozen=True, slots=True)
class Example:
    """A body that the contract shows."""

    label: str
    """Words for the log, such as `the example "paid"`."""
    values: tuple[Json, ...]
    """Empty if it is kept elsewhere, under `externalValue`."""
    name: str | None = None


def examples_of(offer: Offer) -> list[Example]:
    """Those of the media type in their order, and then those of its schema."""
    media = offer.carrier.media
    named = [
        Example(f'the example "{name}"', stated_values(place), name)
        for name, place in media.named_examples
    ]
    inside = {place.get(key) for _, place in media.named_examples for key in _VALUE_KEYS}
    plain = [Example("the example", (x.value,)) for x in media.examples if x not in inside]
    entry = offer.body.entry
    of_schema = schema_examples(offer.codecs.oracle.at(entry).root) if entry else []
    if offer.body.kind == "stream":
        of_schema = [of_schema] if of_schema else []
    return [*plain, *named, *(Example("the schema's example", (x,)) for x in of_schema)]


def stated_values(example: Place) -> tuple[Json, ...]:
    """What an Example Object holds."""
    members = example.value if isinstance(example.value, dict) else {}
    return tuple(members[key] for key in _VALUE_KEYS if key in members)


def schema_examples(site: Site) -> list[Json]:
    """The schema's own, and those of what it refers to. A base's would lack members."""
    found, chain = list[Json](), [site]
    for each in chain:
        if isinstance(listed := each.written.get("examples"), list):
            found += listed
        if "$ref" in each.keywords and (target := each.validator.below(each, "$ref")) not in chain:
            chain.append(target)
    return found


def readings(example: Example, variant: Variant) -> Iterator[Json]:
    """What the example may mean. Authors give a body's text as often as its value."""
    offer = variant.offer
    for value in example.values:
        if offer.carrier.format == "bytes":
            if isinstance(value, str) or variant.content_type.partition(";")[0].endswith("json"):
                text = value if isinstance(value, str) else dumps(value)
                yield text.encode(errors="replace").decode("latin-1")
            continue
        yield value
        if isinstance(value, str):
            # An event counts only once an empty line has ended it.
            end = "\n\n" if offer.body.kind == "stream" else ""
            with suppress(Fault, Undetermined, Unsupported, UnicodeError):
                if (read := offer.read(variant.content_type, (value + end).encode())) or not end:
                    yield read
        if offer.body.kind == "stream":
            yield [value]

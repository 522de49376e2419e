"""Compares what travels beside a body or inside it: headers, and the parts of a form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from samewise.diff import schemas
from samewise.diff.compatibility import Both
from samewise.diff.http import styles
from samewise.diff.http.exchange import Exchange, WireValue
from samewise.diff.schema_view import stated
from samewise.ir.checks import Kind
from samewise.ir.media_types import OCTETS, MediaType
from samewise.ir.operations import Encoding, Media, Parameter, Parts, Serialization
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.nodes import Place

_TEXT, _JSON, _BINARY = map(MediaType, ("text/plain", "application/json", OCTETS))


def compare_headers(
    exchange: Exchange, headers: Both[Sequence[Parameter]], holder: Place, label: str
) -> None:
    """Compares the headers of a response or part. `holder` is its place in the new version."""
    before, after = ({h.name.lower(): h for h in each} for each in (headers.old, headers.new))
    written, read = exchange.by_role(Both(before, after))
    for key, header in read.items():
        if header.required and not (key in written and written[key].required):
            name, words = ("required", "needs") if exchange.old_writes else ("optional", "may lack")
            exchange.note(
                f"header-{name}", holder, f"{label} {words} the header {brief(header.name)}"
            )
    fresh = [header for key, header in after.items() if key not in before]
    for key, old in before.items():
        if new := after.get(key):
            both = Both(*(schemas.written_at(h.schema, exchange.direction) for h in (old, new)))
            exchange.compare(exchange.name(f"{label} header {new.name}"), both)
            subject = f"the {label} header {brief(new.name)}"
            ways = Both(old.written_as, new.written_as)
            if not styles.is_written_alike(ways, "header", exchange.values(both)):
                note_style(exchange, "header-restyled", new.place, subject, ways)
        elif other := next((h for h in fresh if _are_alike(exchange, Both(old, h))), None):
            fresh.remove(other)
            if not exchange.by_role(Both(old, other))[1].required:
                words = (
                    f"{label} likely renames the header {brief(old.name)} to {brief(other.name)}"
                )
                exchange.note("key-renamed", old.place, words)


def note_style(
    exchange: Exchange, name: str, at: Place, subject: str, ways: Both[Serialization | Media]
) -> None:
    """Records that a parameter or header is now serialised in another way."""
    was, now = styles.described(ways.old), styles.described(ways.new)
    exchange.note(name, at, f"wrote {subject} with {was}, and writes it with {now}")


def _are_alike(exchange: Exchange, headers: Both[Parameter]) -> bool:
    def said(value: WireValue) -> object:
        parts = value.outline.parts(value.schemas)
        keywords = {k: x for part in parts for k, x in part.keywords.items() if k != "$ref"}
        return identity(keywords | {"format": stated(parts, "format")})

    both = (schemas.written_at(h.schema, exchange.direction) for h in (headers.old, headers.new))
    values = exchange.values(Both(*both))
    return said(values.old) == said(values.new)


def compare_parts(
    exchange: Exchange,
    media: Both[Media],
    values: Both[WireValue],
    items: Both[WireValue] | None = None,
) -> None:
    """Compares how each member or item of a form or multipart body is written."""
    comparison = _PartComparison(exchange, media)
    comparison.compare(Both(media.old.parts, media.new.parts), values, items, exchange.label)


class _PartComparison:
    """Compares the encodings within one pair of media types."""

    def __init__(self, exchange: Exchange, media: Both[Media]) -> None:
        self._exchange, self._media = exchange, media
        self._is_multipart = media.new.parsed.is_multipart

    def compare(
        self, parts: Both[Parts], values: Both[WireValue], items: Both[WireValue] | None, label: str
    ) -> None:
        for name, encodings, inner in (*_by_name(parts, values), *_by_place(parts, values, items)):
            self._encodings(encodings, inner, f"{label} part {name}")

    def _encodings(self, given: Both[Encoding | None], values: Both[WireValue], label: str) -> None:
        exchange, usual = self._exchange, Encoding(self._media.new.schema)
        old, new = given.old or usual, given.new or usual
        place = (given.new or given.old or usual).place
        kinds = styles.kinds_of(values.old) & styles.kinds_of(values.new)
        ways = Both(self._way(old), self._way(new))
        is_one_json = Kind.OBJECT in kinds and bool(old.serialization) != bool(new.serialization)
        if is_one_json or not styles.is_written_alike(Both(ways.old, ways.new), "query", values):
            was, now = (
                styles.described(each.serialization) if each.serialization else "its content type"
                for each in (old, new)
            )
            words = f"wrote its {label} with {was}, and writes it with {now}"
            exchange.note("encoding-changed", place, words)
            return
        # Only Swagger can allow an empty field, so the flag is lost when a document is converted.
        if self._media.new.fields and ways.old.allow_empty and not ways.new.allow_empty:
            exchange.note("encoding-changed", place, f"no longer allows an empty {label}")
        if kinds == Kind.ARRAY:  # Each item is a part of its own.
            values = Both(styles.items_of(values.old), styles.items_of(values.new))
        if styles.kinds_of(values.old) & styles.kinds_of(values.new):
            self._content_types(Both(old, new), values, place, label)
        if self._is_multipart:
            compare_headers(exchange, Both(old.headers, new.headers), place, label)
        if (old.parts, new.parts) != (Parts(), Parts()):
            self.compare(Both(old.parts, new.parts), values, None, label)

    def _way(self, encoding: Encoding) -> Serialization:
        """A part's serialisation. With no style, each item of an array is its own part."""
        way = encoding.serialization or styles.FORM
        return replace(way, allow_reserved=False) if self._is_multipart else way

    def _content_types(
        self, encodings: Both[Encoding], values: Both[WireValue], place: Place, label: str
    ) -> None:
        types = Both(_types(encodings.old, values.old), _types(encodings.new, values.new))
        written, read = self._exchange.by_role(types)
        reader = self._exchange.by_role(values)[1]
        is_file = self._is_multipart and styles.kinds_of(reader) == Kind.STRING
        takes_any = _BINARY in read and not (is_file and written == (_TEXT,))
        if not (takes_any or all(any(each.covers(one) for each in read) for one in written)):
            was, now = (" or ".join(map(str, each)) for each in (types.old, types.new))
            self._exchange.note("encoding-changed", place, f"{label} was {was}, and is {now}")


def _types(encoding: Encoding, value: WireValue) -> tuple[MediaType, ...]:
    """The content types that are stated, or else the default for the value's schema."""
    if encoding.content_types and not encoding.serialization:
        return encoding.content_types
    kinds, parts = styles.kinds_of(value), value.outline.any_parts(value.schemas)
    is_raw = stated(parts, "contentMediaType") and not stated(parts, "contentEncoding")
    if is_raw or stated(parts, "format") == "binary" or kinds == ~Kind.NULL:
        return (_JSON,) if value.outline.members(parts) else (_BINARY,)
    containers = Kind.OBJECT | Kind.ARRAY
    return (_JSON,) * bool(kinds & containers) + (_TEXT,) * bool(kinds & ~containers)


_Part = tuple[str, Both[Encoding | None], Both[WireValue]]


def _by_name(parts: Both[Parts], values: Both[WireValue]) -> Iterator[_Part]:
    old, new = values.old.outline, values.new.outline
    before = old.members(old.any_parts(values.old.schemas))
    after = new.members(new.any_parts(values.new.schemas))
    first, second = dict(parts.old.by_name), dict(parts.new.by_name)
    for key in before | first | second:
        # A body that declares no member may have any, so its encodings all apply.
        if (key in before or not before) and (key in after or not after):
            inner = Both(WireValue(old, before.get(key, ())), WireValue(new, after.get(key, ())))
            yield brief(key), Both(first.get(key), second.get(key)), inner


def _by_place(
    parts: Both[Parts], values: Both[WireValue], items: Both[WireValue] | None
) -> Iterator[_Part]:
    length = max(len(parts.old.by_position), len(parts.new.by_position))
    for index in range(length + bool(parts.old.others or parts.new.others)):
        old, new = ((*p.by_position[index:], p.others)[0] for p in (parts.old, parts.new))
        inner = Both(styles.items_of(values.old, index), styles.items_of(values.new, index))
        if items:
            inner = Both(
                *(
                    a if a.schemas else b
                    for a, b in ((inner.old, items.old), (inner.new, items.new))
                )
            )
        yield str(index + 1) if index < length else "item", Both(old, new), inner

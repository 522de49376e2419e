"""Makes the tables of an operation's bodies."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from samewise.ir import http as h
from samewise.ir.checks import Kind
from samewise.ir.media_types import OCTETS
from samewise.ir.operations import Carrier, TypedBody
from samewise.ir.shapes import Entry
from samewise.lower.http.fields import Fields
from samewise.lower.http.media import pattern_of, written_type
from samewise.lower.http.outlines import Outliner, Schemas

_USUAL_TYPES = {"json": "application/json", "text": "text/plain"}


class Payloads:
    """Makes the payloads of one contract."""

    def __init__(self, entries: Mapping[str, Entry], outliner: Outliner, fields: Fields) -> None:
        self._entries, self._outliner, self._fields = entries, outliner, fields

    def of(self, bodies: Sequence[TypedBody]) -> tuple[h.Payload, ...]:
        """The payloads of one request or response."""
        types = dict.fromkeys(each.media.parsed for body in bodies for each in body.carriers)
        counts = Counter(each.essence for each in types)
        found = []
        for body in bodies:
            media = (
                self._media(c, body, counts[c.media.parsed.essence] > 1) for c in body.carriers
            )
            whole = h.EntryName(body.entry) if body.entry else None
            fields = h.EntryName(body.fields_entry) if body.fields_entry else None
            has_bytes = body.kind == "bytes" or bool(body.files)
            entries = (fields, whole) if has_bytes else (whole, None)
            found.append(h.Payload(body.kind, tuple(dict.fromkeys(media)), *entries))
        return tuple(found)

    def _media(self, carrier: Carrier, body: TypedBody, has_namesakes: bool) -> h.Media:
        parsed, format_ = carrier.media.parsed, carrier.format
        stated = sorted(parsed.parameters) if has_namesakes else []
        parameters = tuple(h.Pair(*pair) for pair in stated if pair[0] != "charset")
        stars, has_suffix, _ = parsed.specificity
        rank = len(parameters) if stars == 0 else 2 * stars + has_suffix
        written = written_type(parsed, _USUAL_TYPES.get(format_, OCTETS))
        media = h.Media(format_, written, pattern_of(parsed), parameters, rank)
        value = Schemas((self._entries[body.entry].check,) if body.entry else ())
        match format_:
            case "form" | "multipart":
                fields, rest = self._fields.form(carrier.media, value, body.files)
                return replace(media, fields=fields, rest=rest)
            case "text":
                return replace(media, outline=self._outliner.outline(value, 0))
            case "events" if not carrier.has_json_data:
                return replace(media, outline=self._as_text(self._outliner.members(value)["data"]))
            case "event-data":
                return replace(media, outline=self._as_text(value))
        return media

    def _as_text(self, data: Schemas) -> h.Outline | None:
        kinds = self._outliner.kinds(data)
        is_text = Kind.STRING in kinds and not kinds & (Kind.OBJECT | Kind.ARRAY)
        return self._outliner.outline(data, 0) if is_text else None

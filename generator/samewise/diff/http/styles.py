"""Says whether two styles write a value differently, given the kinds that its schema allows."""

import re
from collections.abc import Hashable

from samewise.diff.compatibility import Both
from samewise.diff.http.exchange import WireValue
from samewise.diff.schema_view import stated
from samewise.ir.checks import ANYTHING, Kind
from samewise.ir.operations import Group, Media, Serialization

FORM = Serialization("form", explode=True)

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]*")
_UNRESERVED_FORMATS = ("date", "uuid", "hostname", "ipv4")


def kinds_of(value: WireValue) -> Kind:
    """The kinds that the value may be written as. Null is left out of a request, not written."""
    return value.outline.kinds(value.schemas) & ~Kind.NULL


def items_of(value: WireValue, index: int | None = None) -> WireValue:
    """The schemas of an array's item at `index`, or with None of the items after any tuple."""
    parts = value.outline.any_parts(value.schemas)
    return WireValue(value.outline, value.outline.item(parts, index))


def is_written_alike(
    ways: Both[Serialization | Media], group: Group, values: Both[WireValue]
) -> bool:
    """Whether each value that both versions allow has the same text in both."""
    kinds = kinds_of(values.old) & kinds_of(values.new)
    if any(layout(ways.old, kind) != layout(ways.new, kind) for kind in kinds):
        return False
    is_escaped_alike = _escaping(ways.old, group) == _escaping(ways.new, group)
    return is_escaped_alike or not (_may_need_escapes(values.old) and _may_need_escapes(values.new))


def layout(way: Serialization | Media, kind: Kind) -> Hashable:
    """A key that is equal for serialisations that lay out this kind of value identically."""
    is_scalar = kind not in (Kind.ARRAY, Kind.OBJECT)
    if isinstance(way, Media):
        is_bare_json = way.parsed.is_json and kind != Kind.STRING
        return (
            "" if is_scalar and (is_bare_json or way.parsed.essence == "text/plain") else way.parsed
        )
    lead = way.style if way.style in ("label", "matrix") else ""
    if is_scalar:
        return lead
    if way.style == "deepObject":
        return way.style
    nested = tuple(_DELIMITERS.get(style, ",") for style in way.nested if kind == Kind.ARRAY)
    while nested[-1:] == (",",):
        nested = nested[:-1]
    if way.explode and not (way.style == "simple" and kind == Kind.ARRAY):
        return lead, "; " if way.style == "cookie" else "exploded", nested
    return lead, _DELIMITERS.get(way.style, ","), nested


def described(way: Serialization | Media) -> str:
    """A serialisation in words, such as "style form, explode true"."""
    if isinstance(way, Media):
        return way.type
    words = [f"style {way.style}", f"explode {str(way.explode).lower()}"]
    words += ["allowReserved"] if way.allow_reserved else []
    return ", ".join([*words, *(f"{style} inside" for style in way.nested)])


def _escaping(way: Serialization | Media, group: Group) -> str:
    """Which characters are left as they are."""
    if group == "header" or (isinstance(way, Serialization) and way.style == "cookie"):
        return "all"
    return "reserved" if isinstance(way, Serialization) and way.allow_reserved else "unreserved"


def _may_need_escapes(value: WireValue, depth: int = 2) -> bool:
    outline, kinds = value.outline, kinds_of(value)
    parts = outline.any_parts(value.schemas)
    if Kind.STRING in kinds and stated(parts, "format") not in _UNRESERVED_FORMATS:
        listed = outline.facts.values_of(map(outline.check, value.schemas), ANYTHING)
        if listed is None or not all(_UNRESERVED.fullmatch(str(each.json)) for each in listed):
            return True
    inner = [items_of(value)] if Kind.ARRAY in kinds else []
    if Kind.OBJECT in kinds:
        members = outline.members(parts)
        if not members or stated(parts, "additionalProperties"):
            return True
        inner += (WireValue(outline, schemas) for schemas in members.values())
    return any(not depth or _may_need_escapes(each, depth - 1) for each in inner)

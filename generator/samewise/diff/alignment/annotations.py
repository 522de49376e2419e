"""Compares the keywords that describe a value, but that validation does not enforce."""

from collections.abc import Iterator
from dataclasses import dataclass

from samewise.diff.alignment.walk import Alignment, Position
from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.proof.constraints import Known
from samewise.diff.proof.doubles import all_fit
from samewise.diff.proof.prover import Prover
from samewise.diff.schema_view import Schemas, holder_of, stated
from samewise.diff.versions import Version
from samewise.diff.widths import is_format_bound
from samewise.frontends import nullable
from samewise.ir import checks as c
from samewise.ir.checks import Kind
from samewise.ir.media_types import OCTETS, MediaType
from samewise.ir.shapes import INTEGER_RANGES
from samewise.lower.checks.formats import INTEGER_FORMATS, asserted_format
from samewise.oracle.assertions import identity
from samewise.oracle.text import brief
from samewise.schema.keywords import unread
from samewise.schema.nodes import Node

_BASE64_FORMATS = ("byte", "base64")
_FORMATS_OF_ANY_VALUE = ("password", "binary", "double", *c.KINDS)
_NARROWER_FORMATS = {
    "uri-reference": ("uri",),
    "iri": ("uri",),
    "iri-reference": ("uri", "uri-reference", "iri"),
    "idn-email": ("email",),
    "idn-hostname": ("hostname",),
}


@dataclass(frozen=True, slots=True)
class _Side:
    """What the writer's schema, or the reader's, says of one value."""

    version: Version
    parts: Schemas

    @property
    def known(self) -> Known:
        outline, offset = self.version.outline, self.version.offset
        return Known.of(*(outline.check(part) + offset for part in self.parts))

    @property
    def kinds(self) -> Kind:
        return self.version.outline.kinds(self.parts) & ~Kind.NULL

    @property
    def formats(self) -> dict[str, Node]:
        named = ((part.written.get("format"), part) for part in self.parts[::-1])
        return {name: part for name, part in named if isinstance(name, str)}

    def asserts_format(self, node: Node) -> bool:
        """Whether the part's format is checked, so that the prover compares it."""
        assertions = self.version.table.checks[self.version.outline.check(node)].assertions
        return any(isinstance(each, c.Format) or is_format_bound(each) for each in assertions)

    @property
    def unread(self) -> set[str]:
        """Its keywords that are constraints for other tools, and that samewise does not read."""
        found = (each for part in self.parts for each in unread(part.written, part.dialect))
        return {each.keyword for each in found if each.constrains}

    @property
    def encoding(self) -> str | None:
        if self.formats.keys() & _BASE64_FORMATS:
            return "base64"
        return str(stated(self.parts, "contentEncoding") or "").lower() or None

    @property
    def integers(self) -> tuple[int, int]:
        """The range of the value's integer format, or else the default range of an integer."""
        listed = (INTEGER_FORMATS[name] for name in self.formats if name in INTEGER_FORMATS)
        is_wide = self.version.bundle.settings.integers == "int64"
        return next(listed, INTEGER_RANGES["int64" if is_wide else "integer"])


class Annotations:
    """Compares the unenforced keywords at one position."""

    def __init__(self, sides: Alignment, prover: Prover, at: Position) -> None:
        self._prover, self._at = prover, at
        ends = _Side(sides.old, at.old), _Side(sides.new, at.new)
        self._writer, self._reader = ends if at.use.old_writes else ends[::-1]
        self._way = "narrowed" if at.use.old_writes else "widened"

    def changes(self) -> Iterator[Change]:
        """An `unproven` change for each keyword that the writer's values may not satisfy."""
        writer, reader = self._writer, self._reader
        if writer.encoding != reader.encoding and Kind.STRING in writer.kinds & reader.kinds:
            has_keyword = holder_of((*writer.parts, *reader.parts), "contentEncoding")
            yield self._unproven("content-changed", "contentEncoding" if has_keyword else "format")
        elif not self._formats_fit():
            yield self._unproven(f"format-{self._way}", "format")
        if not self._media_type_fits():
            yield self._unproven("content-changed", "contentMediaType")
        if holder_of(reader.parts, "contentSchema") and not holder_of(
            writer.parts, "contentSchema"
        ):
            yield self._unproven("content-changed", "contentSchema")
        for keyword in sorted(reader.unread | writer.unread):
            # `nullable` would allow more, where every other keyword would allow less.
            asking, other = (writer, reader) if keyword in nullable.KEYWORDS else (reader, writer)
            is_new = _values(asking.parts, keyword) - _values(other.parts, keyword)
            if is_new and keyword in asking.unread:
                yield self._unproven("not-compared", keyword)
        if not self._at.use.is_typed and _rules(reader.parts) - _rules(writer.parts):
            yield self._unproven(f"invariant-{self._way}", "x-invariants")

    def _unproven(self, name: str, keyword: str) -> Change:
        at = self._at
        holders = holder_of(at.old, keyword), holder_of(at.new, keyword)
        was, now = (brief(each.written[keyword], 80) if each else "absent" for each in holders)
        holder = holder_of((*self._reader.parts, *self._writer.parts), keyword)
        place = Location.of(holder, keyword) if holder else Location.of(at.new[0])
        message = f"`{keyword}` for {at.name} was {was}, and is {now}, which no check enforces"
        return Change(name, ChangeClass.UNPROVEN, place, message, answer=True)

    def _formats_fit(self) -> bool:
        """Whether each value that is written is of every format that the reader expects."""
        reader = self._reader
        unchecked = [
            name for name, node in reader.formats.items() if not reader.asserts_format(node)
        ]
        is_asserted = len(unchecked) < len(reader.formats)
        if not (self._at.use.is_typed or is_asserted or self._numbers_fit()):
            return False
        return all(map(self._fits, unchecked))

    def _numbers_fit(self) -> bool:
        """Where no generated type says so, whether the reader's numbers hold the writer's."""
        writer, reader = self._writer, self._reader
        if Kind.INTEGER == reader.kinds == writer.kinds:
            return self._integers_fit(reader.integers)
        is_dropped = "decimal" in writer.formats.keys() - reader.formats.keys()
        is_number = reader.kinds == c.NUMBER and self._at.use.old_writes
        return not (is_dropped and is_number) or all_fit(self._prover, writer.known)

    def _fits(self, name: str) -> bool:
        writer = self._writer
        if name in (*writer.formats, *_FORMATS_OF_ANY_VALUE, *_BASE64_FORMATS):
            return True
        if name in INTEGER_FORMATS:
            has_range = Kind.STRING not in writer.kinds or writer.formats.keys() & INTEGER_FORMATS
            is_of_type = (
                self._at.use.is_typed and name in INTEGER_RANGES and writer.kinds == Kind.INTEGER
            )
            return is_of_type or (bool(has_range) and self._integers_fit(INTEGER_FORMATS[name]))
        if name == "decimal" and Kind.STRING not in writer.kinds:
            return True
        if writer.formats.keys() & _NARROWER_FORMATS.get(name, ()):
            return True
        checks = asserted_format(name, Kind.STRING)
        return bool(checks) and all(self._prover.holds(writer.known, each) for each in checks)

    def _integers_fit(self, limits: tuple[int, int]) -> bool:
        (low, high), (least, most) = limits, self._writer.integers
        bounds = [c.Bound("minimum", ">=", low)] if least < low else []
        bounds += [c.Bound("maximum", "<=", high)] if most > high else []
        if bounds and Kind.STRING in self._writer.kinds:
            return False
        return all(self._prover.holds(self._writer.known, bound) for bound in bounds)

    def _media_type_fits(self) -> bool:
        ends = self._writer, self._reader
        written, read = (stated(end.parts, "contentMediaType") for end in ends)
        if read in (None, OCTETS):
            return True
        if written is None:  # Before OpenAPI 3.1, the type of a file is stated outside its schema.
            return str(self._writer.parts[0].dialect.openapi or "3.1") < "3.1"
        return MediaType.parse(str(read)).covers(MediaType.parse(str(written)))


def _values(parts: Schemas, keyword: str) -> set[object]:
    return {identity(part.written[keyword]) for part in parts if keyword in part.written}


def _rules(parts: Schemas) -> set[str]:
    listed = (part.written.get("x-invariants") for part in parts)
    items = (item for each in listed if isinstance(each, list) for item in each)
    return {str(item.get("rule") if isinstance(item, dict) else item) for item in items}

"""Decides how the payload, the headers and the key of a message are read from bytes."""

from collections.abc import Collection, Hashable, Sequence

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.channels import Message
from samewise.ir.contract import Contract
from samewise.ir.descriptors import Headers, Kinds, Part
from samewise.lower.http.outlines import Outliner, Schemas

BYTES = Part("bytes")
_KINDS = {
    "boolean": c.Kind.BOOLEAN,
    "number": c.NUMBER,
    "array": c.Kind.ARRAY,
    "object": c.Kind.OBJECT,
}


class Parts:
    """Looks into the entries of one contract."""

    def __init__(self, contract: Contract) -> None:
        self._contract, self._outliner = contract, Outliner(contract.checks)
        self._outlines: dict[c.CheckId, int] = {}
        self._classes: dict[Hashable, int] = {}

    def payload(self, message: Message) -> Part:
        """A payload is JSON unless its content type says otherwise."""
        entry = message.payload_entry
        if entry is None or message.encoding == "bytes":
            return BYTES
        return Part("json", entry) if message.encoding == "json" else self.text(entry)

    def text(self, entry: str | None) -> Part:
        """A value that is written without quotes if it is a string."""
        return Part("text", entry, self._kinds(self._schemas(entry))) if entry else BYTES

    def headers(self, entry: str | None) -> Headers | None:
        if entry is None:
            return None
        value = self._schemas(entry)
        members, rest = self._outliner.members(value), self._outliner.rest(value)
        required = sorted(self._outliner.required(value))
        declared = {name: members.get(name, rest) for name in (*members, *required)}
        body = s.body_of(self._contract.types, self._contract.by_name[entry].shape)
        return Headers(
            entry,
            tuple((name, self._kinds(each)) for name, each in declared.items()),
            self._kinds(rest),
            isinstance(body, s.Record) and not any(field.required for field in body.fields),
        )

    def common(self, parts: Sequence[Part]) -> Part:
        """The part that all of these are, or else bytes."""
        shapes = (self._contract.by_name[x.entry].shape if x.entry else None for x in parts)
        meanings = {*zip(shapes, (self.meaning(part.entry) for part in parts), strict=True)}
        return parts[0] if len(meanings) == 1 else BYTES

    def meaning(self, entry: str) -> int | None:
        """A number that is equal for two entries whose checks are written alike."""
        return self._outline(self._contract.by_name[entry].check) if entry else None

    def _outline(self, check: c.CheckId) -> int:
        if check not in self._outlines:
            self._outlines[check] = check  # A check that holds itself stands for itself there.
            match self._contract.checks[check].assertions:
                case [c.All([only])]:
                    self._outlines[check] = self._outline(only)
                case assertions:
                    key = tuple(c.mapped(each, self._outline) for each in assertions)
                    self._outlines[check] = self._classes.setdefault(key, ~len(self._classes))
        return self._outlines[check]

    def declared(self, entry: str) -> Collection[str]:
        """The properties of the entry's schema, and of its branches."""
        return self._outliner.members(self._schemas(entry))

    def requires(self, entry: str, member: str) -> bool:
        return member in self._outliner.required(self._schemas(entry))

    def _schemas(self, entry: str) -> Schemas:
        return Schemas((self._contract.by_name[entry].check,))

    def _kinds(self, value: Schemas) -> Kinds:
        kinds = self._outliner.kinds(value)
        return " ".join(word for word, kind in _KINDS.items() if kinds & kind)

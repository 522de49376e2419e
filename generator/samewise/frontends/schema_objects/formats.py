"""Says which format each Schema Object is written in, where AsyncAPI's `schemaFormat` chooses."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from samewise.frontends import nullable
from samewise.frontends.graph import REF
from samewise.frontends.schema_objects.objects import references_in
from samewise.ir.media_types import MediaType
from samewise.schema.bundle import Bundle
from samewise.schema.dialects import DIALECTS, Dialect
from samewise.schema.nodes import Document, Node, Place
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.json import split_pointer

Format = Dialect | str
"""A dialect, or the media type of a format that we do not read."""

_AVRO = "application/vnd.apache.avro"
_BY_SUFFIX = {
    ".avsc": _AVRO,
    ".proto": "application/vnd.google.protobuf",
    ".raml": "application/raml+yaml",
    ".xsd": "application/xml",
}
_OF_DRAFT_7 = ("application/vnd.aai.asyncapi", "application/json", "application/yaml")
"""Only the first is a schema's format. The others say how a schema of the usual kind is saved."""
_PARSED = (".json", ".yaml", ".yml", ".avsc")
_AVRO_TYPES = {"record": "fields", "enum": "symbols", "fixed": "size"}
_DRAFT = re.compile(r"(?:draft[-/ ]?)?0?(.*)")


def openapi_dialect(version: str) -> Dialect:
    """The dialect of this version's Schema Objects."""
    if version < "3.1":
        # Draft 4's rules, and the later keywords that such documents use regardless.
        return replace(DIALECTS["4"], keywords=DIALECTS["6"].keywords, openapi=version)
    return replace(DIALECTS["2020-12"], openapi=version)


def format_named(text: str, asyncapi: str | None) -> Format:
    """What a `schemaFormat` stands for, in a document of this version."""
    media_type = MediaType.parse(text)
    family = re.sub(r"\+(json|yaml)$", "", media_type.essence)
    version = dict(media_type.parameters).get("version", "").lower()
    dialect = None
    if family in _OF_DRAFT_7:
        dialect = DIALECTS["7"]
    elif family == "application/vnd.oai.openapi" and (version or "3").startswith("3"):
        dialect = openapi_dialect(f"{version or 3}.0"[:3])
    elif family == "application/schema":
        name = _DRAFT.sub(r"\1", version, count=1) or "7"
        dialect = next((each for each in DIALECTS.values() if each.name == name), None)
    return replace(dialect, asyncapi=asyncapi) if dialect else text


def unwrapped(place: Place, dialect: Dialect) -> Place:
    """The schema inside a Multi Format Schema Object, and any other schema as it is."""
    value = place.value
    if not (dialect.asyncapi and type(value) is dict and "schema" in value):
        return place
    is_alone = all(key == "schema" or key.startswith("x-") for key in value)
    return place.get("schema") if is_alone or "schemaFormat" in value else place


class Formats:
    """A schema is in the format that it states, or else in that of the schemas which use it.

    `tops` has the top node of each file of an API. Nothing here raises: what cannot be followed is
    reported when, and if, it is translated.
    """

    def __init__(self, bundle: Bundle, tops: Mapping[Document, Node]) -> None:
        self._bundle, self._tops = bundle, tops
        self._inherited: dict[Place, Format] = {}
        self.ambiguous: set[Place] = set()
        """The schemas that several formats use, and that do not mean the same in them all."""

    def of(self, place: Place) -> Format:
        """The format of the schema at a place in one of an API's files."""
        usual = self._tops[place.document].dialect
        if not usual.asyncapi:
            return usual
        found = self._stated(place) or _looks(place.value)
        holders = (self._inherited.get(each) for each in self._holders(place))
        return found or next(filter(None, holders), usual)

    def unread(self, place: Place) -> str | None:
        """The format of the schema, or of the one that it refers to, if we do not read that."""
        if not self._is_open(place):
            return None

        def onward(each: Place) -> list[Place]:
            reference = self._inner(each).get("$ref")
            is_followed = isinstance(self.of(self._inner(each)), Dialect)
            return self._targets([reference] if is_followed else [])

        found = (self.of(self._inner(each)) for each in reachable([place], onward))
        return next((each for each in found if isinstance(each, str)), None)

    def survey(self, uses: Iterable[tuple[Place, Format | None]]) -> None:
        """Hands each schema's format, if its message gives one, down through its references."""
        starts: dict[Format, list[Place]] = {}
        for place, given in uses:
            if self._is_open(place):
                inner = self._inner(place)
                chosen = self._stated(inner) or given or self.of(inner)
                starts.setdefault(chosen, []).append(inner)
        users: dict[Place, list[Format]] = {}
        for chosen, places in starts.items():
            for place in reachable(places, self._inheritors):
                users.setdefault(place, []).append(chosen)
        for place, formats in users.items():
            usual = self._tops[place.document].dialect
            dialects = [each for each in formats if isinstance(each, Dialect)]
            self._inherited.setdefault(
                place, usual if usual in formats else [*dialects, *formats][0]
            )
            if len(dialects) > 1 and self._differs(place, dialects):
                self.ambiguous.add(place)

    def peek(self, reference: Place) -> Place | None:
        """Where a reference leads, if it leads anywhere. Any file may be opened as text."""
        bundle, text = self._bundle, reference.value
        if not isinstance(text, str) or reference.document not in self._tops:
            return None
        holder, address = self._tops[reference.document], text.partition("#")[0]
        with suppress(SamewiseError, ValueError):
            if PurePosixPath(address).suffix.lower() not in ("", *_PARSED):
                bundle.open_text(holder, text := address)
            resource, fragment = bundle.locate(holder, text, REF)
            target = bundle.files[resource.document].at(resource.origin).at(fragment)
            if fragment[:1] in ("", "/") and target.value is not None:
                bundle.references.setdefault(reference, target)
                return target
        return None

    def _is_open(self, place: Place) -> bool:
        """Whether it lies in a file whose schemas may be in any format."""
        return place.document in self._tops and bool(self._tops[place.document].dialect.asyncapi)

    def _inner(self, place: Place) -> Place:
        return unwrapped(place, self._tops[place.document].dialect)

    def _holders(self, place: Place) -> list[Place]:
        """The place, and each that it lies in, innermost first."""
        top, steps = self._bundle.files[place.document], split_pointer(place.pointer)
        return [top.get(*steps[:count]) for count in range(len(steps), -1, -1)]

    def _stated(self, place: Place) -> Format | None:
        """The format that a Multi Format Schema Object gives to this schema inside it."""
        version = self._tops[place.document].dialect.asyncapi
        for holder in self._holders(place):
            text = holder.get("schemaFormat").value
            is_inside = f"{place.pointer}/".startswith(f"{holder.pointer}/schema/")
            if isinstance(text, str) and (is_inside or holder == place):
                return format_named(text, version)
        return None

    def _targets(self, references: Iterable[Place]) -> list[Place]:
        return [target for target in map(self.peek, references) if target and self._is_open(target)]

    def _inheritors(self, place: Place) -> list[Place]:
        """The schemas that this one refers to, and that state no format."""
        inner = map(self._inner, self._targets(references_in(place)))
        return [each for each in inner if self._stated(each) is None]

    def _differs(self, place: Place, dialects: list[Dialect]) -> bool:
        """Whether the schema, or one that it uses, has a keyword that they do not all read."""
        known = [dialect.keywords for dialect in dialects]
        words = frozenset.union(*known).difference(frozenset.intersection(*known))
        words |= {*nullable.KEYWORDS}
        return any(_has_key(each.value, words) for each in reachable([place], self._inheritors))


def _has_key(value: Any, keys: frozenset[str]) -> bool:
    if isinstance(value, dict):
        return not keys.isdisjoint(value) or any(_has_key(x, keys) for x in value.values())
    return isinstance(value, list) and any(_has_key(item, keys) for item in value)


def _looks(value: Any) -> str | None:
    """The format of a schema that states none, and is plainly no JSON Schema."""
    if not isinstance(value, dict):
        return None
    if isinstance(reference := value.get("$ref"), str):
        return _BY_SUFFIX.get(PurePosixPath(reference.partition("#")[0]).suffix.lower())
    return _AVRO if _AVRO_TYPES.get(str(value.get("type"))) in value else None

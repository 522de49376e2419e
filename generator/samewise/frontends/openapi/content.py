"""Reads parameters, headers and bodies, and how each of them is written on the wire."""

from collections.abc import Sequence
from dataclasses import replace

from samewise.frontends.schema_objects.objects import Objects, component_of, is_set
from samewise.ir.media_types import FORM_DATA, OCTETS, URLENCODED, MediaType
from samewise.ir.operations import Body, Encoding, Group, Media, Parameter, Parts, Serialization
from samewise.schema.nodes import Place

_COLLECTION_STYLES = {"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}
_STYLE_FIELDS = ("style", "explode", "allowReserved")


class ContentReader:
    """Reads what the requests and responses of one document carry."""

    def __init__(self, objects: Objects) -> None:
        self._objects = objects
        self._open: set[Place] = set()
        """The headers that are being read, since one may have parts that refer back to it."""

    def parameter(self, chain: list[Place], name: str, group: Group) -> Parameter:
        place = chain[-1]
        content = self._content(place)
        schemas = [place.get("schema"), *(media.schema for media in content)]
        schema = next((each for each in schemas if each.value is not None), place)
        with self._objects.noting(self._objects.unread):
            written_as = content[0] if content else self._serialization(place, group)
        required = group == "path" or is_set(place, "required")
        return Parameter(name, group, required, place, schema, component_of(chain), written_as)

    def headers(self, holder: Place) -> tuple[Parameter, ...]:
        """The headers of a response or a part. OpenAPI ignores one called Content-Type."""
        found = []
        with self._objects.noting(self._objects.unread):
            for name, written in self._objects.members(holder.get("headers")):
                chain = self._objects.chain(written)
                is_readable = isinstance(chain[-1].value, dict) and chain[-1] not in self._open
                if is_readable and name.lower() != "content-type":
                    self._open.add(chain[-1])
                    found.append(self.parameter(chain, name, "header"))
                    self._open.remove(chain[-1])
        return tuple(found)

    def body(self, chain: list[Place], operation: Place, keyword: str) -> Body:
        """A body. In Swagger, the `keyword` of the operation or document lists its media types."""
        is_parameter = keyword == "consumes"
        media = () if is_parameter else self._content(chain[-1])
        return Body(
            media or self._swagger_media(chain[-1], operation, keyword), component_of(chain)
        )

    def form(self, chains: Sequence[list[Place]], operation: Place) -> Body:
        """The body that Swagger's `formData` parameters make."""
        fields, encodings = [], []
        with self._objects.noting(self._objects.unread):
            for chain in chains:
                field = self.parameter(chain, str(chain[-1].value["name"]), "query")
                fields.append(field)
                encoding = Encoding(field.place, (), self._serialization(field.place, "query"))
                if _is_file(field.place):
                    encoding = Encoding(field.place, (MediaType(OCTETS),))
                encodings.append((field.name, encoding))
            listed = self._media_types(operation, "consumes")
        names = [n for n in listed if MediaType.parse(n).essence in (URLENCODED, FORM_DATA)]
        usual = FORM_DATA if any(_is_file(field.place) for field in fields) else URLENCODED
        schema, parts = replace(fields[0].place, value=None), Parts(tuple(encodings))
        media = (
            Media(name, schema, parts=parts, fields=tuple(fields)) for name in names or [usual]
        )
        return Body(tuple(media), None)

    def _serialization(self, place: Place, group: Group) -> Serialization:
        usual = "simple" if group in ("path", "header") else "form"
        allow_empty = is_set(place, "allowEmptyValue")
        if not self._objects.is_swagger:
            style = self._objects.text(place.get("style")) or usual
            is_stated = place.get("explode").value is not None
            explode = is_set(place, "explode") if is_stated else style in ("form", "cookie")
            return Serialization(style, explode, is_set(place, "allowReserved"), allow_empty)
        formats = [self._objects.text(place.get("collectionFormat"))]
        while (place := place.get("items")).get("type").value == "array":
            formats.append(self._objects.text(place.get("collectionFormat")))
        style, *nested = (_COLLECTION_STYLES.get(name, usual) for name in formats)
        return Serialization(style, formats[0] == "multi", False, allow_empty, tuple(nested))

    def _content(self, place: Place) -> tuple[Media, ...]:
        objects, found = self._objects, []
        for name, written in objects.members(place.get("content")):
            media = objects.chain(written)[-1]
            examples, named = [media.get("example")], []
            # An example that cannot be read costs a case, and changes no verdict.
            with objects.noting([]):
                for key, reference in objects.members(media.get("examples")):
                    named.append((key, objects.chain(reference)[-1]))
                    examples += map(named[-1][1].get, ("value", "dataValue"))
            given = tuple(example for example in examples if example.value is not None)
            with objects.noting(objects.unread):
                parts = self._parts(media) if MediaType.parse(name).has_parts else Parts()
            item = media.get("itemSchema")
            items = None if item.value is None else item
            found.append(Media(name, media.get("schema"), given, items, parts, (), (*named,)))
        return tuple(found)

    def _parts(self, place: Place) -> Parts:
        named, others = self._objects.members(place.get("encoding")), place.get("itemEncoding")
        return Parts(
            tuple((name, self._encoding(each)) for name, each in named),
            tuple(map(self._encoding, self._objects.items(place.get("prefixEncoding")))),
            self._encoding(others) if self._objects.is_of(others, dict) else None,
        )

    def _encoding(self, place: Place) -> Encoding:
        if not self._objects.is_of(place, dict):
            return Encoding(place)
        listed = self._objects.text(place.get("contentType")).split(",")
        types = tuple(MediaType.parse(name) for name in listed if name.strip())
        is_styled = any(place.get(field).value is not None for field in _STYLE_FIELDS)
        serialization = self._serialization(place, "query") if is_styled else None
        return Encoding(place, types, serialization, self.headers(place), self._parts(place))

    def _swagger_media(self, place: Place, operation: Place, keyword: str) -> tuple[Media, ...]:
        """Swagger gives one schema, for each type that the operation consumes or produces."""
        if place.get("schema").value is None:
            return ()
        found = []
        for name in self._media_types(operation, keyword) or ["application/json"]:
            example = place.get("examples", name)
            given = () if example.value is None else (example,)
            found.append(Media(name, place.get("schema"), given))
        return tuple(found)

    def _media_types(self, operation: Place, keyword: str) -> list[str]:
        holder = operation if operation.get(keyword).value is not None else self._objects.top
        return [str(name.value) for name in self._objects.items(holder.get(keyword))]


def _is_file(field: Place) -> bool:
    return bool(field.get("type").value == "file")

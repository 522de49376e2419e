"""Reads an AsyncAPI document's objects as its tools do: a `$ref` may stand in place of anything."""

from dataclasses import replace

from samewise.frontends.schema_objects.objects import Objects
from samewise.frontends.schema_objects.schemas import ApiSchemas
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.json import dumps
from samewise.support.numbers import Exact


class EventObjects(Objects):
    """A table, a list, a text or an example may be a reference too, as an object may."""

    def __init__(self, top: Place, version: str, schemas: ApiSchemas) -> None:
        super().__init__(top, version, schemas.follow)
        self.is_swagger, self._peek = False, schemas.formats.peek

    def components(self, kind: str) -> Place:
        """The table of the document's reusable objects of one kind, such as `messages`."""
        return self.followed(self.followed(self.top.get("components")).get(kind))

    def members(self, place: Place, *, extensible: bool = False) -> list[tuple[str, Place]]:
        """The members of a table. An `x-` member that is no object is an extension."""
        found = super().members(self.followed(place), extensible=extensible)
        return [(k, x) for k, x in found if isinstance(x.value, dict) or not k.startswith("x-")]

    def items(self, place: Place) -> list[Place]:
        return super().items(self.followed(place))

    def text(self, place: Place) -> str:
        """A number is text that lacks its quotes."""
        is_number = type((place := self.data(place)).value) in (int, float, Exact)
        return dumps(place.value) if is_number else super().text(place)

    def note(self, place: Place) -> str:
        """A title or a description. No verdict depends on it, so a faulty one is empty."""
        with self.noting([]):
            return self.text(place)

    def data(self, place: Place) -> Place:
        """A text or an example. A `$ref` that leads nowhere is left as it is."""
        is_reference = type(place.value) is dict and [*place.value] == ["$ref"]
        return (is_reference and self._peek(place.get("$ref"))) or place

    def followed(self, place: Place) -> Place:
        """The value at the end of any references. It is None if one of them is faulty."""
        seen = set[Place]()
        while isinstance((reference := place.get("$ref")).value, str):
            try:
                if place in seen:
                    raise reference.error("these references lead round in a circle")
                seen.add(place)
                place = self._follow(reference)
            except SamewiseError as error:
                self.faults.append(error)
                return replace(place, value=None)
        return place

"""Python's names for fields and enum members."""

import keyword
from dataclasses import replace

from samewise.codegen.names import Names, constant_names, field_names
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, snake
from samewise.support.json import Json

EXTRAS = "extras"
# A field of one of these names would hide it from the annotations and defaults after it.
_RESERVED = (*keyword.kwlist, "bool", "dict", "field", "float", "int", "list", "str", "tuple")


class PythonNames(Names):
    """Fields are in snake case, and enum members in capitals."""

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        record = self.types[type_id].body
        assert isinstance(record, s.Record)
        reserved = (*_RESERVED, EXTRAS) if record.extras else _RESERVED
        return field_names(record, lambda text: _led(snake(text), "n_"), reserved, "_")

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        former = self.former_constants(type_id)
        space = Namespace(former.values(), "_")
        return constant_names(self._enum(type_id), _capitals, space, former)

    def former_constants(self, type_id: s.TypeId) -> dict[Json, str]:
        """The names that come from the values alone, where programs may be using those."""
        unlabelled, space = replace(self._enum(type_id), labels=()), Namespace(separator="_")
        return constant_names(unlabelled, _capitals, space) if self.keeps_former else {}

    def _enum(self, type_id: s.TypeId) -> s.Enum:
        enum = self.types[type_id].body
        assert isinstance(enum, s.Enum)
        return enum


def _capitals(text: str) -> str:
    return _led(snake(text).upper(), "VALUE_")


def _led(name: str, prefix: str) -> str:
    return prefix + name if name[0].isdigit() else name

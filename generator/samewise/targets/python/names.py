"""Python's names for fields and enum members."""

import keyword

from samewise.emit.names import Names, constant_names, field_names
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, snake
from samewise.support.json import Json

# A field of one of these names would hide it from the annotations and defaults after it.
_RESERVED = (*keyword.kwlist, "bool", "dict", "field", "float", "int", "list", "str", "tuple")


class PythonNames(Names):
    """Fields are in snake case, and enum members in capitals."""

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        record = self.types[type_id].body
        assert isinstance(record, s.Record)
        reserved = (*_RESERVED, self.extras(type_id)) if record.extras else _RESERVED
        return field_names(record, _field_case, reserved, "_")

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        enum = self.types[type_id].body
        assert isinstance(enum, s.Enum)
        return constant_names(enum, _capitals, Namespace(separator="_"))


def _field_case(text: str) -> str:
    return _led(snake(text), "n_")


def _capitals(text: str) -> str:
    return _led(snake(text).upper(), "VALUE_")


def _led(name: str, prefix: str) -> str:
    return prefix + name if name[0].isdigit() else name

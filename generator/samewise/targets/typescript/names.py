"""TypeScript's names for members and constants, which are the JSON's own."""

from samewise.emit.names import Names
from samewise.ir import shapes as s
from samewise.support.json import Json


class JsonNames(Names):
    """A member is called by its key, and an enum's member by its value."""

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        return {field.key: field.key for field in s.record_of(self.types, type_id).fields}

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        enum = self.types[type_id].body
        assert isinstance(enum, s.Enum)
        return {value.json: value.text for value, _ in enum.values}

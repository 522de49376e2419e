"""Go's names for fields, variants and constants."""

import functools

from samewise.emit.names import Names, constant_names, field_names, variant_names
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, exported, pascal, word_set, words
from samewise.support.json import Json
from samewise.targets.go import TARGET
from samewise.targets.go.secrets import has_own_secret
from samewise.targets.registry import RESERVED_TYPES

_EXTRAS = "Extras"
_METHODS = ("MarshalJSON", "UnmarshalJSON")
_MASKING_METHODS = ("Format", "LogValue")
_INITIALISMS = word_set(
    "ACL API ASCII CPU CSS CSV DNS EOF GUID HTML HTTP HTTPS ID IP JSON JWT QPS RAM RPC SDK SLA "
    "SMTP SQL SSH SSL TCP TLS TTL UDP UI UID URI URL UTF8 UUID VM XML YAML"
)


class GoNames(Names):
    """Exported names with Go's initialisms. A constant starts with its type's name: `ColorRed`."""

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract)
        natives = TARGET.native_types_in(contract)
        codecs = (f"{entry.name}Codec" for entry in contract.entries)
        for_http = TARGET.http_types if contract.http else ()
        for_channels = TARGET.channel_types if contract.descriptors else ()
        reserved = [*RESERVED_TYPES, *natives, *for_http, *for_channels]
        space = Namespace([*reserved, *contract.names, *codecs], "_")
        enums = {i: d.body for i, d in self.types.items() if isinstance(d.body, s.Enum)}
        self.values: dict[s.TypeId, dict[Json, str]] = {}
        # The longer name first: ColorDark's RED has no other name, while Color's "dark red" has.
        for i in sorted(enums, key=lambda i: -len(self.types[i].name)):
            cased = functools.partial(with_initialisms, prefix=self.types[i].name)
            self.values[i] = constant_names(enums[i], cased, space)
        self.exported = frozenset(space.taken)
        """Every name that the package exports or reserves, but for those of its operations."""

    def extras(self, owner: s.TypeId) -> str:
        return super().extras(owner).title()

    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        body = self.types[type_id].body
        if isinstance(body, s.Tuple):
            return {field.key: f"Item{field.key}" for field in body.fields}
        assert isinstance(body, s.Record)
        reserved = (*self._methods(type_id), *([_EXTRAS] if body.extras else []))
        return field_names(body, exported_name, reserved, "_")

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        prefix = self.types[type_id].name
        return {value: name.removeprefix(prefix) for value, name in self.values[type_id].items()}

    def _variants(self, type_id: s.TypeId) -> dict[s.Shape, str]:
        return variant_names(self.types, type_id, self.at_home, self._methods(type_id))

    def _methods(self, type_id: s.TypeId) -> tuple[str, ...]:
        """A type that only holds another's secret keeps its field, and goes without the method."""
        return _METHODS + (_MASKING_METHODS if has_own_secret(self.types[type_id]) else ())


def exported_name(text: str) -> str:
    """The name of a field or method, from any text."""
    return exported(with_initialisms(text))


def with_initialisms(text: str, prefix: str = "") -> str:
    """The text in PascalCase, with ID for Id and so on."""
    parts = words(text.lower() if text.isupper() else text)
    return prefix + "".join(p.upper() if p.upper() in _INITIALISMS else pascal(p) for p in parts)

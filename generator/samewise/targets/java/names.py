"""Java's names for components and constants, and which types stand in a sealed interface."""

from samewise.emit.type_systems.wrappers import AsciiNames
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import camel, snake, word_set
from samewise.support.json import Json
from samewise.targets.java import KEYWORDS, SERIALIZER

_MOST_CONSTANTS = 2000
"""An enum makes them all in one method, of at most 64 KiB."""


class JavaNames(AsciiNames):
    """Components are in camel case, and constants in capitals."""

    NOT_FIELDS = KEYWORDS | word_set(
        "build buildWithAnyTag builder clone equals extra finalize getClass hashCode notify "
        "notifyAll toBuilder toString wait yield "
        "frozenExtras withExtra withRedacted"  # A method would hide these helpers from its class.
    )
    NOT_CONSTANTS = frozenset({"BY_VALUE"})

    def __init__(self, contract: Contract) -> None:
        super().__init__(contract)
        self._serves_parameters = SERIALIZER in dict(contract.options)

    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        """Spring tries a constant's name first, so none may be the value of another constant."""
        names = super()._constants(type_id)
        if self._serves_parameters:
            taken = {*names, *names.values()}
            for value, name in names.items():
                if name != value and name in names:
                    while names[value] in taken:
                        names[value] += "_"
        return names

    def field_case(self, text: str) -> str:
        name = camel(text.lower() if text.isupper() else text)
        return f"n{name}" if name[0].isdigit() else name

    def constant_case(self, text: str) -> str:
        name = snake(text).upper()
        return f"VALUE_{name}" if name[0].isdigit() else name

    def wrapper(self, union: s.TypeId, variant: s.Shape) -> str | None:
        """The nested record for a variant; None if its own type can implement the interface."""
        if isinstance(variant, s.Named) and not isinstance(self.types[variant.id].body, s.Union):
            homes = (self.types[type_id].imported for type_id in (union, variant.id))
            if len({home and home.reference for home in homes}) == 1:
                return None
        return f"Of{self.variants(union)[variant]}"


def fits_an_enum(count: int) -> bool:
    """Whether so many values can be a Java enum. More become a record around the value."""
    return count <= _MOST_CONSTANTS

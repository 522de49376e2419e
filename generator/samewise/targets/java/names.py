"""Java's names for components and constants, and which types stand in a sealed interface."""

from samewise.emit.type_systems.wrappers import AsciiNames
from samewise.ir import shapes as s
from samewise.support.identifiers import camel, snake, word_set
from samewise.targets.java import KEYWORDS

_MOST_CONSTANTS = 2000
"""An enum makes them all in one method, of at most 64 KiB."""


class JavaNames(AsciiNames):
    """Components are in camel case, and constants in capitals."""

    NOT_FIELDS = KEYWORDS | word_set(
        "build builder clone equals extra finalize getClass hashCode notify notifyAll toBuilder "
        "toString wait yield "
        "frozenExtras withExtra"  # A setter would hide these helpers from its builder.
    )
    NOT_CONSTANTS = frozenset({"BY_VALUE"})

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

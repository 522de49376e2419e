"""Rust's names for fields and variants."""

from samewise.emit.type_systems.wrappers import AsciiNames
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, exported, pascal, snake
from samewise.targets.rust import KEYWORDS


class RustNames(AsciiNames):
    """Fields are in snake case. An enum's constants are its variants."""

    NOT_FIELDS = KEYWORDS
    NOT_CONSTANTS = frozenset({"ALL", "Self"})

    def field_case(self, text: str) -> str:
        name = snake(text)
        return f"n{name}" if name[0].isdigit() else name

    def constant_case(self, text: str) -> str:
        return exported(pascal(text.lower() if text.isupper() else text), "Value")

    def unknown(self, enum: s.TypeId) -> str:
        """The variant of an open enum that holds any other string."""
        return Namespace(self.constants(enum).values()).claim("Unknown", "Unlisted")

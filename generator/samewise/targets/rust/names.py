"""Rust's names for fields, variants and a reader's locals."""

from samewise.codegen.nominal import NominalNames
from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, exported, pascal, snake
from samewise.targets.rust import KEYWORDS


class RustNames(NominalNames):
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

"""What an entry of the catalogue is: an operation that a target must spell, and its variants."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

Choice = TypeVar("Choice", bound=str)


class CodeOperation:
    """An operation: something that generated code does, and each language writes in its own way.

    `operands` names the holes of a spelling in order: with "object key", `{1}` is the key.
    A last name that starts with `*` stands for any number of operands.
    """

    def __init__(self, operands: str, meaning: str, *, negatable: bool = True) -> None:
        self.operands, self.meaning = tuple(operands.split()), meaning
        self.is_variadic = "*" in operands
        self.negatable = negatable
        """Whether its negation may be written with the opposite comparison."""
        self.entry: CatalogueEntry = self
        """The entry of the catalogue: itself, or the Family of which it is a variant."""
        self.variant = self.name = ""

    def __set_name__(self, group: type, name: str) -> None:
        self.name = f"{group.__name__}.{name}"

    def __repr__(self) -> str:
        return f"{self.entry.name}[{self.variant!r}]" if self.variant else self.name

    def __iter__(self) -> Iterator[CodeOperation]:
        yield self


class Family(Generic[Choice]):
    """An operation with variants, each of which needs a spelling: `SIZE["string"]`."""

    def __init__(
        self, variants: Iterable[Choice], operands: str, meaning: str, *, negatable: bool = True
    ) -> None:
        self.meaning, self.name = meaning, ""
        self.variants: dict[str, CodeOperation] = {}
        for variant in variants:
            operation = self.variants[variant] = CodeOperation(
                operands, meaning, negatable=negatable
            )
            operation.entry, operation.variant = self, variant

    def __set_name__(self, group: type, name: str) -> None:
        self.name = f"{group.__name__}.{name}"

    def __repr__(self) -> str:
        return self.name

    def __getitem__(self, variant: Choice) -> CodeOperation:
        return self.variants[variant]

    def __iter__(self) -> Iterator[CodeOperation]:
        return iter(self.variants.values())


class OperationGroup:
    """A class whose attributes are the operations of the core, or of one strategy."""

    @classmethod
    def entries(cls) -> list[CatalogueEntry]:
        """The operations and families that the group declares."""
        return [each for each in vars(cls).values() if isinstance(each, CodeOperation | Family)]


CatalogueEntry = CodeOperation | Family[Any]
Groups = tuple[type[OperationGroup], ...]
"""The groups that a strategy lists in OPERATIONS, for a target that composes it to spell."""

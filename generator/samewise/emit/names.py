"""What a language calls the members of a contract's records and enums."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping

from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.support.identifiers import Namespace, spelled_out
from samewise.support.json import Json


class Names(ABC):
    """One language's names for one contract. The types' own names are the Contract's."""

    def __init__(self, contract: Contract) -> None:
        self.types = contract.types
        self.fields = functools.cache(self._fields)
        self.constants = functools.cache(self._constants)
        self.variants = functools.cache(self._variants)

    def at_home(self, type_id: s.TypeId) -> str:
        """The type's name in the package that declares it."""
        return (self.types[type_id].imported or self.types[type_id]).name

    def extras(self, owner: s.TypeId) -> str:
        """The field that holds a record's undeclared members, or a tuple's further items."""
        return "extras" if isinstance(self.types[owner].body, s.Record) else "rest"

    def _variants(self, type_id: s.TypeId) -> dict[s.Shape, str]:
        """A union's variants, by shape."""
        return variant_names(self.types, type_id, self.at_home, ())

    @abstractmethod
    def _fields(self, type_id: s.TypeId) -> dict[str, str]:
        """A record's or tuple's fields, by key."""

    @abstractmethod
    def _constants(self, type_id: s.TypeId) -> dict[Json, str]:
        """An enum's constants, by value, less any prefix that is the enum's name."""


def field_names(
    record: s.Record, cased: Callable[[str], str], reserved: Iterable[str], separator: str
) -> dict[str, str]:
    """The names of a record's fields, by key.

    A reserved name gains `_`, and keys that differ only in symbols spell them out.
    """
    texts = tuple([field.name or field.key for field in record.fields])
    names = _names_for(texts, cased, frozenset(reserved), separator)
    return {field.key: name for field, name in zip(record.fields, names, strict=True)}


@functools.lru_cache(maxsize=4096)
def _names_for(
    texts: tuple[str, ...], cased: Callable[[str], str], taken: frozenset[str], separator: str
) -> list[str]:
    """A large API repeats the same members in many records."""

    def wishes(text: str) -> list[str]:
        names = cased(text), cased(spelled_out(text))
        return [f"{name}_" if name in taken else name for name in names]

    return Namespace(taken, separator).claim_all([(text, wishes(text)) for text in texts])


def constant_names(enum: s.Enum, cased: Callable[[str], str], space: Namespace) -> dict[Json, str]:
    """The names of an enum's members, by value.

    Values that differ only in symbols spell them out, and a minus sign is spelled out too.
    """
    labels = dict(enum.labels)
    texts = [labels.get(value) or _words_of(value.json) for value, _ in enum.values]
    names = space.claim_all([(text, [cased(text), cased(spelled_out(text))]) for text in texts])
    return {value.json: name for (value, _), name in zip(enum.values, names, strict=True)}


def variant_names(
    types: Mapping[s.TypeId, s.Definition],
    union: s.TypeId,
    name_of: Callable[[s.TypeId], str],
    reserved: Iterable[str],
) -> dict[s.Shape, str]:
    """The names of a union's variants. Each is named for what it holds, less the union's name."""
    body, space = types[union].body, Namespace(reserved)
    assert isinstance(body, s.Union)

    def wishes(shape: s.Shape) -> list[str]:
        full = s.variant_name(shape, name_of)
        short = full.removeprefix(name_of(union))
        return [short, full] if short[:1].isupper() else [full]

    return {shape: space.claim(*wishes(shape)) for shape in body.variants}


def _words_of(value: Json) -> str:
    text = str(value)
    if isinstance(value, float):
        return spelled_out(text.replace(".", " point "))
    return spelled_out(text) if text.startswith("-") and text[1:].isdigit() else text

"""Names for the members of records and enums, in whichever case a language likes."""

from collections.abc import Callable, Iterable

from samewise.ir import shapes as s
from samewise.support.identifiers import Namespace, spelled_out


def field_names(
    record: s.Record, cased: Callable[[str], str], reserved: Iterable[str], separator: str
) -> dict[str, str]:
    """By key. A reserved name gains `_`, and keys that differ only in symbols spell them out."""
    taken = frozenset(reserved)

    def wishes(text: str) -> list[str]:
        names = cased(text), cased(spelled_out(text))
        return [f"{name}_" if name in taken else name for name in names]

    texts = [field.name or field.key for field in record.fields]
    names = Namespace(taken, separator).claim_all([(text, wishes(text)) for text in texts])
    return {field.key: name for field, name in zip(record.fields, names, strict=True)}


def value_names(enum: s.Enum, cased: Callable[[str], str], space: Namespace) -> list[str]:
    texts = [str(value.json) for value, _ in enum.values]
    texts = [
        spelled_out(text) if text.startswith("-") and text[1:].isdigit() else text for text in texts
    ]
    return space.claim_all([(text, [cased(text), cased(spelled_out(text))]) for text in texts])

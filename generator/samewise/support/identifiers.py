"""Turns any text into the words of an identifier, and keeps identifiers apart."""

import functools
import re
import unicodedata
from collections.abc import Iterable, Sequence

_SYMBOLS = {
    "+": "plus",
    "-": "minus",
    "*": "star",
    "/": "slash",
    "\\": "backslash",
    ".": "dot",
    ",": "comma",
    ":": "colon",
    ";": "semicolon",
    "=": "equal",
    "<": "less",
    ">": "greater",
    "!": "not",
    "?": "question",
    "&": "and",
    "|": "or",
    "#": "hash",
    "@": "at",
    "$": "dollar",
    "%": "percent",
    "^": "caret",
    "~": "tilde",
    "_": "underscore",
    " ": "space",
}
_NOT_ALPHANUMERIC = re.compile("[^A-Za-z0-9]")
_BOUNDARY = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def _spelled(character: str) -> str:
    """The character as an identifier can hold it in every language, or a space."""
    plain = unicodedata.ucd_3_2_0.normalize("NFKD", character)
    if plain[0].isascii():
        return re.sub("[^A-Za-z0-9]", "", plain) or " "
    # An old Unicode version, which every toolchain knows. Letters whose cases do not pair up
    # one to one would change length or category when a name is re-cased.
    forms = {character, character.lower(), character.upper()}
    stable = all(
        len(form) == 1
        and unicodedata.ucd_3_2_0.category(form) in ("Lu", "Ll", "Lo", "Lm")
        and unicodedata.normalize("NFKC", form) == form
        and form.isidentifier()
        for form in forms
    )
    return character if stable else " "


def _plain(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub(" ", text) if text.isascii() else "".join(map(_spelled, text))


@functools.lru_cache(maxsize=65536)
def words(text: str) -> tuple[str, ...]:
    """Splits text into at least one word. Text with no letter or digit is spelled out."""
    if found := _BOUNDARY.sub(" ", _plain(text[:200])).split():
        return tuple(found)
    return tuple(_SYMBOLS.get(c, f"u{ord(c):04x}") for c in text[:8]) or ("empty",)


@functools.lru_cache(maxsize=65536)
def spelled_out(text: str) -> str:
    """The text with its symbols as words, for when they are all that tells two names apart."""
    inner = r"(?<=[^\W_])[-_ ](?=[^\W_])"
    return "".join(
        f" {_SYMBOLS[c]} " if c in _SYMBOLS and c != " " else c for c in re.sub(inner, " ", text)
    )


@functools.lru_cache(maxsize=65536)
def pascal(text: str) -> str:
    """The text in PascalCase."""
    found = words(text)
    shouting = text.isupper() and (len(found) > 1 or len(text) > 4)
    return "".join(w[0].upper() + (w[1:].lower() if shouting else w[1:]) for w in found)


@functools.lru_cache(maxsize=65536)
def camel(text: str) -> str:
    """The text in camelCase."""
    first, *others = words(text)
    return first.lower() + "".join(map(pascal, others))


@functools.lru_cache(maxsize=65536)
def snake(text: str) -> str:
    """The text in snake_case."""
    return "_".join(word.lower() for word in words(text))


def in_ascii(text: str) -> str:
    """The text with each letter that has no ASCII form replaced by its code point: `u540d`."""
    if text.isascii():
        return text
    spelled = (c if c.isascii() else _spelled(c) for c in text)
    plain = "".join(c if c.isascii() else f" u{ord(c):04x} " for c in spelled)
    return plain if plain.strip() else " ".join(words(text))


def word_set(text: str) -> frozenset[str]:
    """The set of the whitespace-separated words in `text`."""
    return frozenset(text.split())


def exported(name: str, prefix: str = "X") -> str:
    """The name, with `prefix` added if it does not start with a capital letter."""
    return name if unicodedata.category(name[0]) == "Lu" else prefix + name


class Namespace:
    """A scope of identifiers, which hands out each name only once."""

    def __init__(self, reserved: Iterable[str] = (), separator: str = "") -> None:
        self.taken = set(reserved)
        self.separator = separator
        self._counts: dict[str, int] = {}

    def claim(self, *wishes: str) -> str:
        """Takes the first of `wishes` that is free, or else the last with a number appended."""
        name = next((wish for wish in wishes if wish not in self.taken), wishes[-1])
        while name in self.taken:
            count = self._counts[wishes[-1]] = self._counts.get(wishes[-1], 1) + 1
            name = f"{wishes[-1]}{self.separator}{count}"
        self.taken.add(name)
        return name

    def claim_all(self, wanted: Sequence[tuple[str, Sequence[str]]]) -> list[str]:
        """Takes a name for each pair of a source text and its preferred names.

        Collisions are settled by the texts, so the result does not depend on the order of the
        pairs.
        """

        def rank(index: int) -> tuple[bool, int, str]:
            text, wishes = wanted[index]
            return text != wishes[0], sum(not c.isalnum() for c in text), text.swapcase()

        order = sorted(range(len(wanted)), key=rank)
        names = {i: self.claim(wanted[i][1][0]) for i in order if wanted[i][1][0] not in self.taken}
        names |= {i: self.claim(*wanted[i][1]) for i in order if i not in names}
        return [names[index] for index in range(len(wanted))]

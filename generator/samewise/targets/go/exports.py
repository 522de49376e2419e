"""Where contracts share a runtime, the helpers that their code calls have to be exported."""

import functools
import re

from samewise.code.spelling import spelled, texts_of
from samewise.targets.go.language import Go
from samewise.targets.go.spellings import SPELLINGS

PACKAGE = "samewise"
_GENERIC_TYPES = ("Codec", "Maybe")
"""Go has no alias for these before 1.24. Each package has one for the other public names."""
_NOT_IN_SPELLINGS = (
    r"encodeWith|unmarshal|unmarshalText|itself|marshalSecrets|logMasked|formatMasked|formatSecret"
    r"|withoutKeys|(kind|optional)[A-Z]\w+"
)
_TOKEN = re.compile(
    r"(?m)^// (?P<described>\w+)(?P<rest>.*)|//.*"
    r"""|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|\w+"""
)
"""A doc comment's first line, another comment, a literal, or a word that may be renamed."""


@functools.cache
def _exported() -> tuple[frozenset[str], frozenset[str]]:
    """The functions, types and constants; and the methods."""
    spellings = " ".join(text for _, each in spelled(SPELLINGS) for text in texts_of(each))
    methods = frozenset(re.findall(r"\b[trw]\.([a-z]\w*)\(", spellings))
    named = {symbol.name for symbol in Go.RUNTIME.symbols(spellings)} - Go.RUNTIME.library.keys()
    named |= {name for name in Go.RUNTIME.names if re.fullmatch(_NOT_IN_SPELLINGS, name)}
    return frozenset(name for name in named - methods if name[0].islower()), methods


def _capital(name: str) -> str:
    return name[0].upper() + name[1:]


@functools.cache
def as_exported(source: str, *, inside: bool) -> str:
    """Hand-written Go with the helpers under their exported names: in the runtime, or outside."""
    names, methods = _exported()

    def rename(token: re.Match[str]) -> str:
        if token["described"] in names or token["described"] in methods:
            return f"// {_capital(token['described'])}{token['rest']}"
        word, before = token[0], source[: token.start()]
        is_method = before.endswith((".", ") ")) and source.startswith("(", token.end())
        if word in methods and is_method:
            return _capital(word)
        if (word in names or word in _GENERIC_TYPES) and not before.endswith("."):
            return _capital(word) if inside else f"{PACKAGE}.{_capital(word)}"
        return word

    return _TOKEN.sub(rename, source)

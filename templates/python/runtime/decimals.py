"""Decimals and their text. One remembers its text where that is not the usual form."""

import re
from decimal import Decimal
from typing import Self

from .numbers import UNROUNDED


# @helper _Spelled
class _Spelled(Decimal):
    """A decimal that is written as it was read. One that is computed from it is not."""

    __slots__ = ("json_literal",)

    def __init__(self, text: str) -> None:
        self.json_literal = text

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.json_literal,)


# @helper decimal_text
def decimal_text(value: Decimal) -> str:
    """The text that it was read from, or else its digits with their scale."""
    if type(value) is not Decimal and hasattr(value, "json_literal"):
        return str(value.json_literal)
    text = UNROUNDED.to_sci_string(value)
    if len(text) <= 100 and "E" not in text and value.is_finite():
        return text
    exponent = value.as_tuple().exponent
    if not isinstance(exponent, int):
        raise ValueError(f"{text[:20]} is not finite")
    if abs(exponent) <= 100:
        return f"{value:f}"
    return f"{UNROUNDED.scaleb(value, -exponent):f}e{exponent}"


# @helper _NOT_IN_JSON
_NOT_IN_JSON = re.compile(r"^(?:\+|(-))?0*(?=\d)")


# @helper decimal_literal
def decimal_literal(value: Decimal) -> str:
    """Its text as a JSON number, which has no plus sign and no leading zeros."""
    text = decimal_text(value)
    return text if type(value) is Decimal else _NOT_IN_JSON.sub(r"\1", text)


# @helper parse_decimal
def parse_decimal(text: str) -> Decimal:
    value = Decimal(text)
    return value if decimal_text(value) == text else _Spelled(text)


# @helper _Quoted
class _Quoted(_Spelled):
    """A decimal that was read from a string."""

    __slots__ = ()


# @helper parse_quoted_decimal
def parse_quoted_decimal(text: str) -> Decimal:
    """For a contract in which a decimal's place does not always say how to write it."""
    return _Quoted(text)


# @helper with_strings
def with_strings(value: object) -> object:
    """The value with a string for each decimal. A model in it is left to its own writer."""
    if isinstance(value, Decimal):
        # The encoder refuses one that is not finite, and says where it is.
        return decimal_text(value) if value.is_finite() else value
    if isinstance(value, list | tuple):
        return list(map(with_strings, value))
    if isinstance(value, dict):
        return dict(zip(value, map(with_strings, value.values()), strict=True))
    return value


# @helper _covers
def _covers(step: str, key: str | int) -> bool:
    if step == "*" or isinstance(key, str):
        return step == "*" and isinstance(key, str)
    return key >= int(step[:-1]) if step.endswith(":") else key == int(step)


# @helper with_strings_at
def with_strings_at(value: object, *paths: str) -> object:
    """As `with_strings`, for the decimals that are at these paths or were read from strings.

    A step is `/*` for every member, `/2` for one item, or `/2:` for those from it on.
    """
    steps = [path[1:].partition("/") for path in paths if path]

    def inner(key: str | int, x: object) -> object:
        rests = (slash + rest for step, slash, rest in steps if _covers(step, key))
        return with_strings_at(x, *rests)

    if isinstance(value, list | tuple):
        return [inner(index, x) for index, x in enumerate(value)]
    if isinstance(value, dict):
        return {key: inner(str(key), x) for key, x in value.items()}
    return with_strings(value) if "" in paths or type(value) is _Quoted else value

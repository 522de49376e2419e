"""What a cell or a column name means, however it was typed."""

import math
import re
from collections.abc import Iterable
from typing import Literal

from samewise.support.errors import SamewiseError

Mark = Literal["point", "comma"]

TRUE = ("1", "true", "yes", "y", "t", "1.0", "1,0")
FALSE = ("0", "false", "no", "n", "f", "0.0", "0,0")
_EMPTY = ("", "na", "n/a", "null")
_SPACES = " \u00a0\u202f"


def _grammar(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group}{_SPACES}]\d{{3}})+|\d*"
    return re.compile(
        rf"([+-]?)(?=[{decimal}]?\d)({whole})(?:[{decimal}](\d*))?(?:[eE]([+-]?\d{{1,4}}))?\s?(%?)"
    )


_GRAMMARS: dict[Mark, re.Pattern[str]] = {"point": _grammar(".", ","), "comma": _grammar(",", ".")}


class CellError(ValueError):
    """A cell that cannot be read. Whoever knows its place turns it into a SamewiseError."""

    def __init__(self, text: str, cause: str, fix: str | None = None) -> None:
        super().__init__(f"{quoted(text)} {cause}")
        self.fix = fix

    def at(self, column: str, file: str | None = None, line: int | None = None) -> SamewiseError:
        """This error as a SamewiseError that names the cell's column, file and line."""
        return SamewiseError(f"{column}: {self}", file=file, line=line, fix=self.fix)


def quoted(text: str) -> str:
    """The text in quotes for a message, cut short if it is long."""
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


def key(name: str) -> str:
    """Normalises a name, so that `Cheap correct`, `CHEAP_CORRECT` and `cheapCorrect` are equal."""
    return re.sub(r"[\s_-]+", "", name).casefold()


def is_empty(text: str) -> bool:
    """Whether a cell has no value: it is blank, `NA`, `N/A` or `null`."""
    return text.strip().casefold() in _EMPTY


def boolean(text: str) -> bool:
    """Parses a yes or no. Raises CellError for any other text."""
    word = text.strip().casefold()
    if word not in TRUE + FALSE:
        raise CellError(text, "is neither true nor false", "write true/false, yes/no or 1/0")
    return word in TRUE


def number(text: str, mark: Mark | None) -> float:
    """Parses a number. `mark` is the decimal mark to assume for ambiguous text, such as 1,234."""
    readings = _readings(text)
    if not readings:
        raise CellError(text, "is not a number", "write the number alone, with no unit or remark")
    if len(set(readings.values())) > 1 and mark is None:
        cause = f"may be {readings['point']:g} or {readings['comma']:g}"
        raise CellError(text, cause, "pass --decimal point or --decimal comma")
    value = readings[mark] if mark in readings else next(iter(readings.values()))
    if math.isinf(value):
        raise CellError(text, "is too large a number")
    return value


def is_number(text: str) -> bool:
    return bool(_readings(text))


def evident_marks(cells: Iterable[str]) -> set[Mark]:
    """The decimal marks of those cells that can be read only one way."""
    return {next(iter(found)) for found in map(_readings, set(cells)) if len(found) == 1}


def _readings(text: str) -> dict[Mark, float]:
    """The value of the text under each decimal mark with which it is a number."""
    readings: dict[Mark, float] = {}
    for mark, grammar in _GRAMMARS.items():
        if found := grammar.fullmatch(text.strip().replace("\u2212", "-")):
            sign, whole, part, exponent, percent = found.groups("")
            # Moving the exponent makes 70% the same binary64 as 0.7, which dividing need not.
            power = int(exponent or 0) - 2 * bool(percent)
            digits = "".join(filter(str.isdigit, whole))
            readings[mark] = float(f"{sign}0{digits}.{part}e{power}")
    return readings

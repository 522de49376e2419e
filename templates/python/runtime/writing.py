"""Writes JSON text, with each number spelled as the other languages spell it."""

import json
import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from .decimals import decimal_literal
from .numbers import LONG_FLOATS, double_text
from .text import _QUOTING
from .values import clipped, pointer, refusal

# @helper _MARK
_MARK = f"\x7f{os.urandom(12).hex()}"
"""Stands on both sides of a literal, which an encoder can write only as a string."""


# @helper _WRITERS
_WRITERS: dict[type, Callable[[Any], object]] = {
    Decimal: lambda value: f"{_MARK}{decimal_literal(value)}{_MARK}"
}
"""Of every package that has this runtime: one's model may extend another's."""


# @helper _Encoder
class _Encoder(json.JSONEncoder):
    """Keeps the json module's C encoder, which its base class sets up for each value."""

    def __init__(self, default: Callable[[object], object]) -> None:
        super().__init__(
            ensure_ascii=False,
            check_circular=False,
            allow_nan=False,
            separators=(",", ":"),
            default=default,
        )
        make, text = (
            vars(json.encoder).get("c_make_encoder"),
            json.encoder.encode_basestring,
        )
        self._chunks: Callable[[object, int], Iterable[str]] | None = make and make(
            None, default, text, None, ":", ",", False, False, False
        )

    def encode(self, o: object) -> str:
        return "".join(self._chunks(o, 0)) if self._chunks else super().encode(o)


# @helper make_encoder
def make_encoder(writers: Mapping[type, Callable[[Any], object]]) -> json.JSONEncoder:
    _WRITERS.update(writers)

    def members(model: object) -> object:
        if (writer := _WRITERS.get(type(model))) is not None:
            return writer(model)
        for cls in type(model).__mro__:
            if cls in _WRITERS:
                return _WRITERS[cls](model)
        raise TypeError(f"{type(model).__name__} is neither JSON nor one of our models")

    return _Encoder(members)


# @helper _COERCED_KEY_HINT
# The json module writes 1, True and None as keys, which may then repeat another.
_COERCED_KEY_HINT = re.compile(
    r'"(?=[-0-9tfn])(?:-?[0-9]++(?:\.[0-9]+)?(?:e[-+][0-9]+)?|true|false|null)":'
)


# @helper _COERCED_KEY_END
# This is quicker to rule out than the whole key.
_COERCED_KEY_END = re.compile(r'":(?<![^0-9el]":)(?<![^us]e":)(?<![^l]l":)')


# @helper _has_other_keys
def _has_other_keys(encoder: json.JSONEncoder, root: object) -> bool:
    """For a value that can be written."""
    values: list[Any] = [root]
    for value in values:
        if isinstance(value, dict):
            if not all(isinstance(key, str) for key in value):
                return True
            values += value.values()
        elif isinstance(value, (list, tuple)):
            values += value
        elif not (value is None or isinstance(value, (str, int, float))):
            values.append(encoder.default(value))
    return False


# @helper _refuse_unwritable
def _refuse_unwritable(encoder: json.JSONEncoder, root: object) -> None:
    """Raises at the first value that JSON cannot hold, if there is one."""
    stack: list[tuple[int, str | int, Any]] = [(0, "", root)]
    steps: list[str | int] = []
    while stack:
        depth, step, value = stack.pop()
        steps[depth:] = [step]
        try:
            if isinstance(value, dict):
                for key in value:
                    if not isinstance(key, str):
                        shown = clipped(repr(key), 100)
                        raise TypeError(f"the key {shown} is not a string")
                    key.encode()
                stack += ((depth + 1, k, x) for k, x in reversed(value.items()))
            elif isinstance(value, list | tuple):
                stack += reversed([(depth + 1, i, x) for i, x in enumerate(value)])
            elif isinstance(value, str):
                value.encode()
            elif isinstance(value, float) and not math.isfinite(value):
                raise ValueError(f"{value} is not finite")
            elif not (value is None or isinstance(value, int | float)):
                stack.append((depth, step, encoder.default(value)))
        except (TypeError, ValueError) as error:
            keyword = "type" if isinstance(error, TypeError) else "syntax"
            is_surrogate = isinstance(
                error, UnicodeError
            )  # Its message quotes the text.
            cause = "it holds half a surrogate pair" if is_surrogate else error
            message = f"cannot be written as JSON: {cause}"
            path = "".join(pointer("", step) for step in steps[1:])
            raise refusal(keyword, message, path) from None


# @helper _with_literals
def _with_literals(encoder: json.JSONEncoder, value: object) -> object:
    """Plain values, in which each float that remembers its literal is that, marked."""
    if isinstance(value, float) and hasattr(value, "json_literal"):
        return f"{_MARK}{value.json_literal}{_MARK}"
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, dict):
        return {key: _with_literals(encoder, x) for key, x in value.items()}
    if isinstance(value, (list, tuple)):
        return [_with_literals(encoder, x) for x in value]
    return _with_literals(encoder, encoder.default(value))


# @helper _may_hold_long_float
def _may_hold_long_float(text: str) -> bool:
    # Another thread may add one meanwhile, so this looks at a copy.
    return len(LONG_FLOATS) > 16 or any(x in text for x in LONG_FLOATS.copy().values())


# @helper write_marked
def write_marked(encoder: json.JSONEncoder, value: object) -> str:
    """As `write`, but each decimal and each remembered literal is still a marked string."""
    try:
        text = encoder.encode(value)
        if not text.isascii():
            text.encode()
        if LONG_FLOATS and _may_hold_long_float(text):
            text = encoder.encode(_with_literals(encoder, value))
    except RecursionError:
        raise refusal("limit", "is nested too deeply, or holds itself") from None
    except (TypeError, ValueError) as error:
        _refuse_unwritable(encoder, value)
        raise refusal("syntax", f"cannot be written as JSON: {error}") from None
    may_be_coerced = _COERCED_KEY_END.search(text) and _COERCED_KEY_HINT.search(text)
    if may_be_coerced and _has_other_keys(encoder, value):
        _refuse_unwritable(encoder, value)
    return respelled(text)


# @helper write
def write(encoder: json.JSONEncoder, value: object) -> str:
    """JSON text, or a ValidationError if the value holds what JSON cannot."""
    text = write_marked(encoder, value)
    return unmarked(text) if "\x7f" in text else text


# @helper unmarked
def unmarked(text: str) -> str:
    return text.replace('"' + _MARK, "").replace(_MARK + '"', "")


# @helper marked_literals
def marked_literals(text: str) -> set[str]:
    return set(text.split(_MARK)[1::2])


# @helper _POINT_ZERO
_POINT_ZERO = re.compile(r"\.0(?![^,\]}])(?<!-0\.0)")


# @helper _SMALL_DOUBLE_HINT
_SMALL_DOUBLE_HINT = re.compile(r"-(?<=e-)(?:0\d|6)(?![^,\]}])")


# @helper _LARGE_DOUBLE_HINT
_LARGE_DOUBLE_HINT = re.compile(r"9\d{15}\.0")


# @helper _ALL_BUT_QUOTES
_ALL_BUT_QUOTES = bytes(set(range(256)) - set(b'"\0'))


# @helper _cuts_a_string
def _cuts_a_string(text: str, pieces: list[str]) -> bool:
    """Whether JSON text has been cut where its quotes do not pair off."""
    if len(pieces) < 8 and "\\" not in text:
        odd = 0
        for piece in pieces:
            odd |= piece.count('"') & 1
        return odd == 1
    data = "\0".join(pieces).encode()
    data = _QUOTING.sub(b"", data) if 0x5C in data else data
    quotes = data.translate(None, _ALL_BUT_QUOTES)
    return len(quotes) + 1 - len(pieces) != 2 * quotes.count(b'""')


# @helper _STRING_OR_DOUBLE
_STRING_OR_DOUBLE = re.compile(
    r'"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])(-?\d++\.0(?![\de])|-?[\d.]++e-\d++)'
)


# @helper respelled
def respelled(text: str) -> str:
    """Python's 1.0, 1e-05 and 1e-07 become 1, 0.00001 and 1e-7, and 2^53 gets an exponent."""
    if "-" in text and _SMALL_DOUBLE_HINT.search(text):
        return _STRING_OR_DOUBLE.sub(_respelled_double, text)
    if "." not in text:
        return text
    pieces = _POINT_ZERO.split(text)
    if len(pieces) == 1:
        return text
    if _cuts_a_string(text, pieces) or _LARGE_DOUBLE_HINT.search(text):
        return _STRING_OR_DOUBLE.sub(_respelled_double, text)
    return "".join(pieces)


# @helper _respelled_double
def _respelled_double(found: re.Match[str]) -> str:
    return double_text(float(found[1])) if found[1] else found[0]

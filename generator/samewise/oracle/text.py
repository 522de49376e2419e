"""Reads a document's bytes as the document semantics say, and writes and compares JSON values."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate
from json.encoder import encode_basestring
from typing import Any, NoReturn, Self

from samewise.oracle.assertions import identity
from samewise.support.json import Json, dumps, join_pointer
from samewise.support.numbers import Exact, NumberRefused, read_number

MAX_BYTES = 64 * 1024 * 1024
MAX_DEPTH = 128

_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?', re.DOTALL)
WIDE = 32
"""From so many members or branches on, work that is done for each of them is worth saving."""
_COMPACT = partial(dumps, ensure_ascii=False, check_circular=False, separators=(",", ":"))
_PLAIN = {str, int, float, bool, type(None)}
_AS_ZEROES = bytes.maketrans(b"123456789E", b"000000000e")
_SURROGATE = re.compile("[\ud800-\udfff]")


class TextRefused(Exception):
    """The text is not a document. `keyword` is syntax, limit or range."""

    def __init__(self, keyword: str) -> None:
        super().__init__(keyword)
        self.keyword = keyword


class Verbatim(str):
    """Text that `write` copies into a document as it stands, such as a number's spelling."""

    def __new__(cls, spelling: object) -> Self:
        # The surrogate makes it stand out in what the standard encoder writes.
        return super().__new__(cls, f"\ud800{spelling}")


def read_leniently(literal: str) -> Json:
    """A number outside a document. One past the limits stays as it is spelled, and equals none."""
    try:
        return read_number(literal)
    except NumberRefused:
        return Verbatim(literal)


def read(document: bytes) -> Json:
    """The value of `document`. Of several faults, the one that is looked for first counts."""
    if len(document) > MAX_BYTES:
        raise TextRefused("limit")
    try:
        text = document.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise TextRefused("syntax") from None
    if text.count("[") + text.count("{") > MAX_DEPTH:
        brackets = re.findall(r"[\[\]{}]", _STRING.sub("", text))
        if max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0) > MAX_DEPTH:
            raise TextRefused("limit")
    faults: list[str] = []

    def number(spelling: str) -> float:
        try:
            return read_number(spelling)
        except NumberRefused as refusal:
            faults.append(refusal.keyword)
            return 0

    whole = number if b"0" * 19 in document.translate(_AS_ZEROES) else None  # Others need no care.
    try:
        value: Json = json.loads(text, parse_int=whole, parse_float=number, parse_constant=_refuse)
    except ValueError:
        raise TextRefused("syntax") from None
    # Both are judged on the text, so that a member which a duplicate replaces counts too.
    if "\\u" in text and any(_SURROGATE.search(json.loads(s)) for s in _STRING.findall(text)):
        raise TextRefused("syntax")
    if faults:
        raise TextRefused(faults[0])
    return value


def _refuse(word: str) -> NoReturn:
    raise ValueError(word)


def write(value: Any) -> str:
    """`value` as compact JSON text."""
    if isinstance(value, str):
        if isinstance(value, Verbatim):
            return value[1:]
        is_whole = value.isascii() or not _SURROGATE.search(value)
        return encode_basestring(value) if is_whole else json.dumps(value)
    if isinstance(value, dict | list) and len(value) >= WIDE:
        text = _COMPACT(value)
        if text.isascii() or not _SURROGATE.search(text):
            return text
    if isinstance(value, dict):
        return "{" + ",".join([f"{write(key)}:{write(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(write, value)) + "]"
    return repr(value) if type(value) in (int, float, Exact) else json.dumps(value)


def encode(value: Any) -> bytes:
    """`value` as a document. In verbatim text, U+DC80 to U+DCFF stand for bytes."""
    return write(value).encode("utf-8", "surrogateescape")


def reads_back(value: Json, document: bytes) -> bool:
    """True only if `document`, which is `value` encoded, surely reads as `value`."""
    is_flat = isinstance(value, dict) and {*map(type, value.values()), *map(type, value)} <= _PLAIN
    outline = document.translate(_AS_ZEROES)
    return is_flat and b"\\u" not in document and b"0" * 19 not in outline and b"0e+" not in outline


def brief(value: Any, width: int = 40) -> str:
    """`value` as printable JSON text, cut short to fit in a name or a message."""
    return printable(write(value), width)


def printable(text: str, width: int | None = None) -> str:
    """`text` with control and invisible characters escaped, and its middle cut if it is long."""
    if width is not None and len(text) > width:
        text = f"{text[: width * 3 // 4]}…{text[-(width // 4) :]}"
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def differences(
    expected: Json, actual: Json, path: tuple[str | int, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], list[Json], list[Json]]]:
    """Each place where two values differ as JSON, with what each has there, if anything."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        if len(expected) >= WIDE and expected == actual and _COMPACT(expected) == _COMPACT(actual):
            return
        for key in (*expected, *(key for key in actual if key not in expected)):
            if key not in actual:
                yield (*path, key), [expected[key]], []
            elif key not in expected:
                yield (*path, key), [], [actual[key]]
            else:
                yield from differences(expected[key], actual[key], (*path, key))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, (*path, index))
    elif identity(expected) != identity(actual):
        yield path, [expected], [actual]


def difference(expected: Json, actual: Json) -> str | None:
    """Where two values first differ as JSON, in words; None if they are equal."""
    for path, wanted, found in differences(expected, actual):
        place = join_pointer("", *path) or "the value"
        if not found:
            return f"{place} is missing; it should be {brief(wanted[0])}"
        right = brief(wanted[0]) if wanted else "absent"
        return f"{place} should be {right}, and is {brief(found[0])}"
    return None

"""Reads JSON text by the same rules as the other languages."""

import json
import math
import re
from collections.abc import Callable
from typing import Any, TypeAlias

from .numbers import Exact
from .values import ValidationError, refusal

# @helper MAX_BYTES
MAX_BYTES = 64 * 1024 * 1024


# @helper MAX_DEPTH
MAX_DEPTH = 128


# @helper _constant
def _constant(name: str) -> Any:
    raise refusal("syntax", f"{name} is not JSON")


# @helper _real
def _real(literal: str) -> float:
    """The float that stands for a literal, or a ValueError if it takes an Exact."""
    if len(literal) < 16 and "e" not in literal and "E" not in literal:
        return float(literal)
    number = float(literal)
    if 1e-300 < abs(number) < 2**53 and (len(literal) < 16 or repr(number) == literal):
        return number
    raise ValueError


# @helper _spelled_real
def _spelled_real(literal: str) -> float:
    """As `_real`, where the float must also tell how the literal was spelled."""
    if len(literal) > 15 or literal[-1] == "0" or "e" in literal or "E" in literal:
        raise ValueError
    return float(literal)


# @helper _scanner
def _scanner(real: Callable[[str], float]) -> Callable[[str, int], tuple[Any, int]]:
    decoder = json.JSONDecoder(parse_float=real, parse_constant=_constant)
    scan: Callable[[str, int], tuple[Any, int]] = vars(decoder)["scan_once"]
    return scan


# @helper _DIGITS
_DIGITS = bytes.maketrans(b"123456789", b"000000000")


# @helper Parser
Parser: TypeAlias = Callable[[str | bytes, int], tuple[Any, list[Exact] | None]]
"""From text and its greatest size to the JSON value, and each Exact in that."""


# @helper make_parser
def make_parser(
    real: Callable[[str], float] = _real, is_odd: Callable[[str], object] | None = None
) -> Parser:
    """`is_odd` finds, in a document, an integer whose spelling has to be kept."""
    scan = _scanner(real)

    def parse(text: str | bytes, max_bytes: int) -> tuple[Any, list[Exact] | None]:
        try:
            data = text.encode() if isinstance(text, str) else text
            if len(data) > max_bytes:
                raise refusal("limit", f"is larger than {max_bytes} bytes")
            source = text if isinstance(text, str) else str(text, "utf-8")
        except UnicodeError:
            raise refusal("syntax", "is not valid UTF-8") from None
        if len(data) > MAX_DEPTH and _is_too_deep(data):
            raise refusal("limit", f"is nested deeper than {MAX_DEPTH}")
        # An integer of over 20 digits has three among every seventh byte.
        may_be_long = data[::7].translate(_DIGITS).find(b"000") >= 0
        if may_be_long and data.translate(_DIGITS).find(b"0" * 21) >= 0:
            return parse_slowly(source, real)
        if is_odd and is_odd(source):
            return parse_slowly(source, real)
        try:
            value, end = scan(source, 0)
        except (StopIteration, ValueError):
            return parse_slowly(source, real)
        if end < len(source) and source[end:].strip(" \t\r\n"):
            return parse_slowly(source, real)
        if "\\" in source:
            _refuse_lone_surrogates(source)
        return value, None

    return parse


# @helper decimal_parser
def decimal_parser() -> Parser:
    """For a contract with decimals, which come back as they were spelled."""
    return make_parser(_spelled_real, re.compile(r"-0(?![^\s,\]}])").search)


# @helper _BRACES
_BRACES = bytes.maketrans(b"{}", b"[]")


# @helper _NOT_MARKS
_NOT_MARKS = bytes(set(range(256)) - set(b'"[]{}'))


# @helper _QUOTING
_QUOTING = re.compile(rb'\\[\\"]')


# @helper _is_too_deep
def _is_too_deep(data: bytes) -> bool:
    if len(data) < 16_000:  # Taking a byte out is faster than counting it.
        others = data.replace(b"{", b"", 129).replace(b"[", b"", 129)
        if len(data) - len(others) <= MAX_DEPTH:
            return False
    if 0x5C in data:
        data = _QUOTING.sub(b"", data)
    quoted = data.translate(_BRACES, _NOT_MARKS)
    marks = quoted.translate(None, b'"')
    if marks.count(b"[") <= MAX_DEPTH:
        return False
    if len(quoted) - len(marks) != 2 * quoted.count(b'""'):  # A string holds brackets.
        marks = b"".join(quoted.replace(b'""', b"").split(b'"')[::2])
    # Each round strips the innermost pairs. A few rounds settle real documents.
    rest = marks
    for stripped in range(1, 17):
        rest = rest.replace(b"[]", b"")
        if rest.count(b"[") + stripped <= MAX_DEPTH:
            return False
    depth = 0
    for mark in marks:
        depth += 1 if mark == 0x5B else -1
        if depth > MAX_DEPTH:
            return True
    return False


# @helper _fault_in
def _fault_in(literal: str) -> ValidationError | None:
    if len(literal) > 1000:
        return refusal("limit", "holds a number of over 1000 characters")
    if math.isinf(float(literal)):
        return refusal("range", "holds a number past the range of binary64")
    if abs(int(literal.lower().partition("e")[2] or 0)) > 10_000:
        return refusal("limit", "holds a number whose exponent is beyond 10000")
    return None


# @helper parse_slowly
def parse_slowly(
    source: str, real: Callable[[str], float] = _real
) -> tuple[Any, list[Exact]]:
    exacts, faults = list[Exact](), list[ValidationError]()

    def keep(literal: str) -> float:
        may_be_faulty = len(literal) > 300 or "e" in literal or "E" in literal
        if may_be_faulty and not faults and (fault := _fault_in(literal)):
            faults.append(fault)
        if faults:
            return 0
        number = Exact("0" if literal == "-0" else literal)
        number.text = literal  # Only a decimal keeps the sign of -0.
        exacts.append(number)
        return number

    def fraction(literal: str) -> float:
        try:
            return real(literal)
        except ValueError:
            return keep(literal)

    def whole(literal: str) -> float:
        is_plain = len(literal) <= 20 + (literal[0] == "-") and literal != "-0"
        return int(literal) if is_plain else keep(literal)

    decoder = json.JSONDecoder(
        parse_float=fraction, parse_int=whole, parse_constant=_constant
    )
    try:
        value = decoder.decode(source.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise refusal("syntax", f"is not JSON: {error.msg}: {place}") from None
    if "\\" in source:
        _refuse_lone_surrogates(source)
    if faults:  # Any fault of syntax comes first.
        raise faults[0]
    return value, exacts


# @helper _SURROGATES
_SURROGATES = re.compile(
    r"\\u[dD](?:[89abAB]..\\u[dD][c-fC-F]|([89a-fA-F]))",
)


# @helper _refuse_lone_surrogates
def _refuse_lone_surrogates(source: str) -> None:
    part = source[source.find("\\") : source.rfind("\\") + 6]
    if _SURROGATES.search(part) and any(
        _SURROGATES.findall(part.replace("\\\\", "__"))
    ):
        raise refusal("syntax", "holds half a surrogate pair")

"""Unusual spellings of numbers, strings, objects and documents, to try in any contract."""

from collections.abc import Iterator
from typing import Any

from samewise.conformance.derive.numbers import TEXT_LIMITS
from samewise.conformance.derive.probes import Probes
from samewise.oracle.text import MAX_DEPTH, Verbatim, write
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, UINT64_MAX, Json, dumps

NUMBERS: dict[str, Json] = {
    "negative": -3,
    "negative zero": Verbatim("-0.0"),
    "the integer -0": Verbatim("-0"),
    "17 significant digits": 0.30000000000000004,
    "a tiny fraction": 1e-7,
    "past 32 bits": 2**32 + 1,
    "the largest safe integer": SAFE_MAX,
    "the least safe integer": -SAFE_MAX,
    "2^53": SAFE_MAX + 1,
    "2^53 + 1": SAFE_MAX + 2,
    "-(2^53 + 1)": -SAFE_MAX - 2,
    "the largest int64": INT64_MAX,
    "the least int64": INT64_MIN,
    "2^63": INT64_MAX + 1,
    "the largest uint64": UINT64_MAX,
    "2^64": Verbatim(UINT64_MAX + 1),
    "1e21": Verbatim("1e21"),
    "the largest double": 1.7976931348623157e308,
    "the least double above zero": 5e-324,
    "a number that underflows": Verbatim("1e-999"),
    "a number that overflows": Verbatim("1e999"),
    "an overflow before a syntax error": Verbatim("[1e999,]"),
    "NaN": Verbatim("NaN"),
}
BAD_NUMBERS: dict[str, Json] = (
    {
        f"the spelling {text}": Verbatim(text)
        for text in ("Infinity", "-Infinity", "01", "+1", ".5", "1.", "1e", "0x10", "1_0", "-", "٣")
    }
    | {"an integer of 400 digits": Verbatim("9" * 400)}
    | TEXT_LIMITS
)
STRINGS: dict[str, Json] = {
    "text beyond ASCII": "é中😀",
    "text with spaces around it": " text ",
    "only a space": " ",
    "text that needs escapes": 'a"b\\c\n\t<&>\u2028',
}
RARE_STRINGS: dict[str, Json] = {
    "an escaped surrogate pair": Verbatim(r'"\ud83d\ude00"'),
    "an escaped NUL": "a\0b",
    "an escaped backslash before ud800": "\\ud800",
    "an escaped slash": Verbatim(r'"a\/b"'),
    "a combining mark": "e\u0301",
    "U+FFFD and U+FEFF": "\ufeff\ufffd",
    "text that looks like a date": "2024-02-29T12:30:00.000+00:00",
    "text that looks like a number": "1e3",
    "text of 70,000 characters": "long " * 14_000,
    "a lone high surrogate": Verbatim(r'"\ud83d"'),
    "a lone low surrogate": Verbatim(r'"a\ude00"'),
    "a raw newline": Verbatim('"a\nb"'),
    "a raw tab": Verbatim('"a\tb"'),
    "an unknown escape": Verbatim(r'"\x41"'),
    "single quotes": Verbatim("'text'"),
    "a Latin-1 byte": Verbatim('"caf\udce9"'),
    "a surrogate in UTF-8": Verbatim('"\udced\udca0\udc80"'),
    "overlong UTF-8": Verbatim('"\udcc0\udcaf"'),
}


def of_number(value: int | float) -> Probes:
    """Other spellings of `value` if it is whole, and the numbers at the edges of each range."""
    if value == int(value) and abs(value) <= SAFE_MAX:
        yield "an integer with a zero fraction", Verbatim(f"{int(value)}.0")
        yield "an integer with an exponent", Verbatim(f"{int(value)}E+0")
    yield from NUMBERS.items()


def nestings(depth: int) -> Probes:
    """Arrays that take a document to the depth limit and past it, from `depth` levels down."""
    for total in (MAX_DEPTH, MAX_DEPTH + 1, 2000):
        yield f"nested {total} deep", Verbatim("[" * (total - depth) + "]" * (total - depth))


def _object(pairs: list[tuple[str, Any]]) -> Verbatim:
    return Verbatim("{" + ",".join(f"{write(key)}:{write(item)}" for key, item in pairs) + "}")


def of_object(value: dict[str, Json]) -> Probes:
    """The object with reordered, unknown, duplicate and escaped keys."""
    pairs = list(value.items())
    yield "members in reverse order", dict(reversed(pairs))
    for name in ("__proto__", "constructor", "", "a/b~c"):
        yield f"a member named {write(name)}", value | {name: {"extra": 1}}
    yield "an unknown member that is null", value | {"unknown": None}
    yield "an unknown member with a 64-bit integer", value | {"unknown": [SAFE_MAX + 2]}
    for name, member in pairs[:2]:
        yield f"{name} twice, null first", _object([(name, None), *pairs])
        yield f"{name} twice, null last", _object([*pairs, (name, None)])
        if isinstance(member, dict):
            yield f"{name} twice, which must not merge", _object([*pairs, (name, {})])
        if name[:1].isascii() and name:
            escaped = Verbatim(f'"\\u{ord(name[0]):04x}{write(name[1:])[1:]}')
            renamed = [(escaped if key == name else key, item) for key, item in pairs]
            yield f"{name} with an escape in its key", _object(renamed)


def of_document(value: Json) -> Iterator[tuple[str, Json]]:
    """The document's text with unusual whitespace, byte order marks and syntax errors."""
    text = write(value)
    spellings = {
        "a byte order mark": f"\ufeff{text}",
        "two byte order marks": f"\ufeff\ufeff{text}",
        "CRLF and tabs": f" {dumps(value, indent=chr(9))}\n".replace("\n", "\r\n"),
        "a form feed as space": f"\f{text}",
        "a no-break space as space": f"{text}\u00a0",
        "nothing": "",
        "only space": " \n",
        "cut short": text[:-1],
        "a second document": f"{text} {text}",
        "a stray bracket after it": f"{text}}}",
        "a NUL after it": f"{text}\0",
        "a line comment": f"{text} // note",
        "a block comment": f"/* note */{text}",
        "a trailing comma": f"{text[:-1]},{text[-1]}",
        "a key without quotes": "{key:1}",
        "a literal in capitals": "True",
    }
    yield from ((label, Verbatim(spelling)) for label, spelling in spellings.items())
    yield from nestings(0)

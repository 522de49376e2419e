"""Sets of code points, as sorted inclusive ranges."""

import functools
from collections.abc import Iterable

Ranges = tuple[tuple[int, int], ...]

LAST = 0x10FFFF
_BEFORE_SURROGATES, _AFTER_SURROGATES = 0xD7FF, 0xE000


def normalise(ranges: Iterable[tuple[int, int]]) -> Ranges:
    """Sorts and merges ranges. No document holds a surrogate, so no range ends on one."""
    merged: list[tuple[int, int]] = []
    for low, high in sorted(ranges):
        low = _AFTER_SURROGATES if _BEFORE_SURROGATES < low < _AFTER_SURROGATES else low
        high = _BEFORE_SURROGATES if _BEFORE_SURROGATES < high < _AFTER_SURROGATES else high
        if low > high:
            continue
        before = _BEFORE_SURROGATES if low == _AFTER_SURROGATES else low - 1
        if merged and before <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(high, merged[-1][1])
        else:
            merged.append((low, high))
    return tuple(merged)


def complement(ranges: Ranges) -> Ranges:
    lows, highs = [0, *(high + 1 for _, high in ranges)], [*(low - 1 for low, _ in ranges), LAST]
    return normalise(zip(lows, highs, strict=True))


def overlap(left: Ranges, right: Ranges) -> bool:
    """Whether two sets have a code point in common."""
    return complement(normalise(complement(left) + complement(right))) != ()


def of_spans(*spans: str) -> Ranges:
    """The set made of these spans, each given as its first and last character, such as `az`."""
    return normalise((ord(span[0]), ord(span[-1])) for span in spans)


DIGIT = of_spans("09")
WORD = of_spans("09", "AZ", "_", "az")
SPACE = of_spans("\t\r", "\u2000\u200a", *" \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff")
DOT = complement(of_spans(*"\n\r\u2028\u2029"))


@functools.cache
def _every_character() -> str:
    return "".join(map(chr, (*range(_BEFORE_SURROGATES + 1), *range(_AFTER_SURROGATES, LAST + 1))))


@functools.cache
def unicode_property(name: str) -> Ranges | None:
    """The code points of `\\p{name}`, or None for an unknown name.

    They come from regress, because the target languages' own Unicode tables differ.
    """
    import regress

    try:
        runs = regress.Regex(f"\\p{{{name}}}+", "u").find_iter(_every_character())
    except regress.RegressError:
        return None
    data = _every_character().encode()
    texts = (data[run.range()].decode() for run in runs or ())
    return normalise((ord(text[0]), ord(text[-1])) for text in texts)


@functools.cache
def _cased() -> str:
    ranges = unicode_property("Changes_When_Casemapped") or ()
    return "".join(chr(code) for low, high in ranges for code in range(low, high + 1))


@functools.lru_cache(maxsize=1024)
def in_any_case(ranges: Ranges) -> Ranges:
    """The set, extended by every character with the same simple case folding as a member."""
    import regress

    listed = "".join(f"\\u{{{low:x}}}-\\u{{{high:x}}}" for low, high in ranges)
    engine = regress.Regex(f"[{listed}]", "iu")
    return normalise([*ranges, *((ord(c), ord(c)) for c in _cased() if engine.find(c))])

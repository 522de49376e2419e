"""The shape of a scalar: how wide a number is, and whether a string has a native type."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.ir.facts import Conjunction, Facts
from samewise.lower.checks.formats import FORMAT_KEYWORDS
from samewise.lower.checks.table import CheckTable
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, UINT64_MAX
from samewise.support.numbers import UNROUNDED, exact, fits_double

_DECIMAL_FORMATS = ("decimal", "int128", "uint128")
_BINARY_FORMATS = ("float", "double")


def number_shape(
    table: CheckTable, facts: Facts, conjunction: Conjunction, kinds: Kind
) -> s.Scalar | None:
    """The type that holds the numbers; None if none is asked for or holds all those listed."""
    kinds &= c.NUMBER
    if not facts.stated_of(conjunction) & kinds:
        return None
    parts = facts.parts(conjunction, kinds)
    assertions = [assertion for part in parts for assertion in facts.assertions(part)]
    values = facts.values_of(conjunction, kinds)
    listed = [value.json for value in values or () if isinstance(value.json, int | float)]
    formats = [table.written(part, "format") for part in parts]
    settings = table.bundle.settings
    decimal = None if settings.numbers == "double" else s.DECIMAL
    if decimal and any(name in formats for name in _DECIMAL_FORMATS):
        return decimal
    all_fit = all(map(fits_double, listed))
    if Kind.FRACTION in kinds:
        typed = any(isinstance(assertion, c.Type) for assertion in assertions)
        if typed or not listed or not all(map(_is_64_bits, listed)):
            if settings.numbers == "decimal" or not all_fit:
                return decimal
            if any(name in formats for name in _BINARY_FORMATS):
                return s.NUMBER if listed else s.ROUNDED
            return decimal if decimal and any(map(_counts_places, assertions)) else s.NUMBER
    bounds = [a for a in assertions if isinstance(a, c.Bound) and a.keyword not in FORMAT_KEYWORDS]
    held = _integer_shape(formats, bounds, listed, is_wide=settings.integers == "int64")
    return held or (None if all_fit else decimal)


def _is_64_bits(number: int | float) -> bool:
    return isinstance(number, int) and INT64_MIN <= number <= UINT64_MAX


def _counts_places(assertion: c.Assertion) -> bool:
    """Whether it is a `multipleOf` of 0.1, 0.01 or the like, which is how money is written."""
    if not isinstance(assertion, c.MultipleOf) or assertion.divisor >= 1:
        return False
    return exact(assertion.divisor).normalize(UNROUNDED).as_tuple().digits == (1,)


def _integer_shape(
    formats: list[object], bounds: list[c.Bound], listed: list[int | float], *, is_wide: bool
) -> s.Scalar | None:
    limits = [*listed, *(bound.limit for bound in bounds)]
    floored = any(bound.op[0] == ">" and bound.limit >= 0 for bound in bounds)
    if "uint64" in formats:
        return s.Scalar("uint64")
    if "int64" not in formats and not all(INT64_MIN <= number <= UINT64_MAX for number in listed):
        return None
    if any(limit > INT64_MAX for limit in limits) and "int64" not in formats:
        if floored or (listed and min(listed) >= 0):
            return s.Scalar("uint64")
        if listed and max(listed) > INT64_MAX:
            return None
    wide = "int64" in formats or is_wide
    return s.INT64 if wide or any(abs(limit) > SAFE_MAX for limit in limits) else s.INTEGER


def string_shape(
    table: CheckTable, facts: Facts, conjunction: Conjunction, kinds: Kind
) -> s.Scalar:
    """The type that holds the strings: a native one for some formats, unless they are listed."""
    is_open = table.bundle.settings.native and Kind.STRING in kinds
    if not is_open or facts.values_of(conjunction, Kind.STRING) is not None:
        return s.STRING
    assertions = (a for p in facts.parts(conjunction, Kind.STRING) for a in facts.assertions(p))
    formats = (a.name for a in assertions if isinstance(a, c.Format))
    asserted = set(filter(table.bundle.settings.is_native, formats))
    # Beside a number, which is a decimal too, nothing would say which of the two to write.
    if "decimal" in asserted and not facts.kinds_of(conjunction) & c.NUMBER:
        asserted.add("decimal-text")
    return next((s.Scalar(name) for name in s.NATIVES if name in asserted), s.STRING)

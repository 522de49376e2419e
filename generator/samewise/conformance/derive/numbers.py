"""Numbers that tell an exact reader from one that rounds, for each kind of field."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from samewise.oracle.fields import exact_field, number_kind
from samewise.oracle.text import Verbatim
from samewise.oracle.validator import Site
from samewise.sampling.numbers import a_hair_from, long_candidates
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, Json
from samewise.support.numbers import MAX_EXPONENT, MAX_LITERAL, Exact, Number, exact

LONG_NUMBERS: list[Json] = [123456789012345678901234567890, Exact("0.12345678901234567890123")]
"""What a JsonValue, or an undeclared member, must keep."""

TEXT_LIMITS: dict[str, Json] = {
    "a number of 1,000 characters": Verbatim("1.".ljust(MAX_LITERAL, "0")),
    "a number of 1,001 characters": Verbatim("1.".ljust(MAX_LITERAL + 1, "0")),
    "an exponent of -10,000": Verbatim(f"1e-{MAX_EXPONENT}"),
    "an exponent of -10,001": Verbatim(f"1e-{MAX_EXPONENT + 1}"),
    "zero with an exponent of 10,001": Verbatim(f"0e{MAX_EXPONENT + 1}"),
    "an overflow with an exponent of 10,001": Verbatim(f"1e{MAX_EXPONENT + 1}"),
    "a long exponent before an overflow": Verbatim(f"[1e-{MAX_EXPONENT + 1},1e999]"),
}

_OF_DOUBLES: dict[str, Json] = {
    "a fraction of 23 digits": Exact("4.3333333333333333333333"),
    "a double printed to 17 digits": Exact("0.10000000000000001"),
    "a long fraction under 10^13": Exact("9999999999999.99999"),
    "a long fraction over 10^13": Exact("10000000000000.00001"),
    "a long fraction under -10^13": Exact("-10000000000000.00001"),
    "a long number with an exponent": Exact("9.007199254740993e15"),
    "10^23 in digits": 10**23,
}
EDGES: dict[str, dict[str, Json]] = {
    "number": _OF_DOUBLES,
    "rounded": _OF_DOUBLES,
    "integer": {
        "an integer with a negative exponent": Exact("300e-2"),
        "an integer with 20 zeros as its fraction": Exact("3.00000000000000000000"),
        "nearly an integer": Exact("3.00000000000000000001"),
        "half past the largest safe integer": Exact(f"{SAFE_MAX}.5"),
    },
    "int64": {
        "2^53 + 1 with a zero fraction": Exact(f"{SAFE_MAX + 2}.0"),
        "2^53 + 1 with an exponent": Exact("9.007199254740993e15"),
        "the largest int64 with a zero fraction": Exact(f"{INT64_MAX}.0"),
        "half past 2^53": Exact(f"{SAFE_MAX + 1}.5"),
        "one below int64": INT64_MIN - 1,
    },
    "decimal": {
        "40 digits": Exact("1234567890123456789012345678901234567890"),
        "a fraction of 30 digits": Exact("1.23456789012345678901234567891"),
        "cents that a double would change": Exact("90071992547409.93"),
        "a tenth of a cent, far up": Exact("12345678901234567.891"),
        "a capital exponent": Exact("1E+3"),
        "negative zero with places": Exact("-0.00"),
    },
}
"""The numbers to try once in a contract, by the kind of field."""


def field_of(sites: Sequence[Site]) -> str | None:
    """The key in EDGES of the field under `sites`, or None for a JsonValue."""
    return exact_field(sites) or number_kind(sites, sites[0].validator.bundle.settings)


def long_values(sites: Sequence[Site], is_valid: Callable[[Json], bool]) -> list[Number]:
    """A list of one valid value that a double would change, if the field is exact and has one."""
    if not (field := exact_field(sites)):
        return []
    whole = any("number" not in site.keywords.get("type", "number") for site in sites)
    found = filter(is_valid, long_candidates(sites, whole=whole))
    return [*islice((n for n in found if field == "decimal" or exact_field(sites, n)), 1)]


def of_exact_field(
    sites: Sequence[Site], value: Number, is_valid: Callable[[Json], bool], *, thorough: bool
) -> Iterator[tuple[str, Json]]:
    """The digits that an int64 or a decimal must keep, starting from the valid `value`."""
    yield from (("more digits than a double has", n) for n in long_values(sites, is_valid))
    if thorough and exact_field(sites) == "decimal":
        yield from (("a far digit", n) for n in a_hair_from(value, 1))
        if abs(exact(value).adjusted()) < 20:
            plain = f"{exact(value):f}"
            yield "trailing zeros", Verbatim(f"{plain}{'.' * ('.' not in plain)}00")

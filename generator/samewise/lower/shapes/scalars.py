"""The shape of a scalar: how wide a number is, and whether a string has a native type."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.ir.facts import Conjunction, Facts
from samewise.lower.checks.table import CheckTable
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, UINT64_MAX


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
    if Kind.FRACTION in kinds:
        typed = any(isinstance(assertion, c.Type) for assertion in assertions)
        if typed or not listed or not all(isinstance(number, int) for number in listed):
            # A listed integer that a double would round could never be written back.
            return s.NUMBER if all(float(number) == number for number in listed) else None
    bounds = [assertion for assertion in assertions if isinstance(assertion, c.Bound)]
    limits = [*listed, *(bound.limit for bound in bounds)]
    formats = [table.written(part, "format") for part in parts]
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
    wide = "int64" in formats or table.bundle.settings.integers == "int64"
    return s.INT64 if wide or any(abs(limit) > SAFE_MAX for limit in limits) else s.INTEGER


def string_shape(
    table: CheckTable, facts: Facts, conjunction: Conjunction, kinds: Kind
) -> s.Scalar:
    """The type that holds the strings: a native one for some formats, unless they are listed."""
    is_open = table.bundle.settings.native and Kind.STRING in kinds
    if not is_open or facts.values_of(conjunction, Kind.STRING) is not None:
        return s.STRING
    assertions = (a for p in facts.parts(conjunction, Kind.STRING) for a in facts.assertions(p))
    asserted = {a.name for a in assertions if isinstance(a, c.Format)}
    return next((s.Scalar(name) for name in s.NATIVES if name in asserted), s.STRING)

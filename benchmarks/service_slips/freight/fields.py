"""Field types that are as strict as the contract, where pydantic's own are looser or tighter."""

import re
from datetime import date
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
TIME = re.compile(
    r"[Tt]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(\.\d+)?(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
CLOCK_PART = r"T([0-9]+H([0-9]+M([0-9]+S)?)?|[0-9]+M([0-9]+S)?|[0-9]+S)"
CALENDAR_PART = r"([0-9]+Y([0-9]+M([0-9]+D)?)?|[0-9]+M([0-9]+D)?|[0-9]+D)"
ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
LABEL = r"[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?"
LOCAL_PART = rf'({ATOM}(\.{ATOM})*|"([ !#-\[\]-~]|\\[ -~])*")'
DOMAIN = rf"({LABEL}(\.{LABEL})*|\[([0-9]{{1,3}}(\.[0-9]{{1,3}}){{3}}|IPv6:[0-9A-Fa-f:.]+)\])"
DAYS_IN_400_YEARS = 146_097


def day_number(text: str) -> int:
    """Counts the days up to an RFC 3339 date. Unlike `date`, it allows the year 0000."""
    if not (match := DATE.fullmatch(text)):
        raise ValueError("expected a date such as 2026-01-31")
    year, month, day = map(int, match.groups())
    cycles, year = divmod(year, 400)
    return cycles * DAYS_IN_400_YEARS + date(400 + year, month, day).toordinal()


def instant(text: str) -> Decimal:
    """Turns an RFC 3339 timestamp into seconds, so that two can be compared."""
    if not (match := TIME.fullmatch(text[10:])):
        raise ValueError("expected a timestamp such as 2026-01-31T09:30:00Z")
    hour, minute, second, fraction, sign, offset_hour, offset_minute = match.groups("0")
    offset = (int(offset_hour) * 60 + int(offset_minute)) * (-1 if sign == "-" else 1)
    minutes = day_number(text[:10]) * 1440 + int(hour) * 60 + int(minute) - offset
    if second == "60" and minutes % 1440 != 1439:
        raise ValueError("a leap second must end a day in UTC")
    return minutes * 60 + int(second) + Decimal(fraction)


def checked_date(text: str) -> str:
    day_number(text)
    return text


def checked_timestamp(text: str) -> str:
    instant(text)
    return text


def as_decimal(value: object) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise ValueError("expected a number")
    return Decimal(value)


def as_integer(value: object) -> int:
    number = as_decimal(value)
    if not -(2**63) <= number < 2**63 or number != number.to_integral_value():
        raise ValueError("expected a 64-bit integer")
    return int(number)


def in_whole_cents(amount: Decimal) -> Decimal:
    _, digits, exponent = amount.as_tuple()
    if exponent < -2 and any(digits[exponent + 2 :]):
        raise ValueError("expected at most two decimal places")
    return amount


Number = Annotated[Decimal, BeforeValidator(as_decimal)]
Cents = Annotated[Number, AfterValidator(in_whole_cents)]
Int64 = Annotated[int, BeforeValidator(as_integer)]
Int32 = Annotated[Int64, Field(ge=-(2**31), lt=2**31)]
Date = Annotated[str, AfterValidator(checked_date)]
Timestamp = Annotated[str, AfterValidator(checked_timestamp)]
Duration = Annotated[
    str, Field(pattern=rf"^P({CALENDAR_PART}({CLOCK_PART})?|{CLOCK_PART}|[0-9]+W)$")
]
Email = Annotated[str, Field(pattern=rf"^{LOCAL_PART}@{DOMAIN}$")]
Uuid = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$")]

"""CEL's timestamps and durations, both as counts of nanoseconds."""

import datetime
import re

from .rules import EvaluationError, checked

# @helper _RFC_3339
_RFC_3339 = re.compile(
    r"(\d{4})-(\d\d)-(\d\d)[Tt]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.(\d+))?"
    r"(?:[Zz]|([-+])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)


# @helper moment
def moment(nanoseconds: int) -> int:
    """Counted from the start of the year 1, and within the year 9999."""
    if not 0 <= nanoseconds < 3_652_059 * 86_400 * 10**9:
        raise EvaluationError("overflow")
    return nanoseconds


# @helper timestamp
def timestamp(text: str) -> int:
    found = _RFC_3339.fullmatch(text)
    if not found:
        raise EvaluationError("parse", "this is no timestamp")
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    try:  # The calendar repeats every 400 years, and Python's has no year 0.
        days = datetime.date(year % 400 + 400, month, day).toordinal()
    except ValueError:
        raise EvaluationError("parse", "this is no date") from None
    days += (year // 400 - 1) * 146_097 - 1
    offset = int(found[9] or 0) * 60 + int(found[10] or 0)
    minute += offset if found[8] == "-" else -offset
    fraction = (found[7] or "")[:9] if second < 60 else ""
    seconds = ((days * 24 + hour) * 60 + minute) * 60 + second
    return moment(seconds * 10**9 + int(fraction.ljust(9, "0")))


# @helper _SPAN
_SPAN = re.compile(r"(?=\.?\d)(\d*)(?:\.(\d*))?(h|ms|m|s|us|ns)", re.ASCII)


# @helper _NANOSECONDS
_NANOSECONDS = {
    "h": 3600 * 10**9,
    "m": 60 * 10**9,
    "s": 10**9,
    "ms": 10**6,
    "us": 1000,
    "ns": 1,
}


# @helper duration
def duration(text: str) -> int:
    at, total = int(text.startswith(("-", "+"))), 0
    is_zero = text[at:] == "0"
    while not is_zero:
        found = _SPAN.match(text, at)
        if not found:
            raise EvaluationError("parse", "this is no duration")
        whole, fraction = found[1].lstrip("0")[:20], (found[2] or "")[:18]
        digits = int(f"0{whole}{fraction}")
        total += digits * _NANOSECONDS[found[3]] // 10 ** len(fraction)
        if (at := found.end()) == len(text):
            break
    return checked(-total if text.startswith("-") else total)

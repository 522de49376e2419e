"""Dates, times and UUIDs. A value remembers its text where that is not the usual form.

Libraries such as sqlite3 and orjson refuse a subclass, so a part of the value holds the text.
"""

import datetime
import re
from collections.abc import Callable
from typing import Any, SupportsIndex
from uuid import UUID


# @helper _ZoneName
class _ZoneName(str):
    """The usual name of a time zone, with the text of the datetime that it was made for."""

    json_text: str


# @helper _nearest_date_time
def _nearest_date_time(text: str) -> datetime.datetime:
    try:
        return datetime.datetime.fromisoformat(text)
    except ValueError:
        nearest = re.sub(r":60(\.\d+)?", ":59.999999", text.upper())
    try:
        return datetime.datetime.fromisoformat(nearest)
    except ValueError:  # The year 0.
        return datetime.datetime(1, 1, 1, tzinfo=datetime.UTC)


# @helper read_date_time
def read_date_time(text: str) -> datetime.datetime:
    try:
        value = datetime.datetime.fromisoformat(text)
        if value.tzinfo and (text[10::9] == "TZ" or _usual_text(value) == text):
            return value
    except ValueError:
        value = _nearest_date_time(text)
    name = _ZoneName(value.tzname() or "UTC")
    name.json_text = text
    zone = datetime.timezone(value.utcoffset() or datetime.timedelta(), name)
    return datetime.datetime.combine(value, value.time(), zone)


# @helper _usual_text
def _usual_text(value: datetime.datetime) -> str:
    return value.isoformat().replace("+00:00", "Z")


# @helper date_time_text
def date_time_text(value: datetime.datetime) -> str:
    if value.tzinfo is datetime.UTC:
        return _usual_text(value)
    offset = value.utcoffset()
    if offset is None:
        raise TypeError("this datetime has no time zone")
    if type(value.tzinfo) is datetime.timezone:
        text: str = getattr(value.tzname(), "json_text", "")
        # A value that is computed from the one that was read has the same zone.
        read = _nearest_date_time(text) if text else None
        if read and (read == value or read.replace(tzinfo=value.tzinfo) == value):
            return text
    if offset.seconds % 60 or offset.microseconds:  # RFC 3339 has no such offset.
        value = value.astimezone(datetime.UTC)
    return _usual_text(value)


# @helper _EarlyDate
class _EarlyDate(datetime.date):
    """Stands for a date in the year 0. A date has no part that could hold its text."""

    json_text: str

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Callable[..., Any], Any]:
        return read_date, (date_text(self),)


# @helper read_date
def read_date(text: str) -> datetime.date:
    try:
        if text[4::3] == "--":
            return datetime.date.fromisoformat(text)
    except ValueError:  # The year 0.
        pass
    value = _EarlyDate(1, 1, 1)
    value.json_text = text
    return value


# @helper date_text
def date_text(value: datetime.date) -> str:
    text: str | None = getattr(value, "json_text", None)
    return value.isoformat() if text is None else text


# @helper _UuidBits
class _UuidBits(int):
    """The number in a UUID, with the text that the UUID was read from."""

    json_text: str


# @helper read_uuid
def read_uuid(text: str) -> UUID:
    try:
        value = UUID(text)
        if str(value) == text:
            return value
        bits = _UuidBits(value.int)
    except ValueError:  # A rule made it, and the check of its output will refuse it.
        bits = _UuidBits(0)
    bits.json_text = text
    return UUID(int=bits)


# @helper uuid_text
def uuid_text(value: UUID) -> str:
    text: str | None = getattr(value.int, "json_text", None)
    return str(value) if text is None else text

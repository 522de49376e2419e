"""Dates, times and UUIDs. A value remembers its text where that is not the usual form."""

import datetime
import re
from collections.abc import Callable
from typing import Any, SupportsIndex
from uuid import UUID

from .values import T


# @helper _Written
class _Written:
    """A value that is written as it was read. One that is computed from it is not."""

    origin: tuple[Callable[[str], object], tuple[str]] | None = None

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self.origin or super().__reduce_ex__(protocol)


# @helper _remembering
def _remembering(value: T, read: Callable[[str], object], text: str) -> T:
    object.__setattr__(value, "origin", (read, (text,)))
    return value


# @helper _remembered
def _remembered(value: object) -> str | None:
    return value.origin[1][0] if isinstance(value, _Written) and value.origin else None


# @helper _DateTime
class _DateTime(_Written, datetime.datetime):
    pass


# @helper read_date_time
def read_date_time(text: str) -> datetime.datetime:
    try:
        value = datetime.datetime.fromisoformat(text)
        if value.tzinfo and (text[10::9] == "TZ" or date_time_text(value) == text):
            return value
    except ValueError:
        pass
    try:
        nearest = re.sub(r":60(\.\d+)?", ":59.999999", text.upper())
        return _remembering(_DateTime.fromisoformat(nearest), read_date_time, text)
    except ValueError:  # The year 0.
        first = _DateTime(1, 1, 1, tzinfo=datetime.UTC)
        return _remembering(first, read_date_time, text)


# @helper date_time_text
def date_time_text(value: datetime.datetime) -> str:
    if (text := _remembered(value)) is not None:
        return text
    offset = value.utcoffset()
    if offset is None:
        raise TypeError("this datetime has no time zone")
    if offset.seconds % 60 or offset.microseconds:  # RFC 3339 has no such offset.
        value = value.astimezone(datetime.UTC)
    return value.isoformat().replace("+00:00", "Z")


# @helper _Date
class _Date(_Written, datetime.date):
    pass


# @helper read_date
def read_date(text: str) -> datetime.date:
    try:
        if text[4::3] == "--":
            return datetime.date.fromisoformat(text)
    except ValueError:  # The year 0.
        pass
    return _remembering(_Date(1, 1, 1), read_date, text)


# @helper date_text
def date_text(value: datetime.date) -> str:
    text = _remembered(value)
    return value.isoformat() if text is None else text


# @helper _Uuid
class _Uuid(_Written, UUID):
    pass


# @helper read_uuid
def read_uuid(text: str) -> UUID:
    try:
        value = UUID(text)
    except ValueError:  # A rule made it, and the check of its output will refuse it.
        return _remembering(_Uuid(int=0), read_uuid, text)
    return value if str(value) == text else _remembering(_Uuid(text), read_uuid, text)


# @helper uuid_text
def uuid_text(value: UUID) -> str:
    text = _remembered(value)
    return str(value) if text is None else text

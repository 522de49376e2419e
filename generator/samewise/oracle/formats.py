"""The oracle's reading of the formats that `--formats assert` checks."""

import base64
import calendar
import ipaddress
import re
from collections.abc import Callable

_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)", re.ASCII)
_TIME = re.compile(r"(\d\d):(\d\d):(\d\d)(?:\.\d+)?(?:[Zz]|([+-])(\d\d):(\d\d))", re.ASCII)
_CLOCK = r"T(\d+H(\d+M(\d+S)?)?|\d+M(\d+S)?|\d+S)"
_DURATION = rf"P((\d+Y(\d+M(\d+D)?)?|\d+M(\d+D)?|\d+D)({_CLOCK})?|{_CLOCK}|\d+W)"
_LABEL = re.compile(r"[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?")
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LOCAL_PART = re.compile(rf'{_ATOM}(\.{_ATOM})*|"([ !#-\[\]-~]|\\[ -~])*"')
# RFC 3986, appendix B, and then the characters that each part may hold.
_URI_PARTS = re.compile(r"(?:([^:/?#]*):)?(?://([^/?#]*))?([^#]*)(?:#(.*))?", re.DOTALL)
_PLAIN = r"[A-Za-z0-9._~!$&'()*+,;=-]|%[0-9A-Fa-f]{2}"
_TAIL = re.compile(rf"(?:{_PLAIN}|[:@/?])*")
_AUTHORITY = re.compile(rf"(?:(?:{_PLAIN}|:)*@)?(?:\[([^\]]*)\]|(?:{_PLAIN})*)(?::[0-9]*)?")
_DECIMAL = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]{1,4})?")
_WIDTH = re.compile("(u?)int(8|16|32|64|128)")
_FUTURE_ADDRESS = re.compile(r"[vV][0-9A-Fa-f]+\.[A-Za-z0-9._~!$&'()*+,;=:-]+")


def _date(text: str) -> bool:
    if not (found := _DATE.fullmatch(text)):
        return False
    year, month, day = map(int, found.groups())
    # The calendar repeats every 400 years, and Python's has no year 0.
    return 1 <= month <= 12 and 1 <= day <= calendar.monthrange(year + 400, month)[1]


def _time(text: str) -> bool:
    if not (found := _TIME.fullmatch(text)):
        return False
    hour, minute, second, zone_hour, zone_minute = (int(found[n] or 0) for n in (1, 2, 3, 5, 6))
    offset = (zone_hour * 60 + zone_minute) * (-1 if found[4] == "-" else 1)
    may_leap = (hour * 60 + minute - offset) % 1440 == 1439
    return max(hour, zone_hour) < 24 and max(minute, zone_minute) < 60 and second < 60 + may_leap


def _date_time(text: str) -> bool:
    return _date(text[:10]) and text[10:11] in ("T", "t") and _time(text[11:])


def _address(kind: Callable[[str], object]) -> Callable[[str], bool]:
    def check(text: str) -> bool:
        try:
            kind(text)
        except ValueError:
            return False
        return "%" not in text

    return check


_ipv4 = _address(ipaddress.IPv4Address)
_ipv6 = _address(ipaddress.IPv6Address)


def _hostname(text: str) -> bool:
    return len(text) <= 253 and all(map(_LABEL.fullmatch, text.split(".")))


def _email(text: str) -> bool:
    local, _, domain = text.rpartition("@")
    if not _LOCAL_PART.fullmatch(local):
        return False
    if domain.startswith("[") and domain.endswith("]"):
        return _ipv6(domain[6:-1]) if domain.startswith("[IPv6:") else _ipv4(domain[1:-1])
    return _hostname(domain)


def _uri(text: str, *, needs_scheme: bool) -> bool:
    parts = _URI_PARTS.fullmatch(text)
    assert parts, "every string has these parts"
    scheme, authority, path_and_query, fragment = parts.groups()
    if needs_scheme if scheme is None else not re.fullmatch("[A-Za-z][A-Za-z0-9+.-]*", scheme):
        return False
    host = _AUTHORITY.fullmatch(authority or "")
    if not host or not (host[1] is None or _ipv6(host[1]) or _FUTURE_ADDRESS.fullmatch(host[1])):
        return False
    return bool(_TAIL.fullmatch(path_and_query) and _TAIL.fullmatch(fragment or ""))


def is_base64(text: str) -> bool:
    """Whether it is what an encoder writes for some bytes."""
    try:
        return base64.b64encode(base64.b64decode(text)).decode() == text
    except ValueError:
        return False


def _decimal(text: str) -> bool:
    return len(text) <= 1000 and bool(_DECIMAL.fullmatch(text))


def width_of(name: object) -> tuple[int, int] | None:
    """The least and greatest value of a format such as `int32`; None for any other format."""
    if not (found := _WIDTH.fullmatch(str(name))):
        return None
    count = 1 << int(found[2])
    return (0, count - 1) if found[1] else (-count // 2, count // 2 - 1)


def has_width(text: str, width: tuple[int, int]) -> bool:
    """Whether a string spells an integer within these limits."""
    found = re.fullmatch(r"(-?)0*(0|[1-9][0-9]{0,39})", text)
    if not found or (found[1] and width[0] == 0):
        return False
    return width[0] <= int(found[1] + found[2]) <= width[1]


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda text: re.fullmatch(pattern, text, re.ASCII) is not None


FORMATS: dict[str, Callable[[str], bool]] = {
    "date-time": _date_time,
    "date": _date,
    "time": _time,
    "duration": _matching(_DURATION),
    "uuid": _matching(r"[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}"),
    "email": _email,
    "hostname": _hostname,
    "ipv4": _ipv4,
    "ipv6": _ipv6,
    "uri": lambda text: _uri(text, needs_scheme=True),
    "uri-reference": lambda text: _uri(text, needs_scheme=False),
    "json-pointer": _matching(r"(/([^/~]|~[01])*)*"),
    "byte": is_base64,
    "decimal": _decimal,
}

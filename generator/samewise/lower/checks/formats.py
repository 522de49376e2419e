"""The formats that can be asserted. Each is a pattern, so every language reads it alike."""

from samewise.ir.checks import Format
from samewise.regex.parser import parse

_HEX = "[0-9A-Fa-f]"

# RFC 3339
_LEAP_YEAR = r"(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
_DATE = (
    r"(\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)"
    f"|{_LEAP_YEAR}-02-29)"
)
_CLOCK = r"([01]\d|2[0-3]):[0-5]\d"
_TIME = rf"{_CLOCK}:([0-5]\d|60)(\.\d+)?([Zz]|[+-]{_CLOCK})"
_SPAN = r"T(\d+H(\d+M(\d+S)?)?|\d+M(\d+S)?|\d+S)"
_DURATION = rf"P((\d+D|\d+M(\d+D)?|\d+Y(\d+M(\d+D)?)?)({_SPAN})?|{_SPAN}|\d+W)"

# RFC 3986, 1123 and 5321
_OCTET = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)"
_IPV4 = rf"{_OCTET}(\.{_OCTET}){{3}}"
_H16 = f"{_HEX}{{1,4}}"


def _elided(before: int) -> str:
    return f"(({_H16}:){{0,{before - 1}}}{_H16})?::" if before else "::"


_HEADS = "|".join([f"({_H16}:){{6}}", *(f"{_elided(n)}({_H16}:){{{5 - n}}}" for n in range(6))])
_IPV6 = f"(({_HEADS})({_H16}:{_H16}|{_IPV4})|{_elided(6)}{_H16}|{_elided(7)})"
_LABEL = "[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_HOSTNAME = rf"{_LABEL}(\.{_LABEL})*"
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_EMAIL = (
    rf'({_ATOM}(\.{_ATOM})*|"([ !#-\[\]-~]|\\[ -~])*")'
    rf"@({_HOSTNAME}|\[({_IPV4}|[Ii][Pp][Vv]6:{_IPV6})\])"
)


def _uri_text(more: str) -> str:
    return rf"([\w.~!$&'()*+,;={more}-]|%{_HEX}{{2}})"


_AUTHORITY = (
    rf"({_uri_text(':')}*@)?"
    rf"(\[({_IPV6}|[Vv]{_HEX}+\.[\w.~!$&'()*+,;=:-]+)\]|{_uri_text('')}*)(:\d*)?"
)
_SEGMENTS = f"(/{_uri_text(':@/')}*)?"
_ROOTED = f"//{_AUTHORITY}{_SEGMENTS}|/({_uri_text(':@')}+{_SEGMENTS})?"
_SCHEME = "[A-Za-z][A-Za-z0-9+.-]*:"
_ROOTLESS = f"{_uri_text(':@')}+{_SEGMENTS}"
_TAIL = rf"(\?{_uri_text(':@/?')}*)?(#{_uri_text(':@/?')}*)?"

_SOURCES = {
    "date-time": f"{_DATE}[Tt]{_TIME}",
    "date": _DATE,
    "time": _TIME,
    "duration": _DURATION,
    "uuid": f"{_HEX}{{8}}(-{_HEX}{{4}}){{3}}-{_HEX}{{12}}",
    "email": _EMAIL,
    "hostname": _HOSTNAME,
    "ipv4": _IPV4,
    "ipv6": _IPV6,
    "uri": f"{_SCHEME}({_ROOTED}|{_ROOTLESS})?{_TAIL}",
    "uri-reference": (
        f"(({_SCHEME})?({_ROOTED})?|{_SCHEME}{_ROOTLESS}|{_uri_text('@')}+{_SEGMENTS}){_TAIL}"
    ),
    "json-pointer": "(/([^~]|~[01])*)?",
}


def asserted_format(name: str) -> Format | None:
    """The assertion that checks a format; None for a format that is not checked."""
    if name not in _SOURCES:
        return None
    pattern = parse(f"^({_SOURCES[name]})$")
    return Format(name, pattern, 253 if name == "hostname" else None, name.endswith("time"))

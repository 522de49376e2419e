"""The formats that can be asserted. Each is a pattern or bounds, which all languages read alike."""

from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir.checks import Format, Kind
from samewise.regex.parser import parse
from samewise.support.numbers import MAX_LITERAL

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

# RFC 4648. The bits that padding leaves over are zero, so that each text has its own bytes.
_BASE64 = "[A-Za-z0-9+/]"
_PADDED = f"{_BASE64}[AQgw]==|{_BASE64}{{2}}[AEIMQUYcgkosw048]="

DECIMAL_TEXT = r"[+-]?\d+(\.\d+)?([Ee][+-]?\d{1,4})?"

INTEGER_FORMATS = {
    name: limits
    for bits in (8, 16, 32, 64, 128)
    for name, limits in (
        (f"int{bits}", (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)),
        (f"uint{bits}", (0, 2**bits - 1)),
    )
}
"""The least and the greatest value of each."""
FORMAT_KEYWORDS = ("format", "range")
"""What an integer format reports. At 64 bits it says `range`, as its field does unasserted."""

_LONGEST = {"hostname": 253, "decimal": MAX_LITERAL}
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
    "byte": f"({_BASE64}{{4}})*({_PADDED})?",
    "decimal": DECIMAL_TEXT,
}


def asserted_format(name: str, kinds: Kind) -> list[c.Assertion]:
    """What a format asserts, beside a `type` that admits these kinds. It may be nothing."""
    if name == "decimal" and Kind.STRING not in kinds:
        return []  # Every number is a decimal, and `type` refuses the rest.
    if name in _SOURCES:
        return [_matching(name, _SOURCES[name])]
    if name not in INTEGER_FORMATS:
        return []
    least, most = INTEGER_FORMATS[name]
    if Kind.STRING in kinds and not kinds & c.NUMBER:
        negative = f"|-0*({_up_to(-least)})" if least else ""
        return [_matching(name, f"0*({_up_to(most)}){negative}")]
    keyword = "range" if name.endswith("64") else "format"
    whole = [c.MultipleOf(1, "format")] if Kind.FRACTION in kinds else []
    return [c.Bound(keyword, ">=", least), c.Bound(keyword, "<=", most), *whole]


def base64_encoding() -> Format:
    """`contentEncoding: base64`, which is the format `byte` under another keyword."""
    return replace(_matching("byte", _SOURCES["byte"]), keyword="contentEncoding")


def _matching(name: str, source: str) -> Format:
    return Format(name, parse(f"^({source})$"), _LONGEST.get(name), name.endswith("time"))


def _up_to(most: int) -> str:
    """A pattern for the numbers from 0 to `most`, with no zeros before them."""
    digits = str(most)
    same_length = digits[-1].join(("[0-", "]"))
    for place in reversed(range(len(digits) - 1)):
        digit, lowest, rest = int(digits[place]), int(place == 0), len(digits) - place - 1
        lower = rf"[{lowest}-{digit - 1}]\d{{{rest}}}|" if digit > lowest else ""
        same_length = f"({lower}{digit}{same_length})"
    return rf"0|[1-9]\d{{0,{len(digits) - 2}}}|{same_length}"

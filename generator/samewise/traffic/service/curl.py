"""Writes a request as one line for a POSIX shell, with variables in place of the user's values."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import quote

from samewise.oracle.http.messages import Request
from samewise.traffic.service.address import Address
from samewise.traffic.service.credentials import Given, masked, with_given

_LONGEST_ARGUMENT = 16_000
_MARKED = re.compile("\0(\\w+)\0")
"""A variable's name. No header, target or printable body has a NUL of its own."""


def curl_line(address: Address, request: Request, given: Sequence[Given]) -> str:
    """A command that sends the request again. `request` does not hold the user's values."""
    marked = [replace(each, value=f"{each.lead}\0{each.variable}\0") for each in given]
    headers = with_given(request, [each for each in marked if each.group != "query"]).headers
    words = ["curl", "-i", "--globoff", "--noproxy", "'*'"]
    words += ["--head"] if request.method == "HEAD" else ["-X", shlex.quote(request.method)]
    words.append(_word(_hidden(f"{address}{request.target}", given)))
    for each in (each for each in marked if each.group == "query"):
        words += "--url-query", _word(f"{quote(each.name, safe='')}={each.value}")
    for name, line in headers:
        own = line if "\0" in line else _hidden(line, given)
        words += "-H", _word(f"{name}: {own}" if line else f"{name};")
    if not request.body and request.method not in ("POST", "PUT", "PATCH"):
        return " ".join(words)
    if "content-type" not in dict(headers):
        words += "-H", "content-type:"
    text = request.body.decode(errors="surrogateescape")
    if text.isprintable() and len(text) <= _LONGEST_ARGUMENT:
        return " ".join([*words, "--data-raw", _word(_hidden(text, given))])
    return " ".join([*_printed(text, given), "|", *words, "--data-binary @-"])


def _hidden(text: str, given: Sequence[Given]) -> str:
    """Marks each of the user's values that the service has handed back, as an id for instance."""
    return masked(text, given, "\0{}\0")


def _word(marked: str) -> str:
    """One word of the shell, in which only the marked variables are expanded."""
    pieces = enumerate(_MARKED.split(marked))
    return "".join(f'"${x}"' if n % 2 else shlex.quote(x) for n, x in pieces if x) or "''"


def _printed(text: str, given: Sequence[Given]) -> list[str]:
    """A `printf` command that writes the text, whatever bytes it has."""
    runs = [_MARKED.split(_hidden(run, given)) for run in text.split("\0")]
    form = r"\000".join("%s".join(map(_for_printf, pieces[::2])) for pieces in runs)
    return ["printf", f"'{form}'", *(f'"${name}"' for pieces in runs for name in pieces[1::2])]


def _for_printf(text: str) -> str:
    """A format that prints this text, and that can stand in single quotes."""
    content = text.encode(errors="surrogateescape")
    escaped = re.sub(rb"^-|[^ -~]|['\\%]", lambda found: b"\\%03o" % found[0][0], content)
    return escaped.decode()

"""The headers, query parameters and cookies that the user adds to each request."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import quote

from samewise.ir.access import Scheme
from samewise.ir.media_types import is_token
from samewise.ir.operations import Operation, is_cookie_name
from samewise.oracle.http.messages import Request
from samewise.support.errors import SamewiseError

_VARIABLE = re.compile(r"\$(?:(\$)|([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})", re.ASCII)
_SCHEME_WORD = re.compile(r"(?i)((?:bearer|basic|token|api-?key|key|oauth|jwt) +)?(.*)", re.DOTALL)
_FRAMING = ("content-length", "transfer-encoding", "content-type")
_SHORTEST_MASKED = 4
_FORMS = {"header": "'Name: $VARIABLE'", "query": "'name=$VARIABLE'", "cookie": "'name=$VARIABLE'"}


@dataclass(frozen=True, slots=True)
class Given:
    """One value of the user's. Its `value` is never shown, and `variable` stands for it."""

    group: str
    name: str
    """A header's is in lower case."""
    value: str = field(repr=False)
    variable: str
    lead: str = ""
    """What comes before the variable's part of the value, such as `Bearer `."""
    is_named_by_us: bool = False
    """Whether the variable is one that the user has yet to set, to run a `curl` line."""
    parts: tuple[str, ...] = field(default=(), repr=False)
    """Further secrets that the value was made from."""

    @property
    def secret(self) -> str:
        return self.value.removeprefix(self.lead)

    def serves(self, scheme: Scheme) -> bool:
        """Whether it is the credential that a security scheme asks for."""
        if scheme.type != "apiKey":
            is_in_header = scheme.type in ("http", "oauth2", "openIdConnect")
            return is_in_header and (self.group, self.name) == ("header", "authorization")
        return self.fills(scheme.group, scheme.key)

    def fills(self, group: str, name: str) -> bool:
        """Whether it gives the parameter of this group and name."""
        return (self.group, self.name) == (group, name.lower() if group == "header" else name)


def read_given(group: str, texts: Sequence[str], environment: Mapping[str, str]) -> list[Given]:
    """The values of `--header`, `--query` or `--cookie`. No error repeats a value."""
    return [_read(group, text, environment) for text in texts]


def of_user(user: str) -> Given:
    """The Basic credentials for the `name:password` of a URL."""
    encoded = base64.b64encode(user.encode()).decode()
    parts = (user, *filter(None, user.split(":", 1)))
    return Given("header", "authorization", f"Basic {encoded}", "BASIC", "Basic ", True, parts)


def _read(group: str, text: str, environment: Mapping[str, str]) -> Given:
    name, mark, written = (piece.strip() for piece in text.partition(":="[group != "header"]))
    is_name = {"header": is_token, "cookie": is_cookie_name}.get(group, str.isprintable)
    if not (name and mark and is_name(name)):
        raise SamewiseError(f"a --{group} has no name", fix=f"write --{group} {_FORMS[group]}")
    name, parts = name.lower() if group == "header" else name, list[str]()
    if group == "header" and name in _FRAMING:
        raise SamewiseError(f"--header cannot set {name}, which follows from each body")

    def expand(found: re.Match[str]) -> str:
        if not found[1]:
            parts.append(_looked_up(found[2] or found[3], environment, f"--{group} {name}"))
        return found[1] or parts[-1]

    value = _VARIABLE.sub(expand, written)
    lead, rest = _lead_and_rest(written)
    if not (rest and value.isprintable()) or (group == "cookie" and ";" in value):
        fix = "give it in single quotes, so that the shell leaves $VARIABLE to samewise"
        cause = f"the value of --{group} {name} is empty, or holds what cannot be sent there"
        raise SamewiseError(cause, fix=fix)
    alone = _VARIABLE.fullmatch(rest)
    variable = alone and (alone[2] or alone[3])
    ours = "SAMEWISE_" + re.sub("[^A-Z0-9]", "_", name.upper())
    return Given(group, name, value, variable or ours, lead, not variable, tuple(parts))


def _lead_and_rest(written: str) -> tuple[str, str]:
    found = _SCHEME_WORD.fullmatch(written)
    assert found, "both groups may be empty"
    return found[1] or "", found[2]


def _looked_up(variable: str, environment: Mapping[str, str], option: str) -> str:
    if value := environment.get(variable, "").strip():
        return value
    # What follows a dollar sign may be the rest of a password that was written out.
    named = f"${variable}" if variable.isupper() else "a variable"
    fix = "export it, or write $$ for a dollar sign"
    raise SamewiseError(f"{option} names {named}, which is not set or is empty", fix=fix)


def masked(text: str, given: Sequence[Given], form: str = "${}") -> str:
    """The text with its variable, written in this form, in place of each of the user's values."""
    variables = {e.secret: e.variable for e in given if len(e.secret) >= _SHORTEST_MASKED}
    if not variables:
        return text
    any_secret = "|".join(map(re.escape, sorted(variables, key=len, reverse=True)))
    return re.sub(any_secret, lambda found: form.format(variables[found[0]]), text)


def credentials_for(operation: Operation, given: Sequence[Given]) -> list[Given]:
    """Those of the user's values that let a request in, if the operation lets in none without."""
    alternatives = operation.security.alternatives
    if not all(alternatives):
        return []
    schemes = [each.scheme for every in alternatives for each in every]
    has_cookie = any(scheme.group == "cookie" for scheme in schemes)
    return [
        each
        for each in given
        if any(map(each.serves, schemes)) or (has_cookie and each.fills("header", "cookie"))
    ]


def without_given(request: Request, given: Sequence[Given]) -> Request:
    """The request, less its own values for the parameters that the user gives."""

    def kept(group: str, pairs: Sequence[str]) -> list[str]:
        taken = {quote(each.name, safe="") for each in given if each.group == group}
        return [pair for pair in pairs if pair and pair.partition("=")[0] not in taken]

    path, _, query = request.target.partition("?")
    query = "&".join(kept("query", query.split("&")))
    lines = [
        (name, "; ".join(kept("cookie", line.split("; "))) if name == "cookie" else line)
        for name, line in request.headers
        if name == "cookie" or not any(each.fills("header", name) for each in given)
    ]
    headers = tuple(pair for pair in lines if pair != ("cookie", ""))
    return replace(request, target=path + f"?{query}" * bool(query), headers=headers)


def with_given(request: Request, given: Sequence[Given]) -> Request:
    """The request with the user's values, which come after its own."""
    pairs = [
        f"{quote(each.name, safe='')}={quote(each.value, safe='', errors='surrogateescape')}"
        for each in given
        if each.group == "query"
    ]
    query = ("&" if "?" in request.target else "?") + "&".join(pairs) if pairs else ""
    lines = [*request.headers, *((e.name, e.value) for e in given if e.group == "header")]
    cookies = [line for name, line in lines if name == "cookie"]
    cookies += (f"{each.name}={each.value}" for each in given if each.group == "cookie")
    headers = [pair for pair in lines if pair[0] != "cookie"]
    headers += [("cookie", "; ".join(cookies))] * bool(cookies)
    return replace(request, target=request.target + query, headers=tuple(headers))

"""Reads what a request's Prefer header asks of the mock, and chooses the status."""

import re
from dataclasses import dataclass

from samewise.oracle.http.endpoints import Endpoint, Reply
from samewise.oracle.http.messages import Headers, lines_of
from samewise.traffic.mock.problems import Problem

_PREFERENCE = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^,;])++')
_OURS = ("code", "example", "dynamic", "seed")


@dataclass(frozen=True, slots=True)
class Preferences:
    """How a caller wants to be answered."""

    code: str | None = None
    example: str | None = None
    dynamic: bool = False
    """Whether to answer with a sample, even where there is an example."""
    seed: str | None = None

    @staticmethod
    def of(headers: Headers) -> "Preferences":
        """Of a preference that is given twice the first counts, as in RFC 7240."""
        found: dict[str, str] = {}
        for line in lines_of(headers, "prefer"):
            for name, value in map(_parted, _PREFERENCE.findall(line)):
                found.setdefault(name, value)
        if (dynamic := found.get("dynamic", "false").lower()) not in ("", "true", "false"):
            raise unmet("The preference `dynamic` must be true or false.")
        code, example, seed = map(found.get, ("code", "example", "seed"))
        return Preferences(code, example, dynamic != "false", seed)


def _parted(preference: str) -> tuple[str, str]:
    name, _, value = (part.strip(" \t") for part in preference.partition("="))
    if len(value) > 1 and value[0] == value[-1] == '"':
        value = re.sub(r"\\(.)", r"\1", value[1:-1])
    return name.lower(), value


def without_preferences(headers: Headers) -> Headers:
    """The headers less what is meant for the mock, since an API may declare Prefer itself."""
    kept = []
    for name, line in headers:
        given = _PREFERENCE.findall(line) if name == "prefer" else []
        others = [each.strip(" \t") for each in given if _parted(each)[0] not in _OURS]
        if len(others) == len(given):
            kept.append((name, line))
        elif others:
            kept.append((name, ", ".join(others)))
    return tuple(kept)


def unmet(detail: str) -> Problem:
    """The answer to a preference that the contract cannot meet."""
    return Problem(400, detail, "Prefer")


def chosen_reply(endpoint: Endpoint, code: str | None) -> tuple[int, Reply]:
    """The status that is asked for, or else the lowest success, with the response that has it."""
    if code is None:
        reply = min(endpoint.replies, key=_distance_from_success)
        first = reply.answer.status.replace("XX", "00").replace("default", "200")
        return int(first), endpoint.reply_for(int(first)) or reply
    if re.fullmatch("[2-5][0-9][0-9]", code) and (found := endpoint.reply_for(int(code))):
        return int(code), found
    declared = ", ".join(each.answer.status for each in endpoint.replies)
    raise unmet(
        f"The preference `code` must be a final status that {endpoint.name} declares: {declared}."
    )


def _distance_from_success(reply: Reply) -> tuple[bool, str]:
    """As text, a code comes before its range, and `default` after both."""
    return reply.answer.status[0] not in "23d", reply.answer.status

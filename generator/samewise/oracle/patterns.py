"""The oracle's regular expressions: ECMA-262 with the `u` flag, matched by regress."""

import functools
import re

import regress

_OUTSIDE = re.compile(
    r"""
    (?P<kept> \\[pPu]\{[^}]*\} | \\[A-Za-z0-9] | \{[0-9]+(?:,[0-9]*)?\} )
    | \[ (?P<members> (?:\\.|[^\]\\])* ) \]
    | \\(?P<escaped>.) | (?P<lone>[{}\]])
    """,
    re.VERBOSE | re.DOTALL,
)
_MEMBER = re.compile(r"\\[pPu]\{[^}]*\}|\\.|.", re.DOTALL)
_CLASS_ESCAPE = re.compile(r"\\[dDsSwWpP]")


def strict_spelling(pattern: str) -> str:
    """`pattern`, with the needless escapes and lone brackets that `u` forbids spelled out."""
    return _OUTSIDE.sub(_respell, pattern)


@functools.lru_cache(maxsize=4096)
def compiled(pattern: str) -> regress.Regex:
    """Raises ValueError for what is not a regular expression."""
    try:
        return regress.Regex(strict_spelling(pattern), "u")
    except regress.RegressError as error:
        raise ValueError(str(error)) from None


def _literal(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def _respell(found: re.Match[str]) -> str:
    if found["kept"]:
        return found["kept"]
    if found["members"] is None:
        return _literal(found["escaped"] or found["lone"])
    members = _MEMBER.findall(found["members"])
    for index, member in enumerate(members):
        neighbours = members[max(index - 1, 0) : index + 2]
        if member == "-" and any(map(_CLASS_ESCAPE.match, neighbours)):
            members[index] = _literal("-")
        elif len(member) == 2 and not (member[1].isascii() and member[1].isalnum()):
            members[index] = _literal(member[1])
    return f"[{''.join(members)}]"

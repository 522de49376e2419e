"""Holds each keyword of a Schema Object to its form, and repairs a slip that has one meaning."""

import difflib
import re
import reprlib
from collections.abc import Callable
from typing import Any

from samewise.regex.foreign import has_posix_class, respelled
from samewise.regex.parser import PatternError, parse
from samewise.schema.keywords import TYPES
from samewise.support.json import dumps, loads
from samewise.support.numbers import Exact, canonical

DROP: Any = object()
"""In place of a repaired value: the keyword is to be left out."""

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,100})?")
_MOST_SHOWN = 200
_OTHER_NAMES = {
    **dict.fromkeys(("file", "str"), "string"),
    **dict.fromkeys(("int", "long"), "integer"),
    **dict.fromkeys(("float", "double"), "number"),
    "bool": "boolean",
}


class Slip(Exception):
    """A value that is wrong, and the one thing that it can have meant."""

    def __init__(self, cause: str, meant: Any = DROP, fix: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.meant = cause, meant
        shown = "" if meant is DROP else dumps(meant, ensure_ascii=False)
        shown = shown if len(shown) <= _MOST_SHOWN else f"{shown[:_MOST_SHOWN]}..."
        self.fix = fix or (f"write {shown}" if shown else "leave it out")


class Fault(Exception):
    """A value that is wrong, and has no one meaning."""

    def __init__(self, cause: str, fix: str | None = None) -> None:
        super().__init__(cause)
        self.cause, self.fix = cause, fix


def _wrong(value: Any, wanted: str) -> str:
    return f"{reprlib.repr(value)} is not {wanted}"


def _annotation(kind: type, noun: str) -> Callable[[Any], None]:
    def check(value: Any) -> None:
        if kind is bool and value in ("true", "false"):
            raise Slip(_wrong(value, noun), value == "true")
        if not isinstance(value, kind):
            raise Slip(_wrong(value, noun), fix=f"write {noun}, or leave it out")

    return check


def _flag(value: Any) -> None:
    if value in ("true", "false"):
        raise Slip(_wrong(value, "true or false"), value == "true")
    if not isinstance(value, bool):
        raise Fault(_wrong(value, "true or false"))


def _number(noun: str, fits: Callable[[float], bool]) -> Callable[[Any], None]:
    def check(value: Any) -> None:
        if isinstance(value, str) and _NUMBER.fullmatch(value) and fits(loads(value)):
            raise Slip("a number is in quotes", loads(value))
        if type(value) not in (int, float, Exact) or not fits(value):
            raise Fault(_wrong(value, noun))

    return check


def _exclusive(value: Any) -> None:
    if not isinstance(value, bool):
        (_flag if value in ("true", "false") else FORMS["minimum"])(value)


def _type(value: Any) -> None:
    if value in TYPES:
        return
    names = value if isinstance(value, list) and value else [value]
    meant = ["null" if name is None else str(name).lower() for name in names]
    meant = list(dict.fromkeys(_OTHER_NAMES.get(name, name) for name in meant))
    if unknown := [name for name in meant if name not in TYPES]:
        near = difflib.get_close_matches(unknown[0], TYPES, 1, 0.5)
        fix = f"did you mean {near[0]!r}?" if near else f"use one of {', '.join(TYPES)}"
        raise Fault(_wrong(value, "a type"), fix)
    if meant != names:
        raise Slip(_wrong(value, "a JSON type"), meant if isinstance(value, list) else meant[0])


def _identity(value: Any) -> str:
    """A text that equal values share, however their numbers are spelled."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{key!r}:{_identity(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return f"[{','.join(map(_identity, value))}]"
    return dumps(canonical(value) if type(value) in (int, float, Exact) else value)


def _enum(value: Any) -> None:
    if not isinstance(value, list):
        raise Fault(_wrong(value, "a list"))
    if not value:
        raise Slip("an enum is empty")
    distinct = {(item,) if type(item) is str else _identity(item): item for item in value}
    if len(distinct) < len(value):
        raise Slip("an enum repeats a value", list(distinct.values()))


def _names(value: Any) -> None:
    if isinstance(value, str):
        raise Slip(_wrong(value, "a list"), [value])
    if not (isinstance(value, list) and all(type(name) in (str, int) for name in value)):
        raise Fault(_wrong(value, "a list of names"))
    if (meant := list(dict.fromkeys(map(str, value)))) != value:
        raise Slip("a name is repeated, or is not in quotes", meant)


def _dependent_names(value: Any) -> None:
    lists = value.values() if isinstance(value, dict) else [None]
    if not all(isinstance(x, list) and all(isinstance(name, str) for name in x) for x in lists):
        raise Fault(_wrong(value, "an object of lists of names"))


def _text(value: Any) -> None:
    if not isinstance(value, str):
        raise Fault(_wrong(value, "text"))


def pattern(value: Any) -> None:
    """Checks a pattern. One in another engine's spelling is a Slip, with the ECMA-262 for it."""
    if not isinstance(value, str):
        raise Slip(_wrong(value, "text, so nothing is checked"), fix="put the pattern in quotes")
    try:
        if not has_posix_class(value):
            parse(value)
            return
        cause = "a POSIX class"
    except PatternError as error:
        cause = str(error)
    try:
        parse(meant := respelled(value))
    except PatternError:
        raise Fault(f"not a usable ECMA-262 pattern: {cause}") from None
    raise Slip("this pattern is in another engine's spelling", meant)


FORMS: dict[str, Callable[[Any], None]] = {
    "type": _type,
    "enum": _enum,
    "required": _names,
    "dependentRequired": _dependent_names,
    "pattern": pattern,
    "multipleOf": _number("a number above 0", lambda n: n > 0),
    **dict.fromkeys(("minimum", "maximum"), _number("a number", lambda _: True)),
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), _exclusive),
    **{
        f"{end}{noun}": _number("a count", lambda n: n >= 0 and n == int(n))
        for end in ("min", "max")
        for noun in ("Length", "Items", "Properties", "Contains")
    },
    **dict.fromkeys(("uniqueItems", "nullable", "x-nullable"), _flag),
    **dict.fromkeys(("$ref", "$dynamicRef", "$id", "$anchor", "$dynamicAnchor"), _text),
    **dict.fromkeys(("title", "description", "format", "$comment"), _annotation(str, "text")),
    **dict.fromkeys(("readOnly", "writeOnly", "deprecated"), _annotation(bool, "true or false")),
    "examples": _annotation(list, "a list"),
}
"""By keyword: a check that raises Slip or Fault."""

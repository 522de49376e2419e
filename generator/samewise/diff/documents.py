"""Reduces a witness to the members that a writer would send and that matter, and prints it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from samewise.diff.proof.graph import matches
from samewise.oracle.assertions import is_number
from samewise.oracle.paths import Path, paths, put, steps_of
from samewise.oracle.text import brief, printable, write
from samewise.oracle.validator import Outcome
from samewise.support.graphs import reachable
from samewise.support.json import Json

_TRIALS = 300
_SHOWN = 400
_MOST_SHOWN_MEMBERS = 30


def _applied(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes, with those of the subschemas that apply to the same value.

    A failed branch or condition of a valid value is left out.
    """

    def inner(outcome: Outcome) -> Iterator[Outcome]:
        for keyword, step, part in outcome.parts:
            if step is None and keyword != "not" and (part.valid or not outcome.valid):
                yield part

    return reachable(outcomes, inner)


def undeclared(
    value: Any, outcomes: Sequence[Outcome], mark: str, path: Path = ()
) -> Iterator[Path]:
    """The paths of the members that no subschema declares, or that have the keyword `mark`."""
    applied = _applied(outcomes)
    written = [outcome.site.keywords for outcome in applied]
    if not isinstance(value, dict | list) or any("const" in k or "enum" in k for k in written):
        return
    required = {key for keywords in written for key in keywords.get("required", ())}
    names = required.union(*(keywords.get("properties", ()) for keywords in written))
    for word in ("dependentRequired", "dependentSchemas", "dependencies"):
        for key, needs in (pair for k in written for pair in k.get(word, {}).items()):
            names |= {key, *(needs if isinstance(needs, list) else ())}
    patterns = [pattern for k in written for pattern in k.get("patternProperties", ())]
    below: dict[object, list[Outcome]] = {step: [] for step in steps_of(value)}
    is_map = False
    for keyword, step, part in (each for outcome in applied for each in outcome.parts):
        if step is not None and keyword != "propertyNames":
            below[step].append(part)
            is_rest = keyword in ("additionalProperties", "unevaluatedProperties")
            is_map |= is_rest and part.site.contents is not False
    is_free = is_map or isinstance(value, list) or not (names or patterns)
    for step, member in value.items() if isinstance(value, dict) else enumerate(value):
        is_marked = any(o.site.written.get(mark) is True for o in _applied(below[step]))
        is_named = is_free or step in names or any(matches(p, str(step)) for p in patterns)
        if is_named and not (is_marked and isinstance(step, str) and step not in required):
            yield from undeclared(member, below[step], mark, (*path, step))
        else:
            yield (*path, step)


def minimal(document: Json, holds: Callable[[Json], bool]) -> Json:
    """Removes each member and item of the document that is not needed for `holds` to be true."""
    trials = _TRIALS
    for depth in range(1, max(len(path) for path, _ in paths(document)) + 1):
        # Later items first, so that the indices of the rest stay as they are.
        level = [path for path, _ in paths(document) if len(path) == depth][::-1][:trials]
        trials -= len(level)
        for path in level:
            if holds(smaller := put(document, path)):
                document = smaller
    return document


def quoted(value: Any, width: int = 40) -> str:
    """The value for a message. It is cut short if it is long, but a number keeps every digit."""
    return write(value) if is_number(value) else brief(value, width)


def shown(value: Any, path: Path = ()) -> str:
    """The value as JSON on one line. If it is long, the parts that are not on `path` are elided."""
    if len(text := write(value)) <= _SHOWN or is_number(value):
        return printable(text)
    if path:
        inner = shown(value[path[0]], path[1:])
        return (
            f"[…, {inner}]"
            if isinstance(value, list)
            else f"{{…, {brief(path[0], _SHOWN)}:{inner}}}"
        )
    if isinstance(value, dict):
        members = islice(value.items(), _MOST_SHOWN_MEMBERS)
        listed = ",".join(f"{brief(key, _SHOWN)}:{quoted(member, 60)}" for key, member in members)
        return f"{{{listed}{', …' if len(value) > _MOST_SHOWN_MEMBERS else ''}}}"
    return (
        f"{brief(value, 80)} ({len(value)} {'items' if isinstance(value, list) else 'characters'})"
    )

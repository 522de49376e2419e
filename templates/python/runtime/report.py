"""Gathers errors. With no report, each of these says at once that the check has failed."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from .values import Violation, pointer


class Report:
    """A place in a document, and the errors so far. Few places need their path spelled."""

    __slots__ = ("_outer", "_step", "depth", "found", "seen")

    def __init__(self, path: str = "", depth: int = 16) -> None:
        self._outer: Report | None = None
        self._step: str | int = path
        self.depth = depth
        """How many unions within each other may yet be explained."""
        self.found: list[Violation] = []
        self.seen: set[tuple[object, str]] = set()

    def at(self, step: str | int) -> "Report":
        inner = object.__new__(Report)
        inner._outer, inner._step = self, step
        inner.depth, inner.found, inner.seen = self.depth, self.found, self.seen
        return inner

    @property
    def path(self) -> str:
        if self._outer is not None:
            self._step = pointer(self._outer.path, self._step)
            self._outer = None
        return str(self._step)


Check: TypeAlias = Callable[[Any, Report | None], bool]


STATE = threading.local()


def stop(
    r: Report | None, keyword: str, message: str, step: str | int | None = None
) -> bool:
    if r is None:
        return True
    r.found.append(
        Violation(r.path if step is None else r.at(step).path, keyword, message)
    )
    return False


def _quote(key: str) -> str:
    return json.dumps(key, ensure_ascii=False)


def missing(r: Report | None, v: Any, keyword: str, *keys: str) -> bool:
    if r is None:
        return True
    absent = ", ".join(_quote(key) for key in keys if key not in v)
    return bool(absent) and stop(r, keyword, f"must have {absent}")


def unexpected(r: Report | None, v: Any, keyword: str, key: str) -> bool:
    return r is None or stop(r, keyword, f"must not have {_quote(key)}")


def _faults(r: Report, check: Check, v: Any, depth: int) -> list[Violation]:
    attempt = Report(r.path, depth)
    check(v, attempt)
    return sorted(set(attempt.found))


def _distance(faults: Iterable[Violation], root: str) -> int:
    """The wrong kind of value, then the wrong constant, is further off than any detail."""
    total = 0
    for fault in faults:
        steps = fault.path.count("/") - root.count("/")
        if not steps and fault.causes:
            total += _distance(fault.causes, root)
        elif not steps and fault.keyword in ("type", "false"):
            total += 10**12
        elif steps < 2 and fault.keyword in ("const", "enum"):
            total += 10**4 if steps else 10**8
        else:
            total += 1
    return total


def _nearest(
    r: Report, tries: Sequence[tuple[str, Check, Any]]
) -> tuple[str, list[Violation]]:
    """The attempt that came closest: the end of a message, and its faults."""
    if not r.depth or not tries:
        return "", []
    # Only the winner is explained in depth, or the work would double at each level.
    depth = r.depth - 1 if len(tries) == 1 else min(r.depth - 1, 1)
    misses = ((each, _faults(r, each[1], each[2], depth)) for each in tries)
    (name, check, v), faults = min(misses, key=lambda miss: _distance(miss[1], r.path))
    if depth < r.depth - 1 and any(fault.causes for fault in faults):
        faults = _faults(r, check, v, r.depth - 1)
    words = name, faults[0].path.removeprefix(r.path), faults[0].message
    return f"; {' '.join(filter(None, words))}", faults


def _explain(
    r: Report, keyword: str, message: str, why: str, causes: list[Violation]
) -> bool:
    r.found.append(Violation(r.path, keyword, message + why, "", causes))
    return False


def no_option(r: Report | None, keyword: str, cause: str, message: str) -> bool:
    """For a union that is only a list of types and values."""
    if r is None:
        return True
    return _explain(r, keyword, message, "", [Violation(r.path, cause, message)])


def no_match(r: Report | None, v: Any, keyword: str, *options: Check) -> bool:
    if r is None:
        return True
    passed = [str(n) for n, option in enumerate(options, 1) if option(v, None)]
    if passed:
        return stop(r, keyword, f"must match one option, not {' and '.join(passed)}")
    tries = [(f"nearest is option {n}:", o, v) for n, o in enumerate(options, 1)]
    return _explain(r, keyword, "matches no option", *_nearest(r, tries))


def no_tagged_match(r: Report | None, v: Any, keyword: str, *options: Check) -> bool:
    """As `no_match`, given only the options that the value's tag selects."""
    if r is None:
        return True
    if any(option(v, None) for option in options):
        return stop(r, keyword, "must match one option, not several")
    tries = [("", option, v) for option in options]
    return _explain(r, keyword, "breaks the option for its tag", *_nearest(r, tries))


def unknown_tag(
    r: Report | None, v: Any, keyword: str, key: str, message: str, *options: Check
) -> bool:
    if r is None or type(v) is not dict or key not in v:
        return no_match(r, v, keyword, *options)
    cause = Violation(r.at(key).path, "enum", message)
    why = f"; {_quote(key)} {message}"
    return _explain(r, keyword, "matches no option", why, [cause])


def none_contained(r: Report | None, v: Sequence[Any], check: Check) -> bool:
    if r is None:
        return True
    tries = [(f"nearest is item {i}:", check, x) for i, x in enumerate(v[:100])]
    return stop(r, "contains", f"must have a matching item{_nearest(r, tries)[0]}")


def bad_name(r: Report | None, v: Any, key: str, check: Check) -> bool:
    if r is None:
        return True
    why, _ = _nearest(r, [("a name", check, key)])
    return stop(r, "propertyNames", f"must not have {_quote(key)}{why}")


def remember(check: Check, v: Any, r: Report | None) -> bool:
    """Run a check once for each value, however many routes lead to it."""
    if r is not None:
        if (check, r.path) in r.seen:
            return True
        r.seen.add((check, r.path))
        try:
            return check(v, r)
        except RecursionError:  # It will be tried again.
            r.seen.discard((check, r.path))
            raise
    memory: dict[tuple[Check, int], bool] = STATE.memory
    key = check, id(v)
    verdict = memory.get(key)
    if verdict is None:
        verdict = memory[key] = check(v, None)
    return verdict


def with_memory(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        STATE.memory = {}
        try:
            return function(*arguments)
        finally:
            del STATE.memory

    return run

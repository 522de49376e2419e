"""Gathers errors. With no report, each of these says at once that the check has failed."""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .values import Violation


@dataclass(slots=True)
class Report:
    path: str = ""
    depth: int = 0
    """How many explanations of a near miss this one is inside."""
    found: list[Violation] = field(default_factory=list)
    seen: set[tuple[object, str]] = field(default_factory=set)

    def at(self, step: str | int) -> "Report":
        path = f"{self.path}/{str(step).replace('~', '~0').replace('/', '~1')}"
        return Report(path, self.depth, self.found, self.seen)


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


def _nearest(r: Report, tries: Iterable[tuple[str, Check, Any]]) -> str:
    """The fault of the attempt that came closest, as the end of a message."""
    misses: list[tuple[int, int, str, Violation]] = []
    for name, check, value in tries if r.depth < 2 else ():
        attempt = Report(depth=r.depth + 1)
        check(value, attempt)
        if attempt.found:
            distance = sum(map(_weight, attempt.found))
            misses.append((distance, len(misses), name, min(attempt.found)))
    if not misses:
        return ""
    _, _, name, fault = min(misses)
    return f"; {' '.join(filter(None, [name, fault.path, fault.message]))}"


def _weight(fault: Violation) -> int:
    """The wrong kind of value, or the wrong tag, is further off than any detail."""
    if not fault.path and fault.keyword in ("type", "false"):
        return 10_000
    return (
        100 if fault.keyword in ("const", "enum") and fault.path.count("/") < 2 else 1
    )


def no_match(r: Report | None, v: Any, keyword: str, *options: Check) -> bool:
    if r is None:
        return True
    passed = [str(n) for n, option in enumerate(options, 1) if option(v, None)]
    if passed:
        return stop(r, keyword, f"must match one option, not {' and '.join(passed)}")
    tries = ((f"nearest is option {n}:", o, v) for n, o in enumerate(options, 1))
    return stop(r, keyword, f"matches no option{_nearest(r, tries)}")


def none_contained(r: Report | None, v: Sequence[Any], check: Check) -> bool:
    if r is None:
        return True
    tries = ((f"nearest is item {i}:", check, x) for i, x in enumerate(v[:100]))
    return stop(r, "contains", f"must have a matching item{_nearest(r, tries)}")


def bad_name(r: Report | None, v: Any, key: str, check: Check) -> bool:
    if r is None:
        return True
    why = _nearest(r, [("a name", check, key)])
    return stop(r, "propertyNames", f"must not have {_quote(key)}{why}")


def remember(check: Check, v: Any, r: Report | None) -> bool:
    """Run a check once for each value, however many routes lead to it."""
    if r is not None:
        if (check, r.path) in r.seen:
            return True
        r.seen.add((check, r.path))
        return check(v, r)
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

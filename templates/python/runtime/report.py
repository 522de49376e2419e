"""Gathers errors. Each of these returns whether the check should stop there.

It should if there is no report, or if the report is full.
"""

import json
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from .findings import Findings, Report
from .values import Violation, clipped, pointer

# @helper Check
Check: TypeAlias = Callable[[Any, Report | None], bool]


# @helper STATE
STATE = threading.local()


# @helper stop
def stop(
    r: Report | None, keyword: str, message: str, step: str | int | None = None
) -> bool:
    if r is None:
        return True
    return (r if step is None else r.at(step)).add(Violation("", keyword, message))


# @helper _quote
def _quote(key: str) -> str:
    return json.dumps(clipped(key, 100), ensure_ascii=False)


# @helper missing
def missing(r: Report | None, v: Any, keyword: str, *keys: str) -> bool:
    if r is None:
        return True
    absent = ", ".join(_quote(key) for key in keys if key not in v)
    return bool(absent) and stop(r, keyword, f"must have {absent}")


# @helper unexpected
def unexpected(r: Report | None, v: Any, keyword: str, key: str) -> bool:
    return r is None or stop(r, keyword, f"must not have {_quote(key)}")


# @helper _faults
def _faults(r: Report, check: Check, v: Any, depth: int) -> Findings:
    """Their paths start at the value."""
    attempt = Findings(r.findings.max_errors, depth)
    check(v, Report(attempt))
    return attempt


# @helper _distance
def _distance(faults: Iterable[Violation]) -> int:
    """The wrong kind of value, then the wrong constant, is further off than any detail."""
    total = 0
    for fault in faults:
        steps = fault.path.count("/")
        if not steps and fault.causes:
            total += _distance(fault.causes)
        elif not steps and fault.keyword in ("type", "false"):
            total += 10**12
        elif steps < 2 and fault.keyword in ("const", "enum"):
            total += 10**4 if steps else 10**8
        else:
            total += 1
    return total


# @helper _nearest
def _nearest(
    r: Report, tries: Sequence[tuple[str, Check, Any]]
) -> tuple[str, list[Violation], bool]:
    """The attempt that came closest: the end of a message, its faults, and if it has more."""
    deepest = r.findings.depth - 1
    if deepest < 0 or not tries:
        return "", [], False
    # Only the winner is explained in depth, or the work would double at each level.
    depth = deepest if len(tries) == 1 else min(deepest, 1)
    misses = ((each, _faults(r, each[1], each[2], depth)) for each in tries)
    (name, check, v), best = min(misses, key=lambda m: _distance(m[1].found.values()))
    if depth < deepest and any(fault.causes for fault in best.found.values()):
        best = _faults(r, check, v, deepest)
    faults = sorted(best.found.values())
    words = name, clipped(faults[0].path, 200), faults[0].message
    return f"; {' '.join(filter(None, words))}", faults, best.truncated


# @helper _explain
def _explain(
    r: Report, keyword: str, message: str, tries: Sequence[tuple[str, Check, Any]]
) -> bool:
    why, causes, has_more = _nearest(r, tries)
    is_full = r.add(Violation("", keyword, message + why, "", causes))
    r.findings.truncated = is_full or has_more
    return r.findings.truncated


# @helper no_option
def no_option(r: Report | None, keyword: str, cause: str, message: str) -> bool:
    """For a union that is only a list of types and values."""
    if r is None:
        return True
    return r.add(Violation("", keyword, message, "", [Violation("", cause, message)]))


# @helper no_match
def no_match(r: Report | None, v: Any, keyword: str, *options: Check) -> bool:
    if r is None:
        return True
    passed = [str(n) for n, option in enumerate(options, 1) if option(v, None)]
    if passed:
        return stop(r, keyword, f"must match one option, not {' and '.join(passed)}")
    tries = [(f"nearest is option {n}:", o, v) for n, o in enumerate(options, 1)]
    return _explain(r, keyword, "matches no option", tries)


# @helper no_fitting_match
def no_fitting_match(
    r: Report, v: Any, keyword: str, misfits: Sequence[int], *options: Check
) -> bool:
    """Judges a choice by the options with the fewest misfits. One with any cannot pass."""
    fewest = min(misfits)
    left = [(n, o) for n, o in enumerate(options, 1) if misfits[n - 1] == fewest]
    passed = [str(n) for n, option in left if not fewest and option(v, None)]
    if passed:
        message = f"must match one option, not {' and '.join(passed)}"
        return keyword == "oneOf" and len(passed) > 1 and stop(r, keyword, message)
    tries = [(f"nearest is option {n}:", option, v) for n, option in left]
    return _explain(r, keyword, "matches no option", tries)


# @helper no_tagged_match
def no_tagged_match(r: Report | None, v: Any, keyword: str, *options: Check) -> bool:
    """Explains the options that the value's tag selects, which have all failed."""
    if r is None:
        return True
    tries = [("", option, v) for option in options]
    return _explain(r, keyword, "breaks the option for its tag", tries)


# @helper unknown_tag
def unknown_tag(
    r: Report | None, v: Any, keyword: str, key: str, message: str, *options: Check
) -> bool:
    if r is None or type(v) is not dict or key not in v:
        return no_match(r, v, keyword, *options)
    cause = Violation(pointer("", key), "enum", message)
    why = f"matches no option; {_quote(key)} {message}"
    return r.add(Violation("", keyword, why, "", [cause]))


# @helper none_contained
def none_contained(r: Report | None, v: Sequence[Any], check: Check) -> bool:
    if r is None:
        return True
    tries = [(f"nearest is item {i}:", check, x) for i, x in enumerate(v[:100])]
    return stop(r, "contains", f"must have a matching item{_nearest(r, tries)[0]}")


# @helper bad_name
def bad_name(r: Report | None, v: Any, key: str, check: Check) -> bool:
    if r is None:
        return True
    why = _nearest(r, [("a name", check, key)])[0]
    return stop(r, "propertyNames", f"must not have {_quote(key)}{why}")


# @helper remember
def remember(check: Check, v: Any, r: Report | None) -> bool:
    """Run a check once for each value, however many routes lead to it."""
    if r is not None:
        # Equal scalars may be one object, so one of those is known by its place.
        seen, visit = r.findings.seen, (check, id(v) if type(v) in (dict, list) else r)
        if visit in seen:
            return True
        seen.add(visit)
        try:
            return check(v, r)
        except RecursionError:  # It will be tried again.
            seen.discard(visit)
            raise
    memory: dict[tuple[Check, int], bool] = STATE.memory
    key = check, id(v)
    verdict = memory.get(key)
    if verdict is None:
        verdict = memory[key] = check(v, None)
    return verdict


# @helper with_memory
def with_memory(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any) -> Any:
        STATE.memory = {}
        try:
            return function(*arguments)
        finally:
            del STATE.memory

    return run

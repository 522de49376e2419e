"""Judges the errors of a refusal, which a port may truncate only at the limits on errors."""

from collections.abc import Iterator
from typing import Any

from samewise.conformance.suites.differences import errors_difference, places
from samewise.oracle.expectations import Errors, Refused
from samewise.support.refusals import MAX_ERRORS, MAX_PATH_BYTES


def may_be_truncated(expected: Refused, listed: list[Any], document: bytes) -> bool:
    """Whether a port may truncate: the expected errors, or those it listed, reach a limit.

    The oracle counts neither causes nor each unknown key, so the port's list is counted too.
    """
    due = [path for path, _ in expected.errors or ()]
    if expected.unlisted or len(due) > MAX_ERRORS or sum(map(_size, due)) > MAX_PATH_BYTES:
        return True
    given = [path for path, *_ in set(_with_causes(listed, ()))]
    # The path that did not fit is no longer than the document with each character escaped.
    return len(given) >= MAX_ERRORS or sum(map(_size, given)) + 2 * len(document) > MAX_PATH_BYTES


def _size(path: str) -> int:
    return len(path.encode("utf-8", "surrogatepass"))


def _with_causes(errors: list[Any], above: object) -> Iterator[tuple[str, str, str, str, object]]:
    for error in errors:
        own = error["path"], error["keyword"], str(error.get("message")), str(error.get("id"))
        yield (known := (*own, above))
        yield from _with_causes(error.get("causes", ()), known)


def wrong_errors(expected: Refused, given: Errors, is_truncated: bool) -> str | None:
    """Describes what is wrong with a port's errors, or returns None if they are right.

    A truncated refusal may leave some errors out.
    """
    if is_truncated and not given:
        return "a truncated refusal still needs an error"
    if tree := expected.unlisted:
        if untrue := [error for error in given if not tree.has(*error)]:
            return f"unexpected {places(untrue)}"
        left_out = 0 if is_truncated else tree.count() - len(given)
        return f"{left_out} are missing, and it does not say `truncated`" if left_out else None
    if expected.errors is None:
        return None
    due = tuple(set(expected.errors) & set(given)) if is_truncated else expected.errors
    return errors_difference(due, given)

"""Puts an answer, and how it differs from the expected one, into words."""

from collections.abc import Collection

from samewise.oracle import text
from samewise.oracle.expectations import Accepted, Decided, Errors, Refused
from samewise.support.json import Json

SHOWN = 2000
"""How many characters of a document a message shows."""


def describe(answer: Accepted | Decided | Refused) -> str:
    """An answer in words, for a report."""
    match answer:
        case Accepted(output):
            return f"valid, written back as {text.brief(output, SHOWN)}"
        case Decided(decision):
            return f"decision {text.brief(decision, SHOWN)}"
        case Refused(errors):
            return f"refused: {places(errors)}" if errors else "refused"


def places(errors: Collection[tuple[str, str]]) -> str:
    """A list of errors in words, such as `required at "/a"`."""
    places = ", ".join(f"{keyword} at {text.write(path)}" for path, keyword in sorted(errors))
    return text.printable(places, SHOWN)


def errors_difference(expected: Errors, actual: Errors) -> str | None:
    """Lists the missing and the unexpected errors, or returns None if the sets are equal."""
    missing, extra = set(expected) - set(actual), set(actual) - set(expected)
    parts = [missing and f"missing {places(missing)}", extra and f"unexpected {places(extra)}"]
    return "; ".join(part for part in parts if isinstance(part, str)) or None


def decision_difference(expected: Json, actual: Json) -> str | None:
    """Describes how a port's decision differs from the expected one, or returns None."""
    if isinstance(actual, dict):
        actual = {key: actual[key] for key in ("case", "output", "error") if key in actual}
    return text.difference(expected, actual)


def causes_difference(expected: Refused, actual: Refused) -> str | None:
    """Describes the first difference in the errors' causes, or returns None.

    Only the causes that `expected` states are compared, at any depth.
    """
    given = dict(actual.causes)
    for place, stated in expected.causes:
        found = given.get(place, Refused(()))
        if difference := errors_difference(stated.errors or (), found.errors or ()):
            return f"under {places((place,))}, {difference}"
        if difference := causes_difference(stated, found):
            return difference
    return None

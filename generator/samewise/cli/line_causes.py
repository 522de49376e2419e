"""Counts the invalid lines of JSON Lines by cause, in memory that does not grow with the lines."""

import functools
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from samewise.cli.notices import escaped
from samewise.support.causes import counted
from samewise.support.documents import InputDocument
from samewise.support.json import join_pointer, split_pointer

MOST_CAUSES = 1000
_LONGEST_MESSAGE = 200
_IN_GENERAL = {
    "syntax": "is not JSON",
    "additionalProperties": "has a member that is not declared",
    "unevaluatedProperties": "has a member that is not declared",
    "propertyNames": "has a member whose name is not allowed",
}
"""Words for the keywords whose own messages speak of one line alone."""


@dataclass(slots=True)
class _Cause:
    words: str
    first: str
    count: int = 0


class LineCauses:
    """A cause is a message at a path, with `*` for each step that the schema does not name.

    `member_names` gives the names that it declares, and is called only once there is an error.
    """

    def __init__(self, member_names: Callable[[], Collection[str]]) -> None:
        self._member_names = functools.cache(member_names)
        self._causes: dict[tuple[str, ...], _Cause] = {}
        self._lines = self._invalid = 0
        self._is_of_a_file = False

    def add(self, document: InputDocument, errors: Sequence[Any]) -> None:
        """Counts a line once for each of its causes."""
        self._lines += 1
        self._invalid += bool(errors)
        self._is_of_a_file |= document.file != "<stdin>"
        own = {self._key_of(error, document.place) for error in _innermost(errors)}
        for key in own:
            self._causes[key].count += 1

    def _key_of(self, error: Any, place: str) -> tuple[str, ...]:
        """The key of the error's cause, which is recorded if it is new."""
        names = self._member_names()
        path = join_pointer("", *(s if s in names else "*" for s in split_pointer(error.path)))
        # The branches of a union may ask different things at one path, which only the words tell.
        message = _IN_GENERAL.get(error.keyword, error.message[:_LONGEST_MESSAGE])
        if (key := (path, error.keyword, error.id or message)) in self._causes:
            return key
        if len(self._causes) >= MOST_CAUSES:
            self._causes.setdefault((), _Cause(f"causes past the first {MOST_CAUSES:,}", place))
            return ()
        rule = f" ({error.id})" if error.id else ""
        words = f"{path or '(document)'}: {message} [{error.keyword}]{rule}"
        self._causes[key] = _Cause(words, place)
        return key

    def summary(self) -> Iterator[str]:
        """The totals, and then the causes, the commonest first. One piped document has none."""
        if self._lines > 1 or self._is_of_a_file:
            valid = self._lines - self._invalid
            yield f"{counted(self._lines, 'line')}: {valid:,} valid, {self._invalid:,} invalid"
            causes = sorted(self._causes.values(), key=lambda cause: -cause.count)
            width = max((len(f"{cause.count:,}") for cause in causes), default=0)
            for cause in causes:
                yield escaped(f"  {cause.count:>{width},}  {cause.words}, first at {cause.first}")


def _innermost(errors: Sequence[Any]) -> Iterator[Any]:
    """The errors, with a union's replaced by those that explain it."""
    for error in errors:
        yield from _innermost(error.causes) if error.causes else (error,)

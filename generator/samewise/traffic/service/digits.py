"""Notices a decimal or a long id that a service has passed through a double.

What comes back is then still valid, so no schema can show it.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from samewise.oracle.http.messages import lines_of
from samewise.oracle.paths import Path, at, paths
from samewise.support.json import Json
from samewise.support.numbers import exact
from samewise.traffic.findings import Finding
from samewise.traffic.secrets import shown
from samewise.traffic.service import names
from samewise.traffic.service.links import Success
from samewise.traffic.service.spots import pointer_of

_NUMERAL = re.compile(r"-?[0-9]{1,60}(\.[0-9]{1,60})?([eE][-+]?[0-9]{1,2})?")
_MOST_PARTS_READ = 20_000


class Digits:
    """The numbers of a run that no double holds, by the names of the members that had them."""

    def __init__(self) -> None:
        self._sent: dict[str, set[Decimal]] = {}

    def expect(self, success: Success, path: Path) -> None:
        """Remembers that the service has taken the call's number at this path."""
        for number in (n for value in at(success.call.values, path) for n in _decimal(value)):
            self._sent.setdefault(_name(path), set()).add(number)

    def lost(self, success: Success) -> dict[Finding, str]:
        """A finding for each place in the response that has the double of a number that we know."""
        found: dict[Finding, str] = {}
        for path, value, known in self._pairs(success):
            if any(_is_double_of(number, known) for number in _decimal(value)):
                pointer = pointer_of(path)
                sentence = f"In the response, {pointer} has lost digits, as it would in a double"
                where = success.call.endpoint.name, "lost-digits", success.response.status, pointer
                detail = f"{shown(value)} in place of {known}"
                found.setdefault(Finding(*where, "format", sentence), detail)
        return found

    def _pairs(self, success: Success) -> Iterator[tuple[Path, Json, Decimal]]:
        """Each value of the response, with each number that it may stand for."""
        parts = paths(success.body, ("body",)) if self._sent else ()
        for path, value in islice(parts, _MOST_PARTS_READ):
            yield from ((path, value, known) for known in self._sent.get(_name(path), ()))
        # Long ids are often neighbours, so only those of one and the same thing are compared.
        last = success.call.endpoint.template.segments[-1].variables
        own = [x for name in last for x in at(success.call.values, ("path", name))]
        lines = lines_of(success.response.headers, "location")
        located = [line.rpartition("/")[2] for line in lines if success.response.status == 201]
        keys = {"id", *map(names.spaced, last)}
        for key, value in success.body.items() if isinstance(success.body, dict) else ():
            if names.spaced(key) in keys:
                known_ids = (number for each in located or own for number in _decimal(each))
                yield from ((("body", key), value, known) for known in known_ids)


def _name(path: Path) -> str:
    return next(step for step in reversed(path) if isinstance(step, str))


def _decimal(value: Json) -> list[Decimal]:
    if isinstance(value, str):
        return [Decimal(value)] if _NUMERAL.fullmatch(value) else []
    return [exact(value)] if isinstance(value, int | float) else []


def _is_double_of(number: Decimal, known: Decimal) -> bool:
    """A double is written either in its shortest spelling, or in full."""
    nearest = float(known)
    return number != known and number in (Decimal(repr(nearest)), Decimal(nearest))

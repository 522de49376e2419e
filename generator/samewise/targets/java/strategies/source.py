"""Java's tape and tables, whose long lists are packed in strings to fit a method."""

import json
from collections.abc import Sequence
from typing import ClassVar

from samewise.code.catalogue.core import CheckOps, ValueOps
from samewise.code.nodes import Expr
from samewise.code.operations import Groups
from samewise.emit.patterns import StateTables
from samewise.emit.sources.source import KeyCursor
from samewise.emit.sources.tape import CountedTape
from samewise.emit.type_systems.wrappers import MOST_COUNTED
from samewise.targets.java.operations import JavaTapeOps

_MOST_LISTED = 100
"""Of the arguments of one call."""


class JavaTape(CountedTape, KeyCursor):
    """A parsed value is an index on the tape `t`."""

    OPERATIONS: ClassVar[Groups] = (JavaTapeOps,)
    MOST_COMPARED = 2

    def string_set(self, strings: Sequence[str]) -> Expr:
        return self.lang.op(ValueOps.STRING_SET, *self._arguments(strings, _MOST_LISTED))

    def missing(self, keyword: str, keys: Sequence[str]) -> Expr:
        return self.lang.op(CheckOps.MISSING, keyword, *self._arguments(keys, _MOST_LISTED - 1))

    def _arguments(self, strings: Sequence[str], most: int) -> Sequence[Expr | str]:
        if len(strings) <= most:
            return strings
        return [self.lang.op(JavaTapeOps.UNPACK, json.dumps(strings))]

    def _double(self, number: int | float) -> Expr:
        is_int = isinstance(number, int) and abs(number) < MOST_COUNTED
        return self.lang.literal(number if is_int else float(number))


class PackedTables(StateTables):
    """A list of numbers is one string, which the runtime splits."""

    def _numbers(self, numbers: Sequence[int]) -> Expr:
        return self.lang.literal(" ".join(str(min(n, MOST_COUNTED)) for n in numbers))

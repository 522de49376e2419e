"""CEL's meaning, where Python's operators have another."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from .codec import Codec, flaw
from .values import T, Unset, clipped


# @helper EvaluationError
class EvaluationError(Exception):
    """A rule has no value for this input. That is never a verdict.

    `code` is absent, null, index, division, overflow, parse or output.
    """

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(code, detail)
        self.code = code

    def __str__(self) -> str:
        return ": ".join(filter(None, self.args))


# @helper hold
def hold(rule: Callable[[T], bool], model: T, v: object, id: str, message: str) -> None:
    try:
        if not rule(model):
            flaw(v, "x-invariants", message, id)
    except EvaluationError as error:
        why = clipped(str(error), 200)
        flaw(v, "x-invariants", f"{message} (could not evaluate: {why})", id)


# @helper check_output
def check_output(codec: Codec[T], output: T) -> None:
    if errors := codec.validate(output):
        raise EvaluationError("output", str(errors[0]))


# @helper need
def need(value: T | None, key: str) -> T:
    if value is None:
        raise EvaluationError("absent", key)
    return value


# @helper need_set
def need_set(value: T | Unset, key: str) -> T:
    if isinstance(value, Unset):
        raise EvaluationError("absent", key)
    return value


# @helper or_else
def or_else(value: T | None, default: T) -> T:
    return default if value is None else value


# @helper set_or_else
def set_or_else(value: T | Unset, default: T) -> T:
    return default if isinstance(value, Unset) else value


# @helper not_null
def not_null(value: T | None, code: str) -> T:
    if value is None:
        raise EvaluationError(code)
    return value


# @helper after
def after(first: object, second: T) -> T:
    return second


# @helper item_at
def item_at(items: Sequence[T], index: int) -> T:
    if not 0 <= index < len(items):
        raise EvaluationError("index", str(index))
    return items[index]


# @helper lookup
def lookup(members: Mapping[str, T], key: str) -> T:
    if key not in members:
        raise EvaluationError("absent", key)
    return members[key]


# @helper is_in
def is_in(value: object, items: Iterable[object]) -> bool:
    """Python's `in` would find a NaN by its identity."""
    return any(value == item for item in items)


# @helper same_list
def same_list(left: Sequence[object], right: Sequence[object]) -> bool:
    pairs = zip(left, right, strict=False)
    return len(left) == len(right) and all(a == b for a, b in pairs)


# @helper _settled_by
def _settled_by(verdict: bool, items: Iterable[T], test: Callable[[T], bool]) -> bool:
    """One item that gives the verdict outweighs any error."""
    first_error = None
    for item in items:
        try:
            if test(item) == verdict:
                return verdict
        except EvaluationError as error:
            first_error = first_error or error
    if first_error:
        raise first_error
    return not verdict


# @helper for_all
def for_all(items: Iterable[T], test: Callable[[T], bool]) -> bool:
    return _settled_by(False, items, test)


# @helper exists
def exists(items: Iterable[T], test: Callable[[T], bool]) -> bool:
    return _settled_by(True, items, test)


# @helper both
def both(*tests: Callable[[], bool]) -> bool:
    return _settled_by(False, tests, lambda test: test())


# @helper either
def either(*tests: Callable[[], bool]) -> bool:
    return _settled_by(True, tests, lambda test: test())


# @helper lazy
def lazy(compute: Callable[[], T]) -> Callable[[], T]:
    outcome: list[Any] = []

    def get() -> T:
        if not outcome:
            try:
                outcome.append(compute())
            except EvaluationError as error:
                outcome.append(error)
        if isinstance(outcome[0], EvaluationError):
            raise outcome[0]
        value: T = outcome[0]
        return value

    return get


# @helper checked
def checked(value: int) -> int:
    if not -(2**63) <= value < 2**63:
        raise EvaluationError("overflow")
    return value


# @helper quotient
def quotient(left: int, right: int) -> int:
    if right == 0:
        raise EvaluationError("division")
    return checked(abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1))


# @helper remainder
def remainder(left: int, right: int) -> int:
    return left - right * quotient(left, right)


# @helper divide
def divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


# @helper truncate
def truncate(value: float) -> int:
    if not -(2**63) < value < 2**63:
        raise EvaluationError("overflow")
    return int(value)


# @helper non_empty
def non_empty(items: Sequence[T]) -> Sequence[T]:
    item_at(items, 0)
    return items


# @helper sum_of_ints
def sum_of_ints(items: Iterable[int]) -> int:
    total = 0
    for item in items:
        total = checked(total + item)
    return total


# @helper sum_of_doubles
def sum_of_doubles(items: Iterable[float]) -> float:
    """From left to right. Python's `sum` makes up for rounding, as the others do not."""
    total = 0.0
    for item in items:
        total += item
    return total


# @helper is_sorted
def is_sorted(items: Sequence[Any]) -> bool:
    return not any(items[i - 1] > items[i] for i in range(1, len(items)))


# @helper trim
def trim(text: str) -> str:
    """Of Unicode's White_Space, which is less than Python strips."""
    spaces = "\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    return text.strip(
        spaces + "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000"
    )

"""The types that models are made of, and the errors that decoding and deciding raise."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Final, TypeAlias, TypeVar

JsonValue: TypeAlias = (
    bool | int | float | str | list["JsonValue"] | dict[str, "JsonValue"] | None
)


NonObject: TypeAlias = bool | int | float | str | list[JsonValue]
"""What else a schema admits when it has `properties` and no `type`."""


NonArray: TypeAlias = bool | int | float | str | dict[str, JsonValue]
"""What else a schema admits when it has `items` and no `type`."""


T = TypeVar("T")


class Unset(Enum):
    """The type of UNSET."""

    UNSET = "UNSET"

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "UNSET"


UNSET: Final = Unset.UNSET
"""A member that is absent, where None stands for null."""


@dataclass(frozen=True, slots=True, order=True)
class Violation:
    """One reason why a document was refused."""

    path: str
    """The JSON Pointer of the value that the keyword judged."""
    keyword: str
    message: str
    id: str = ""
    """For the keyword x-invariants: the invariant's id."""

    def __str__(self) -> str:
        return f"{self.path or '(document)'}: {self.message} [{self.keyword}]"


class ValidationError(ValueError):
    """A refusal. `errors` holds every violation, sorted by path and keyword."""

    def __init__(self, errors: Iterable[Violation]) -> None:
        self.errors = sorted(set(errors))
        super().__init__(self.errors)

    def __str__(self) -> str:
        more = [f"and {len(self.errors) - 10} more"] if len(self.errors) > 10 else []
        return "; ".join([*map(str, self.errors[:10]), *more])


def refusal(keyword: str, message: str) -> ValidationError:
    return ValidationError([Violation("", keyword, message)])

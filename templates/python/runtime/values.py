"""The types that models are made of, and the errors that decoding and deciding raise."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, TypeAlias, TypeVar

# @helper JsonValue
if TYPE_CHECKING:
    JsonValue: TypeAlias = (
        bool | int | float | str | list["JsonValue"] | dict[str, "JsonValue"] | None
    )
else:
    # Libraries that read annotations cannot follow an alias that names itself.
    JsonValue = bool | int | float | str | list | dict | None


# @helper NonObject
NonObject: TypeAlias = bool | int | float | str | list[JsonValue]
"""What else a schema admits when it has `properties` and no `type`."""


# @helper NonArray
NonArray: TypeAlias = bool | int | float | str | dict[str, JsonValue]
"""What else a schema admits when it has `items` and no `type`."""


# @helper T
T = TypeVar("T")


# @helper Unset
class Unset(Enum):
    """The type of UNSET."""

    UNSET = (
        object()
    )  # Libraries write an enum as its value, and none can write this one.

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return getattr, (type(self), self.name)

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "UNSET"


# @helper UNSET
UNSET: Final = Unset.UNSET
"""A member that is absent, where None stands for null."""


# @helper Violation
@dataclass(frozen=True, slots=True, order=True)
class Violation:
    """One reason why a document was refused."""

    path: str
    """The JSON Pointer of the value that the keyword judged."""
    keyword: str
    message: str
    id: str = ""
    """For the keyword x-invariants: the invariant's id."""
    causes: list["Violation"] = field(default_factory=list, compare=False)
    """For oneOf and anyOf: the errors of the branch that the value was meant for."""

    def __str__(self) -> str:
        place, message = clipped(self.path, 1000) or "(document)", self.message
        if not self.causes or self.causes[0].message == message:
            return f"{place}: {message} [{self.keyword}]"
        summary = message.partition(";")[0]
        return f"{place}: {summary} [{self.keyword}] ({_listed(self.causes)})"


# @helper _listed
def _listed(errors: Sequence[Violation]) -> str:
    more = [f"and {len(errors) - 10} more"] if len(errors) > 10 else []
    return "; ".join([*map(str, errors[:10]), *more])


# @helper ValidationError
class ValidationError(ValueError):
    """A refusal. `errors` holds the violations, sorted by path and keyword.

    `truncated` says that the document has more of them than were gathered.
    """

    def __init__(self, errors: Iterable[Violation], truncated: bool = False) -> None:
        self.errors, self.truncated = sorted(set(errors)), truncated
        super().__init__(self.errors)

    def __str__(self) -> str:
        return _listed(self.errors) + (" (truncated)" if self.truncated else "")


# @helper clipped
def clipped(text: str, most: int) -> str:
    """Cuts text from a document short, so that no message grows with the document."""
    return text if len(text) <= most else f"{text[:most]}..."


# @helper refusal
def refusal(keyword: str, message: str, path: str = "") -> ValidationError:
    return ValidationError([Violation(path, keyword, message)])


# @helper pointer
def pointer(path: str, step: str | int) -> str:
    return f"{path}/{str(step).replace('~', '~0').replace('/', '~1')}"

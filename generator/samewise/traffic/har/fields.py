"""Reads the members of a HAR file's objects, and says where one has the wrong type."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from samewise.support.errors import SamewiseError

_T = TypeVar("_T")
_NOUNS: dict[type, str] = {str: "a string", list: "an array", dict: "an object"}


@dataclass(frozen=True, slots=True)
class Fields:
    """One object of a HAR file. A member that is null counts as absent."""

    members: dict[str, Any]
    file: str
    pointer: str = ""

    def error(self, name: str, cause: str) -> SamewiseError:
        """It never quotes the member, which may be a credential."""
        fix = "save the recording again as HAR"
        return SamewiseError(cause, file=self.file, pointer=f"{self.pointer}/{name}", fix=fix)

    def optional(self, name: str, kind: type[_T]) -> _T | None:
        value = self.members.get(name)
        if value is None or isinstance(value, kind):
            return value
        raise self.error(name, f"in a HAR file this is {_NOUNS[kind]}")

    def required(self, name: str, kind: type[_T]) -> _T:
        if (value := self.optional(name, kind)) is None:
            raise self.error(name, f"this is missing, and in a HAR file it is {_NOUNS[kind]}")
        return value

    def text(self, name: str) -> str:
        return self.optional(name, str) or ""

    def integer(self, name: str) -> int | None:
        """None where it is absent, or is no whole number."""
        value = self.members.get(name)
        return value if type(value) is int else None

    def object(self, name: str) -> "Fields":
        """The member, which has no members of its own if it is absent."""
        return Fields(self.optional(name, dict) or {}, self.file, f"{self.pointer}/{name}")

    def objects(self, name: str) -> Iterator["Fields"]:
        for index, item in enumerate(self.optional(name, list) or ()):
            if not isinstance(item, dict):
                raise self.error(f"{name}/{index}", "in a HAR file this is an object")
            yield Fields(item, self.file, f"{self.pointer}/{name}/{index}")

    def pairs(self, name: str) -> list[tuple[str, str]]:
        """A list of names and values, such as the headers."""
        return [(each.required("name", str), each.value) for each in self.objects(name)]

    @property
    def value(self) -> str:
        """The value of a header, cookie or parameter. Some tools write a length as a number."""
        number = self.integer("value")
        return self.text("value") if number is None else str(number)

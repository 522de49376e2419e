"""The one error that samewise shows to people."""

from collections.abc import Sequence


class SamewiseError(Exception):
    """Bad input or usage: where it is, why it is wrong, and what to do about it."""

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        pointer: str | None = None,
        fix: str | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.pointer = pointer
        self.fix = fix
        self.others: list[SamewiseError] = []
        """Further faults that the same run found."""

    @staticmethod
    def of_all(errors: "Sequence[SamewiseError]") -> "SamewiseError":
        """The first error, with the other distinct ones attached so that all are printed."""
        first, *others = {str(error): error for error in errors}.values()
        first.others = others
        return first

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        pointer = "" if self.pointer is None else f"at #{self.pointer}"
        text = ": ".join(part for part in (place, pointer, self.cause) if part)
        text = f"{text}\n  fix: {self.fix}" if self.fix else text
        return "\nerror: ".join([text, *map(str, self.others)])

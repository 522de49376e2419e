"""Keeps the errors of one refusal within its bounds."""

from .values import ValidationError, Violation, pointer

# @helper MAX_ERRORS
MAX_ERRORS = 100


# @helper MAX_PATH_BYTES
MAX_PATH_BYTES = 1024 * 1024


# @helper Findings
class Findings:
    """The errors so far. The first is kept whatever its size."""

    __slots__ = ("depth", "found", "max_errors", "room", "seen", "truncated")

    def __init__(self, max_errors: int, depth: int = 16) -> None:
        self.max_errors, self.truncated = max_errors, False
        self.depth = depth
        """How many unions within each other may yet be explained."""
        self.room = max_errors, MAX_PATH_BYTES
        """How many more errors, causes counted, and how many more bytes of paths."""
        self.found: dict[tuple[str, str, str, str], Violation] = {}
        self.seen: set[tuple[object, object]] = set()

    def add(self, path: str, fault: Violation) -> bool:
        """Records a fault whose paths start at `path`. True means that it is time to stop."""
        key = path, fault.keyword, fault.message, fault.id
        if not self.truncated and key not in self.found:
            kept, room = _fitted(path, [fault], self.room, not self.found)
            if kept:
                self.found[key] = kept[0]
            self.room, self.truncated = room, min(room) < 0
        return self.truncated

    def refusal(self) -> ValidationError:
        return ValidationError(self.found.values(), self.truncated)


# @helper _fitted
def _fitted(
    start: str, faults: list[Violation], room: tuple[int, int], is_first: bool = False
) -> tuple[list[Violation], tuple[int, int]]:
    """The faults that fit, beneath `start`. The room is negative if any is left out."""
    kept = []
    for fault in faults:
        path = start + fault.path
        room = room[0] - 1, room[1] - len(path.encode())
        if is_first:
            room = max(room[0], 0), max(room[1], 0)
        if min(room) < 0:
            break
        causes, room = _fitted(start, fault.causes, room)
        kept.append(Violation(path, fault.keyword, fault.message, fault.id, causes))
    return kept, room


# @helper Report
class Report:
    """A place in a document, and the errors so far. Few places need their path spelled."""

    __slots__ = ("_outer", "_step", "findings")

    def __init__(self, findings: Findings) -> None:
        self._outer: Report | None = None
        self._step: str | int = ""
        self.findings = findings

    def at(self, step: str | int) -> "Report":
        inner = object.__new__(Report)
        inner._outer, inner._step, inner.findings = self, step, self.findings
        return inner

    @property
    def path(self) -> str:
        steps, place = [], self
        while place._outer is not None:
            steps.append(pointer("", place._step))
            place = place._outer
        if steps:
            self._step, self._outer = "".join([str(place._step), *steps[::-1]]), None
        return str(self._step)

    def add(self, fault: Violation) -> bool:
        return self.findings.truncated or self.findings.add(self.path, fault)

"""What holding a service, or a recording of one, to its API has found."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["conforms", "departs", "inconclusive"]


@dataclass(frozen=True, slots=True)
class Finding:
    """One way in which one exchange departs from the contract. Equal findings have one cause."""

    operation: str
    """Such as `GET /pets/{id}`. For a request that has no operation, its method and path."""
    kind: str
    """A stable id, such as `undeclared-status` or `invalid-response`."""
    status: int | None
    """That of the response, where the fault is the response's."""
    pointer: str = ""
    """Where the fault lies in the call or response, with `*` for an index: `/body/items/*/id`."""
    keyword: str = ""
    sentence: str = ""
    """Says what is wrong to someone who has not read the contract. It quotes no value."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """One exchange in which a finding was made. Nothing in it is a credential."""

    label: str
    """Which exchange it was: a case's name, or a place in a recording."""
    request_line: str
    detail: str = ""
    """The value at fault, in brief."""
    curl: str = ""
    """A command that sends the request again, where we were the sender."""


@dataclass(frozen=True, slots=True)
class Place:
    """An operation and a status in which a fault was seen, and in how many exchanges."""

    operation: str
    status: int | None
    count: int


@dataclass(frozen=True, slots=True)
class Cause:
    """A fault, how often it was seen in any operation, and the first few exchanges that show it."""

    finding: Finding
    """The first that was made of it."""
    count: int
    sightings: tuple[Sighting, ...]
    places: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Coverage:
    """How far the exchanges went in one operation."""

    operation: str
    passed: int
    failed: int
    untested: int
    seen: tuple[str, ...]
    """The declared statuses that some response fell under, such as `200` and `default`."""
    unseen: tuple[str, ...]
    is_reached: bool
    """Whether a request of it was answered with a success."""
    reason: str = ""
    """Why it was not reached, where that is known."""


@dataclass(frozen=True, slots=True)
class TrafficReport:
    """Everything that one run found, and all that it left unchecked."""

    subject: str
    """The service's URL or the recording's name, without credentials."""
    causes: tuple[Cause, ...]
    coverage: tuple[Coverage, ...]
    """One for each operation of the API, in the document's order."""
    left_out: tuple[tuple[str, int], ...] = ()
    """Each reason for which exchanges were not judged, or not in full, with their number."""
    notes: tuple[str, ...] = ()
    verb: Literal["conform", "validate"] = "conform"
    unrouted: int = 0
    """The number of exchanges that failed because they belong to no operation."""

    @property
    def passed(self) -> int:
        return sum(each.passed for each in self.coverage)

    @property
    def failed(self) -> int:
        return self.unrouted + sum(each.failed for each in self.coverage)

    @property
    def untested(self) -> int:
        return sum(each.untested for each in self.coverage)

    @property
    def judged(self) -> int:
        """The number of exchanges that were judged, in full or in part."""
        return self.passed + self.failed + self.untested

    @property
    def has_faults(self) -> bool:
        return bool(self.causes)

    @property
    def verdict(self) -> Verdict:
        """A service that we probed, and that never answered with a success, has shown nothing."""
        if self.causes:
            return "departs"
        is_reached = self.verb == "validate" or any(each.is_reached for each in self.coverage)
        return "conforms" if self.passed and is_reached else "inconclusive"

    @property
    def ok(self) -> bool:
        return self.verdict == "conforms"

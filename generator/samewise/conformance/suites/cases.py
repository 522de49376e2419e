"""A case: one document, and what every port of its contract must make of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from samewise.conformance.suites.http_cases import HttpCase, show
from samewise.oracle.expectations import Accepted, Expectation, Refused
from samewise.oracle.text import printable

Probe = tuple[str | None, bytes]
"""An entry, or None for the root, and a document for it."""

DERIVED_GROUPS = ("examples", "rules", "keywords", "members", "keys", "numbers", "text")
"""The groups of derived cases, in order. An entry's name may come first: `Pet: members`."""
HTTP_GROUP = "http"
"""The group of derived HTTP cases. An operation's name may come first."""


@dataclass(frozen=True, slots=True)
class Outdated:
    """Marks a case whose stored result is no longer the right one."""

    why: str
    renewal: str
    """The command that writes the suite file afresh."""
    can_run: bool = True
    """False if the case starts at the root, and the contract has no root."""


@dataclass(frozen=True, slots=True)
class Case:
    """A document for a contract, and the expected result."""

    suite: str
    """The suite file's name, or the contract's for a derived case."""
    group: str
    description: str
    contract: str
    document: bytes
    expected: Expectation
    problem: str | None = None
    """Why a written case cannot be trusted: it contradicts the oracle, or its schema is broken."""
    entry: str | None = None
    """The entry that the document is validated against, or None for the root."""
    outdated: Outdated | None = None
    http: HttpCase | None = None
    """Set for a case of `send` and `receive`, whose `document` and `expected` only sum it up."""

    @staticmethod
    def of_http(suite: str, group: str, description: str, contract: str, http: HttpCase) -> "Case":
        shown = show(http.message) if http.message else ""
        document = http.call or shown.encode(errors="backslashreplace")
        verdict = Expectation(Refused(None) if http.refusal else Accepted(None))
        return Case(
            *(suite, group, description, contract, document, verdict),
            entry=http.operation,
            http=http,
        )

    @property
    def probe(self) -> Probe:
        """The case's input: its entry and its document."""
        return self.entry, self.document

    @property
    def name(self) -> str:
        return printable(f"{self.suite}/{self.group}/{self.description}")


def with_unique_names(cases: Iterable[Case]) -> list[Case]:
    """`cases`, with a number after each description that would repeat a name."""
    taken: Counter[str] = Counter()
    unique = []
    for case in cases:
        while taken[case.name]:
            taken[case.name] += 1
            case = replace(case, description=f"{case.description} ({taken[case.name]})")
        taken[case.name] += 1
        unique.append(case)
    return unique

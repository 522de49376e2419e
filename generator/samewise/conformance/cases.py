"""A case: one document, and what every port of its contract must make of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

from samewise.conformance.text import printable
from samewise.schema.json import Json

Errors: TypeAlias = tuple[tuple[str, str], ...]
"""Pairs of (path, keyword), sorted, each once."""


@dataclass(frozen=True, slots=True)
class Accepted:
    output: Json
    """The document after a round trip."""


@dataclass(frozen=True, slots=True)
class Refused:
    errors: Errors | None
    """None where only the refusal is known."""


@dataclass(frozen=True, slots=True)
class Decided:
    decision: Json
    """As the protocol spells it: a case and its output, or an error code."""


@dataclass(frozen=True, slots=True)
class Expectation:
    roundtrip: Accepted | Refused
    decide: Decided | Refused | None = None
    """None where the contract has no decision, or its result is not determined."""


@dataclass(frozen=True, slots=True)
class Case:
    suite: str
    """The suite file's name, or the contract's for a derived case."""
    group: str
    description: str
    contract: str
    document: bytes
    expected: Expectation
    problem: str | None = None
    """Why a written case cannot be trusted: it contradicts the oracle, or its schema is broken."""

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

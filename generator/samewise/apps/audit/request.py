"""What the user asks of an audit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from samewise.apps.tables.cells import Mark


@dataclass(frozen=True, slots=True)
class Request:
    """The options of one audit."""

    renamed: Mapping[str, str] = field(default_factory=dict)
    """The file's name for a column, by our name. An empty name leaves the column out."""
    signal: str | None = None
    """A column to read in place of the confidence, on any scale."""
    levels: tuple[str, ...] = ()
    escalate_when: Literal["below", "above"] = "below"
    threshold: str | None = None
    verifier_threshold: float | None = None
    empty_signal: Literal["escalate", "drop"] | None = None
    labels: Path | None = None
    policy: Mapping[str, object] | None = None
    """Overrides for each row's policy in a replay, or None for no replay."""
    cost_ratio: float | None = None
    miss_cost: float | None = None
    decimal: Mark | None = None
    date_format: str | None = None
    max_levels: int = 50

"""Prints warnings, so that a great many do not bury the result."""

import sys
from collections.abc import Sequence

_MOST_SHOWN = 50
TOLD: set[str] = set()
"""What `warn_once` has printed in this run."""


def escaped(line: str) -> str:
    """The line with each character that a terminal would obey written as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)


def warn(warnings: Sequence[str], *, every: bool = False, hint: str = "") -> None:
    """A schema's text may hold anything, and a terminal would obey it."""
    shown = warnings if every or len(warnings) <= _MOST_SHOWN + 1 else warnings[:_MOST_SHOWN]
    for warning in shown:
        text = "\n".join(map(escaped, warning.split("\n")))
        print(f"warning: {text}", file=sys.stderr)
    if len(shown) < len(warnings):
        print(f"warning: and {len(warnings) - len(shown):,} more{hint}", file=sys.stderr)


def warn_once(warnings: Sequence[str]) -> None:
    """Prints each warning only the first time in a run, for a verb that reads a file twice."""
    warn([warning for warning in warnings if warning not in TOLD])
    TOLD.update(warnings)

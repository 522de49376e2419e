"""The lists of variants that several operations have.

The lists of scalars follow from the IR's own, so a new scalar needs a spelling in every target.
"""

from typing import Literal, get_args

from samewise.ir.checks import Comparison
from samewise.ir.shapes import NATIVES, ScalarName

SCALARS: tuple[ScalarName, ...] = get_args(ScalarName)
DOCUMENT_SCALARS: tuple[ScalarName, ...] = tuple(
    name for name in SCALARS if name not in ("timestamp", "duration")
)
"""The scalars that a document can hold. The others exist only inside rules."""
RULE_SCALARS: tuple[ScalarName, ...] = tuple(
    name for name in SCALARS if name not in ("null", "rounded", "integer", "uint64", *NATIVES)
)
"""The scalars that a rule's operators work on. The others are converted to these first."""

Leaf = ScalarName | Literal["any"]
LEAVES: tuple[Leaf, ...] = ("any", *DOCUMENT_SCALARS)
"""What the runtime reads and writes itself: the scalars, and a JsonValue."""

COMPARISONS: tuple[Comparison, ...] = get_args(Comparison)

Holding = Literal["direct", "optional", "maybe"]
"""How a field holds its value. A `direct` one always has it. An `optional` one may be absent.
A `maybe` one may be absent or null, and keeps the two apart."""
HOLDINGS: tuple[Holding, ...] = get_args(Holding)
ABSENCES: tuple[Holding, ...] = ("optional", "maybe")

Lack = Holding | Literal["null"]
"""Why a place may have no value: it is a field that may be absent, or it may be null."""
LACKS: tuple[Lack, ...] = (*ABSENCES, "null")

CONTAINERS = ("list", "map")
BRACKETS = ("object", "array")
CERTAINTIES = ("sure", "fallible")
"""Whether a rule, or a part of one, can fail."""

"""The strategies that Rust composes. Importing this checks its table of spellings."""

from samewise.emit.checks.members import VisitingChecks
from samewise.emit.strategies import Strategies
from samewise.plan.planner import Planner
from samewise.targets.rust.language import Rust
from samewise.targets.rust.strategies.models import (
    CoercingCodec,
    LocalsReader,
    SliceWriter,
    VariantPatterns,
)
from samewise.targets.rust.strategies.rules import PropagatedErrors, RustValues
from samewise.targets.rust.strategies.source import ClampedTables, RustTape

STRATEGIES = Strategies(
    language=Rust,
    source=RustTape,
    planner=Planner,
    checks=VisitingChecks,
    patterns=ClampedTables,
    reader=LocalsReader,
    writer=SliceWriter,
    codec=CoercingCodec,
    variants=VariantPatterns,
    values=RustValues,
    errors=PropagatedErrors,
)

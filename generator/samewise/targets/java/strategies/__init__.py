"""The strategies that Java composes. Importing this checks its table of spellings."""

from samewise.emit.checks.members import VisitingChecks
from samewise.emit.codec import ThreePartCodec
from samewise.emit.rules.errors import ThrownErrors
from samewise.emit.strategies import Strategies
from samewise.plan.planner import Planner
from samewise.targets.java.language import Java
from samewise.targets.java.strategies.models import BuilderReader, JavaWriter, SealedVariants
from samewise.targets.java.strategies.source import JavaTape, PackedTables
from samewise.targets.java.strategies.values import JavaValues

STRATEGIES = Strategies(
    language=Java,
    source=JavaTape,
    planner=Planner,
    checks=VisitingChecks,
    patterns=PackedTables,
    reader=BuilderReader,
    writer=JavaWriter,
    codec=ThreePartCodec,
    variants=SealedVariants,
    values=JavaValues,
    errors=ThrownErrors,
)

"""The strategies that Go composes. Importing this checks its table of spellings."""

from samewise.emit.checks.members import VisitingChecks
from samewise.emit.codec import ThreePartCodec
from samewise.emit.strategies import Strategies
from samewise.emit.variants import VariantTests
from samewise.plan.planner import Planner
from samewise.targets.go.language import Go
from samewise.targets.go.strategies.errors import ReturnedErrors
from samewise.targets.go.strategies.patterns import TablesOrRegexp
from samewise.targets.go.strategies.reader import FillingReader
from samewise.targets.go.strategies.source import GoTape
from samewise.targets.go.strategies.values import GoValues
from samewise.targets.go.strategies.writer import TextWriter

STRATEGIES = Strategies(
    language=Go,
    source=GoTape,
    planner=Planner,
    checks=VisitingChecks,
    patterns=TablesOrRegexp,
    reader=FillingReader,
    writer=TextWriter,
    codec=ThreePartCodec,
    variants=VariantTests,
    values=GoValues,
    errors=ReturnedErrors,
)

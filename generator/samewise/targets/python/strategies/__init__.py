"""The strategies that Python composes. Importing this checks its table of spellings."""

from samewise.emit.strategies import Strategies
from samewise.emit.variants import VariantTests
from samewise.targets.python.language import Python
from samewise.targets.python.strategies.inlining import InliningChecks
from samewise.targets.python.strategies.planner import FusedPlanner
from samewise.targets.python.strategies.records import LookupReader
from samewise.targets.python.strategies.rules import PythonValues, RaisedErrors
from samewise.targets.python.strategies.source import DictTree, ReEngine
from samewise.targets.python.strategies.writer import DictWriter, TableCodec

STRATEGIES = Strategies(
    language=Python,
    source=DictTree,
    planner=FusedPlanner,
    checks=InliningChecks,
    patterns=ReEngine,
    reader=LookupReader,
    writer=DictWriter,
    codec=TableCodec,
    variants=VariantTests,
    values=PythonValues,
    errors=RaisedErrors,
)

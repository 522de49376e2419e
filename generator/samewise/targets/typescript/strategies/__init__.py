"""The strategies that TypeScript composes. Importing this checks its table of spellings."""

from samewise.emit.rules.errors import ThrownErrors
from samewise.emit.strategies import Strategies
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.strategies.reader import (
    InPlaceCodec,
    InPlacePlanner,
    InPlaceReader,
)
from samewise.targets.typescript.strategies.source import (
    FetchingOrVisiting,
    ObjectTree,
    RegExpEngine,
)
from samewise.targets.typescript.strategies.values import BigintValues

STRATEGIES = Strategies(
    language=TypeScript,
    source=ObjectTree,
    planner=InPlacePlanner,
    checks=FetchingOrVisiting,
    patterns=RegExpEngine,
    reader=InPlaceReader,
    writer=None,
    codec=InPlaceCodec,
    variants=None,
    values=BigintValues,
    errors=ThrownErrors,
)

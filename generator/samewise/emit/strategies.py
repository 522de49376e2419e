"""The strategies that a target is composed of, which decide the operations that it must spell."""

from dataclasses import dataclass

from samewise.code.operations import OperationGroup
from samewise.code.spelling import check_table
from samewise.emit.checks.emitter import CheckEmitter
from samewise.emit.codec import CodecMaker
from samewise.emit.language import Language
from samewise.emit.patterns import PatternEngine
from samewise.emit.read.reader import ReaderEmitter
from samewise.emit.rules.errors import ErrorModel
from samewise.emit.rules.values import RuleValues
from samewise.emit.sources.source import InputSource
from samewise.emit.variants import VariantAccess
from samewise.emit.write.writer import WriterEmitter
from samewise.plan.planner import Planner


@dataclass(frozen=True, kw_only=True)
class Strategies:
    """One class for each job. Making this holds the language's table to their operations."""

    language: type[Language]
    """Its names, literals and type system."""
    source: type[InputSource]
    """Where input comes from: a tree of values, or a tape of tokens."""
    planner: type[Planner]
    """When input is checked: before it is read, or while it is."""
    checks: type[CheckEmitter]
    """How a check goes over an object's members."""
    patterns: type[PatternEngine]
    """What runs a pattern."""
    reader: type[ReaderEmitter]
    """How a model is built."""
    writer: type[WriterEmitter] | None
    """How a model is written; None if the runtime can write any model as it is."""
    codec: type[CodecMaker]
    """What a codec is made of."""
    variants: type[VariantAccess] | None
    """How a union's model is taken apart; None if no code has to."""
    values: type[RuleValues]
    """How a rule converts, compares and makes its values."""
    errors: type[ErrorModel]
    """How a rule fails."""

    def __post_init__(self) -> None:
        check_table(self.language.__name__, self.language.SPELLINGS, self.operation_groups())

    def operation_groups(self) -> list[type[OperationGroup]]:
        """The groups that the strategies, and the classes that they extend, list in OPERATIONS."""
        classes = (base for strategy in vars(self).values() if strategy for base in strategy.mro())
        return [*dict.fromkeys(g for each in classes for g in vars(each).get("OPERATIONS", ()))]

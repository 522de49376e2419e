"""The error models: how a rule that fails gets out of its function."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from samewise.code import nodes as ir
from samewise.code.catalogue.strategies import ThrownOps
from samewise.code.catalogue.variants import Lack
from samewise.code.nodes import Block, Expr, Symbol
from samewise.code.operations import Groups
from samewise.code.passes.flatten import Flattener
from samewise.emit.language import Language
from samewise.ir import shapes as s


@dataclass(frozen=True, slots=True)
class Unwrapping:
    """A place that may have no value, where a rule needs one."""

    place: Expr
    lack: Lack
    shape: s.Shape
    """Of the value that is wanted."""
    detail: str
    """For the error: the member's key, or an error code."""
    name: str
    """What to call the value, if it needs a temporary."""
    owner: s.TypeId | None = None
    """The record, if the place is one of its fields."""
    is_vouched: bool = False
    """Whether a test on the way here has shown that the value is there."""
    is_narrowed: bool = False
    """Whether a type checker has followed that test, and so knows it too."""


class ErrorModel(ABC):
    """Makes the error edges of rules, and writes them out as the language needs."""

    def __init__(self, lang: Language) -> None:
        self.lang = lang

    @abstractmethod
    def unwrap(self, wanted: Unwrapping) -> Expr:
        """The value that a place holds, with an error edge if it may hold none."""

    @abstractmethod
    def function_body(
        self, body: Block, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> Block:
        """The body of a rule's function, as statements that the language has."""


class ThrownErrors(ErrorModel):
    """An operation that fails throws, so an error edge needs no code."""

    OPERATIONS: ClassVar[Groups] = (ThrownOps,)

    def unwrap(self, wanted: Unwrapping) -> Expr:
        lang, place = self.lang, wanted.place
        if wanted.is_narrowed:
            return lang.op(ThrownOps.KNOWN_VALUE[wanted.lack], place)
        call = lang.op(ThrownOps.NEED[wanted.lack], place, wanted.detail, lang.type(wanted.shape))
        return call if wanted.is_vouched else ir.Try(call, wanted.name)

    def function_body(
        self, body: Block, temporary: Callable[[str], Symbol], returns: Expr, *, fallible: bool
    ) -> Block:
        return Flattener(temporary, self.lang.type(s.BOOLEAN)).body(body)

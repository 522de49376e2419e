"""Holds a target's table of spellings to the catalogue, and makes operations from it."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto

from samewise.code import nodes as ir
from samewise.code.forms import FormParser, holes_in
from samewise.code.nodes import Expr, Form
from samewise.code.operations import CatalogueEntry, CodeOperation, Family, OperationGroup


class Unspelled(Enum):
    """What a table says of an operation for which it has no text."""

    BY_PASS = auto()
    """One of the target's passes replaces it, and sees all its operands."""
    BY_OPERATORS = auto()
    """For `RuleOps.ORDER`: the language's own `<` and `>` order this scalar."""
    NEVER_ASKED = auto()
    """The target's strategies never ask for this variant. It is an error if one does."""


Spelling = str | tuple[str, ...] | Unspelled
"""Code with holes for the operands. A tuple is conditions of which one must hold."""
Spellings = Mapping[CatalogueEntry, Spelling | Mapping[str, Spelling]]
"""A target's table. A Family has a mapping by variant, whose key may list several: "list map"."""

_NO_OPERAND = ir.Literal("")


class SpellingError(Exception):
    """A target's table does not match the operations of its strategies."""


def spelled(table: Spellings) -> Iterator[tuple[CodeOperation, Spelling]]:
    """Each operation and variant that the table lists, with its spelling."""
    for entry, given in table.items():
        if isinstance(entry, Family) and isinstance(given, Mapping):
            for variants, spelling in given.items():
                for variant in variants.split():
                    if variant not in entry.variants:
                        raise SpellingError(f"{entry} has no variant {variant!r}")
                    yield entry[variant], spelling
        elif isinstance(entry, CodeOperation) and not isinstance(given, Mapping):
            yield entry, given
        else:
            needed = "a spelling for each variant" if isinstance(entry, Family) else "one spelling"
            raise SpellingError(f"{entry} takes {needed}")


def texts_of(spelling: Spelling) -> tuple[str, ...]:
    """The pieces of code in a spelling: none, one, or one for each condition."""
    if isinstance(spelling, Unspelled):
        return ()
    return (spelling,) if isinstance(spelling, str) else spelling


def check_table(owner: str, table: Spellings, groups: Iterable[type[OperationGroup]]) -> None:
    """Raises SpellingError unless the table spells exactly the groups' operations, once each."""
    needed = dict.fromkeys(op for group in groups for entry in group.entries() for op in entry)
    seen: set[CodeOperation] = set()
    faults = []
    for operation, spelling in spelled(table):
        if operation not in needed:
            faults.append(f"spells {operation}, which none of its strategies uses")
        if operation in seen:
            faults.append(f"spells {operation} twice")
        seen.add(operation)
        for index, part in (hole for text in texts_of(spelling) for hole in holes_in(text)):
            if index >= len(operation.operands):
                operands = ", ".join(operation.operands) or "none"
                hole = f"{{{index}{part}}}"
                faults.append(f"spells {operation} with {hole}, but its operands are: {operands}")
    faults += (f"has no spelling for {op}: {op.meaning}" for op in needed if op not in seen)
    if faults:
        raise SpellingError("\n".join(f"{owner} {fault}" for fault in faults))


class Speller:
    """Makes the operations of one language. Each spelling is parsed when it is first used."""

    def __init__(self, table: Spellings, parser: FormParser) -> None:
        self.spellings = dict(spelled(table))
        self.forms = functools.cache(self._forms)
        # Variants that have one and the same text share a Form, so that their operations are equal.
        self._parse, self._parse_shared = parser.parse, functools.cache(parser.parse)

    def _forms(self, operation: CodeOperation) -> tuple[Form, ...]:
        spelling = self.spellings[operation]
        if spelling is Unspelled.BY_PASS:
            return (Form(operation.entry, (), ir.Level.ATOM, (), pending=operation),)
        if isinstance(spelling, Unspelled):
            raise SpellingError(f"{operation} was asked for, but is marked {spelling.name}")
        parse = self._parse_shared if isinstance(spelling, str) else self._parse
        entry, negatable = operation.entry, operation.negatable
        return tuple(parse(entry, text, negatable=negatable) for text in texts_of(spelling))

    def apply(self, operation: CodeOperation, operands: tuple[Expr, ...]) -> Expr:
        """The operation on these operands, less those that its spelling leaves out."""
        surplus = len(operands) - len(operation.operands)
        if surplus < -1 if operation.is_variadic else surplus:
            raise TypeError(f"{operation} takes {operation.operands}, not {len(operands)} operands")
        forms = self.forms(operation)
        if len(forms) == 1:
            return _applied(forms[0], operands)
        return ir.some(_applied(form, operands) for form in forms)


def _applied(form: Form, operands: tuple[Expr, ...]) -> Expr:
    shown = _shown(form, len(operands))
    if isinstance(shown, int):
        return operands[shown]
    if not all(shown):
        operands = tuple(
            x if kept else _NO_OPERAND for x, kept in zip(operands, shown, strict=True)
        )
    return ir.Op(form, operands)


@functools.cache
def _shown(form: Form, count: int) -> int | tuple[bool, ...]:
    """Which operands the form spells; or the one operand that is all of it."""
    holes = [piece for piece in form.pieces if isinstance(piece, ir.Hole)]
    if len(form.pieces) == len(holes) == 1 and not holes[0].part:
        return holes[0].index
    rest = 0 if form.pending else min((h.index for h in holes if h.part == "*"), default=count)
    return tuple(i >= rest or any(hole.index == i for hole in holes) for i in range(count))

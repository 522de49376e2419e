"""Small checks of an object as one condition, because a Python call costs more than they do."""

import functools
from collections.abc import Iterable, Sequence

from samewise.ir import checks as c
from samewise.ir.checks import Assertion, CheckId, Kind
from samewise.ir.contract import Contract
from samewise.targets.checking import CheckWriter
from samewise.targets.conditions import holds
from samewise.targets.printer import Cond, Spelling, Spot
from samewise.targets.text import quoted

_MAX_LENGTH = 160
_MAX_DEPTH = 4


class InliningCheckWriter(CheckWriter):
    def __init__(self, contract: Contract, lang: Spelling) -> None:
        super().__init__(contract, lang)
        self._check = functools.cache(self._inline)

    def passes(self, check: CheckId, var: str, known: Kind = c.ANYTHING) -> Cond:
        inline = self._check(check, var, 0) if known == Kind.OBJECT else None
        return inline or super().passes(check, var, known)

    def condition(self, check: CheckId, var: str, known: Kind) -> Cond:
        inline = self._check(check, var, 0) if known == Kind.OBJECT else None
        return inline or super().condition(check, var, known)

    def all_hold(self, assertions: Sequence[Assertion], var: str, known: Kind) -> Cond:
        """Whether a value of these kinds passes, with nothing reported."""
        if known == Kind.OBJECT and (inline := self._assertions(assertions, var, 0)):
            return inline
        known = known if known in (Kind.OBJECT, Kind.ARRAY, Kind.STRING) else c.ANYTHING
        function = self.function_for(assertions, "constraints", known=known)
        return self.lang.call(function, Spot(var), report=False)

    def _inline(self, check: CheckId, var: str, depth: int) -> Cond | None:
        if depth > _MAX_DEPTH or check in self.contract.memoized:
            return None
        return self._assertions(self.facts.flatten([check], Kind.OBJECT), var, depth + 1)

    def _assertions(self, assertions: Sequence[Assertion], var: str, depth: int) -> Cond | None:
        present = [
            key
            for a in assertions
            if isinstance(a, c.Required) and a.when is None
            for key in a.keys
        ]
        conds = [self.lang.has(var, key) for key in present]
        rest = (self._assertion(a, var, depth, present) for a in assertions)
        found = _short(rest)
        return None if found is None else self.lang.every(conds + found)

    def _assertion(
        self, assertion: Assertion, var: str, depth: int, present: Sequence[str]
    ) -> Cond | None:
        lang = self.lang
        match assertion:
            case c.Required(_, _, None):
                return lang.every([])
            case c.Required() | c.Size() | c.Type() | c.Never():
                return holds(lang, assertion, var, Kind.OBJECT)
            case c.Members(named, (), None):
                found = _short(self._tag(var, key, check, present) for key, check in named)
                return None if found is None else lang.every(found)
            case c.Not(check):
                inner = self._check(check, var, depth)
                return inner and ~inner
            case c.Choice("anyOf", checks):
                found = _short(self._check(check, var, depth) for check in checks)
                return None if found is None else lang.some(found)
            case _:
                return None

    def _tag(self, var: str, key: str, check: CheckId, present: Sequence[str]) -> Cond | None:
        """For a member that must be one of some strings, and no more."""
        assertions = self.facts.flatten([check], Kind.STRING)
        if self.facts.kinds(check) != Kind.STRING or len(assertions) != 1:
            return None
        if not isinstance(listed := assertions[0], c.Among):
            return None
        strings = [value.json for value in listed.values if isinstance(value.json, str)]
        among = self.lang.is_string_among(f"{var}[{quoted(key)}]", strings, known=False)
        return among if key in present else self.lang.some([~self.lang.has(var, key), among])


def _short(conds: Iterable[Cond | None]) -> list[Cond] | None:
    """The conditions, if there is one for everything and together they fit on a line."""
    found: list[Cond] = []
    for cond in conds:
        if cond is None or sum(len(each.yes) for each in (*found, cond)) > _MAX_LENGTH:
            return None
        found.append(cond)
    return found

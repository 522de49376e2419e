"""Gives each type a check of its own, for the libraries that decode by type and not by entry."""

from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.checks import ALWAYS, CheckId, Kind
from samewise.ir.facts import any_of
from samewise.lower.checks.formats import asserted_format
from samewise.lower.shapes.shaper import Shaper


class TypeChecks:
    """What holds of a type wherever it is used. A place may ask for more."""

    def __init__(self, shaper: Shaper) -> None:
        self.shaper, self.table = shaper, shaper.reducer.table

    def of(self, type_id: s.TypeId) -> CheckId:
        """The check that every value of the type passes."""
        draft, body = self.shaper.drafts[type_id], self.shaper.containers.body(type_id)
        kinds = self._kinds(s.Named(type_id))
        if draft.shared and isinstance(body, s.Union):
            # Several places have it, so only its arms can say what it takes.
            check = self._check(c.Never())
            for arm in reversed(body.arms):
                taken = self._check(c.Type(arm.kinds), *([c.All(arm.guard)] if arm.guard else []))
                check = self._check(c.If(taken, self._shape(arm.shape), check))
            is_kind = self._check(c.Type(kinds))
            return self._check(c.If(is_kind, check, is_kind))
        if len(draft.tops) == 1 and self.shaper.facts.kinds(draft.tops[0]) in kinds:
            return draft.tops[0]
        like = draft.tops[-1] if draft.tops else ALWAYS
        return self.table.derive((c.Type(kinds), c.All(draft.tops)), like)

    def _check(self, *assertions: c.Assertion) -> CheckId:
        return self.table.derive(assertions, ALWAYS)

    def _shape(self, shape: s.Shape) -> CheckId:
        is_kind = c.Type(self._kinds(shape))
        match shape:
            case s.Named(type_id):
                return self.of(type_id)
            case s.Const(value):
                return self._check(c.Among("const", (value,)))
            case s.ListOf(item):
                return self._check(is_kind, c.Items((), self._shape(item), "items"))
            case s.MapOf(item, key):
                keys = [c.Keys(self._shape(key))] if key else []
                return self._check(is_kind, c.Members((), (), self._shape(item)), *keys)
            case s.Nullable(item):
                return self._check(c.If(self._shape(s.NULL), ALWAYS, self._shape(item)))
            case s.Scalar(name) if name in s.NATIVES:
                checked = asserted_format(name.removesuffix("-text"), Kind.STRING)
                return self._check(is_kind, *checked)
            case _:
                return self._check(is_kind)

    def _kinds(self, shape: s.Shape) -> Kind:
        match self.shaper.containers.body(shape.id) if isinstance(shape, s.Named) else shape:
            case s.AnyValue(kinds):
                return kinds
            case (s.Scalar() as base) | s.Const(_, base) | s.Enum(base):
                return base.kinds
            case s.ListOf() | s.Tuple():
                return Kind.ARRAY
            case s.Nullable(item):
                return self._kinds(item) | Kind.NULL
            case s.Alias(item):
                return self._kinds(item)
            case s.Union(arms):
                return any_of(arm.kinds for arm in arms)
            case _:
                return Kind.OBJECT

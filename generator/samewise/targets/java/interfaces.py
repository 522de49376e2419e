"""Finds what records have in common: a union's accessors, and the interface of an allOf parent."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from samewise.code.declarations import StructDeclaration, TypeDeclaration, UnionDeclaration
from samewise.code.nodes import TypeNode
from samewise.ir import shapes as s
from samewise.support.graphs import reachable


@dataclass(frozen=True, slots=True)
class Accessor:
    """The method for one component of a record."""

    name: str
    type: TypeNode
    type_text: str
    """Types that differ in the IR may be one in Java, as two kinds of integer are."""
    member: s.Field | None
    """None for the extras."""
    docs: tuple[s.Doc, ...] = ()
    """What each of the records that have it says of it."""

    @property
    def signature(self) -> object:
        """Is equal for two that one method of an interface can stand for."""
        return self.name, self.type_text, self.member and self.member.key


class Interfaces:
    """The interfaces of one package's records."""

    def __init__(self, types: Iterable[TypeDeclaration], show: Callable[[TypeNode], str]) -> None:
        self._show = show
        self._types = {declared.id: declared for declared in types}
        self._heirs: dict[s.TypeId, list[s.TypeId]] = {}
        for declared in self._types.values():
            bases = [] if declared.imported else self._bases(declared.id)
            for base in reachable(bases, self._bases):
                self._heirs.setdefault(base, []).append(declared.id)
        self._taken = {declared.name.casefold() for declared in self._types.values()}
        self.parents = {
            base: self.free_name(f"{self._types[base].name}Like")
            for base in sorted(self._heirs)
            if self.of_parent(base)
        }
        """The name of the interface for each record that others extend."""

    def is_free(self, name: str) -> bool:
        """Whether no type has this name, in any letter case."""
        return name.casefold() not in self._taken

    def free_name(self, name: str) -> str:
        """Takes the name for a new type, with a suffix if that is needed."""
        while not self.is_free(name):
            name += "_"
        self._taken.add(name.casefold())
        return name

    def implemented_by(self, record: s.TypeId) -> list[str]:
        """A parent has its own interface, which extends those of its own parents."""
        return [self.parents[record]] if record in self.parents else self.inherited_by(record)

    def inherited_by(self, record: s.TypeId) -> list[str]:
        found = (name for base in self._bases(record) for name in self.implemented_by(base))
        return [*dict.fromkeys(found)]

    def of_parent(self, parent: s.TypeId) -> list[Accessor]:
        """The parent's accessors, less those whose type one of its heirs narrows."""
        return _common([self._own(each) for each in (parent, *self._heirs[parent])])

    def of_union(self, union: s.TypeId) -> list[Accessor]:
        """The accessors that every variant has, those of a nested union included."""
        found: Iterable[s.Shape] = reachable([s.Named(union)], self._variants)
        leaves = [each for each in found if not self._variants(each)]
        return _common([self._own(x.id) if isinstance(x, s.Named) else [] for x in leaves])

    def _variants(self, shape: s.Shape) -> list[s.Shape]:
        declared = self._types[shape.id] if isinstance(shape, s.Named) else None
        return (
            [v.shape for v in declared.variants] if isinstance(declared, UnionDeclaration) else []
        )

    def _bases(self, type_id: s.TypeId) -> list[s.TypeId]:
        declared = self._types[type_id]
        return list(declared.bases) if isinstance(declared, StructDeclaration) else []

    def _own(self, type_id: s.TypeId) -> list[Accessor]:
        struct = self._types[type_id]
        if not (isinstance(struct, StructDeclaration) and struct.is_record):
            return []
        found = [
            Accessor(field.name, field.type, self._show(field.type), field.member)
            for field in struct.fields
        ]
        if extras := struct.extras:
            found.append(Accessor(extras.name, extras.type, self._show(extras.type), None))
        return found


def _common(records: Sequence[list[Accessor]]) -> list[Accessor]:
    tables = [{accessor.signature: accessor.member for accessor in own} for own in records]
    return [
        replace(each, docs=tuple(m.doc for table in tables if (m := table[each.signature])))
        for first in records[:1]
        for each in first
        if all(each.signature in table for table in tables)
    ]

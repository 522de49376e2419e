"""Pairs each part of the old schema with the part of the new one that holds the same values."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from samewise.diff.schema_view import Schemas, SchemaView, stated
from samewise.diff.versions import Version
from samewise.ir.checks import Kind

_WITHOUT_KEYS = ("additionalProperties", "unevaluatedProperties", "propertyNames", "contains")
_MOST_SCORED = 10_000
"""With more pairs of changed branches than this, they are simply paired in order."""


@dataclass(frozen=True, slots=True)
class Use:
    """How a schema's documents are used: which version writes them, and in what format."""

    old_writes: bool
    unwritten: str
    """The keyword that marks the members which the writer leaves out, if there is one."""
    is_typed: bool
    """Whether both versions have generated types, whose width and invariants are compared."""
    fills_defaults: bool
    is_xml: bool


@dataclass(frozen=True, slots=True)
class Position:
    """One value of a document, with its schemas in each version."""

    old: Schemas
    new: Schemas
    use: Use
    name: str = "the document"
    """What a message calls the value."""
    xml_names: tuple[str | None, str | None] = None, None
    """The value's XML element name in each version, unless its schema gives one."""
    groups: int = 0
    """How many levels from here down only group an operation's parameters."""


class Alignment:
    """Pairs the subschemas of two versions, each read strictly."""

    def __init__(self, old: Version, new: Version, classes: list[int]) -> None:
        self.old, self.new, self._classes = old, new, classes

    def classes(self, version: Version, schemas: Schemas) -> frozenset[int]:
        """The schemas' equivalence classes, which are equal if they have the same structure."""
        checks = map(version.outline.check, schemas)
        return frozenset(self._classes[check + version.offset] for check in checks)

    def variants(self, at: Position) -> list[Position]:
        """Splits a position into one for each pair of corresponding union branches."""
        olds, news = self.old.outline.variants(at.old), self.new.outline.variants(at.new)
        pairs = [(olds[0], news[0])] if len(olds) == len(news) == 1 else self._match(at, olds, news)
        return [
            replace(at, old=old, new=new)
            for old, new in pairs
            if self.old.outline.kinds(old) & self.new.outline.kinds(new) & ~Kind.NULL
        ]

    def _match(
        self, at: Position, olds: list[Schemas], news: list[Schemas]
    ) -> list[tuple[Schemas, Schemas]]:
        def identity(version: Version, parts: Schemas) -> object:
            own = parts[len(version.outline.parts(at.old if version is self.old else at.new)) :]
            return self.classes(version, own), str(stated(parts, "format"))

        waiting: dict[object, list[Schemas]] = {}
        for new in news:
            waiting.setdefault(identity(self.new, new), []).append(new)
        pairs, left = [], []
        for old in olds:
            if equal := waiting.get(identity(self.old, old)):
                pairs.append((old, equal.pop(0)))
            else:
                left.append(old)
        right = [new for equal in waiting.values() for new in equal]
        if len(left) * len(right) > _MOST_SCORED:
            return [*pairs, *zip(left, right, strict=False)]
        for old, new in self._ranked(left, right):
            if old in left and new in right:
                pairs.append((old, new))
                left.remove(old)
                right.remove(new)
        # A written scalar that has no branch of its own is read by the one that is most like it.
        for parts in left if at.use.old_writes else right:
            outline = (self.old if at.use.old_writes else self.new).outline
            if not outline.members(parts):
                ends = ([parts], news) if at.use.old_writes else (olds, [parts])
                pairs += self._ranked(*ends)[:1]
        return pairs

    def _ranked(self, olds: list[Schemas], news: list[Schemas]) -> list[tuple[Schemas, Schemas]]:
        """The pairs that one value could belong to, most alike first."""
        scored = [(self._likeness(old, new), (old, new)) for old in olds for new in news]
        return [pair for score, pair in sorted(scored, key=lambda x: x[0], reverse=True) if score]

    def _likeness(self, old: Schemas, new: Schemas) -> tuple[float, ...]:
        """A score for how alike two branches are, or an empty tuple if no value fits both."""
        first, second = self.old.outline, self.new.outline
        before, after = _tags(first, old), _tags(second, new)
        shared = [bool(before[key] & after[key]) for key in before.keys() & after.keys()]
        if not (first.kinds(old) & second.kinds(new) and all(shared)):
            return ()
        keys = first.members(old).keys(), second.members(new).keys()
        return (
            len(shared),
            len(keys[0] & keys[1]) / (len(keys[0] | keys[1]) or 1),
            stated(old, "format") == stated(new, "format"),
            stated(new, "format") is None or stated(old, "format") is None,
            len({part.origin for part in old} & {part.origin for part in new}),
        )

    def below(self, at: Position) -> Iterator[Position]:
        """The positions of the members and items that the writer may write at `at`."""
        first, second = self.old.outline, self.new.outline
        inner = replace(at, xml_names=(None, None), groups=max(at.groups - 1, 0))
        before, after = first.members(at.old), second.members(at.new)
        others = [
            o.under(p, "additionalProperties") for o, p in ((first, at.old), (second, at.new))
        ]
        for key in before | after:
            old, new = before.get(key, others[0]), after.get(key, others[1])
            written = first.parts(old) if at.use.old_writes else second.parts(new)
            is_declared = key in (before if at.use.old_writes else after)
            is_written = is_declared or any(part.keywords for part in written)
            if old and new and is_written and stated(written, at.use.unwritten) is not True:
                yield Position(old, new, at.use, f'"{key}"', (key, key), inner.groups)
        for keyword in _WITHOUT_KEYS:
            old, new = first.under(at.old, keyword), second.under(at.new, keyword)
            if old and new:
                yield replace(inner, old=old, new=new, name=_within(at.name))
        patterns = dict(second.keyed(at.new, "patternProperties"))
        for pattern, node in first.keyed(at.old, "patternProperties"):
            if pattern in patterns:
                yield replace(inner, old=(node,), new=(patterns[pattern],), name=_within(at.name))
        length = max(first.tuple_length(at.old), second.tuple_length(at.new))
        for index in (*range(length), None):
            if (old := first.item(at.old, index)) and (new := second.item(at.new, index)):
                yield replace(at, old=old, new=new, name=_within(at.name), groups=0)


def _tags(outline: SchemaView, parts: Schemas) -> dict[str, frozenset[str]]:
    """The required members that hold one of a few strings."""
    checks = [outline.check(part) for part in parts]
    required = outline.facts.required_of(checks)
    return {key: tags for key, tags in outline.facts.tags_of(checks).items() if key in required}


def _within(name: str) -> str:
    return name if name.startswith("a value in ") else f"a value in {name}"

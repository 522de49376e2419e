"""The shapes: the types a person would write. One may admit more than its checks, never less."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, assert_never

from samewise.ir.checks import ANYTHING, KINDS, Assertion, CheckId, Kind, Value
from samewise.support.json import INT64_MAX, INT64_MIN, SAFE_MAX, UINT64_MAX

TypeId = int
NativeName = Literal["date-time", "date", "uuid", "byte", "decimal-text"]
ScalarName = Literal[
    "null", "boolean", "string", "number", "rounded", "decimal", "integer", "int64", "uint64",
    NativeName, "timestamp", "duration",
]  # fmt: skip
"""The last two are held only by rules. A duration is a count of nanoseconds."""
NATIVES: tuple[NativeName, ...] = ("date-time", "date", "uuid", "byte", "decimal-text")
"""Strings that a language holds in a type of its own."""
DOUBLES: tuple[ScalarName, ...] = ("number", "rounded")
"""Both are the language's double. A `number` refuses a large literal that it would change, and a
`rounded` one rounds any."""
INTEGERS: tuple[ScalarName, ...] = ("integer", "int64", "uint64")
INTEGER_RANGES: Mapping[ScalarName, tuple[int, int]] = {
    "integer": (-SAFE_MAX, SAFE_MAX),
    "int64": (INT64_MIN, INT64_MAX),
    "uint64": (0, UINT64_MAX),
}
"""The least and the greatest value that each kind of integer field holds."""


@dataclass(frozen=True, slots=True)
class AnyValue:
    """A JsonValue. As a union's fallback it holds only some kinds."""

    kinds: Kind = ANYTHING


@dataclass(frozen=True, slots=True)
class Scalar:
    """A null, boolean, string or number. An `integer` holds ±(2^53-1)."""

    name: ScalarName

    @property
    def kinds(self) -> Kind:
        if self.name in (*DOUBLES, "decimal"):
            return KINDS["number"]
        return Kind.INTEGER if self.name in INTEGERS else KINDS.get(self.name, Kind.STRING)


@dataclass(frozen=True, slots=True)
class Const:
    """A scalar with one value, such as the tag `"card"`."""

    value: Value
    base: Scalar


@dataclass(frozen=True, slots=True)
class ListOf:
    """An array whose items all have one shape."""

    item: Shape


@dataclass(frozen=True, slots=True)
class MapOf:
    """An object whose members all have one shape."""

    item: Shape
    key: Named | None = None
    """The enum that lists its keys."""


@dataclass(frozen=True, slots=True)
class Nullable:
    """Null, or the item."""

    item: Shape


@dataclass(frozen=True, slots=True)
class Named:
    """A reference to one of the Contract's types."""

    id: TypeId


Shape = AnyValue | Scalar | Const | ListOf | MapOf | Nullable | Named

ANY = AnyValue()
NULL, BOOLEAN, STRING = Scalar("null"), Scalar("boolean"), Scalar("string")
NUMBER, INTEGER, INT64 = Scalar("number"), Scalar("integer"), Scalar("int64")
ROUNDED, DECIMAL, DECIMAL_TEXT = Scalar("rounded"), Scalar("decimal"), Scalar("decimal-text")
_VARIANT_NAMES = {"boolean": "Bool", "integer": "Int", "rounded": "Number", "byte": "Bytes"}


@dataclass(frozen=True, slots=True)
class Doc:
    """What the schema says to people: its description, and whether it is deprecated."""

    text: str = ""
    deprecated: bool = False


@dataclass(frozen=True, slots=True)
class Field:
    """A record's member, or a tuple's position."""

    key: str
    shape: Shape
    required: bool
    checks: tuple[CheckId, ...] = ()
    """What the record's own assertions apply to this member."""
    doc: Doc = Doc()
    name: str | None = None
    """The `x-name`, where the key is not to name it."""
    default: Value | None = None
    fills: bool = False
    """Whether the default is valid and finite, so that it can be written into a model."""
    guard: CheckId | None = None
    """For a member that only some branches declare: one that fails this stays among the extras."""
    is_unknown_tag: bool = False
    """Whether it is the tag of a union's Unknown variant, and so none of the known ones."""
    is_secret: bool = False
    """Whether it is `writeOnly` or a password, or holds such values, and so is never printed."""


@dataclass(frozen=True, slots=True)
class Record:
    """An object with declared members: a dataclass, struct or interface."""

    fields: tuple[Field, ...]
    extras: Shape | None
    """The shape of undeclared members; None if there can be none."""
    assertions: tuple[Assertion, ...]
    """What holds of every object that is read as this record."""
    withheld: tuple[str, ...] = ()
    """The `writeOnly` members of a response. They are checked, but never kept and never written."""
    has_secret_extras: bool = False
    """Whether its undeclared members are never printed."""


@dataclass(frozen=True, slots=True)
class Tuple:
    """An array with a shape for each position."""

    fields: tuple[Field, ...]
    extras: Shape | None
    """The shape of the items after the last field; None if there can be none."""


@dataclass(frozen=True, slots=True)
class Enum:
    """A list of strings, or of numbers."""

    base: Scalar
    values: tuple[tuple[Value, Doc], ...]
    labels: tuple[tuple[Value, str], ...] = ()
    """The names that the schema gives to its values."""
    is_open: bool = False
    """Whether it holds any other string too."""


@dataclass(frozen=True, slots=True)
class BranchClaim:
    """The keys that a branch of an `anyOf` declares, for an object that passes these checks."""

    checks: tuple[CheckId, ...]
    keys: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Rivals:
    """The claims by which a branch of one `anyOf` can win an object from an earlier branch."""

    claims: tuple[BranchClaim, ...]
    common: frozenset[str]
    """The keys that are in every claim of every branch involved."""


@dataclass(frozen=True, slots=True)
class Contest:
    """An object takes a branch only if no rival that it passes declares more of its members."""

    own: tuple[BranchClaim, ...]
    rivals: Rivals


@dataclass(frozen=True, slots=True)
class Arm:
    """One way into a union. A value that has passed its checks takes the first arm that it fits."""

    shape: Shape
    kinds: Kind
    guard: tuple[CheckId, ...] = ()
    tag: tuple[str, tuple[str, ...]] | None = None
    contests: tuple[Contest, ...] = ()

    @property
    def is_guarded(self) -> bool:
        """Whether it takes more than the value's kind and tag to tell that the value fits."""
        return bool(self.guard or self.contests)


@dataclass(frozen=True, slots=True)
class Union:
    """One of several shapes."""

    arms: tuple[Arm, ...]
    inline: bool
    """Whether it is better spelled out than named, in a language that can."""

    @property
    def variants(self) -> tuple[Shape, ...]:
        """The distinct shapes of its arms. Several arms may lead to one variant."""
        return tuple(dict.fromkeys(arm.shape for arm in self.arms))


@dataclass(frozen=True, slots=True)
class Alias:
    """A name for another shape: `Sku` for a string."""

    item: Shape


Body = Record | Tuple | Enum | Union | Alias


@dataclass(frozen=True, slots=True)
class Import:
    """A type as the package that declares it knows it."""

    package: str
    reference: str
    """How the language names that package from this one."""
    name: str
    has_lax_tag: bool = False
    """Whether a union of that package knows it by a tag that its own schema does not fix."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a type's schema is written."""

    file: Path
    places: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Definition:
    """A named type."""

    name: str
    body: Body
    doc: Doc
    check: CheckId
    """What a value must pass to be read as this type, wherever it stands."""
    bases: tuple[TypeId, ...] = ()
    """The records that it extends. It has all their fields, some perhaps narrower."""
    origin: Origin | None = None
    """Where its schema is written; None if it is named for what it holds, and has no one place."""
    imported: Import | None = None
    """The package that declares it, if that is another. Its name here is then only an alias."""
    is_secret: bool = False
    """Whether it is never printed. A record is so only if it is marked as a whole."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A root, a definition or an operation's body: a type that has a codec of its own."""

    name: str
    shape: Shape
    check: CheckId
    doc: Doc
    type: TypeId | None
    """The definition that bears its name. With none, the name is a synonym for the shape."""


def admits_null(shape: Shape) -> bool:
    return isinstance(shape, Nullable) or shape in (ANY, NULL)


def is_open_enum(body: Body | None) -> bool:
    return isinstance(body, Enum) and body.is_open


def native_name(shape: Shape) -> NativeName | None:
    """The format that the shape holds in a type of the language's own, if it is one."""
    return next((name for name in NATIVES if shape == Scalar(name)), None)


def unrounded(shape: Shape) -> Shape:
    """The shape with `number` for `rounded`. The two are read differently, but are one type."""
    if isinstance(shape, ListOf | MapOf | Nullable):
        return replace(shape, item=unrounded(shape.item))
    return NUMBER if shape == ROUNDED else shape


def body_of(types: Mapping[TypeId, Definition], shape: Shape) -> Body | None:
    """The definition that the shape names; None if it is not a named type."""
    return types[shape.id].body if isinstance(shape, Named) else None


def record_of(types: Mapping[TypeId, Definition], type_id: TypeId) -> Record:
    record = types[type_id].body
    assert isinstance(record, Record)
    return record


def own_fields(record: Record, bases: list[Record]) -> list[Field]:
    """The fields that a record has to declare, given what it inherits."""

    def typed(field: Field) -> tuple[object, ...]:
        return field.shape, field.required, field.is_unknown_tag

    inherited: dict[str, set[tuple[object, ...]]] = {}
    for field in (field for base in bases for field in base.fields):
        inherited.setdefault(field.key, set()).add(typed(field))
    return [field for field in record.fields if inherited.get(field.key) != {typed(field)}]


def inner_shapes(part: Shape | Body) -> tuple[Shape, ...]:
    """The shapes directly inside a shape or a definition."""
    match part:
        case MapOf(item, Named() as key):
            return item, key
        case ListOf(item) | MapOf(item) | Nullable(item) | Alias(item):
            return (item,)
        case Record(fields, extras) | Tuple(fields, extras):
            return (*(field.shape for field in fields), *([extras] if extras else []))
        case Union():
            return part.variants
        case AnyValue() | Scalar() | Const() | Named() | Enum():
            return ()
        case _:
            assert_never(part)


_LEAVES = (Scalar, Named, AnyValue, Const)


def leaves(part: Shape | Body) -> list[Shape]:
    """The scalars, JsonValues and named types that a shape or body is built from."""
    if isinstance(part, _LEAVES):
        return [part]
    found: list[Shape] = []
    for inner in inner_shapes(part):
        found += (inner,) if isinstance(inner, _LEAVES) else leaves(inner)
    return found


def mentions(part: Shape | Body) -> list[TypeId]:
    """The named types that a shape or definition uses, without looking inside those."""
    return [leaf.id for leaf in leaves(part) if isinstance(leaf, Named)]


def variant_name(shape: Shape, name_of: Callable[[TypeId], str]) -> str:
    """What to call a shape where it is one variant among others."""
    match shape:
        case Named(type_id):
            return name_of(type_id)
        case Scalar(name) | Const(_, Scalar(name)):
            return _VARIANT_NAMES.get(name, name.title().replace("-", ""))
        case ListOf(item) | MapOf(item):
            inner = "" if isinstance(item, AnyValue) else variant_name(item, name_of)
            return inner + ("List" if isinstance(shape, ListOf) else "Map")
        case Nullable(item):
            return variant_name(item, name_of)
        case _:
            return "Other"

"""Works out the methods that each type has for encoding/json, fmt and slog."""

from dataclasses import dataclass

from samewise.emit.codec import codec_symbol
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.targets.assembly import Assembly
from samewise.targets.go.language import Go
from samewise.targets.go.secrets import holders_of_secrets, stray_secrets
from samewise.targets.go.synonyms import is_defined


@dataclass(frozen=True, slots=True)
class Part:
    """Where a type is in its entry, which may also admit null or other kinds of value."""

    whole: str
    """The entry's type. `v` points to one."""
    absent: tuple[str, ...]
    """The tests for an entry that holds something else."""
    pointer: str


@dataclass(frozen=True, slots=True)
class Masking:
    """How a type that holds a secret prints itself."""

    is_secret: bool
    fields: tuple[str, ...]
    """The fields to mask."""
    hidden_keys: tuple[str, ...]
    """The keys to leave out of its extras, as literals."""
    methods: tuple[str, ...]
    """Those of Format and LogValue that it has."""


@dataclass(frozen=True, slots=True)
class Methods:
    """What the template needs to write one type's methods."""

    name: str
    codec: str
    writer: str | None = None
    """None for a synonym, which its codec writes."""
    part: Part | None = None
    beneath: str | None = None
    """The slice or map that a synonym's codec takes."""
    text: str | None = None
    """`string` or `number`, if it is read from text as that kind of JSON value."""
    masking: Masking | None = None


def methods_of(lang: Go, package: Assembly) -> list[Methods]:
    """The methods of every type that the package declares."""
    show, entries = package.codec.printer.text, lang.contract.entries
    borne, holders = {entry.type: entry for entry in entries}, holders_of_secrets(lang.types)
    found = []
    for type_id, definition in lang.types.items():
        if definition.imported:
            continue
        own, entry = s.Named(type_id), borne.get(type_id)
        if entry:
            whole, check, codec = entry.shape, entry.check, show(codec_symbol(lang, entry))
        else:
            whole, check = own, definition.check
            codec = show(package.emitter.codec_maker.value(definition.name, own, check))
        # A slice or map that may be null is its own nullable type, and its nil is that null.
        is_whole = show(lang.type(whole)) == definition.name
        found.append(
            Methods(
                definition.name,
                codec,
                show(package.emitter.writer(whole if is_whole else own)),
                None if is_whole else _part(lang, show(lang.type(whole)), whole, own),
                text=_text(definition.body, lang.contract.checks[check]),
                masking=_masking(lang, package, type_id) if type_id in holders else None,
            )
        )
    for entry in filter(is_defined, entries):
        codec = show(codec_symbol(lang, entry))
        found.append(Methods(entry.name, codec, beneath=show(lang.type(entry.shape))))
    return found


def _text(body: s.Body, check: c.Check) -> str | None:
    """encoding/json checks a map's key only if the key's type has UnmarshalText."""
    match body:
        case s.Enum(scalar) | s.Alias(s.Scalar() as scalar) | s.Alias(s.Const(_, scalar)):
            pass
        case _:
            return None
    if scalar == s.STRING:
        return "string"
    if scalar.name in ("int64", "uint64") and all(map(_is_width, check.assertions)):
        return None  # encoding/json's own reading of such a key is right.
    return "number" if scalar.name in s.INTEGERS else None


def _is_width(assertion: c.Assertion) -> bool:
    return isinstance(assertion, c.Type) or (
        isinstance(assertion, c.Bound) and assertion.keyword == "range"
    )


def _part(lang: Go, whole_type: str, whole: s.Shape, own: s.Named) -> Part:
    inner = whole.item if isinstance(whole, s.Nullable) else whole
    if inner == own or not isinstance(inner, s.Named):
        return Part(whole_type, (), "*v")
    absent = () if inner == whole else ("*v == nil",)
    field = f"{'(*v)' if absent else 'v'}.{lang.names.variants(inner.id)[own]}"
    if lang.nullable_storage(own) == "pointer":
        return Part(whole_type, absent, field)
    return Part(whole_type, (*absent, f"{field} == nil"), f"&{field}")


def _masking(lang: Go, package: Assembly, type_id: s.TypeId) -> Masking:
    is_secret, names = lang.types[type_id].is_secret, lang.names
    # A type that is defined from a struct has its fields, and none of its methods.
    if isinstance(beneath := lang.beneath_aliases(s.Named(type_id)), s.Named):
        type_id, is_secret = beneath.id, is_secret or lang.types[beneath.id].is_secret
    body = lang.types[type_id].body
    fields, keys, taken = list[str](), tuple[str, ...](), set[str]()
    if isinstance(body, s.Record | s.Tuple):
        taken = set(names.fields(type_id).values())
        fields = [names.fields(type_id)[field.key] for field in body.fields if field.is_secret]
    elif isinstance(body, s.Union):
        taken = set(names.variants(type_id).values())
    elif not is_secret:
        taken = {"Format"}  # fmt asks each item of a slice or map.
    if isinstance(body, s.Record) and body.extras:
        fields += [names.extras(type_id)] * body.has_secret_extras
        keys = (*body.withheld, *stray_secrets(body))
    literals = tuple(package.codec.printer.text(lang.literal(key)) for key in keys)
    methods = tuple(name for name in ("Format", "LogValue") if name not in taken)
    return Masking(is_secret, tuple(fields), literals, methods)

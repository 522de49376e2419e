"""Turns a broker's records into the messages of a channel, and back. It does no I/O."""

import functools
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeAlias, TypeVar

from .codec import Codec
from .values import ValidationError, Violation

M = TypeVar("M")
Pairs: TypeAlias = list[tuple[str, bytes]]
Headers: TypeAlias = (
    Mapping[str, str | bytes | None] | Iterable[tuple[str, str | bytes | None]] | None
)
"""Headers as a broker's client gives them. One whose value is None is absent."""

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|[\[\]{},:]', re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_SPACE = " \t\r\n"


@dataclass(frozen=True, slots=True)
class Record:
    """A message as a broker's client takes it."""

    headers: Pairs
    value: bytes | None
    key: bytes | None = None
    content_type: str = ""
    """Empty where the contract names none. It is not among the headers."""


def _refusal(path: str, keyword: str, message: str) -> ValidationError:
    return ValidationError([Violation(path, keyword, message)])


def _step(name: str) -> str:
    return "/" + name.replace("~", "~0").replace("/", "~1")


def _moved(path: str, errors: list[Violation]) -> list[Violation]:
    return [
        replace(e, path=path + e.path, causes=_moved(path, e.causes)) for e in errors
    ]


def _at(path: str, call: Callable[[Any], Any], argument: object) -> Any:
    """Calls a codec, whose errors then start at the path."""
    try:
        return call(argument)
    except ValidationError as error:
        raise ValidationError(_moved(path, error.errors), error.truncated) from None


def _split(text: str) -> list[str]:
    """The keys and values of an object, or the items of an array, as they are spelled.

    There are none unless the first bracket closes at the end. A codec judges the rest.
    """
    pieces, depth, start = [], 0, 1
    for token in _TOKEN.finditer(text):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth == 0 or (depth == 1 and mark in ",:"):
            pieces.append(text[start : token.start()].strip(_SPACE))
            start = token.end()
        if depth == 0:
            return pieces if start == len(text) else []
    return []


def _members(text: str) -> Iterable[tuple[str, str]]:
    pieces = _split(text) if text.startswith("{") else []
    return zip(pieces[::2], pieces[1::2], strict=False)


def _string(literal: str) -> str | None:
    try:
        return str(json.loads(literal)) if literal.startswith('"') else None
    except ValueError:
        return None


def _to_json(path: str, data: bytes, kinds: str) -> str:
    """Text as the JSON that it spells, if that is of these kinds, or else as a string."""
    try:
        text = str(data, "utf-8")
    except UnicodeError:
        raise _refusal(path, "syntax", "is not valid UTF-8") from None
    bare = text.strip(_SPACE)
    is_spelled = (
        ("boolean" in kinds and text in ("true", "false"))
        or ("number" in kinds and _NUMBER.fullmatch(text))
        or ("array" in kinds and bare.startswith("[") and _split(bare))
        or ("object" in kinds and bare.startswith("{") and _split(bare))
    )
    return text if is_spelled else json.dumps(text)


def _to_text(literal: str) -> bytes:
    text = _string(literal)
    return _to_bytes(literal if text is None else text)


def _to_bytes(value: str | bytes) -> bytes:
    if isinstance(value, str):
        return value.encode("utf-8", "surrogatepass")
    return value if type(value) is bytes else memoryview(value).tobytes()


def _is_text(data: bytes) -> bool:
    return str(data, "utf-8", "ignore").encode() == data


def _pairs(headers: Headers) -> Pairs:
    given = headers.items() if isinstance(headers, Mapping) else headers or ()
    return [(name, _to_bytes(value)) for name, value in given if value is not None]


def _strings_in(data: bytes) -> Mapping[str, object]:
    """The members of what may be an object. Only those that are strings have their values."""
    text = str(data, "utf-8-sig", "replace").strip(_SPACE)
    try:
        return dict(json.loads(text)) if text.startswith("{") else {}
    except (ValueError, RecursionError):
        # Every language finds the same members in text that is not quite JSON.
        pairs = ((_string(name), _string(value)) for name, value in _members(text))
        return {name: value for name, value in pairs if name is not None}


@dataclass(frozen=True, slots=True)
class Part:
    """A payload, a key or a parameter that a codec judges."""

    codec: Codec[Any]
    kinds: str | None = None
    """What its text may spell besides a string. None if it is JSON."""

    def read(self, path: str, data: bytes) -> Any:
        text = data if self.kinds is None else _to_json(path, data, self.kinds)
        return _at(path, self.codec.decode, text)

    def write(self, path: str, model: object) -> bytes:
        text = _at(path, self.codec.encode, model)
        if self.kinds is not None and text == "null":
            raise _refusal(path, "type", "is null, which text cannot hold")
        return _to_bytes(text) if self.kinds is None else _to_text(text)


def _read_key(part: Part | None, key: bytes | None) -> Any:
    return part.read("/key", key) if part and key is not None else key


def _write_key(part: Part | None, key: Any) -> bytes | None:
    if key is None:
        return None
    return part.write("/key", key) if part else _to_bytes(key)


@dataclass(frozen=True, slots=True)
class HeaderSet:
    """The headers of a message, with what the text of each may spell."""

    codec: Codec[Any]
    declared: Mapping[str, str]
    rest: str = ""

    def read(self, headers: Pairs) -> tuple[Any, tuple[tuple[str, bytes], ...]]:
        """The model, and the headers that it cannot hold."""
        last = {name: index for index, (name, _) in enumerate(headers)}
        members, others = [], []
        for index, (name, data) in enumerate(headers):
            if last[name] == index and (name in self.declared or _is_text(data)):
                kinds = self.declared.get(name, self.rest)
                literal = _to_json(f"/headers{_step(name)}", data, kinds)
                members.append(f"{json.dumps(name)}:{literal}")
            else:
                others.append((name, data))
        text = "{" + ",".join(members) + "}"
        return _at("/headers", self.codec.decode, text), tuple(others)

    def write(self, model: object) -> Pairs:
        members = _members(_at("/headers", self.codec.encode, model))
        return [(json.loads(name), _to_text(x)) for name, x in members if x != "null"]


@dataclass(frozen=True, slots=True, eq=False)
class Variant(Generic[M]):
    """One message of a channel. A part that is None stays bytes."""

    make: Callable[..., M]
    name: str
    content_type: str
    payload: Part | None = None
    key: Part | None = None
    headers: HeaderSet | None = None
    payload_tags: Sequence[str] = ()
    header_tags: Sequence[str] = ()
    names: Sequence[str] = ()
    """Members and headers that it declares, where tags may leave several messages."""
    is_bare: bool = False
    """Whether it declares no payload."""

    def read(self, record: Record) -> M:
        value, key = record.value or b"", record.key
        fields = {
            "payload": self.payload.read("/payload", value) if self.payload else value
        }
        if self.headers:
            fields["headers"], fields["other_headers"] = self.headers.read(
                record.headers
            )
        else:
            fields["other_headers"] = tuple(record.headers)
        if key is not None:
            fields["key"] = _read_key(self.key, key)
        return self.make(**fields)

    def write(self, message: Any) -> Record:
        value, key = message.payload, getattr(message, "key", None)
        value = (
            self.payload.write("/payload", value) if self.payload else _to_bytes(value)
        )
        headers = _pairs(message.other_headers)
        headers += self.headers.write(message.headers) if self.headers else []
        return Record(headers, value, _write_key(self.key, key), self.content_type)


def _likeliest_first(
    variants: Sequence[Variant[M]], record: Record
) -> Sequence[Variant[M]]:
    """The message that declares most of the record comes first."""
    if len(variants) < 2:
        return variants
    present = {*_strings_in(record.value or b""), *dict(record.headers)}
    return sorted(variants, key=lambda each: -len(present.intersection(each.names)))


def _distance(error: ValidationError) -> int:
    """A wrong payload is further off than wrong headers, and a wrong constant than a detail."""
    far = (
        e.keyword == "const" or (e.keyword, e.path) == ("type", "/payload")
        for e in error.errors
    )
    is_of_payload = error.errors[0].path.startswith("/payload")
    return 1_000_000 * is_of_payload + 1000 * sum(far) + len(error.errors)


@dataclass(slots=True)
class _Choice(Generic[M]):
    """The messages that a record's tags leave."""

    variants: Sequence[Variant[M]]
    is_named: bool = False
    unknown: tuple[str, str] | None = None
    """The path and the value of a tag that names no message."""

    def narrow(
        self, path: str, tag: str, tags: Callable[[Variant[M]], Sequence[str]]
    ) -> None:
        if named := [each for each in self.variants if tag in tags(each)]:
            self.variants, self.is_named, self.unknown = named, True, None
        elif not self.is_named:
            self.variants = [each for each in self.variants if not tags(each)]
            self.unknown = self.unknown or (path, tag)


@dataclass(frozen=True)
class Table(Generic[M]):
    """The messages of one channel, and how they are told apart."""

    variants: Sequence[Variant[M]]
    payload_tag: str = ""
    header_tag: str = ""
    tombstone: Callable[..., M] | None = None
    tombstone_key: Part | None = None
    unknown: Callable[..., M] | None = None

    def decode(self, headers: Headers, value: bytes | None, key: bytes | None) -> M:
        value = None if value is None else _to_bytes(value)
        record = Record(_pairs(headers), value, None if key is None else _to_bytes(key))
        choice = self._choose(record)
        is_bare = choice.is_named and choice.variants[0].is_bare
        if value is None and self.tombstone and not is_bare:
            own = _read_key(self.tombstone_key, record.key)
            return self.tombstone(key=own, other_headers=tuple(record.headers))
        misses = []
        for variant in _likeliest_first(choice.variants, record):
            try:
                return variant.read(record)
            except ValidationError as error:
                misses.append((variant.name, error))
        if choice.unknown and self.unknown:
            make = functools.partial(self.unknown, tag=choice.unknown[1])
            return Variant(make, "", "").read(record)
        if len(misses) == 1 and not choice.unknown:
            raise misses[0][1]
        raise _none_holds(choice, misses)

    def encode(self, message: M) -> Record:
        for variant in self.variants:
            if type(message) is variant.make:
                record = variant.write(message)
                variant.read(record)
                if variant in self._choose(record).variants:
                    return record
                raise _refusal("", "oneOf", "would not be read as this message")
        return self._encode_raw(message)

    def _encode_raw(self, message: Any) -> Record:
        if type(message) not in (self.tombstone, self.unknown):
            raise TypeError(
                f"{type(message).__qualname__} is no message of this channel"
            )
        headers, key = _pairs(message.other_headers), getattr(message, "key", None)
        if type(message) is self.tombstone:
            return Record(headers, None, _write_key(self.tombstone_key, key))
        record = Record(headers, _to_bytes(message.payload), _write_key(None, key))
        if not self._choose(record).unknown:
            raise _refusal("", "oneOf", "would not be read as this message")
        return record

    def _choose(self, record: Record) -> _Choice[M]:
        choice, value = _Choice(self.variants), record.value or b""
        if self.payload_tag:
            if isinstance(tag := _strings_in(value).get(self.payload_tag), str):
                path = f"/payload{_step(self.payload_tag)}"
                choice.narrow(path, tag, lambda each: each.payload_tags)
            if choice.unknown:
                self._refuse_malformed(record)
        if self.header_tag:
            data = dict(record.headers).get(self.header_tag)
            if data is not None and _is_text(data):
                path = f"/headers{_step(self.header_tag)}"
                choice.narrow(path, data.decode(), lambda each: each.header_tags)
        if value and not choice.is_named and len(self.variants) > 1:
            choice.variants = [each for each in choice.variants if not each.is_bare]
        return choice

    def _refuse_malformed(self, record: Record) -> None:
        """What is not JSON is no unknown message. Any codec can tell."""
        try:
            next(each for each in self.variants if each.payload_tags).read(record)
        except ValidationError as error:
            first = error.errors[0]
            if first.path == "/payload" and first.keyword in ("syntax", "limit"):
                raise


def _none_holds(
    choice: _Choice[M], misses: list[tuple[str, ValidationError]]
) -> ValidationError:
    if choice.unknown:
        return _refusal(
            choice.unknown[0], "enum", "names none of the channel's messages"
        )
    message = "is none of the channel's messages"
    if not misses:
        return _refusal("", "oneOf", message)
    name, error = min(misses, key=lambda miss: _distance(miss[1]))
    head = Violation("", "oneOf", f"{message}; the nearest is {name}")
    return ValidationError([head, *error.errors], error.truncated)


# @helper parameter
def parameter(
    name: str,
    value: str,
    forbidden: str,
    choices: Sequence[str] = (),
    schema: Part | None = None,
) -> str:
    """Returns the value, if an address can hold it."""
    if choices:
        if value not in choices:
            raise _refusal(_step(name), "enum", f"must be one of {', '.join(choices)}")
    elif value in ("", ".", ".."):
        raise _refusal(_step(name), "address", "must not be empty, . or ..")
    elif any(mark < " " or mark == "\x7f" or mark in forbidden for mark in value):
        message = f'must not hold a control character or any of "{forbidden}"'
        raise _refusal(_step(name), "address", message)
    if schema:
        schema.read(_step(name), _to_bytes(value))
    return value

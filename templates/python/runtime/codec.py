"""Takes a document through its stages: text, checks, integer width, invariants."""

import importlib
import json
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeAlias, TypeVar

from .findings import MAX_ERRORS, Findings, Report
from .frameworks import core_schema, json_schema
from .predicates import is_whole_float
from .report import STATE, Check
from .text import MAX_BYTES, parse, write
from .values import JsonValue, T, ValidationError, Violation


# @helper Mismatch
class Mismatch(Exception):
    """A reader met a fault. Only then is the document gone over for its errors."""


# @helper new
new = object.__new__


# @helper Flaws
class Flaws:
    """The faults of integer width or, while there are none, of invariants."""

    def __init__(self, max_errors: int) -> None:
        self.max_errors, self.of_width = max_errors, False
        self.noted: dict[tuple[int, Violation], object] = {}

    def note(self, v: object, fault: Violation) -> None:
        if fault.keyword == "range" and not self.of_width:
            self.of_width, self.noted = True, {}
        is_due = fault.keyword == "range" or not self.of_width
        if is_due and len(self.noted) <= max(self.max_errors, 1):
            self.noted[id(v), fault] = v

    def refusal(self, root: Any) -> ValidationError:
        """Finds the place of each fault in the document."""
        findings, faults = Findings(self.max_errors), dict[int, list[Violation]]()
        for identity, fault in self.noted:
            faults.setdefault(identity, []).append(fault)

        def visit(value: Any, place: Report) -> None:
            for fault in faults.pop(id(value), ()):
                place.add(fault)
            if faults and type(value) in (dict, list):
                inner = value.items() if type(value) is dict else enumerate(value)
                for step, x in inner:
                    visit(x, place.at(step))

        visit(root, Report(findings))
        return findings.refusal()


# @helper _with_own_identities
def _with_own_identities(v: Any) -> Any:
    """Python has one object for each small integer, and a new one for each float."""
    if type(v) is dict:
        return dict(zip(v, map(_with_own_identities, v.values()), strict=True))
    if type(v) is list:
        return list(map(_with_own_identities, v))
    return float(v) if type(v) is int and -(2**53) < v < 0 else v


# @helper flaw
def flaw(v: object, keyword: str, message: str, id: str = "") -> None:
    """Note a fault of width or an invariant. The value's identity tells its place."""
    flaws = getattr(STATE, "flaws", None)
    if flaws is None:
        raise Mismatch
    flaws.note(v, Violation("", keyword, message, id))


# @helper _whole
def _whole(v: Any) -> int:
    if type(v) is not int and not is_whole_float(v):
        raise Mismatch
    return int(v)


# @helper integer
def integer(v: Any) -> int:
    if abs(_whole(v)) >= 2**53:
        flaw(v, "range", "is beyond 2^53-1; give its schema format int64 to hold it")
    return int(v)


# @helper int64
def int64(v: Any) -> int:
    if not -(2**63) <= _whole(v) < 2**63:
        flaw(v, "range", "does not fit int64; use format uint64, or send a string")
    return int(v)


# @helper uint64
def uint64(v: Any) -> int:
    if not 0 <= _whole(v) < 2**64:
        flaw(v, "range", "does not fit uint64; use format int64, or send a string")
    return int(v)


# @helper read_tuple
def read_tuple(v: list[Any], *readers: Callable[[Any], object]) -> Any:
    """The last reader takes all the items that are left."""
    return tuple(readers[min(i, len(readers) - 1)](x) for i, x in enumerate(v))


# @helper K
K = TypeVar("K", bound=str)


# @helper with_keys
def with_keys(key_type: Callable[[str], K], members: Mapping[Any, T]) -> dict[K, T]:
    return {key_type(key): x for key, x in members.items()}


# @helper Fields
Fields: TypeAlias = Mapping[str, tuple[str, type | None, Callable[[Any], object]]]
"""By key: a field, the type whose values it takes as they are, and its reader."""


# @helper read_fields
def read_fields(m: object, v: dict[str, Any], fields: Fields) -> dict[str, Any]:
    """Fills a wide model from the few members that it has, and returns the rest."""
    others, members = {}, m.__dict__
    for key, x in v.items():
        if key in fields:
            name, plain, read = fields[key]
            members[name] = x if type(x) is plain else read(x)
        else:
            others[key] = x
    return others


# @helper Keys
Keys: TypeAlias = Mapping[str, tuple[str, object]]
"""By field: its key, and its value when absent."""


# @helper add_extras
def add_extras(members: dict[str, object], extras: Mapping[str, object]) -> None:
    """A field that is set wins over an extra with its key."""
    for key, x in extras.items():
        members.setdefault(key, x)


# @helper write_fields
def write_fields(
    m: object, keys: Keys, extras: Mapping[str, object] | None = None
) -> dict[str, object]:
    """The members of a wide model, from the few fields that were set."""
    found = ((keys[name], x) for name, x in vars(m).items() if name in keys)
    members = {key: x for (key, absent), x in found if x is not absent}
    if extras:
        add_extras(members, extras)
    return members


# @helper _WRITERS
_WRITERS: dict[type, Callable[[Any], object]] = {}
"""Of every package that has this runtime: one's model may extend another's."""


# @helper make_encoder
def make_encoder(writers: Mapping[type, Callable[[Any], object]]) -> json.JSONEncoder:
    _WRITERS.update(writers)

    def members(model: object) -> object:
        if (writer := _WRITERS.get(type(model))) is not None:
            return writer(model)
        for cls in type(model).__mro__:
            if cls in _WRITERS:
                return _WRITERS[cls](model)
        raise TypeError(f"{type(model).__name__} is neither JSON nor one of our models")

    return json.JSONEncoder(
        ensure_ascii=False,
        check_circular=False,
        allow_nan=False,
        separators=(",", ":"),
        default=members,
    )


# @helper Defaults
Defaults: TypeAlias = Mapping[
    type, Sequence[tuple[str, object, Callable[[Any], object], str]]
]
"""By class: a field, its value when absent, its reader, and its default as JSON."""


# @helper _fill
def _fill(model: Any, defaults: Defaults) -> None:
    for name, absent, read, text in defaults.get(type(model), ()):
        if getattr(model, name) is absent:
            setattr(model, name, read(parse(text)))
    inner = model.values() if type(model) is dict else model
    if hasattr(model, "__dataclass_fields__"):
        inner = [getattr(model, field.name) for field in fields(model)]
    elif type(model) not in (dict, list, tuple):
        return
    for value in inner:
        _fill(value, defaults)


# @helper afresh
def afresh(function: Callable[..., T], *arguments: Any) -> T:
    """Calls it again, on a new thread's empty stack.

    A document at the nesting limit can need more frames than Python allows one thread.
    """
    state, results, errors = dict(vars(STATE)), list[T](), list[BaseException]()

    def run() -> None:
        vars(STATE).update(state)
        try:
            results.append(function(*arguments))
        except BaseException as error:
            errors.append(error)

    _reserve(30)
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]
    return results[0]


# @helper _reserve
def _reserve(frames: int) -> None:
    """With too little stack to start a thread, a caller further up has to."""
    if frames:
        _reserve(frames - 1)


# @helper Tables
@dataclass(frozen=True, slots=True)
class Tables:
    """What the codecs of one package share."""

    name: str
    encoder: json.JSONEncoder
    defaults: Defaults
    parser: Callable[[str | bytes, int], Any] = parse
    writer: Callable[[json.JSONEncoder, object], str] = write

    def schemas(self) -> Mapping[str, str]:
        module = importlib.import_module("._json_schemas", self.name)
        schemas: Mapping[str, str] = module.SCHEMAS
        return schemas


# @helper Codec
@dataclass(frozen=True, slots=True, eq=False)
class Codec(Generic[T]):
    """Decodes, encodes and validates one type.

    For pydantic, `Annotated[T, codec]` is a T that this codec validates and writes.
    """

    _read: Callable[[Any], T]
    _check: Check
    _name: str
    _tables: Tables

    def decode(
        self,
        text: str | bytes,
        *,
        defaults: bool = False,
        max_bytes: int = MAX_BYTES,
        max_errors: int = MAX_ERRORS,
    ) -> T:
        """The model of a JSON document, or a ValidationError with its faults.

        With `defaults`, absent members are given the schema's defaults.
        """
        value = self._tables.parser(text, max_bytes)
        if not defaults:
            try:
                return self._read(value)
            except (Mismatch, KeyError, RecursionError):
                pass
        try:
            return self._read_slowly(value, defaults, max_errors)
        except RecursionError:
            return afresh(self._read_slowly, value, defaults, max_errors)

    def encode(self, value: T) -> str:
        """JSON text. It does not validate, but refuses what JSON cannot hold."""
        return self._tables.writer(self._tables.encoder, value)

    def from_value(
        self, value: object, *, defaults: bool = False, max_errors: int = MAX_ERRORS
    ) -> T:
        """As `decode`, from parsed JSON, which is copied and left as it is."""
        text = write(self._tables.encoder, value)
        return self.decode(
            text, defaults=defaults, max_bytes=sys.maxsize, max_errors=max_errors
        )

    def to_value(self, value: T) -> JsonValue:
        """As `encode`, to plain dicts and lists."""
        plain: JsonValue = parse(self.encode(value), sys.maxsize)
        return plain

    def validate(self, value: T) -> list[Violation]:
        """What is wrong with a model built in code; nothing if it is valid."""
        try:
            self.from_value(value)
        except ValidationError as error:
            return error.errors
        return []

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        is_record = isinstance(source, type) and hasattr(source, "__dataclass_fields__")
        return core_schema(
            self, self._tables.name, self._name, source if is_record else None
        )

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        tables = self._tables
        return json_schema(handler, tables.name, self._name, tables.schemas())

    def _read_slowly(self, value: Any, defaults: bool, max_errors: int) -> T:
        findings = Findings(max_errors)
        self._check(value, Report(findings))
        if findings.found:
            raise findings.refusal()
        STATE.flaws = flaws = Flaws(max_errors)
        try:
            model = self._read(value)
            if any(type(v) is int and -(2**53) < v < 0 for v in flaws.noted.values()):
                value = _with_own_identities(value)
                STATE.flaws = flaws = Flaws(max_errors)
                self._read(value)
            if flaws.noted:
                raise flaws.refusal(value)
            if defaults:
                _fill(model, self._tables.defaults)
        finally:
            STATE.flaws = None
        return model

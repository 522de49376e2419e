"""Takes a document through its stages: text, checks, number width, invariants."""

import functools
import importlib
import json
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Generic, TypeAlias, TypeVar

from .decimals import parse_decimal
from .filters import Layout, is_model
from .findings import MAX_ERRORS, Findings, Report
from .frameworks import core_schema, json_schema
from .numbers import NUMBERS, Exact, _LongFloat, json_number
from .predicates import is_held_as_double, is_whole_float
from .report import STATE, Check
from .speedups import find_engine
from .text import MAX_BYTES, Parser
from .values import JsonValue, T, ValidationError, Violation
from .writing import marked_literals, unmarked, write, write_marked


# @helper Mismatch
class Mismatch(Exception):
    """A reader met a fault. Only then is the document gone over for its errors."""


# @helper new
new = object.__new__


# @helper Flaws
class Flaws:
    """The faults of number width or, while there are none, of invariants."""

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


# @helper _as_parsed
def _as_parsed(v: Any) -> int:
    """A refused number, which a later `enum` check would not find if it became a long int."""
    number: int = v
    return number


# @helper _unrounded
def _unrounded(v: Any) -> int:
    if type(v) is Exact and v.may_be_rounded:
        flaw(v, "range", "is a float that may have been rounded; give an int")
    return int(v)


# @helper integer
def integer(v: Any) -> int:
    if abs(_whole(v)) >= 2**53:
        flaw(v, "range", "is beyond 2^53-1; give its schema format int64 to hold it")
    return int(v)


# @helper int64
def int64(v: Any) -> int:
    if type(v) is int and -(2**63) <= v < 2**63:
        return v
    if not -(2**63) <= _whole(v) < 2**63:
        flaw(v, "range", "does not fit int64; use format uint64, or send a string")
        return _as_parsed(v)
    return _unrounded(v)


# @helper uint64
def uint64(v: Any) -> int:
    if type(v) is int and 0 <= v < 2**64:
        return v
    if not 0 <= _whole(v) < 2**64:
        flaw(v, "range", "does not fit uint64; use format int64, or send a string")
        return _as_parsed(v)
    return _unrounded(v)


# @helper double
def double(v: Any) -> float:
    if type(v) is int and v.bit_length() <= 53:
        return float(v)
    if type(v) not in NUMBERS:
        raise Mismatch
    if not is_held_as_double(v):
        fix = "give its schema format decimal to keep them"
        flaw(v, "range", f"has more digits than a double holds; {fix}")
    if type(v) is Exact:
        v.is_taken = True
    return float(v)


# @helper read_decimal
def read_decimal(v: float) -> Decimal:
    if type(v) is not Exact:
        return Decimal(repr(v))
    if v.may_be_rounded:
        flaw(v, "range", "is a float that may have been rounded; give a Decimal")
    v.is_taken = True
    return parse_decimal(v.text)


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


# @helper without
def without(members: Mapping[str, T], *keys: str) -> dict[str, T]:
    return {key: x for key, x in members.items() if key not in keys}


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


# @helper Defaults
Defaults: TypeAlias = Mapping[
    type, Sequence[tuple[str, object, Callable[[Any], object], str]]
]
"""By class: a field, its value when absent, its reader, and its default as JSON."""


# @helper _settled
def _settled(model: Any, settle: Callable[[Exact], float] = json_number) -> Any:
    """The model, in which each Exact has become the int or float that a program sees."""
    kind = type(model)
    if kind is Exact:
        return settle(model)
    # These are copied, since the parsed value that they may be part of can be read again.
    if kind is dict:
        return {key: _settled(x, settle) for key, x in model.items()}
    if kind is list or kind is tuple:
        return kind([_settled(x, settle) for x in model])
    if is_model(model):
        for name in model.__model_fields__:
            x = getattr(model, name)
            if (plain := _settled(x, settle)) is not x:
                setattr(model, name, plain)
    return model


# @helper _is_full
def _is_full(number: Exact) -> bool:
    """Whether a double with this value could have been rounded from a likely literal."""
    if number.text.lstrip("-").isdigit():
        return False
    return abs(number) >= 2**53 or len(number.value.as_tuple().digits) > 15


# @helper _fill
def _fill(model: Any, defaults: Defaults, parse: Parser) -> None:
    for name, absent, read, text in defaults.get(type(model), ()):
        if getattr(model, name) is absent:
            value, exacts = parse(text, sys.maxsize)
            setattr(model, name, _settled(read(value)) if exacts else read(value))
    inner = model.values() if type(model) is dict else model
    if is_model(model):
        inner = [getattr(model, name) for name in model.__model_fields__]
    elif type(model) not in (dict, list, tuple):
        return
    for value in inner:
        _fill(value, defaults, parse)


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
class Tables:
    """What the codecs of one package share."""

    __slots__ = ("defaults", "encoder", "engine", "name", "parser")

    def __init__(
        self,
        name: str,
        encoder: json.JSONEncoder,
        defaults: Defaults,
        parser: Parser,
        table_version: int,
    ) -> None:
        self.name, self.defaults = name, defaults
        self.encoder, self.parser = encoder, parser
        self.engine = find_engine(name, encoder, table_version)

    def schemas(self) -> Mapping[str, str]:
        module = importlib.import_module("._json_schemas", self.name)
        schemas: Mapping[str, str] = module.SCHEMAS
        return schemas


# @helper _read_layout
@functools.cache
def _read_layout(package: str, name: str) -> Layout:
    module = importlib.import_module("._json_schemas", package)
    return Layout(*json.loads(module.LAYOUTS[name]))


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
    _prepare: Callable[[Any], object] | None = None
    """Turns decimals into strings, where no model's writer is there to do it."""
    _withheld: Sequence[str] = ()
    """The keys of the `writeOnly` members that are left out somewhere in a response."""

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
        if (engine := self._tables.engine) is not None:
            model: T = engine.decode(self._name, text, max_bytes)
            if model is not NotImplemented and (not defaults or self._fills(model)):
                return model
        return self._decode(text, defaults, max_bytes, max_errors)

    def _decode(
        self, text: str | bytes, defaults: bool, max_bytes: int, max_errors: int
    ) -> T:
        value, exacts = self._tables.parser(text, max_bytes)
        if not (defaults or exacts):
            try:
                return self._read(value)
            except (Mismatch, KeyError, RecursionError):
                pass
            return self._read_with_care(value, None, False, max_errors)
        return self._model(value, exacts, defaults, max_errors)

    def encode(self, value: T) -> str:
        """JSON text. It does not validate, but refuses what JSON cannot hold."""
        prepared = self._prepare(value) if self._prepare else value
        engine = self._tables.engine
        if engine is None or (text := engine.encode(prepared)) is NotImplemented:
            text = write(self._tables.encoder, prepared)
        if self._withheld and self._may_disclose(text):
            prepared = self._prepared(self.from_value(value))
            return write(self._tables.encoder, prepared)
        return text

    def from_value(
        self, value: object, *, defaults: bool = False, max_errors: int = MAX_ERRORS
    ) -> T:
        """As `decode`, from parsed JSON, which is copied and left as it is.

        A Decimal is a number. A float that may have been rounded already is refused
        where an integer or a decimal is due.
        """
        parsed, exacts, literals = self._reparsed(self._marked(value))
        for number in exacts or ():
            number.may_be_rounded = number.text not in literals and _is_full(number)
        return self._model(parsed, exacts, defaults, max_errors)

    def to_value(self, value: T) -> JsonValue:
        """As `encode`, to plain dicts and lists.

        A number that a float would change is a float that remembers its digits.
        """
        text = self._marked(value)
        if self._withheld and self._may_disclose(text):
            text = self._marked(self.from_value(value))
        parsed, exacts, literals = self._reparsed(text)

        def settle(number: Exact) -> float:
            is_kept = number.text in literals and _is_full(number)
            return _LongFloat(number.text) if is_kept else json_number(number)

        plain: JsonValue = _settled(parsed, settle) if exacts else parsed
        return plain

    def validate(self, value: T) -> list[Violation]:
        """What is wrong with a model built in code; nothing if it is valid."""
        try:
            self.from_value(value)
        except ValidationError as error:
            return error.errors
        return []

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        is_record = isinstance(source, type) and hasattr(source, "__model_fields__")
        return core_schema(self, source, handler, source if is_record else None)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        tables = self._tables
        return json_schema(handler, tables.name, self._name, tables.schemas())

    def _enum_schema(self, source: Any, handler: Any) -> Any:
        return core_schema(self, source, handler, source)

    def _layout(self) -> Layout:
        return _read_layout(self._tables.name, self._name)

    def _fills(self, model: T) -> bool:
        """Gives the engine's model its defaults, unless one of them takes more care."""
        try:
            _fill(model, self._tables.defaults, self._tables.parser)
        except (Mismatch, KeyError, RecursionError):
            return False
        return True

    def _may_disclose(self, text: str) -> bool:
        """Whether a request's model or a dict may have brought a withheld member along.

        Only reading the text tells whether the key stands where it is withheld.
        """
        quoted = map(json.encoder.encode_basestring, self._withheld)
        return any(f"{key}:" in text for key in quoted)

    def _prepared(self, value: object) -> object:
        return self._prepare(value) if self._prepare else value

    def _marked(self, value: object) -> str:
        return write_marked(self._tables.encoder, self._prepared(value))

    def _reparsed(self, text: str) -> tuple[Any, list[Exact] | None, set[str]]:
        """As a Parser gives, and the literals that were not written from plain floats."""
        if "\x7f" not in text:
            return *self._tables.parser(text, sys.maxsize), set()
        return *self._tables.parser(unmarked(text), sys.maxsize), marked_literals(text)

    def _model(
        self, value: Any, exacts: list[Exact] | None, defaults: bool, max_errors: int
    ) -> T:
        if not defaults:
            try:
                model = self._read(value)
                if exacts and not all(number.is_taken for number in exacts):
                    model = _settled(model)
                return model
            except (Mismatch, KeyError, RecursionError):
                pass
        return self._read_with_care(value, exacts, defaults, max_errors)

    def _read_with_care(
        self, value: Any, exacts: list[Exact] | None, defaults: bool, max_errors: int
    ) -> T:
        try:
            return self._read_slowly(value, exacts, defaults, max_errors)
        except RecursionError:
            return afresh(self._read_slowly, value, exacts, defaults, max_errors)

    def _read_slowly(
        self, value: Any, exacts: list[Exact] | None, defaults: bool, max_errors: int
    ) -> T:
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
                _fill(model, self._tables.defaults, self._tables.parser)
        finally:
            STATE.flaws = None
        if exacts:
            model = _settled(model)
        return model

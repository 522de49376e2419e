"""Probes each kind of parameter, header or member of a form in full, once in each contract."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from samewise.conformance.derive.http.collector import Collector, Draft
from samewise.conformance.derive.http.slots import Slot
from samewise.conformance.derive.http.values import AWKWARD, Values, is_written
from samewise.oracle import text
from samewise.oracle.fields import exact_field
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Message, Request
from samewise.oracle.http.scalars import as_bytes, as_text
from samewise.oracle.http.types import Types
from samewise.oracle.paths import paths, put
from samewise.oracle.traversal import conjuncts
from samewise.support.json import Json, type_of
from samewise.support.numbers import Exact

_WORDS = (
    *("a b", "a+b", "a/b", "a%b", "a&b=c", "a,b", "a;b", "a|b", "a.b", "a\tb", "a?b#c"),
    *("[a]:@!$'()*~", 'a"\\b', "é😀", "a\r\nb"),
)
"""Those that a field can carry are tried together, and each of the others alone."""
_EDGES = ("", " a", "%41", "10", "true")
_DOT_SEGMENTS = (".", "..")
_NUMBERS: tuple[Json, ...] = (0, -7, 0.1, Exact("12.50"), Exact("1e2"), False)
_LONG_NUMBERS: tuple[Json, ...] = (9007199254740993, Exact("12345678901234567.891"))
_KEYS = ("a b&c", "a=b", "a,b", "a[b]", "é")
_EMPTY_VALUES: tuple[Json, ...] = (None, [], {})
_TEXTS_BY_KIND = {
    "integer": ("1.5", "007", "1e2"),
    "boolean": ("True", "1"),
    "array": ("1,2", "1,,x"),
    "object": ("a", "a,1,a,2"),
}
_ANY = Types()
_BROKEN_ESCAPES = ("a%zz", "a%FF")


def kind_of(slot: Slot, values: Values, status: int | None) -> Hashable:
    """What two fields have in common if probing one tests the code for the other."""
    field, types = slot.field, slot.field.types
    inner = [types.at(0)] if types.allows_array else []
    inner += (types.at(name) for name in islice(types.members, 8))
    leaves = frozenset(kind for each in inner for kind in each.kinds)
    value = [*values.rich(slot.sites), None][0]
    takes_any_text = any(part == AWKWARD for _, part in paths(value))
    style = replace(field, name="", types=_ANY, required=False, content_types=())
    is_open = types.allows_object and types.is_open
    exactness = exact_field(conjuncts(values.validator, slot.sites))
    return style, status is None, types.kinds, leaves, is_open, takes_any_text, exactness


class FieldProbes:
    """Changes one field of a valid call, and of its message, in each way that can go wrong."""

    def __init__(self, cases: Collector, values: Values, base: Draft, slot: Slot) -> None:
        self._cases, self._values, self._base, self._slot = cases, values, base, slot
        self._field = slot.field

    def run(self) -> None:
        kind = kind_of(self._slot, self._values, self._base.status)
        if self._cases.is_first("emptiness", kind, self._field.required):
            self._probe_emptiness()
        if self._cases.is_first("field", kind):
            for value in self._starts():
                self._probe_values(value)
            self._probe_messages()

    def _starts(self) -> list[Json]:
        """A value of each type that the field may have."""
        kinds = sorted(self._field.types.kinds - {"null"})
        found = (v for kind in kinds for v in self._values.rich(self._slot.sites, None, kind=kind))
        usual = self._values.for_field(self._field, self._slot.sites, is_rich=True)
        return [*{type_of(value): value for value in (*found, *usual)}.values()]

    def _try(self, what: str, value: Json) -> None:
        if self._values.passes(self._slot.sites, value):
            description = f"{self._slot.label}: {what}"
            self._cases.awkward(description, self._slot.holding(self._base, value))

    def _probe_emptiness(self) -> None:
        for value in _EMPTY_VALUES:
            self._try(text.write(value), value)
        if self._field.required and self._field.location != "path":
            description = f"{self._slot.label}: its absence"
            self._cases.invalid(description, self._slot.holding(self._base))
            self._spell("its absence", self._cases.unchecked(self._base), [])

    def _probe_values(self, value: Json) -> None:
        self._try(text.brief(value), value)
        leaves = [(at, leaf) for at, leaf in paths(value) if not isinstance(leaf, list | dict)]
        strings = [at for at, leaf in leaves if isinstance(leaf, str)]
        free = [
            at for at in strings if self._values.passes(self._slot.sites, put(value, at, "a b"))
        ]
        for at in free[:1]:
            for word in self._words(partial(put, value, at)):
                self._try(f"the text {text.brief(word)}", put(value, at, word))
        for at in [at for at, _ in leaves if at not in strings][:1]:
            own = conjuncts(self._values.validator, self._values.below(self._slot.sites, *at))
            for number in (*_NUMBERS, *(_LONG_NUMBERS if exact_field(own) else ())):
                self._try(text.write(number), put(value, at, number))
        if isinstance(value, list) and value:
            self._try("one item", value[:1])
            self._try("a null item", [value[0], None])
            self._try("a list inside it", [value[0], ["a"]])
        if isinstance(value, dict) and value:
            first = next(iter(value))
            self._try("its members in another order", dict(reversed(value.items())))
            self._try("a null member", value | {first: None})
            self._try("undeclared members", value | {"zz": value[first], "Zy": value[first]})
            for key in _KEYS if self._field.types.is_open else ():
                self._try(f"the key {text.brief(key)}", value | {key: value[first]})

    def _words(self, holding: Callable[[str], Json]) -> Iterator[str]:
        carried = [word for word in _WORDS if is_written(self._field, holding(word))]
        joined = "".join(carried)
        yield from [joined] if self._values.passes(self._slot.sites, holding(joined)) else carried
        yield from (word for word in _WORDS if word not in carried)
        yield from _EDGES + _DOT_SEGMENTS * (self._field.location == "path")

    def _probe_messages(self) -> None:
        field, slot = self._field, self._slot
        for value in self._values.for_field(field, slot.sites, is_rich=True):
            draft = slot.holding(self._base, value)
            if (message := self._cases.unchecked(draft)) is None:
                continue
            for what, changed in _respellings(field, slot.group, message):
                if changed != message:
                    self._cases.message(f"{slot.label}: {what}", draft, changed)
            self._spell("being given twice", message, ["1", "2"])
            words = [
                "",
                "x",
                *(w for k in sorted(field.types.kinds) for w in _TEXTS_BY_KIND.get(k, ())),
            ]
            for word in (*words, *(() if field.is_raw else _BROKEN_ESCAPES)):
                self._spell(f"the written text {text.write(word)}", message, [word])
            for wrong in islice(self._values.invalid(slot.sites, value), 1):
                self._cases.invalid(
                    f"{slot.label}: {text.brief(wrong)}", slot.holding(draft, wrong)
                )

    def _spell(self, what: str, message: Message | None, texts: list[str]) -> None:
        changed = message and self._slot.spelled(self._base, message, texts)
        self._cases.message(f"{self._slot.label}: {what}", self._base, changed)


_Respelling = tuple[str, Callable[[str], str]]
_OF_ANY_ESCAPES: list[_Respelling] = [
    ("an escape in lower case", lambda x: re.sub("%[0-9A-F]{2}", lambda m: m[0].lower(), x)),
]
_OF_PAIRS: list[_Respelling] = [
    *_OF_ANY_ESCAPES,
    ("+ for a space", lambda x: x.replace("%20", "+")),
    (
        "a bare | or bracket",
        lambda x: x.replace("%7C", "|").replace("%5B", "[").replace("%5D", "]"),
    ),
    ("a bare = in a text", lambda x: x.replace("%3D", "=")),
    ("a step with no index", lambda x: re.sub("%5B[0-9]+%5D=", "[]=", x)),
    ("a gap in the indexes", lambda x: x.replace("%5B1%5D", "%5B2%5D")),
    ("the reverse order of pairs", lambda x: "&".join(reversed(x.split("&")))),
    ("a stray & and an undeclared pair", lambda x: f"&{x}&&undeclared=1"),
]
_OF_BARE_PLUS: list[_Respelling] = [*_OF_ANY_ESCAPES, ("a bare +", lambda x: x.replace("%2B", "+"))]


def _respellings(field: Field, group: str, message: Message) -> Iterator[tuple[str, Message]]:
    """Other ways in which a sender might write the part of the message that has the field."""
    if field.location == "form" and group == "body":
        for what, change in _OF_PAIRS:
            yield what, replace(message, body=as_bytes(change(as_text(message.body))))
    elif field.location in ("query", "form", "path") and isinstance(message, Request):
        path, mark, query = message.target.partition("?")
        for what, change in _OF_BARE_PLUS if field.location == "path" else _OF_PAIRS:
            parts = (change(path), query) if field.location == "path" else (path, change(query))
            yield what, replace(message, target=mark.join(parts))
    elif field.location in ("header", "cookie"):
        name = field.name.lower() if field.location == "header" else "cookie"
        others = [header for header in message.headers if header[0] != name]
        for line in [line for key, line in message.headers if key == name][:1]:
            for what, lines in _header_lines(field, line):
                yield what, replace(message, headers=(*((name.upper(), x) for x in lines), *others))


def _header_lines(field: Field, line: str) -> Iterator[tuple[str, list[str]]]:
    yield "a name in capitals and white space", [f" {line}\t"]
    if field.location == "cookie":
        yield "an undeclared cookie", [f"undeclared=1;{line}"]
        yield "a line for each cookie", ["undeclared=1", *line.split("; ")]
        yield "a bare +", [line.replace("%2B", "+")]
    elif field.layout == "simple" and field.types.allows_container:
        yield "white space in its list", [line.replace(",", " , ")]
        yield "a line for each item", line.split(",")

"""The assertions that need no loop, each as one condition on a parsed value."""

import functools
from collections.abc import Iterable, Sequence

from samewise.code import nodes as ir
from samewise.code.catalogue.core import ValueOps
from samewise.code.nodes import FALSE, TRUE, Expr, every, negate, some
from samewise.emit.module import Module, Places, draft
from samewise.emit.patterns import PatternEngine
from samewise.emit.sources.source import InputSource, is_plain
from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, ANYTHING, Assertion, CheckId, Kind, Value
from samewise.regex.tree import Pattern

_MOST_LITERALS = 8


class Conditions:
    """Builds conditions, and the pattern and set constants that they need.

    `known` is always the kinds that the value is already known to be among.
    """

    def __init__(self, module: Module, source: InputSource, patterns: PatternEngine) -> None:
        self.module, self.lang, self.places = module, module.lang, Places(module.lang)
        self.source, self._patterns = source, patterns
        self._kind_test = functools.cache(source.is_kind)
        self.place: CheckId = ALWAYS
        """The check that is being written, to name a constant that has no place of its own."""

    def holds(self, assertion: Assertion, value: Expr, known: Kind = ANYTHING) -> Expr:
        """Whether the value meets an assertion that is one condition, or `required`."""
        lang, source, subject = self.lang, self.source, c.subject(assertion)
        if known not in subject:
            inner = self.holds(assertion, value, subject) if subject & known else TRUE
            return some([negate(source.is_kind(value, subject)), inner])
        place = self.places.owner(assertion, self.place)
        match assertion:
            case c.Type(kinds):
                return self.is_kind(value, kinds, known)
            case c.Among(_, values):
                return self.among(value, [v for v in values if v.kind & known], known, place)
            case c.Bound(_, op, limit):
                return source.bound(value, op, limit)
            case c.MultipleOf(divisor):
                return lang.op(ValueOps.IS_MULTIPLE, value, repr(divisor))
            case c.HeldAsDouble():
                return lang.op(ValueOps.IS_HELD_AS_DOUBLE, value)
            case c.Size(_, kind, op, limit):
                return source.size(value, kind, op, limit)
            case c.Matches(pattern):
                return self.matches(value, pattern, self.places.labels(place, "{} pattern"))
            case c.Format(name, pattern, most, leap_second):
                short = source.size(value, Kind.STRING, "<=", most) if most else TRUE
                leap = lang.op(ValueOps.IS_LEAP_SECOND_RIGHT, value) if leap_second else TRUE
                return every([short, self.matches(value, pattern, [f"{name} format"]), leap])
            case c.Unique():
                return lang.op(ValueOps.IS_UNIQUE, value)
            case c.Required(_, keys, when):
                present = every(source.has(value, key) for key in keys)
                return present if when is None else some([negate(source.has(value, when)), present])
            case _:
                assert isinstance(assertion, c.Never)
                return FALSE

    def is_kind(self, value: Expr, kinds: Kind, known: Kind = ANYTHING) -> Expr:
        """Whether the value is of these kinds. It is a constant where `known` settles that."""
        if known in kinds:
            return TRUE
        return self._kind_test(value, kinds & known) if kinds & known else FALSE

    def among(self, value: Expr, values: Sequence[Value], known: Kind, place: CheckId) -> Expr:
        """Whether the value is one of those that an `enum` or `const` lists."""
        lang, labels = self.lang, self.places.labels(place, "{} values")
        doc, source = "holds the values that are listed at", self.places.source(place)
        strings = [v.json for v in values if isinstance(v.json, str)]
        others = [v for v in values if not isinstance(v.json, str)]
        is_string = self.is_kind(value, Kind.STRING, known)
        found = self.one_of(lang.op(ValueOps.TEXT, value), strings, is_string, labels, doc, source)
        if len(others) <= _MOST_LITERALS and all(map(_is_small, others)):
            return some([found, *(self.source.is_literal(value, other) for other in others)])
        labels = self.places.labels(place, "{} values")
        table = self.module.constant(labels, draft(self.source.value_set(others), doc, source))
        return some([found, lang.op(ValueOps.IN_VALUE_SET, table, value)])

    def is_declared(self, keys: Sequence[str], place: CheckId) -> Expr:
        """Whether the key that a loop is at is one of these."""
        labels, source = self.places.labels(place, "{} keys"), self.places.source(place)
        doc = "holds the keys that are declared at"
        return self.one_of(self.lang.op(ValueOps.TEXT, ir.K), keys, TRUE, labels, doc, source)

    def has_tag(self, key: str, tags: Sequence[str], owner: str) -> Expr:
        """Whether the object `v` holds one of these strings under the key."""
        tag = self.lang.op(ValueOps.TAG["object"], ir.V, key)
        is_string = self.source.is_tag_text(tag)
        doc = f"holds the tags of {owner} for the member"
        return self.one_of(tag, tags, is_string, [f"{owner} tags"], doc, Value.of(key).text)

    def one_of(
        self,
        text: Expr,
        strings: Sequence[str],
        is_string: Expr,
        labels: Iterable[str],
        doc: str,
        source: str,
    ) -> Expr:
        """Whether a text is among the strings. Many get a constant, named by `labels`."""
        if len(strings) <= self.source.MOST_COMPARED:
            return self.source.is_one_of(text, strings, is_string)
        table = self.module.constant(labels, draft(self.source.string_set(strings), doc, source))
        return self.source.is_in_set(text, table, is_string)

    def key_matches(self, pattern: Pattern, place: CheckId) -> Expr:
        """Whether the key that a loop is at matches the pattern."""
        return self.matches(ir.K, pattern, self.places.labels(place, "{} key pattern"))

    def matches(self, value: Expr, pattern: Pattern, labels: Iterable[str]) -> Expr:
        """Whether a value that is a string matches the pattern."""
        text = self.lang.op(ValueOps.TEXT, value)
        return self._patterns.matches(self.module.constant, text, pattern, labels)


def _is_small(value: Value) -> bool:
    number = value.json
    return number is None or (isinstance(number, int | float) and is_plain(number))

"""Lowers schema keywords to checks, settling dialects, references and dynamic scope."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from samewise.ir import checks as c
from samewise.ir.checks import ALWAYS, Assertion, Check, CheckId, Comparison, Kind, Value
from samewise.ir.facts import any_of
from samewise.lower.checks.formats import asserted_format, base64_encoding
from samewise.regex.ambiguity import can_explode
from samewise.regex.parser import PatternError, parse
from samewise.regex.tree import Pattern
from samewise.schema.bundle import Bundle
from samewise.schema.index import RECURSIVE_ANCHOR
from samewise.schema.locations import Labels, source
from samewise.schema.nodes import Node
from samewise.schema.subschemas import REFERENCES
from samewise.support.identifiers import word_set
from samewise.support.numbers import canonical

Scope = frozenset[tuple[str, Node]]

MAX_SCOPED_CHECKS = 100_000
_UNLOWERED = Check(())
_NO_SIZE_REACHES = 2**31 - 1
_ANNOTATIONS = word_set(
    "title description default examples example format deprecated readOnly writeOnly x-invariants"
)
_HELD_FORMATS = ("int64", "uint64", "double", "decimal")
"""The formats of numbers that a field's type sees to, whether or not formats are asserted."""
_SIZES: dict[str, tuple[Kind, Comparison]] = {
    "minLength": (Kind.STRING, ">="),
    "maxLength": (Kind.STRING, "<="),
    "minItems": (Kind.ARRAY, ">="),
    "maxItems": (Kind.ARRAY, "<="),
    "minProperties": (Kind.OBJECT, ">="),
    "maxProperties": (Kind.OBJECT, "<="),
}
_BOUNDS: tuple[tuple[str, Comparison, str, Comparison], ...] = (
    ("minimum", ">=", "exclusiveMinimum", ">"),
    ("maximum", "<=", "exclusiveMaximum", "<"),
)
_LIMITS = word_set("minimum exclusiveMinimum maximum exclusiveMaximum multipleOf").union(_SIZES)
_OF_SCALARS = _LIMITS | word_set("type const enum pattern format uniqueItems")


class CheckTable:
    """The checks of one contract, each beside the subschema that it came from.

    Unless it `is_for_code`, lowering leaves out what only an emitter reads, such as labels.
    """

    def __init__(self, bundle: Bundle, *, is_for_code: bool = True) -> None:
        self.bundle, self.is_for_code = bundle, is_for_code
        self.checks: list[Check] = [Check(())]
        self.nodes: list[Node | None] = [None]
        self.derived: set[CheckId] = {ALWAYS}
        """The checks that were put together from others, and are no subschema as written."""
        self.copies: dict[CheckId, CheckId] = {}
        """Checks that are a subschema less one of its choices, each with the subschema."""
        self.warnings: list[str] = []
        self.unchecked_formats: set[str] = set()
        self._ids: dict[tuple[Node, Scope], CheckId] = {}
        self._derived: dict[tuple[tuple[Assertion, ...], Node | None], CheckId] = {}
        self._queue: list[tuple[CheckId, Node, Scope]] = []
        self._patterns: set[str] = set()
        self._labels = Labels(bundle)
        self._scoped = 0

    def add(self, node: Node) -> CheckId:
        """Lower `node` and all that it reaches."""
        root = self._id(node, frozenset())
        for check, inner, scope in self._queue:
            assertions = tuple(self._lower(check, inner, scope))
            said = {word: x for word, x in inner.written.items() if word in _ANNOTATIONS}
            label = self._labels.of(inner) if self.is_for_code else ""
            place = source(inner, self.bundle) if self.is_for_code else ""
            self.checks[check] = Check(assertions, label, place, said)
        self._queue.clear()
        return root

    def relowered(self, check: CheckId, node: Node) -> tuple[Assertion, ...] | None:
        """What `check` would assert if it were `node`; None if that needs a check that is new."""
        scope = next(scope for (_, scope), own in self._ids.items() if own == check)
        count = len(self.checks)
        assertions = tuple(self._lower(check, node, scope))
        if len(self.checks) == count:
            return assertions
        del self.checks[count:], self.nodes[count:], self._queue[:]
        self._ids = {key: own for key, own in self._ids.items() if own < count}
        return None

    def derive(self, assertions: tuple[Assertion, ...], like: CheckId) -> CheckId:
        """A check made of parts of others, placed where `like` is."""
        key = assertions, self.nodes[like]
        if key not in self._derived:
            self._derived[key] = len(self.checks)
            self.derived.add(len(self.checks))
            self.checks.append(replace(self.checks[like], assertions=assertions, annotations={}))
            self.nodes.append(self.nodes[like])
        return self._derived[key]

    def node(self, check: CheckId) -> Node:
        """The subschema that the check comes from, or where a derived check is placed."""
        return self.nodes[check] or self.bundle.roots[0]

    def annotation(self, check: CheckId, keyword: str) -> Any:
        """What the check's subschema has under a keyword, or None."""
        node = self.nodes[check]
        return node.contents.get(keyword) if node and isinstance(node.contents, dict) else None

    def written(self, check: CheckId, keyword: str) -> object:
        """What the user wrote under a keyword for this check. A derived check has nothing."""
        node = self.nodes[check]
        if node is None or (check in self.derived and check not in self.copies):
            return None
        return node.contents.get(keyword) if isinstance(node.contents, dict) else None

    def _id(self, node: Node, scope: Scope) -> CheckId:
        if self.bundle.index.dynamic and (anchors := self.bundle.dynamic_anchors(node)):
            scope = frozenset((anchors | dict(scope)).items())  # The outermost binding stays.
        if (node, scope) not in self._ids:
            self._scoped += bool(scope)
            if self._scoped > MAX_SCOPED_CHECKS:
                raise node.error("dynamic anchors give this schema too many meanings to compile")
            self._ids[node, scope] = len(self.checks)
            self._queue.append((len(self.checks), node, scope))
            self.checks.append(_UNLOWERED)
            self.nodes.append(node)
        return self._ids[node, scope]

    def _lower(self, check: CheckId, node: Node, scope: Scope) -> Iterator[Assertion]:
        words = node.keywords
        if node.contents is False:
            yield c.Never()
        yield from self._scalars(node, words)
        if not words.keys() <= _OF_SCALARS:
            yield from self._structure(check, node, words, scope)

    def _structure(
        self, check: CheckId, node: Node, words: dict[str, Any], scope: Scope
    ) -> Iterator[Assertion]:
        def child(*steps: str | int) -> CheckId:
            return self._id(self.bundle.child(node, *steps), scope)

        def children(keyword: str) -> tuple[CheckId, ...]:
            return tuple(child(keyword, index) for index in range(len(words.get(keyword, ()))))

        def optional(keyword: str) -> CheckId | None:
            return child(keyword) if keyword in words else None

        if words.get("required"):
            yield c.Required("required", tuple(words["required"]))
        named = tuple((key, child("properties", key)) for key in words.get("properties", ()))
        patterns = tuple(
            (self._pattern(node, key, "patternProperties", key), child("patternProperties", key))
            for key in words.get("patternProperties", ())
        )
        if named or patterns or "additionalProperties" in words:
            yield c.Members(named, patterns, optional("additionalProperties"))
        if "propertyNames" in words:
            yield c.Keys(child("propertyNames"))
        for keyword in ("dependencies", "dependentRequired", "dependentSchemas"):
            for key, needs in words.get(keyword, {}).items():
                if not isinstance(needs, list):
                    yield c.Dependent(key, child(keyword, key))
                elif needs:
                    yield c.Required(keyword, tuple(needs), key)
        if isinstance(words.get("items"), list):
            yield c.Items(children("items"), optional("additionalItems"), "additionalItems")
        elif "items" in words or "prefixItems" in words:
            yield c.Items(children("prefixItems"), optional("items"), "items")
        if "contains" in words:
            least, most = _count(words.get("minContains", 1)), words.get("maxContains")
            most = None if most is None else _count(most)
            yield c.Contains(child("contains"), least, most, node.dialect.name == "2020-12")
        targets = tuple(self._id(target, scope) for target in self._targets(node, words, scope))
        if targets or "allOf" in words:
            yield c.All(targets + children("allOf"))
        if "anyOf" in words:
            yield c.Choice("anyOf", children("anyOf"))
        if "oneOf" in words:
            yield c.Choice("oneOf", children("oneOf"))
        if "not" in words:
            yield c.Not(child("not"))
        if "if" in words:
            yield c.If(child("if"), optional("then") or ALWAYS, optional("else") or ALWAYS)
        if "unevaluatedProperties" in words:
            yield c.Unevaluated(Kind.OBJECT, child("unevaluatedProperties"), check)
        if "unevaluatedItems" in words:
            yield c.Unevaluated(Kind.ARRAY, child("unevaluatedItems"), check)

    def _targets(self, node: Node, words: dict[str, Any], scope: Scope) -> Iterator[Node]:
        for keyword in REFERENCES:
            if keyword not in words:
                continue
            if not isinstance(words[keyword], str):
                raise node.error("a reference must be a string", keyword)
            target = self.bundle.resolve(node, words[keyword], keyword)
            name = (
                words[keyword].partition("#")[2] if keyword != "$recursiveRef" else RECURSIVE_ANCHOR
            )
            if keyword != "$ref" and self.bundle.dynamic_anchors(target).get(name) is target:
                target = dict(scope).get(name, target)
            yield target

    def _scalars(self, node: Node, words: dict[str, Any]) -> Iterator[Assertion]:
        kinds = c.ANYTHING
        if "type" in words:
            names = words["type"]
            kinds = c.KINDS[names] if isinstance(names, str) else any_of(c.KINDS[n] for n in names)
            yield c.Type(kinds)
        if "const" in words:
            yield c.Among("const", (Value.of(c.whole(words["const"])),))
        if "enum" in words:
            yield c.Among("enum", tuple(dict.fromkeys(Value.of(c.whole(v)) for v in words["enum"])))
        if not _LIMITS.isdisjoint(words):
            yield from _limits(words)
        if "pattern" in words:
            yield c.Matches(self._pattern(node, words["pattern"], "pattern"))
        if isinstance(words.get("format"), str):
            yield from self._format(node, words["format"], kinds)
        if self.bundle.settings.checks_encoding(words, node.written):
            yield base64_encoding()
        if words.get("uniqueItems"):
            yield c.Unique()

    def _format(self, node: Node, name: str, kinds: Kind) -> list[Assertion]:
        asserting = self.bundle.settings.checks_format(node.keywords)
        found = asserted_format(name, kinds) if asserting or node.dialect.asserts_formats else []
        is_held = name in ("password", "binary") or (
            name in _HELD_FORMATS and Kind.STRING not in kinds
        )
        if not (found or is_held):
            self.unchecked_formats.add(name)
        return found

    def _pattern(self, node: Node, source: str, *steps: str) -> Pattern:
        try:
            pattern = parse(source)
        except PatternError as error:
            raise node.error(f"not a usable ECMA-262 pattern: {error}", *steps) from None
        if source not in self._patterns and can_explode(pattern.tree):
            cause = "this pattern can backtrack exponentially in most regex engines"
            fix = "leave a repeated group only one way to match any text"
            self.warnings.append(str(node.error(cause, *steps, fix=fix)))
        self._patterns.add(source)
        return pattern


def _limits(words: dict[str, Any]) -> Iterator[Assertion]:
    for keyword, op, exclusive, strict in _BOUNDS:
        limits: Any = c.whole([words.get(keyword), words.get(exclusive, False)])
        if keyword in words:
            yield c.Bound(keyword, strict if limits[1] is True else op, limits[0])
        if not isinstance(limits[1], bool):
            yield c.Bound(exclusive, strict, limits[1])
    if "multipleOf" in words:
        yield c.MultipleOf(canonical(words["multipleOf"]))
    for keyword, (kind, op) in _SIZES.items():
        if keyword in words and (words[keyword] or op == "<="):
            yield c.Size(keyword, kind, op, _count(words[keyword]))


def _count(value: int | float) -> int:
    return int(min(value, _NO_SIZE_REACHES))

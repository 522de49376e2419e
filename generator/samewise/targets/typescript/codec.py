"""Assembles codec.ts: the public functions, the checks, and what fits a value to its type."""

from collections.abc import Callable

from samewise.codegen.tree_shake import shake
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.ir.shapes import variant_name
from samewise.support.graphs import reachable
from samewise.targets.api import api_values
from samewise.targets.checking import CheckWriter
from samewise.targets.functions import Functions
from samewise.targets.printer import TRUE
from samewise.targets.text import Lines, render
from samewise.targets.typescript.names import Names, string
from samewise.targets.typescript.printer import SYNTAX, TypeScriptSpelling
from samewise.targets.typescript.rules import TypeScriptRules

_FITS = {"number": "fitNumber", "integer": "fitInt", "int64": "fitInt64", "uint64": "fitUint64"}


def declarations(
    contract: Contract, names: Names, rules: TypeScriptRules, runtime: frozenset[str]
) -> list[str]:
    lang = TypeScriptSpelling(runtime)
    checks = CheckWriter(contract, lang)
    fits = _Fits(contract, checks, lang, rules)
    values = api_values(contract, lambda entry: names.type(entry.shape, "models."))
    public = render("typescript/api.ts.j2", **values).strip().split("\n\n")
    codecs = []
    for entry in contract.entries:
        fit = fits.function(entry.shape)
        arguments = [
            checks.function(entry.check),
            *filter(None, [fit, "true" * fits.always(entry.shape)]),
        ]
        call = f"codec<{names.type(entry.shape, 'models.')}>({', '.join(arguments)})"
        codecs.append(f"export const {entry.name}Codec = /* @__PURE__ */ {call};")
    private = [
        *lang.constants.values(),
        *checks.functions.declarations(),
        *fits.functions.declarations(),
    ]
    return [*public, *codecs, *shake(private, SYNTAX.used("\n".join(codecs)), SYNTAX)]


class _Fits:
    def __init__(
        self,
        contract: Contract,
        checks: CheckWriter,
        lang: TypeScriptSpelling,
        rules: TypeScriptRules,
    ) -> None:
        self.types, self.checks, self.lang, self.rules = contract.types, checks, lang, rules
        self.functions = Functions(lang.space)
        filled = [
            i
            for i, d in self.types.items()
            if isinstance(d.body, s.Record) and any(f.fills for f in d.body.fields)
        ]
        self.always = self._holding(("int64", "uint64"), [*contract.invariants])
        self._needed = self._holding(tuple(_FITS), [*contract.invariants, *filled])

    def _holding(
        self, scalars: tuple[str, ...], types: list[s.TypeId]
    ) -> Callable[[s.Shape], bool]:
        """A test of whether a shape holds, at any depth, one of these scalars or types."""
        users: dict[s.Shape, list[s.Shape]] = {}
        for type_id, definition in self.types.items():
            for leaf in s.leaves(definition.body):
                users.setdefault(leaf, []).append(s.Named(type_id))
        starts: list[s.Shape] = [
            leaf for leaf in users if isinstance(leaf, s.Scalar) and leaf.name in scalars
        ]
        starts += map(s.Named, types)
        found = set(reachable(starts, lambda shape: users.get(shape, [])))
        return lambda shape: any(
            leaf in found or (isinstance(leaf, s.Scalar) and leaf.name in scalars)
            for leaf in s.leaves(shape)
        )

    def function(self, shape: s.Shape | None) -> str | None:
        """The name of the function that fits a value to the shape; None if it fits as it is."""
        if shape is None or not self._needed(shape):
            return None
        if isinstance(shape, s.Scalar):
            return _FITS[shape.name]
        body = s.body_of(self.types, shape)
        if isinstance(body, s.Alias) and isinstance(body.item, s.Scalar):
            return self.function(body.item)

        def write(name: str) -> str:
            lines = self._body(shape, body)
            fitting = "f" if self.lang.uses(lines, "f") else "_"
            head = f"function {name}(v: unknown, {fitting}: Fitting): unknown"
            return "\n".join(self.lang.block(head, lines))

        label = variant_name(shape, lambda type_id: self.types[type_id].name)
        label += "OrNull" * isinstance(shape, s.Nullable)
        return self.functions.define(shape, f"fit{label}", write)

    def _body(self, shape: s.Shape, body: s.Body | None) -> Lines:
        lang, lines = self.lang, list[str]()
        match body or shape:
            case s.Nullable(item):
                return [f"return v === null ? v : {self._call(item)};"]
            case s.Alias(item):
                return [f"return {self._call(item)};"]
            case s.ListOf(item):
                lines = [f"eachItem(v, f, {self.function(item)});"]
            case s.MapOf(item):
                lines = [f"eachMember(v, f, {self.function(item)});"]
            case s.Tuple(fields, extras):
                lines = [
                    f"member(v, f, {f.key}, {fit});"
                    for f in fields
                    if (fit := self.function(f.shape))
                ]
                lines += (
                    [f"eachItem(v, f, {rest}, {len(fields)});"]
                    if (rest := self.function(extras))
                    else []
                )
            case s.Union(arms):
                last = max(index for index, arm in enumerate(arms) if self._needed(arm.shape))
                for arm in arms[: last + 1]:
                    tag = (
                        lang.is_string_among(lang.tag(arm.tag[0]), arm.tag[1], known=False)
                        if arm.tag
                        else TRUE
                    )
                    lines += lang.when(
                        self.checks.takes(arm, "v", tag), [f"return {self._call(arm.shape)};"]
                    )
            case s.Record() as record if isinstance(shape, s.Named):
                lines = self._record(shape.id, record)
        return [*lines, "return v;"]

    def _call(self, shape: s.Shape) -> str:
        function = self.function(shape)
        return (
            "v"
            if function is None
            else f"{function}(v)"
            if function == "fitNumber"
            else f"{function}(v, f)"
        )

    def _record(self, type_id: s.TypeId, record: s.Record) -> Lines:
        lang, rest = self.lang, self.function(record.extras)
        fills = [
            f"fill(v, {string(f.key)}, {string(f.default.text)});"
            for f in record.fields
            if f.default and f.fills
        ]
        lines = lang.when(lang.test("f.defaults"), fills)
        for field in record.fields:
            own, spilled = (
                [f"member(v, f, {string(field.key)}, {fit});"] if fit else []
                for fit in (self.function(field.shape), rest)
            )
            if field.guard is None:
                lines += own
            elif own or spilled:
                lines += lang.when(
                    self.checks.passes(field.guard, lang.tag(field.key)), own, spilled
                )
        if rest:
            keys = [string(field.key) for field in record.fields]
            lines.append(f"eachMember({', '.join(['v', 'f', rest, *keys])});")
        for function, rule in self.rules.invariants.get(type_id, ()):
            lines.append(
                f"hold(v, f, rules.{function}, {string(rule.id)}, {string(rule.message)});"
            )
        return lines

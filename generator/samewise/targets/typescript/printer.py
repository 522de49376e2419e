"""The statements and conditions of checks, in TypeScript, over the parsed value."""

import json
from collections.abc import Callable, Sequence

from samewise.codegen.tree_shake import Syntax
from samewise.ir.checks import Comparison, Kind, Value, kind_names
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.regex.tree import Edge, Look, Pattern, Series, walk
from samewise.support.identifiers import camel
from samewise.targets.braces import BraceSpelling
from samewise.targets.printer import OPPOSITE, TRUE, Cases, Cond, Spot
from samewise.targets.text import Lines, indent
from samewise.targets.typescript.names import INHERITED, literal, string

SYNTAX = Syntax(
    tokens=r"/\*[\s\S]*?\*/|(?<== )/(?:[^/\\\n]|\\.)+/|//.*"
    r"""|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?<!\.)\.\w+|(\w+)""",
    declares=r"(?m)^(?:export |declare )?(?:function|class|const|type|interface) (\w+)",
    preamble=r"import ",
)
_STRICT = {"==": "===", "!=": "!=="}
_MAX_COMPARED = 4
_MAX_FETCHED = 12
"""Up to this many members of an open object, fetching each beats visiting all."""


class TypeScriptSpelling(BraceSpelling):
    syntax = SYNTAX
    UNIT, KEY_TEXT = "  ", "k"

    def relation(self, left: str, op: Comparison, right: object) -> Cond:
        yes, no = (_STRICT.get(sign, sign) for sign in (op, OPPOSITE[op]))
        return Cond(f"{left} {yes} {right}", f"{left} {no} {right}")

    def function(self, name: str, body: Lines) -> str:
        ended = [i for i, line in enumerate(body) if line.startswith("return ")]
        lines = body[: ended[0] + 1] if ended else [*body, "return true;"]
        v, r = (name if self.uses(lines, name) else f"_{name}" for name in "vr")
        return "\n".join(self.block(f"function {name}({v}: unknown, {r}?: Report): boolean", lines))

    def remembering(self, name: str, inner: str) -> str:
        return self.function(name, [f"return remember({inner}, v, r);"])

    def declare_constant(self, name: str, value: str) -> str:
        return f"const {name} = {value};"

    def quote(self, text: str) -> str:
        return string(text)

    def if_(self, test: str) -> str:
        return f"if ({test})"

    def branch(self, test: str, then: Lines, otherwise: Lines) -> Lines:
        if len(then) == 1 and not otherwise and not then[0].startswith("if "):
            return [f"if ({test}) {then[0]}"]
        return super().branch(test, then, otherwise)

    def leave(self, cond: Cond, verdict: Cond) -> Lines:
        return self.when(cond, [f"return {verdict.yes};"])

    def let(self, name: str, value: Cond | int, *, changes: bool = False) -> Lines:
        text = value if isinstance(value, int) else value.yes
        return [f"{'let' if changes else 'const'} {name} = {text};"]

    def assign(self, name: str, value: Cond) -> Lines:
        return [f"{name} = {value.yes};"]

    def increment(self, name: str) -> Lines:
        return [f"{name}++;"]

    def switch(
        self, value: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines
    ) -> Lines:
        lines: Lines = []
        for keys, body in cases:
            lines += [*(f"case {string(key)}:" for key in keys), *indent([*body, "break;"], "  ")]
        return self.block(
            f"switch ({value})", lines + (["default:", *indent(rest, "  ")] if rest else [])
        )

    def tag(self, key: str) -> str:
        return f"tagOf(v, {string(key)})"

    def members(
        self, cases: Cases, rest: Lines, required: Sequence[str], missing: Callable[[Cond], Lines]
    ) -> Lines:
        if rest or len(cases) > _MAX_FETCHED:
            return super().members(cases, rest, required, missing)
        return self.fetch_each(cases, required, missing, "const x = v[{}];")

    def each_member(self, body: Lines) -> Lines:
        value = ["const x = v[k];"] if self.uses(body, "x") else []
        name = "k" if self.uses(value + body, "k") else "_"
        return self.block(f"for (const {name} in v)", value + body) if body else []

    def each_item(self, body: Lines) -> Lines:
        value = ["const x = v[i];"] if self.uses(body, "x") else []
        return self.block("for (let i = 0; i < v.length; i++)", value + body) if body else []

    def call(self, function: str, at: Spot, *, report: bool) -> Cond:
        r = "" if not report else f", r?.at({at.step})" if at.step else ", r"
        return self.test(f"{function}({at.var}{r})")

    def fault(self, helper: str, at: Spot, *arguments: str | Spot | list[str]) -> Cond:
        texts = self.arguments(arguments)
        texts = [*texts, *filter(None, [at.step])] if helper == "stop" else [at.var, *texts]
        return self.test(f"{camel(helper)}(r, {', '.join(texts)})")

    def quiet(self) -> Cond:
        return self.relation("r", "==", "undefined")

    def is_kind(self, var: str, kinds: Kind) -> Cond:
        def one(name: str) -> Cond:
            if name in ("string", "boolean"):
                return self.relation(f"typeof {var}", "==", f'"{name}"')
            return (
                self.relation(var, "==", "null")
                if name == "null"
                else self.test(f"is{name.title()}({var})")
            )

        return self.some(map(one, kind_names(kinds)))

    def is_string_among(self, var: str, strings: Sequence[str], *, known: bool) -> Cond:
        if len(strings) <= _MAX_COMPARED:
            return self.some(self.relation(var, "==", string(text)) for text in strings)
        listed = ", ".join(map(string, strings))
        return self.test(f"{self.constant('strings', f'new Set<unknown>([{listed}])')}.has({var})")

    def is_literal(self, var: str, value: Value) -> Cond:
        return self.relation(var, "==", value.text)

    def is_listed(self, var: str, text: str) -> Cond:
        values = self.constant("values", f"new Set({literal(json.loads(text))}.map(fingerprint))")
        return self.test(f"{values}.has(fingerprint({var}))")

    def compare(self, var: str, op: Comparison, limit: int | float) -> Cond:
        return self.relation(var, op, literal(limit))

    def size(self, var: str, kind: Kind, op: Comparison, limit: int) -> Cond:
        if kind != Kind.STRING:
            return self.relation(
                f"{var}.length" if kind == Kind.ARRAY else f"Object.keys({var}).length", op, limit
            )
        if limit <= (op == ">="):
            return self.relation(f"{var}.length", op, limit)
        # A code point is one or two UTF-16 units, so the length often settles it.
        surely = self.relation(f"{var}.length", op, limit if op == "<=" else 2 * limit)
        return self.some([surely, self.relation(f"codePoints({var})", op, limit)])

    def matches(self, var: str, pattern: Pattern) -> Cond:
        source = spell(pattern.tree, ECMASCRIPT)
        negative = (t for t in walk(pattern.tree) if isinstance(t, Look) and t.negated)
        first = pattern.tree.items[:1] if isinstance(pattern.tree, Series) else ()
        if (any(negative) or Edge("inside") in walk(pattern.tree)) and first != (Edge("start"),):
            # V8 also starts inside a surrogate pair, where only these can succeed.
            source = f"^[\\s\\S]*?(?:{source})"
        return (
            self.test(f"{self.constant('pattern', f'/{source}/u')}.test({var})") if source else TRUE
        )

    def has(self, var: str, key: str) -> Cond:
        if key in INHERITED:
            return self.test(f"Object.hasOwn({var}, {string(key)})")
        return self.relation(f"{var}[{string(key)}]", "!=", "undefined")

    def helper(self, name: str, var: str, *texts: str) -> Cond:
        return self.test(f"{camel(name)}({', '.join([var, *map(string, texts)])})")

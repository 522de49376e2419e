"""The statements and conditions of checks, in Go, over the runtime's tape."""

from collections.abc import Iterable, Sequence

from samewise.codegen.tree_shake import Syntax
from samewise.ir.checks import NUMBER, Comparison, Kind, Value, kind_names
from samewise.regex.tree import Pattern, Term
from samewise.support.identifiers import camel
from samewise.support.json import SAFE_MAX
from samewise.targets.braces import BraceSpelling
from samewise.targets.go.patterns import compiled, without_leading_lookaheads
from samewise.targets.printer import TRUE, Cond, Spot
from samewise.targets.text import Lines, indent, quoted

SYNTAX = Syntax(
    tokens=r"""//.*|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|(\w+)""",
    # An exported method belongs to its type. Any other is kept only if it is called.
    declares=(
        r"(?m)^func \(\w+ \*?(\w+)[^)]*\) [A-Z]|^func \([^)]*\) (\w+)"
        r"|^(?:func|type|var|const) (\w+)|^\t((?:kind|form)[A-Z]\w+)"
    ),
    preamble=r"(?://.*\n)*package |import ",
)
_MAX_COMPARED = 4
_SIGNATURE = "(t *tape, v int, r *report) bool"


class GoSpelling(BraceSpelling):
    syntax = SYNTAX
    UNIT, KEY_TEXT = "\t", "t.text(k)"

    def __init__(self, reserved: Iterable[str]) -> None:
        super().__init__(reserved)
        self._remembered = 0

    def function(self, name: str, body: Lines) -> str:
        # go vet objects to code after a return.
        ended = [i for i, line in enumerate(body) if line.startswith("return ")]
        lines = body[: ended[0] + 1] if ended else [*body, "return true"]
        return "\n".join(self.block(f"func {name}{_SIGNATURE}", lines))

    def remembering(self, name: str, inner: str) -> str:
        self._remembered += 1
        return self.function(name, [f"return remember(t, v, r, {self._remembered}, {inner})"])

    def declare_constant(self, name: str, value: str) -> str:
        return f"var {name} = {value}"

    def if_(self, test: str) -> str:
        return f"if {test}"

    def leave(self, cond: Cond, verdict: Cond) -> Lines:
        return self.when(cond, [f"return {verdict.yes}"])

    def let(self, name: str, value: Cond | int, *, changes: bool = False) -> Lines:
        return [f"{name} := {value if isinstance(value, int) else value.yes}"]

    def assign(self, name: str, value: Cond) -> Lines:
        return [f"{name} = {value.yes}"]

    def increment(self, name: str) -> Lines:
        return [f"{name}++"]

    def switch(
        self, value: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines
    ) -> Lines:
        lines = [f"switch {value} {{"]
        for keys, body in cases:
            lines += [f"case {', '.join(map(quoted, keys))}:", *indent(body, "\t")]
        return [*lines, *(["default:", *indent(rest, "\t")] if rest else []), "}"]

    def tag(self, key: str) -> str:
        return f"t.tag(v, {quoted(key)})"

    def each_member(self, body: Lines) -> Lines:
        value = ["x := k + 1"] if self.uses(body, "x") else []
        return (
            self.block("for k, end := v+1, t.end(v); k < end; k = t.end(k + 1)", value + body)
            if body
            else []
        )

    def each_item(self, body: Lines) -> Lines:
        indexed = "i, x, end := 0, v+1, t.end(v); x < end; i, x = i+1, t.end(x)"
        head = indexed if self.uses(body, "i") else "x, end := v+1, t.end(v); x < end; x = t.end(x)"
        return self.block(f"for {head}", body) if body else []

    def call(self, function: str, at: Spot, *, report: bool) -> Cond:
        return self.test(f"{function}(t, {at.var}, {'r' if report else 'nil'})")

    def fault(self, helper: str, at: Spot, *arguments: str | Spot | list[str]) -> Cond:
        return self.test(f"r.{camel(helper)}({', '.join([at.var, *self.arguments(arguments)])})")

    def quote(self, text: str) -> str:
        return quoted(text)

    def quiet(self) -> Cond:
        return self.relation("r", "==", "nil")

    def is_kind(self, var: str, kinds: Kind) -> Cond:
        return self.test(
            f"t.is({var}, {'|'.join('kind' + name.title() for name in kind_names(kinds))})"
        )

    def is_string_among(self, var: str, strings: Sequence[str], *, known: bool) -> Cond:
        found = self.text_among(f"t.text({var})", strings)
        return self.every([TRUE if known else self.is_kind(var, Kind.STRING), found])

    def text_among(self, text: str, strings: Sequence[str]) -> Cond:
        if len(strings) <= _MAX_COMPARED:
            return self.some(self.relation(text, "==", quoted(string)) for string in strings)
        return self.test(f"{self.constant('strings', f'stringSet({_listed(strings)})')}[{text}]")

    def is_literal(self, var: str, value: Value) -> Cond:
        if value.kind == Kind.BOOLEAN:
            return self.test(f"t.isBool({var}, {value.text})")
        same = self.relation(f"t.double({var})", "==", value.text) if value.kind == NUMBER else TRUE
        return self.every([self.is_kind(var, value.kind), same])

    def is_listed(self, var: str, text: str) -> Cond:
        return self.test(
            f"{self.constant('values', f'valueSet({quoted(text)})')}[t.fingerprint({var})]"
        )

    def compare(self, var: str, op: Comparison, limit: int | float) -> Cond:
        if abs(limit) <= SAFE_MAX:
            return self.relation(f"t.double({var})", op, repr(limit))
        return self.relation(f't.compare({var}, {float(limit)!r}, "{int(limit)}")', op, 0)

    def size(self, var: str, kind: Kind, op: Comparison, limit: int) -> Cond:
        if (kind, op, limit) == (Kind.STRING, ">=", 1):
            return self.relation(f"t.text({var})", "!=", '""')
        return self.relation(f"t.{'length' if kind == Kind.STRING else 'count'}({var})", op, limit)

    def matches(self, var: str, pattern: Pattern) -> Cond:
        def test(term: Term, negated: bool) -> Cond:
            found = self.test(f"{self.constant('matches', compiled(term))}(t.text({var}))")
            return ~found if negated else found

        return self.every(test(*part) for part in without_leading_lookaheads(pattern.tree))

    def has(self, var: str, key: str) -> Cond:
        return self.test(f"t.has({var}, {quoted(key)})")

    def helper(self, name: str, var: str, *texts: str) -> Cond:
        return self.test(f"t.{camel(name)}({', '.join([var, *map(quoted, texts)])})")


def _listed(strings: Sequence[str]) -> str:
    return ", ".join(map(quoted, strings))

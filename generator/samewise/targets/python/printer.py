"""The statements and conditions of checks, in Python."""

from collections.abc import Callable, Sequence

from samewise.codegen.tree_shake import Syntax
from samewise.ir.checks import NUMBER, Comparison, Kind, Value
from samewise.regex.tree import Pattern, Series
from samewise.support.identifiers import snake
from samewise.targets.printer import FALSE, KEY, TRUE, Cases, Cond, Spelling, Spot
from samewise.targets.python.names import literal
from samewise.targets.python.patterns import compiled
from samewise.targets.text import Lines, indent, quoted

SYNTAX = Syntax(
    tokens=r'"""(?:[^\\]|\\.)*?"""|"(?:[^"\\\n]|\\.)*"|#.*|\.\w+|(f"[^"\n]*"|\w+)',
    declares=r"(?m)^(?:def|class) (\w+)|^(\w+)(?=: | = )",
    preamble=r'"""|import |from ',
)
_TYPES = {Kind.OBJECT: "dict", Kind.ARRAY: "list", Kind.STRING: "str", Kind.BOOLEAN: "bool"}
_MAX_COMPARED = 3


def block(head: str, body: Lines) -> Lines:
    return [f"{head}:", *indent(body, "    ")]


def _text(cond: Cond) -> str:
    return {TRUE: "True", FALSE: "False"}.get(cond, cond.yes)


class PythonSpelling(Spelling):
    syntax = SYNTAX
    AND, OR, NOT = " and ", " or ", "not "

    def function_name(self, verb: str, label: str) -> str:
        return f"_{verb}_{snake(label)}"

    def function(self, name: str, body: Lines) -> str:
        declared = ["x: Any"] if self.uses(body, "x") else []
        head = f"def {name}(v: Any, r: Report | None) -> bool"
        return "\n".join(block(head, [*declared, *body, "return True"]))

    def remembering(self, name: str, inner: str) -> str:
        return f"def {name}(v: Any, r: Report | None) -> bool:\n    return remember({inner}, v, r)"

    def declare_constant(self, name: str, value: str) -> str:
        return f"{name} = {value}"

    def branch(self, test: str, then: Lines, otherwise: Lines) -> Lines:
        return block(f"if {test}", then) + (block("else", otherwise) if otherwise else [])

    def quote(self, text: str) -> str:
        return quoted(text)

    def leave(self, cond: Cond, verdict: Cond) -> Lines:
        return self.when(cond, [f"return {_text(verdict)}"])

    def let(self, name: str, value: Cond | int, *, changes: bool = False) -> Lines:
        return [f"{name} = {value}"] if isinstance(value, int) else self.assign(name, value)

    def assign(self, name: str, value: Cond) -> Lines:
        return [f"{name} = {_text(value)}"]

    def increment(self, name: str) -> Lines:
        return [f"{name} += 1"]

    def by_tag(self, key: str, cases: Sequence[tuple[Sequence[str], Lines]], rest: Lines) -> Lines:
        arms = [(" | ".join(map(quoted, tags)), body) for tags, body in cases]
        arms += [("_", rest)] if rest else []
        lines = [line for tags, body in arms for line in block(f"case {tags}", body)]
        return block(f"match tag_of(v, {quoted(key)})", lines) if lines else []

    def members(
        self, cases: Cases, rest: Lines, required: Sequence[str], missing: Callable[[Cond], Lines]
    ) -> Lines:
        lines = self.fetch_each(cases, required, missing, "x = v[{}]")
        declared = [key for key, _ in cases]
        listed = self.is_string_among(KEY.var, declared, known=True) if declared and rest else FALSE
        return lines + self.each_member(self.when(~listed, rest))

    def each_member(self, body: Lines) -> Lines:
        key, value = self.uses(body, "k"), self.uses(body, "x")
        head = ("k, x in v.items()" if key else "x in v.values()") if value else "k in v"
        return block(f"for {head}", body) if body else []

    def each_item(self, body: Lines) -> Lines:
        index, value = self.uses(body, "i"), self.uses(body, "x")
        head = ("i, x in enumerate(v)" if index else "x in v") if value else "i in range(len(v))"
        return block(f"for {head}", body) if body else []

    def call(self, function: str, at: Spot, *, report: bool) -> Cond:
        r = "None" if not report else f"r and r.at({at.step})" if at.step else "r"
        return self.test(f"{function}({at.var}, {r})")

    def fault(self, helper: str, at: Spot, *arguments: str | Spot | list[str]) -> Cond:
        texts = self.arguments(arguments)
        texts = [*texts, *filter(None, [at.step])] if helper == "stop" else [at.var, *texts]
        return self.test(f"{helper}(r, {', '.join(texts)})")

    def quiet(self) -> Cond:
        return _identity("r", "None")

    def is_kind(self, var: str, kinds: Kind) -> Cond:
        names = [name for kind, name in _TYPES.items() if kind in kinds]
        names += ["float", "int"] if NUMBER in kinds else []
        conds = [_identity(f"type({var})", name) for name in names]
        if kinds & NUMBER == Kind.INTEGER:
            conds += [_identity(f"type({var})", "int"), self.test(f"is_integer({var})")]
        return self.some([*conds, _identity(var, "None") if Kind.NULL in kinds else FALSE])

    def is_string_among(self, var: str, strings: Sequence[str], *, known: bool) -> Cond:
        listed = ", ".join(map(quoted, strings))
        if len(strings) == 1:
            return self.relation(var, "==", listed)
        if len(strings) <= _MAX_COMPARED:
            return _member(var, f"({listed})")
        found = _member(var, self.constant("_STRINGS", f"frozenset([{listed}])"))
        return found if known else self.every([self.is_kind(var, Kind.STRING), found])

    def is_literal(self, var: str, value: Value) -> Cond:
        if value.kind != NUMBER:
            return _identity(var, literal(value.json))
        not_boolean = ~self.is_kind(var, Kind.BOOLEAN) if value.json in (0, 1) else TRUE
        return self.every([not_boolean, self.relation(var, "==", value.text)])

    def is_listed(self, var: str, text: str) -> Cond:
        return _member(
            f"fingerprint({var})", self.constant("_VALUES", f"fingerprints({quoted(text)})")
        )

    def compare(self, var: str, op: Comparison, limit: int | float) -> Cond:
        return self.relation(var, op, repr(limit))

    def size(self, var: str, kind: Kind, op: Comparison, limit: int) -> Cond:
        return self.relation(f"len({var})", op, limit)

    def matches(self, var: str, pattern: Pattern) -> Cond:
        if pattern.tree == Series(()):
            return TRUE
        value = compiled(pattern)
        search = f"{self.constant('_PATTERN', value)}.search({var})"
        return ~_identity(search, "None") if value.startswith("re.") else self.test(search)

    def has(self, var: str, key: str) -> Cond:
        return _member(quoted(key), var)

    def helper(self, name: str, var: str, *texts: str) -> Cond:
        return self.test(f"{name}({', '.join([var, *map(quoted, texts)])})")

    def exactly_one(self, conds: Sequence[Cond]) -> Cond:
        return self.relation(f"[{', '.join(map(_text, conds))}].count(True)", "==", 1)


def _identity(left: str, right: str) -> Cond:
    return Cond(f"{left} is {right}", f"{left} is not {right}")


def _member(item: str, holder: str) -> Cond:
    return Cond(f"{item} in {holder}", f"{item} not in {holder}")

"""Seeded random rules over decimals: held in every kind of member, and beside every other number.

A `literal` is a double made of number literals alone, which a decimal beside it reads exactly.
"""

import random_rules
from samewise.support.numbers import read_number

DECIMAL = {"type": "number", "format": "decimal"}
TEXT = {"type": "string", "format": "decimal"}
ROUNDED = {"type": "number", "format": "double"}


def _ref(name):
    return {"$ref": f"#/$defs/{name}"}


def _list(item):
    return {"type": "array", "items": item}


def _or_null(item):
    return {"anyOf": [item, {"type": "null"}]}


def _variant(tag, rate):
    members = {"by": {"const": tag}, "amount": _ref("Money"), "rate": rate}
    return {"type": "object", "required": [*members], "properties": members}


MEMBERS = {
    "pick": {"type": "integer"},
    "i": {"type": "integer"},
    "u": {"type": "integer", "format": "uint64"},
    "b": {"type": "boolean"},
    "x": {"type": "number"},
    "r": ROUNDED,
    "nr": _or_null(_ref("Rate")),
    "rs": _list(ROUNDED),
    "ints": _list({"type": "integer"}),
    "d": DECIMAL,
    "od": DECIMAL,
    "nd": DECIMAL | {"type": ["number", "null"], "default": 1.5},
    "cents": _ref("Money") | {"default": 0.1},
    "wide": {"type": "integer", "format": "int128"},
    "step": DECIMAL | {"enum": [0.5, 2]},
    "ds": _list(DECIMAL),
    "gaps": _list(_or_null(DECIMAL)),
    "prices": _ref("Prices") | {"default": [1, 2.5]},
    "by": {"type": "object", "additionalProperties": DECIMAL, "default": {"a": 0.25}},
    "line": _ref("Line") | {"default": {}},
    "lines": _list(_ref("Line")),
    "paid": {"oneOf": [_variant("card", ROUNDED), _variant("cash", _ref("Rate"))]},
}
REQUIRED = ("i", "b", "x", "d", "ds", "paid")
TEXT_MEMBERS = {"t": TEXT | {"default": "+007.50"}, "nt": _or_null(TEXT), "ts": _list(TEXT)}
DEFINITIONS = {
    "Money": {"type": "number", "multipleOf": 0.01},
    "Rate": ROUNDED,
    "Prices": _list(_ref("Money")),
    "Line": {"type": "object", "properties": {"price": DECIMAL | {"default": 3}, "note": {}}},
}
NUMBERS = ("decimal", "decimal", "double", "literal", "int")
LISTS = ("decimals", "decimals", "doubles", "literals", "self.ints", "[]")
OR_NULL = (*NUMBERS, "maybe", "maybe", "self.nr", "null", "bool ? literal : null")
# Each member of the output, with the rules that it can be given.
OUTPUTS = {
    "decimal": (DECIMAL, NUMBERS),
    "double": ({"type": "number"}, NUMBERS),
    "rate": (_ref("Rate"), NUMBERS),
    "cents": (_ref("Money"), NUMBERS),
    "any": ({}, NUMBERS),
    "nullable": (_or_null(DECIMAL), OR_NULL),
    "nullable_double": (_or_null(ROUNDED), OR_NULL),
    "decimals": (_list(DECIMAL), LISTS),
    "prices": (_ref("Prices"), LISTS),
    "doubles": (_list(ROUNDED), LISTS),
    "gaps": (_list(_or_null(DECIMAL)), ("self.gaps", "[maybe, literal]", "decimals")),
    "line": (_ref("Line"), ("self.line", "self.lines[0]")),
    "by": (MEMBERS["by"], ("self.by",)),
    "int": ({"type": "integer", "format": "int64"}, ("int(decimal)",)),
    "string": ({"type": "string"}, ("string(decimal)",)),
    "bool": ({"type": "boolean"}, ("bool",)),
}
TEXT_OUTPUTS = {
    "text": (TEXT, NUMBERS),
    "nullable_text": (_or_null(TEXT), OR_NULL),
    "texts": (_list(TEXT), LISTS),
}

ATOMS = {
    "decimal": (
        "self.d self.d self.od self.nd self.cents self.wide self.step self.by.a self.by['b']"
        " self.line.price self.paid.amount"
    ),
    "maybe": "self.nd self.gaps[0]",
    "decimals": "self.ds self.prices self.lines.map(it,it.price)",
    "literal": "0.1 0.20 1.0 -2.5 -0.0 1E3 .5 0.10000000000000000001 1e-320 1e308",
    "literals": "[0.1,0.2] [1.50]",
    "double": "self.x self.r self.nr self.paid.rate double(0.1) double(1)",
    "doubles": "self.rs [self.x]",
    "int": "self.i self.i 0 1 -3 100 9223372036854775807",
    "bool": "self.b true has(self.od) has(self.cents) has(self.line.price) self.nd==null",
}
TEXT_ATOMS = {"decimal": "self.t self.t self.nt", "maybe": "self.nt", "decimals": "self.ts"}
_EXACT = ("decimal", "decimal", "literal", "int")
FORMS = {
    "decimal": [
        *(f"decimal {op} {other}" for op in "+-*" for other in _EXACT),
        *("literal - decimal", "int * decimal", "-decimal", "math.abs(decimal)"),
        *(f"bool ? {other} : decimal" for other in _EXACT),
        *("math.least(decimal, literal, int)", "math.greatest(decimal, decimal)"),
        *("math.least(decimals)", "math.greatest(decimal)", "decimals[int]", "decimals[0]"),
        *("decimals.sum()", "decimals.min()", "decimals.max()", "self.gaps.sum()"),
        *("maybe * literals[int]", "maybe + decimal", "has(self.od) ? self.od : literal"),
        "self.nd == null ? 0 : self.nd",
    ],
    "maybe": ["bool ? maybe : literal", "bool ? null : decimal", "bool ? maybe : int"],
    "decimals": [
        *("decimals + decimals", "decimals + literals", "self.ints + decimals"),
        *("[decimal + 0, literal, int]", "decimals.filter(v, v > literal)"),
        *("decimals.map(v, v * literal)", "self.ints.map(v, v > 0, decimal * v)"),
        *("bool ? decimals : []", "bool ? literals : decimals"),
    ],
    "literal": [
        *("literal + literal", "literal - literal", "literal * literal", "-literal"),
        *("math.abs(literal)", "bool ? literal : literal", "literals[0]", "literals.sum()"),
        *("math.least(literal, literal)", "literals.max()", "(bool ? literal : null) + literal"),
    ],
    "literals": ["[literal + 0.0, 0.3]", "literals + literals", "bool ? literals : []"],
    "double": [
        *("decimal / decimal", "decimal / int", "literal / decimal", "literal / literal"),
        *("decimal + double", "double * decimal", "double - literal", "double(decimal)"),
        *("bool ? decimal : double", "bool ? literal : double", "math.least(decimal, double)"),
        *("double(literal)", "doubles.sum()", "doubles[0]"),
    ],
    "doubles": ["doubles + decimals", "[decimal + 0, double + 0.0]", "decimals.map(v, v / 3)"],
    "int": ["int(decimal)", "size(decimals)", "int + int"],
    "bool": [
        *(f"decimal {op} {other}" for op in ("<", ">=", "==") for other in NUMBERS),
        *(f"maybe {op} {other}" for op in ("==", "!=") for other in ("maybe", *NUMBERS)),
        *(f"{item} in decimals" for item in ("maybe", *NUMBERS)),
        *(f"decimal in {items}" for items in (*LISTS, "self.gaps")),
        *(f"decimals == {items}" for items in LISTS),
        *(
            "decimals.isSorted()",
            "decimals.all(v, v <= decimal)",
            "literals.exists(v, v == decimal)",
        ),
        *("string(decimal) == '1.50'", "bool && bool", "bool || bool", "decimal > self.u"),
    ],
}
LETS = {"net": "decimal", "rate": "literal", "exact_rate": "literal", "rates": "literals"}
DECIMALS = (
    "0 -0.00 0.1 0.10 0.3 1.50 15e-1 -2.5 1E+3 100 0.10000000000000000001 12345678901234567.89"
    " -9223372036854775808.5 1e-120 1e308 1e-9999"
)


class Maker(random_rules.Maker):
    """With `has_text`, for settings under which a string with `format: decimal` is a decimal."""

    def __init__(self, seed, *, has_text):
        super().__init__(seed)
        more = TEXT_ATOMS if has_text else {}
        self.atoms = {kind: f"{atoms} {more.get(kind, '')}" for kind, atoms in ATOMS.items()}
        self.members = MEMBERS | (TEXT_MEMBERS if has_text else {})
        self.outputs = OUTPUTS | (TEXT_OUTPUTS if has_text else {})
        self.forms = FORMS

    def root(self, cases):
        invariant = {"id": "holds", "rule": f"self.pick != {cases} || {self.rule('bool', 2)}"}
        lets, listed = [], []
        for name, kind in LETS.items():
            lets.append({"name": name, "value": self.rule(kind, 2)})
            self.lets.setdefault(kind, []).append(name)
        for index in range(cases):
            key = self.random.choice([*self.outputs, *["bool", "string", "decimal"] * 3])
            then = {key: self.filled(self.random.choice(self.outputs[key][1]), 3)}
            listed.append({"id": f"c{index}", "when": f"self.pick == {index}", "then": then})
        output = {"type": "object", "properties": {k: v[0] for k, v in self.outputs.items()}}
        listed.append({"id": "last", "then": {}})
        return {
            "type": "object",
            "required": ["pick", *REQUIRED],
            "properties": self.members,
            "x-invariants": [invariant],
            "x-decision": {"output": _ref("Out"), "let": lets, "cases": listed},
            "$defs": DEFINITIONS | {"Out": output},
        }

    def document(self, case):
        pick = self.random.choice
        decimals = [*map(read_number, DECIMALS.split())]
        cents = [*map(read_number, ["0", "0.20", "19.99", "90071992547409.93"])]
        doubles = [0, 0.1, 0.3, 1.5, -2.5, 1e15]
        texts = ["1.50", "+01.5", "-0.0", "0.1", "1E3", "12345678901234567.89", "9e9999"]

        def some(values):
            return [[pick(values) for _ in range(size)] for size in (0, 1, 2, 2, 3)]

        lines = [{}, {"price": pick(decimals), "note": [pick(decimals), 10**30]}]
        members = {
            "i": [0, 0, 1, -7, 2**53 - 1],
            "u": [0, 3, 2**63 - 1],
            "b": [True, False],
            "x": doubles,
            "r": [*doubles, 2**53 + 1],
            "nr": [*doubles, None],
            "rs": some(doubles),
            "ints": some([0, 1, 100]),
            "d": decimals,
            "od": decimals,
            "nd": [*decimals, None, None],
            "cents": cents,
            "wide": [0, 2, 2**100],
            "step": [0.5, 2.0],
            "ds": some(decimals),
            "gaps": some([*decimals[:6], None]),
            "prices": some(cents),
            "by": [{}, {"a": pick(decimals), "b": pick(decimals)}],
            "line": lines,
            "lines": some(lines),
            "paid": [{"by": pick(["card", "cash"]), "amount": pick(cents), "rate": pick(doubles)}],
            "t": texts,
            "nt": [*texts, None],
            "ts": some(texts),
        }
        kept = (key for key in members if key in REQUIRED or self.random.random() < 0.9)
        return {"pick": case} | {key: pick(members[key]) for key in kept if key in self.members}

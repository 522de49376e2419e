"""Seeded random rules that are well typed, over one input that has every kind of member."""

import random
import re

INPUT = {
    "type": "object",
    "required": ["i", "d", "s", "b", "ints", "kind", "items", "n"],
    "properties": {
        "i": {"type": "integer"},
        "big": {"type": "integer", "format": "int64", "default": 7},
        "u": {"type": "integer", "format": "uint64"},
        "d": {"type": "number"},
        "od": {"type": "number"},
        "nd": {"type": ["number", "null"], "default": 1.5},
        "n": {"type": ["integer", "null"]},
        "s": {"type": "string"},
        "name": {"$ref": "#/$defs/Name", "default": "x"},
        "ns": {"type": ["string", "null"]},
        "constructor": {"type": "string"},
        "at": {"type": "string", "default": "2026-03-01T10:00:00Z"},
        "until": {"type": ["string", "null"], "format": "date-time"},
        "span": {"type": "string", "default": "1.5h"},
        "days": {"type": "array", "items": {"type": "string"}, "default": []},
        "b": {"type": "boolean"},
        "ob": {"type": "boolean"},
        "kind": {"enum": ["a", "b"]},
        "level": {"enum": [1, 2], "default": 2},
        "tag": {"const": "a"},
        "ints": {"type": "array", "items": {"type": "integer"}},
        "doubles": {"type": "array", "items": {"type": "number"}, "default": [1, 2.5]},
        "kinds": {"$ref": "#/$defs/Kinds"},
        "counts": {"type": "object", "additionalProperties": {"type": "integer"}, "default": {}},
        "items": {"type": "array", "items": {"$ref": "#/$defs/Item"}},
        "inner": {"$ref": "#/$defs/Item", "default": {}},
        "maybe": {"anyOf": [{"$ref": "#/$defs/Item"}, {"type": "null"}]},
    },
    "$defs": {
        "Name": {"type": "string"},
        "Kinds": {"type": ["array", "null"], "items": {"enum": ["a", "b"]}},
        "Item": {
            "type": "object",
            "properties": {"x": {"type": "integer", "default": 3}, "y": {"type": "number"}},
        },
        "Out": {
            "type": "object",
            "properties": {
                "int": {"type": "integer", "format": "int64"},
                "safe": {"type": "integer"},
                "double": {"type": "number"},
                "bool": {"type": "boolean"},
                "string": {"$ref": "#/$defs/Name"},
                "ints": {"type": "array", "items": {"type": "integer"}},
                "nullable": {"type": ["number", "null"]},
                "kind": {"enum": ["a", "b"]},
                "item": {"$ref": "#/$defs/Item"},
            },
        },
    },
}

ATOMS = {
    "int": (
        "self.i self.big self.u self.n self.level self.inner.x self.maybe.x self.counts.a"
        " self.counts['b'] 0 1 -1 2 7 9223372036854775807 -9223372036854775808"
    ),
    "double": "self.d self.od self.nd self.inner.y 0.0 -0.0 0.1 0.2 1.0 -2.5 1e308 1e-320",
    "string": (
        "self.s self.name self.ns self.kind self.tag self.constructor 'a' '' '\\uff5e' '😀'"
        ' "\\"*/"'
    ),
    "bool": (
        "self.b self.ob true false has(self.od) has(self.ns) has(self.big) has(self.inner.x)"
        " has(self.maybe.y) has(self.counts.a) has(self.constructor) has(self.kinds) self.n==null"
        " self.ns!=null self.nd==1.5 self.n==self.nd"
    ),
    "moment": (
        "timestamp(self.at) timestamp(self.at) timestamp(self.until)"
        " timestamp('2026-03-01T10:00:00.000000001Z')"
    ),
    "span": "duration(self.span) duration(self.span) duration('1ns') duration('-2562047h')",
    "moments": "self.days.map(day,timestamp(day)) [timestamp(self.at)]",
    "ints": "self.ints [1,2] self.items.map(it,it.x)",
    "doubles": "self.doubles [0.5]",
    "strings": "self.kinds ['a','']",
}
FORMS = {
    "int": [
        "int + int",
        "int - int",
        "int * int",
        "int / int",
        "int % int",
        "-int",
        "size(string)",
        "ints.size()",
        "size(self.counts)",
        "int(double)",
        "ints[int]",
        "math.abs(int)",
        "math.least(int, int)",
        "math.greatest(ints)",
        "ints.sum()",
        "ints.min()",
        "ints.max()",
        "bool ? int : int",
    ],
    "double": [
        "double + double",
        "double - double",
        "double * double",
        "double / double",
        "double * double + double",
        "double - double - double",
        "-double",
        "double(int)",
        "math.abs(double)",
        "math.least(double, double, double)",
        "math.greatest(doubles)",
        "doubles.sum()",
        "doubles.min()",
        "doubles.max()",
        "doubles[int]",
        "bool ? double : double",
        "has(self.od) ? self.od : double",
    ],
    "string": [
        *("string + string", "strings[int]", "bool ? string : string", "string(int)"),
        *("string.trim()", "string.lowerAscii()", "string.upperAscii()", "strings.min()"),
        "strings.max()",
    ],
    "moment": [
        *("moment + span", "span + moment", "moment - span", "bool ? moment : moment"),
        *("moments.min()", "moments.max()", "timestamp(string)"),
    ],
    "span": ["moment - moment", "span + span", "span - span", "[span, span].sum()"],
    "moments": ["[moment, moment]", "moments.filter(v, v > moment)"],
    "bool": [
        "bool && bool",
        "bool || bool",
        "bool && bool || bool",
        "!bool",
        "int < int",
        "int == int",
        "int >= double",
        "double != int",
        "double <= double",
        "double == double",
        "double + double > double",
        "string < string",
        "string == string",
        "bool == bool",
        "bool < bool",
        "int in ints",
        "double in doubles",
        "int in doubles",
        "string in strings",
        "string in self.counts",
        "ints == ints",
        "doubles != doubles",
        "string.contains(string)",
        "string.startsWith(string)",
        "string.endsWith(string)",
        "ints.all(v, v > int)",
        "ints.exists(v, int / v == 1)",
        "doubles.exists_one(len, len < double)",
        "self.items.all(type, has(type.y) && type.y > double)",
        "self.items.exists(v, v.y < double)",
        "bool ? bool : bool",
        *("moment < moment", "moment >= moment", "moment == moment", "moment in moments") * 2,
        *("span <= span", "span != span", "[span, span].max() > span") * 2,
        *("ints.isSorted()", "doubles.isSorted()", "strings.isSorted()", "moments.isSorted()"),
        *("[bool, bool].isSorted()", "[bool, bool].min()"),
        *("string.matches('^a.?$')", "matches(string, '(?i)^\\\\s*[A-B]+\\\\b')"),
    ],
    "ints": [
        "ints + ints",
        "[int + 0, -int]",
        "ints.filter(v, v != int)",
        "ints.map(v, v * int)",
        "ints.map(v, v > 0, int / v)",
        "bool ? ints : []",
    ],
    "doubles": ["doubles + doubles", "[-double]", "ints.map(v, double(v))"],
    "strings": ["strings.filter(v, v < string)", "[string + string, '']"],
}


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lets, self.atoms, self.forms = {}, ATOMS, FORMS

    def rule(self, kind, depth):
        if depth == 0 or self.random.random() < 0.2:
            return self.random.choice([*self.atoms[kind].split(), *self.lets.get(kind, []) * 3])
        return self.filled(self.random.choice(self.forms[kind]), depth - 1)

    def filled(self, form, depth):
        """The form, with a rule of that type for each type that it names."""
        hole = rf"(?<![.\w])({'|'.join(self.forms)})\b(?!\()"
        return re.sub(hole, lambda found: f"({self.rule(found[1], depth)})", form)

    def root(self, cases):
        lets = []
        for name, kind in zip(
            ("new", "max", "a_b", "aB", "time"),
            ("int", "double", "bool", "ints", "moment"),
            strict=True,
        ):
            lets.append({"name": name, "value": self.rule(kind, 2)})
            self.lets[kind] = [name]
        outputs = {
            **{
                kind: lambda kind=kind: self.rule(kind, 3)
                for kind in ("int", "double", "bool", "string", "ints")
            },
            "safe": lambda: self.rule("int", 1),
            "nullable": lambda: self.random.choice(
                ["null", "self.nd", "self.n", "self.b ? null : 1.0"]
            ),
            "kind": lambda: f"{self.rule('bool', 0)} ? 'a' : 'b'",
            "item": lambda: self.random.choice(["self.inner", {"y": self.rule("double", 1)}]),
        }
        listed = []
        for index in range(cases):
            key = self.random.choice([*outputs, "bool", "bool", "double", "int"])
            listed.append(
                {"id": f"c{index}", "when": f"self.pick == {index}", "then": {key: outputs[key]()}}
            )
        listed.append({"id": 'last "one"', "then": {}})
        invariant = {
            "id": "*/",
            "rule": f"self.pick != {cases} || {Maker(self.random.random()).rule('bool', 2)}",
        }
        return INPUT | {
            "required": [*INPUT["required"], "pick"],
            "properties": INPUT["properties"] | {"pick": {"type": "integer"}},
            "x-invariants": [invariant],
            "x-decision": {"output": {"$ref": "#/$defs/Out"}, "let": lets, "cases": listed},
        }

    def document(self, case):
        pick = self.random.choice
        ints, doubles = [0, 1, -1, 2, -7, 2**53 - 1], [0, -0.0, 0.1, 1, -2.5, 1e308, 2.0**53]
        strings = ["", "a", "ab", "😀", "\uffff", " \x85aB\ufeff\u3000", "a\r", "É"]
        moments = ["2026-03-01t10:00:00z", "2026-03-01T15:30:00.0000000019+05:30"]
        moments += [
            "2016-12-31T23:59:60.5Z",
            "9999-12-31T23:59:59.999999999Z",
            "2300-01-01T00:00:00Z",
        ]

        def item():
            return {
                key: pick(values)
                for key, values in (("x", ints), ("y", doubles))
                if pick([0, 1, 1])
            }

        members = {
            "i": ints,
            "big": [*ints, 2**63 - 1, -(2**63)],
            "u": [0, 3, 2**63],
            "d": doubles,
            "od": doubles,
            "nd": [*doubles, None],
            "n": [*ints, None],
            "s": strings,
            "name": strings,
            "ns": [*strings, None],
            "constructor": strings,
            "at": [*moments, "2026-02-29T10:00:00Z", "0000-12-31T23:30:00-01:00"],
            "until": [*moments[:2], None],
            "span": [
                "0",
                "1ns",
                "-.5ms1.0000000019s",
                "2562047h47m16.854775807s",
                "1d",
                "2562048h",
            ],
            "days": [[], moments[:2], moments[::-1]],
            "b": [True, False],
            "ob": [True, False],
            "kind": ["a", "b"],
            "level": [1, 2.0],
            "ints": [[], [0, 1], [3, 1, -2]],
            "doubles": [[], [0.1, 1]],
            "tag": ["a"],
            "kinds": [None, [], ["b", "a"]],
            "counts": [{}, {"a": 1, "b": 0}],
            "items": [[], [item(), item()]],
            "inner": [item()],
            "maybe": [None, item(), item()],
        }
        kept = (key for key in members if key in INPUT["required"] or self.random.random() < 0.8)
        return {"pick": case} | {key: pick(members[key]) for key in kept}

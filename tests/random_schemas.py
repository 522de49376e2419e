"""Seeded random schemas with hostile text in them, and documents that nearly fit them."""

import random

from samewise.oracle.paths import paths, put

HOSTILE = [
    *(
        "a",
        "b",
        "c",
        "kind",
        "A",
        "a_b",
        "aB",
        "a-b",
        "",
        " ",
        "-",
        "9",
        "x,y",
        "重さ",
        "é",
        "ß",
        "😀",
    ),
    *(
        'q"q',
        "it's",
        "`t`",
        "\\",
        "end\\",
        "*/",
        "/*",
        "// c",
        '"""',
        "line\nbreak",
        "\r",
        "\u2028",
    ),
    *(
        "{{ x }}",
        "{% if %}",
        "{# c",
        "${x}",
        "%s",
        "\x00",
        "\ufeff",
        "\u202e",
        "+build x",
        "# Title",
    ),
    *("class", "type", "func", "self", "None", "str", "list", "field", "extras", "Extras", "mro"),
    *("__proto__", "constructor", "toString", "length", "__init__", "MarshalJSON", "@ts-nocheck"),
    *(
        "Any",
        "Path",
        "Error",
        "Object",
        "Codec",
        "Decode",
        "JsonValue",
        "Literal",
        "Marked",
        "a/b~c",
    ),
    *("fmt: off", "type: ignore", "'' ``", "models", "rules", "Report", "Record", "Array", "dict"),
    *("Date", "UUID", "DateTime", "datetime", "Enum", "Maybe", "items"),
]
PATTERNS = [
    *(
        "^a",
        "b$",
        r"^\d+$",
        r"^\w\s?",
        r"^.$",
        "^(?!a)",
        r"(?<=a+)b",
        r"^(.)\1",
        r"\p{L}",
        ".*",
        "[\"'`/]",
    ),
    *(r"\bb", r"^[^\-\]]{1,3}$", "^(a|b)*$"),
]
NUMBERS = [0, 1, -1, 2, 3, 10, 0.5, 1.0, 0.1, 0.3, -2.5, 1e-7]
WIDE = [2**53 - 1, 2**53 + 1, 2**63 - 1, 2**63, -(2**63), 2**64 - 1, 1e20, 1e300]
FORMATTED = {
    "date-time": ["2026-03-01T10:00:00Z", "2016-12-31t18:59:60.123456789-05:00", "2026-03-01"],
    "date": ["2026-03-01", "0000-02-29", "2026-02-30"],
    "uuid": ["6ff15865-03b9-46a1-b980-11a243ad7b4a", "6FF15865-03B9-46A1-B980-11A243AD7B4A"],
}
TYPES = ["object", "array", "string", "integer", "number", "boolean", "null"]


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = ["a", "b", *self.random.sample(HOSTILE[2:], 5)]
        self.names = self.random.sample(HOSTILE, self.random.randint(0, 3))

    def root(self):
        # A definition refers in place only to later ones, so that no cycle is idle.
        definitions = {name: self.schema(2, index + 1) for index, name in enumerate(self.names)}
        return {**self.described(self.body(3, 0)), "$defs": definitions}

    def some(self, items, least=1, most=3):
        return self.random.sample(items, self.random.randint(least, most))

    def described(self, schema):
        for keyword in ("description", "title"):
            if self.random.random() < 0.3:
                schema[keyword] = self.random.choice(["\n", " ", "\n\n"]).join(self.some(HOSTILE))
        if self.random.random() < 0.15:
            schema |= {"default": self.value(1), "deprecated": self.random.random() < 0.5}
        return schema

    def schema(self, depth, first_reference=0):
        if self.random.random() < 0.06:
            return self.random.random() < 0.6
        return self.described(self.body(depth, first_reference))

    def body(self, depth, first_reference):
        pick, chance = self.random.choice, self.random.random

        def below():
            return self.schema(depth - 1)

        def beside():
            return self.schema(depth - 1, first_reference)

        def tagged():
            tags = self.some(self.words, 2, 3)
            return [
                {"required": ["a"], "properties": {"b": below(), "a": {"const": tag}}}
                | ({"type": "object"} if chance() < 0.8 else {})
                for tag in tags
            ]

        def switched():
            tags = self.some(self.words, 2, 4)
            cases = [
                {
                    "if": {"properties": {"a": {"enum": self.some(tags, 1, 2)}}}
                    | ({"required": [pick("aab")]} if chance() < 0.3 else {}),
                    "then": beside() if chance() < 0.2 else {"properties": {"b": below()}},
                }
                | ({"else": beside()} if chance() < 0.1 else {})
                for _ in range(3)
            ]
            own = {"required": ["a"], "properties": {"a": {"enum": tags}}, "allOf": cases}
            return own | pick([{}, {"type": "object"}, {"unevaluatedProperties": False}])

        def widening():
            numbers = [{"type": "integer"}, {"type": "integer", "format": "int64"}]
            numbers += [{"type": "number"}, {"type": "number", "minimum": 0}]
            wrap = pick([dict, dict, lambda n: {"type": "array", "items": n}])
            return [wrap(number) for number in self.some(numbers, 2, 3)]

        def reference():
            name = pick(self.names[first_reference:]).replace("~", "~0").replace("/", "~1")
            return "#/$defs/" + "".join(f"%{byte:02X}" for byte in name.encode())

        scalar = {
            "string": {
                "minLength": lambda: pick([1, 2]),
                "maxLength": lambda: pick([0, 1, 3]),
                "pattern": lambda: pick(PATTERNS),
                "enum": lambda: self.some(self.words, 1, 6),
                "format": lambda: pick([*FORMATTED]),
            },
            "integer": {
                "minimum": lambda: pick(NUMBERS),
                "maximum": lambda: pick(NUMBERS + WIDE),
                "format": lambda: pick(["int64", "uint64"]),
                "enum": lambda: self.some([0, 1, -1, 2, 3]),
            },
            "number": {
                "exclusiveMinimum": lambda: pick(NUMBERS),
                "exclusiveMaximum": lambda: pick(NUMBERS + WIDE),
                "multipleOf": lambda: pick([0.1, 2, 0.5]),
                "enum": lambda: self.some(NUMBERS, 2, 4),
            },
            "boolean": {"const": lambda: chance() < 0.5},
            "null": {},
        }
        container = {
            "object": {
                "required": lambda: self.some(self.words, 1, 2),
                "additionalProperties": lambda: pick([False, below()]),
                "patternProperties": lambda: {p: below() for p in self.some(PATTERNS, 1, 2)},
                "propertyNames": lambda: pick(
                    [{"maxLength": 3}, {"enum": self.some(self.words, 2, 6)}]
                ),
                "minProperties": lambda: 1,
                "dependentRequired": lambda: {"a": ["b"]},
                "dependentSchemas": lambda: {"b": beside()},
                "unevaluatedProperties": lambda: pick([False, below()]),
            },
            "array": {
                "prefixItems": lambda: [below(), below()],
                "contains": below,
                "minContains": lambda: pick([0, 2]),
                "maxContains": lambda: 1,
                "minItems": lambda: pick([1, 2]),
                "maxItems": lambda: 2,
                "uniqueItems": lambda: True,
                "unevaluatedItems": lambda: pick([False, below()]),
            },
        }
        kinds = list(scalar) + ["object"] * 6 * (depth > 0) + ["array"] * 2 * (depth > 0)
        kind, schema = pick(kinds), {}
        if self.names[first_reference:] and chance() < 0.25:
            schema["$ref"] = reference()
        elif depth > 0 and chance() < 0.15:
            schema[pick(["anyOf", "oneOf"])] = pick([tagged, lambda: [beside(), beside()]])()
        elif depth > 0 and chance() < 0.1:
            schema = switched()
        elif chance() < 0.08:
            schema["anyOf"] = widening()
        elif depth > 0 and chance() < 0.08:
            keys = {"enum": self.some(self.words, 2, 6)}
            return {"type": "object", "propertyNames": keys, "additionalProperties": below()}
        elif chance() < 0.08:
            return {"type": "string", "format": pick([*FORMATTED])}
        if schema and chance() < 0.7:
            return schema
        if chance() < 0.8:
            schema["type"] = kind if chance() < 0.75 else sorted({kind, *self.some(TYPES, 1, 2)})
        if kind == "object" and chance() < 0.85:
            schema["properties"] = {key: below() for key in self.some(self.words, 1, 4)}
            if chance() < 0.2:
                schema["properties"]["b"] = pick([*schema["properties"].values()])
            if chance() < 0.1:  # Python reads a wide record another way.
                schema["properties"] |= {f"w{n}": {"type": "null"} for n in range(30)}
        if kind == "array" and chance() < 0.7:
            schema["items"] = below()
        schema |= {
            key: make() for key, make in (scalar | container)[kind].items() if chance() < 0.18
        }
        if chance() < 0.04:
            schema["enum"] = [self.value(1) for _ in range(3)]
        if "enum" in schema and chance() < 0.3:
            schema["x-enum-varnames"] = [pick(self.words) for _ in schema["enum"]]
        for keyword in ("allOf", "anyOf", "oneOf", "not", "if") if depth > 0 else ():
            if chance() < 0.09:
                many = keyword.endswith("Of")
                schema[keyword] = [beside(), beside()] if many else beside()
        return schema | ({"then": beside(), "else": beside()} if "if" in schema else {})

    def value(self, depth):
        pick = self.random.choice
        kind = pick(TYPES[0 if depth else 2 :])
        if kind == "object":
            return {key: self.value(depth - 1) for key in self.some(self.words, 0, 3)}
        if kind == "array":
            return [self.value(depth - 1) for _ in range(self.random.randint(0, 3))]
        scalars = {
            "string": [*self.words, "ab", "12", "aa"],
            "boolean": [True, False],
            "null": [None],
        }
        return pick(scalars.get(kind, NUMBERS))

    def document(self, schema, root, depth=4):
        """A value that follows the schema loosely."""
        pick, chance = self.random.choice, self.random.random
        if not isinstance(schema, dict) or not depth or chance() < 0.08:
            return self.value(1)
        inner = [*schema.get("allOf", []), *schema.get("anyOf", []), *schema.get("oneOf", [])]
        inner += [schema[key] for key in ("then", "else") if key in schema]
        if "$ref" in schema:
            name = bytes.fromhex(schema["$ref"][8:].replace("%", "")).decode()
            inner.append(root["$defs"][name.replace("~1", "/").replace("~0", "~")])
        other = self.document(pick(inner), root, depth - 1) if inner else None
        if "const" in schema or "enum" in schema:
            return pick(schema.get("enum", [schema.get("const")]))
        kind = schema.get(
            "type", "object" if "properties" in schema else "array" if "items" in schema else None
        )
        kind = pick(kind) if isinstance(kind, list) else kind
        if kind == "object":
            members = schema.get("properties", {})
            keys = [
                k
                for k in self.words
                if k in schema.get("required", []) or chance() < (0.6 if k in members else 0.05)
            ]
            rest = schema.get("additionalProperties")
            own = {key: self.document(members.get(key, rest), root, depth - 1) for key in keys}
            return own | (other if isinstance(other, dict) else {})
        if kind == "array":
            items = [*schema.get("prefixItems", []), schema.get("items"), schema.get("items")]
            return [self.document(item, root, depth - 1) for item in items[: pick([0, 1, 2, 3])]]
        if schema.get("format") in FORMATTED:
            return pick(FORMATTED[schema["format"]])
        if kind in ("integer", "number") and chance() < 0.15:
            return pick(WIDE)
        scalars = {
            "string": [*self.words, "ab", "12"],
            "integer": [0, 1, 2, 3.0, -1],
            "number": NUMBERS,
            "boolean": [True, False],
        }
        return pick(scalars[kind]) if kind in scalars else other


ANNOTATIONS = {"default", "description", "title", "deprecated", "const", "enum"}
SWAPS = {"anyOf": "oneOf", "oneOf": "anyOf", "allOf": "anyOf", "then": "else", "minimum": "maximum"}


def edited(maker, schema):
    """The schema after one random edit."""
    pick = maker.random.choice
    spots = [
        (p, v)
        for p, v in paths(schema)
        if p
        and p != ("$defs",)
        and p[-1] not in ANNOTATIONS - {"const", "enum"}
        and ANNOTATIONS.isdisjoint(p[:-1])
    ]
    path, value = pick(spots or [(("type",), None)])
    if path[-1] in SWAPS and pick([True, False]):
        return put(put(schema, path), (*path[:-1], SWAPS[path[-1]]), value)
    if isinstance(value, dict):
        fresh = maker.body(1, len(maker.names))
        choices = [fresh, value | fresh, {"allOf": [value, fresh]}, {"anyOf": [fresh, value]}]
        return put(schema, path, pick(choices))
    if type(value) in (int, float):
        return put(schema, path, value + pick([1, -1]))
    if isinstance(value, list) and pick([True, False]):
        return put(schema, path, value[::-1])
    return put(schema, path)

"""A schema that reaches every part of the native engine, with values for it."""

TEXT, INTEGER = {"type": "string"}, {"type": "integer"}


def record(required=(), **properties):
    return {"type": "object", "properties": properties, "required": [*required]}


def formatted(name, kind="string"):
    return {"type": kind, "format": name}


MEMBERS = {
    "count": INTEGER | {"minimum": 0, "multipleOf": 3},
    "big": formatted("uint64", "integer"),
    "ratio": {"type": "number"},
    "price": {"type": "number", "multipleOf": 0.01, "exclusiveMaximum": 0.3},
    "amount": formatted("decimal"),
    "at": formatted("date-time"),
    "day": formatted("date"),
    "id": formatted("uuid"),
    "blob": formatted("byte"),
    "note": {"type": ["string", "null"], "maxLength": 2},
    "size": {"enum": ["s", "m"], "default": "m"},
    "step": {"enum": [0.5, 2]},
    "word": TEXT | {"pattern": r"^\w+.$"},
    "twice": TEXT | {"pattern": r"(?<!x)(a|b)\1"},
    "inside": TEXT | {"pattern": r"\B"},
    "pair": {"type": "array", "prefixItems": [TEXT, INTEGER], "items": False, "minItems": 2},
    "set": {"type": "array", "uniqueItems": True, "contains": {"const": {"a": [1]}}},
    "names": {"type": "object", "propertyNames": {"maxLength": 1}, "additionalProperties": TEXT},
    "pet": {
        "oneOf": [
            record(["kind"], kind={"const": "cat"}, lives=INTEGER),
            record(["kind"], kind={"const": "dog"}, lives=TEXT),
        ]
    },
    "one": {"oneOf": [record(["a"], a=INTEGER), record(["b"], b=INTEGER)]},
    "fullest": {"anyOf": [record(a=INTEGER), record(a=INTEGER, b=TEXT)]},
    "sealed": record(a=TEXT)
    | {
        "if": {"required": ["a"]},
        "then": {"properties": {"b": INTEGER}},
        "unevaluatedProperties": False,
    },
    "wide": record(["f0"], **{f"f{index}": INTEGER for index in range(30)}),
    "span": record(["low", "high"], low=INTEGER, high=INTEGER)
    | {"x-invariants": [{"id": "order", "rule": "self.low <= self.high", "message": "in order"}]},
    "next": {"$ref": "#"},
}
SCHEMA = {"$schema": "https://json-schema.org/draft/2020-12/schema", **record(**MEMBERS)}
# By member: values that the schema accepts, and values that it refuses.
VALUES = {
    "count": (["0", "-0", "9.0", "3e2"], ["1", "-3", "9007199254740993", "true", "3.5"]),
    "big": (["18446744073709551615", "1e19"], ["18446744073709551616", "-1"]),
    "ratio": (["1", "-0.0", "0.1234567890123456789", "1e300"], ["9007199254740993", "1e400"]),
    "price": (["0.10", "29e-2", "-0"], ["0.3", "0.001", "0.29000000000000000001"]),
    "amount": (['"1.50"', '"1e2"'], ['"x"', "1"]),
    "at": (
        [
            f'"2016-12-31T{time}"'
            for time in ("23:59:60Z", "01:02:03Z", "01:02:03.120Z", "01:02:03.000400-05:30")
        ]
        + ['"2016-12-31t01:02:03+00:00"', '"0000-01-01T00:00:00Z"'],
        ['"2016-12-31T22:59:60Z"', '"2023-02-29T00:00:00Z"'],
    ),
    "day": (['"2024-02-29"', '"0000-01-01"'], ['"2024-13-01"']),
    "id": ([f'"{x * 8}-0000-0000-0000-{x * 12}"' for x in "aA"], ['"a"']),
    "blob": (['"YQ=="'], ['"YQ"']),
    "note": (["null", '"😀é"', r'"\ud83d\ude00\n"', '""'], ['"abc"', r'"\ud83d"']),
    "size": (['"s"', r'"\u006d"'], ['"l"', "1"]),
    "step": (["0.50", "2.0"], ["1", "true"]),
    "word": (['"a😀"'], ['"é!"', r'"a\n"', r'"a\u2028"', r'"a!\n"']),
    "twice": (['"cbb"'], ['"xaa"', '"ab"']),
    "inside": (['"ab"', '""'], ['"aéa"']),
    "pair": (['["a",1]'], ['["a"]', '["a",1,2]', "[1,1]"]),
    "set": (
        ['[{"a":[1.0]},1,true,"1",0.1,0.10000000000000000001]'],
        ['[{"a":[1]},{"x":1,"y":2},{"y":2.0,"x":1}]', '[{"a":[true]}]'],
    ),
    "names": (['{"é":"x"}'], ['{"ab":"x"}', '{"a":1}']),
    "pet": (['{"lives":"one","kind":"dog"}'], ['{"lives":"one","kind":"cat"}', "{}"]),
    "one": (['{"b":1}', '{"a":"x","b":1}'], ['{"a":1,"b":1}']),
    "fullest": (['{"a":1}', '{"a":1,"b":"x"}', '{"b":2}'], ['{"a":"x"}']),
    "sealed": (['{"a":"x","b":1}'], ['{"b":1}', '{"a":"x","c":1}']),
    "wide": (['{"f9":1,"x":[],"f0":2}'], ['{"f9":1}', '{"f0":"x"}']),
    "span": (['{"low":1,"high":1}'], ['{"low":2,"high":1}']),
    "next": (['{"next":' * 126 + "{}" + "}" * 126], ['{"next":' * 127 + "{}" + "}" * 127]),
    "other": (
        ["[1e0,-0,123456789012345678901234567890,0.30000000000000004,1e-400,5e-324,1.5e300]"],
        ["01", "1.", "NaN", "[1,]", '"\t"', "1e-10001", "1" * 1001],
    ),
}

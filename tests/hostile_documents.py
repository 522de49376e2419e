"""One schema, and documents of any size whose refusal could outgrow them."""

import json


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def array(item):
    return {"type": "array", "items": item}


def mapping(item):
    return {"type": "object", "additionalProperties": item}


def record(members, **more):
    return {"type": "object", "properties": members, **more}


STRINGS = array({"type": "string"})
RULE = {"id": "known", "rule": "self.table[self.key] > 0", "message": "must be in the table"}
LOOKUP = {
    "key": {"type": "string"},
    "table": mapping({"type": "integer"}),
    "n": {"type": "integer"},
}
SCHEMA = record(
    {
        "items": STRINGS,
        "keyed": mapping(STRINGS),
        "nested": ref("Nested"),
        "twice": {"allOf": [array({"type": "string", "minLength": n}) for n in (1, 2)]},
        "closed": record({"a": {}}, additionalProperties=False),
        "names": {"type": "object", "propertyNames": {"maxLength": 3}},
        "options": array({"anyOf": [record({k: STRINGS}, required=[k]) for k in "ab"]}),
        "unions": ref("Union"),
        "contains": {"type": "array", "contains": mapping(STRINGS)},
        "integers": mapping(array({"type": "integer"})),
        "unsigned": array({"type": "integer", "format": "uint64"}),
        "rules": mapping(array(record(LOOKUP, **{"x-invariants": [RULE]}))),
    },
    **{
        "$defs": {
            "Nested": {"type": ["object", "array"], "additionalProperties": ref("Nested")}
            | {"items": {"type": "string"}},
            # Two branches lead back by one member, so this check remembers its verdicts.
            "Union": {
                "anyOf": [
                    {"type": "string"},
                    array(ref("Union")),
                    mapping(ref("Union")) | {"maxProperties": 1},
                    mapping(ref("Union")) | {"minProperties": 3},
                ]
            },
        }
    },
)


def under(keys, value):
    for key in reversed(keys):
        value = {key: value}
    return value


def documents(count):
    """Each holds `count` faults, and grows in proportion to that."""
    key, zeros, keys = "k" * 2 * count, [0] * count, ["k" * (count // 50)] * 100
    made = {
        "many wrong items": {"items": zeros},
        "a long key": {"keyed": {key: zeros}},
        "long keys within each other": {"nested": under(keys, zeros)},
        "many unknown keys": {"closed": dict.fromkeys(map(str, range(count)), 0)},
        "many wrong names": {"names": {f"name{n}": 0 for n in range(count)}},
        "many unions": {"options": [{"a": [0]}] * count},
        "a union with many causes": {"options": [{"a": zeros, "b": zeros}]},
        "unions within each other": {"unions": under([key, *"abcde"], zeros)},
        "a union that fails last": {"unions": {key: [*[""] * count, 0]}},
        "no matching item": {"contains": [{key: zeros}]},
        "many wide integers": {"integers": {key: [2**53] * count}},
        "many broken invariants": {"rules": {key: [{"key": "a", "table": {}}] * count}},
    }
    return {name: as_text(document) for name, document in made.items()}


def as_text(document):
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)

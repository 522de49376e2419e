"""Seeded unions of objects that overlap in every way, and all small documents for them."""

import itertools
import random

KEYS, TAGS = ("kind", "mode", "a"), ("x", "y", "z")
ABSENT = object()
DOCUMENTS = [
    {key: value for key, value in zip((*KEYS, "b"), values, strict=True) if value is not ABSENT}
    for values in itertools.product(
        [ABSENT, *TAGS, 1], [ABSENT, "x", "y"], [ABSENT, "x", 1], [ABSENT, 1]
    )
] + ["x", None]
UNIONS = 8


def member(rng):
    return rng.choice(
        [
            {"const": rng.choice(TAGS)},
            {"const": rng.choice(TAGS)},
            {"enum": rng.sample([*TAGS, 1], 2)},
            {"not": {"enum": rng.sample(TAGS, 2)}},
            {"type": rng.choice(["string", "integer"])},
            rng.choice([{}, False]),
        ]
    )


def record(rng):
    keys = [key for key in KEYS if rng.random() < 0.7]
    schema = {"type": "object"} if rng.random() < 0.9 else {}
    schema["properties"] = {key: member(rng) for key in keys} | {"b": {"type": "integer"}}
    schema["required"] = [key for key in (*keys, "b") if rng.random() < 0.55]
    if rng.random() < 0.4:
        schema["additionalProperties"] = False
    if rng.random() < 0.15:
        tagged = {"properties": {"kind": {"const": rng.choice(TAGS)}}, "required": ["kind"]}
        schema["not"] = rng.choice([tagged, {"required": [rng.choice(KEYS)]}])
    if rng.random() < 0.15:
        schema["if"] = {"properties": {"kind": {"const": rng.choice(TAGS)}}}
        schema[rng.choice(["then", "else"])] = {"required": [rng.choice(KEYS)]}
    return schema


def union(rng, depth):
    def branch():
        if depth and rng.random() < 0.2:
            return union(rng, depth - 1)
        schema = record(rng)
        if rng.random() < 0.3 and "type" in schema:  # This shows which branch was taken.
            schema["x-invariants"] = [{"id": "taken", "rule": "!has(self.b)", "message": "taken"}]
            schema["required"] = [key for key in schema["required"] if key != "b"]
        return schema

    shared = {"required": [rng.choice(KEYS)]} if rng.random() < 0.3 else {}
    return shared | {rng.choice(["anyOf", "oneOf"]): [branch() for _ in range(rng.randint(2, 5))]}


def unions(seed):
    """A schema with a union under each of its keys, and documents that have one of those."""
    rng, keys = random.Random(seed), [f"u{index}" for index in range(UNIONS)]
    schema = {"type": "object", "properties": {key: union(rng, 2) for key in keys}}
    return schema, [{key: document} for key in keys for document in DOCUMENTS]

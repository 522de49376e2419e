"""Writes a contract's types back as JSON Schema 2020-12, whatever they were read from."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import assert_never

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.shapes import Union
from samewise.support.graphs import reachable
from samewise.support.identifiers import Namespace, pascal, word_set
from samewise.support.json import Json

Schema = dict[str, Json]
_READ_TOGETHER = word_set(
    "properties patternProperties additionalProperties unevaluatedProperties prefixItems items "
    "unevaluatedItems contains"
)
"""Keywords that would mean something else beside another schema's."""
_BOUNDS = {">=": "minimum", "<=": "maximum", ">": "exclusiveMinimum", "<": "exclusiveMaximum"}


def json_schemas(contract: Contract, wanted: Mapping[str, CheckId]) -> dict[str, Json]:
    """The schemas of these checks and of all that they refer to, by name, as under `$defs`."""
    checks = contract.checks
    used = reachable(wanted.values(), lambda check: checks[check].children)
    uses = Counter(child for check in used for child in checks[check].children)
    names = {check: name for name, check in reversed([*wanted.items()])}
    space = Namespace(wanted)
    for definition in contract.types.values():
        is_inline = isinstance(definition.body, Union) and definition.body.inline
        if definition.check not in names and not is_inline:
            names[definition.check] = space.claim(definition.name)
    for check in used:  # Written out in place, these could repeat without end.
        if check not in names and uses[check] > 1 and checks[check].children:
            names[check] = space.claim(pascal(checks[check].label or "value"))

    def inner(check: CheckId) -> Json:
        return {"$ref": f"#/$defs/{names[check]}"} if check in names else whole(check)

    def whole(check: CheckId) -> Schema:
        schema: Schema = {}
        more: list[Json] = []
        for part in (_keywords(a, check, inner) for a in checks[check].assertions):
            if schema.keys() & part.keys():
                more.append(part)
            else:
                schema |= part
        if more:
            schema["allOf"] = [*more, *([{"allOf": schema["allOf"]}] if "allOf" in schema else [])]
        return schema | dict(checks[check].annotations)

    found: dict[str, Json] = {names[check]: whole(check) for check in used if check in names}
    return {name: inner(check) for name, check in wanted.items()} | found


def _keywords(assertion: c.Assertion, holder: CheckId, inner: Callable[[CheckId], Json]) -> Schema:
    def rest(keyword: str, check: CheckId | None) -> Schema:
        schema = None if check is None else inner(check)
        return {} if schema is None else {keyword: False if schema == {"not": {}} else schema}

    match assertion:
        case c.Never():
            return {"not": {}}
        case c.Type(kinds):
            listed: list[Json] = [*c.kind_names(kinds)]
            return {"type": listed[0] if len(listed) == 1 else listed}
        case c.Among(keyword, values):
            return {keyword: values[0].json if keyword == "const" else [v.json for v in values]}
        case c.Bound("format" | "range") | c.MultipleOf(_, "format") | c.HeldAsDouble():
            return {}  # The schema's own `format` is among its annotations.
        case c.Bound(_, op, limit):
            return {_BOUNDS[op]: limit}
        case c.MultipleOf(divisor):
            return {"multipleOf": divisor}
        case c.Size(keyword, _, _, limit):
            return {keyword: limit}
        case c.Matches(pattern):
            return {"pattern": pattern.source}
        case c.Format(keyword="contentEncoding"):
            return {"contentEncoding": "base64"}
        case c.Format(name):
            return {"format": name}
        case c.Unique():
            return {"uniqueItems": True}
        case c.Required(_, keys, when):
            return {"required": [*keys]} if when is None else {"dependentRequired": {when: [*keys]}}
        case c.Members(named, patterns, others):
            both: Schema = {
                "properties": {key: inner(check) for key, check in named},
                "patternProperties": {pattern.source: inner(check) for pattern, check in patterns},
            }
            return {k: x for k, x in both.items() if x} | rest("additionalProperties", others)
        case c.Keys(check):
            return {"propertyNames": inner(check)}
        case c.Items(prefix, others):
            first: Schema = {"prefixItems": [*map(inner, prefix)]} if prefix else {}
            return first | rest("items", others)
        case c.Contains(check, least, most):
            counts: Schema = {"contains": inner(check), "minContains": least}
            return counts if most is None else counts | {"maxContains": most}
        case c.All(checks):
            parts = [*map(inner, checks)]
            only = parts[0] if len(parts) == 1 and isinstance(parts[0], dict) else {}
            return only if only and _READ_TOGETHER.isdisjoint(only) else {"allOf": [*parts]}
        case c.Choice(keyword, checks):
            return {keyword: [*map(inner, checks)]}
        case c.Not(check):
            return {"not": inner(check)}
        case c.If(condition, then, otherwise):
            return {"if": inner(condition), "then": inner(then), "else": inner(otherwise)}
        case c.Dependent(key, check):
            return {"dependentSchemas": {key: inner(check)}}
        case c.Unevaluated(kind, check, owner):
            word = "unevaluatedProperties" if kind == Kind.OBJECT else "unevaluatedItems"
            return rest(word, check if owner == holder else None)
        case _:
            assert_never(assertion)

"""Writes a contract's types back as JSON Schema 2020-12, whatever they were read from."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import assert_never

from samewise.ir import checks as c
from samewise.ir.checks import CheckId, Kind
from samewise.ir.contract import Contract
from samewise.ir.discriminators import discriminator, only_repeats_tag, tags_of
from samewise.ir.shapes import Union
from samewise.support.graphs import components, reachable
from samewise.support.identifiers import Namespace, pascal, word_set
from samewise.support.json import Json

Schema = dict[str, Json]
_READ_TOGETHER = word_set(
    "properties patternProperties additionalProperties unevaluatedProperties prefixItems items "
    "unevaluatedItems contains"
)
"""Keywords that would mean something else beside another schema's."""
_MOST_REPEATED = 16
"""A schema of more subschemas than this is given a name, if it has several uses."""
_BOUNDS = {">=": "minimum", "<=": "maximum", ">": "exclusiveMinimum", "<": "exclusiveMaximum"}


def json_schemas(
    contract: Contract, wanted: Mapping[str, CheckId], *, for_openapi: bool = False
) -> dict[str, Json]:
    """The schemas of these checks and of all that they refer to, by name, as under `$defs`.

    For OpenAPI, a choice among named schemas that a tag tells apart has a `discriminator`.
    """
    checks = contract.checks
    used = reachable(wanted.values(), lambda check: checks[check].children)
    names = _names(contract, wanted, used)

    def inner(check: CheckId) -> Json:
        return {"$ref": f"#/$defs/{names[check]}"} if check in names else whole(check)

    def target(check: CheckId) -> CheckId | None:
        """The one named schema that the check is, or extends."""
        if check in names:
            return check
        parts = (x for a in checks[check].assertions if isinstance(a, c.All) for x in a.checks)
        found = [named for named in map(target, parts) if named is not None]
        return found[0] if len(found) == 1 else None

    def discriminated(choice: c.Choice) -> Schema | None:
        targets = [named for named in map(target, choice.checks) if named is not None]
        if not for_openapi or len(targets) < len(choice.checks):
            return None
        tags = [tags_of(checks, branch) for branch in choice.checks]
        if (key := discriminator(tags)) is None:
            return None
        branches: list[Json] = []
        mapping: Schema = {}
        for branch, named, own in zip(choice.checks, targets, tags, strict=True):
            is_plain = only_repeats_tag(checks, branch, named, key)
            branches.append(inner(named if is_plain else branch))
            mapping |= dict.fromkeys(sorted(own[key]), f"#/$defs/{names[named]}")
        found: Schema = {"propertyName": key, "mapping": mapping}
        return {choice.keyword: branches, "discriminator": found}

    def whole(check: CheckId) -> Schema:
        schema: Schema = {}
        more: list[Json] = []
        for assertion in checks[check].assertions:
            part = discriminated(assertion) if isinstance(assertion, c.Choice) else None
            part = part or _keywords(assertion, check, inner)
            if schema.keys() & part.keys():
                more.append(part)
            else:
                schema |= part
        if more:
            schema["allOf"] = [*more, *([{"allOf": schema["allOf"]}] if "allOf" in schema else [])]
        return schema | dict(checks[check].annotations)

    found: dict[str, Json] = {names[check]: whole(check) for check in used if check in names}
    return {name: inner(check) for name, check in wanted.items()} | found


def _names(
    contract: Contract, wanted: Mapping[str, CheckId], used: list[CheckId]
) -> dict[CheckId, str]:
    """The checks that are referred to, and not written out in place."""
    checks, space = contract.checks, Namespace(wanted)
    names = {check: name for name, check in reversed([*wanted.items()])}
    for definition in contract.types.values():
        is_inline = isinstance(definition.body, Union) and definition.body.inline
        if definition.check not in names and not is_inline:
            names[definition.check] = space.claim(definition.name, f"{definition.name}Value")

    def unnamed_children(check: CheckId) -> list[CheckId]:
        return [child for child in checks[check].children if child not in names]

    uses = Counter(child for check in used for child in checks[check].children)
    sizes: dict[CheckId, int] = {}
    for group in components(used, unnamed_children):
        for check in (check for check in group if check not in names):
            # A child with no size yet is in a cycle, and would repeat without end.
            inside = (sizes.get(x, _MOST_REPEATED) for x in unnamed_children(check))
            sizes[check] = _MOST_REPEATED + 1 if len(group) > 1 else 1 + sum(inside)
            if uses[check] > 1 and sizes[check] > _MOST_REPEATED:
                label = pascal(checks[check].label or "value")
                names[check] = space.claim(label, f"{label}Schema")
    return names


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

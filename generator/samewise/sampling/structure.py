"""Questions about how subschemas fit together, asked while making values for them."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from samewise.oracle.contract import Oracle
from samewise.oracle.paths import with_member, without
from samewise.oracle.patterns import is_found
from samewise.oracle.traversal import children, conjuncts
from samewise.oracle.validator import Outcome, Site, Step, Validator
from samewise.sampling.numbers import beside, limits
from samewise.sampling.scalars import ONE_OF_EACH_KIND, ZEROES, stated
from samewise.schema.nodes import KNOWN_VALUES
from samewise.support.json import Json

KEYWORDS_BY_KIND = {
    "string": ("minLength", "maxLength", "pattern", "format"),
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "integer": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    "boolean": (),
    "object": (
        *("properties", "required", "patternProperties", "additionalProperties", "propertyNames"),
        *("minProperties", "maxProperties", "unevaluatedProperties"),
        *("dependencies", "dependentRequired", "dependentSchemas"),
    ),
    "array": (
        *("items", "prefixItems", "additionalItems", "unevaluatedItems", "uniqueItems"),
        *("minItems", "maxItems", "contains", "minContains", "maxContains"),
    ),
    "null": (),
}


def kinds(sites: Sequence[Site], only: str | None = None) -> list[str]:
    """The kinds of value that `sites` allow, starting with those that they say most about."""
    if any(site.contents is False for site in sites):
        return []
    allowed = [kind for kind in KEYWORDS_BY_KIND if only in (None, kind)]
    for types in stated(sites, "type"):
        allowed = [k for k in allowed if k in types or (k == "integer" and "number" in types)]
    return sorted(
        allowed, key=lambda kind: not any(stated(sites, k) for k in KEYWORDS_BY_KIND[kind])
    )


def reachable(oracle: Oracle, never_through: Collection[str] = ()) -> list[Site]:
    """Every subschema that can be applied to a part of a document, nearest the root first."""
    found = dict.fromkeys([oracle.root, *([oracle.decision.input] if oracle.decision else [])])
    if oracle.entry is None:
        found |= dict.fromkeys(oracle.at(entry).root for entry in oracle.bundle.entries)
    pending = list(found)
    for site in pending:
        for keyword, child in children(oracle.validator, site):
            if child not in found and keyword not in never_through:
                found[child] = None
                pending.append(child)
    return pending


def outcomes_within(top: Outcome) -> list[Outcome]:
    """The validation outcome `top` and every outcome nested in it, breadth first."""
    found, seen = [top], {top}
    for outcome in found:
        for _, _, part in outcome.parts:
            if part not in seen:
                seen.add(part)
                found.append(part)
    return found


def member_sites(validator: Validator, sites: Sequence[Site], step: Step) -> list[Site]:
    """The subschemas that `sites` apply to one member."""
    found: list[Site] = []
    for site in sites:
        found += [validator.below(site, *steps) for steps in _routes(site.keywords, step)]
    last = "unevaluatedProperties" if isinstance(step, str) else "unevaluatedItems"
    return found or [validator.below(site, last) for site in sites if last in site.keywords]


def _routes(keywords: dict[str, Any], step: Step) -> list[tuple[Step, ...]]:
    routes: list[tuple[Step, ...]] = []
    if isinstance(step, str):
        routes += [("properties", step)] if step in keywords.get("properties", ()) else []
        patterns = keywords.get("patternProperties", ())
        routes += [("patternProperties", p) for p in patterns if is_found(p, step)]
        rest = "additionalProperties"
    else:
        is_old_tuple = isinstance(keywords.get("items"), list)
        head, rest = ("items", "additionalItems") if is_old_tuple else ("prefixItems", "items")
        routes += [(head, step)] if step < len(keywords.get(head, ())) else []
    return routes or ([(rest,)] if rest in keywords else [])


def examples(site: Site) -> list[Json]:
    """The values of the subschema's `examples` and `default`."""
    listed = site.written.get("examples")
    default = [site.written["default"]] if "default" in site.written else []
    return [*(listed if isinstance(listed, list) else ()), *default]


def breakers(validator: Validator, site: Site, near: Json, depth: int = 3) -> Iterator[Json]:
    """Values that `site` refuses, those most like `near` first."""
    found = _likely_invalid(validator, conjuncts(validator, [site]), near, depth)
    return (value for value in islice(found, 200) if not validator.outcome(site, value).valid)


def _likely_invalid(
    validator: Validator, sites: list[Site], near: Json, depth: int
) -> Iterator[Json]:
    if isinstance(near, dict):
        yield from (without(near, n) for names in stated(sites, "required") for n in names[:40])
        yield near | {"unknown": 1}
    yield from (*ONE_OF_EACH_KIND, *ZEROES) if not isinstance(near, dict | list) else ()
    names = [name for members in stated(sites, "properties") for name in islice(members, 8)]
    for step in (*names, "unknown", 0) if depth else ():
        empty: Json = [] if step == 0 else {}
        host = near if type(near) is type(empty) else empty
        for member in member_sites(validator, sites, step):
            wrongs = [*islice(breakers(validator, member, None, depth - 1), 3)]
            # A neighbouring subschema may refuse another kind of value too, and so hide this one.
            if depth > 1 and stated(conjuncts(validator, [member]), "properties"):
                wrongs += islice(breakers(validator, member, {}, depth - 1), 1)
            yield from (with_member(host, step, wrong) for wrong in wrongs)
    for bound in limits(sites, *KEYWORDS_BY_KIND["number"]):
        yield from (beside(bound, way, whole=True) for way in (-1, 1))
    yield from ("a" * int(length + 1) for length in stated(sites, "maxLength") if length < 999)
    yield from (*ONE_OF_EACH_KIND, *ZEROES)


def known_values(site: Site) -> list[str]:
    """The named values of an open enum."""
    listed = site.written.get(KNOWN_VALUES)
    return [v for v in listed if isinstance(v, str)] if isinstance(listed, list) else []

"""Finds the subschemas that a subschema applies, whatever the document."""

from collections.abc import Iterator, Sequence

from samewise.oracle.validator import Site, Step, Validator
from samewise.schema.subschemas import REFERENCES, Steps, held_by


def branches_of(validator: Validator, site: Site, keyword: str) -> list[Site]:
    """The subschemas in the site's `allOf`, `anyOf` or `oneOf`."""
    return [validator.below(site, keyword, n) for n in range(len(site.keywords[keyword]))]


def applied(validator: Validator, site: Site) -> Iterator[tuple[Steps, Site]]:
    """Each subschema that `site` can apply, with the steps to it."""
    for keyword, argument in site.keywords.items():
        if keyword in REFERENCES:
            yield (keyword,), validator.below(site, keyword)
        elif not is_idle(site, keyword):
            for steps, _ in held_by(keyword, argument):
                yield steps, validator.below(site, *steps)


def children(validator: Validator, site: Site) -> Iterator[tuple[str, Site]]:
    """Each subschema that `site` can apply, with the keyword that applies it."""
    return ((str(steps[0]), child) for steps, child in applied(validator, site))


def is_idle(site: Site, keyword: str) -> bool:
    """Whether `keyword` does nothing here, whatever the document."""
    keywords, argument = site.keywords, site.keywords[keyword]
    match keyword:
        case "then" | "else":
            return "if" not in keywords
        case "additionalItems":
            return not isinstance(keywords.get("items"), list)
        case "minContains" | "maxContains":
            return "contains" not in keywords
        case "minLength" | "minItems" | "minProperties" | "uniqueItems" | "required":
            return not argument
        case "dependentRequired":
            return not any(argument.values())
        case "exclusiveMinimum" | "exclusiveMaximum":
            return argument is False
    return False


def conjuncts(validator: Validator, sites: Sequence[Site]) -> list[Site]:
    """`sites`, and every subschema that they always apply to the same value."""
    seen = dict.fromkeys(sites)
    found = list(seen)
    for site in found:
        if not site.applicators:
            continue
        steps: list[tuple[Step, ...]] = [(name,) for name in REFERENCES if name in site.keywords]
        steps += [("allOf", index) for index in range(len(site.keywords.get("allOf", ())))]
        for inner in (validator.below(site, *route) for route in steps):
            if inner not in seen:
                seen[inner] = None
                found.append(inner)
    return found

"""Finds the subschemas that a subschema applies, whatever the document."""

from collections.abc import Iterator, Sequence

from samewise.schema.validator import REFERENCES, Site, Step, Validator

_BY_NAME = ("properties", "patternProperties", "dependentSchemas", "dependencies")
_IN_ORDER = ("allOf", "anyOf", "oneOf", "prefixItems", "items")
_SINGLE = (
    *(*REFERENCES, "not", "if", "then", "else", "items", "additionalItems", "contains"),
    *("additionalProperties", "propertyNames", "unevaluatedItems", "unevaluatedProperties"),
)


def branches_of(validator: Validator, site: Site, keyword: str) -> list[Site]:
    return [validator.below(site, keyword, n) for n in range(len(site.keywords[keyword]))]


def children(validator: Validator, site: Site) -> Iterator[tuple[str, Site]]:
    """Each subschema that `site` can apply, with the keyword that applies it."""
    for keyword, argument in site.keywords.items():
        if keyword in _BY_NAME:
            names = (name for name in argument if not isinstance(argument[name], list))
            yield from ((keyword, validator.below(site, keyword, name)) for name in names)
        elif keyword in _IN_ORDER and isinstance(argument, list):
            yield from ((keyword, branch) for branch in branches_of(validator, site, keyword))
        elif keyword in _SINGLE and not is_idle(site, keyword):
            yield keyword, validator.below(site, keyword)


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
    found = list(dict.fromkeys(sites))
    for site in found:
        steps: list[tuple[Step, ...]] = [(name,) for name in REFERENCES if name in site.keywords]
        steps += [("allOf", index) for index in range(len(site.keywords.get("allOf", ())))]
        found += [
            s for s in dict.fromkeys(validator.below(site, *p) for p in steps) if s not in found
        ]
    return found

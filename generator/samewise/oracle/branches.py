"""Says which branch of a choice a value takes: the one that declares most of its members."""

from collections.abc import Iterator, Sequence

from samewise.oracle.traversal import children
from samewise.oracle.validator import Outcome, Site, Validator
from samewise.schema.subschemas import REFERENCES
from samewise.support.graphs import reachable

_ALWAYS = frozenset({*REFERENCES, "allOf"})
_CHOICES = ("anyOf", "oneOf")
_SOMETIMES = frozenset({"then", "else", "dependentSchemas", "dependencies"})
_IN_PLACE = _ALWAYS | _SOMETIMES | frozenset(_CHOICES)
_MOST_NESTED = 3


def taken(valid: Sequence[Outcome]) -> Outcome:
    """The branch that a value takes, of those that it passes. Of equals it is the first."""
    value = valid[0].value
    if len(valid) == 1 or not isinstance(value, dict):
        return valid[0]
    return max(valid, key=lambda b: max(len(value.keys() & keys) for keys in _declarations(b, 0)))


def _declarations(branch: Outcome, depth: int) -> Iterator[set[str]]:
    """The names that the branch declares: one set for each inner branch that passes."""
    validator = branch.site.validator
    parts = reachable([branch], lambda o: (p for word, _, p in o.parts if word in _ALWAYS))
    sites = [site for part in parts for site in (part.site, *(idle.site for idle in part.idle))]
    choices = [
        (part, keyword)
        for part in parts
        for keyword in _CHOICES
        if any(_names(validator, p.site) for word, _, p in part.parts if word == keyword)
    ]
    if len(choices) != 1 or depth == _MOST_NESTED:
        yield _names(validator, branch.site)
        return
    beside = {name for site in sites for name in site.keywords.get("properties", ())}
    for keyword, inner in (child for site in sites for child in children(validator, site)):
        beside |= _names(validator, inner) if keyword in _SOMETIMES else set()
    holder, keyword = choices[0]
    for word, _, part in holder.parts:
        if word == keyword and part.valid:
            yield from (beside | names for names in _declarations(part, depth + 1))


def _names(validator: Validator, site: Site) -> set[str]:
    """All that the subschema's `properties` name, with those of any that it may apply in place."""
    sites = reachable([site], lambda s: (c for k, c in children(validator, s) if k in _IN_PLACE))
    return {name for each in sites for name in each.keywords.get("properties", ())}

"""Finds the member whose value tells the branches of a choice apart, for OpenAPI's sake."""

from collections.abc import Sequence

from samewise.ir import checks as c
from samewise.ir.checks import Check, CheckId
from samewise.support.graphs import reachable

Tags = dict[str, frozenset[str]]


def extended(checks: Sequence[Check], starts: Sequence[CheckId]) -> list[CheckId]:
    """These checks, and then all that they extend or refer to, the nearest first."""

    def parts(check: CheckId) -> list[CheckId]:
        return [x for a in checks[check].assertions if isinstance(a, c.All) for x in a.checks]

    return reachable(starts, parts)


def _always(checks: Sequence[Check], starts: Sequence[CheckId]) -> list[c.Assertion]:
    return [a for check in extended(checks, starts) for a in checks[check].assertions]


def tags_of(checks: Sequence[Check], check: CheckId) -> Tags:
    """Each member that the check requires to be one of some strings, with those strings."""
    assertions, found = _always(checks, [check]), Tags()
    members = [a.by_key for a in assertions if isinstance(a, c.Members)]
    required = (a for a in assertions if isinstance(a, c.Required) and a.when is None)
    for key in (key for each in required for key in each.keys):
        on_member = _always(checks, [named[key] for named in members if key in named])
        if lists := [set(a.values) for a in on_member if isinstance(a, c.Among)]:
            values = [value.json for value in set.intersection(*lists)]
            if values and all(isinstance(value, str) for value in values):
                found[key] = frozenset(map(str, values))
    return found


def discriminator(branches: Sequence[Tags]) -> str | None:
    """The first key that is a tag of every branch, with no value that two of them share."""
    for key in branches[0] if branches else ():
        values = [value for tags in branches for value in tags.get(key, ())]
        if all(key in tags for tags in branches) and len(set(values)) == len(values):
            return key
    return None


def only_repeats_tag(checks: Sequence[Check], branch: CheckId, target: CheckId, key: str) -> bool:
    """Whether a branch adds nothing to the schema that it refers to but a tag which that has."""

    def is_about_tag(assertion: c.Assertion) -> bool:
        match assertion:
            case c.Required(_, keys, None):
                return keys == (key,)
            case c.Members(((name, member),), (), None):
                on_member = _always(checks, [member])
                return name == key and all(isinstance(a, c.Among | c.All) for a in on_member)
            case _:
                return isinstance(assertion, c.All)

    own = set(_always(checks, [branch])) - set(_always(checks, [target]))
    has_same_tags = tags_of(checks, branch)[key] == tags_of(checks, target).get(key)
    return has_same_tags and all(map(is_about_tag, own))

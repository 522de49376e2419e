"""Mutants of one subschema's keywords."""

from collections.abc import Hashable, Iterator
from typing import Any

from samewise.conformance.derive.coverage import PASSED, REFUSED, can_refuse
from samewise.conformance.derive.mutant import Mutant
from samewise.oracle.assertions import identity, is_number
from samewise.oracle.formats import width_of
from samewise.oracle.paths import without
from samewise.oracle.text import brief
from samewise.oracle.traversal import branches_of, children
from samewise.oracle.validator import Site, Validator
from samewise.sampling import structure
from samewise.sampling.numbers import beside, plus

_COUNTS = frozenset(
    f"{end}{what}"
    for end in ("min", "max")
    for what in ("Length", "Items", "Properties", "Contains")
)
_BOUNDS = {
    "minimum": "exclusiveMinimum",
    "exclusiveMinimum": "minimum",
    "maximum": "exclusiveMaximum",
    "exclusiveMaximum": "maximum",
}
_ENUM_VALUES = 10


def of_site(validator: Validator, site: Site, *, errors_are_reported: bool) -> Iterator[Mutant]:
    """The mutants of one subschema's keywords.

    `errors_are_reported` is false if its errors are always hidden, as under `anyOf` or `not`.
    """
    for keyword, child in children(validator, site):
        if child.contents is False and site.keywords[keyword] is not False:
            yield Mutant(child.node, "true for false", True, REFUSED)
    for keyword, argument in site.keywords.items():
        if keyword == "format" and not can_refuse(site, keyword):
            continue  # An annotation.
        is_alone = keyword == "$ref" and site.node.dialect.ref_stands_alone
        rest = {} if is_alone else without(site.contents, keyword)
        is_flag = isinstance(argument, bool) and keyword in _BOUNDS
        event = None if is_flag or _acts_on_others(site, keyword) else keyword
        covered = None if errors_are_reported else _why_redundant(validator, site, keyword)
        harmless = _why_harmless(validator, site, keyword) or covered
        yield Mutant(site.node, f"{keyword} dropped", rest, event, harmless)
        if can_refuse(site, keyword):
            for change, edit, shown_by in _keyword_changes(site, keyword, argument):
                is_covered = covered and shown_by == keyword
                yield Mutant(
                    site.node, change, rest | edit, shown_by, covered if is_covered else None
                )
    if any(name == "contentEncoding" for name, _, _ in site.assertions):
        rest = without(site.contents, "contentEncoding")
        yield Mutant(site.node, "contentEncoding dropped", rest, "contentEncoding")
    for keyword in ("anyOf", "oneOf"):
        for branch in branches_of(validator, site, keyword) if keyword in site.keywords else ():
            if branch.contents is not False:
                yield Mutant(branch.node, "the branch dropped", False, PASSED)


def _acts_on_others(site: Site, keyword: str) -> bool:
    """Whether dropping `keyword` can matter to a document that it does not itself refuse."""
    rest = ("additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems")
    is_closed = any(name in site.keywords and name != keyword for name in rest)
    is_applicator = all(keyword != own for own, _, _ in site.assertions)
    return keyword in ("if", "prefixItems", "contains", "minContains") or (
        is_applicator and is_closed
    )


def _why_redundant(validator: Validator, site: Site, keyword: str) -> str | None:
    """Why loosening `keyword` changes no verdict, or None if it may change one."""
    own = site.keywords
    if keyword == "type" and ("const" in own or "enum" in own):
        listed = [own["const"]] if "const" in own else own["enum"]
        if all(keyword not in validator.outcome(site, value).faults for value in listed):
            return "the listed values all have that type, and a union hides which keyword refused"
    return None


def _why_harmless(validator: Validator, site: Site, keyword: str) -> str | None:
    """Why dropping `keyword` changes nothing at all, or None if it may."""
    if not can_refuse(site, keyword):
        return "it refuses nothing"
    kinds = [kind for kind, names in structure.KEYWORDS_BY_KIND.items() if keyword in names]
    kinds += ["integer"] if keyword == "format" and width_of(site.keywords[keyword]) else []
    if kinds and not set(kinds) & set(structure.kinds([site])):
        return "`type` rules out what it is about"
    if keyword in ("additionalProperties", "additionalItems", "items"):
        inner = [child for name, child in children(validator, site) if name == keyword]
        is_open = all(child.contents is not False and not child.keywords for child in inner)
        watchers = {"unevaluatedProperties", "unevaluatedItems"} & site.node.dialect.keywords
        is_watched = not watchers.isdisjoint(validator.words)
        if is_open and not is_watched and not isinstance(site.keywords[keyword], list):
            return "it allows anything"
    return None


def _keyword_changes(
    site: Site, keyword: str, argument: Any
) -> Iterator[tuple[str, Any, Hashable]]:
    """Each change to a keyword: its description, the new keywords and its coverage event."""

    def setting(value: Any, event: Hashable = None) -> tuple[str, Any, Hashable]:
        return f"{keyword} {brief(value)} for {brief(argument)}", {keyword: value}, event

    if keyword in _COUNTS:
        yield from (setting(argument + step) for step in (1, -1) if argument + step >= 0)
    elif keyword in _BOUNDS and is_number(argument):
        whole = "number" not in structure.kinds([site])
        yield from (setting(beside(argument, way, whole=whole)) for way in (1, -1))
        if site.node.dialect.name != "4" and _BOUNDS[keyword] not in site.keywords:
            yield f"{_BOUNDS[keyword]} for {keyword}", {_BOUNDS[keyword]: argument}, None
    elif keyword == "multipleOf":
        yield from (setting(twice, PASSED) for twice in plus(argument, argument))
    elif keyword == "format" and width_of(argument):
        yield setting(argument[1:] if argument[0] == "u" else f"u{argument}")
    elif keyword == "type":
        types = argument if isinstance(argument, list) else [argument]
        if "null" not in types:
            yield setting([*types, "null"], keyword)
        if "integer" in types and "number" not in types:
            yield setting([*types, "number"], keyword)
        if types == ["number"]:
            yield setting("integer", PASSED)
        for name in types if len(types) > 1 else ():
            yield setting([other for other in types if other != name], PASSED)
    elif keyword == "required" and len(argument) > 1:
        for name in argument:
            yield f"{name} not required", {keyword: [n for n in argument if n != name]}, keyword
    elif keyword == "enum" and len(argument) > 1:
        # Evenly spaced, so that one list of time zones does not outweigh the rest of a schema.
        for index in range(0, len(argument), -(-len(argument) // _ENUM_VALUES)):
            fewer, value = without(argument, index), argument[index]
            yield f"enum without {brief(value)}", {keyword: fewer}, (keyword, identity(value))
    elif keyword == "const":
        yield setting([argument])
    elif keyword == "pattern":
        if argument.startswith("^"):
            yield setting(argument[1:], keyword)
        if argument.endswith("$") and not argument.endswith("\\$"):
            yield setting(argument[:-1], keyword)

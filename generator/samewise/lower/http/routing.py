"""Parses paths, puts routes in the order in which they are tried, and finds which hide others."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from urllib.parse import quote, unquote

from samewise.ir import http as h

_VARIABLE = re.compile(r"\{([^{}/]+)\}")
_IN_A_PATH = "!$&'()*+,;=:@%"


def template_of(path: str, leads: Mapping[str, str]) -> h.Template:
    """`leads` has the fixed text that starts each variable."""
    segments = []
    for segment in path.split("/")[1:]:
        pieces = _VARIABLE.split(segment)
        names = pieces[1::2]
        ends = [*(leads[name] for name in names), ""]
        texts = (escaped(text) + end for text, end in zip(pieces[::2], ends, strict=True))
        segments.append(h.Segment(tuple(texts), tuple(names)))
    return h.Template(tuple(segments))


def escaped(text: str, also_safe: str = "") -> str:
    """The fixed text of a URL, with what cannot stand in one encoded."""
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", text), safe=_IN_A_PATH + also_safe)


def _outline(route: h.Route) -> object:
    """A key that is equal for two routes if the same methods and paths match them."""
    return route.method, tuple(tuple(map(unquote, s.texts)) for s in route.template.segments)


def _precedence(route: h.Route) -> list[tuple[bool, int]]:
    """A route for which this is less is tried first."""
    segments = route.template.segments
    return [(True, -len("".join(s.texts))) if s.variables else (False, 0) for s in segments]


def routed(routes: Sequence[h.Route]) -> tuple[list[h.Route], tuple[int, ...]]:
    """The routes with their shadows and only the marks that they need, and their order."""
    twins: dict[object, int] = {}
    for route in routes:
        twins[_outline(route)] = twins.get(_outline(route), 0) + 1
    found = [route if twins[_outline(route)] > 1 else replace(route, marks=()) for route in routes]
    order = sorted(range(len(found)), key=lambda i: (_precedence(found[i]), -len(found[i].marks)))
    earlier: dict[tuple[str, int], dict[object, h.Template]] = {}
    for index in order:
        route = found[index]
        rivals = earlier.setdefault((route.method, len(route.template.segments)), {})
        own = _outline(route)
        shadows = (t for key, t in rivals.items() if key != own and _overlap(t, route.template))
        found[index] = replace(route, shadows=tuple(shadows))
        rivals.setdefault(own, route.template)
    return found, tuple(order)


def indistinct(routes: Iterable[h.Route]) -> list[tuple[h.Route, h.Route]]:
    """Each route that no request can reach, after the one that takes its requests."""
    first: dict[object, h.Route] = {}
    pairs = ((first.setdefault((_outline(r), frozenset(r.marks)), r), r) for r in routes)
    return [(taker, route) for taker, route in pairs if taker is not route]


def _overlap(first: h.Template, second: h.Template) -> bool:
    return all(map(_may_match_both, first.segments, second.segments))


def _may_match_both(first: h.Segment, second: h.Segment) -> bool:
    """It looks only at the ends of the segments, and so may say yes in vain."""
    if not (first.variables or second.variables):
        return unquote(first.texts[0]) == unquote(second.texts[0])
    if not first.variables:
        text = first.texts[0]
        return bool(text) and text.startswith(second.texts[0]) and text.endswith(second.texts[-1])
    starts = sorted((first.texts[0], second.texts[0]), key=len)
    ends = sorted((first.texts[-1], second.texts[-1]), key=len)
    return starts[1].startswith(starts[0]) and ends[1].endswith(ends[0])

"""Compiles a union to a decision tree, which tries a branch only where no probe can tell.

A selector holds of every valid value that takes its arm, and of none that takes a later one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from samewise.ir import shapes as s
from samewise.ir.checks import Assertion, Kind
from samewise.plan.nodes import Selector
from samewise.plan.outlines import Outline, Outlines, Probe, marks

_MOST_DOUBTS = 4


@dataclass(frozen=True, slots=True)
class Way:
    """An arm, with all that is known of the values that take it."""

    arm: s.Arm
    index: int
    """Its place in the union, where the first arm that fits wins."""
    own: tuple[Assertion, ...]
    """What its record asserts."""
    outline: Outline
    marks: list[Probe]


def decision_tree(
    outlines: Outlines, types: Mapping[s.TypeId, s.Definition], union: s.Union
) -> list[tuple[Way, Selector]]:
    """The arms in the order to test them. Those that one tag narrows come first."""
    ways = [_way(outlines, types, arm, index) for index, arm in enumerate(union.arms)]
    counts = Counter(mark.key for way in ways for mark in way.marks if mark.tags)
    key = max(counts, key=counts.__getitem__, default=None)
    front: list[tuple[Way, list[Probe]]] = []
    back: list[Way] = []
    for way in ways:
        tags = [mark for mark in way.marks if mark.tags and mark.key == key]
        can_lead = tags and counts[tags[0].key] > 1 and way is not ways[-1]
        if can_lead and all(_telling(way, other, [other]) for other in _rivals(way, back)):
            front.append((way, tags))
        else:
            back.append(way)
    order = front + [(way, []) for way in back]
    return [
        (way, _selector(way, probes, _rivals(way, [other for other, _ in order[place + 1 :]])))
        for place, (way, probes) in enumerate(order)
    ]


def _way(outlines: Outlines, types: Mapping[s.TypeId, s.Definition], arm: s.Arm, index: int) -> Way:
    body = s.body_of(types, arm.shape)
    own = body.assertions if isinstance(body, s.Record) else ()
    outline = outlines.stated([*own, *outlines.facts.flatten(arm.guard, Kind.OBJECT)])
    if arm.tag:
        outline = Outline.all_of([outline, Probe(*arm.tag).outline()])
    return Way(arm, index, own, outline, marks(outline) if arm.kinds == Kind.OBJECT else [])


def _rivals(way: Way, others: Sequence[Way]) -> list[Way]:
    return [other for other in others if other.arm.kinds & way.arm.kinds]


def _left(probe: Probe, rivals: Sequence[Way]) -> list[Way]:
    """The rivals that may pass the probe."""
    opposite = ~probe
    return [rival for rival in rivals if not opposite.is_sure(rival.outline)]


def _telling(way: Way, rival: Way, rivals: Sequence[Way]) -> Probe | None:
    """Of the probes that tell the way from this rival, the one that leaves the fewest others."""

    def candidates() -> Iterator[Probe]:
        yield from (mark for mark in way.marks if (~mark).is_sure(rival.outline))
        yield from (~mark for mark in rival.marks if (~mark).is_sure(way.outline))

    return min(candidates(), key=lambda probe: len(_left(probe, rivals)), default=None)


def _selector(way: Way, given: list[Probe], rivals: list[Way]) -> Selector:
    arm, probes = way.arm, [*given]
    if arm.tag and not any(probe.key == arm.tag[0] for probe in probes):
        probes.append(Probe(*arm.tag))
    if not arm.is_guarded:  # The tag, or else the kind, settles it against every later arm.
        rivals = [rival for rival in rivals if rival.index < way.index]
    elif arm.kinds != Kind.OBJECT:
        return Selector(tries=arm.guard)
    for probe in probes:
        rivals = _left(probe, rivals)
    close: list[Way] = []
    while rivals:
        if telling := _telling(way, rivals[0], rivals):
            probes.append(telling)
            rivals = _left(telling, rivals)
        else:
            close.append(rivals.pop(0))
    if not close:
        return Selector(tuple(probes))
    # Trying is worth it only where the value looks like both this arm and a rival.
    probes += filter(None, [_distinctive(way, close[0])])
    doubts = dict.fromkeys(_distinctive(rival, way) for rival in close)
    are_few = None not in doubts and len(doubts) <= _MOST_DOUBTS
    doubted = tuple(filter(None, doubts)) if are_few else ()
    return Selector(tuple(dict.fromkeys(probes)), arm.guard, doubted, arm.contests)


def _distinctive(way: Way, other: Way) -> Probe | None:
    """A mark of the way that the other's values need not have."""
    return next((mark for mark in way.marks if not mark.is_sure(other.outline)), None)

"""Makes a union's arms as cheap to choose between as they can safely be."""

from dataclasses import dataclass, replace

from samewise.ir import shapes as s
from samewise.ir.checks import Kind
from samewise.ir.facts import Conjunction, Facts, any_of


@dataclass(frozen=True, slots=True)
class ArmDraft:
    """An arm before it is simplified."""

    shape: s.Shape
    kinds: Kind
    guard: Conjunction = ()
    known: Conjunction = ()
    """Other checks that a value on this route passes."""
    fits: Conjunction = ()
    """What a value must also pass to take this route while a later one is open to it."""
    contests: tuple[s.Contest, ...] = ()


def with_yielding(routes: list[ArmDraft]) -> list[ArmDraft]:
    """A route that may yield comes again at the end, to refuse what no other can hold."""
    first = [replace(route, guard=route.guard + route.fits) for route in routes]
    return first + [replace(route, contests=()) for route in routes if route.fits]


def settle(routes: list[ArmDraft], facts: Facts) -> tuple[s.Arm, ...]:
    """Drop each guard that the kind or a tag makes needless, and put the fallback last."""
    loose = s.AnyValue(any_of(r.kinds for r in routes if isinstance(r.shape, s.AnyValue)))
    routes = [replace(r, shape=loose) if isinstance(r.shape, s.AnyValue) else r for r in routes]
    tags = [facts.tags_of(route.guard + route.known) for route in routes]
    barred = [facts.barred(route.guard + route.known) for route in routes]
    arms: list[s.Arm] = []
    settled = Kind(0)
    for index, route in enumerate(routes):
        rivals = [
            later
            for later in range(index + 1, len(routes))
            if routes[later].kinds & route.kinds and routes[later].shape != route.shape
        ]
        if route.kinds in settled:
            continue
        if not rivals or not (route.guard or route.contests):
            settled |= route.kinds
            arms.append(s.Arm(route.shape, route.kinds))
            continue
        required = facts.required_of(route.guard + route.known)
        telling = (
            (key, tuple(sorted(values)))
            for key, values in tags[index].items()
            if key in required
            and not any(
                (values & tags[r].get(key, values)).difference(barred[r].get(key, ()))
                for r in rivals
            )
        )
        tag = next(telling, None) if route.kinds == Kind.OBJECT else None
        tests = ((), tag, ()) if tag else (route.guard, None, route.contests)
        arms.append(s.Arm(route.shape, route.kinds, *tests))
    # Nothing after an unguarded arm competes for its kinds, so those of the fallback can join up.
    fallback = [arm for arm in arms if arm.shape == loose and not arm.is_guarded and not arm.tag]
    last = [s.Arm(loose, any_of(arm.kinds for arm in fallback))] if fallback else []
    return tuple(dict.fromkeys([*(arm for arm in arms if arm not in fallback), *last]))

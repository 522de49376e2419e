"""Changes a valid object, a member at a time, until its invariants hold.

The rules are only read for hints. The oracle's interpreter says whether a change has helped.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from samewise.oracle.fields import AppliedValue, Undetermined
from samewise.oracle.paths import Path, at, put
from samewise.oracle.rules import Evaluation, broken_invariants, invariants
from samewise.oracle.traversal import conjuncts
from samewise.oracle.validator import Site
from samewise.regex import re2
from samewise.regex.parser import PatternError
from samewise.regex.printer import ECMASCRIPT, spell
from samewise.sampling.believable import rule_goals
from samewise.sampling.believable.lookup import Sites
from samewise.sampling.believable.pattern_texts import matching
from samewise.sampling.believable.rule_goals import Condition, result
from samewise.sampling.believable.scales import Scale, position, scales_of
from samewise.sampling.believable.scene import Scene
from samewise.sampling.scalars import LONGEST
from samewise.sampling.structure import member_sites
from samewise.support.json import Json

_MOST_TRIALS = 250
"""How often the rules are run with no condition newly met, before the object is given up."""
_MOST_PLACES = 8
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_OF_TEXTS = ("startsWith", "endsWith", "contains")
_Unmet = list[tuple[Site, Condition]]


class Mender:
    """`make` gives a new value for a member's subschemas and name; `fits` judges a whole object."""

    def __init__(
        self,
        sites: Sites,
        scene: Scene,
        make: Callable[[Sites, str], list[Json]],
        fits: Callable[[Json], bool],
    ) -> None:
        self._sites, self._scene, self._make, self._fits = sites, scene, make, fits
        self._random, self._trials = scene.random, 0

    def mend(self, value: Json, *, may_search: bool) -> list[Json]:
        """The object with its invariants met, or nothing if no way was found."""
        with suppress(Undetermined):
            unmet = self._unmet(value) if self._sites else []
            fewest = len(unmet)
            while unmet and may_search and self._trials < _MOST_TRIALS:
                value, unmet = self._improved(value, unmet)
                if len(unmet) < fewest:
                    fewest, self._trials = len(unmet), 0
            return [] if unmet else [value]
        return []

    def _place(self, value: Json) -> AppliedValue:
        return AppliedValue.of(value, [site.validator.outcome(site, value) for site in self._sites])

    def _evaluation(self, site: Site, value: Json) -> Evaluation:
        self._trials += 1
        return Evaluation(site.validator, site, self._place(value), invariants(site))

    def _unmet(self, value: Json) -> _Unmet:
        found: _Unmet = []
        for site in (o.site for o in self._place(value).applied if invariants(o.site)):
            evaluation = self._evaluation(site, value)
            for rule in filter(evaluation.breaks, invariants(site)):
                found += ((site, c) for c in rule_goals.unmet(evaluation, value, rule[1], True))
        return found

    def _spoils_a_member(self, value: Json) -> bool:
        validator = self._sites[0].validator
        members = self._place(value).members()
        return any(next(broken_invariants(validator, member), None) for _, member in members)

    def _improved(self, value: Json, unmet: _Unmet) -> tuple[Json, _Unmet]:
        """The best change for one condition. It may undo another, which a later step then meets."""
        is_stuck = self._trials > _MOST_TRIALS // 3
        site, condition = self._random.choice(unmet) if is_stuck else unmet[0]
        is_an_error = result(self._evaluation(site, value), condition.text) is None
        best, best_rank = (value, unmet), None
        for changed in islice(filter(self._fits, self._changes(site, condition, value)), 40):
            is_met = result(self._evaluation(site, changed), condition.text) is condition.wanted
            if (is_met or is_an_error) and not self._spoils_a_member(changed):
                left = self._unmet(changed)
                if best_rank is None or (not is_met, len(left)) < best_rank:
                    best, best_rank = (changed, left), (not is_met, len(left))
                if is_met and (len(left) < len(unmet) or self._scene.chance(0.4)):
                    break
        if best_rank is None:  # No one change is enough, so take a step on the way.
            steps = filter(self._fits, self._steps(site, condition, value))
            for changed in (step for step in islice(steps, 8) if not self._spoils_a_member(step)):
                return changed, self._unmet(changed)
        return best

    def _places(self, condition: Condition, value: Json) -> list[Path]:
        places = rule_goals.places(value, condition)
        self._random.shuffle(places)
        alone = [rule_goals.path_of(part) for part in condition.tree.parts]
        # In `net + tax == total`, it is the total that follows from the others.
        return sorted(places, key=lambda path: path not in alone)[:_MOST_PLACES]

    def _changes(self, site: Site, condition: Condition, value: Json) -> Iterator[Json]:
        """Objects that differ in one place, those that keep most of the document first."""
        places = self._places(condition, value)
        present = [path for path in places if at(value, path)]
        for path in (path for path in places if path not in present):
            while not at(value, path[:-1]):
                path = path[:-1]
            holder = at(value, path[:-1])[0]
            if isinstance(holder, dict if isinstance(path[-1], str) else list):
                yield from (put(value, path, new) for new in self._fresh(value, path))
        roots = []
        for path in present:
            roots += (found := self._root(site, condition, value, path))
            near = (x for root in found for x in self._around(root, condition, value, path))
            yield from (put(value, path, x) for x in near)
        if roots and condition.tree.word == "==" and "%" not in condition.text:
            return  # Chance would hardly make two sums equal.
        for path in present if condition.tree.word != "has" else ():
            yield from (put(value, path, x) for x in self._aimed(site, condition, value, path))
        for path in present * 2 if condition.tree.word != "has" else ():
            yield from (put(value, path, new) for new in self._fresh(value, path))
        yield from (put(value, path) for path in present)

    def _steps(self, site: Site, condition: Condition, value: Json) -> Iterator[Json]:
        """Objects that may be nearer to meeting the condition: closer sums, or new parts."""
        present = [path for path in self._places(condition, value) if at(value, path)]
        for path in present if self._scene.chance(0.75) else ():
            own = at(value, path)[0]
            for root in self._root(site, condition, value, path):
                start, scale = position(own) or 0, self._scales(value, path)[0]
                points = (start + (root - start) / 2**halvings for halvings in range(1, 7))
                counts = (round(point / scale.step) for point in points if point * start > 0)
                yield from (put(value, path, x) for n in counts for x in scale.write(n) if x != own)
        for path in self._random.sample(present, len(present)):
            yield from (put(value, path, new) for new in self._fresh(value, path))

    def _sites_at(self, value: Json, path: Path) -> Sites:
        place = self._place(value)
        for step in path[:-1]:
            place = dict(place.members())[step]
        holders = [outcome.site for outcome in place.applied]
        return tuple(member_sites(self._sites[0].validator, holders, path[-1]))

    def _fresh(self, value: Json, path: Path) -> list[Json]:
        name = next((step for step in reversed(path) if isinstance(step, str)), "")
        return self._make(self._sites_at(value, path), name)

    def _aimed(self, site: Site, condition: Condition, value: Json, path: Path) -> Iterator[Json]:
        """Values for one place that the condition's own operands and literals suggest."""
        own, tree, evaluation = at(value, path)[0], condition.tree, self._evaluation(site, value)
        has_operands = tree.kind == "binary" or (tree.kind == "method" and tree.word in _OF_TEXTS)
        operands = range(len(tree.parts) if has_operands else 0)
        seen = [result(evaluation, condition.operand(index)) for index in operands]
        spelled = (e for e in rule_goals.walk(tree) if e.kind in ("string", "number"))
        seen += [result(evaluation, condition.text[e.start : e.end]) for e in spelled]
        hints = [x for each in seen for x in (each if isinstance(each, list | dict) else [each])]
        # The interpreter lists a map's keys in an order that differs from one process to the next.
        hints = sorted((x for x in hints if not isinstance(x, list | dict)), key=repr)
        self._random.shuffle(hints)
        sizes = [n + more for n in hints if type(n) is int for more in (0, 1, -1)]
        sizes = [size for size in dict.fromkeys(sizes) if 0 <= size <= 1000]
        if isinstance(own, list):
            yield from self._lists(value, path, own, hints, sizes)
        elif isinstance(own, bool):
            yield not own
        elif isinstance(own, str):
            yield from self._texts(own, [x for x in hints if isinstance(x, str)], sizes, condition)
        elif type(own) is int:
            for number in (n for n in hints if type(n) is int and n):
                yield from (own - own % number + more for more in (number, 0, *sizes[:6]))
        yield from (hint for hint in hints if type(hint) in (int, str, bool, type(None)))

    def _texts(
        self, own: str, hints: list[str], sizes: list[int], condition: Condition
    ) -> Iterator[str]:
        for hint in hints:
            if "matches" in condition.text:
                with suppress(PatternError):
                    pattern = spell(re2.parse(hint).tree, ECMASCRIPT)
                    yield from islice(matching(self._scene, pattern, 0, LONGEST), 4)
            if condition.tree.kind != "binary" and hint != own:
                yield from [own.partition("@")[0] + hint] if hint.startswith("@") else []
                yield from (hint + own, own + hint)
            yield hint
        yield from (own.lower(), own.upper(), own.strip())
        yield from (((own or "a") * size)[:size] for size in sizes)

    def _lists(
        self, value: Json, path: Path, own: list[Any], hints: list[Any], sizes: list[int]
    ) -> Iterator[Json]:
        for size in dict.fromkeys([*sizes[:6], len(own) + 1, max(len(own) - 1, 0)]):
            added = (self._fresh(value, (*path, index)) for index in range(len(own), size))
            yield [*own[:size], *(item for found in added for item in found)]
        yield from ([*own, hint] for hint in hints[:4] if type(hint) in (int, str))
        if all(position(item) is not None for item in own):
            yield sorted(own, key=lambda item: position(item) or 0)
        elif all(isinstance(item, str) for item in own):
            yield sorted(own)

    def _scales(self, value: Json, path: Path) -> list[Scale]:
        sites = conjuncts(self._sites[0].validator, self._sites_at(value, path))
        return scales_of(at(value, path)[0], sites)

    def _root(self, site: Site, condition: Condition, value: Json, path: Path) -> list[Fraction]:
        """Where the member would make both sides of a comparison equal, were they linear in it."""

        def gap(document: Json) -> Fraction | None:
            evaluation = self._evaluation(site, document)
            left, right = (position(result(evaluation, condition.operand(n))) for n in (0, 1))
            return None if left is None or right is None else left - right

        is_compared = condition.tree.kind == "binary" and condition.tree.word in _COMPARISONS
        start = position(at(value, path)[0])
        if not is_compared or start is None or (before := gap(value)) is None:
            return []
        scale = self._scales(value, path)[0]
        near = (x for n in (1, -1) for x in scale.write(round(start / scale.step) + n))
        probe = next((x for x in near if self._fits(put(value, path, x))), None)
        moved, after = position(probe), None if probe is None else gap(put(value, path, probe))
        if moved is None or after is None or after == before:
            return []
        return [start - before * (moved - start) / (after - before)]

    def _around(self, root: Fraction, condition: Condition, value: Json, path: Path) -> list[Json]:
        """The root and values near it. One of another sign is a last resort, or balances a sum."""
        start, found = position(at(value, path)[0]) or 0, list[Json]()
        is_equation = condition.tree.word == ("==" if condition.wanted else "!=")
        is_with_zero = any(position(condition.operand(n)) == 0 for n in (0, 1))
        may_turn = start <= 0 or is_with_zero or self._trials > _MOST_TRIALS // 2
        for scale in self._scales(value, path):
            count = round(root / scale.step)
            # An inequality is met with room to spare where it can be, so that documents differ.
            reach = max(min(abs(count), abs(round((root - start) / scale.step))) // 2, 3)
            room = [self._random.randint(1, most) for most in (reach, reach // 100 + 2)]
            offsets = (
                [0] if is_equation else [*(n * way for n in room for way in (1, -1)), 0, 1, -1]
            )
            counts = (count + offset for offset in offsets if count + offset >= 0 or may_turn)
            found += (x for each in counts for x in scale.write(each) if x not in found)
        return found

"""Builds one document from its leaves up, and checks each part before it is used."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from samewise.oracle.assertions import identity, is_number
from samewise.oracle.paths import with_member, without
from samewise.oracle.text import MAX_DEPTH
from samewise.oracle.validator import Step
from samewise.sampling import structure
from samewise.sampling.believable import quantities, readings, texts
from samewise.sampling.believable.lookup import MOST_VALUES, Lookup, Sites, weight
from samewise.sampling.believable.mender import Mender
from samewise.sampling.believable.ordering import in_order
from samewise.sampling.believable.pattern_texts import matching
from samewise.sampling.believable.scene import Boldness, Scene, Spot
from samewise.sampling.believable.subjects import Subject, kind_of_record, of_text, phrase
from samewise.sampling.believable.tidiness import is_held, is_left_out, is_tidy
from samewise.sampling.scalars import LONGEST, stated
from samewise.support.json import Json, type_of

_ATTEMPTS = 6
_RECURRENCES = 3
_USUAL_SIZE = 120
"""Once a document has so many values, it gets no more optional ones. A full one gets more."""
_MOST_SETBACKS = 150
"""After so many failed attempts in a document, each value gets only one."""
_MOST_FAILURES = 2
"""After so many searches for a value of one type, or for a way to mend one, there is no other."""
_CHOSEN_FIRST = ("currency", "country", "country_code")


@dataclass(frozen=True, slots=True)
class Style:
    """What kind of document to build."""

    direction: str | None = None
    optional: float = 0.7
    """The share of optional members to include, near the top of the document."""
    is_tidy: bool = True
    """Whether to insist on what the schema says without asserting it, such as a format."""


class Builder:
    """Each method that may find nothing gives a list of one value, or an empty list."""

    def __init__(self, lookup: Lookup, scene: Scene, style: Style) -> None:
        self._lookup, self._validator = lookup, lookup.validator
        self._scene, self._random, self._style = scene, scene.random, style
        self._is_full = style.optional == 1
        self._null_share = 0 if self._is_full else 0.12
        self._open: Counter[Sites] = Counter()
        self._failures: Counter[Sites] = Counter()
        self._unmended: Counter[Sites] = Counter()
        self._values = self._setbacks = 0

    def make(self, sites: Sites, spot: Spot) -> list[Json]:
        """A value that passes the subschemas and their invariants."""
        outline = self._lookup.outline(sites)
        is_endless = self._open[outline.substance] >= _RECURRENCES or spot.depth > MAX_DEPTH
        is_hopeless = not outline.kinds or self._failures[sites] >= _MOST_FAILURES
        if is_endless and self._fits(sites, None):
            return [None]
        if is_hopeless or is_endless or self._values > MOST_VALUES:
            return []
        self._values += 1
        self._open[outline.substance] += 1
        found = next(filter(None, self._attempts(sites, spot)), [])
        self._open -= Counter([outline.substance])
        if not found and not self._recurs():
            self._failures[sites] += 1
        if found and isinstance(found[0], str):
            self._values += weight(found[0]) - 1
            texts.note(self._scene, self._described(spot, sites), found[0])
        return found

    def _attempts(self, sites: Sites, spot: Spot) -> Iterator[list[Json]]:
        outline = self._lookup.outline(sites)
        choices = readings.Readings(self._lookup, self._scene, self._null_share)
        for attempt in range(_ATTEMPTS):
            parts = choices.draw(outline.parts)
            here = self._described(spot, parts)
            is_barren = True
            for value in self._proposals(sites, parts, here, choices, attempt):
                is_barren = False
                if self._passes(sites, value):
                    yield self._mended(sites, here, value)
                    break
            self._setbacks += 1
            has_choices = parts != outline.parts or len(outline.kinds) > 1
            if self._setbacks > _MOST_SETBACKS or (attempt and is_barren and not has_choices):
                break
        if self._open[outline.substance] == 1 and (plain := self._lookup.plainest(sites)):
            parts = tuple(plain.sites)
            here = self._described(spot, parts)
            value = self._embellished(sites, parts, here, plain.value)
            yield self._mended(sites, here, value) if self._fits(sites, value) else []

    def _described(self, spot: Spot, sites: Sites) -> Spot:
        outline = self._lookup.outline(sites)
        names = (*spot.subject.names, *outline.titles)
        subject = Subject(names, spot.subject.owners, outline.description)
        return replace(spot, subject=subject, examples=(*outline.examples, *spot.examples))

    def _passes(self, sites: Sites, value: Json) -> bool:
        return all(self._validator.outcome(site, value).valid for site in sites)

    def _fits(self, sites: Sites, value: Json, *, insists: bool = False) -> bool:
        if not self._passes(sites, value):
            return False
        outcomes = [self._validator.outcome(site, value) for site in sites]
        if is_number(value) and not is_held(outcomes):
            return False
        is_asked = insists or self._style.is_tidy
        return not is_asked or all(is_tidy(each, self._style.direction) for each in outcomes)

    def _mended(self, sites: Sites, spot: Spot, value: Json) -> list[Json]:
        if not isinstance(value, dict) or "x-invariants" not in self._validator.words:
            return [value]

        def make(inner: Sites, name: str) -> list[Json]:
            boldness = Boldness(self._random.choices(range(3), (6, 2, 1))[0])
            fresh = replace(self._inside(spot, name, object()), boldness=boldness)
            return self.make(inner, fresh)

        mender = Mender(sites, self._scene, make, lambda changed: self._fits(sites, changed))
        found = mender.mend(value, may_search=self._unmended[sites] < _MOST_FAILURES)
        self._unmended[sites] += not found
        if found or spot.boldness:
            return found
        # The rules may be too hard to search for, and an example may meet them.
        shown = self._random.sample(spot.examples, min(len(spot.examples), 4))
        fitting = (example for example in shown if self._fits(sites, example))
        return next(filter(None, (mender.mend(each, may_search=False) for each in fitting)), [])

    def _proposals(
        self, sites: Sites, parts: Sites, spot: Spot, choices: readings.Readings, attempt: int
    ) -> Iterator[Json]:
        every = tuple(dict.fromkeys((*sites, *parts)))

        def fitting(values: Iterator[Json]) -> Iterator[Json]:
            return (value for value in values if self._fits(every, value, insists=not attempt))

        if listed := [[value] for value in stated(parts, "const")] or stated(parts, "enum"):
            yield from fitting(self._listed(min(listed, key=len), spot))
            return
        known = [value for part in parts for value in structure.known_values(part)]
        yield from fitting(self._listed(known, spot))
        kind = self._kind(parts, spot, attempt)
        shown = self._random.sample(spot.examples, min(len(spot.examples), 4))
        is_container = kind in ("object", "array")
        if shown and not spot.boldness and self._scene.chance(0.15 if is_container else 0.35):
            yield from fitting(iter(shown if not (is_container and self._is_full) else ()))
        match kind:
            case "object":
                yield from self._objects(parts, spot, choices, attempt)
            case "array":
                yield from self._arrays(parts, spot)
            case "string":
                yield from fitting(texts.propose(self._scene, parts, spot))
            case "integer" | "number":
                whole = kind == "integer"
                yield from fitting(quantities.propose(self._scene, parts, spot, whole=whole))
            case _:
                yield from self._random.sample([True, False], 2) if kind == "boolean" else [None]
        yield from fitting(iter(shown if attempt else ()))

    def _listed(self, listed: Sequence[Json], spot: Spot) -> Iterator[Json]:
        yield from texts.agreeing(self._scene, spot, listed)
        if listed and (first := self._random.choice(listed)) is not None:
            yield first
        others = self._random.sample(listed, len(listed))
        yield from sorted(others, key=lambda value: value is None and self._is_full)

    def _kind(self, parts: Sites, spot: Spot, attempt: int) -> str:
        allowed = self._lookup.outline(parts).kinds
        kinds = [k for k in allowed if k != "null" and (k != "integer" or "number" not in allowed)]
        if not stated(parts, "type") and attempt < _ATTEMPTS // 2:
            told = [
                k for k in kinds if any(stated(parts, w) for w in structure.KEYWORDS_BY_KIND[k])
            ]
            shown = [type_of(example) for example in spot.examples[:1]]
            return self._random.choice(told or shown or ["string"])
        may_be_null = "null" in allowed and (attempt > 1 or spot.depth > 0)
        if not kinds or (may_be_null and self._scene.chance(self._null_share + attempt / 10)):
            return "null"
        return self._random.choice(kinds)

    def _recurs(self) -> bool:
        return max(self._open.values(), default=0) > 1

    def _share(self, spot: Spot) -> float:
        """How likely an optional part is here. Deep, recurring and large documents get fewer."""
        if self._values > _USUAL_SIZE * (8 if self._is_full else 1) or spot.depth > 8:
            return 0
        recurs = self._recurs()
        if self._is_full:
            return 0.15 if recurs or spot.depth > 5 else 1
        return self._style.optional * (0.4 if recurs else 1) * 0.9 ** max(spot.depth - 1, 0)

    def _inside(self, spot: Spot, step: Step, holder: object, *, is_named: bool = True) -> Spot:
        """The spot of a member. An item, or a value of a map, goes by the name of its holder."""
        subject, examples, delay = spot.subject, list[Json](), spot.delay
        if isinstance(step, str) and is_named:
            subject = Subject((phrase(step),), subject.names)
            examples = [e[step] for e in spot.examples if isinstance(e, dict) and step in e]
        else:
            subject = Subject(subject.names[:1], subject.owners)
            delay += self._random.randrange(20 * 24 * 60 * 60)
            for example in spot.examples if isinstance(step, int) else ():
                examples += example if isinstance(example, list) else ()
        shown = tuple(each for each in examples[:8] if each not in (None, "", "string"))
        return Spot(subject, spot.boldness, shown, holder, spot.depth + 1, delay)

    def _objects(
        self, parts: Sites, spot: Spot, choices: readings.Readings, attempt: int
    ) -> Iterator[Json]:
        """An object, built again for the conditions that it sets off; then with fewer members."""
        value: dict[str, Json] | None = {}
        passed_over: set[str] = set()
        holder = object()
        # Branches may differ only in optional members, so some attempts have them all.
        share = self._share(spot) and (1 if attempt % 3 == 1 else self._share(spot))
        for _ in range(4):
            value = self._object(
                parts, replace(spot, holder=holder), value or {}, passed_over, share
            )
            if value is None:
                return
            if not (more := readings.triggered(self._lookup, parts, value)):
                break
            parts = choices.with_branches(self._lookup.outline((*parts, *more)).parts)
        assert value is not None
        yield from (in_order(value), value)
        required = {name for names in stated(parts, "required") for name in names}
        optional = [name for name in value if name not in required]
        self._random.shuffle(optional)
        yield from (without(value, name) for name in optional[:12])
        for name in optional[:40]:
            yield (value := without(value, name))

    def _object(
        self, parts: Sites, spot: Spot, kept: dict[str, Json], passed_over: set[str], share: float
    ) -> dict[str, Json] | None:
        declared = dict.fromkeys(chain(*stated(parts, "properties")))
        required = dict.fromkeys(chain(*stated(parts, "required")))
        least = int(max(stated(parts, "minProperties"), default=0))
        most = int(min(stated(parts, "maxProperties"), default=LONGEST))
        if least > most:
            return None
        needs = stated(parts, "dependentRequired") + stated(parts, "dependencies")
        name_rules = self._name_rules(parts)
        names = (*spot.subject.names, *kind_of_record(tuple(islice(declared, 40))))
        spot = replace(spot, subject=replace(spot.subject, names=names))
        value: dict[str, Json] = {}

        def add(name: str) -> bool:
            if name in value:
                return True
            sites = self._lookup.member(parts, name)
            if not self._passes(name_rules, name) or is_left_out(
                parts, name, self._style.direction
            ):
                return False
            is_named = name in declared or name in required
            inner = self._inside(
                spot, name, spot.holder if is_named else object(), is_named=is_named
            )
            is_kept = name in kept and self._fits(sites, kept[name])
            if not (found := [kept[name]] if is_kept else self.make(sites, inner)):
                return False
            value[name] = found[0]
            if all(add(n) for need in needs if type(need.get(name)) is list for n in need[name]):
                return True
            del value[name]
            return False

        optional = [name for name in declared if name not in required]
        wished = self._wished(parts, [n for n in optional if n not in passed_over], share)
        passed_over.update(optional)
        wanted = [*required, *(name for name in (*kept, *wished) if name not in required)]
        for name in sorted(wanted, key=lambda name: not _is_chosen_first(name)):
            has_room = len(value.keys() | required) < most and (name in kept or self._share(spot))
            if (name in required or has_room) and not add(name) and name in required:
                return None
        size = min(max(len(value) + (0 if kept else self._extras(parts, spot, share)), least), most)
        spare = self._random.sample(optional, len(optional)) if len(value) < least else []
        for name in islice(chain(spare, self._new_names(parts, spot)), 3 * min(size, LONGEST) + 30):
            if len(value) >= size:
                break
            add(name)
        return {name: value[name] for name in (*declared, *value) if name in value}

    def _wished(self, parts: Sites, optional: list[str], share: float) -> list[str]:
        """The optional members to try, in a random order. A wide object gets a dozen or so."""
        share = share if self._is_full else min(share, 12 * share / max(len(optional), 1))
        names = [name for name in optional if self._scene.chance(share)]
        unwanted = readings.unwanted_names(self._lookup, parts) if names else set()
        self._random.shuffle(names)
        outlines = ((n, self._lookup.outline(self._lookup.member(parts, n))) for n in names)
        usual = (n for n, own in outlines if not own.is_deprecated or self._scene.chance(0.1))
        return [name for name in usual if name not in unwanted]

    def _extras(self, parts: Sites, spot: Spot, share: float) -> int:
        """How many undeclared members to add: some to a map, and to a record seldom any."""
        if any(stated(parts, "properties")) or (stated(parts, "required") and not spot.boldness):
            rests = [*stated(parts, "additionalProperties"), *stated(parts, "patternProperties")]
            is_map = any(rest and rest is not True for rest in rests)
            return int(is_map and self._scene.chance(share / 3))
        return self._random.randint(1, 3) if share and self._scene.chance(share + 0.3) else 0

    def _name_rules(self, parts: Sites) -> Sites:
        holders = (part for part in parts if "propertyNames" in part.keywords)
        return tuple(self._validator.below(part, "propertyNames") for part in holders)

    def _new_names(self, parts: Sites, spot: Spot) -> Iterator[str]:
        """Names for undeclared members, without end."""
        patterns, rules = [*chain(*stated(parts, "patternProperties"))], self._name_rules(parts)
        for count in range(3 * LONGEST + 30):
            word = str(self._scene.fake.word()).lower() + (str(count) if count > 20 else "")
            if patterns and count % 4 < 3:
                made = matching(self._scene, self._random.choice(patterns), 1, LONGEST)
                yield next(made)
            elif not self._passes(rules, word) or stated(
                self._lookup.outline(rules).parts, "format"
            ):
                boldness = Boldness(min(count // 8, Boldness.FREE))
                found = self.make(rules, Spot(Subject(), boldness, depth=spot.depth + 1))
                yield found[0] if found and isinstance(found[0], str) else word
            else:
                yield word

    def _arrays(self, parts: Sites, spot: Spot) -> Iterator[Json]:
        sought = [
            self._validator.below(part, "contains")
            for part in parts
            if "contains" in part.keywords
            for _ in range(min(int(part.keywords.get("minContains", 1)), LONGEST))
        ]
        least = int(max(*stated(parts, "minItems"), len(sought), 0))
        most = int(min(stated(parts, "maxItems"), default=LONGEST))
        heads = [
            x for x in stated(parts, "prefixItems") + stated(parts, "items") if type(x) is list
        ]
        size, share = max(least, *map(len, heads), 0), self._share(spot)
        if share and not heads and self._scene.chance(share + 0.35):
            size = self._random.randint(max(least, 1), max(least + 1, 3 + 2 * spot.boldness))
        if least > min(most, LONGEST):
            return
        # What must be contained may fit none of a tuple's own places, and then comes after them.
        first = max(map(len, heads)) if heads and sought and self._scene.chance(0.5) else 0
        size = min(max(size, first + len(sought)), most)
        free = range(first, size)
        places = dict(
            zip(self._random.sample(free, min(len(sought), len(free))), sought, strict=False)
        )
        closed = (part for part in parts if part.keywords.get("unevaluatedItems") is False)
        closures = [self._validator.below(part, "unevaluatedItems") for part in closed]
        items: dict[object, Json] = {}
        for index in range(size):
            sites = self._lookup.member(parts, index if heads else 0)
            if index in places:  # `contains` evaluates an item, so a closed array may have it.
                sites = (*(site for site in sites if site not in closures), places[index])
            is_needed = index < least or index <= max(places, default=-1)
            if not is_needed and index and not heads and not self._share(spot):
                break
            is_unique = any(stated(parts, "uniqueItems"))
            found = self._item(sites, spot, index, items, 40 if is_unique and is_needed else 2)
            if not found or (identity(found[0]) in items and not (is_needed or heads)):
                break
            if index == 1 < least and weight(found[0]) * least > MOST_VALUES:
                return
            items[object() if identity(found[0]) in items else identity(found[0])] = found[0]
        listed = [*items.values()]
        yield from (listed[:count] for count in range(len(listed), max(least, 1) - 1, -1)[:4])
        yield []

    def _item(
        self, sites: Sites, spot: Spot, index: int, taken: dict[object, Json], tries: int
    ) -> list[Json]:
        """An item that differs from those before it, if one turns up in so many tries."""
        found: list[Json] = []
        for attempt in range(tries):
            boldness = Boldness(max(spot.boldness, min(attempt // 3, Boldness.FREE)))
            inner = replace(self._inside(spot, index, object()), boldness=boldness)
            if not (found := self.make(sites, inner)) or identity(found[0]) not in taken:
                break
        return found

    def _embellished(self, sites: Sites, parts: Sites, spot: Spot, value: Json) -> Json:
        """A plain value, with believable members in place of its own wherever it stays valid."""
        if not isinstance(value, dict | list):
            return value
        steps: list[Step] = [*(value if isinstance(value, dict) else range(len(value)))]
        if isinstance(value, dict):
            optional = [name for name in chain(*stated(parts, "properties")) if name not in value]
            wished = self._wished(parts, optional, self._share(spot))
            steps += (n for n in wished if not is_left_out(parts, n, self._style.direction))
        holder = object()
        for step in steps[:50]:
            for member in self.make(
                self._lookup.member(parts, step), self._inside(spot, step, holder)
            ):
                if self._passes(sites, changed := with_member(value, step, member)):
                    value = changed
        return value


def _is_chosen_first(name: str) -> bool:
    """Amounts follow their currency, and a town its country."""
    return of_text(Subject((phrase(name),))).kind in _CHOSEN_FIRST

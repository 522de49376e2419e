"""The facts that the values of one document share, so that they agree with each other."""

import functools
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from random import Random
from typing import Any

from faker import Factory, Generator
from faker.providers.geo.en_US import Provider as Geography

from samewise.sampling.believable.subjects import Subject, stage
from samewise.support.json import Json

_LOCALES = {
    "US": "en_US", "GB": "en_GB", "CA": "en_CA", "AU": "en_AU", "DE": "de_DE", "FR": "fr_FR",
    "NL": "nl_NL", "ES": "es_ES", "IT": "it_IT",
}  # fmt: skip
"""The countries that places are usually in, each with the locale that writes its addresses."""
_TOPICS = ("address", "person", "company", "lorem", "bank", "color", "currency", "file", "job")
_FIRST_MOMENT = datetime(2022, 1, 1, tzinfo=UTC)
"""Fixed, so that a seed gives the same documents on any day."""
_DAY = 24 * 60 * 60
WITHOUT_CENTS = ("JPY", "KRW", "VND", "CLP", "ISK")


class Boldness(IntEnum):
    """How far a value may stray from the usual, in order to differ from those before it."""

    USUAL = 0
    WIDE = 1
    """No examples, and wider ranges."""
    FREE = 2
    """Names are ignored too."""


@dataclass(frozen=True, slots=True)
class Spot:
    """Where in a document a value is wanted."""

    subject: Subject
    boldness: Boldness
    examples: tuple[Json, ...] = ()
    """Those of its schemas, and what the examples of its holders have here."""
    holder: Hashable = None
    """The same for the members of one object, which speak of one person and one place."""
    depth: int = 0
    delay: int = 0
    """Seconds to add to its moments, so that the items of a list do not share theirs."""


@dataclass(frozen=True, slots=True)
class Town:
    """A real town."""

    latitude: str
    longitude: str
    name: str
    country: str
    timezone: str


class Fakers:
    """Faker's generators, each made when it is first needed."""

    def __init__(self) -> None:
        self._by_locale: dict[str, Any] = {}

    def drawing_on(self, random: Random, locale: str) -> Any:
        if locale not in self._by_locale:
            generator = self._by_locale[locale] = Generator()
            for provider in _providers(locale):
                generator.add_provider(provider)
        self._by_locale[locale].random = random
        return self._by_locale[locale]


@dataclass(slots=True)
class Scene:
    """One document's source of chance, its people and places, its currency and its timeline."""

    random: Random
    fakers: Fakers
    currency: str | None = None
    has_cents: bool = False
    """Whether an amount was written before any currency was chosen."""
    _people: dict[Hashable, tuple[str, str]] = field(default_factory=dict)
    _towns: dict[Hashable, Town] = field(default_factory=dict)
    _timeline: tuple[int, int] | None = None

    @property
    def fake(self) -> Any:
        """The generator of English words."""
        return self.fakers.drawing_on(self.random, "en_US")

    def local(self, town: Town) -> Any:
        """The generator of addresses for the town's country."""
        return self.fakers.drawing_on(self.random, _LOCALES.get(town.country, "en_US"))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def person(self, key: Hashable) -> tuple[str, str]:
        """A first and a last name, the same for the same key."""
        if key not in self._people:
            self._people[key] = self.fake.first_name(), self.fake.last_name()
        return self._people[key]

    def town(self, key: Hashable, boldness: Boldness = Boldness.USUAL) -> Town:
        """A town, the same for the same key."""
        if key not in self._towns:
            self.move(key, self.random.choice([*(_towns() if boldness else _LOCALES)]))
        return self._towns[key]

    def move(self, key: Hashable, country: str) -> None:
        """Puts the key's town in this country, if one is known there."""
        is_there = key in self._towns and self._towns[key].country == country
        if country in _towns() and not is_there:
            self._towns[key] = self.random.choice(_towns()[country])

    def moment(self, spot: Spot) -> datetime:
        """A moment for the spot. Those of later stages fall on later days."""
        if self._timeline is None:
            earliest = -365 * (0, 15, 50)[spot.boldness] * _DAY
            start = self.random.randrange(earliest, 3 * 365 * _DAY)
            self._timeline = start, self.random.randint(2, 9) * _DAY
        start, gap = self._timeline
        step = stage(*spot.subject.names[:1], *spot.subject.owners[:1]) or 0
        seconds = start + spot.delay + step * gap + self.random.randrange(gap - _DAY)
        return _FIRST_MOMENT + timedelta(seconds=seconds)


@functools.cache
def _providers(locale: str) -> list[type[Any]]:
    """The classes that give a locale's words. Faker searches the disk for them."""
    topics = _TOPICS if locale == "en_US" else _TOPICS[:2]
    generator = Factory.create(locale, [f"faker.providers.{topic}" for topic in topics])
    return [type(provider) for provider in reversed(generator.get_providers())]


@functools.cache
def _towns() -> dict[str, list[Town]]:
    found: dict[str, list[Town]] = {}
    for row in Geography.land_coords:
        found.setdefault(row[3], []).append(Town(*row))
    return found

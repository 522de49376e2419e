"""Proposes strings that suit a format, an example or a name.

Hosts, mail and network addresses, and telephone numbers come from the ranges kept for examples.
"""

import base64
import json
import re
import string
import unicodedata
import uuid
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from faker.providers.date_time import Provider as Calendar

from samewise.oracle.formats import FORMATS, width_of
from samewise.oracle.validator import Site
from samewise.sampling import scalars
from samewise.sampling.believable import pattern_texts, quantities
from samewise.sampling.believable.scene import WITHOUT_CENTS, Boldness, Scene, Spot
from samewise.sampling.believable.subjects import Meaning, Subject, of_text, phrase, stage
from samewise.sampling.scalars import LONGEST, stated

_DOMAINS = ("example.com", "example.org", "example.net")
_NETWORKS = ("192.0.2", "198.51.100", "203.0.113")
_CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF", "JPY", "SEK")
_COUNTRIES = {country.alpha_2_code: country for country in Calendar.countries}
_LISTED = {
    "locale": ("en-US", "en-GB", "de-DE", "fr-FR", "es-ES", "ja-JP", "pt-BR", "nl-NL"),
    "language": ("en", "de", "fr", "es", "ja", "pt", "nl", "it"),
    "status": ("active", "pending", "completed", "failed", "cancelled"),
    "media_type": ("application/json", "text/plain", "image/png", "application/pdf", "text/csv"),
    "card": ("4242424242424242", "4111111111111111", "5555555555554444", "378282246310005"),
    "user_agent": ("Mozilla/5.0 (X11; Linux x86_64)", "curl/8.5.0", "okhttp/4.12.0"),
}
_BY_FORMAT = {
    **{name: name for name in (*FORMATS, "regex", "uri-template", "relative-json-pointer")},
    "idn-email": "email",
    "idn-hostname": "hostname",
    "iri": "uri",
    "iri-reference": "uri-reference",
    "json-pointer": "pointer",
    "decimal": "money",
    "double": "money",
    "float": "money",
    "base64": "byte",
}
_NARROWER = {"uri": ("image",), "uri-reference": ("image", "uri"), "date": ("birthday",)}
_SHOWN_BY_EXAMPLES = ("date-time", "date", "uuid", "email", "ipv4")
_KEPT_OVER_EXAMPLES = ("city", "person", "first_name", "last_name", "company", "currency")
_PROPER_NAMES = ("city", "person", "first_name", "last_name", "company", "street")
_SECOND_CURRENCIES = re.compile("(^|_)(to|target|quote|destination|counter|buy)(_|$)")


def meaning_of(sites: Sequence[Site], spot: Spot) -> Meaning:
    """What the string stands for, by its format, or else its examples, or else its names."""
    named = of_text(spot.subject) if spot.boldness < Boldness.FREE else Meaning()
    formats = [str(name) for name in stated(sites, "format")]
    if any(map(scalars.is_base64_encoded, sites)):
        return Meaning("byte")
    if any("json" in str(site.written.get("contentMediaType")) for site in sites):
        return Meaning("json")
    for name in formats:
        kind = "digits" if width_of(name) else _BY_FORMAT.get(name)
        if kind := kind or of_text(Subject((phrase(name),))).kind:
            return (
                named if named.kind in _NARROWER.get(kind, ()) else Meaning(kind, named.qualifier)
            )
    if shown := [each for each in spot.examples if isinstance(each, str) and each]:
        for kind in (kind for kind in _SHOWN_BY_EXAMPLES if FORMATS[kind](shown[0])):
            return (
                named if named.kind in _NARROWER.get(kind, ()) else Meaning(kind, named.qualifier)
            )
        # An example knows more than a name does: a `version` may be `v2`, or `2024-01`.
        is_kept = named.kind in _KEPT_OVER_EXAMPLES or spot.boldness
        return named if is_kept else Meaning("alike", named.qualifier)
    return named


def propose(scene: Scene, sites: Sequence[Site], spot: Spot) -> Iterator[str]:
    """Strings for the spot, the likeliest first. Not all may be valid."""
    least = int(max(stated(sites, "minLength"), default=0))
    most = int(min(stated(sites, "maxLength"), default=LONGEST))
    if least > LONGEST:
        return
    meaning, patterns = meaning_of(sites, spot), stated(sites, "pattern")
    texts: list[str] = []
    # Few names and towns are very short, and a fitting one is worth a longer search.
    draws = 40 if meaning.kind in _PROPER_NAMES and most < 16 and not patterns else 4
    for draw in range(draws if meaning.kind else 0):
        # If the person or town that its neighbours share does not fit, another may.
        key = (spot.holder, meaning.qualifier, draw) if draw else (spot.holder, meaning.qualifier)
        texts = [*_Writer(scene, spot, key, least, most).write(meaning)]
        yield from texts
        for text in texts if patterns else ():
            yield from (text.upper(), text.lower(), _slug(text), re.sub(r"[\W_]", "", text))
    for pattern in patterns:
        for made in pattern_texts.matching(scene, pattern, least, most):
            yield made
            # The pattern may fix only the start or the end of what a format asks for.
            yield from (made + text[len(made) :] for text in texts[:1])
            yield from (text[: -len(made)] + made for text in texts[:1])
    for _ in range(3):
        count = scene.random.randint(1, 2) + spot.boldness
        is_short = spot.boldness and most < 8
        text = _token(scene, most) if is_short else " ".join(scene.fake.words(count))
        yield _sized(scene, text, least, most)
    yield from scalars.strings(sites)


def note(scene: Scene, spot: Spot, text: str) -> None:
    """Records a currency or a country that was chosen, for later values to agree with."""
    meaning = of_text(spot.subject)
    if meaning.kind == "currency" and not _SECOND_CURRENCIES.search(meaning.qualifier):
        scene.currency = text.upper()
    elif meaning.kind in ("country", "country_code"):
        scene.move((spot.holder, meaning.qualifier), text.upper())


def agreeing(scene: Scene, spot: Spot, listed: Sequence[object]) -> list[str]:
    """Those of the listed currencies that agree with the document so far, in a random order."""
    meaning = of_text(spot.subject)
    if meaning.kind != "currency" or spot.boldness:
        return []
    codes = [code for code in listed if isinstance(code, str)]
    scene.random.shuffle(codes)
    if _SECOND_CURRENCIES.search(meaning.qualifier):
        return [code for code in codes if code.upper() != scene.currency]
    if scene.currency:
        return [code for code in codes if code.upper() == scene.currency]
    return [code for code in codes if not (scene.has_cents and code.upper() in WITHOUT_CENTS)]


class _Writer:
    """Writes one value of a meaning, in each of the spellings that schemas commonly ask for."""

    def __init__(
        self, scene: Scene, spot: Spot, key: tuple[object, ...], least: int, most: int
    ) -> None:
        self._scene, self._spot, self._key = scene, spot, key
        self._least, self._most = least, most
        self._random = scene.random

    def write(self, meaning: Meaning) -> Sequence[str]:
        if meaning.kind in _LISTED:
            text = self._random.choice(_LISTED[meaning.kind])
            return [text, text.replace("-", "_"), text[:2]] if "-" in text else [text]
        topics = (self._people, self._places, self._money, self._times, self._network)
        found = (topic(meaning.kind) for topic in (*topics, self._codes, self._prose))
        return next(filter(None, found), ())

    def _digits(self, shape: str) -> str:
        return str(self._scene.fake.numerify(shape))

    def _word(self) -> str:
        return str(self._scene.fake.word()).lower()

    def _people(self, kind: str) -> Sequence[str]:
        if kind not in ("first_name", "last_name", "person", "username", "email"):
            return ()
        first, last = self._scene.person(self._key)
        given, family = _slug(first), _slug(last)
        handles = [f"{given}.{family}", given[0] + family + self._digits("##"), given, given[:2]]
        return {
            "first_name": [first],
            "last_name": [last],
            "person": [f"{first} {last}"],
            "username": [*handles[1:3], given + family],
            "email": [f"{each}@{self._random.choice(_DOMAINS)}" for each in handles],
        }[kind]

    def _places(self, kind: str) -> Sequence[str]:
        if kind == "flat":
            return [self._scene.fake.secondary_address()]
        kinds = ("city", "country", "country_code", "timezone", "postcode", "province", "street")
        if kind not in kinds:
            return ()
        town = self._scene.town(self._key, self._spot.boldness)
        match kind:
            case "city":
                return [town.name]
            case "timezone":
                return [town.timezone]
            case "postcode":
                return [self._scene.local(town).postcode(), self._digits("%####")]
            case "province":
                return [
                    self._scene.local(town).administrative_unit(),
                    self._scene.fake.state_abbr(),
                ]
            case "street":
                return [self._scene.local(town).street_address().split("\n")[-1].strip()]
        known = _COUNTRIES.get(town.country)
        return [town.country, *([known.alpha_3_code, known.name] if known else [])]

    def _money(self, kind: str) -> Sequence[str]:
        scene = self._scene
        match kind:
            case "currency":
                agreed = agreeing(scene, self._spot, [*_CURRENCIES, scene.currency])
                return agreed[:3] or [scene.fake.currency_code()]
            case "money":
                amount = quantities.amount(scene, self._spot.boldness)
                return [f"{amount:{style}}" for style in ("f", ".2f", ".0f", ".4f", ".1f")]
            case "iban":
                return [scene.fake.iban()]
            case "bic":
                return [scene.fake.swift8(), scene.fake.swift11()]
            case "last4" | "cvc":
                return [self._digits("####" if kind == "last4" else "###")]
        return ()

    def _times(self, kind: str) -> Sequence[str]:
        match kind:
            case "date-time" | "date":
                moment = self._scene.moment(self._spot)
                day, clock = moment.date().isoformat(), moment.time().isoformat()
                ends = ("Z", f".{self._digits('###')}Z", "+00:00", "")
                full = [f"{day}T{clock}{end}" for end in ends]
                texts = [day, *full] if kind == "date" else [*full, day]
                return [*texts, clock, clock[:5], day.replace("-", "")]
            case "birthday":
                day = str(date(1950, 1, 1) + timedelta(self._random.randrange(54 * 365)))
                return [day, f"{day}T00:00:00Z"]
            case "time":
                hour = (
                    6 + 3 * (stage(*self._spot.subject.names[:1]) or 0) + self._random.randrange(3)
                )
                minute, second = self._random.randrange(60), self._random.randrange(60)
                clock = f"{hour:02}:{minute:02}:{second if self._spot.boldness else 0:02}"
                return [f"{clock}Z", f"{clock}+00:00", clock, clock[:5]]
            case "duration":
                count = self._random.randint(1, 30 * 30**self._spot.boldness)
                forms = self._random.sample(["P{}D", "PT{}H", "PT{}M", "PT{}S"], 4)
                return [form.format(count) for form in (*forms, "{}s")]
        return ()

    def _network(self, kind: str) -> Sequence[str]:
        random = self._random
        match kind:
            case "hostname":
                label = self._word() + self._digits("##" * self._spot.boldness)
                return [f"{label}.{random.choice(_DOMAINS)}", random.choice(_DOMAINS)]
            case "uri" | "uri-reference" | "image" | "uri-template":
                last = {"image": f"{self._word()}.png", "uri-template": "{id}"}.get(kind)
                path = f"/{self._word()}/{last or self._digits('%###')}"
                while len(path) + len("https://example.com") < self._least:
                    path = f"/{self._word()}{path}"
                site = f"https://{random.choice(_DOMAINS)}"
                urls = [site + path, site, f"{site}/", f"http{site[5:]}{path}"]
                return [path, *urls] if kind == "uri-reference" else urls
            case "ipv4" | "cidr":
                network = random.choice(_NETWORKS)
                block = f"{network}.{16 * random.randrange(16)}/28"
                return [block if kind == "cidr" else f"{network}.{random.randint(1, 254)}"]
            case "ipv6":
                return [f"2001:db8:{random.randrange(1, 2**16):x}::{random.randrange(1, 2**16):x}"]
            case "mac":
                return [f"00:00:5e:00:53:{random.randrange(256):02x}"]
            case "phone":
                area = random.choice((202, 206, 212, 303, 312, 404, 415, 503, 617, 713))
                line = self._digits("01##")
                forms = ("+1{}555{}", "{}-555-{}", "({}) 555-{}", "{}555{}", "+1-{}-555-{}")
                return [form.format(area, line) for form in forms]
        return ()

    def _codes(self, kind: str) -> Sequence[str]:
        scene, random = self._scene, self._random
        match kind:
            case "uuid" | "id":
                key = uuid.UUID(int=random.getrandbits(128), version=4)
                short = [_token(scene, self._length(12)), self._digits("%#######")]
                return [str(key), key.hex] if kind == "uuid" else [*short, str(key)]
            case "token":
                return [_token(scene, self._length(24))]
            case "hash":
                sizes = (self._length(64), 40, 32)
                return ["".join(random.choices("0123456789abcdef", k=size)) for size in sizes]
            case "password":
                return [pattern_texts.password(scene, self._length(14))]
            case "digits":
                return [self._digits("%".ljust(self._length(size), "#")) for size in (8, 4, 2)]
            case "sku" | "code":
                return [scene.fake.bothify("???-####", string.ascii_uppercase)]
            case "version":
                parts = [
                    str(random.randrange(most * 9**self._spot.boldness)) for most in (5, 20, 9)
                ]
                return [".".join(parts), f"v{'.'.join(parts)}", ".".join(parts[:2])]
            case "colour":
                return [f"#{random.getrandbits(24):06x}"]
            case "byte":
                size = max(min(self._most // 4 * 3, 48), -(-self._least // 4) * 3)
                content = _sized(scene, scene.fake.sentence(), size if self._least else 0, size)
                return [base64.b64encode(content.encode()).decode()]
            case "alike":
                shown = [each for each in self._spot.examples if isinstance(each, str) and each]
                example = random.choice(shown)
                return [_alike(scene, example), example]
        return ()

    def _prose(self, kind: str) -> Sequence[str]:
        fake, word = self._scene.fake, self._word
        match kind:
            case "sentence" | "title":
                text = fake.sentence(8) if kind == "sentence" else fake.catch_phrase()
                return [_sized(self._scene, text, self._least, self._most)]
            case "name":
                return [f"{word().title()} {word().title()}", f"{word()}-{word()}", word()]
            case "slug":
                return [f"{word()}-{word()}", f"{word()}_{word()}"]
            case "company":
                return [fake.company()]
            case "job":
                return [fake.job()]
            case "file":
                return [fake.file_name()]
            case "path":
                return [f"{word()}/{word()}", f"/{word()}/{word()}", f"./{word()}"]
            case "pointer" | "relative-json-pointer":
                return [f"{'' if kind == 'pointer' else 0}/{word()}/{word()}"]
            case "regex":
                return [f"^{word()}-[0-9]+$"]
            case "json":
                return [json.dumps({word(): word()})]
        return ()

    def _length(self, usual: int) -> int:
        return min(max(usual, self._least), self._most)


def _alike(scene: Scene, example: str) -> str:
    """The example with other digits, if it is an identifier: `INV-20931` may give `INV-58214`."""
    if not re.fullmatch(r"[A-Za-z]+[-_][-\w]*\d{3}[-\w]*|\w*\d{5}\w*", example):
        return example
    shape = re.sub(r"\d{3,}", lambda run: "%".ljust(len(run[0]), "#"), example)
    return str(scene.fake.numerify(shape))


def _token(scene: Scene, size: int) -> str:
    return "".join(scene.random.choices(string.ascii_lowercase + string.digits, k=size))


def _slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower()))


def _sized(scene: Scene, text: str, least: int, most: int) -> str:
    """The text with more words or fewer, so that its length is in the range."""
    while len(text) < least:
        text += " " + " ".join(scene.fake.words(1 + (least - len(text)) // 6))
    if len(text) <= most:
        return text
    whole_words = text[: most + 1].rpartition(" ")[0]
    return whole_words if len(whole_words) >= max(least, 1) else re.sub(" $", "s", text[:most])

"""Keeps credentials and secret values out of a report."""

import base64
import functools
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from samewise.oracle.paths import paths
from samewise.oracle.text import write
from samewise.oracle.validator import Outcome, Site
from samewise.support.graphs import reachable
from samewise.support.json import Json
from samewise.traffic.findings import Cause, Sighting, TrafficReport

HIDDEN = "(hidden)"
_LONGEST_SHOWN = 60
_SURELY_NO_ACCIDENT = 6
"""A secret of so many characters is hidden wherever it occurs, and a shorter one only as a word."""
_SENSITIVE = re.compile(
    r"token|secret|passw|passphrase|passcode|credential|authoriz|authentic|cookie|session|signature"
    r"|(?:api|access|private|subscription|functions|license)_?key|[cx]srf|card_?number"
    r"|(?:\A|_)(?:key|auth|pwd|pass|pin|otp|jwt|sig|sid|cvc|cvv|pan|ssn|iban)(?:_|\Z)"
)
_QUOTING_TRAFFIC = ("additionalProperties", "unevaluatedProperties", "contentType", "syntax")
"""The keywords whose findings may have words from a message, and not only from the contract."""
_WORD = re.compile(r"\w+")
_CARD_NUMBER = re.compile(r"(?<![0-9])[2-6](?:[ -]?[0-9]){12,18}(?![0-9])")
_LONG_RUN = re.compile(r"[A-Za-z0-9]{16,}")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")
_SHORTEST_MEAN_WORD = 4
"""A name in camel case has words of this length or more, and a random text has shorter ones."""


@functools.lru_cache(maxsize=4096)
def is_sensitive(name: str) -> bool:
    """Whether a header, parameter or member is named as credentials usually are."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", name).lower()
    return not words.startswith("idempotency") and _SENSITIVE.search(words) is not None


def looks_secret(text: str) -> bool:
    """Whether a text holds a card number or a random token, which may turn up under any name."""
    runs = _LONG_RUN.findall(text)
    return any(map(_passes_luhn, _CARD_NUMBER.findall(text))) or any(
        len(run) < len(_PIECE.findall(run)) * _SHORTEST_MEAN_WORD for run in runs
    )


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in number[::-1] if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def is_marked(site: Site) -> bool:
    """Whether a subschema says that its value is `writeOnly`, or is a password."""
    return bool(site.written.get("writeOnly")) or site.written.get("format") == "password"


def marked_values(outcome: Outcome) -> Iterator[str]:
    """The text of each scalar that any branch of a schema marks as `writeOnly` or a password."""
    for each in reachable([outcome], lambda o: (part for _, _, part in o.parts)):
        if is_marked(each.site):
            yield from scalars_in(each.value)


def scalars_in(value: Json) -> Iterator[str]:
    """The text of each string and number in a value."""
    for _, part in paths(value):
        if not isinstance(part, dict | list | bool | None):
            yield part if isinstance(part, str) else write(part)


def shown(value: Json) -> str:
    """A short scalar as JSON. Nothing is cut short, since a part of a secret would not be known."""
    if isinstance(value, dict | list | None):
        return ""
    if len(text := write(value)) <= _LONGEST_SHOWN:
        return HIDDEN if looks_secret(text) else text
    return f"{len(value if isinstance(value, str) else text):,} characters"


class Secrets:
    """Texts that no report may show, wherever a service has echoed them."""

    def __init__(self) -> None:
        self._short: set[str] = set()
        self._long: dict[str, set[str]] = {}
        """By their first characters, so that a text is searched once for them all."""

    def add(self, secret: str) -> None:
        """Takes a value, with the token of an `Authorization` header and each cookie's value."""
        self.add_value(secret)
        scheme, _, token = secret.strip().partition(" ")
        self.add_value(token.strip())
        if scheme.lower() == "basic":
            with suppress(ValueError):
                for part in base64.b64decode(token).decode().split(":", 1):
                    self.add_value(part)
        for piece in re.split("[;,]", secret):
            self.add_value(piece.partition("=")[2].strip(' "='))

    def add_value(self, value: str) -> None:
        """Takes a value as it is, as it is decoded from a URL, and as JSON would write it."""
        for text in {value, unquote(value), write(value)[1:-1]}:
            if len(text) >= _SURELY_NO_ACCIDENT:
                self._long.setdefault(text[:_SURELY_NO_ACCIDENT], set()).add(text)
            elif text:
                self._short.add(text)

    def hide(self, text: str) -> str:
        """The text with a mark in place of each secret that is too long to be there by chance."""
        pieces, start, end = [], 0, 0
        for index in range(len(text)):
            candidates = self._long.get(text[index : index + _SURELY_NO_ACCIDENT], ())
            if size := max((len(x) for x in candidates if text.startswith(x, index)), default=0):
                if index >= end:
                    pieces += [text[start:index], HIDDEN]
                start = end = max(end, index + size)
        return "".join([*pieces, text[start:]])

    def scrubbed(self, report: TrafficReport) -> TrafficReport:
        """The report with each secret hidden."""
        declared = {each.operation for each in report.coverage}
        return replace(
            report,
            causes=tuple(self._cause(cause, declared) for cause in report.causes),
            subject=self.hide(report.subject),
            coverage=tuple(replace(c, reason=self.hide(c.reason)) for c in report.coverage),
            left_out=tuple((self.hide(reason), count) for reason, count in report.left_out),
            notes=tuple(map(self.hide, report.notes)),
        )

    def _cause(self, cause: Cause, declared: set[str]) -> Cause:
        def named(operation: str) -> str:
            return operation if operation in declared else self.hide(operation)

        finding = replace(cause.finding, operation=named(cause.finding.operation))
        # A password that is "password" is not given away by the name of its member.
        if not finding.keyword or finding.keyword in _QUOTING_TRAFFIC:
            pointer, sentence = self.hide(finding.pointer), self.hide(finding.sentence)
            finding = replace(finding, pointer=pointer, sentence=sentence)
        places = tuple(replace(place, operation=named(place.operation)) for place in cause.places)
        sightings = tuple(map(self._sighting, cause.sightings))
        return replace(cause, finding=finding, places=places, sightings=sightings)

    def _sighting(self, sighting: Sighting) -> Sighting:
        words = [sighting.detail.strip('"'), *_WORD.findall(sighting.detail)]
        detail = self.hide(sighting.detail) if self._short.isdisjoint(words) else HIDDEN
        line, curl = self.hide(sighting.request_line), self.hide(sighting.curl)
        return replace(sighting, request_line=line, detail=detail, curl=curl)

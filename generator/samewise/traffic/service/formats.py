"""Holds responses to their string formats, in a contract that has not said whether to.

A client parses a `date-time` whatever the server's settings are. Requests are another matter:
such a contract lets a service take a malformed one.
"""

from collections.abc import Iterator
from functools import cached_property

from samewise.oracle.formats import FORMATS
from samewise.oracle.paths import Path, paths
from samewise.oracle.validator import Outcome
from samewise.traffic import sentences
from samewise.traffic.api import Api
from samewise.traffic.findings import Finding
from samewise.traffic.reading import content_type_of
from samewise.traffic.service.links import Success
from samewise.traffic.service.spots import Call, pointer_of

_OF_TYPED_VALUES = ("date-time", "date", "time", "duration", "uuid", "byte", "decimal")
_CONDITIONS = ("not", "if", "contains", "propertyNames")


class Formats:
    """A text that the run has sent, or that the document has as an example, is never at fault."""

    def __init__(self, api: Api) -> None:
        self._oracle, settings = api.oracle, api.spec.settings
        self.is_on = settings.formats != "assert" and "formats" in settings.defaulted
        self._sent: set[str] = set()

    def excuse(self, call: Call) -> None:
        if self.is_on:
            self._sent.update(x for _, x in paths(call.values) if isinstance(x, str))

    def broken(self, success: Success) -> dict[Finding, str]:
        """A finding for each malformed place in a body that is otherwise valid."""
        endpoint, response = success.call.endpoint, success.response
        reply = endpoint.reply_for(response.status) if self.is_on and success.body else None
        offer = reply.offers.matching(content_type_of(response)) if reply else None
        if not (offer and offer.body.entry) or offer.body.kind == "stream":
            return {}
        outcome = self._oracle.validator.outcome(
            self._oracle.at(offer.body.entry).root, success.body
        )
        found: dict[Finding, str] = {}
        for path, part in _malformed(outcome, ("body",), set()) if outcome.valid else ():
            if part.value not in self._sent and part.value not in self._documented:
                predicate = sentences.of_keyword("format", dict(part.site.written))
                where = endpoint.name, "invalid-response", response.status, pointer_of(path)
                sentence = f"In the response, {pointer_of(path)} {predicate}"
                found[Finding(*where, "format", sentence)] = ""
        return found

    @cached_property
    def _documented(self) -> set[str]:
        files = self._oracle.bundle.files.values()
        return {x for file in files for _, x in paths(file.value) if isinstance(x, str)}


def _malformed(outcome: Outcome, path: Path, seen: set[Outcome]) -> Iterator[tuple[Path, Outcome]]:
    """A value that passes several branches may be meant for any of them, and is left alone."""
    seen.add(outcome)
    name, value = outcome.site.written.get("format"), outcome.value
    if name in _OF_TYPED_VALUES and isinstance(value, str) and not FORMATS[name](value):
        yield path, outcome
    parts = [each for each in outcome.parts if each[2].valid and each[0] not in _CONDITIONS]
    is_ambiguous = sum(keyword == "anyOf" for keyword, _, _ in parts) > 1
    for keyword, step, part in parts:
        if part not in seen and not (is_ambiguous and keyword == "anyOf"):
            steps = () if step is None else (step if keyword == "properties" else 0,)
            yield from _malformed(part, (*path, *steps), seen)

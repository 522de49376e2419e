"""Turns the parts of a message into JSON values by the wire's rules, and judges none of them.

A generated codec also refuses what its own types cannot hold, and drops `writeOnly` members. A
stranger's service is bound by neither, so its values are read here and judged afterwards.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from samewise.ir.media_types import MediaType
from samewise.oracle.contract import Oracle
from samewise.oracle.fields import Undetermined
from samewise.oracle.http import parameters
from samewise.oracle.http.bodies import Offer, Offers, Unsupported
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.endpoints import GROUPS, Reply
from samewise.oracle.http.fields import Field
from samewise.oracle.http.messages import Fault, Message, Request, Response, lines_of
from samewise.oracle.http.routing import Match
from samewise.oracle.http.scalars import read_json
from samewise.oracle.http.wire import Wire
from samewise.oracle.paths import paths
from samewise.support.json import Json

MOST_VALUES = 500_000
"""In one JSON body. While it is judged, each value takes a kilobyte or two."""
_REWRITTEN = ("content-type", "content-encoding")


class _Parsers(Codecs):
    """Codecs that parse, and accept whatever is JSON."""

    def judge(self, entry: str, value: Json) -> Json:
        return value

    def judge_text(self, entry: str, document: bytes) -> Json:
        try:
            value = read_json(document)
        except Fault as fault:
            if fault.errors != (("", "syntax"),):
                raise Undetermined("a body is past the limits of size, depth or numbers") from None
            raise
        if len(document) > MOST_VALUES and any(islice(paths(value), MOST_VALUES, None)):
            raise Undetermined(f"a body holds more than {MOST_VALUES:,} values")
        return value


class Reader(Wire):
    """Reads one part of a message at a time. Each method may raise Fault or Undetermined."""

    def __init__(self, oracle: Oracle) -> None:
        super().__init__(oracle.service.exchanges, _Parsers(oracle))

    def parameters(self, match: Match, request: Request) -> dict[str, Json]:
        """The groups of parameters as their entry judges them, the empty ones included."""
        endpoint = match.endpoint
        groups: dict[str, Json] = {name: {} for name in GROUPS if name in endpoint.types.members}
        if isinstance(endpoint.whole_query, Field):
            groups.pop("query", None)
        return groups | self._read_parameters(match, request)

    def headers(self, reply: Reply, response: Response) -> dict[str, Json]:
        return parameters.read_headers(reply.headers, response.headers)

    def body(self, offers: Offers, offer: Offer | None, message: Message) -> list[Any]:
        """The value of a body that is no longer compressed, or nothing if there is none.

        `offer` is the one that takes the message's media type. With none, it raises Unsupported.
        """
        stated, content = content_type_of(message), message.body
        charset = dict(MediaType.parse(stated).parameters).get("charset")
        if charset and offer and offer.carrier.format not in ("bytes", "multipart"):
            with suppress(LookupError, ValueError):
                stated, content = without_charset(stated), content.decode(charset).encode()
        headers = tuple(each for each in message.headers if each[0].lower() not in _REWRITTEN)
        headers += (("content-type", stated),) if stated else ()
        try:
            return offers.read(replace(message, headers=headers, body=content))
        except Unsupported:
            if offer is None:
                raise
            raise Undetermined("a body is not in the charset that it states") from None


def content_type_of(message: Message) -> str:
    """The media type that a message states, or an empty text. Of several, the last counts."""
    return next(reversed(lines_of(message.headers, "content-type")), "")


def without_charset(content_type: str) -> str:
    pieces = content_type.split(";")
    return ";".join(x for x in pieces if not x.strip().lower().startswith("charset"))

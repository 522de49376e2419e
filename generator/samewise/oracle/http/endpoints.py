"""One operation, with the fields and offers of its request and of each of its responses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from samewise.ir.media_types import URLENCODED
from samewise.ir.operations import Answer, Exchange, Media, Parameter
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.bodies import Offers
from samewise.oracle.http.codecs import Codecs
from samewise.oracle.http.fields import Field
from samewise.oracle.http.forms import Form
from samewise.oracle.http.pairs import Namespace
from samewise.oracle.http.templates import Template
from samewise.oracle.http.types import Types

GROUPS = ("path", "query", "header", "cookie")
_STATUSES = range(100, 600)


@dataclass(frozen=True, slots=True)
class Reply:
    """One declared response."""

    answer: Answer
    headers: list[Field]
    offers: Offers


class Endpoint:
    """What the wire needs to know of one operation."""

    def __init__(self, exchange: Exchange, codecs: Codecs) -> None:
        self.exchange, self.operation, self._codecs = exchange, exchange.operation, codecs
        self.name, self.method = exchange.name, exchange.operation.method
        self.is_webhook = exchange.operation.is_sent_by_api
        """Whether it is a webhook or a callback, which are routed apart from the rest."""
        self.types = codecs.types(exchange.params_entry) if exchange.params_entry else Types()
        self.fields = {group: self._fields(group) for group in GROUPS}
        self.template = Template.parse(exchange.path, {f.name: f for f in self.fields["path"]})
        self.offers = Offers(exchange.bodies, codecs, is_response=False)

    def _fields(self, group: str) -> list[Field]:
        own = [each for each in self.operation.parameters if each.group == group]
        return _fields_of(own, self.types.at(group))

    @cached_property
    def query(self) -> Namespace:
        return Namespace(self.fields["query"], self._api_keys("query"))

    @cached_property
    def cookies(self) -> Namespace:
        return Namespace(self.fields["cookie"], self._api_keys("cookie"))

    def _api_keys(self, group: str) -> set[str]:
        schemes = (each.scheme for every in self.operation.security.alternatives for each in every)
        return {scheme.key for scheme in schemes if scheme.group == group}

    @cached_property
    def whole_query(self) -> Form | Field | None:
        """Its `querystring` parameter, which is the group `query` itself."""
        found = [each for each in self.operation.parameters if each.group == "querystring"]
        if not found:
            return None
        if len(found) > 1 or self.fields["query"] or self.template.query:
            raise Undetermined("a querystring parameter cannot share the query")
        media, types = found[0].written_as, self.types.at("query")
        if not isinstance(media, Media):
            raise Undetermined("a querystring parameter needs `content`")
        if media.parsed.essence == URLENCODED and types.allows_object:
            return Form(types, media, api_keys=self._api_keys("query"))
        return Field.of_parameter(found[0], types)

    @cached_property
    def replies(self) -> list[Reply]:
        """Codes first, then ranges, and then `default`."""
        found = []
        for answer in self.exchange.answers:
            headers = []
            if answer.response and answer.headers_entry:
                types = self._codecs.types(answer.headers_entry)
                headers = _fields_of(answer.response.headers, types)
            offers = Offers(answer.bodies, self._codecs, is_response=True)
            found.append(Reply(answer, headers, offers))
        return found

    def reply_for(self, status: int) -> Reply | None:
        """The response that names the status, or else its range, or else `default`."""
        for wanted in (str(status), f"{status // 100}XX", "default"):
            for reply in self.replies:
                if reply.answer.status == wanted and status not in _STATUSES:
                    raise Undetermined("whether `default` takes what is no status is left open")
                if reply.answer.status == wanted:
                    return reply
        return None

    def may_have_body(self, status: int) -> bool:
        return self.method != "HEAD" and status >= 200 and status not in (204, 205, 304)


def _fields_of(parameters: Sequence[Parameter], group: Types) -> list[Field]:
    return [Field.of_parameter(each, group.at(each.name)) for each in parameters]

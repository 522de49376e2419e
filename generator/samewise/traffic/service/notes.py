"""What a reader should know about a run: why it reached little, and what it could not check."""

from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from samewise.oracle.http.endpoints import Endpoint
from samewise.support.causes import counted
from samewise.traffic.api import Api
from samewise.traffic.service.address import Address
from samewise.traffic.service.credentials import Given
from samewise.traffic.service.session import Session

_IN_PART = (
    "Formats were checked in responses alone, and in part. Add --formats assert for the rest."
)


def about(
    api: Api,
    session: Session,
    endpoints: Sequence[Endpoint],
    address: Address,
    given: Sequence[Given],
) -> Iterator[str]:
    statuses = {result.status for result in session.results}
    if not endpoints:
        yield "No operation has a method that may be sent. Name more with --method."
    if not session.reached and 404 in statuses:
        yield _about_the_prefix(endpoints, address)
    if {401, 403}.intersection(session.twins.values()):
        lack = "the credentials may be wrong or lack a scope" if given else "none were given"
        yield f"Some operations want credentials, and {lack}. See --header, --query and --cookie."
    if not session.reached and any(status and 300 <= status < 400 for status in statuses):
        yield "The service redirects, and no redirect is followed. Give --url the final address."
    for name in sorted(session.resting):
        yield f"{name} was given up, since it did not answer in time or asked for a long wait."
    unchecked = api.notes()
    yield from [_IN_PART] if unchecked and session.formats.is_on else unchecked
    if stock := sum(result.verdict.is_stock_refusal for result in session.results):
        yield (
            f"{counted(stock, 'refusal')} had a generated server's own RFC 9457 body, where the"
            " API declares another. Replace that body in the server, or declare it."
        )
    if any(status == 404 for status in session.twins.values()) and session.reached:
        yield "Some operations found nothing. Name a thing that exists with --id NAME=VALUE."
    if any(result.sighting.curl for result in session.results):
        for each in (each for each in given if each.is_named_by_us):
            rest = f", less its first word, {each.lead.strip()}" * bool(each.lead)
            yield f"For the curl lines, set {each.variable} to the {each.group} {each.name}{rest}."


def _about_the_prefix(endpoints: Sequence[Endpoint], address: Address) -> str:
    for server in (server for each in endpoints for server in each.operation.servers):
        url = server.url
        for variable in server.variables:
            url = url.replace(f"{{{variable.name}}}", variable.default)
        prefix = urlsplit(url.replace("[", "").replace("]", "")).path.rstrip("/")
        if prefix.startswith("/") and not address.prefix.endswith(prefix):
            lead = "Nothing was found at --url, which must include the server's prefix."
            return f"{lead} Try {address.origin}{prefix}."
    return (
        "Nothing was found at --url. Each path is added to it, so check that its prefix is right."
    )

"""Pairs the statuses of two versions of an operation, and compares each pair of responses."""

from dataclasses import replace

from samewise.diff.compatibility import Both
from samewise.diff.http.bodies import compare_bodies
from samewise.diff.http.exchange import Exchange
from samewise.diff.http.parts import compare_headers
from samewise.ir.operations import Response


def compare_responses(request: Exchange) -> None:
    """For each status of either version, compares the most specific responses that cover it."""
    before, after = ({r.status.upper(): r for r in o.responses} for o in (request.was, request.now))
    client_answers = request.now.is_sent_by_api
    pairs: dict[tuple[str, str], Both[Response]] = {}
    for status in before | after:
        if (old := _covering(status, before)) and (new := _covering(status, after)):
            pairs[old.status, new.status] = Both(old, new)
    for status, old in before.items():
        successor = _covering(status, after)
        if status not in after and (successor is None or successor.status == "default"):
            is_paired = any(old.status == first for first, _ in pairs)
            is_lost = successor is None and (client_answers or not is_paired)
            words = f"no longer {'takes' if client_answers else 'gives'} {old.status}"
            request.note("status-removed", old.place, words, breaks=is_lost and _is_success(status))
    for status, new in after.items():
        if status not in before:
            # A range that takes the place of a status is paired with it, and is nothing new.
            is_paired = any(new.status == second for _, second in pairs)
            breaks = _is_success(status) and not (is_paired or client_answers)
            words = f"may {'be given' if client_answers else 'give'} {new.status}"
            request.note("status-added", new.place, words, breaks=breaks)
    for pair in pairs.values():
        _compare(replace(request, statuses=Both(pair.old.status, pair.new.status)), pair)


def _compare(exchange: Exchange, responses: Both[Response]) -> None:
    old, new = responses.old, responses.new
    compare_headers(exchange, Both(old.headers, new.headers), new.place, new.status)
    compare_bodies(exchange, Both(old.body, new.body))
    if exchange.old_writes and new.body.media and not old.body.media:
        exchange.note("body-required", new.place, f"{new.status} now needs a body")


def _covering(status: str, responses: dict[str, Response]) -> Response | None:
    options = status, f"{status[:1]}XX", "DEFAULT"
    return next((responses[option] for option in options if option in responses), None)


def _is_success(status: str) -> bool:
    return status.startswith("2")

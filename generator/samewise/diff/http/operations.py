"""Compares two versions of an API by operation, as its clients see it."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace

from samewise.diff.access.security import security_changes
from samewise.diff.access.servers import server_changes
from samewise.diff.changes import Change
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Both, Pair, Versions
from samewise.diff.http.bodies import compare_bodies
from samewise.diff.http.exchange import Exchange, Gathered
from samewise.diff.http.parameters import TEMPLATE, compare_parameters
from samewise.diff.http.responses import compare_responses
from samewise.ir.operations import Operation
from samewise.oracle.text import brief

_Key = Callable[[Operation], Hashable]


def compare_operations(versions: Versions) -> tuple[list[Pair], list[Change]]:
    """Compares operations. Returns the schemas still to compare, and the other changes."""
    gathered = Gathered(versions)
    before, after = (
        versions.old.contract.service.operations,
        versions.new.contract.service.operations,
    )
    pairs = _pairs(before, after, gathered)
    for was, now in pairs:
        _compare(Exchange(gathered, was, now))
    paired = {operation for pair in pairs for operation in pair}
    for was in (each for each in before if each not in paired):
        gathered.note("operation-removed", was, was.place, "is gone", ChangeClass.REFUSES)
    for now in (each for each in after if each not in paired):
        gathered.note("operation-added", now, now.place, "is new", ChangeClass.SAFE)
    return gathered.pairs, list(_changes(gathered))


def _pairs(
    before: Sequence[Operation], after: Sequence[Operation], gathered: Gathered
) -> list[tuple[Operation, Operation]]:
    """Pairs operations by method and path, and callbacks within the operations that have them."""
    kept = {*before, *after}
    inner = {callback for operation in kept for callback in operation.callbacks}
    olds, news = ([each for each in listed if each not in inner] for listed in (before, after))
    pairs = _matched(olds, news, _by_name, _by_template)
    dropped = []
    for was, now in pairs:  # It grows, since a callback may have callbacks.
        olds, news = ([each for each in o.callbacks if each in kept] for o in (was, now))
        own = _matched(olds, news, _by_name_and_url, _by_url, _by_name)
        pairs += [pair for pair in own if pair not in pairs]
        dropped += [(now, old) for old in olds if all(old is not first for first, _ in own)]
    paired = {was for was, _ in pairs}
    for now, callback in dropped:
        if callback in paired:  # Another operation still has it.
            words = f"no longer calls back with {callback.method} {callback.path}"
            gathered.note("operation-removed", now, now.place, words, ChangeClass.REFUSES)
    return pairs


def _by_name(operation: Operation) -> Hashable:
    return operation.kind, operation.method, operation.path


def _by_template(operation: Operation) -> Hashable:
    return operation.kind, operation.method, TEMPLATE.sub("{}", operation.path)


def _by_url(operation: Operation) -> Hashable:
    return operation.method, operation.expression


def _by_name_and_url(operation: Operation) -> Hashable:
    return _by_name(operation), operation.expression


def _matched(
    before: Sequence[Operation], after: Sequence[Operation], *keys: _Key
) -> list[tuple[Operation, Operation]]:
    """Pairs those that agree on the first key, then of the rest those that agree on the next."""
    successors: dict[Operation, Operation] = {}
    for key in keys:
        taken, waiting = set(successors.values()), dict[Hashable, list[Operation]]()
        for now in (each for each in after if each not in taken):
            waiting.setdefault(key(now), []).append(now)
        for was in before:
            if was not in successors and waiting.get(key(was)):
                successors[was] = waiting[key(was)].pop(0)
    return [(was, successors[was]) for was in before if was in successors]


def _compare(exchange: Exchange) -> None:
    was, now = exchange.was, exchange.now
    if was.expression != now.expression:
        words = f"was sent to {brief(was.expression, 120)}, and is to {brief(now.expression, 120)}"
        exchange.note("callback-moved", now.place, words)
    for change in (
        *server_changes(was.servers, now.servers),
        *security_changes(Both(was.security, now.security), old_holds=exchange.old_writes),
    ):
        exchange.gathered.notes.setdefault(change, []).append(now)
    compare_parameters(exchange)
    if was.needs_body != now.needs_body and (now.body.media or exchange.old_writes):
        name, words = ("required", "now needs") if now.needs_body else ("optional", "may lack")
        breaks = now.needs_body == exchange.old_writes
        exchange.note(f"body-{name}", now.place, f"{words} its body", breaks=breaks)
    compare_bodies(exchange, Both(was.body, now.body))
    compare_responses(exchange)


def _changes(gathered: Gathered) -> Iterator[Change]:
    """Each change once, named after the first operation that it applies to."""
    names: dict[Operation, list[str]] = {}
    for version in (gathered.versions.old, gathered.versions.new):
        for (operation, _, _), name in version.contract.service.entries.items():
            names.setdefault(operation, []).append(name)
    for change, operations in gathered.notes.items():
        labels = {each: f"{each.method} {each.path}" for each in operations}
        first, *others = labels.values()
        more = f" (and {len(others)} more operation{'s' * (len(others) > 1)})" if others else ""
        entries = (name for each, label in labels.items() for name in names.get(each, [label]))
        message = f"{first}{more} {change.message}"
        yield replace(change, message=message, entries=tuple(dict.fromkeys(entries)))

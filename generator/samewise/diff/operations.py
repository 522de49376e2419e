"""Compares two versions of an API by operation, as its clients see it."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.compatibility import Pair, Versions
from samewise.diff.versions import Version
from samewise.ir.shapes import Entry
from samewise.openapi.directions import directed
from samewise.openapi.model import Body, Media, Operation
from samewise.oracle.text import brief
from samewise.schema.nodes import Node, Place

_PARAMETER = re.compile(r"\{([^{}]*)\}")
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")


class _Api:
    """One version's operations, each under what identifies it to a client."""

    def __init__(self, version: Version) -> None:
        self.version, self.bundle = version, version.bundle
        self.operations: dict[tuple[object, ...], Operation] = {}
        self._names: dict[int, list[str]] = {}
        for operation in self.bundle.operations:
            key: tuple[object, ...] = operation.method, _PARAMETER.sub("{}", operation.path)
            while key in self.operations:
                key += ("again",)
            self.operations[key] = operation
        for name, entry in self.bundle.served.items():
            self._names.setdefault(id(entry.operation), []).append(name)

    def names(self, operation: Operation) -> list[str]:
        return self._names.get(id(operation), [])

    def name(self, operation: Operation, body: Body | None, media: Media | None) -> str | None:
        """The entry for a body in a media type, or with None for the parameters."""
        lead = f"{operation.method} {operation.path} {(body.status or 'request') if body else ''}"
        for name in self.names(operation):
            own = self.bundle.served[name].media
            is_same = own and media and own.schema.value == media.schema.value and media.is_json
            if own is media or (is_same and name.startswith(lead)):
                return name
        return None

    def entry(self, name: str) -> Entry:
        return self.version.contract.by_name[name]

    def made(self, schema: dict[str, Any], place: Place) -> Node:
        return self.bundle.graph.make(schema, place.document, f"{place.pointer}/-", place.pointer)

    def no_parameters(self, operation: Operation) -> Entry:
        return self.version.add(self.made({"type": "object"}, operation.place))

    def form(self, operation: Operation, media: Media) -> Entry | None:
        if operation.form:
            members = {field.name: self.bundle.parameter(field) for field in operation.form}
            required = [field.name for field in operation.form if field.required]
            schema = {"type": "object", "properties": members, "required": required}
            return self.version.add(self.made(schema, operation.place.get("parameters")))
        if media.essence not in _FORMS or media.schema.value is None:
            return None
        nodes = self.bundle.settle([self.bundle.schema(media.schema)])
        return self.version.add(directed(self.bundle.graph, nodes, "request")[0])


class Operations:
    """Finds the pairs of entries to compare, and the changes that are about no document."""

    def __init__(self, versions: Versions) -> None:
        self._old, self._new = _Api(versions.old), _Api(versions.new)
        self._reader = versions.reader
        self.pairs: list[Pair] = []
        self.changes: list[Change] = []
        for key, was in self._old.operations.items():
            if now := self._new.operations.get(key):
                self._parameters(was, now)
                self._request(was, now)
                self._responses(was, now)
            else:
                self._note("operation-removed", was, was.place, "is gone", breaks=True)
        for key, now in self._new.operations.items():
            if key not in self._old.operations:
                self._note("operation-added", now, now.place, "is new", breaks=False)

    def _note(self, name: str, of: Operation, at: Place, words: str, *, breaks: bool) -> None:
        kind = ChangeClass.REFUSES if breaks else ChangeClass.SAFE
        kind = ChangeClass.API if name.endswith("renamed") else kind
        entries = (*self._old.names(of), *self._new.names(of))
        message = f"{of.method} {of.path} {words}"
        self.changes.append(
            Change(name, kind, Location.at(at), message, answer=breaks, entries=entries)
        )

    def _pair(
        self, name: str, was: str | Entry, now: Entry, of: Operation, is_request: bool
    ) -> None:
        old = self._old.entry(was) if isinstance(was, str) else was
        reader = None
        if is_request == of.is_callback:  # The API writes it.
            reader = self._reader.contract.by_name[was] if isinstance(was, str) else None
            if reader is None and self._reader is self._old.version:
                reader = old
        unwritten = "readOnly" if is_request else "writeOnly"
        self.pairs.append(Pair(name, old, now, is_request != of.is_callback, reader, unwritten))

    def _parameters(self, was: Operation, now: Operation) -> None:
        before, after = self._old.name(was, None, None), self._new.name(now, None, None)
        renamed = dict(_renamed(was, now))
        for (group, name), former in renamed.items():
            words = f"calls its {group} parameter {brief(former)} {brief(name)}"
            self._note("parameter-renamed", now, now.place, words, breaks=False)
        if before or after:
            old = before or self._old.no_parameters(was)
            new = (
                self._parameters_as(after, now, renamed) if after else self._new.no_parameters(now)
            )
            self._pair(after or str(before), old, new, now, is_request=True)

    def _parameters_as(
        self, name: str, of: Operation, renamed: dict[tuple[str, str], str]
    ) -> Entry:
        """The new parameters under their old names, which are the same on the wire."""
        if not renamed:
            return self._new.entry(name)
        whole, graph = self._new.bundle.entries[name].node, self._new.bundle.graph
        groups = {}
        for group, node in graph.members(whole):
            members = {renamed.get((group, key), key): inner for key, inner in graph.members(node)}
            required = [renamed.get((group, key), key) for key in node.written.get("required", ())]
            own = {"type": "object", "properties": members, "required": required}
            groups[group] = own if members else node
        schema = whole.written | {"properties": groups}
        return self._new.version.add(self._new.made(schema, of.place.get("parameters")))

    def _request(self, was: Operation, now: Operation) -> None:
        before, after = (_body(operation, None) for operation in (was, now))
        if was.needs_body != now.needs_body and (after or not now.is_callback):
            name, words = ("required", "now needs") if now.needs_body else ("optional", "may lack")
            breaks = now.needs_body != now.is_callback
            self._note(f"body-{name}", now, now.place, f"{words} its body", breaks=breaks)
        if before:
            self._bodies(was, before, now, after)

    def _responses(self, was: Operation, now: Operation) -> None:
        before, after = dict(was.responses), dict(now.responses)
        for status, headers in before.items():
            heir = _covering(status, after)
            if status not in after and not (heir and heir != "default"):
                breaks = status.startswith("2") and not any(
                    _covering(other, [status]) for other in after
                )
                place = was.place.get("responses", status)
                self._note("status-removed", was, place, f"no longer gives {status}", breaks=breaks)
            kept = {name.lower() for name in after.get(status, headers)}
            for name in (name for name in headers if name.lower() not in kept):
                words = f"{status} may lack the header {brief(name)}"
                place = now.place.get("responses", status)
                self._note("header-optional", now, place, words, breaks=not now.is_callback)
        for status in after:
            if status not in before:
                place = now.place.get("responses", status)
                self._note("status-added", now, place, f"may give {status}", breaks=False)
            ranged = [
                s for s in before if s not in after and _covering(s, after) == status != "default"
            ]
            for former in dict.fromkeys([*filter(None, [_covering(status, before)]), *ranged]):
                if body := _body(was, former):
                    self._bodies(was, body, now, _body(now, status), is_same=former == status)

    def _bodies(
        self, was: Operation, before: Body, now: Operation, after: Body | None, is_same: bool = True
    ) -> None:
        what = before.status or "request"
        for media in before.media:
            heirs = [m for m in after.media if _is_alike(m, media)] if after else []
            heir = min(heirs, key=lambda m: m.essence != media.essence, default=None)
            if heir is None:
                if is_same:
                    words = f"{what} is no longer {media.type}"
                    self._note("media-type-removed", was, media.schema, words, breaks=True)
                continue
            old, new = self._old.name(was, before, media), self._new.name(now, after, heir)
            if old and new:
                self._pair(new, old, self._new.entry(new), now, before.status is None)
            elif before.status is None:
                first, second = self._old.form(was, media), self._new.form(now, heir)
                if first and second:
                    name = f"{now.method} {now.path} request {heir.type}"
                    self._pair(name, first, second, now, is_request=True)


def _body(operation: Operation, status: str | None) -> Body | None:
    return next((body for body in operation.bodies if body.status == status), None)


def _covering(status: str, statuses: Collection[str]) -> str | None:
    """The response that a client takes this status for. `default` is for errors."""
    options = status, f"{status[0]}XX", *(() if status.startswith("2") else ["default"])
    return next((s for option in options for s in statuses if s.upper() == option.upper()), None)


def _is_alike(first: Media, second: Media) -> bool:
    parts = zip(first.essence.split("/"), second.essence.split("/"), strict=False)
    are_forms = all(media.type == "a form" or media.essence in _FORMS for media in (first, second))
    is_any_form = are_forms and "a form" in (first.type, second.type)
    return is_any_form or all(a == b or "*" in (a, b) for a, b in parts)


def _renamed(was: Operation, now: Operation) -> Iterator[tuple[tuple[str, str], str]]:
    """A path parameter is known by its position, and a header in any letter case."""
    in_path = zip(_PARAMETER.findall(now.path), _PARAMETER.findall(was.path), strict=True)
    yield from ((("path", name), former) for name, former in in_path if name != former)
    headers = {p.name.lower(): p.name for p in was.parameters if p.group == "header"}
    for name in (p.name for p in now.parameters if p.group == "header"):
        if headers.get(name.lower(), name) != name:
            yield ("header", name), headers[name.lower()]

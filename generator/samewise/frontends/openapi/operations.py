"""Reads the operations of Swagger 2.0 and OpenAPI 3.0 to 3.2."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal

from samewise.frontends.openapi.access import AccessReader
from samewise.frontends.openapi.content import ContentReader
from samewise.frontends.schema_objects.objects import Objects, is_set
from samewise.ir.operations import Body, Operation, Parameter, Response
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_GROUPS = ("path", "query", "header", "cookie", "querystring")

_Kind = Literal["path", "webhook", "callback"]
_Declared = dict[tuple[Any, Any], list[Place]]
"""Each parameter by its `in` and its name, as the chain of references that leads to it."""


class OperationReader:
    """Reads one document.

    `follow` gives the place that a Reference Object's `$ref` names, and `locate` the place that
    any other URI names.
    """

    def __init__(
        self,
        top: Place,
        version: str,
        follow: Callable[[Place], Place],
        locate: Callable[[Place], Place],
    ) -> None:
        self._objects = objects = Objects(top, version, follow)
        self._content, self._access = ContentReader(objects), AccessReader(objects, locate)
        self.faults = objects.faults
        """Those that lie outside every operation."""
        self._callbacks: dict[Place, list[Operation]] = {}

    def operations(self) -> list[Operation]:
        """Every operation, each followed by those of its callbacks that have not come before."""
        objects, found = self._objects, dict[Operation, None]()

        def add(operation: Operation) -> None:
            if operation not in found:
                found[operation] = None
                for callback in operation.callbacks:
                    add(callback)

        holders: dict[str, _Kind] = {"paths": "path", "webhooks": "webhook"}
        for holder, kind in holders.items():
            for path, item in objects.members(objects.top.get(holder), extensible=kind == "path"):
                for operation in self._path_item(path, item, kind, None):
                    add(operation)
        return list(found)

    def _path_item(
        self, path: str, item: Place, kind: _Kind, expression: str | None
    ) -> Iterator[Operation]:
        objects = self._objects
        shared = dict(pair for part in objects.chain(item)[::-1] for pair in objects.members(part))
        methods = [(name.upper(), place) for name, place in shared.items() if name in _METHODS]
        if "additionalOperations" in shared:
            methods += objects.members(shared["additionalOperations"])
        for method, place in methods:
            if objects.is_of(place, dict):
                yield self._operation(method, path, kind, expression, place, shared)

    def _operation(
        self,
        method: str,
        path: str,
        kind: _Kind,
        expression: str | None,
        place: Place,
        shared: dict[str, Place],
    ) -> Operation:
        objects, callbacks = self._objects, tuple(self._callbacks_of(place))
        faults: list[SamewiseError] = []
        objects.unread = []
        with objects.noting(faults):
            declared = self._declared(place, shared.get("parameters"))
            parameters = [self._parameter(c) for (g, _), c in declared.items() if g in _GROUPS]
            body, needs_body = self._request(place, declared)
            listed = objects.members(place.get("responses"), extensible=True)
            responses = [self._response(status, written, place) for status, written in listed]
            tags = [str(tag.value) for tag in objects.items(place.get("tags"))]
        with objects.noting(objects.unread):
            servers = self._access.servers(place, shared.get("servers")) if kind == "path" else ()
            security = self._access.security(place)
        name = place.get("operationId").value
        return Operation(
            method=method,
            path=path,
            kind=kind,
            expression=expression,
            id=name if isinstance(name, str) and name.strip() else None,
            tags=tuple(tags),
            place=place,
            servers=servers,
            security=security,
            parameters=tuple(parameters),
            body=body,
            needs_body=needs_body,
            responses=tuple(responses),
            callbacks=callbacks,
            faults=tuple(faults),
            unread=tuple(objects.unread),
        )

    def _callbacks_of(self, operation: Place) -> Iterator[Operation]:
        """A callback that several operations share is read once, under the first name it has."""
        objects = self._objects
        for name, reference in objects.members(operation.get("callbacks")):
            if (callback := objects.chain(reference)[-1]) not in self._callbacks:
                self._callbacks[callback] = []  # It may lead back to itself.
                self._callbacks[callback] = [
                    inner
                    for expression, item in objects.members(callback, extensible=True)
                    for inner in self._path_item(name, item, "callback", expression)
                ]
            yield from self._callbacks[callback]

    def _declared(self, operation: Place, shared: Place | None) -> _Declared:
        objects, declared = self._objects, _Declared()
        inherited = objects.items(shared) if shared else []
        for written in (*inherited, *objects.items(operation.get("parameters"))):
            chain = objects.chain(written)
            group, name = chain[-1].get("in").value, chain[-1].get("name").value
            if group in (*_GROUPS, "body", "formData") and isinstance(name, str | int):
                declared[group, str(name).lower() if group == "header" else name] = chain
            elif chain[-1].value is not None:
                cause = f"a parameter needs a `name`, and an `in` among {', '.join(_GROUPS[:4])}"
                objects.faults.append(chain[-1].error(cause))
        return declared

    def _parameter(self, chain: list[Place]) -> Parameter:
        written = chain[-1].value
        found = self._content.parameter(chain, str(written["name"]), written["in"])
        is_ignored = found.is_set_elsewhere and not self._objects.is_swagger
        return replace(found, required=False) if is_ignored else found

    def _request(self, operation: Place, declared: _Declared) -> tuple[Body, bool]:
        """The request's body, and whether it is required."""
        stated = self._objects.chain(operation.get("requestBody"))
        body = self._content.body(stated, operation, "produces")
        whole = [chain for (group, _), chain in declared.items() if group == "body"]
        fields = [chain for (group, _), chain in declared.items() if group == "formData"]
        for chain in whole:
            body = self._content.body(chain, operation, "consumes")
        if fields and not body.media:
            body = self._content.form(fields, operation)
        return body, any(is_set(chain[-1], "required") for chain in (stated, *whole, *fields))

    def _response(self, status: str, written: Place, operation: Place) -> Response:
        chain = self._objects.chain(written)
        body = self._content.body(chain, operation, "produces")
        return Response(status, written, self._content.headers(chain[-1]), body, chain[-1])

"""Reads the operations of Swagger 2.0 and OpenAPI 3.0 to 3.2."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from samewise.openapi.model import Body, Media, Operation, Parameter
from samewise.schema.nodes import Place
from samewise.support.errors import SamewiseError
from samewise.support.json import split_pointer

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_GROUPS = ("path", "query", "header", "cookie", "querystring")
_NOUNS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}
_SET_ELSEWHERE = ("accept", "content-type", "authorization")
"""OpenAPI 3 leaves these headers to the media types and the security schemes."""


class OperationReader:
    """`follow` gives the place that a Reference Object's `$ref` names."""

    def __init__(self, top: Place, version: str, follow: Callable[[Place], Place]) -> None:
        self._top, self._is_swagger, self._follow = top, version == "2.0", follow
        self.faults: list[SamewiseError] = []
        """Those that lie outside every operation."""
        self._callbacks: set[Place] = set()

    def operations(self) -> Iterator[Operation]:
        for holder in ("paths", "webhooks"):
            for path, item in self._members(self._top.get(holder), extensible=holder == "paths"):
                yield from self._path_item(path, item, is_callback=holder != "paths")

    def _members(self, place: Place, *, extensible: bool = False) -> list[tuple[str, Place]]:
        keys = place.value if self._is(place, dict) else ()
        return [(k, place.get(k)) for k in keys if not (extensible and k.startswith("x-"))]

    def _items(self, place: Place) -> list[Place]:
        return [place.get(i) for i in range(len(place.value) if self._is(place, list) else 0)]

    def _is(self, place: Place, kind: type) -> bool:
        """Null, or an empty value of another kind, is as good as absent."""
        if place.value and not isinstance(place.value, kind):
            self.faults.append(place.error(f"this must be {_NOUNS[kind]}"))
        return isinstance(place.value, kind)

    def _chain(self, place: Place) -> list[Place]:
        """The object, and each that its `$ref` leads to."""
        chain = [place]
        while self._is(chain[-1], dict) and self._is(reference := chain[-1].get("$ref"), str):
            try:
                if (target := self._follow(reference)) in chain:
                    raise reference.error("these references lead round in a circle")
            except SamewiseError as error:
                self.faults.append(error)
                return [replace(place, value=None)]
            chain.append(target)
        return chain

    def _path_item(self, path: str, item: Place, *, is_callback: bool) -> Iterator[Operation]:
        fields = dict(pair for part in self._chain(item)[::-1] for pair in self._members(part))
        methods = [(name.upper(), place) for name, place in fields.items() if name in _METHODS]
        if "additionalOperations" in fields:
            methods += self._members(fields["additionalOperations"])
        for method, place in methods:
            if not self._is(place, dict):
                continue
            yield self._operation(method, path, place, fields.get("parameters"), is_callback)
            for name, reference in self._members(place.get("callbacks")):
                if (callback := self._chain(reference)[-1]) not in self._callbacks:
                    self._callbacks.add(callback)
                    for _, inner in self._members(callback, extensible=True):
                        yield from self._path_item(name, inner, is_callback=True)

    def _operation(
        self, method: str, path: str, place: Place, shared: Place | None, is_callback: bool
    ) -> Operation:
        outer, self.faults = self.faults, []
        declared: dict[tuple[Any, Any], list[Place]] = {}
        for written in (
            *(self._items(shared) if shared else ()),
            *self._items(place.get("parameters")),
        ):
            chain = self._chain(written)
            group, name = chain[-1].get("in").value, chain[-1].get("name").value
            if group in (*_GROUPS, "body", "formData") and isinstance(name, str | int):
                declared[group, str(name).lower() if group == "header" else name] = chain
            elif chain[-1].value is not None:
                cause = f"a parameter needs a `name`, and an `in` among {', '.join(_GROUPS[:4])}"
                self.faults.append(chain[-1].error(cause))
        parameters = [self._parameter(c) for (group, _), c in declared.items() if group in _GROUPS]
        bodies = [self._body(None, place.get("requestBody"), place)]
        for (group, _), chain in declared.items():
            if group == "body":
                bodies[0] = Body(None, self._media(chain[-1], place, "consumes"), _component(chain))
            elif group == "formData" and not bodies[0].media:
                bodies[0] = Body(None, (Media("a form", chain[-1]),), None)
        responses = self._members(place.get("responses"), extensible=True)
        bodies += (self._body(status, response, place) for status, response in responses)
        name = place.get("operationId").value
        tags = tuple(str(tag.value) for tag in self._items(place.get("tags")))
        faults = tuple(self.faults)  # What follows has no type, and a fault in it harms nothing.
        form = tuple(
            self._parameter(c) for (group, _), c in declared.items() if group == "formData"
        )
        sent = [c[-1] for (group, _), c in declared.items() if group == "body"]
        sent.append(self._chain(place.get("requestBody"))[-1])
        needs_body = any(map(_is_required, sent)) or any(field.required for field in form)
        statuses = tuple((status, self._required_headers(each)) for status, each in responses)
        self.faults = outer
        kept = tuple(body for body in bodies if body.media)
        name = name if isinstance(name, str) and name.strip() else None
        promised = is_callback, needs_body, form, statuses
        return Operation(
            method, path, name, tags, tuple(parameters), kept, place, faults, *promised
        )

    def _required_headers(self, response: Place) -> tuple[str, ...]:
        headers = self._members(self._chain(response)[-1].get("headers"))
        return tuple(name for name, header in headers if _is_required(self._chain(header)[-1]))

    def _parameter(self, chain: list[Place]) -> Parameter:
        place = chain[-1]
        name, group = str(place.value["name"]), place.value["in"]
        schemas = [place.get("schema"), *(media.schema for media in self._content(place))]
        schema = next((each for each in schemas if each.value is not None), place)
        required = group == "path" or _is_required(place)
        if group == "header" and not self._is_swagger and name.lower() in _SET_ELSEWHERE:
            required = False
        return Parameter(name, group, required, place, schema, _component(chain))

    def _body(self, status: str | None, written: Place, operation: Place) -> Body:
        chain = self._chain(written)
        media = self._content(chain[-1]) or self._media(chain[-1], operation, "produces")
        return Body(status, media, _component(chain))

    def _content(self, place: Place) -> tuple[Media, ...]:
        found = []
        for name, written in self._members(place.get("content")):
            media = self._chain(written)[-1]
            examples = [media.get("example")]
            # An example that cannot be read costs a case, and changes no verdict.
            outer, self.faults = self.faults, []
            for _, reference in self._members(media.get("examples")):
                examples += map(self._chain(reference)[-1].get, ("value", "dataValue"))
            self.faults = outer
            given = tuple(example for example in examples if example.value is not None)
            found.append(Media(name, media.get("schema"), given))
        return tuple(found)

    def _media(self, place: Place, operation: Place, keyword: str) -> tuple[Media, ...]:
        """Swagger's way: one schema, for each type that the operation consumes or produces."""
        if place.get("schema").value is None:
            return ()
        holder = operation if operation.get(keyword).value is not None else self._top
        names = [str(name.value) for name in self._items(holder.get(keyword))]
        found = []
        for name in names or ["application/json"]:
            example = place.get("examples", name)
            given = () if example.value is None else (example,)
            found.append(Media(name, place.get("schema"), given))
        return tuple(found)


def _is_required(place: Place) -> bool:
    return place.get("required").value in (True, "true")


def _component(chain: list[Place]) -> str | None:
    """The name of an object that is reached by reference: its key, or its file's."""
    steps, path = split_pointer(chain[-1].pointer), chain[-1].document.path
    if len(chain) == 1 or steps[:1] in (["paths"], ["webhooks"]):
        return None
    return steps[-1] if steps else path.stem if path else None

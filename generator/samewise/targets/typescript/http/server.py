"""Prints server.ts: for each interface, the types of its handlers and what serves them."""

from collections.abc import Iterator, Mapping

from samewise.code.text import indent
from samewise.ir import http as h
from samewise.lower.http.arguments import Group, groups_of
from samewise.targets.templates import render
from samewise.targets.typescript.http import tables
from samewise.targets.typescript.http.layout import Nest, flat, laid_out
from samewise.targets.typescript.http.signatures import (
    Signatures,
    credentials_type,
    member,
    operation_doc,
    shaped,
    status_type,
    union,
)
from samewise.targets.typescript.literals import string

_STREAM = "AsyncIterable<{0}> | Iterable<{0}>"


class ServerPrinter:
    """A handler's result is a union of its operation's replies, so no other compiles."""

    def __init__(self, types: Signatures, names: Mapping[h.Method, str]) -> None:
        self._types, self._names, self._claim = types, names, types.space.claim

    def declarations(self, http: h.Http) -> list[str]:
        """Each interface's server, and then the types of its operations."""
        served = (each for each in http.interfaces if each.has_server)
        return [text for interface in served for text in self._interface(interface, http.schemes)]

    def _interface(self, interface: h.Interface, schemes: tuple[h.Scheme, ...]) -> Iterator[str]:
        prefix, uses = interface.prefix or "Http", set[tables.Use]()
        handlers, declared = list[str](), list[str]()
        for endpoint in interface.endpoints:
            route, result = endpoint.route, self._claim(f"{endpoint.words}Result")
            uses |= tables.request_uses(route, route.payloads, "read")
            uses |= tables.response_uses(route, "write")
            for method in endpoint.methods:
                name, given = self._names[method], self._claim(f"{method.words}Input")
                doc = f"/** What `{name}` is given. */"
                declared.append(f"{doc}\n{laid_out(self._input(given, route, method), ';')}")
                context = f"context: http.HttpContext<{_credentials(route)}>"
                returns = f"): {result} | Promise<{result}>"
                head = Nest(f"{name}(", (f"input: {given}", context), returns)
                lines = [*indent(operation_doc(endpoint, method), "  "), laid_out(head, ";", "  ")]
                handlers.append("\n".join(lines))
            replies = [
                (each.doc, self._types.reply(endpoint, each, status, _STREAM, True))
                for each in endpoint.replies
                if (status := status_type(route, each, (2, 3, 4, 5)))
            ]
            doc = f"What `{self._names[endpoint.methods[0]]}` may answer with."
            declared.append(union(result, doc, replies))
        rows = (self._row(interface.endpoints[index]) for index in interface.routing)
        credentials = credentials_type(schemes, False)
        start = f"export type {prefix}ServerOptions = http.ServerOptions<{{"
        yield render(
            "typescript/server.ts.j2",
            prefix=prefix,
            function=f"{prefix.lower()}Server",
            handlers=handlers,
            options=laid_out(Nest(start, credentials.parts, "}>", ";"), ";"),
            endpoints=laid_out(Nest("const endpoints = [", tuple(rows), "] as const"), ";", "  "),
            formats="\n".join(indent(tables.printed_formats("formats", uses).split("\n"), "  ")),
        ).strip()
        yield from declared

    def _row(self, endpoint: h.Endpoint) -> Nest:
        names = (string(self._names[method]) for method in endpoint.methods)
        return Nest("[", (f"routes.{tables.route_name(endpoint)}", *names), "]")

    def _input(self, name: str, route: h.Route, method: h.Method) -> Nest:
        groups = [self._group(route, group) for group in groups_of(self._types.contract, route)]
        members = [*groups, *self._types.body_member(route, method, is_served=True)]
        return shaped(members).after(f"export type {name} = ")

    def _group(self, route: h.Route, group: Group) -> str:
        """A group is always there, but for a query that is one text."""
        type_ = self._types.shape(group.field.shape)
        if filled := [string(f.key) for f in group.fields if f.fills and not f.required]:
            type_ = f"http.Filled<{type_}, {' | '.join(filled)}>"
        is_sure = group.type is not None or route.query_rest is not None or group.field.required
        return member(group.field.key, type_, is_sure)


def _credentials(route: h.Route) -> str:
    """The type of a handler's credentials. One is sure to be there if every requirement has it."""
    schemes = dict.fromkeys(scheme for each in route.security for scheme in each.schemes)
    sure = [one for one in schemes if all(one in each.schemes for each in route.security)]
    others = credentials_type((one for one in schemes if one not in sure), False)
    parts = (*credentials_type(sure, True).parts, *others.parts)
    return flat(Nest("{", parts, "}", ";")) if parts else "object"

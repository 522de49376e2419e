"""Lays out the files of clients and servers: a few for each operation, and some for all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from samewise.code.nodes import Symbol
from samewise.code.text import Lines, verbatim
from samewise.emit.type_systems.wrappers import has_deprecations
from samewise.ir import http as h
from samewise.support.files import Files
from samewise.targets.java import HTTP_CLIENT, HTTP_CORE, HTTP_SERVER
from samewise.targets.java.http.names import HttpNames, scheme_methods
from samewise.targets.java.http.replies import Replies
from samewise.targets.java.http.runtime import HELPERS, copied
from samewise.targets.java.http.scope import Scope
from samewise.targets.java.http.signatures import Argument, Signature
from samewise.targets.java.http.tables import Chain, Tables
from samewise.targets.java.language import Java
from samewise.targets.java.printer import Layout, as_prose, javadoc, paragraphs, source_file
from samewise.targets.templates import render

_MOST_OPERATIONS = 250
"""For one class of a client or one list of routes, so that its constants and code fit."""


@dataclass(frozen=True, slots=True)
class ClientMethod:
    """One method of a client, or one overload of it."""

    head: Lines
    result: str
    name: str
    parameters: str
    statement: str


class HttpPackage:
    """The files that `http` adds to one package."""

    def __init__(self, lang: Java, layout: Layout, http: h.Http, classes: Iterable[str]) -> None:
        self._lang, self._layout, self._http = lang, layout, http
        self._names = HttpNames(lang, http, classes)
        self._tables = Tables(lang, http, self._names)
        self._deprecates = has_deprecations(lang.types)
        self.files: Files = {}
        self.used: set[Symbol] = set(HELPERS)
        """What they need of the codecs' runtime."""
        for interface in http.interfaces:
            for endpoint in interface.endpoints:
                self._operation(interface, endpoint)
            if interface.has_client:
                self._client(interface, is_async=False)
                self._client(interface, is_async=True)
            if interface.has_server:
                self._server(interface)
        if http.schemes:
            self._credentials()
        for name, methods in self._tables.classes.items():
            scope = self._scope(*methods.values())
            self._add(name, scope, "tables", methods=methods)
        if layout.runtime == layout.package:
            classes = HTTP_CORE.union(
                *(HTTP_CLIENT for each in http.interfaces if each.has_client),
                *(HTTP_SERVER for each in http.interfaces if each.has_server),
            )
            self.files |= copied(classes, layout.package, layout.own_types)

    def _scope(self, *chains: Chain) -> Scope:
        scope = Scope(self._lang, self._layout, self._names)
        scope.factories.update(name for chain in chains for name in chain.factories())
        return scope

    def _add(self, name: str, scope: Scope, template: str, /, **values: object) -> None:
        values |= {"name": name, "library": scope.library, "deprecates": self._deprecates}
        values["has_credentials"] = bool(self._http.schemes)
        text = render(f"java/http-{template}.java.j2", **values).strip()
        self.files |= source_file(name, self._layout.package, scope.imports(text), text)
        self.used |= scope.printer.used

    def _operation(self, interface: h.Interface, endpoint: h.Endpoint) -> None:
        names, route = self._names.operations[endpoint.words], self._tables.route(endpoint)
        shown = _shown(endpoint)
        scope = self._scope()
        self._add(names.reply, scope, "reply", shown=shown, cases=Replies(scope, endpoint).cases)
        if interface.has_client and endpoint.failures:
            scope = self._scope()
            replies = Replies(scope, endpoint)
            self._add(names.exception, scope, "exception", shown=shown, replies=replies, own=names)
        scope = self._scope(route)
        methods = [
            {
                "call": _call(index),
                "name": self._names.methods[method.words],
                "payload": method.payload,
                "signature": Signature(scope, endpoint.route, method),
            }
            for index, method in enumerate(endpoint.methods)
        ]
        self._add(
            names.own,
            scope,
            "operation",
            shown=shown,
            route=route,
            interface=interface,
            server=_server_name(interface),
            methods=methods,
            replies=Replies(scope, endpoint),
            exception=names.exception,
            is_secured=bool(endpoint.route.security),
        )

    def _credentials(self) -> None:
        scope, methods = self._scope(), scheme_methods(self._http.schemes)
        schemes = [
            {
                "key": scope.literal(scheme.name),
                "shown": as_prose(verbatim(scheme.name, 60)),
                "what": {"token": "token", "basic": "credential"}.get(scheme.kind, "key"),
                "getter": methods[scheme.name][0],
                "setter": methods[scheme.name][1],
            }
            for scheme in {each.name: each for each in self._http.schemes}.values()
        ]
        self._add("ApiCredentials", scope, "credentials", schemes=schemes)

    # Clients

    def _client(self, interface: h.Interface, *, is_async: bool) -> None:
        start = "Async" * is_async + interface.prefix
        grouped: dict[str, list[h.Endpoint]] = {}
        for endpoint in interface.endpoints:
            grouped.setdefault(endpoint.group, []).append(endpoint)
        groups = []
        for group, endpoints in (pair for pair in grouped.items() if pair[0]):
            name = self._names.claim(f"{start}{group}Client")
            groups.append({"type": name, "name": self._names.groups[group], "tag": group})
            self._client_classes(name, endpoints, is_async, role="group", tag=group)
        root = f"{interface.prefix or 'Api'}Client"
        self._client_classes(
            "Async" * is_async + root,
            grouped.get("", []),
            is_async,
            role="root",
            groups=groups,
            other=f"Async{root}",
            is_webhooks=interface.is_webhooks,
            url=self._scope().literal(interface.base_url),
        )

    def _client_classes(
        self, name: str, endpoints: Sequence[h.Endpoint], is_async: bool, **values: object
    ) -> None:
        """A class, and those that it inherits from if it cannot hold all its methods."""
        parts, base = _parts(endpoints), ""
        for part in reversed(parts):
            own = name if part is parts[0] else self._names.claim(f"{name}Part")
            scope = self._scope()
            methods = [m for endpoint in part for m in self._methods(scope, endpoint, is_async)]
            said = values if part is parts[0] else {"role": "part"}
            self._add(own, scope, "client", methods=methods, base=base, is_async=is_async, **said)
            base = own

    def _methods(
        self, scope: Scope, endpoint: h.Endpoint, is_async: bool
    ) -> Iterator[ClientMethod]:
        names, replies = self._names.operations[endpoint.words], Replies(scope, endpoint)
        for index, method in enumerate(endpoint.methods):
            arguments = Signature(scope, endpoint.route, method).arguments
            name, result = self._names.methods[method.words], replies.result_type(is_boxed=is_async)
            forms = [(name, result, endpoint.returns)]
            if endpoint.returns != "reply":
                forms.append(
                    (self._names.reply_methods[method.words], replies.success_type, "reply")
                )
            needed = [argument for argument in arguments if not argument.left_out]
            for own, type_, returns in forms:
                for given in [arguments, needed] if needed != arguments else [arguments]:
                    passed = ", ".join(a.name if a in given else a.left_out for a in arguments)
                    call = f"{names.own}.{_call(index)}({passed})"
                    if own != name:
                        doc = [f"As {{@code {name}}}, but gives the status and headers too."]
                    elif given is needed and given != arguments:
                        doc = [f"Calls {_shown(endpoint)} with only what it requires."]
                    else:
                        doc = _described(endpoint, "Calls") + _tags(arguments, is_sent=True)
                        doc += _thrown(endpoint, names.exception, is_async)
                    yield ClientMethod(
                        _head(doc, endpoint),
                        f"{scope.library('CompletableFuture')}<{type_}>" if is_async else type_,
                        own,
                        ", ".join(f"{argument.sent} {argument.name}" for argument in given),
                        _sending(call, returns, names.own, is_async),
                    )

    # Servers

    def _server(self, interface: h.Interface) -> None:
        name, routes = _server_name(interface), ""
        for part in reversed(_parts([interface.endpoints[i] for i in interface.routing])):
            listed = [(self._tables.address(e), self._names.operations[e.words].own) for e in part]
            scope = self._scope(*(address for address, _ in listed))
            following, routes = routes, self._names.claim(f"{name}Routes")
            self._add(routes, scope, "routes", server=name, listed=listed, following=following)
        for own, template in ((name, "server"), (f"Partial{name}", "partial")):
            scope = self._scope()
            methods = [m for e in interface.endpoints for m in self._handlers(scope, e)]
            values = {"server": name, "routes": routes, "is_webhooks": interface.is_webhooks}
            self._add(own, scope, template, methods=methods, **values)

    def _handlers(self, scope: Scope, endpoint: h.Endpoint) -> Iterator[dict[str, object]]:
        for method in endpoint.methods:
            arguments = Signature(scope, endpoint.route, method).arguments
            parameters = [f"{argument.received} {argument.name}" for argument in arguments]
            doc = _described(endpoint, "Answers")
            doc += ["", "<p>The API deprecates it."] if endpoint.doc.deprecated else []
            yield {
                "head": javadoc(doc + _tags(arguments, is_sent=False)),
                "result": self._names.operations[endpoint.words].reply,
                "name": self._names.methods[method.words],
                "parameters": ", ".join(
                    parameters + ["ApiCredentials credentials"] * bool(endpoint.route.security)
                ),
            }


def _parts(endpoints: Sequence[h.Endpoint]) -> list[Sequence[h.Endpoint]]:
    starts = range(0, len(endpoints) or 1, _MOST_OPERATIONS)
    return [endpoints[start : start + _MOST_OPERATIONS] for start in starts]


def _server_name(interface: h.Interface) -> str:
    return f"{interface.prefix or 'Api'}Server"


def _call(index: int) -> str:
    """The method of an operation's class that makes the call of one of its methods."""
    return f"call{index + 1}" if index else "call"


def _sending(call: str, returns: str, operation: str, is_async: bool) -> str:
    if is_async:
        converters = {"nothing": "message -> null", "body": "WireMessage::body"}
        return f"return wire.sendAsync({call}, {converters.get(returns, f'{operation}::success')});"
    sent = f"wire.send({call})"
    statements = {"nothing": f"{sent};", "body": f"return {sent}.body();"}
    return statements.get(returns, f"return {operation}.success({sent});")


def _shown(endpoint: h.Endpoint) -> str:
    name = verbatim(endpoint.route.name, 200)
    is_plain = as_prose(name) == name and not {"{", "}"} & {*re.sub(r"\{[^{}]*\}", "", name)}
    return f"{{@code {name}}}" if is_plain else f"<code>{as_prose(name)}</code>"


def _described(endpoint: h.Endpoint, verb: str) -> Lines:
    said, own = paragraphs(endpoint.doc.text, 84), f"{verb} {_shown(endpoint)}."
    return [*said, "", f"<p>{own}"] if said else [own]


def _tags(arguments: Sequence[Argument], *, is_sent: bool) -> Lines:
    lines = [""] if arguments else []
    for argument in arguments:
        first, *others = argument.doc
        lines.append(f"@param {argument.name} {first}")
        lines += (f"    {line}" for line in others if line)
        lines[-1] += ", or null" if is_sent and argument.left_out == "null" else ""
    return lines


def _thrown(endpoint: h.Endpoint, exception: str, is_async: bool) -> Lines:
    if not endpoint.failures:
        return []
    if is_async:
        return [f"@return a future that fails with {{@link {exception}}} for a declared failure"]
    return [f"@throws {exception} for a failure that the API declares"]


def _head(doc: Lines, endpoint: h.Endpoint) -> Lines:
    if not endpoint.doc.deprecated:
        return javadoc(doc)
    return [*javadoc([*doc, "@deprecated the API says so"]), "@Deprecated"]

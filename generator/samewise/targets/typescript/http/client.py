"""Prints client.ts: a class for each interface, and functions for each of its operations."""

from collections.abc import Iterator, Mapping

from samewise.ir import http as h
from samewise.targets.templates import render
from samewise.targets.typescript.http import tables
from samewise.targets.typescript.http.layout import Nest, flat, laid_out
from samewise.targets.typescript.http.signatures import (
    Signatures,
    credentials_type,
    operation_doc,
    shaped,
    status_type,
    union,
)
from samewise.targets.typescript.literals import string

_STREAM = "AsyncIterable<{0}>"


class ClientPrinter:
    """Operations are functions, and not methods, so that a bundler keeps only those in use."""

    def __init__(self, types: Signatures, names: Mapping[h.Method, str]) -> None:
        self._types, self._names, self._claim = types, names, types.space.claim
        self._formats: dict[frozenset[tables.Use], str] = {}

    def declarations(self, http: h.Http) -> list[str]:
        """The classes, the operations in the order of their groups, and then their formats."""
        interfaces = [each for each in http.interfaces if each.has_client]
        found = [self._class(each, http.schemes) for each in interfaces]
        for interface in interfaces:
            group = ""
            for endpoint in sorted(interface.endpoints, key=lambda each: each.group):
                if endpoint.group != group:
                    group = endpoint.group
                    found.append(f"// The operations of {group}.")
                found += self._operation(endpoint, f"{interface.prefix or 'Http'}Client")
        return found + [tables.printed_formats(name, uses) for uses, name in self._formats.items()]

    def _class(self, interface: h.Interface, schemes: tuple[h.Scheme, ...]) -> str:
        asked = (each for e in interface.endpoints for each in e.route.security)
        used = {scheme for requirement in asked for scheme in requirement.schemes}
        own = credentials_type((scheme for scheme in schemes if scheme in used), True)
        secrets = Nest("readonly credentials?: http.Secrets<{", own.parts, "}>", ";")
        return render(
            "typescript/client.ts.j2",
            name=f"{interface.prefix or 'Http'}Client",
            is_webhooks=interface.is_webhooks,
            base_url=string(interface.base_url),
            credentials=laid_out(secrets, ";", "  ") if used else "",
        ).strip()

    def _operation(self, endpoint: h.Endpoint, client: str) -> Iterator[str]:
        route, name = endpoint.route, self._names[endpoint.methods[0]]
        reply = self._claim(f"{endpoint.words}Reply")
        for method in endpoint.methods:
            yield from self._functions(endpoint, method, client, reply)
        successes = [
            (each.doc, self._reply(endpoint, each, status, _STREAM, "raw: http.RawResponse"))
            for each in endpoint.successes
            if (status := status_type(route, each, (1, 2, 3)))
        ]
        yield union(reply, f"A success of `{name}`.", successes)
        failures = [
            (each.doc, self._reply(endpoint, each, status, "Array<{0}>"))
            for each in endpoint.failures
            if (status := status_type(route, each, _failing_digits(endpoint.response(each))))
        ]
        if failures:
            failure = self._claim(f"{endpoint.words}Failure")
            yield union(failure, f"A failure that `{name}` declares.", failures)
            head = f"export function {self._claim(f'is{endpoint.words}Failure')}("
            guard = Nest(head, ("error: unknown",), f"): error is http.HttpFailure & {failure} {{")
            test = f"error instanceof http.HttpFailure && error.operation === {string(route.name)}"
            doc = f"/** Whether an error is a failure that `{name}` declares. */"
            yield f"{doc}\n{laid_out(guard)}\n  return {test};\n}}"

    def _reply(
        self, endpoint: h.Endpoint, reply: h.Reply, status: str, stream: str, *more: str
    ) -> Nest:
        own = self._types.reply(endpoint, reply, status, stream, False)
        return Nest(own.start, (*own.parts, *more), own.end, own.separator)

    def _functions(
        self, endpoint: h.Endpoint, method: h.Method, client: str, reply: str
    ) -> Iterator[str]:
        route, name, types = endpoint.route, self._names[method], self._types
        body = types.body_member(route, method)
        parts = [types.entry(route.params_entry)] if route.params_entry else []
        parts += [flat(shaped(body))] if body else []
        parameters, arguments = [f"client: {client}"], "client, options"
        if parts:
            call = self._claim(f"{method.words}Call")
            yield f"/** What `{name}` sends. */\nexport type {call} = {' & '.join(parts)};"
            is_due = types.needs_members(route.params_entry) or (body and route.needs_body)
            parameters.append(f"call: {call}{'' if is_due else ' = {}'}")
            arguments = "client, call, options"
        parameters.append("options?: http.HttpCallOptions")

        def function(start: str, result: str, statement: Nest | str) -> str:
            head = Nest(f"export {start}(", tuple(parameters), f"): Promise<{result}> {{")
            return f"{laid_out(head)}\n{laid_out(statement, ';', '  ')}\n}}"

        operands = [f"routes.{tables.route_name(endpoint)}", self._formats_of(route, method)]
        operands += ["call" if parts else "{}", "options"]
        operands += [str(method.payload)] if method.payload else []
        send = Nest("return client.send(", tuple(operands), ")")
        doc = "\n".join(operation_doc(endpoint, method))
        if endpoint.returns == "reply":
            yield f"{doc}\n{function(f'function {name}', reply, send)}"
            return
        whole = self._claim(f"{name}Reply")
        if endpoint.returns == "nothing":
            result, statement = "void", f"await {whole}({arguments})"
        else:
            payload = next(filter(None, map(endpoint.payload, endpoint.successes)))
            result = types.body(payload, _STREAM)
            statement = f"return (await {whole}({arguments})).body"
        yield f"{doc}\n{function(f'async function {name}', result, statement)}"
        tag = " @deprecated" * endpoint.doc.deprecated
        doc = f"/** As `{name}`, but it gives the status and the headers too.{tag} */"
        yield f"{doc}\n{function(f'function {whole}', reply, send)}"

    def _formats_of(self, route: h.Route, method: h.Method) -> str:
        sent = [] if method.payload is None else [route.payloads[method.payload]]
        uses = tables.request_uses(route, sent, "write") | tables.response_uses(route, "read")
        if frozenset(uses) not in self._formats:
            self._formats[frozenset(uses)] = self._claim(f"formats{len(self._formats) + 1}")
        return self._formats[frozenset(uses)]


def _failing_digits(response: h.Response) -> tuple[int, ...]:
    """The first digits of the statuses that a client raises. It never sees a 1xx."""
    return (4, 5) if response.is_success else (2, 3, 4, 5)

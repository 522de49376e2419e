"""Lays out the files that `http` adds to a Go package."""

from collections.abc import Callable, Iterable, Iterator

from samewise.code.nodes import Home
from samewise.code.printer import Printer
from samewise.code.text import indent, quoted
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.support.files import Files
from samewise.support.identifiers import Namespace
from samewise.targets.assembly import Assembly
from samewise.targets.go.http.literals import keyed, listed
from samewise.targets.go.http.runtime import needed_helpers, runtime_part
from samewise.targets.go.http.signatures import HttpNames, Signatures, file_fields, places_of_files
from samewise.targets.go.http.tables import GoTables
from samewise.targets.go.language import Go
from samewise.targets.go.models import Row, aligned
from samewise.targets.go.names import exported_name
from samewise.targets.go.printer import comment
from samewise.targets.templates import render

_CREDENTIALS = {
    "token": "The token that follows {} in the Authorization header.",
    "basic": "For HTTP's Basic scheme.",
    "header": "The API key in the header {}.",
    "query": "The API key in the query parameter {}.",
    "cookie": "The API key in the cookie {}.",
}


class HttpPackage:
    """The HTTP files of one package. Make it before the package is finished."""

    def __init__(
        self, package: Assembly, lang: Go, http: h.Http, printer: Callable[[Home], Printer]
    ) -> None:
        self._lang, self._http, self._new_printer = lang, http, printer
        self._names = HttpNames(lang, http)
        self._routes = printer(Home.CODEC)
        self._tables = GoTables(package, http, self._routes)
        package.codec.printer.used |= needed_helpers()

    def files(self) -> Files:
        http = self._http
        files = {
            "operations.go": self._templated("operations", (), self._operations),
            "routes.go": self._file(self._tables.declarations(), self._routes.imports()[0]),
            "wire.go": self._runtime("wire"),
        }
        if any(each.has_client and each.endpoints for each in http.interfaces):
            files["client.go"] = self._templated("client", ["context"], self._clients)
            files["client_runtime.go"] = self._runtime("client")
        if any(each.has_server and each.endpoints for each in http.interfaces):
            files["server.go"] = self._templated("server", ["context", "net/http"], self._servers)
            files["server_runtime.go"] = self._runtime("server")
        return files

    def _file(self, declarations: Iterable[str], imports: Iterable[str]) -> str:
        values = {"imports": sorted(imports), "declarations": declarations, "describes": False}
        return render("go/file.go.j2", package=self._lang.contract.name, **values)

    def _runtime(self, name: str) -> str:
        part = runtime_part(name, self._lang.contract.runtime)
        return self._file(part.declarations, part.imports)

    def _templated(
        self, stem: str, imports: Iterable[str], values: Callable[[Signatures], dict[str, object]]
    ) -> str:
        printer = self._new_printer(Home.CODEC)
        text = render(f"go/{stem}.go.j2", **values(Signatures(self._lang, self._names, printer)))
        return self._file([text.strip()], {*imports, *printer.imports()[0]})

    # operations.go

    def _operations(self, signatures: Signatures) -> dict[str, object]:
        schemes = self._http.schemes
        wanted = [(scheme.name, [exported_name(scheme.name)]) for scheme in schemes]
        names = Namespace(("Format", "MarshalText"), "_").claim_all(wanted)
        rows: list[Row] = [
            (
                comment(s.Doc(_CREDENTIALS[scheme.kind].format(scheme.key)), nested=True),
                (name, "BasicCredentials" if scheme.kind == "basic" else "string"),
            )
            for name, scheme in zip(names, schemes, strict=True)
        ]
        return {
            "credentials": _struct("APICredentials", rows),
            "schemes": [
                {"name": quoted(scheme.name), "field": name, "is_basic": scheme.kind == "basic"}
                for name, scheme in zip(names, schemes, strict=True)
            ],
            "operations": [
                {
                    "method": self._names.methods[endpoint.words],
                    "reply": self._names.replies[endpoint.words],
                    "variants": [self._variant(endpoint, r, signatures) for r in endpoint.replies],
                    "forms": list(self._forms(endpoint)),
                }
                for endpoint in self._http.endpoints
            ],
        }

    def _variant(self, endpoint: h.Endpoint, reply: h.Reply, types: Signatures) -> dict[str, str]:
        name, response = self._names.variants[endpoint.words, reply.label], endpoint.response(reply)
        rows: list[Row] = []
        parts = [("response", str(reply.response))]
        if response.least != response.most:
            span = f"From {max(response.least, 200)} to {response.most}"
            rows.append(([f"// {span}, and none that another reply has."], ("Status", "int")))
            parts.append(("status", "&r.Status"))
        if response.headers_entry:
            rows.append(([], ("Header", types.entry_type(response.headers_entry))))
            parts.append(("header", "&r.Header"))
        if body := types.reply_body(endpoint.payload(reply)):
            rows.append(([], ("Body", body)))
            payload = [("payload", str(reply.payload))] if reply.payload else []
            parts.append(("body", keyed("httpBody", [*payload, ("model", "&r.Body")])))
        lead = f"{name} is a reply of {self._names.methods[endpoint.words]}."
        return {
            "name": name,
            "declaration": "\n".join([*_described(lead, reply.doc), _struct(name, rows)]),
            "parts": _inside(keyed("replyParts", parts)),
        }

    def _forms(self, endpoint: h.Endpoint) -> Iterator[dict[str, object]]:
        for method in endpoint.methods:
            if method.payload is not None and (name := self._names.files.get(method.words)):
                payload = endpoint.route.payloads[method.payload]
                rows: list[Row] = [
                    (
                        _file_note(file),
                        (field, "*HTTPFile" if file.style == "file" else "[]HTTPFile"),
                    )
                    for field, file in file_fields(payload)
                ]
                yield {
                    "name": name,
                    "method": self._names.methods[method.words],
                    "declaration": _struct(name, rows),
                    "places": places_of_files(payload),
                }

    # client.go

    def _clients(self, signatures: Signatures) -> dict[str, object]:
        interfaces = (each for each in self._http.interfaces if each.has_client and each.endpoints)
        return {"clients": [self._client(interface, signatures) for interface in interfaces]}

    def _client(self, interface: h.Interface, signatures: Signatures) -> dict[str, object]:
        names, name = self._names, f"{interface.prefix or 'API'}Client"
        members = Namespace(names.methods.values())
        groups: dict[str, tuple[str, str]] = {}
        for group in sorted({endpoint.group for endpoint in interface.endpoints} - {""}):
            field = exported_name(group)
            type_ = names.space.claim(f"{field}{interface.prefix}Client", f"{field}{name}")
            groups[group] = members.claim(field, f"{field}API"), type_
        methods = []
        for endpoint in interface.endpoints:
            owner = groups[endpoint.group][1] if endpoint.group else name
            for method in endpoint.methods:
                own = names.methods[method.words]
                with_reply = members.claim(f"{own}Reply", f"{own}HTTPReply")
                values = self._call(interface, endpoint, method, signatures)
                methods.append(values | {"owner": owner, "name": own, "with_reply": with_reply})
        rows: list[Row] = [([], cells) for cells in (*groups.values(), ("caller", "*httpCaller"))]
        return {
            "name": name,
            "is_webhooks": interface.is_webhooks,
            "declaration": _struct(name, rows),
            "base_url": quoted(interface.base_url),
            "groups": groups.values(),
            "methods": methods,
        }

    def _call(
        self, interface: h.Interface, endpoint: h.Endpoint, method: h.Method, types: Signatures
    ) -> dict[str, object]:
        route, failures = self._tables.route(endpoint), endpoint.failures
        signature = types.of(endpoint, method, route)
        arguments = [(each.name, each.type) for each in signature.arguments]
        call = [("route", route)]
        if interface.is_webhooks:
            arguments.insert(0, ("webhookURL", "string"))
            call.append(("webhookURL", "&webhookURL"))
        call += [("params", f"&{signature.params}")] if signature.params else []
        call += [("body", signature.sent_body)] if signature.sent_body else []
        outcomes = []
        for reply in endpoint.replies:
            body = types.reply_body(endpoint.payload(reply)) or "struct{}"
            way = f"mayFailWith[{body}]" if reply in failures else "succeedsWith"
            outcomes.append(f"{way}(new({self._names.variants[endpoint.words, reply.label]}))")
        call.append(("replies", listed("[]httpOutcome", outcomes)))
        is_body = endpoint.returns == "body"
        return {
            "doc": self._method_doc(endpoint, method, "calls"),
            "is_deprecated": endpoint.doc.deprecated,
            "parameters": "".join(f"{name} {type_}, " for name, type_ in arguments),
            "arguments": "".join(f"{name}, " for name, _ in arguments),
            "returns": endpoint.returns,
            "body": types.reply_body(endpoint.payload(endpoint.successes[0])) if is_body else "",
            "reply": self._names.replies[endpoint.words],
            "call": _inside(keyed("httpCall", call, may_be_one_line=False)),
        }

    def _method_doc(
        self, endpoint: h.Endpoint, method: h.Method, verb: str, *, nested: bool = False
    ) -> str:
        lead = f"{self._names.methods[method.words]} {verb} {endpoint.route.name}"
        if method.payload is not None and len(endpoint.methods) > 1:
            lead += f", with {endpoint.route.payloads[method.payload].media[0].content_type}"
        lines = _described(f"{lead}.", endpoint.doc, nested=nested)
        return "\n".join(indent(lines, "\t") if nested else lines)

    # server.go

    def _servers(self, signatures: Signatures) -> dict[str, object]:
        servers = []
        for interface in self._http.interfaces:
            if interface.has_server and interface.endpoints:
                methods = [
                    [self._served(endpoint, method, signatures) for method in endpoint.methods]
                    for endpoint in interface.endpoints
                ]
                servers.append(
                    {
                        "prefix": interface.prefix or "API",
                        "is_webhooks": interface.is_webhooks,
                        "methods": [method for each in methods for method in each],
                        "routed": [method for at in interface.routing for method in methods[at]],
                    }
                )
        return {"servers": servers}

    def _served(
        self, endpoint: h.Endpoint, method: h.Method, types: Signatures
    ) -> dict[str, object]:
        route = self._tables.route(endpoint)
        signature = types.of(endpoint, method, route)
        arguments = [("ctx", "context.Context", "x.ctx")]
        if endpoint.route.security:
            arguments.append(("credentials", "APICredentials", "x.credentials"))
        arguments += ((each.name, each.type, each.served) for each in signature.arguments)
        variables = [("params", signature.params_type)] if signature.params_type else []
        return {
            "name": self._names.methods[method.words],
            "doc": self._method_doc(endpoint, method, "answers", nested=True),
            "parameters": ", ".join(f"{name} {type_}" for name, type_, _ in arguments),
            "types": ", ".join(type_ for _, type_, _ in arguments),
            "arguments": ", ".join(served for _, _, served in arguments),
            "reply": self._names.replies[endpoint.words],
            "route": route,
            "payload": method.payload or 0,
            "variables": [*variables, *signature.body_variables],
            "params": "&params" if variables else "nil",
            "body": signature.received_body or "httpBody{}",
        }


def _described(lead: str, doc: s.Doc, *, nested: bool = False) -> list[str]:
    return comment(s.Doc(f"{lead}\n{doc.text}", doc.deprecated), nested=nested)


def _file_note(file: h.Field) -> list[str]:
    notes = ["It is required."] if file.required else []
    notes += [f"It may be {', '.join(file.accepts)}."] if file.accepts else []
    return comment(s.Doc(" ".join(notes)), nested=True)


def _struct(name: str, rows: list[Row]) -> str:
    if not rows:
        return f"type {name} struct{{}}"
    return "\n".join([f"type {name} struct {{", *aligned(rows), "}"])


def _inside(text: str) -> str:
    """An expression of several lines, as it stands in a function's body."""
    return text.replace("\n", "\n\t")

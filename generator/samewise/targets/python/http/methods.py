"""Prints the methods of clients, and of the protocol that a server implements."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from samewise.code.text import prose, quoted
from samewise.ir import http as h
from samewise.ir.shapes import Doc
from samewise.support.identifiers import Namespace
from samewise.targets.python.http.brackets import INDENT, Brackets, Code, call, laid_out, led, union
from samewise.targets.python.http.signatures import Argument, Signatures
from samewise.targets.python.printer import docstring


@dataclass(frozen=True, slots=True)
class MethodGroup:
    """The methods of one tag, which a client holds as an attribute."""

    attribute: str
    name: str
    methods: list[str]


def _docstring(*paragraphs: str, arguments: Iterable[Argument] = ()) -> str:
    notes = [f"{x.name}: {' '.join(prose(x.doc, 1000))}" for x in arguments if x.doc.strip()]
    text = docstring(Doc("\n\n".join([*filter(None, paragraphs), "\n".join(notes)])), 72)
    return 2 * INDENT + text.replace(f"\n{INDENT}", f"\n{2 * INDENT}")


def _head(opening: str, parameters: list[str], result: str) -> str:
    listed = ["self", *(["*", *parameters] if parameters else [])]
    return laid_out(Brackets(f"{opening}(", listed, f") -> {result}:"), 1)


def _summary(endpoint: h.Endpoint) -> list[str]:
    return [endpoint.doc.text, endpoint.route.name, "Deprecated." * endpoint.doc.deprecated]


def handlers(signatures: Signatures, interface: h.Interface) -> Iterator[str]:
    names = signatures.names
    for endpoint in interface.endpoints:
        for method in endpoint.methods:
            arguments = list(signatures.arguments(endpoint.route, method))
            parameters = [f"{each.name}: {each.received}" for each in arguments]
            parameters += ["credentials: api.Credentials"] if endpoint.route.security else []
            result = f"Eventually[api.{names.unions[endpoint.words]}]"
            head = _head(f"def {names.methods[method.words]}", parameters, result)
            yield f"{head}\n{_docstring(*_summary(endpoint), arguments=arguments)}"


class ClientMethods:
    """Prints the methods of sync or of async clients."""

    def __init__(self, signatures: Signatures, is_async: bool) -> None:
        self._signatures, self._names = signatures, signatures.names
        self._prefix = "Async" if is_async else ""
        self._def, self._await = ("async def", "await ") if is_async else ("def", "")

    def ungrouped(self, interface: h.Interface) -> list[str]:
        return [text for x in interface.endpoints if not x.group for text in self._methods(x)]

    def groups(self, interface: h.Interface) -> list[MethodGroup]:
        found: dict[str, MethodGroup] = {}
        for endpoint in (each for each in interface.endpoints if each.group):
            name = f"{self._prefix}{interface.prefix}{endpoint.group}Methods"
            name += "_" if endpoint.group.startswith("Webhook") and not interface.prefix else ""
            group = MethodGroup(self._names.groups[endpoint.group], name, [])
            found.setdefault(name, group).methods.extend(self._methods(endpoint))
        return list(found.values())

    def _methods(self, endpoint: h.Endpoint) -> Iterator[str]:
        signatures, stream = self._signatures, f"{self._prefix}Stream"
        replies = [signatures.reply(endpoint, reply, stream) for reply in endpoint.successes]
        result = union(replies, 1, 76)
        if endpoint.returns != "reply":
            payload = endpoint.payload(endpoint.successes[0])
            result = signatures.body(payload, stream) if payload else "None"
        for method in endpoint.methods:
            arguments = list(signatures.arguments(endpoint.route, method))
            parameters = [
                f"{x.name}: {x.given}" + (x.default and f" = {x.default}") for x in arguments
            ]
            parameters.append("options: Options | None = None")
            name, whole = self._names.methods[method.words], self._names.reply_methods[method.words]
            local = Namespace((x.name for x in arguments), "_").claim("reply")
            given = [f"{each}={each}" for each in (*(x.name for x in arguments), "options")]
            lead = {"nothing": "", "body": f"{local} = ", "reply": "return "}[endpoint.returns]
            error = self._names.errors.get(endpoint.words)
            raises = f"A declared failure raises errors.{error}." if error else ""
            yield "\n".join(
                [
                    _head(f"{self._def} {name}", parameters, result),
                    _docstring(*_summary(endpoint), raises, arguments=arguments),
                    laid_out(call(f"{lead}{self._await}self.{whole}", given), 2),
                    *([f"{2 * INDENT}return {local}.body"] if endpoint.returns == "body" else []),
                ]
            )
            calling = call(f"{self._await}self._caller.call", self._given(endpoint, method))
            yield "\n".join(
                [
                    _head(f"{self._def} {whole}", parameters, union(replies, 1, 76)),
                    _docstring(f"As `{name}`, with the status and headers."),
                    laid_out(led(f"{local}: {union(replies, 2, 50)} = ", calling), 2),
                    f"{2 * INDENT}return {local}",
                ]
            )

    def _given(self, endpoint: h.Endpoint, method: h.Method) -> Iterator[Code]:
        signatures, route = self._signatures, endpoint.route
        yield f"_operations.{self._names.operations[endpoint.words]}"
        yield f"errors.{self._names.errors.get(endpoint.words, 'ApiError')}"
        yield "options"
        if route.params_entry:
            yield self._params(route)
        if body := signatures.body_argument(route, method):
            is_optional = body.default == "None"
            yield (
                f"body={signatures.helper('UNSET')} if body is None else body"
                if is_optional
                else "body=body"
            )
        if files := signatures.files(route, method):
            yield Brackets("files={", (f"{quoted(x.name)}: {k}" for k, x in files.items()), "}")
        if method.payload:
            yield f"payload={method.payload}"

    def _params(self, route: h.Route) -> Code:
        signatures, fields = self._signatures, self._signatures.lang.names.fields
        parameters, groups = signatures.parameters(route), list[Code]()
        for group in dict.fromkeys(each.group for each in parameters):
            own = [each for each in parameters if each.group is group]
            value: Code = own[0].argument.name
            if (type_id := group.type) is not None:
                given = (
                    f"{fields(type_id)[x.field.key]}={x.argument.name}" for x in own if x.field
                )
                value = call(signatures.record(type_id), given)
            groups.append(led(f"{fields(group.holder)[group.field.key]}=", value))
        return call(signatures.record(parameters[0].group.holder), groups) if groups else "{}"

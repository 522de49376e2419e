"""Prints server.rs: a trait with a method for each operation, and the code that calls those."""

from collections.abc import Iterator, Sequence

from samewise.code.text import Lines
from samewise.code.wrapping import WIDTH
from samewise.ir import http as h
from samewise.targets.rust.http.layout import (
    UNIT,
    Code,
    Nest,
    around,
    block,
    flat,
    function,
    laid_out,
    spaced,
)
from samewise.targets.rust.http.signatures import Signatures
from samewise.targets.rust.http.tables import route_name
from samewise.targets.rust.language import quoted

_ABOUT = (
    "///",
    "/// Implement each as an `async fn`. One that is left out answers 501, and one that fails",
    "/// answers 500, unless its error is a [`Denial`].",
)


def _trait(interface: h.Interface) -> str:
    return "Webhooks" if interface.is_webhooks else "Api"


class ServerPrinter:
    """Writes the servers of one contract."""

    def __init__(self, names: Signatures) -> None:
        self._names = names

    def declarations(self, interfaces: Sequence[h.Interface]) -> Iterator[Lines]:
        """The items of the file."""
        for interface in interfaces:
            what = "webhooks" if interface.is_webhooks else "operations"
            methods = (self._method(e, each) for e in interface.endpoints for each in e.methods)
            trait = block(f"pub trait {_trait(interface)}: Send + Sync + 'static", spaced(methods))
            yield [f"/// The API's {what}.", *_ABOUT, "#[allow(unused_variables)]", *trait]
        yield block("impl Server", spaced(map(self._constructor, interfaces)))
        for interface in interfaces:
            for endpoint in interface.endpoints:
                yield self._handler(_trait(interface), endpoint)
                yield self._answer(endpoint)

    def _name(self, prefix: str, endpoint: h.Endpoint) -> str:
        return f"{prefix}_{self._names.methods[endpoint.methods[0]]}"

    def _constructor(self, interface: h.Interface) -> Lines:
        ordered = (interface.endpoints[index] for index in interface.routing)
        rows = [f"(&routes::{route_name(e)}, {self._name('serve', e)})" for e in ordered]
        name, trait = "webhooks" if interface.is_webhooks else "new", _trait(interface)
        body = laid_out(Nest("Self::of(api, vec![", rows, "])"), 2)
        about = f"/// A server for an implementation of [`{trait}`]."
        return [about, *block(f"pub fn {name}(api: impl {trait}) -> Self", body)]

    def _method(self, endpoint: h.Endpoint, method: h.Method) -> Lines:
        names = self._names
        arguments = (each for _, _, own in names.groups(endpoint.route) for each in own)
        parameters = ["&self", "context: Context", *(f"{x.name}: {x.type}" for x in arguments)]
        if found := names.body(endpoint, method):
            payload, is_optional = found
            type_ = names.form(method) if payload.files else names.item(payload)
            type_ = f"Vec<{type_}>" if payload.kind == "stream" else type_
            parameters.append(f"body: {f'Option<{type_}>' if is_optional else type_}")
        result = f"impl Future<Output = Result<{names.reply(endpoint)}, BoxError>> + Send"
        return [
            *names.doc(endpoint),
            *["///", "/// The document deprecates it."] * endpoint.doc.deprecated,
            *function(f"fn {names.methods[method]}", parameters, result, ["not_implemented()"], 1),
        ]

    def _handler(self, trait: str, endpoint: h.Endpoint) -> Lines:
        names, route = self._names, endpoint.route
        lines, values = Lines(), ["&*api", "call.context"]
        if route.params_entry:
            lines.append(f"let params: {names.entry(route.params_entry)} = call.parts.head()?;")
            if opened := names.opened(names.lang.contract.by_name[route.params_entry].shape):
                lines.append(f"let params = params{opened};")
        for group, whole, arguments in names.groups(route):
            holder = "params"
            if arguments and arguments != [whole]:
                holder = f"params.{whole.field}"
                opened, path = names.opened(group.field.shape), whole.out_of_field.format(holder)
                if opened or path != holder:
                    value = f"({path}){opened}" if opened and path[0] == "*" else path + opened
                    lines, holder = [*lines, f"let path = {value};"], "path"
            values += (each.out_of_field.format(f"{holder}.{each.field}") for each in arguments)
        first, *others = endpoint.methods
        for method in others:
            call = self._call(trait, endpoint, method, values, 2)
            call[-1] += ";"
            lines += block(f"if call.parts.payload() == Some({method.payload})", call)
        lines += self._call(trait, endpoint, first, values, 1)
        is_read = bool(route.params_entry or route.payloads)
        parameters = [f"api: Arc<impl {trait}>", f"{'mut ' * is_read}call: Incoming"]
        name = f"fn {self._name('serve', endpoint)}"
        return function(name, parameters, "Option<Handling>", lines, 0)

    def _call(
        self, trait: str, endpoint: h.Endpoint, method: h.Method, values: list[str], depth: int
    ) -> Lines:
        """Takes out the body, and gives the future that calls the method."""
        names, lines = self._names, Lines()
        if found := names.body(endpoint, method):
            body, values = self._body(method, *found), [*values, "body"]
            lines += laid_out(around("let body = ", body, ";"), depth)
        call = Nest(f"let reply = {trait}::{names.methods[method]}(", values, ");")
        steps = [*laid_out(call, depth + 1), f"reply.await.map({self._name('answer', endpoint)})"]
        return lines + block(f"{'return ' * (depth > 1)}Some(Box::pin(async move", steps, "))")

    def _body(self, method: h.Method, payload: h.Payload, is_optional: bool) -> Code:
        names = self._names
        if not payload.files:
            way = {"value": "model", "bytes": "bytes", "stream": "items"}[payload.kind]
            return f"call.parts.{way}(){'' if is_optional else '?'}"
        cells = ["fields: call.parts.model()?"] * bool(payload.entry)
        for name, field in names.files(payload).items():
            is_one = field.style == "file" and field.required
            cells.append(f"{name}: call.parts.{field.style}({quoted(field.name)}){'?' * is_one}")
        form = Nest(f"{names.form(method)} {{", cells, "}")
        if is_optional:
            return around("if call.parts.payload().is_some() { Some(", form, ") } else { None }")
        return form

    def _answer(self, endpoint: h.Endpoint) -> Lines:
        reply, arms = self._names.reply(endpoint), Lines()
        for variant in self._names.variants(endpoint):
            own, parts = variant.reply, {part: part for part in variant.parts}
            fixed = 204 if variant.is_no_content else endpoint.response(own).least
            status = parts.get("status", fixed)
            index = "None" if own.payload is None else f"Some({own.payload})"
            answer = f"Answer::new({status}, {own.response}, {index})"
            answer += ".headers(Box::new(headers))" * ("headers" in parts)
            if payload := endpoint.payload(own):
                ways = {"value": ".model(Box::new(body))", "bytes": ".bytes(body)"}
                answer += ways.get(payload.kind, ".stream(body)")
            pattern = flat(variant.holding(f"{reply}::", **parts))
            line = f"{pattern} => {answer},"
            arms += [line] if len(UNIT * 2 + line) <= WIDTH else block(f"{pattern} =>", [answer])
        name = f"fn {self._name('answer', endpoint)}"
        return function(name, [f"reply: {reply}"], "Answer", block("match reply", arms), 0)

"""Prints client.rs: a method for each operation, and the reading of its replies."""

from collections.abc import Iterator, Sequence

from samewise.code.text import Lines, indent
from samewise.code.wrapping import WIDTH
from samewise.ir import http as h
from samewise.support.identifiers import Namespace
from samewise.targets.rust.http.layout import UNIT, around, block, function, laid_out, spaced
from samewise.targets.rust.http.signatures import Signatures, Variant
from samewise.targets.rust.http.tables import route_name
from samewise.targets.rust.language import quoted

_CALLER = "caller: Caller,"


class ClientPrinter:
    """Writes the clients of one contract."""

    def __init__(self, names: Signatures) -> None:
        self._names, self._types = names, Namespace(("Client", "WebhookClient"))

    def declarations(self, interfaces: Sequence[h.Interface]) -> Iterator[Lines]:
        """The items of the file."""
        for interface in interfaces:
            yield from self._client(interface)
        yield from (self._reading(each) for one in interfaces for each in one.endpoints)

    def _client(self, interface: h.Interface) -> Iterator[Lines]:
        def methods(group: str) -> list[Lines]:
            own = (each for each in interface.endpoints if each.group == group)
            return [self._method(interface, each, x) for each in own for x in each.methods]

        def struct(name: str, about: str, items: list[Lines]) -> Iterator[Lines]:
            yield [
                f"/// {about}",
                "#[derive(Debug, Clone)]",
                *block(f"pub struct {name}", [_CALLER]),
            ]
            yield block(f"impl {name}", spaced(items))

        url = quoted("" if interface.is_webhooks else interface.base_url)
        made = [f"let caller = Caller::new(transport, options, {url});", "Self { caller }"]
        head = "pub fn new(transport: impl Transport, options: Options) -> Self"
        items = [
            ["/// A client that sends its requests through the transport.", *block(head, made)]
        ]
        groups = {}
        for group, name in self._names.group_names(interface).items():
            type_ = groups[group] = self._types.claim(f"{interface.prefix}{group}Client")
            body = [f"{type_} {{ caller: self.caller.clone() }}"]
            about = f"/// The operations whose tag is `{name}`."
            items.append([about, *block(f"pub fn {name}(&self) -> {type_}", body)])
        what = "Sends the API's webhooks" if interface.is_webhooks else "Calls the API"
        about = f"{what}. Its clones share its transport."
        yield from struct(f"{interface.prefix}Client", about, items + methods(""))
        for group, type_ in groups.items():
            yield from struct(type_, "The operations of one tag.", methods(group))

    def _method(self, interface: h.Interface, endpoint: h.Endpoint, method: h.Method) -> Lines:
        names, route = self._names, endpoint.route
        parameters, lines = self._parameters(route)
        body = self._body(endpoint, method)
        if body:
            parameters.append(f"body: {body[0]}")
            lines += body[1]
        steps = [
            f".prepare(&routes::{route_name(endpoint)}, "
            f"{'&params' if route.params_entry else '&()'}, {'body' if body else 'None'})",
            *[".to(url)"] * interface.is_webhooks,
            ".typed()",
        ]
        chain = "".join(["self.caller", *steps])
        lines += (
            [chain] if len(UNIT * 2 + chain) <= WIDTH else ["self.caller", *indent(steps, UNIT)]
        )
        result = f"Call<{', '.join(self._results(endpoint))}, {names.reply(endpoint)}>"
        parameters[:0] = "&self", *["url: &str"] * interface.is_webhooks
        return [
            *names.doc(endpoint),
            *['#[deprecated = "the document says so"]'] * endpoint.doc.deprecated,
            *function(f"pub fn {names.methods[method]}", parameters, result, lines, 1),
        ]

    def _parameters(self, route: h.Route) -> tuple[list[str], Lines]:
        """Those of a method's signature, and the statements that gather them into `params`."""
        names, parameters, lines = self._names, list[str](), Lines()
        groups: dict[str, str] = {}
        for group, whole, arguments in names.groups(route):
            values = {}
            for each in arguments:
                is_text = each.type == "String"
                parameters.append(f"{each.name}: {'&str' if is_text else each.type}")
                values[each.field] = each.into_field.format(each.name + ".to_owned()" * is_text)
            if arguments != [whole]:
                path = names.built(group.field.shape, values)
                lines += laid_out(around("let path = ", path, ";"), 2)
                values = {whole.field: whole.into_field.format("path")}
            groups |= values
        if route.params_entry:
            params = names.built(names.lang.contract.by_name[route.params_entry].shape, groups)
            lines += laid_out(around("let params = ", params, ";"), 2)
        return parameters, lines

    def _body(self, endpoint: h.Endpoint, method: h.Method) -> tuple[str, Lines] | None:
        """The type of the argument `body`, and the statement that takes it apart."""
        names = self._names
        if not (found := names.body(endpoint, method)):
            return None
        payload, is_optional = found
        type_, steps = names.item(payload), [".bytes(body)"]
        if payload.files:
            type_, steps = names.form(method), [".model(&body.fields)"] * bool(payload.entry)
            for name, field in names.files(payload).items():
                is_one = field.style == "file" and field.required
                files = f"[&body.{name}]" if is_one else f"&body.{name}"
                steps.append(f".files({quoted(field.name)}, {files})")
        elif payload.kind == "stream":
            type_, steps = f"[{type_}]", [".items(body)"]
        elif payload.kind == "value":
            steps = [".model(body)"]
        start = f"let body = {'body.map(|body| ' if is_optional else 'Some('}"
        parts = [f"{start}Given::new({method.payload})", *steps[:-1], f"{steps[-1]});"]
        fits = len(UNIT * 2 + "".join(parts)) <= WIDTH
        lines = ["".join(parts)] if fits else [parts[0], *indent(parts[1:], UNIT)]
        return f"Option<&{type_}>" if is_optional else f"&{type_}", lines

    def _shared_body(self, endpoint: h.Endpoint, replies: Sequence[h.Reply]) -> str:
        """The type of body that the replies have in common, or else the enum of all replies."""
        own = (each for each in self._names.variants(endpoint) if each.reply in replies)
        types = {each.parts.get("body", "()") for each in own} or {"Infallible"}
        return types.pop() if len(types) == 1 else self._names.reply(endpoint)

    def _results(self, endpoint: h.Endpoint) -> list[str]:
        """The types of a success and of a declared failure."""
        both = endpoint.successes, endpoint.failures
        success, failure = (self._shared_body(endpoint, each) for each in both)
        may_be_empty = any(each.is_no_content for each in self._names.variants(endpoint))
        is_body = success != self._names.reply(endpoint)
        return [f"Option<{success}>" if may_be_empty and is_body else success, failure]

    def _reading(self, endpoint: h.Endpoint) -> Lines:
        variants, arms = self._names.variants(endpoint), Lines()
        for variant in variants:
            reply, payload = variant.reply, endpoint.payload(variant.reply)
            ways = {"value": "parts.model()", "bytes": "parts.bytes()", "stream": "stream()"}
            body = f"got.{ways[payload.kind]}?" if payload else ""
            made = variant.holding(
                "Self::", status="got.status", headers="got.parts.head()?", body=body
            )
            key = f"({reply.response}, {'_' if payload is None else f'Some({reply.payload})'})"
            key += " if got.status == 204" * variant.is_no_content
            arms += laid_out(around(f"{key} => Some(", made, "),"), 3)
        read = block("match (got.outcome, got.parts.payload())", [*arms, "_ => None,"])
        success, failure = self._results(endpoint)
        items = [
            [f"type Success = {success};", f"type Failure = {failure};"],
            block("fn read(got: &mut Answered) -> Option<Self>", read),
        ]
        for name, type_, replies in (
            ("success", success, endpoint.successes),
            ("failure", failure, endpoint.failures),
        ):
            is_whole = type_ == self._names.reply(endpoint)
            lines = ["Some(self)"] if is_whole else _body_of(variants, replies, name)
            items.append(block(f"fn {name}(self) -> Option<Self::{name.title()}>", lines))
        return block(f"impl Reply for {self._names.reply(endpoint)}", spaced(items))


def _body_of(variants: Sequence[Variant], replies: Sequence[h.Reply], side: str) -> Lines:
    """Takes the body out of those variants that are among the replies of a success or failure."""
    empty = [each for each in variants if each.is_no_content and side == "success"]
    own, arms = [each for each in variants if each.reply in replies] + empty, Lines()
    for variant in own:
        body = "body" if "body" in variant.parts else "()"
        if empty:
            body = "None" if variant.is_no_content else f"Some({body})"
        pattern = variant.holding("Self::", body="body")
        arms += laid_out(around("", pattern, f" => Some({body}),"), 3)
    others = ["_ => None,"] * (len(own) < len(variants))
    return block("match self", [*arms, *others]) if arms else ["None"]

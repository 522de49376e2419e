"""The names and types that a client and a server give to calls and replies."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from samewise.code.nodes import Home
from samewise.code.text import Lines
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.lower.http.arguments import record_of
from samewise.support.identifiers import Namespace
from samewise.targets.typescript.http.layout import WIDTH, Nest, flat, laid_out
from samewise.targets.typescript.language import TypeScript
from samewise.targets.typescript.literals import comment, key, string
from samewise.targets.typescript.printer import TypeScriptPrinter


class Signatures:
    """Spells the types of one file, whose imports its printer tracks."""

    def __init__(self, lang: TypeScript, space: Namespace) -> None:
        self.lang, self.contract, self.space = lang, lang.contract, space
        self.printer = TypeScriptPrinter(Home.CODEC)

    def shape(self, shape: s.Shape) -> str:
        """The type of a shape's models."""
        return self.printer.text(self.lang.type(shape))

    def entry(self, name: h.EntryName) -> str:
        """The type of an entry's models."""
        return self.shape(self.contract.by_name[name].shape)

    def body(self, payload: h.Payload, stream: str) -> str:
        """A payload's type. `stream` is the pattern of a stream's type: `AsyncIterable<{0}>`."""
        if payload.kind == "bytes":
            return "http.HttpUpload"
        model = [self.entry(payload.entry)] if payload.entry else []
        if payload.kind == "stream":
            return stream.format(*model)
        files = [
            member(file.name, f"http.HttpUpload{'[]' * (file.style == 'files')}", file.required)
            for file in payload.files
        ]
        if not files:
            return model[0] if model else "object"
        grouped = (f"({text})" if " | " in text else text for text in model)
        return " & ".join([*grouped, flat(shaped(files))])

    def body_member(self, route: h.Route, method: h.Method, is_served: bool = False) -> list[str]:
        """The `body` of a method's call, if it has one."""
        if method.payload is None:
            return []
        # A request with no body goes to the first handler.
        is_sure = route.needs_body or (is_served and method.payload > 0)
        return [member("body", self.body(route.payloads[method.payload], "Array<{0}>"), is_sure)]

    def needs_members(self, name: h.EntryName | None) -> bool:
        """Whether there is an entry, and its record has a required member."""
        record = record_of(self.contract, self.contract.by_name[name].shape) if name else None
        fields = () if record is None else s.record_of(self.contract.types, record).fields
        return any(field.required for field in fields)

    def reply(
        self, endpoint: h.Endpoint, reply: h.Reply, status: str, stream: str, is_served: bool
    ) -> Nest:
        """The type of one reply, as a handler gives it or as a client gets it."""
        response, payload = endpoint.response(reply), endpoint.payload(reply)
        members = [f"status: {status}"]
        if entry := response.headers_entry:
            is_due = not is_served or self.needs_members(entry)
            members.append(member("header", self.entry(entry), is_due))
        if payload and len(response.payloads) > 1:
            members.append(f"media: {string(payload.media[0].content_type)}")
        if payload:
            members.append(f"body: {self.body(payload, stream)}")
        elif is_served:
            members.append("body?: never")
        return shaped(members)


def status_type(route: h.Route, reply: h.Reply, digits: Iterable[int]) -> str | None:
    """The statuses of a reply that start with one of these digits; None if there are none."""
    own, earlier = route.responses[reply.response], route.responses[: reply.response]
    if own.least == own.most:
        return str(own.least) if own.least // 100 in digits else None

    def covers(response: h.Response, digit: int) -> bool:
        return response.least <= digit * 100 and digit * 100 + 99 <= response.most

    firsts = [d for d in digits if covers(own, d) and not any(covers(r, d) for r in earlier)]
    taken = sorted(r.least for r in earlier if r.least == r.most and r.least // 100 in firsts)
    operands = (" | ".join(map(str, numbers)) for numbers in (firsts, taken) if numbers)
    return f"http.Status<{', '.join(operands)}>" if firsts else None


def member(name: str, type_: str, is_required: bool) -> str:
    """A member of an object's type."""
    return f"{key(name)}{'' if is_required else '?'}: {type_}"


def shaped(members: Iterable[str]) -> Nest:
    """The type of an object."""
    return Nest("{", tuple(members), "}", ";")


def union(name: str, doc: str, options: Sequence[tuple[s.Doc, Nest]]) -> str:
    """A named union, with the doc of each option."""
    head = [*comment(s.Doc(doc)), f"export type {name} ="]
    if not options:
        return "\n".join(head) + " never;"
    rows: Lines = []
    for own, option in options:
        rows += (f"  {line}" for line in comment(own))
        is_short = len(flat(option)) < WIDTH - 4
        rows.append(f"  | {flat(option) if is_short else laid_out(option, '', '    ').lstrip()}")
    return "\n".join([*head, *rows]) + ";"


def operation_doc(endpoint: h.Endpoint, method: h.Method) -> Lines:
    """The comment on an operation's function or handler."""
    route, doc = endpoint.route, endpoint.doc
    is_one_of_many = method.payload is not None and len(route.payloads) > 1
    sent = route.payloads[method.payload or 0].media[0].content_type if is_one_of_many else ""
    line = f"`{route.name}`{sent and f', with a body of `{sent}`'}"
    return comment(replace(doc, text=f"{doc.text}\n\n{line}".strip()))


def credentials_type(schemes: Iterable[h.Scheme], is_required: bool) -> Nest:
    """An object that has a credential for each scheme."""
    return shaped(
        "readonly " + member(s.name, "http.Login" if s.kind == "basic" else "string", is_required)
        for s in schemes
    )

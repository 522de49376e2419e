"""Prints the classes that clients and servers share, and the errors that a client raises."""

from collections.abc import Iterator

from samewise.code.text import quoted
from samewise.ir import http as h
from samewise.ir.shapes import Doc
from samewise.targets.python.http.brackets import INDENT, Brackets, laid_out, union
from samewise.targets.python.http.signatures import Signatures
from samewise.targets.python.printer import docstring

_KINDS = {"header": "the header", "query": "the query parameter", "cookie": "the cookie"}


def credentials(signatures: Signatures) -> Iterator[str]:
    """The lines that declare the fields of Credentials."""
    for scheme in {each.name: each for each in signatures.names.http.schemes}.values():
        name, type_ = signatures.names.schemes[scheme.name], "str"
        if scheme.kind == "basic":
            type_, doc = "Basic", "A username and a password."
        elif scheme.kind == "token":
            doc = f"The token that follows {quoted(scheme.key)} in the Authorization header."
        else:
            doc = f"The key in {_KINDS[scheme.kind]} {quoted(scheme.key)}."
        yield from (f"{name}: {type_} | None = None", docstring(Doc(doc)))


def replies(signatures: Signatures) -> Iterator[str]:
    """A class for each reply, and for each operation that is served, their union."""
    for interface in signatures.names.http.interfaces:
        for endpoint in interface.endpoints:
            yield from (_reply(signatures, endpoint, each) for each in endpoint.replies)
            if interface.has_server:
                options = [signatures.reply(endpoint, x, "Items") for x in endpoint.replies]
                marker, name = (
                    signatures.helper("TypeAlias"),
                    signatures.names.unions[endpoint.words],
                )
                doc = docstring(Doc(f"What a handler of {endpoint.route.name} may return."), 80)
                lead = f"{name}: {marker} = "
                yield f"{lead}{union(options, 0, 88 - len(lead))}\n{doc.replace(INDENT, '')}"


def _reply(signatures: Signatures, endpoint: h.Endpoint, reply: h.Reply) -> str:
    response, payload = endpoint.response(reply), endpoint.payload(reply)
    bases, lines = "Reply", []
    if payload and payload.kind == "stream":
        bases += f", {signatures.helper('Generic')}[_Stream]"
        lines.append("body: _Stream")
    elif payload:
        lines.append(f"body: {signatures.body(payload, '')}")
    lines.append("status: int" if response.least < response.most else f"status = {response.least}")
    if entry := response.headers_entry:
        lines.append(f"header: {signatures.entry(entry)}")
        if (record := signatures.can_be_empty(entry)) is not None:
            lines[-1] += (
                f" = {signatures.helper('field')}(default_factory={signatures.record(record)})"
            )
    doc = [docstring(reply.doc), ""] if docstring(reply.doc) else []
    body = (line and INDENT + line for line in (*doc, *lines))
    return "\n".join([f"class {signatures.names.reply(endpoint, reply)}({bases}):", *body])


def errors(signatures: Signatures) -> Iterator[str]:
    """A class for each operation that a client calls, if it declares a failure."""
    called = (e for x in signatures.names.http.interfaces if x.has_client for e in x.endpoints)
    for endpoint in (each for each in called if each.failures):
        payloads = map(endpoint.payload, endpoint.failures)
        bodies = [signatures.body(x, "list") if x else "None" for x in payloads]
        own = (signatures.reply(endpoint, reply, "list") for reply in endpoint.failures)
        # In quotes, they cost nothing until a type checker reads them.
        types = (quoted(" | ".join(dict.fromkeys(options))) for options in (bodies, own))
        base = Brackets(f"class {signatures.names.errors[endpoint.words]}(ApiError[", types, "]):")
        doc = docstring(Doc(f"A failure that {endpoint.route.name} declares."))
        yield f"{laid_out(base)}\n{INDENT}{doc}"

"""Prints operations.rs: the credentials, the forms that have files, and each enum of replies."""

from collections.abc import Iterator

from samewise.code.text import Lines, verbatim
from samewise.ir import http as h
from samewise.support.identifiers import Namespace
from samewise.targets.rust import KEYWORDS
from samewise.targets.rust.http.layout import around, block, laid_out
from samewise.targets.rust.http.signatures import Signatures
from samewise.targets.rust.language import quoted
from samewise.targets.rust.printer import doc_comment


def declarations(names: Signatures, http: h.Http) -> Iterator[Lines]:
    """The items of the file."""
    yield from _credentials(names, http)
    for endpoint in http.endpoints:
        for method in endpoint.methods:
            if (body := names.body(endpoint, method)) and body[0].files:
                yield _form(names, method, body[0])
        yield _replies(names, endpoint)


def _described(scheme: h.Scheme) -> str:
    key = verbatim(scheme.key, 60)
    match scheme.kind:
        case "basic":
            return "The login that follows `Basic` in the Authorization header."
        case "token":
            return f"The token that follows `{key}` in the Authorization header."
        case kind:
            return f"The key in the {'query parameter' if kind == 'query' else kind} `{key}`."


def _credentials(names: Signatures, http: h.Http) -> Iterator[Lines]:
    space, fields, arms = Namespace(KEYWORDS), Lines(), Lines()
    for scheme in {scheme.name: scheme for scheme in http.schemes}.values():
        name, held = (
            names.claim(space, scheme.name),
            "Login" if scheme.kind == "basic" else "Secret",
        )
        fields += [*doc_comment(_described(scheme)), f"pub {name}: Option<{held}>,"]
        arms.append(f"{quoted(scheme.name)} => Some(Slot::{held}(&mut self.{name})),")
    doc = "/// A credential for each of the API's security schemes. `Debug` masks them."
    yield [doc, "#[derive(Debug, Clone, Default)]", *block("pub struct Credentials", fields)]
    head = f"pub(super) fn slot(&mut self, {'scheme' if arms else '_'}: &str) -> Option<Slot<'_>>"
    body = block("match scheme", [*arms, "_ => None,"]) if arms else ["None"]
    yield block("impl Credentials", block(head, body))


def _form(names: Signatures, method: h.Method, payload: h.Payload) -> Lines:
    fields = Lines()
    if payload.entry:
        fields += "/// The members that are not files.", f"pub fields: {names.item(payload)},"
    for name, field in names.files(payload).items():
        is_list = field.style == "files"
        held = "Vec<Upload>" if is_list else "Upload" if field.required else "Option<Upload>"
        about = f'The file{"s" * is_list} called "{verbatim(field.name, 60)}".'
        fields += [*doc_comment(about), f"pub {name}: {held},"]
    return [
        f"/// The body of `{names.methods[method]}`.",
        "#[derive(Debug, Clone, PartialEq)]",
        *block(f"pub struct {names.form(method)}", fields),
    ]


def _replies(names: Signatures, endpoint: h.Endpoint) -> Lines:
    lines, variants = Lines(), names.variants(endpoint)
    for variant in variants:
        declared = around("", variant.holding("", **variant.parts), ",")
        lines += [*doc_comment(variant.reply.doc.text), *laid_out(declared, 1)]
    has_stream = any(each.parts.get("body", "").startswith("Stream<") for each in variants)
    return [
        f"/// What `{names.methods[endpoint.methods[0]]}` may answer.",
        f"#[derive({'Debug' if has_stream else 'Debug, Clone, PartialEq'})]",
        *block(f"pub enum {names.reply(endpoint)}", lines),
    ]

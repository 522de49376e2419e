"""Names what a client and a server share: methods, their arguments, bodies and replies."""

import re
from dataclasses import dataclass
from typing import ClassVar

from samewise.code.nodes import Home
from samewise.code.text import Lines, verbatim
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.lower.http.arguments import Group, groups_of, record_of
from samewise.support.identifiers import Namespace, word_set
from samewise.targets.rust import KEYWORDS
from samewise.targets.rust.http.layout import Code, Nest, around
from samewise.targets.rust.language import Rust
from samewise.targets.rust.printer import RustPrinter, doc_comment

_NOT_METHODS = KEYWORDS | word_set("borrow clone drop into new to_owned try_into")
_NOT_ARGUMENTS = KEYWORDS | word_set(
    "body context cookie header not_implemented params path query url"
)


class QualifyingPrinter(RustPrinter):
    """Writes `models::Pet`, so that no name of the schema's can hide one of a client's."""

    QUALIFIERS: ClassVar[dict[Home, str]] = {Home.MODELS: "models::"}


@dataclass(frozen=True, slots=True)
class Argument:
    """A path parameter or a whole group, and how it goes in and out of its record's field."""

    name: str
    type: str
    field: str
    into_field: str = "{}"
    out_of_field: str = "{}"


@dataclass(frozen=True, slots=True)
class Variant:
    """A reply's variant. Its `parts` are those of `status`, `headers` and `body` that it has."""

    reply: h.Reply
    name: str
    parts: dict[str, str]
    """The type of each."""
    is_no_content: bool = False
    """Whether it is the 204 of a range or `default`, which cannot have that response's body."""

    def holding(self, owner: str, **values: str) -> Code:
        """The variant with values, or patterns, for its parts. Those not given are passed over."""
        name = f"{owner}{self.name}"
        if not self.parts:
            return name
        if [*self.parts] == ["body"]:
            return f"{name}({values.get('body', '_')})"
        given = [(key, values[key]) for key in self.parts if key in values]
        cells = [key if key == value else f"{key}: {value}" for key, value in given]
        return Nest(f"{name} {{", [*cells, *[".."] * (len(cells) < len(self.parts))], "}")


def _covers_204(response: h.Response) -> bool:
    return response.least <= 204 <= response.most


class Signatures:
    """The names and types of one contract's operations."""

    def __init__(self, lang: Rust, http: h.Http) -> None:
        self.lang, self.printer = lang, QualifyingPrinter(lang, Home.CODEC)
        methods = [method for endpoint in http.endpoints for method in endpoint.methods]
        space = Namespace(_NOT_METHODS)
        self.methods = {method: self.claim(space, method.words) for method in methods}

    def claim(self, space: Namespace, words: str) -> str:
        """A name in snake case that nothing else in the space has."""
        name = self.lang.function_name(words)
        return space.claim(name, f"{name}_")

    def group_names(self, interface: h.Interface) -> dict[str, str]:
        """The name of the method that leads to each group of a client's operations."""
        space, groups = Namespace(_NOT_METHODS), (each.group for each in interface.endpoints)
        return {group: self.claim(space, group) for group in dict.fromkeys(groups) if group}

    def imports(self) -> list[str]:
        """What the types that have been printed need, besides the models."""
        paths = (path for group in self.printer.imports() for path in group if "*" not in path)
        return [re.sub(r"\{(\w+)\}", r"\1", path) for path in paths]

    def entry(self, name: str) -> str:
        """The type of an entry."""
        return f"models::{self.lang.contract.by_name[name].name}"

    def doc(self, endpoint: h.Endpoint) -> Lines:
        """An operation's doc comment, which ends with its method and path."""
        own = doc_comment(endpoint.doc.text, 92)
        name = verbatim(endpoint.route.name).replace("`", "%60")
        return [*own, *["///"] * bool(own), f"/// `{name}`"]

    # Bodies

    def body(self, endpoint: h.Endpoint, method: h.Method) -> tuple[h.Payload, bool] | None:
        """The method's payload, and whether a call may be without it."""
        if method.payload is None:
            return None
        is_optional = method == endpoint.methods[0] and not endpoint.route.needs_body
        return endpoint.route.payloads[method.payload], is_optional

    def form(self, method: h.Method) -> str:
        """The struct of a body that has files."""
        return f"{method.words}Form"

    def files(self, payload: h.Payload) -> dict[str, h.Field]:
        """A form's files, by the names of their fields."""
        space = Namespace({*KEYWORDS, "fields"})
        return {self.claim(space, field.name): field for field in payload.files}

    def item(self, payload: h.Payload) -> str:
        """The type of a body that has no files, or of each of its items."""
        return self.entry(payload.entry) if payload.entry else "Upload"

    # Replies

    def reply(self, endpoint: h.Endpoint) -> str:
        """The enum of the operation's replies."""
        return f"{endpoint.words}Reply"

    def variants(self, endpoint: h.Endpoint) -> list[Variant]:
        found = []
        for reply in endpoint.replies:
            response, payload = endpoint.response(reply), endpoint.payload(reply)
            parts = {"status": "u16"} if response.least < response.most else {}
            if response.headers_entry:
                parts["headers"] = self.entry(response.headers_entry)
            if payload:
                item = self.item(payload)
                parts["body"] = f"Stream<{item}>" if payload.kind == "stream" else item
            found.append(Variant(reply, "Status" * reply.label[0].isdigit() + reply.label, parts))
        covering = (x for x in found if _covers_204(endpoint.response(x.reply)))
        first = min(covering, key=lambda each: each.reply.response, default=None)
        if first and first.reply in endpoint.successes and "body" in first.parts:
            reply = h.Reply("204", first.reply.response, None, s.Doc("A success with no body."))
            parts = {key: type_ for key, type_ in first.parts.items() if key == "headers"}
            found.append(Variant(reply, "Status204", parts, is_no_content=True))
        return found

    # Parameters

    def groups(self, route: h.Route) -> list[tuple[Group, Argument, list[Argument]]]:
        """Each group with its field, and the arguments that stand for it in a signature."""
        found = []
        for group in groups_of(self.lang.contract, route):
            whole = self._argument(group.holder, group.field, group.field.key)
            own = [whole]
            if group.field.key == "path" and group.type is not None:
                space, names = Namespace(_NOT_ARGUMENTS), self.lang.names.fields(group.type)
                wishes = ((f, names[f.key]) for f in group.fields)
                own = [self._argument(group.type, f, space.claim(x, f"{x}_")) for f, x in wishes]
            found.append((group, whole, own))
        return found

    def _argument(self, owner: s.TypeId, field: s.Field, name: str) -> Argument:
        lang, shape = self.lang, field.shape
        type_, own = self.printer.text(lang.type(shape)), lang.names.fields(owner)[field.key]
        is_boxed = lang.boxes.of_field(owner, shape)
        into, out = ("Box::new({})", "*{}") if is_boxed else ("{}", "{}")
        body = s.body_of(lang.types, shape)
        if field.required:
            return Argument(name, type_, own, into, out)
        if isinstance(body, s.Record) and not any(each.required for each in body.fields):
            return Argument(name, type_, own, f"Some({into})", f"{out}.unwrap_or_default()")
        into, out = ("{}.map(Box::new)", "{}.map(|x| *x)") if is_boxed else ("{}", "{}")
        return Argument(name, self.printer.text(lang.field_type(owner, field)), own, into, out)

    def built(self, shape: s.Shape, values: dict[str, str]) -> Code:
        """A record with these fields, inside any newtypes that the shape puts around it."""
        lang, body = self.lang, s.body_of(self.lang.types, shape)
        assert isinstance(shape, s.Named)
        name = self.printer.text(lang.named(shape.id))
        if isinstance(body, s.Alias):
            return around(f"{name}(", self.built(body.item, values), ")")
        cells = [key if key == value else f"{key}: {value}" for key, value in values.items()]
        if not lang.links.ends_chain(shape.id):
            return Nest(f"{name} {{", cells, "}")
        return Nest(f"{name}::from({self.printer.text(lang.fields_type(shape.id))} {{", cells, "})")

    def opened(self, shape: s.Shape) -> str:
        """What follows a value of the shape to give the struct whose fields can be moved."""
        if isinstance(body := s.body_of(self.lang.types, shape), s.Alias):
            return f".0{self.opened(body.item)}"
        record = record_of(self.lang.contract, shape)
        return ".into_fields()" if record is not None and self.lang.links.ends_chain(record) else ""

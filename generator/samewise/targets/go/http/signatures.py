"""Names the methods, arguments and replies that a Go client and a Go server have in common."""

from dataclasses import dataclass

from samewise.code.printer import Printer
from samewise.code.text import quoted
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.lower.http.arguments import Group, groups_of
from samewise.support.identifiers import Namespace, word_set, words
from samewise.targets.go.http.literals import keyed
from samewise.targets.go.http.runtime import declared_names
from samewise.targets.go.language import Go
from samewise.targets.go.names import exported_name, with_initialisms

_LOCALS = word_set(
    "body byte c call cookie credentials ctx files header options params query webhookURL"
)
_VETTED_METHODS = word_set(
    "GobDecode GobEncode MarshalJSON MarshalXML ReadByte ReadRune UnmarshalJSON UnmarshalXML "
    "UnreadByte UnreadRune WriteByte"
)
"""`go vet` holds a method of one of these names to the standard library's signature."""


@dataclass(frozen=True, slots=True)
class Argument:
    """One parameter of a method, and the expression that a server passes for it."""

    name: str
    type: str
    served: str


@dataclass(frozen=True, slots=True)
class Signature:
    """A method's arguments, and how they make a call."""

    arguments: tuple[Argument, ...]
    params_type: str
    params: str
    """A client's literal of that type."""
    body_variables: tuple[tuple[str, str], ...]
    """The names and types of the variables that a server reads the body into."""
    sent_body: str
    received_body: str
    """Each is an `httpBody`, or is empty."""


class HttpNames:
    """The exported names that come from one contract's operations. None is a model's."""

    def __init__(self, lang: Go, http: h.Http) -> None:
        self.space = Namespace(lang.names.exported)
        methods = Namespace(_VETTED_METHODS)
        self.methods = {
            method.words: methods.claim(name := exported_name(method.words), f"{name}_")
            for endpoint in http.endpoints
            for method in endpoint.methods
        }
        self.replies: dict[str, str] = {}
        self.variants: dict[tuple[str, str], str] = {}
        self.files: dict[str, str] = {}
        for endpoint in http.endpoints:
            own = self.methods[endpoint.words]
            self.replies[endpoint.words] = self.space.claim(f"{own}Reply", f"{own}HTTPReply")
            for reply in endpoint.replies:
                name = own + exported_name(f"X{reply.label}")[1:]
                self.variants[endpoint.words, reply.label] = self.space.claim(name, f"{name}Reply")
            for method in endpoint.methods:
                if method.payload is not None and endpoint.route.payloads[method.payload].files:
                    name = self.methods[method.words]
                    self.files[method.words] = self.space.claim(f"{name}Files", f"{name}HTTPFiles")


def file_fields(payload: h.Payload) -> list[tuple[str, h.Field]]:
    """The fields of the struct that holds a form's files."""
    wanted = [(file.name, [exported_name(file.name)]) for file in payload.files]
    return list(zip(Namespace((), "_").claim_all(wanted), payload.files, strict=True))


class Signatures:
    """Spells types and signatures for one file, whose printer notes their imports."""

    def __init__(self, lang: Go, names: HttpNames, printer: Printer) -> None:
        self.lang, self.names, self._printer = lang, names, printer
        self._reserved = lang.KEYWORDS | _LOCALS | declared_names()

    def entry_type(self, entry: str) -> str:
        return self._type(self.lang.contract.by_name[entry].shape)

    def _type(self, shape: s.Shape) -> str:
        return self._printer.text(self.lang.type(shape))

    def reply_body(self, payload: h.Payload | None) -> str:
        """The type of a response's body; empty if it has none."""
        if payload is None or payload.entry is None:
            return "HTTPFile" if payload else ""
        model = self.entry_type(payload.entry)
        return f"ItemStream[{model}]" if payload.kind == "stream" else model

    def of(self, endpoint: h.Endpoint, method: h.Method, route_variable: str) -> Signature:
        route, arguments, groups = endpoint.route, list[Argument](), list[tuple[str, str]]()
        for group in groups_of(self.lang.contract, route):
            name = self.lang.names.fields(group.holder)[group.field.key]
            own, value = self._group(group, f"params.{name}", route_variable)
            arguments += own
            groups.append((name, value))
        params_type = self.entry_type(route.params_entry) if route.params_entry else ""
        params = keyed(params_type, groups) if params_type else ""
        if method.payload is None:
            return Signature(tuple(arguments), params_type, params, (), "", "")
        payload, variables = route.payloads[method.payload], list[tuple[str, str]]()
        sent = [("payload", str(method.payload))] if method.payload else []
        received = sent.copy()
        if payload.entry or payload.kind == "bytes":
            model = self.entry_type(payload.entry) if payload.entry else "HTTPFile"
            model, held = (
                (f"[]{model}", "asItemList({})") if payload.kind == "stream" else (model, "{}")
            )
            variables.append(("body", model))
            received.append(("model", held.format("&body")))
            if route.needs_body or method is not endpoint.methods[0]:
                arguments.append(Argument("body", model, "body"))
                sent.append(received[-1])
            else:
                arguments.append(Argument("body", f"*{model}", "ifReceived(x, &body)"))
                sent.append(("model", f"modelOrNil({held.format('body')})"))
        if payload.files:
            variables.append(("files", self.names.files[method.words]))
            arguments.append(Argument(*variables[-1], "files"))
            for pairs in sent, received:
                pairs.append(("files", "files.places()"))
        bodies = keyed("httpBody", sent), keyed("httpBody", received)
        return Signature(tuple(arguments), params_type, params, tuple(variables), *bodies)

    def _group(self, group: Group, place: str, route_variable: str) -> tuple[list[Argument], str]:
        """A group's arguments, and the value that a client makes of them."""
        lang, key = self.lang, group.field.key
        if group.type is None:
            stored = self._printer.text(lang.field_type(group.holder, group.field))
            return [Argument(key, stored, place)], key
        is_pointer = lang.storage(group.holder, group.field) == "pointer"
        take, follow = ("&", "*") if is_pointer else ("", "")
        if key != "path":
            return [Argument(key, self._type(group.field.shape), follow + place)], take + key
        space = Namespace({*self._reserved, route_variable})
        arguments, pairs = [], []
        for field in group.fields:
            own = lang.names.fields(group.type)[field.key]
            name = space.claim(wish := _local_name(field.name or field.key), f"{wish}Param")
            stored = self._printer.text(lang.field_type(group.type, field))
            arguments.append(Argument(name, stored, f"{place}.{own}"))
            pairs.append((own, name))
        return arguments, take + keyed(self._type(group.field.shape), pairs)


def _local_name(text: str) -> str:
    first, *others = words(text)
    name = first.lower() + (with_initialisms(" ".join(others)) if others else "")
    return f"n{name}" if name[0].isdigit() else name


def places_of_files(payload: h.Payload) -> list[str]:
    """The statements that give a form's files to the runtime, by their names."""
    return [f"places[{quoted(file.name)}] = &f.{name}" for name, file in file_fields(payload)]

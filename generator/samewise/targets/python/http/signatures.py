"""Names an API's methods, arguments and replies, and spells their types."""

import functools
import keyword
from collections.abc import Iterator
from dataclasses import dataclass

from samewise.code import nodes as ir
from samewise.code.text import quoted
from samewise.code.types import options_of
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.lower.http.arguments import Group, groups_of, record_of
from samewise.support.identifiers import Namespace, snake, word_set
from samewise.targets.python.language import Python
from samewise.targets.python.printer import PythonPrinter

# A method or field of one of these names would hide it from the annotations after it.
_IN_CLASSES = word_set("api bool bytes datetime dict float functools int list models str tuple")
_IN_METHODS = word_set("api body credentials errors models options self")
_IN_API = word_set("Basic Credentials File Generic Items Masked Reply TypeAlias TypeVar")


@dataclass(frozen=True, slots=True)
class Argument:
    """A parameter, a body or a file, as a keyword argument."""

    name: str
    given: str
    """Its type in a client."""
    default: str
    """Empty if it must be given."""
    received: str
    """Its type in a handler."""
    doc: str = ""


@dataclass(frozen=True, slots=True)
class Parameter:
    """An argument, with its place in the model of the parameters."""

    argument: Argument
    group: Group
    field: s.Field | None
    """None where it is the whole group."""


def _free(name: str, reserved: frozenset[str]) -> str:
    name = f"n_{name}" if name[0].isdigit() else name
    return f"{name}_" if name in reserved or keyword.iskeyword(name) else name


class ApiNames:
    """The names that several of a package's files use."""

    def __init__(self, lang: Python, http: h.Http) -> None:
        self.lang, self.http = lang, http
        methods = Namespace(separator="_")
        every = [method.words for each in http.endpoints for method in each.methods]
        self.methods = {x: methods.claim(_free(snake(x), _IN_CLASSES)) for x in every}
        self.reply_methods = {x: methods.claim(f"{snake(x)}_reply") for x in every}
        groups = dict.fromkeys(each.group for each in http.endpoints if each.group)
        spaces = Namespace(separator="_")
        self.groups = {x: spaces.claim(_free(snake(x), _IN_CLASSES)) for x in groups}
        self._constants = Namespace(("OPERATIONS", "TEXT", "UNSET", "WEBHOOKS"), "_")
        self.operations = {each.words: self.constant(each.words) for each in http.endpoints}
        classes = Namespace(_IN_API, "_")
        self.unions = {each.words: classes.claim(f"{each.words}Reply") for each in http.endpoints}
        self._replies = {
            (each.words, reply.label): classes.claim(each.words + reply.label)
            for each in http.endpoints
            for reply in each.replies
        }
        ours = (
            "Api",
            "Client",
            "Transport",
            "TransportTimeout",
            "UnexpectedResponse",
            "Validation",
        )
        errors = Namespace((f"{name}Error" for name in ours), "_")
        self.errors = {
            e.words: errors.claim(f"{e.words}Error") for e in http.endpoints if e.failures
        }
        fields = Namespace(separator="_")
        names = dict.fromkeys(scheme.name for scheme in http.schemes)
        self.schemes = {name: fields.claim(_free(snake(name), _IN_CLASSES)) for name in names}

    def constant(self, words: str) -> str:
        """Claims a name in _operations.py."""
        return self._constants.claim(_free(snake(words), frozenset()).upper())

    def reply(self, endpoint: h.Endpoint, reply: h.Reply) -> str:
        return self._replies[endpoint.words, reply.label]


class Signatures:
    """Spells types for one file, and notes what that file has to import for them."""

    def __init__(self, names: ApiNames, api: str = "api.") -> None:
        self.names, self.lang, self._api = names, names.lang, api
        self.printer = PythonPrinter(ir.Home.CODEC)
        self.parameters = functools.cache(self._parameters)

    def helper(self, name: str) -> str:
        return self.printer.text(self.lang.helper(name))

    def library(self, module: str, name: str) -> str:
        return self.printer.text(ir.Symbol(name, ir.Home.LIBRARY, module))

    def entry(self, name: h.EntryName) -> str:
        return self.printer.text(self.lang.type(self.lang.contract.by_name[name].shape))

    def record(self, type_id: s.TypeId) -> str:
        return self.printer.text(self.lang.named(type_id))

    def can_be_empty(self, name: h.EntryName) -> s.TypeId | None:
        """The entry's record, if that has no required member."""
        own = record_of(self.lang.contract, self.lang.contract.by_name[name].shape)
        fields = () if own is None else s.record_of(self.lang.types, own).fields
        return None if any(field.required for field in fields) else own

    def body(self, payload: h.Payload, stream: str) -> str:
        """The type of a response's body. `stream` is the class that holds any items."""
        if payload.entry is None:
            return f"{self._api}File"
        own = self.entry(payload.entry)
        return f"{stream}[{own}]" if payload.kind == "stream" else own

    def reply(self, endpoint: h.Endpoint, reply: h.Reply, stream: str) -> str:
        payload, name = endpoint.payload(reply), self._api + self.names.reply(endpoint, reply)
        is_generic = payload is not None and payload.kind == "stream"
        return f"{name}[{self.body(payload, stream)}]" if payload and is_generic else name

    def _parameters(self, route: h.Route) -> list[Parameter]:
        places: list[tuple[Group, s.Field | None]] = []
        for group in groups_of(self.lang.contract, route):
            places += [(group, x) for x in ([None] if group.type is None else group.fields)]
        space, found = Namespace(_IN_METHODS, "_"), []
        for group, field in places:
            owner = group.holder if group.type is None else group.type
            own = self.lang.names.fields(owner)[(field or group.field).key]
            name = space.claim(own, f"{group.field.key}_{own}")
            found.append(Parameter(self._argument(name, owner, field or group.field), group, field))
        return found

    def _argument(self, name: str, owner: s.TypeId, field: s.Field) -> Argument:
        lang, show = self.lang, self.printer.text
        given = lang.field_type(owner, field)
        default = "" if field.required else show(lang.absent(owner, field))
        if field.required and isinstance(field.shape, s.Const):
            default = show(lang.literal(field.shape.value.json))
        received = lang.type(field.shape) if field.default and field.fills else given
        doc = f"Deprecated. {field.doc.text}" if field.doc.deprecated else field.doc.text
        spelled = (" | ".join(dict.fromkeys(map(show, options_of(x)))) for x in (given, received))
        return Argument(name, next(spelled), default, next(spelled), doc)

    def files(self, route: h.Route, method: h.Method) -> dict[str, h.Field]:
        """The members of a method's body that are files, by their arguments' names."""
        if method.payload is None:
            return {}
        taken = (each.argument.name for each in self.parameters(route))
        space = Namespace((*_IN_METHODS, *taken), "_")
        wishes = (
            (_free(snake(x.name), frozenset()), x) for x in route.payloads[method.payload].files
        )
        return {space.claim(own, f"body_{own}"): file for own, file in wishes}

    def body_argument(self, route: h.Route, method: h.Method) -> Argument | None:
        if method.payload is None:
            return None
        payload, is_due = route.payloads[method.payload], route.needs_body or method.payload > 0
        may_be_null = False
        if payload.kind == "bytes":
            given, received = "api.File | bytes", "api.File"
        elif payload.entry is None:
            return None
        elif payload.kind == "stream":
            item = self.entry(payload.entry)
            given = f"{self.library('collections.abc', 'Iterable')}[{item}]"
            received = f"list[{item}]"
        else:
            given = received = self.entry(payload.entry)
            may_be_null = self._admits_null(self.lang.contract.by_name[payload.entry].shape)
        absent, default = ("None", "None")
        if may_be_null and not is_due:
            absent, default = self.helper("Unset"), self.helper("UNSET")
        if not is_due:
            return Argument("body", f"{given} | {absent}", default, f"{received} | {absent}")
        if payload.files and payload.entry and self.can_be_empty(payload.entry) is not None:
            return Argument("body", f"{given} | None", "None", received)
        return Argument("body", given, "", received)

    def _admits_null(self, shape: s.Shape) -> bool:
        body = self.lang.body(shape)
        return self._admits_null(body.item) if isinstance(body, s.Alias) else s.admits_null(shape)

    def arguments(self, route: h.Route, method: h.Method) -> Iterator[Argument]:
        yield from (each.argument for each in self.parameters(route))
        if body := self.body_argument(route, method):
            yield body
        for name, file in self.files(route, method).items():
            is_due = file.required and (route.needs_body or bool(method.payload))
            doc = f"The part {quoted(file.name)}." if name != file.name else ""
            if file.style == "files":
                many = self.library("collections.abc", "Sequence")
                given, received = f"{many}[api.File | bytes]", f"{many}[api.File]"
                yield Argument(name, given, "" if is_due else "()", received, doc)
            elif is_due:
                yield Argument(name, "api.File | bytes", "", "api.File", doc)
            else:
                yield Argument(name, "api.File | bytes | None", "None", "api.File | None", doc)

"""The parameters of an operation's methods, and how they go into a message and come out of one."""

from collections.abc import Iterator
from dataclasses import dataclass

from samewise.code.nodes import Expr
from samewise.code.text import Lines, verbatim
from samewise.code.types import OptionalType
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.lower.http.arguments import Group, groups_of
from samewise.targets.java.http.names import variable
from samewise.targets.java.http.scope import Scope
from samewise.targets.java.language import boxed_type
from samewise.targets.java.printer import as_prose, paragraphs

_GROUPS = {"query": "the query", "header": "the headers", "cookie": "the cookies"}


@dataclass(frozen=True, slots=True)
class Argument:
    """A parameter of a client's method, and the same of a server's."""

    name: str
    sent: str
    """Its type in a client."""
    received: str
    """Its type in a server."""
    taken: str
    """How a server gets it from `params` or `call`."""
    doc: Lines
    left_out: str = ""
    """What a client passes to leave it out; empty if it is required."""


class Signature:
    """One method of an operation."""

    def __init__(self, scope: Scope, route: h.Route, method: h.Method) -> None:
        self._scope, self._lang = scope, scope.lang
        self._route, self._index = route, method.payload
        self._space = scope.names.variables()
        self._settings: list[str] = []
        self._steps: list[str] = []
        groups = groups_of(self._lang.contract, route)
        fixed = (group.field.key for group in groups if group.field.key != "path")
        self._space.taken |= {*fixed, *(["body"] if method.payload is not None else [])}
        self.arguments = [each for group in groups for each in self._group(group)]
        if method.payload is not None:
            self.arguments += self._body(route.payloads[method.payload])

    @property
    def params_type(self) -> str:
        """The model of the parameters; empty if there are none."""
        entry = self._route.params_entry
        return self._scope.entry_type(entry) if entry else ""

    @property
    def params(self) -> str:
        """The expression that builds that model from the arguments."""
        assert self._route.params_entry
        shape = self._lang.contract.by_name[self._route.params_entry].shape
        return self._built(shape, "".join(self._settings))

    @property
    def message(self) -> str:
        """The expression that makes the call's message of `params` and the arguments."""
        start = "WireMessage.call(params)" if self._route.params_entry else "WireMessage.EMPTY"
        return start + "".join(self._steps)

    def _built(self, shape: s.Shape, settings: str) -> str:
        own = self._scope.type(self._lang.type(shape))
        if isinstance(body := self._lang.body(shape), s.Alias):
            return f"new {own}({self._built(body.item, settings)})"
        return f"{own}.builder(){settings}.build()"

    def _unwrapped(self, value: str, shape: s.Shape) -> str:
        body = self._lang.body(shape)
        return (
            self._unwrapped(f"{value}.value()", body.item) if isinstance(body, s.Alias) else value
        )

    def _group(self, group: Group) -> Iterator[Argument]:
        assert self._route.params_entry
        lang, field, key = self._lang, group.field, group.field.key
        name = lang.names.fields(group.holder)[key]
        params = self._unwrapped("params", lang.contract.by_name[self._route.params_entry].shape)
        held, taken = lang.field_type(group.holder, field), f"{params}.{name}()"
        is_whole = key == "query" and not self._route.query_rest and group.type is None
        if not field.required and not is_whole and isinstance(held, OptionalType):
            held, taken = held.item, f"{taken}.orElseThrow()"
        if key != "path" or group.type is None:
            self._settings.append(f".{name}({key})")
            absent = "Maybe.absent()" if lang.holding(group.holder, field) == "maybe" else "null"
            sent, doc = self._setter_type(group.holder, field), [_GROUPS.get(key, "the path")]
            yield Argument(
                key, sent, self._scope.type(held), taken, doc, absent * (not field.required)
            )
            return
        settings = ""
        for member in group.fields:
            component = lang.names.fields(group.type)[member.key]
            own = variable(self._space, component)
            settings += f".{component}({own})"
            yield Argument(
                own,
                self._setter_type(group.type, member),
                self._scope.type(lang.field_type(group.type, member)),
                f"{self._unwrapped(taken, field.shape)}.{component}()",
                paragraphs(member.doc.text, 64)
                or [f'the path\'s "{as_prose(verbatim(member.key))}"'],
            )
        self._settings.append(f".{name}({self._built(field.shape, settings)})")

    def _setter_type(self, owner: s.TypeId, field: s.Field) -> str:
        type_: Expr = self._lang.field_type(owner, field)
        return self._scope.type(
            boxed_type(type_.item) if isinstance(type_, OptionalType) else type_
        )

    def _body(self, payload: h.Payload) -> Iterator[Argument]:
        scope, index, is_needed = self._scope, self._index, self._route.needs_body
        # A request with no body goes to the first method.
        is_sure = is_needed or index != 0
        if payload.entry or payload.kind == "bytes":
            self._steps.append(f".withBody({index}, body)")
            own = scope.payload_type(payload, is_reply=False, is_boxed=not is_sure)
            doc = [f"the body, which is {as_prose(payload.media[0].accepts)}"]
            if is_sure:
                yield Argument("body", own, own, "call.body()", doc)
            else:
                optional = f"{scope.library('Optional')}<{own}>"
                yield Argument("body", own, optional, "call.optionalBody()", doc, "null")
        elif is_sure:
            self._steps.append(f".withPayload({index})")
        for field in payload.files:
            yield self._file(field, is_sure and field.required)

    def _file(self, field: h.Field, is_required: bool) -> Argument:
        scope, name = self._scope, variable(self._space, field.name)
        key, own = scope.literal(field.name), "BinaryContent"
        left_out, said = "" if is_required else "null", as_prose(verbatim(field.name))
        if field.style == "files":
            self._steps.append(f".withFiles({self._index}, {key}, {name})")
            own = f"{scope.library('List')}<{own}>"
            return Argument(name, own, own, f"call.files({key})", [f'the files "{said}"'], left_out)
        self._steps.append(f".withFile({self._index}, {key}, {name})")
        received = own if is_required else f"{scope.library('Optional')}<{own}>"
        taken = f"call.{'file' if is_required else 'optionalFile'}({key})"
        return Argument(name, own, received, taken, [f'the file "{said}"'], left_out)

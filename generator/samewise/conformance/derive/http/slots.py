"""The place of one field in a call and in a message, so that either can be changed there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from samewise.conformance.derive.http.collector import Draft
from samewise.conformance.derive.http.values import Sites
from samewise.oracle.http.fields import Field, decode_or_none
from samewise.oracle.http.messages import Message, Request, lines_of
from samewise.oracle.http.multipart import Part, read_parts, write_parts
from samewise.oracle.http.pairs import Namespace
from samewise.oracle.http.scalars import as_bytes, as_text
from samewise.support.json import Json


@dataclass(frozen=True, slots=True)
class Slot:
    """A parameter, a response's header, or a member of a form."""

    group: str
    """The member of the call that holds it."""
    field: Field
    sites: Sites

    @property
    def label(self) -> str:
        return f"{self.group} {self.field.name}"

    def is_in(self, draft: Draft) -> bool:
        return isinstance(group := draft.call.get(self.group), dict) and self.field.name in group

    def holding(self, draft: Draft, *value: Json) -> Draft:
        """The call with this value here, or with none."""
        group, name = draft.call.get(self.group), self.field.name
        members = {k: v for k, v in group.items() if k != name} if isinstance(group, dict) else {}
        members |= ((name, each) for each in value)
        is_kept = members or self.group == "body"
        return draft.having(**{self.group: members}) if is_kept else draft.without(self.group)

    def spelled(self, draft: Draft, message: Message, texts: Sequence[str]) -> Message | None:
        """The message with a pair, line or part here for each of the texts, as they are."""
        field = self.field
        match field.location:
            case "header":
                others = [each for each in message.headers if each[0] != field.name.lower()]
                return replace(message, headers=(*((field.name, x) for x in texts), *others))
            case "cookie":
                pairs = self._pairs("".join(lines_of(message.headers, "cookie")), "; ", texts)
                others = [each for each in message.headers if each[0] != "cookie"]
                return replace(message, headers=(*others, *[("cookie", pairs)] * bool(pairs)))
            case "form" if self.group == "body":
                return replace(
                    message, body=as_bytes(self._pairs(as_text(message.body), "&", texts))
                )
            case "multipart":
                kept = [part for part in parts_of(message) if not self._owns(part.name)]
                return with_parts(message, [*kept, *(Part(field.name, as_bytes(x)) for x in texts)])
        assert isinstance(message, Request)
        path, _, query = message.target.partition("?")
        if field.location != "path":
            query = self._pairs(query, "&", texts)
        elif field.layout == "matrix" or len(texts) == 1:
            template = draft.endpoint.template
            own = self._pairs("", ";", texts) if field.layout == "matrix" else texts[0]
            path = template.filled((template.match(path) or {}) | {field.name: own})
        else:
            return None
        return replace(message, target=path + f"?{query}" * bool(query))

    def _owns(self, name: str | None) -> bool:
        """A pair that an open object might take may also be another field's, and so stays."""
        field = self.field
        is_member = field.is_spread and name in field.types.members
        is_step = field.layout == "deep" and name and Namespace([field]).owner(name)
        return name == field.name or is_member or bool(is_step)

    def _pairs(self, written: str, separator: str, texts: Sequence[str]) -> str:
        pieces = filter(None, written.split(separator))
        kept = [piece for piece in pieces if not self._owns(decode_or_none(piece.split("=")[0]))]
        name = self.field.escape_name(self.field.name)
        return separator.join([*kept, *(f"{name}={word}" for word in texts)])


def parts_of(message: Message) -> list[Part]:
    return read_parts(lines_of(message.headers, "content-type")[0], message.body)


def with_parts(message: Message, parts: Sequence[Part]) -> Message:
    boundary, body = write_parts(parts)
    return with_content(message, f"multipart/form-data; boundary={boundary}", body)


def with_content(message: Message, content_type: str | None, body: bytes | None = None) -> Message:
    """The message with this content type, or with none, and perhaps with another body."""
    others = [header for header in message.headers if header[0] != "content-type"]
    headers = (*others, *(() if content_type is None else [("content-type", content_type)]))
    return replace(message, headers=headers, body=message.body if body is None else body)

"""Reduces OpenAPI's styles and encodings to the few ways in which a runtime writes a field."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from samewise.ir import http as h
from samewise.ir.checks import Kind
from samewise.ir.media_types import OCTETS, MediaType
from samewise.ir.operations import Encoding, FileMember, Media, Parameter, Serialization
from samewise.lower.http.media import pattern_of, written_type
from samewise.lower.http.outlines import DEEPEST, Outliner, Schemas
from samewise.schema.nodes import Place

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_RESERVED = {"query": "%:/?@!$'()*,;=[]", "path": "%:@!$&'()*+,;=", "cookie": "%:/?@!$&'()*+,=[]#"}
"""What `allowReserved` leaves alone in each place: all that can neither end nor split a value."""
_EXPLODED = Serialization("form", explode=True)
_CONTAINERS = Kind.OBJECT | Kind.ARRAY


class Fields:
    """Makes the fields of one contract."""

    def __init__(self, outliner: Outliner, warnings: list[str]) -> None:
        self._outliner, self._warnings = outliner, warnings

    def parameters(
        self, parameters: Iterable[Parameter], group: Schemas, reserved: Sequence[str] = ()
    ) -> tuple[h.Field, ...]:
        """The fields of one group. The `reserved` names belong to none of them."""
        values = self._outliner.members(group)
        return _with_owners([self.parameter(p, values[p.name]) for p in parameters], reserved)

    def parameter(self, parameter: Parameter, value: Schemas) -> h.Field:
        way, group, name = parameter.written_as, parameter.group, parameter.name
        if not isinstance(way, Media):
            field = self._styled(name, way, group, value, parameter.place)
        elif way.parsed.is_json:
            field = h.Field(name, "json", is_raw=group == "header")
        else:
            field = self._styled(name, Serialization("", False), group, value, parameter.place)
            field = replace(field, outline=self._outliner.outline(value, 0))
        if parameter.required and not _carries_any(field.outline):
            cause = (
                f"the style of {name} cannot carry what its schema asks for, so no call is valid"
            )
            fix = "give it JSON `content`, or in a query `style: deepObject`"
            self._warnings.append(str(parameter.place.error(cause, fix)))
        if group == "header" and name.lower() == "set-cookie":
            field = replace(field, style="lines")
        is_unread = group == "header" and name.lower() in ("accept", "content-type")
        return replace(
            field, required=parameter.required, is_unread=is_unread and not parameter.required
        )

    def _styled(
        self, name: str, way: Serialization, group: str, value: Schemas, at: Place
    ) -> h.Field:
        has_pairs = group not in ("path", "header")
        style: h.Style = "form" if has_pairs else "simple"
        if (way.style, group) == ("matrix", "path"):
            style = "matrix"
        elif way.style == "deepObject" and has_pairs:
            style = "deep"
        delimiters = _delimiters(way, group)
        depth = DEEPEST if style == "deep" else len(delimiters)
        outline = self._outliner.outline(value, depth, nests_objects=style == "deep")
        if self._outliner.is_cut:
            cause = (
                f"{name} holds so many types that its deepest members cannot be sent or received"
            )
            self._warnings.append(
                str(at.error(cause, "give it JSON `content` in place of a style"))
            )
        is_container = bool(outline.items or outline.rest)
        is_raw = group in ("header", "part") or (way.style, group) == ("cookie", "cookie")
        keeps = _RESERVED.get(group, "") if way.allow_reserved and not is_raw else ""
        if is_container or style == "matrix":
            keeps = "".join(each for each in keeps if each not in ",;=")
        explode = way.explode and is_container and style != "deep"
        return h.Field(
            name,
            style,
            outline,
            explode=explode,
            delimiters=delimiters if is_container else ",",
            is_raw=is_raw,
            keeps=keeps,
            allow_empty=way.allow_empty and has_pairs and not outline.string,
            is_open=explode and outline.rest is not None and self._outliner.is_open(value),
        )

    def form(
        self,
        media: Media,
        value: Schemas,
        files: Iterable[FileMember] = (),
        reserved: Sequence[str] = (),
    ) -> tuple[tuple[h.Field, ...], h.Field]:
        """The members of a form or a multipart body, and how its undeclared ones are written."""
        outliner, encodings = self._outliner, dict(media.parts.by_name)
        required, by_name = outliner.required(value), {file.name: file for file in files}
        group, fields = "part" if media.parsed.is_multipart else "query", []
        for name, member in outliner.members(value).items():
            encoding = encodings.get(name) or Encoding(media.schema)
            if name in by_name:
                field = _file(by_name[name], encoding, outliner.is_limited(member))
            else:
                field = self._member(name, member, encoding, group)
            fields.append(replace(field, required=name in required))
        others = outliner.rest(value)
        rest = self._member("", others, Encoding(media.schema), group)
        if rest.outline == h.TEXT and rest.style == "form" and not outliner.is_typed(others):
            rest = replace(rest, outline=h.Outline(string=True, items=h.TEXT), explode=True)
        return _with_owners(fields, reserved), replace(rest, foreign=tuple(reserved))

    def _member(self, name: str, value: Schemas, encoding: Encoding, group: str) -> h.Field:
        outliner, is_part = self._outliner, group == "part"
        if encoding.serialization:
            return self._styled(name, encoding.serialization, group, value, encoding.place)
        kinds = outliner.kinds(value) & ~Kind.NULL
        items = outliner.items(value) if Kind.ARRAY in kinds else []
        is_nested = Kind.OBJECT in kinds or any(outliner.kinds(x) & _CONTAINERS for x in items)
        stated = [each for each in encoding.content_types if "*" not in each.essence]
        json = next((each for each in stated if each.is_json), None)
        if json or is_nested:
            content_type = str(json or "application/json") if is_part else ""
            style: h.Style = "json-items" if kinds == Kind.ARRAY else "json"
            return h.Field(name, style, is_raw=is_part, content_type=content_type)
        field = self._styled(name, _EXPLODED, group, value, encoding.place)
        return replace(field, content_type=written_type(stated[0]) if stated and is_part else "")


def _carries_any(outline: h.Outline) -> bool:
    """Whether some value has a scalar where the outline can hold one."""
    inner = [outline.items, *outline.prefix, outline.rest, *(m.outline for m in outline.members)]
    return outline.is_scalar or any(map(_carries_any, filter(None, inner)))


def _delimiters(way: Serialization, group: str) -> str:
    """A delimiter for each level of arrays, as far in as no level repeats an outer one's."""
    is_dotted = (way.style, group) == ("label", "path") and way.explode
    is_repeated = way.explode and group not in ("path", "header")
    found = "." if is_dotted else "," if is_repeated else _DELIMITERS.get(way.style, ",")
    for delimiter in (_DELIMITERS.get(style, ",") for style in way.nested):
        if delimiter in found[is_repeated:]:
            break
        found += delimiter
    return found


def _file(file: FileMember, encoding: Encoding, is_judged: bool) -> h.Field:
    stated = encoding.content_types or (MediaType(OCTETS),)
    own, ranges = file.media_type, encoding.content_types or (MediaType("*/*"),)
    fitting = [own] if own and any(each.covers(own) for each in ranges) else []
    usual = min([*encoding.content_types, *fitting, *stated], key=lambda each: "*" in each.essence)
    is_free = any(each.essence == "*/*" for each in stated) or {*stated} == {MediaType(OCTETS)}
    return h.Field(
        file.name,
        "files" if file.is_list else "file",
        is_raw=True,
        content_type=written_type(usual),
        accepts=() if is_free else tuple(map(pattern_of, stated)),
        is_judged=is_judged,
    )


def _with_owners(fields: Sequence[h.Field], reserved: Sequence[str]) -> tuple[h.Field, ...]:
    """Gives each name to one field, by telling each exploded object which names are not its own."""
    owners: dict[str, h.Field | None] = dict.fromkeys(reserved)
    owners |= {field.name: field for field in fields}
    spread = [f for f in fields if f.style == "form" and f.explode and f.outline.rest]
    for field in spread:
        for member in field.outline.members:
            owners.setdefault(member.key, field)
    first_open = next((field for field in spread if field.is_open), None)

    def settled(field: h.Field) -> h.Field:
        is_open, own = field is first_open, {member.key for member in field.outline.members}
        taken = (name for name, owner in owners.items() if owner is not field)
        foreign = tuple(name for name in taken if is_open or name in own)
        return replace(field, is_open=is_open, foreign=foreign)

    return tuple(settled(field) if field in spread else field for field in fields)

"""Writes and reads an object member by member: a form, a multipart body or a `querystring`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from samewise.ir.media_types import OCTETS, MediaType
from samewise.ir.operations import FileMember, Media
from samewise.oracle.fields import Undetermined
from samewise.oracle.http.fields import Field, Location, decode
from samewise.oracle.http.messages import Fault, Faults
from samewise.oracle.http.multipart import Part
from samewise.oracle.http.pairs import Namespace, split_pairs
from samewise.oracle.http.scalars import as_bytes, as_text, bytes_of
from samewise.oracle.http.styles import Pair, is_left_out
from samewise.oracle.http.types import Types
from samewise.oracle.patterns import is_found
from samewise.support.json import Json, join_pointer


class Form:
    """The members of one object, each with its encoding. Faults' paths start at the object."""

    def __init__(
        self,
        types: Types,
        media: Media,
        files: Iterable[FileMember] = (),
        api_keys: Collection[str] = (),
    ) -> None:
        self._types, self._api_keys = types, api_keys
        self._location: Location = "multipart" if media.parsed.is_multipart else "form"
        self._encodings = dict(media.parts.by_name)
        self.files = {file.name: file for file in files}
        self.fields = {name: self._declared(name) for name in types.members}
        self._names = Namespace([*self.fields.values()], api_keys)

    def _declared(self, name: str) -> Field:
        encoding, required = self._encodings.get(name), name in self._types.required
        field = Field.of_member(name, self._location, self._types.at(name), encoding, required)
        if name not in self.files:
            return field
        return replace(
            field, layout="text", content_types=encoding.content_types if encoding else ()
        )

    def _undeclared(self, name: str) -> Field:
        types = self._types.at(name)
        patterns = (each for listed in self._types.stated("patternProperties") for each in listed)
        if types.kinds != {"string"} and any(is_found(pattern, name) for pattern in patterns):
            raise Undetermined("whether patternProperties types a member of a form is left open")
        return Field.of_member(name, self._location, types.or_repeated(), None, False)

    def write(self, value: Json) -> str:
        """The value as `application/x-www-form-urlencoded`."""
        pairs = self._written(value)
        return "&".join(f"{field.escape_name(name)}={word}" for field, (name, word) in pairs)

    def write_parts(self, value: Json) -> list[Part]:
        return [self._part(field, name, word) for field, (name, word) in self._written(value)]

    def _written(self, value: Json) -> list[tuple[Field, Pair]]:
        if not isinstance(value, dict):
            raise Undetermined("how a form that is no object is refused is left open")
        faults, found = Faults(), list[tuple[Field, Pair]]()
        for name in self._types.in_order(value):
            field = self.fields.get(name) or self._undeclared(name)
            if name not in self.fields and (self._names.owner(name) or name in self._api_keys):
                raise Undetermined("whether a member is sent under another's name is left open")
            write = self._file_pairs if name in self.files else self._names.write
            for pairs in faults.attempt(join_pointer("", name), partial(write, field, value[name])):
                found += ((field, pair) for pair in pairs)
        faults.raise_any()
        return found

    def _file_pairs(self, field: Field, value: Json) -> list[Pair]:
        is_list = self.files[field.name].is_list
        if is_list and value == [] and is_left_out(field, value):
            return []
        if is_list and isinstance(value, list) and all(isinstance(item, str) for item in value):
            return [(field.name, as_text(bytes_of(item))) for item in value]
        if is_list or value is None:
            raise Undetermined("how a file that is no string is refused is left open")
        return [(field.name, as_text(bytes_of(value)))]

    def _part(self, field: Field, name: str, word: str) -> Part:
        stated = [str(each) for each in field.content_types if "*" not in each.essence]
        if name not in self.files:
            stated += ["application/json"] * field.layout.startswith("json")
            return Part(name, as_bytes(word), None, next(iter(stated), None))
        own = self.files[name].media_type
        listed = [*field.content_types, *filter(None, [own]), MediaType(OCTETS)]
        first = listed[0]
        if "*" in first.essence and any("*" not in each.essence for each in listed[:-1]):
            raise Undetermined("whether a file's type comes from a range or not is left open")
        content_type = OCTETS if first.covers(listed[-1]) else str(first).replace("*", "unknown")
        return Part(name, as_bytes(word), name, content_type)

    def read(self, written: str) -> dict[str, Json]:
        """The value of a text that is `application/x-www-form-urlencoded`."""
        pairs = [(decode(name, plus_is_space=True), word) for name, word in split_pairs(written)]
        return self._read([pair for pair in pairs if self._is_kept(pair[0])], {})

    def _is_kept(self, name: str) -> bool:
        return name in self.fields or name not in self._api_keys

    def read_parts(self, parts: Sequence[Part]) -> dict[str, Json]:
        pairs, files = [], dict[str, list[Part]]()
        for part in parts:
            if part.name in self.files:
                files.setdefault(part.name, []).append(part)
            elif part.filename is None or self._names.owner(part.name):
                pairs.append((part.name, as_text(part.content)))
        return self._read(pairs, files)

    def _read(self, pairs: Sequence[Pair], files: dict[str, list[Part]]) -> dict[str, Json]:
        shares, rest = self._names.shares(pairs)
        for pair in rest:
            shares.setdefault(pair[0], []).append(pair)
        faults, found = Faults(), dict[str, Json]()
        for name, own in shares.items():
            read = partial(self._names.read, self.fields.get(name) or self._undeclared(name), own)
            for values in faults.attempt(join_pointer("", name), read):
                found |= ((name, value) for value in values)
        for name, parts in files.items():
            contents = faults.attempt(join_pointer("", name), partial(self._file, name, parts))
            found |= ((name, content) for content in contents)
        faults.raise_any()
        return found

    def _file(self, name: str, parts: Sequence[Part]) -> Json:
        is_list = self.files[name].is_list
        if len(parts) > 1 and not is_list:
            raise Fault.of("type")
        for part in parts:
            if part.content_type and not _allows(self.fields[name], part.content_type):
                raise Fault.of("contentType")
        contents: list[Json] = [part.content.decode("latin-1") for part in parts]
        return contents if is_list else contents[0]


def _allows(field: Field, content_type: str) -> bool:
    """Whether a file of this member may state that type."""
    given = MediaType(MediaType.parse(content_type).essence)
    listed = {each.essence for each in field.content_types}
    if listed <= {OCTETS} or any(MediaType(essence).covers(given) for essence in listed):
        return True
    if OCTETS in listed:
        raise Undetermined("whether octet-stream beside other types allows any file is left open")
    return False

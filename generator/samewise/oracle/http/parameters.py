"""Writes and reads each group of parameters. Faults' paths start at the group."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from samewise.oracle.fields import Undetermined
from samewise.oracle.http import styles
from samewise.oracle.http.fields import Field, decode, decode_or_none
from samewise.oracle.http.messages import Fault, Faults, Headers, lines_of
from samewise.oracle.http.pairs import Namespace, split_pairs
from samewise.oracle.http.styles import Pair
from samewise.support.json import Json, join_pointer

_T = TypeVar("_T")
_SET_COOKIE = "set-cookie"


def _each(fields: Sequence[Field], work: Callable[[Field], list[_T]]) -> list[tuple[Field, _T]]:
    """All that the work gives for each field. The faults of all the fields are raised together."""
    faults = Faults()
    tried = ((f, faults.attempt(join_pointer("", f.name), partial(work, f))) for f in fields)
    found = [(field, each) for field, results in tried for result in results for each in result]
    faults.raise_any()
    return found


def _given(fields: Sequence[Field], values: Mapping[str, Json]) -> list[Field]:
    return [field for field in fields if field.name in values]


def _by_name(found: Sequence[tuple[Field, _T]]) -> dict[str, _T]:
    return {field.name: value for field, value in found}


def write_path(fields: Sequence[Field], values: Mapping[str, Json]) -> dict[str, str]:
    """Each variable's text, without the dot or semicolon that its style starts with."""

    def write(field: Field) -> list[str]:
        value = values[field.name]
        if field.layout != "matrix":
            return [] if styles.is_left_out(field, value) else [styles.write_text(field, value)]
        pairs = Namespace([field]).write(field, value)
        return [";".join(field.escape_name(k) + f"={word}" * bool(word) for k, word in pairs)]

    return _by_name(_each(fields, write))


def read_path(fields: Sequence[Field], texts: Mapping[str, str]) -> dict[str, Json]:
    def read(field: Field) -> list[Json]:
        if field.layout != "matrix":
            return [styles.read_text(field, texts[field.name])]
        if "" in texts[field.name].split(";"):
            raise Undetermined("whether a matrix may have an empty pair is left open")
        names = Namespace([field])
        pairs = [(decode(name), word) for name, word in split_pairs(texts[field.name], ";")]
        if names.shares(pairs)[1]:
            raise Fault.of("style")
        return names.read(field, pairs)

    return _by_name(_each(fields, read))


def write_pairs(names: Namespace, values: Mapping[str, Json]) -> list[str]:
    """Each `name=text` of a query, or of the cookies."""
    fields = _given([*names.fields.values()], values)
    pairs = _each(fields, lambda field: names.write(field, values[field.name]))
    return [f"{field.escape_name(name)}={word}" for field, (name, word) in pairs]


def read_query(names: Namespace, query: str, fixed: Collection[str]) -> dict[str, Json]:
    """`fixed` are the names in the query that the operation's path has."""
    pairs = [(decode_or_none(name, plus_is_space=True), word) for name, word in split_pairs(query)]
    if any(names.owner(name) for name in fixed):
        raise Undetermined("whether a parameter takes a pair of its operation's path is left open")
    return _read_pairs(names, pairs)


def read_cookies(names: Namespace, headers: Headers) -> dict[str, Json]:
    return _read_pairs(names, [*_cookies(names, headers)])


def _cookies(names: Namespace, headers: Headers) -> Iterator[tuple[str | None, str]]:
    pieces = (piece for line in lines_of(headers, "cookie") for piece in line.split(";"))
    for piece in filter(str.strip, pieces):
        written, equals, word = piece.strip(" \t").partition("=")
        owner = names.owner(written.strip())
        if owner and (not equals or (written, word) != (written.strip(), word.strip())):
            raise Undetermined("a cookie with no `=`, or with white space at it, is left open")
        yield written if owner and owner.is_raw else decode_or_none(written), word


def _read_pairs(names: Namespace, pairs: Sequence[tuple[str | None, str]]) -> dict[str, Json]:
    """A name that could not be decoded is None."""
    named: list[Pair] = [(name, word) for name, word in pairs if name is not None]
    if len(named) < len(pairs) and names.has_open_object:
        raise Undetermined("whose a name that cannot be decoded is is left open")
    shares, _ = names.shares(named)
    fields = [field for field in names.fields.values() if field.name in shares]
    return _by_name(_each(fields, lambda field: names.read(field, shares[field.name])))


def write_headers(fields: Sequence[Field], values: Mapping[str, Json]) -> Headers:
    def write(field: Field) -> list[str]:
        value = values[field.name]
        if styles.is_left_out(field, value):
            return []
        if _has_a_line_for_each_item(field) and isinstance(value, list):
            types = field.types
            return [styles.write_item(field, x, types.at(n), (), 0) for n, x in enumerate(value)]
        if (line := styles.write_text(field, value)) != line.strip(" \t"):
            raise Fault.of("style")
        return [line]

    return tuple((field.name.lower(), line) for field, line in _each(_given(fields, values), write))


def read_headers(fields: Sequence[Field], headers: Headers) -> dict[str, Json]:
    def read(field: Field) -> list[Json]:
        lines, types = lines_of(headers, field.name), field.types
        if not lines:
            return []
        if _has_a_line_for_each_item(field) and (len(lines) > 1 or not types.allows_scalar):
            return [[styles.read_item(field, x, types.at(n), ()) for n, x in enumerate(lines)]]
        if field.name.lower() == _SET_COOKIE:
            lines = lines[:1]
        if len(lines) > 1 and not (field.layout == "simple" and types.allows_container):
            raise Fault.of("type")
        return [styles.read_text(field, ",".join(lines))]

    return _by_name(_each(fields, read))


def _has_a_line_for_each_item(field: Field) -> bool:
    is_list = field.layout == "simple" and field.types.allows_array
    return is_list and field.name.lower() == _SET_COOKIE

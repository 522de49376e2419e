"""Finds the member by which a union tells each of its variants."""

from collections.abc import Mapping
from dataclasses import dataclass

from samewise.ir import shapes as s


@dataclass(frozen=True, slots=True)
class Tag:
    """A required member, and the values by which unions know a variant."""

    field: s.Field
    values: tuple[str, ...]


def tags_of(types: Mapping[s.TypeId, s.Definition], union: s.Union) -> dict[s.TypeId, Tag]:
    """The tag of each record that the union takes by no other sign."""
    claims: dict[s.Shape, list[tuple[str, tuple[str, ...]]]] = {}
    for arm in union.arms:
        claims.setdefault(arm.shape, []).append(arm.tag or ("", ()))
    found: dict[s.TypeId, Tag] = {}
    for variant, own in claims.items():
        body, key = s.body_of(types, variant), own[0][0]
        is_tagged = all(listed and other == key for other, listed in own)
        if is_tagged and isinstance(variant, s.Named) and isinstance(body, s.Record):
            values = tuple(dict.fromkeys(value for _, listed in own for value in listed))
            if field := next((f for f in body.fields if f.key == key and f.required), None):
                found[variant.id] = Tag(field, values)
    return found


def lax_tags(types: Mapping[s.TypeId, s.Definition]) -> dict[s.TypeId, Tag]:
    """The tags that a record's own schema does not fix, as that of a discriminator's child."""
    found: dict[s.TypeId, Tag] = {}
    for union in (each.body for each in types.values() if isinstance(each.body, s.Union)):
        for variant, tag in tags_of(types, union).items():
            shape, earlier = tag.field.shape, found.get(variant, tag)
            body = s.body_of(types, shape)
            listed = {value.json for value, _ in body.values} if isinstance(body, s.Enum) else set()
            is_lax = shape == s.STRING or s.is_open_enum(body) or listed - {*tag.values}
            if is_lax and not tag.field.is_unknown_tag and earlier.field.key == tag.field.key:
                found[variant] = Tag(tag.field, (*dict.fromkeys(earlier.values + tag.values),))
    return found

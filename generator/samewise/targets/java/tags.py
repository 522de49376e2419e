"""Writes the checks that keep a union's variant from being built with the tag of another."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence

from samewise.code.declarations import StructDeclaration
from samewise.ir import shapes as s
from samewise.targets.java.language import Java
from samewise.targets.java.printer import JavaPrinter

_PLAIN = ("string", "boolean", "integer", "int64")
"""The scalars whose constants can be compared as they are written."""


class VariantTags:
    """What the constructors and builders of one package's variants do about their tags."""

    def __init__(self, lang: Java) -> None:
        self.lang = lang
        self._keys: dict[s.Shape, set[str]] = {}
        """For each variant, the keys that a tag or another variant has too."""
        self._known: dict[tuple[s.Shape, str], set[str]] = {}
        """For an Unknown variant, the tags of the others."""
        for definition in lang.types.values():
            if isinstance(definition.body, s.Union):
                self._add(definition.body)

    def _add(self, union: s.Union) -> None:
        fields = {variant: _fields(self.lang.types, variant) for variant in union.variants}
        tags = [arm.tag for arm in union.arms if arm.tag]
        counts = Counter(field.key for own in fields.values() for field in own)
        counts.update(key for key, _ in tags)
        for variant, own in fields.items():
            self._keys.setdefault(variant, set()).update(f.key for f in own if counts[f.key] > 1)
            for field in (field for field in own if field.is_unknown_tag):
                known = {value for key, values in tags if key == field.key for value in values}
                self._known.setdefault((variant, field.key), known).intersection_update(known)

    def preset(self, owner: s.TypeId, field: s.Field, printer: JavaPrinter) -> str:
        """The one tag by which unions know a variant whose own schema admits others, if any."""
        tag, body = self.lang.lax_tags.get(owner), self.lang.body(field.shape)
        if tag is None or tag.field.key != field.key or len(tag.values) > 1:
            return ""
        if isinstance(body, s.Enum) and all(v.json != tag.values[0] for v, _ in body.values):
            return ""
        return printer.text(self.lang.constant(tag.values[0], field.shape))

    def build_check(self, struct: StructDeclaration, printer: JavaPrinter) -> dict[str, str] | None:
        """When a builder refuses a tag that the constructor must take, since the schema does."""
        if (tag := self.lang.lax_tags.get(struct.id)) is None:
            return None
        name = self.lang.names.fields(struct.id)[tag.field.key]
        value = f"built.{name}()" + ("" if tag.field.shape == s.STRING else ".value()")
        wanted = " or ".join(map(json.dumps, tag.values))[:100]
        message = self.lang.literal(f"the {name} of {struct.name} must be {wanted}")
        wrong = f"!{self._is_among(value, tag.values, printer)}"
        return {"condition": wrong, "message": printer.text(message)}

    def _is_among(self, value: str, tags: Sequence[str], printer: JavaPrinter) -> str:
        listed = ", ".join(printer.text(self.lang.literal(tag)) for tag in tags)
        if len(tags) == 1:
            return f"{value}.equals({listed})"
        return f"{printer.text(self.lang.helper('List'))}.of({listed}).contains({value})"

    def checks(
        self, struct: StructDeclaration, printer: JavaPrinter, *, is_wide: bool
    ) -> list[dict[str, str]]:
        """The conditions under which a constructor refuses a tag, each with its message."""
        found, variant = [], s.Named(struct.id)
        for field in struct.fields:
            member, held = field.member, f"{field.name}()" if is_wide else field.name
            value = held if member.required else f"{held}.get()"
            known = sorted(self._known.get((variant, member.key), ()))
            if isinstance(member.shape, s.Const) and member.key in self._keys.get(variant, ()):
                fixed = member.shape.value.json
                if member.shape.base.name not in _PLAIN:
                    continue
                text = printer.text(self.lang.constant(fixed, member.shape.base))
                wrong = (
                    f"!{value}.equals({text})" if isinstance(fixed, str) else f"{value} != {text}"
                )
                message = f"must be {json.dumps(fixed)[:100]}"
            elif member.shape == s.STRING and known:
                wrong = self._is_among(value, known, printer)
                message = "is that of a known variant"
            else:
                continue
            message = printer.text(
                self.lang.literal(f"the {field.name} of {struct.name} {message}")
            )
            condition = wrong if member.required else f"{held}.isPresent() && {wrong}"
            found.append({"condition": condition, "message": message})
        return found


def _fields(types: Mapping[s.TypeId, s.Definition], variant: s.Shape) -> tuple[s.Field, ...]:
    body = s.body_of(types, variant)
    return body.fields if isinstance(body, s.Record) else ()

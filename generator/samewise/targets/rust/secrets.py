"""Writes `Debug` for the types that hold a secret, which a derived one would print."""

from collections.abc import Callable

from samewise.code.declarations import StructDeclaration, TypeDeclaration
from samewise.code.nodes import Expr
from samewise.code.text import Lines
from samewise.ir import shapes as s
from samewise.targets.rust.language import Rust, quoted


def has_secrets(definition: s.Definition) -> bool:
    """Whether the type has to mask something itself. The types of its fields mask their own."""
    body = definition.body
    if definition.is_secret or not isinstance(body, s.Record | s.Tuple):
        return definition.is_secret
    if isinstance(body, s.Record) and body.extras and (body.has_secret_extras or body.withheld):
        return True
    return any(field.is_secret for field in body.fields)


def debug_body(
    declared: TypeDeclaration, name: str, lang: Rust, show: Callable[[Expr], str]
) -> Lines:
    """The statements of `fmt`, for a type that has secrets."""
    definition = lang.types[declared.id]
    mask = show(lang.helper("JsonSecret"))
    if definition.is_secret or not isinstance(declared, StructDeclaration):
        return [
            f"let mut shown = f.debug_tuple({quoted(name)});",
            f"shown.field(&{mask}).finish()",
        ]
    lines = [f"let mut shown = f.debug_struct({quoted(name)});"]
    for field in declared.fields:
        value = f"&{mask}" if field.member.is_secret else f"&self.{field.name}"
        lines.append(f"shown.field({quoted(field.name)}, {value});")
    if extras := declared.extras:
        body, value = definition.body, f"&self.{extras.name}"
        if isinstance(body, s.Record) and body.has_secret_extras:
            value = f"&{mask}"
        elif isinstance(body, s.Record):
            keys = [*(field.key for field in body.fields if field.is_secret), *body.withheld]
            lines.append(f"let others = {mask}::among({value}, &[{', '.join(map(quoted, keys))}]);")
            value = "&others"
        lines.append(f"shown.field({quoted(extras.name)}, {value});")
    return [*lines, "shown.finish()"]

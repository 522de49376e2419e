"""A contract's types as one would write them for Jackson or serde, which check next to nothing.

They keep and write undeclared members, as ours do. A record beside a fallback for other kinds is
that record, and any other union, a tuple or a very wide record is the library's own tree.
"""

from collections.abc import Iterator

from samewise.code.text import quoted
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.targets.rust.boxes import Boxes

_JAVA = {"boolean": "Boolean", "string": "String", "number": "Double", "integer": "Long"}
_RUST = {"boolean": "bool", "string": "String", "number": "f64", "integer": "i64"}
_WIDEST = 200
"""serde's derive for a wider record takes many minutes to optimise."""


def _plain(contract: Contract, shape: s.Shape) -> s.Shape:
    match s.body_of(contract.types, shape) or shape:
        case s.Alias(item) if s.Named not in map(type, s.leaves(item)):
            return item
        case s.Union() as union:
            typed = [v for v in union.variants if not isinstance(v, s.AnyValue)]
            return _plain(contract, typed[0]) if len(typed) == 1 else s.ANY
        case s.Const(base=base):
            return base
        case s.Enum(base) if base != s.STRING:
            return base
        case s.Alias() | s.Tuple():
            return s.ANY
        case s.Record(fields) if len(fields) > _WIDEST:
            return s.ANY
    return shape


def _declared(contract: Contract) -> Iterator[tuple[s.TypeId, s.Record | s.Enum]]:
    for type_id, definition in contract.types.items():
        is_own = _plain(contract, s.Named(type_id)) == s.Named(type_id)
        if isinstance(body := definition.body, s.Record | s.Enum) and is_own:
            yield type_id, body


def java(contract: Contract, name: str) -> str:
    """A class with the root type in `ROOT`."""

    def spelled(shape: s.Shape, depth: int = 0) -> str:
        match _plain(contract, shape) if depth < 8 else s.ANY:
            case s.Named(type_id):
                return f"T{type_id}"
            case s.ListOf(item):
                return f"java.util.List<{spelled(item, depth + 1)}>"
            case s.MapOf(item):
                return f"java.util.Map<String, {spelled(item, depth + 1)}>"
            case s.Nullable(item):
                return spelled(item, depth + 1)
            case s.Scalar(scalar):
                return _JAVA.get(scalar, "Object")
        return "Object"

    lines = ["import com.fasterxml.jackson.annotation.*;", f"public class {name} {{"]
    root = f"com.fasterxml.jackson.core.type.TypeReference<{spelled(contract.root.shape)}>"
    lines.append(f"public static final {root} ROOT = new {root}() {{}};")
    for type_id, body in _declared(contract):
        if isinstance(body, s.Enum):
            values = (
                f"@JsonProperty({quoted(str(v.json))}) V{n}" for n, (v, _) in enumerate(body.values)
            )
            lines.append(f"public enum T{type_id} {{ {', '.join(values)} }}")
            continue
        lines.append(f"public static class T{type_id} {{")
        for n, field in enumerate(body.fields):
            lines.append(f"@JsonProperty({quoted(field.key)}) public {spelled(field.shape)} f{n};")
        if body.extras:
            others = spelled(s.MapOf(body.extras))
            empty = "new java.util.LinkedHashMap<>()"
            lines.append(f"@JsonAnyGetter @JsonAnySetter public {others} others = {empty};")
        lines.append("}")
    return "\n".join([*lines, "}"])


def rust(contract: Contract) -> str:
    """A module with the type `Root`."""
    boxes = Boxes(contract.types)

    def spelled(shape: s.Shape, depth: int = 0) -> str:
        match _plain(contract, shape) if depth < 8 else s.ANY:
            case s.Named(type_id):
                return f"T{type_id}"
            case s.ListOf(item):
                return f"Vec<{spelled(item, depth + 1)}>"
            case s.MapOf(item):
                return f"std::collections::BTreeMap<String, {spelled(item, depth + 1)}>"
            case s.Nullable(item):
                inner = spelled(item, depth + 1)
                return f"Option<Box<{inner}>>" if boxes.of_nullable(item) else f"Option<{inner}>"
            case s.Scalar(scalar):
                return _RUST.get(scalar, "serde_json::Value")
        return "serde_json::Value"

    lines = [f"pub type Root = {spelled(contract.root.shape)};"]
    for type_id, body in _declared(contract):
        lines.append("#[derive(serde::Deserialize, serde::Serialize)]")
        if isinstance(body, s.Enum):
            values = (
                f"#[serde(rename = {quoted(str(v.json))})] V{n}"
                for n, (v, _) in enumerate(body.values)
            )
            lines.append(f"pub enum T{type_id} {{ {', '.join(values)} }}")
            continue
        lines.append(f"pub struct T{type_id} {{")
        for n, field in enumerate(body.fields):
            held = spelled(field.shape)
            held = f"Box<{held}>" if boxes.of_field(type_id, field.shape) else held
            skip = "" if field.required else ', skip_serializing_if = "Option::is_none"'
            held = held if field.required else f"Option<{held}>"
            lines.append(f"#[serde(rename = {quoted(field.key)}{skip})] f{n}: {held},")
        if body.extras:
            lines.append(f"#[serde(flatten)] others: {spelled(s.MapOf(body.extras))},")
        lines.append("}")
    return "\n".join(lines)

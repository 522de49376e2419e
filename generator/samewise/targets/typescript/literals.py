"""Schema text as TypeScript's literals, keys and comments."""

import json
import re

from samewise.code.text import Lines, prose, quoted
from samewise.ir.shapes import Doc
from samewise.support.json import SAFE_MAX, Json
from samewise.support.numbers import fits_double


def string(text: str) -> str:
    """A string literal, with the escapes that JavaScript has."""

    def astral(escape: re.Match[str]) -> str:
        return f"\\u{{{escape[1].lstrip('0')}}}" if escape[1] else escape[0]

    return re.sub(r"\\(?:U([0-9a-f]{8})|.)", astral, quoted(text))


def literal(value: Json) -> str:
    """Any JSON value as a literal. An integer beyond 2^53 is a bigint, and a float is a double."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        members = ", ".join(f"{literal_key(name)}: {literal(x)}" for name, x in value.items())
        return f"{{ {members} }}" if value else "{}"
    if isinstance(value, int) and abs(value) > SAFE_MAX:
        return f"{value}n"
    return string(value) if isinstance(value, str) else json.dumps(value)


def has_literal(value: Json) -> bool:
    """Whether `literal` gives every number in the value exactly."""
    if isinstance(value, list | dict):
        return all(map(has_literal, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, float) or fits_double(value)


def key(name: str) -> str:
    """A member's name in a type: bare if it is an identifier, and otherwise quoted."""
    return name if re.fullmatch(r"[A-Za-z_$][A-Za-z0-9_$]*", name) else string(name)


def literal_key(name: str) -> str:
    """A member's name in an object's literal, where a bare `__proto__` would set the prototype."""
    return '["__proto__"]' if name == "__proto__" else key(name)


def comment(doc: Doc) -> Lines:
    """A doc as a JSDoc comment; nothing if it is empty."""
    # A tag at the start of a line, such as @ts-nocheck, would speak to the compiler.
    lines = [
        re.sub(r"(?<!\w)@", r"\\@", text.replace("*/", "*\\/")) for text in prose(doc.text, 90)
    ]
    if doc.deprecated:
        lines.append("@deprecated")
    if len(lines) == 1:
        return [f"/** {lines[0]} */"]
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"] if lines else []

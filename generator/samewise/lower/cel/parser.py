"""Parses the subset of CEL that rules are written in, keeping each node's position."""

import functools
import re
from dataclasses import dataclass
from typing import Any

from samewise.support.identifiers import word_set

MAX_LENGTH = 10_000
MAX_DEPTH = 60

LITERALS = frozenset({"true", "false", "null", "in"})
RESERVED = LITERALS | word_set(
    "as break const continue else for function if import let loop namespace package return var void"
    " while __result__"
)
"""CEL lets none of these name a variable, and no literal name a member."""

_GRAMMAR = r"""
?expr: or | or QUESTION or ":" expr -> conditional
?or: and | or OR and -> binary
?and: relation | and AND relation -> binary
?relation: sum | relation (COMPARE | IN) sum -> binary
?sum: product | sum (PLUS | MINUS) product -> binary
?product: unary | product TIMES unary -> binary
?unary: member | (NOT | MINUS) unary -> prefix
?member: primary
    | member "." NAME -> select
    | member "." NAME "(" [expr ("," expr)*] ")" -> method
    | member BRACKET expr "]" -> index
?primary: NAME -> name
    | NAME "(" [expr ("," expr)*] ")" -> call
    | "(" expr ")"
    | BRACKET [expr ("," expr)* ","?] "]" -> list
    | DOUBLE -> double
    | INT -> int
    | STRING -> string

QUESTION: "?"
OR: "||"
AND: "&&"
IN: /in\b/
COMPARE: /[<>]=?|[=!]=/
PLUS: "+"
MINUS: "-"
TIMES: /[*%]|\/(?!\/)/
NOT: "!"
BRACKET: "["
NAME: /(?!in\b)[A-Za-z_][A-Za-z0-9_]*/
DOUBLE.2: /[0-9]*\.[0-9]+([eE][+-]?[0-9]+)?|[0-9]+[eE][+-]?[0-9]+/
INT: /0[xX][0-9a-fA-F]+|[0-9]+/
STRING.2: /[rR](?P<raw>"{3}|'{3})[\s\S]*?(?P=raw)|[rR]"[^"\r\n]*"|[rR]'[^'\r\n]*'/
    | /(?P<long>"{3}|'{3})(\\.|[^\\])*?(?P=long)|"(\\.|[^"\\\r\n])*"|'(\\.|[^'\\\r\n])*'/
%ignore /[ \t\r\n\f]+|\/\/[^\n]*/
"""
_ESCAPE = re.compile(
    r"\\(?:[xX]([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|([0-3][0-7]{2})|(.))"
)
_ENDS_IN_SIGN = re.compile(r"(?:^|[-+*/%(\[,?:<>=&|!])\s*-\Z")
_SIMPLE = dict(zip("abfnrtv\\?\"'`", "\a\b\f\n\r\t\v\\?\"'`", strict=True))


class RuleSourceError(Exception):
    """A fault in a rule, at an offset in its text."""

    def __init__(self, at: int, cause: str) -> None:
        super().__init__(cause)
        self.at, self.cause = at, cause

    def shown_in(self, source: str) -> str:
        """The cause, then the rule's line with a caret under the place."""
        start = source.rfind("\n", 0, self.at) + 1
        start = max(start, self.at - 200)
        line = source[start : self.at + 200].split("\n")[0].replace("\t", " ")
        return f"{self.cause}\n    {line}\n    {' ' * (self.at - start)}^"


@dataclass(frozen=True, slots=True)
class Syntax:
    """A node named for its grammar rule. `text` is its token: an operator, name or literal."""

    kind: str
    text: str
    at: int
    children: tuple["Syntax", ...]
    is_sign: bool = False
    """For a minus: whether it is the only one, with no bracket between it and its operand."""


@functools.cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="expr", parser="lalr", maybe_placeholders=False)


def parse(source: str) -> Syntax:
    from lark import Token, UnexpectedInput

    def convert(tree: Any, depth: int) -> Syntax:
        token: Any = next(child for child in tree.children if isinstance(child, Token))
        if depth > MAX_DEPTH:
            raise RuleSourceError(
                token.start_pos, f"nested deeper than {MAX_DEPTH}; split the rule"
            )
        inner = (convert(c, depth + 1) for c in tree.children if not isinstance(c, Token))
        before, after = source[: token.start_pos].rstrip(), source[token.end_pos :].lstrip()
        is_sign = tree.data == "prefix" and after[:1] != "(" and not _ENDS_IN_SIGN.search(before)
        return Syntax(str(tree.data), str(token), token.start_pos, tuple(inner), is_sign)

    if len(source) > MAX_LENGTH:
        raise RuleSourceError(0, f"longer than {MAX_LENGTH} characters; split the rule")
    try:
        return convert(_parser().parse(source), 1)
    except UnexpectedInput as error:
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise RuleSourceError(len(source.rstrip()), "the rule ends too soon") from None
        raise RuleSourceError(
            error.pos_in_stream or 0, "this is not in the subset of CEL"
        ) from None


def string_value(node: Syntax) -> str:
    def unescape(found: re.Match[str]) -> str:
        if found[5] in _SIMPLE:
            return _SIMPLE[found[5]]
        code = -1 if found[5] else int(found[found.lastindex or 0], 8 if found[4] else 16)
        if not 0 <= code <= 0x10FFFF or 0xD800 <= code <= 0xDFFF:
            raise RuleSourceError(node.at, f"{found[0]} is not an escape for a character")
        return chr(code)

    text = node.text.lstrip("rR")
    fence = 3 if len(text) >= 6 and text[0] == text[1] == text[2] else 1
    body = re.sub("\r\n?", "\n", text[fence:-fence])
    if node.text[0] in "rR" and (len(body) - len(body.rstrip("\\"))) % 2:
        raise RuleSourceError(
            node.at, "in CEL a raw string cannot end in a backslash; write '\\\\'"
        )
    return body if node.text[0] in "rR" else _ESCAPE.sub(unescape, body)

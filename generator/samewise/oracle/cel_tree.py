"""Groups a rule's tokens into expressions, so that each can be given a type and rewritten."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from samewise.oracle.cel_tokens import Token, tokens

_Kind = Literal[
    "number", "string", "name", "group", "list", "prefix", "binary", "conditional", "select",
    "index", "call", "method",
]  # fmt: skip
_LEVELS = (("||",), ("&&",), ("<", "<=", ">", ">=", "==", "!=", "in"), ("+", "-"), ("*", "/", "%"))


@dataclass(frozen=True, slots=True)
class Expression:
    """A stretch of a rule. `word` is its literal, name or operator."""

    kind: _Kind
    word: str
    start: int
    end: int
    parts: tuple["Expression", ...] = ()
    """Its operands, in the order written. A method's receiver is the first."""

    def spelled(self, rule: str, parts: Sequence[str]) -> str:
        """Its text in the rule, with these texts in place of its operands."""
        text, done = "", self.start
        for part, replacement in zip(self.parts, parts, strict=True):
            text, done = text + rule[done : part.start] + replacement, part.end
        return text + rule[done : self.end]


@functools.lru_cache(maxsize=4096)
def parse(rule: str) -> Expression | None:
    """The rule's tree, or None if it is outside the subset, which is the interpreter's to say."""
    reader = _Reader(tokens(rule))
    try:
        tree = reader.expression()
    except SyntaxError:
        return None
    return None if reader.ahead() else tree


class _Reader:
    def __init__(self, items: list[Token]) -> None:
        self._items, self._at = items, 0

    def ahead(self) -> str:
        return self._items[self._at].text if self._at < len(self._items) else ""

    def _take(self, wanted: str = "") -> Token:
        if not self.ahead() or wanted not in ("", self.ahead()):
            raise SyntaxError
        self._at += 1
        return self._items[self._at - 1]

    def _made(self, kind: _Kind, word: str, start: int, *parts: Expression) -> Expression:
        return Expression(kind, word, start, self._items[self._at - 1].end, parts)

    def expression(self) -> Expression:
        condition = self._binary(0)
        if self.ahead() != "?":
            return condition
        self._take()
        then = self.expression()
        self._take(":")
        return self._made("conditional", "?", condition.start, condition, then, self.expression())

    def _binary(self, level: int) -> Expression:
        if level == len(_LEVELS):
            return self._prefixed(after_minus=False)
        left = self._binary(level + 1)
        while self.ahead() in _LEVELS[level]:
            word = self._take().text
            left = self._made("binary", word, left.start, left, self._binary(level + 1))
        return left

    def _prefixed(self, *, after_minus: bool) -> Expression:
        if self.ahead() not in ("-", "!"):
            return self._member()
        mark = self._take()
        operand = self._prefixed(after_minus=mark.text == "-")
        if mark.text == "-" and not after_minus and operand.kind == "number":
            return self._made("number", f"-{operand.word}", mark.start)
        return self._made("prefix", mark.text, mark.start, operand)

    def _member(self) -> Expression:
        owner = self._primary()
        while self.ahead() in (".", "["):
            if self._take().text == "[":
                owner = self._made("index", "[", owner.start, owner, *self._listed("]"))
                continue
            name = self._take().text.strip("`")
            if self.ahead() == "(":
                self._take()
                owner = self._made("method", name, owner.start, owner, *self._listed(")"))
            else:
                owner = self._made("select", name, owner.start, owner)
        return owner

    def _primary(self) -> Expression:
        token = self._take()
        if token.text == "(":
            inner = self.expression()
            self._take(")")
            return self._made("group", "(", token.start, inner)
        if token.text == "[":
            return self._made("list", "[", token.start, *self._listed("]"))
        if token.kind == "word" and self.ahead() == "(":
            self._take()
            return self._made("call", token.text, token.start, *self._listed(")"))
        kinds: dict[str, _Kind] = {"number": "number", "string": "string", "word": "name"}
        if token.kind not in kinds:
            raise SyntaxError
        return self._made(kinds[token.kind], token.text, token.start)

    def _listed(self, closing: str) -> list[Expression]:
        found = []
        while self.ahead() != closing:
            found.append(self.expression())
            if self.ahead() != closing:
                self._take(",")
        self._take()
        return found

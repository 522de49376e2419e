"""Finds the conditions inside a rule that have to change for the rule to hold."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from samewise.oracle.cel_tree import Expression, parse
from samewise.oracle.paths import Path, at, paths, steps_of
from samewise.oracle.rules import Evaluation, RuleError
from samewise.support.json import Json

_MOST_ITEMS = 200


@dataclass(frozen=True, slots=True)
class Condition:
    """A part of a rule that has no `&&`, `||` or quantifier at its top, and how it should end."""

    text: str
    tree: Expression
    wanted: bool

    def operand(self, index: int) -> str:
        part = self.tree.parts[index]
        return self.text[part.start : part.end]


def result(evaluation: Evaluation, text: str) -> Any:
    """What the expression evaluates to, or None if that fails."""
    try:
        return evaluation.value(((), text))
    except RuleError:
        return None


def unmet(evaluation: Evaluation, value: Json, text: str, wanted: bool) -> Iterator[Condition]:
    """The conditions which, if met, bring the expression nearer to `wanted`; the best first."""
    if result(evaluation, text) is wanted or (tree := parse(text)) is None:
        return
    parts = [text[part.start : part.end] for part in tree.parts]
    match tree.kind, tree.word:
        case ("group", _) | ("prefix", "!"):
            yield from unmet(evaluation, value, parts[0], wanted == (tree.kind == "group"))
        case "binary", "&&" | "||":
            # In `!has(a) || a > b`, meeting the second part keeps more of the document.
            for part in reversed(parts) if tree.word == "||" else parts:
                yield from unmet(evaluation, value, part, wanted)
        case "conditional", _:
            is_first = result(evaluation, parts[0]) is True
            yield from unmet(evaluation, value, parts[1 if is_first else 2], wanted)
            yield from unmet(evaluation, value, parts[0], not is_first)
        case "method", "all" | "exists" if len(parts) == 3:
            for item in _items(value, text, tree.parts[0]):
                body = _substituted(text, tree.parts[2], parts[1], item)
                yield from unmet(evaluation, value, body, wanted)
            yield Condition(text, tree, wanted)
        case _:
            yield Condition(text, tree, wanted)


def places(value: Json, condition: Condition) -> list[Path]:
    """The parts of the value that the condition may read. Some may be absent."""
    named = [*_outermost_paths(condition.tree)]
    words = {each.word.strip("'\"") for each in walk(condition.tree)}
    found = dict.fromkeys(named)
    for path in named:
        for inner, _ in (pair for holder in at(value, path) for pair in paths(holder)):
            if len(inner) < 2 or isinstance(inner[-1], int) or inner[-1] in words:
                found[*path, *inner] = None
    return [path for path in found if path]


def walk(tree: Expression) -> Iterator[Expression]:
    """The expression and all those inside it."""
    yield tree
    for part in tree.parts:
        yield from walk(part)


def path_of(tree: Expression) -> Path | None:
    """The path that an expression such as `self.lines[0].price` spells, if it is one."""
    if tree.kind == "name":
        return () if tree.word == "self" else None
    if tree.kind not in ("select", "index") or (holder := path_of(tree.parts[0])) is None:
        return None
    key = tree.parts[-1]
    if tree.kind == "select":
        return (*holder, tree.word)
    if key.kind == "number" and key.word.isdecimal():
        return (*holder, int(key.word))
    return (*holder, key.word[1:-1]) if key.kind == "string" else None


def _outermost_paths(tree: Expression) -> Iterator[Path]:
    if (path := path_of(tree)) is not None:
        yield path
    else:
        yield from (path for part in tree.parts for path in _outermost_paths(part))


def _items(value: Json, text: str, holder: Expression) -> list[str]:
    """An expression for each item of a list, or each key of a map."""
    path = path_of(holder)
    found = [] if path is None else at(value, path)
    steps = [*steps_of(found[0])][:_MOST_ITEMS] if found else []
    spelled = text[holder.start : holder.end]
    return [f"{spelled}[{step}]" if isinstance(step, int) else json.dumps(step) for step in steps]


def _substituted(text: str, tree: Expression, name: str, replacement: str) -> str:
    if tree.kind == "name":
        return replacement if tree.word == name else text[tree.start : tree.end]
    is_macro = tree.kind == "method" and len(tree.parts) > 2 and tree.parts[1].kind == "name"
    is_shadowed = is_macro and tree.parts[1].word == name
    parts = [
        text[p.start : p.end] if is_shadowed and n else _substituted(text, p, name, replacement)
        for n, p in enumerate(tree.parts)
    ]
    return tree.spelled(text, parts)

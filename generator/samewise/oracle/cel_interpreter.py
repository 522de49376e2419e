"""Evaluates one rule with Google's CEL interpreter, and reads its errors as our fixed codes."""

import functools
import re
from typing import Any

from samewise.oracle.cel_tokens import arguments, tokens
from samewise.oracle.fields import Undetermined

DEFAULTED = "samewise_defaulted_"
"""The prefix of a key that marks its neighbour as a default, so that `has` can tell."""

TOO_WIDE = b"too wide"
"""Stands for an integer above 2^63-1. No operator takes bytes, so using it is an error."""

_CODES = {
    "Key not found": "absent",
    "bytes": "overflow",
    "null_type": "null",
    "non-message type": "null",
    "Index error": "index",
    "must not be empty": "index",
    "by zero": "division",
    "overflow": "overflow",
    "out of int64 range": "overflow",
    # The rule is well typed, so the only operand that these can fail to take is null.
    "<iter_range>": "null",
    "<ternary_condition>": "null",
    "<loop_condition>": "null",
    "found : !_": "null",
    "found : _&&_": "null",
    "found : _||_": "null",
    "found : @in": "null",
    "must be numeric": "null",
}
_TYPE_NAMES = frozenset(
    ["bool", "bytes", "double", "dyn", "int", "list", "map", "null_type", "string", "type", "uint"]
)
"""The interpreter has variables of these names already."""
_UNBOUND = re.compile(r'No value with name "(\w+)"')


class RuleError(Exception):
    """An evaluation error, with the code that every language reports."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class BadRule(Exception):
    """The rule is not CEL, or it is not well typed."""


@functools.cache
def _environment(names: tuple[str, ...]) -> Any:
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_math

    return cel.NewEnv(variables=dict.fromkeys(names, cel.Type.DYN), extensions=[ext_math.ExtMath()])


@functools.lru_cache(maxsize=4096)
def program(rule: str, names: tuple[str, ...]) -> Any:
    try:
        return _environment(names).compile(_has_without_defaults(rule), disable_check=True)
    except RuntimeError as error:
        raise BadRule(str(error).removesuffix(" [INVALID_ARGUMENT]").split("ERROR: ")[-1]) from None


def _has_without_defaults(rule: str) -> str:
    items = tokens(rule)
    for index, token in enumerate(items[:-1]):
        if token.text == "has" and items[index + 1].text == "(":
            for first, last in arguments(items, index + 1):
                if last + 1 < len(items):
                    holder = _has_without_defaults(rule[items[first].start : items[last].start])
                    name = items[last].text
                    marker = re.sub("^`?", rf"\g<0>{DEFAULTED}", name, count=1)
                    rest = _has_without_defaults(rule[items[last + 1].end :])
                    test = f"(has({holder}{name}) && !has({holder}{marker}))"
                    return f"{rule[: token.start]}{test}{rest}"
    return rule


def _renamed(rule: str, name: str) -> str:
    items = tokens(rule)
    for index in reversed(range(len(items))):
        selected = index and items[index - 1].text == "."
        called = index + 1 < len(items) and items[index + 1].text == "("
        if items[index].text == name and not selected and not called:
            rule = f"{rule[: items[index].end]}_samewise{rule[items[index].end :]}"
    return rule


def evaluate(rule: str, variables: dict[str, Any]) -> Any:
    """The rule's value. A variable may be a RuleError, which is raised only if it is needed."""
    if clashing := _TYPE_NAMES.intersection(variables):
        for name in clashing:
            rule = _renamed(rule, name)
        variables = {f"{k}_samewise" if k in clashing else k: v for k, v in variables.items()}
    bound = {name: value for name, value in variables.items() if not isinstance(value, RuleError)}
    result = program(rule, tuple(variables)).eval(data=bound)
    value = result.plain_value()
    if result.type().name() != "ERROR":
        return value
    if (unbound := _UNBOUND.search(value)) and unbound[1] in variables:
        raise RuleError(variables[unbound[1]].code)
    for phrase, code in _CODES.items():
        if phrase in value:
            raise RuleError(code)
    if "cannot convert" in value:
        raise Undetermined(value)
    raise BadRule(value.partition(": ")[2])

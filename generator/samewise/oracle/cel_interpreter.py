"""Evaluates one rule with Google's CEL interpreter, and reads its errors as our fixed codes."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from samewise.oracle import cel_decimals, cel_library, date_times
from samewise.oracle.cel_tokens import arguments, tokens
from samewise.oracle.fields import Undetermined

DEFAULTED = "samewise_defaulted_"
"""The prefix of a key that marks its neighbour as a default, so that `has` can tell."""

TOO_WIDE = b"too wide"
"""Stands for an integer above 2^63-1. No operator takes bytes, so using it is an error."""

_CODES = {
    "Key not found": "absent",
    "conversion failed": "parse",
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
_MOST_TRIED = 81
_DECIMAL_CALL = f"{cel_decimals.FUNCTION}|{cel_decimals.ROUNDING_FUNCTION}"
_UNBOUND = re.compile(r'No value with name "(\w+)"')


class RuleError(Exception):
    """An evaluation error, with the code that every language reports."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


@dataclass(frozen=True, slots=True)
class Deferred:
    """A variable that stays a rule, since its value would not survive a trip through Python."""

    rule: str


class BadRule(Exception):
    """The rule is not CEL, or it is not well typed."""


@functools.cache
def _environment(names: tuple[str, ...]) -> Any:
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_bindings, ext_math, ext_strings

    return cel.NewEnv(
        variables=dict.fromkeys(names, cel.Type.DYN),
        extensions=[ext_math.ExtMath(), ext_strings.ExtStrings(), ext_bindings.ExtBindings()],
        functions=cel_library.functions(cel),
    )


@functools.lru_cache(maxsize=4096)
def program(rule: str, names: tuple[str, ...], zeroes: tuple[str, ...] = ()) -> Any:
    """The compiled rule, for variables of these names. `zeroes` is what each empty sum gives."""
    has_times = date_times.VARIABLE in names
    rule = date_times.with_instants(rule) if has_times else rule
    text = cel_library.rewritten(rule, zeroes or ["0"] * cel_library.sums(rule), has_times)
    try:
        return _environment(names).compile(_has_without_defaults(text), disable_check=True)
    except RuntimeError as error:
        if "recursion" in str(error) and re.search(_DECIMAL_CALL, text):
            raise Undetermined("with its decimals, it is too deep for the interpreter") from None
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


@functools.lru_cache(maxsize=4096)
def _words(rule: str) -> frozenset[str]:
    return frozenset(token.text for token in tokens(rule))


_sums = functools.lru_cache(maxsize=4096)(cel_library.sums)


def must_defer(rule: str, variables: dict[str, Any]) -> bool:
    """Whether a `let` has to stay a rule, since Python could not hold its value exactly."""
    deferred = (name for name, value in variables.items() if isinstance(value, Deferred))
    return not _words(rule).isdisjoint(("timestamp", "duration", "sum", *deferred))


def _renamed(rule: str, name: str) -> str:
    items = tokens(rule)
    for index in reversed(range(len(items))):
        selected = index and items[index - 1].text == "."
        called = index + 1 < len(items) and items[index + 1].text == "("
        if items[index].text == name and not selected and not called:
            rule = f"{rule[: items[index].end]}_samewise{rule[items[index].end :]}"
    return rule


def evaluate(rule: str, variables: dict[str, Any], times: Sequence[str] = ()) -> Any:
    """The rule's value. A variable may be a RuleError, which is raised only if it is needed.

    The strings in `times` are date-times, and so are ordered as instants.
    """
    deferred = {name: v for name, v in variables.items() if isinstance(v, Deferred)}
    for name, let in reversed(deferred.items()):
        if name in _words(rule):
            rule = f"cel.bind({name}, ({let.rule}\n), ({rule}\n))"
    if clashing := _TYPE_NAMES.intersection(variables):
        for name in clashing:
            rule = _renamed(rule, name)
        variables = {f"{k}_samewise" if k in clashing else k: v for k, v in variables.items()}
    variables = {name: v for name, v in variables.items() if not isinstance(v, Deferred)}
    variables |= {date_times.VARIABLE: list(times)} if times else {}
    if not (count := _sums(rule)):
        return _run(rule, variables, ())
    return _with_any_zero(rule, variables, count)


def _with_any_zero(rule: str, variables: dict[str, Any], count: int) -> Any:
    """The sum of no items is the zero of their type. Only some types let the rule run."""
    has_times = not _words(rule).isdisjoint(("timestamp", "duration"))
    found: list[Any] = []
    fault = BadRule()
    for tried, zeroes in enumerate(product(cel_library.ZEROES[: 2 + has_times], repeat=count)):
        if tried == _MOST_TRIED:
            raise Undetermined("the types of so many empty sums are not known")
        met = cel_library.EMPTY_SUMS.total()
        try:
            found.append(_run(rule, variables, zeroes))
        except RuleError as error:
            found.append(error)
        except BadRule as error:
            fault = error
        if met == cel_library.EMPTY_SUMS.total():
            break
    if not found:
        raise fault
    first = found[0]
    if isinstance(first, RuleError) and all(getattr(f, "code", "") == first.code for f in found):
        raise first
    if any(other != first for other in found[1:]):
        raise Undetermined("the type of an empty sum decides it, and is not known")
    return first


def _run(rule: str, variables: dict[str, Any], zeroes: tuple[str, ...]) -> Any:
    bound = {name: value for name, value in variables.items() if not isinstance(value, RuleError)}
    result = program(rule, tuple(variables), zeroes).eval(data=bound)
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

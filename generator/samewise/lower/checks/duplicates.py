"""Finds equal inline schemas within one definition, so that they get one type."""

import functools
from collections.abc import Hashable
from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir.checks import CheckId
from samewise.lower.checks.table import CheckTable
from samewise.schema.locations import is_definition
from samewise.schema.nodes import KNOWN_VALUES, WITHHELD
from samewise.support.json import dumps

_BEAR_ON_TYPE = (
    "title",
    "default",
    "format",
    "deprecated",
    "writeOnly",
    "x-enum-varnames",
    "x-enumNames",
    KNOWN_VALUES,
    WITHHELD,
)
_TIED_TO_PLACE = ("x-name", "x-invariants")


def deduplicate(table: CheckTable) -> None:
    """Makes each repeated inline schema a reference to the first. Descriptions may differ."""
    checks, classes = list(table.checks), dict[Hashable, int]()

    def is_inline(inner: CheckId, outer: CheckId) -> bool:
        node, holder = table.nodes[inner], table.node(outer)
        if node is None or node.document is not holder.document or is_definition(node):
            return False
        return node.pointer.startswith(f"{holder.pointer}/")

    @functools.cache
    def outline(check: CheckId) -> int:
        """Equal for equal schemas, and below 0."""

        def inner_outline(inner: CheckId) -> int:
            if inner == check or not is_inline(inner, check):
                return 0 if inner == check else inner
            return outline(inner)

        is_tied = any(table.annotation(check, word) is not None for word in _TIED_TO_PLACE)
        assertions = tuple(c.mapped(a, inner_outline) for a in checks[check].assertions)
        key = check if is_tied else (assertions, _said(table, check, *_BEAR_ON_TYPE))
        return classes.setdefault(key, ~len(classes))

    homes: dict[CheckId, CheckId] = {}
    firsts: dict[tuple[CheckId, int], CheckId] = {}
    for check in sorted(range(1, len(checks)), key=lambda i: table.node(i).pointer.count("/")):
        home = homes.get(check, check)
        below = {inner for a in checks[check].assertions for inner in c.below(a)}
        for inner in (i for i in checks[check].children if is_inline(i, check)):
            homes[inner] = home
            if inner in below and (
                _makes_type(checks[inner]) or table.written(inner, KNOWN_VALUES)
            ):
                first = firsts.setdefault((home, outline(inner)), inner)
                if first != inner:
                    table.checks[inner] = replace(checks[inner], assertions=(c.All((first,)),))


def _said(table: CheckTable, check: CheckId, *keywords: str) -> str:
    return dumps([table.annotation(check, keyword) for keyword in keywords], default=repr)


def _makes_type(check: c.Check) -> bool:
    return any(
        isinstance(a, c.Choice)
        or (isinstance(a, c.Members) and a.named)
        or (isinstance(a, c.Items) and a.prefix)
        or (isinstance(a, c.Among) and len(a.values) > 1)
        or (isinstance(a, c.All) and len(a.checks) > 1)
        for a in check.assertions
    )

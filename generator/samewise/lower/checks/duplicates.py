"""Finds equal inline schemas within one definition, so that they get one type."""

import functools
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from samewise.ir import checks as c
from samewise.ir.checks import CheckId
from samewise.lower.checks.table import CheckTable
from samewise.schema.locations import is_definition
from samewise.schema.nodes import KNOWN_VALUES, WITHHELD
from samewise.support.identifiers import word_set
from samewise.support.json import dumps

_BEAR_ON_TYPE = word_set(
    "title default format deprecated writeOnly x-enum-varnames x-enumNames"
).union((KNOWN_VALUES, WITHHELD))


def deduplicate(table: CheckTable) -> None:
    """Makes each repeated inline schema a reference to the first. Descriptions may differ."""
    checks, classes = list(table.checks), dict[Hashable, int]()
    holders = {i for i, check in enumerate(checks) if not c.is_leaf(check.assertions)}

    def is_inline(inner: CheckId, outer: CheckId) -> bool:
        node, holder = table.nodes[inner], table.node(outer)
        if node is None or node.document is not holder.document:
            return False
        return node.pointer.startswith(f"{holder.pointer}/") and not is_definition(node)

    @functools.cache
    def outline(check: CheckId) -> int:
        """Equal for equal schemas, and below 0."""

        def inner_outline(inner: CheckId) -> int:
            if inner == check or not is_inline(inner, check):
                return 0 if inner == check else inner
            return outline(inner)

        written, assertions = table.node(check).written, checks[check].assertions
        if check in holders:
            assertions = tuple([c.mapped(a, inner_outline) for a in assertions])
        is_tied = written.get("x-name") is not None or written.get("x-invariants") is not None
        key = check if is_tied else (assertions, _said(written))
        return classes.setdefault(key, ~len(classes))

    homes: dict[CheckId, CheckId] = {}
    firsts: dict[tuple[CheckId, int], CheckId] = {}
    for check in sorted(holders, key=lambda i: (table.node(i).pointer.count("/"), i)):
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


def _said(written: dict[str, Any]) -> Hashable:
    """The annotations that bear on a type, in a form in which `true` is not 1."""
    said = []
    for keyword in sorted(_BEAR_ON_TYPE.intersection(written)):
        if (value := written[keyword]) is not None:
            said.append((keyword, value if type(value) is str else (dumps(value, default=repr),)))
    return tuple(said)


def _makes_type(check: c.Check) -> bool:
    return any(
        isinstance(a, c.Choice)
        or (isinstance(a, c.Members) and a.named)
        or (isinstance(a, c.Items) and a.prefix)
        or (isinstance(a, c.Among) and len(a.values) > 1)
        or (isinstance(a, c.All) and len(a.checks) > 1)
        for a in check.assertions
    )

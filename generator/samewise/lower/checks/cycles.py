"""Refuses reference cycles that consume no input, on which a validator would never return."""

from dataclasses import replace

from samewise.ir import checks as c
from samewise.ir.checks import CheckId
from samewise.lower.checks.table import CheckTable
from samewise.support.graphs import components, reachable


def settle_idle_cycles(table: CheckTable, roots: list[CheckId]) -> None:
    """Refuses each cycle that consumes no input, or cuts the one harmless kind."""
    checks = table.checks
    starts = (i for i, check in enumerate(checks) if not c.is_leaf(check.assertions))
    for cycle in components(starts, lambda check: checks[check].in_place):
        if len(cycle) == 1 and cycle[0] not in checks[cycle[0]].in_place:
            continue
        trail = " -> ".join(f"#{table.node(check).origin}" for check in [*cycle[:8], cycle[0]])
        cause = f"a reference cycle that consumes no input: {trail}"
        error = table.node(cycle[-1]).error(cause, fix="make it pass through properties or items")
        if not _is_dormant_repetition(table, cycle, roots):
            raise error
        checks[cycle[1]] = replace(checks[cycle[1]], assertions=())
        table.warnings.append(f"an allOf that repeats its own schema adds nothing: {error}")


def _is_dormant_repetition(table: CheckTable, cycle: list[CheckId], roots: list[CheckId]) -> bool:
    """A schema that lists itself in its own `allOf`, and is used only under `then` or `else`.

    Published schemas have these: validators work on every document that misses the condition.
    Its one sane reading is that the repetition adds nothing.
    """
    checks = table.checks
    if len(cycle) != 2 or checks[cycle[1]].assertions != (c.All((cycle[0],)),):
        return False
    if not table.node(cycle[1]).pointer.startswith(f"{table.node(cycle[0]).pointer}/allOf/"):
        return False

    def unconditional(check: CheckId) -> list[CheckId]:
        branches = [a for a in checks[check].assertions if isinstance(a, c.If)]
        skipped = {inner for branch in branches for inner in (branch.then, branch.otherwise)}
        return [inner for inner in checks[check].children if inner not in skipped]

    used = cycle[0] in reachable(roots, lambda check: checks[check].children)
    return used and cycle[0] not in reachable(roots, unconditional)

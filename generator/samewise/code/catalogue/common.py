"""Named sets of spellings that many languages have in common. A table takes a set with `**`."""

from samewise.code.catalogue.core import SyntaxOps
from samewise.code.catalogue.rules import RuleOps
from samewise.code.spelling import Spellings

_ORDERINGS = {"<": "{0} < {1}", "<=": "{0} <= {1}", ">": "{0} > {1}", ">=": "{0} >= {1}"}


def comparisons(equal: str, unequal: str) -> Spellings:
    """The six comparisons as infix operators, given the language's two for equality."""
    equalities = {"==": f"{{0}} {equal} {{1}}", "!=": f"{{0}} {unequal} {{1}}"}
    return {SyntaxOps.COMPARE: _ORDERINGS | equalities, RuleOps.COMPARE_DOUBLES: _ORDERINGS}


GARBAGE_COLLECTED: Spellings = {RuleOps.LENT: "{0}", RuleOps.OWNED: "{0}"}
"""For a language in which any value can be kept, whoever made it."""

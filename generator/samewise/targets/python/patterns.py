"""Patterns as Python constants: for `re` where it means the same, else for our own matcher."""

from samewise.regex import tree
from samewise.regex.printer import ASCII_CLASSES, Engine, spell
from samewise.regex.program import compile_program

_RE = Engine(
    code_point=lambda c: (
        f"\\x{c:02x}" if c < 256 else f"\\u{c:04x}" if c < 65536 else f"\\U{c:08x}"
    ),
    # Before 3.14, \B does not match in an empty string.
    edges={"start": "^", "end": "\\Z", "boundary": "\\b", "inside": "(?!\\b)"},
    classes=ASCII_CLASSES,
    unsafe='"',
)


def for_re(pattern: tree.Term) -> str | None:
    """The pattern as a literal for `re`, or None if `re` cannot mean the same."""
    terms = list(tree.walk(pattern))
    varying = any(isinstance(t, tree.Look) and t.behind and _width(t.item) is None for t in terms)
    if varying or any(isinstance(term, tree.Backreference) for term in terms):
        return None
    return f'r"{spell(pattern, _RE)}"'


def for_backtracker(pattern: tree.Term) -> list[str]:
    """The arguments of a Backtracker."""
    program = compile_program(pattern)
    sets = tuple(
        tuple(end for low, high in ranges for end in (low, high + 1)) for ranges in program.sets
    )
    return [str(program.code), str(sets), str(program.slots)]


def _width(term: tree.Term) -> int | None:
    widths = [] if isinstance(term, tree.Look) else list(map(_width, tree.children(term)))
    known = [width for width in widths if width is not None]
    match term:
        case _ if len(known) < len(widths):
            return None
        case tree.Chars():
            return 1
        case tree.Either():
            return known[0] if len(set(known)) == 1 else None
        case tree.Repeat(_, least, most):
            return known[0] * least if least == most else None
        case _:
            return sum(known)

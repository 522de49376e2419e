"""Finds a string that matches some patterns and misses others, or shows that there is none."""

import functools
from bisect import bisect_right
from itertools import islice

from samewise.regex.automaton import FAILED, MATCHED, START, StateTable, automaton
from samewise.regex.charsets import LAST
from samewise.regex.parser import parse

_STATES = 20_000
_READABLE = "a0A-_. "


@functools.cache
def _machine(pattern: str) -> StateTable | None:
    return automaton(parse(pattern).tree)


@functools.lru_cache(maxsize=4096)
def candidate(matched: tuple[str, ...], missed: tuple[str, ...]) -> str | None:
    """A string that may match all of `matched` and none of `missed`.

    None proves that there is no such string, but a string that is returned still has to be tested.
    A pattern that has no automaton is left out, which can only let more strings through.
    """
    wishes = [(p, True) for p in matched] + [(p, False) for p in missed]
    machines = [(machine, wish) for p, wish in wishes if (machine := _machine(p))]
    cuts = {0, 0xE000, *(start for machine, _ in machines for start in machine.starts)}
    letters: dict[tuple[int, ...], str] = {}
    for code in (*map(ord, _READABLE), *sorted(cuts, key=lambda code: (code < 32, code))):
        if code <= LAST and not 0xD800 <= code < 0xE000:
            columns = (m.columns[bisect_right(m.starts, code) - 1] for m, _ in machines)
            letters.setdefault(tuple(columns), chr(code))
    queue = [((START,) * len(machines), "")]
    seen = {queue[0][0]}
    for states, text in islice(queue, _STATES):
        rows = [(m.table[state], wish) for (m, wish), state in zip(machines, states, strict=True)]
        if all((row[0] == MATCHED) == wish for row, wish in rows):
            return text
        for found, letter in letters.items():
            after = tuple(row[column] for (row, _), column in zip(rows, found, strict=True))
            lost = (FAILED if wish else MATCHED for _, wish in rows)
            if after not in seen and all(a != b for a, b in zip(after, lost, strict=True)):
                seen.add(after)
                queue.append((after, text + letter))
    return None if len(queue) <= _STATES else ""

"""Describes what is wrong in a port's round trip, list of errors or decision."""

from collections.abc import Iterator, Mapping
from typing import Any

from samewise.conformance.diagnosis.acceptances import kind_of
from samewise.conformance.diagnosis.parts import Clue, Part
from samewise.conformance.diagnosis.quirks import is_extreme
from samewise.oracle.assertions import is_number
from samewise.oracle.contract import Oracle
from samewise.oracle.expectations import Refused
from samewise.oracle.formats import FORMATS
from samewise.oracle.paths import Path
from samewise.oracle.text import brief, differences
from samewise.support.json import Json, join_pointer, split_pointer
from samewise.support.numbers import Exact


def of_round_trip(expected: Json, given: list[Json], found: Mapping[Path, Part]) -> Iterator[Clue]:
    """A clue for each difference in a round trip. `given` is empty if the text was not JSON."""
    if not given:
        yield Clue("writes back text that is not JSON")
    for path, wanted, written in differences(expected, given[0]) if given else ():
        depth = max(depth for depth in range(len(path) + 1) if path[:depth] in found)
        near, is_exact = found[path[:depth]], depth == len(path)
        if not wanted and is_exact:  # The document has it, so only a response leaves it out.
            yield near.clue("writes back the writeOnly member")
        elif not wanted:
            what = "null" if written == [None] else "a value"
            yield near.member(f"writes {what} for the absent member", path[-1])
        elif not is_exact:
            yield near.clue(f"{'changes' if written else 'drops'} an undeclared member")
        elif not written:
            which = "null" if wanted == [None] else "the value" if wanted[0] else "the empty value"
            yield near.clue(f"drops {which}")
        elif kind_of(wanted[0]) == kind_of(written[0]):
            yield near.clue("changes the value")
        else:
            yield near.clue(f"writes {kind_of(written[0])} for {kind_of(wanted[0])}")


def of_rounding(expected: Json, given: list[Json], found: Mapping[Path, Part]) -> Iterator[Clue]:
    """A clue for each value of an int64 or a decimal field that came back as another number."""
    for path, _, written in differences(expected, given[0]) if given else ():
        if written and (part := found.get(path)) and (field := part.exact_field):
            number = written[0]
            # Many libraries write these as strings, which changes the type but need lose no digit.
            if isinstance(number, str) and FORMATS["decimal"](number):
                number = Exact(number)
            if is_number(number) and number != part.value and not is_extreme(part.value):
                yield part.clue(f"rounds a valid value of the {field} field")


def of_errors(expected: Refused, given: Refused, found: Mapping[Path, Part]) -> Iterator[Clue]:
    """A clue for each error that the port left out, or else for each that it added."""
    if expected.unlisted:
        yield Clue("misreports the errors of a document that has very many")
        return
    by_steps = {tuple(map(str, path)): part for path, part in found.items()}
    due, reported = {*(expected.errors or ())}, {*(given.errors or ())}
    if due == reported:
        yield Clue("gives the wrong causes for an error")
    for pointer, keyword in sorted(due - reported) or sorted(reported - due):
        deed = "reports an error that is not due, {},"
        if due - reported:
            deed = "misreports the error {}" if reported - due else "leaves out the error {}"
        part, variant = by_steps.get(tuple(split_pointer(pointer))), f"`{keyword}`"
        yield part.clue(deed, keyword, variant) if part else Clue(deed, pointer, variant=variant)


def of_decision(oracle: Oracle, expected: Any, given: Any) -> Clue:
    """The clue for a wrong decision: another case or error, or the first wrong output."""

    def named(decision: dict[str, Any]) -> str:
        key = "case" if "case" in decision else "error"
        return f"{key} {brief(decision.get(key))}"

    ids = [name for name, _, _ in oracle.decision.cases] if oracle.decision else []
    case = ("cases", ids.index(expected["case"])) if expected.get("case") in ids else ()
    deed = f"gives {named(given)} in place of {named(expected)}"
    if named(given) == named(expected):
        for path, _, _ in differences(expected.get("output"), given.get("output")):
            deed = f"gives the wrong {join_pointer('/output', *path)} in {named(expected)}"
            break
    return Clue(deed, "", oracle.root, ("x-decision", *case))

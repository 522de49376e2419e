"""Says what a port does wrong in an HTTP case, in words that its like share."""

from collections.abc import Callable

from samewise.conformance.diagnosis.parts import Clue
from samewise.conformance.mutants.http_slips import HttpMutant, http_mutants_of
from samewise.conformance.runner.results import Result
from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op
from samewise.conformance.suites.http_differences import http_difference
from samewise.oracle.contract import Oracle
from samewise.oracle.http.messages import Received, Refusal
from samewise.oracle.http.wire import Wire
from samewise.support.json import split_pointer


class HttpClues:
    """Names a known slip if that gives the port's very answer, and else the part that is wrong."""

    def __init__(self, oracles: Callable[[str], Oracle]) -> None:
        self._oracles = oracles
        self._mutants: dict[str, list[HttpMutant]] = {}

    def of(self, contract: str, case: HttpCase, result: Result) -> Clue:
        """The clue to a wrong answer. Its variant is the operation, where the case has one."""
        op: Op = "send" if result.op == "send" else "receive"
        if contract not in self._mutants:
            self._mutants[contract] = [*http_mutants_of(Wire.of(self._oracles(contract)))]
        answers = ((mutant, mutant.answer(case, op)) for mutant in self._mutants[contract])
        slips = (m.deed for m, answer in answers if answer and _is_same(answer, result.given))
        noun = "request" if case.status is None else "response"
        deed = next(slips, None) or _deed(op, noun, case.expected(op), result.given)
        return Clue(f"{deed}, in {{}}", variant=case.operation) if case.operation else Clue(deed)


def _is_same(answer: HttpAnswer, given: HttpAnswer) -> bool:
    """A refusal that lists no errors could be for anything, so only its status identifies it."""
    is_vague = isinstance(given, Refusal) and given.errors is None and given.status in (None, 400)
    return not is_vague and http_difference(answer, given) is None


def _deed(op: Op, noun: str, due: HttpAnswer, given: HttpAnswer) -> str:
    difference = http_difference(due, given)
    assert difference is not None
    if isinstance(due, Refusal) and isinstance(given, Refusal):
        if difference.subject == "status":
            return f"answers {given.status} where {due.status} is due"
        return f"refuses to {op} a {noun} for {_grounds(given)}, and not for {_grounds(due)}"
    if isinstance(due, Refusal):
        return f"{op}s a {noun} that it should refuse for {_grounds(due)}"
    if isinstance(given, Refusal):
        return f"refuses to {op} a valid {noun}, for {_grounds(given)}"
    if difference.subject == "operation":
        return "routes a request to the wrong operation"
    verb = "reads" if isinstance(due, Received) else "writes"
    return f"{verb} a {noun}'s {difference.subject} wrongly"


def _grounds(refusal: Refusal) -> str:
    """The keywords of the errors, each with the part of the call that it is in."""
    found = {(keyword, *split_pointer(path)[:1]) for path, keyword in refusal.errors or ()}
    words = (
        f"`{keyword}`" + "".join(f" in its {x}" for x in part) for keyword, *part in sorted(found)
    )
    return " and ".join(words) or (
        f"the status {refusal.status}" if refusal.status else "no reason"
    )

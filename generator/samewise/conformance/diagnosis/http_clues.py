"""Says what a port does wrong in an HTTP case, in words that its like share."""

from collections.abc import Callable

from samewise.conformance.diagnosis.parts import Clue
from samewise.conformance.runner.results import Result
from samewise.conformance.suites.http_cases import HttpAnswer, HttpCase, Op
from samewise.conformance.suites.http_differences import http_difference
from samewise.oracle.contract import Oracle
from samewise.oracle.http.messages import Received, Refusal
from samewise.support.json import split_pointer


def clue(http: HttpCase, result: Result, oracle: Callable[[], Oracle]) -> Clue:
    """The clue to a wrong answer. Its variant is the operation, where the case has one."""
    op: Op = "send" if result.op == "send" else "receive"
    deed = _deed(
        op, "request" if http.status is None else "response", http.expected(op), result.given
    )
    return Clue(f"{deed}, in {{}}", variant=http.operation) if http.operation else Clue(deed)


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

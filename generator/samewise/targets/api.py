"""The values for each language's template of public functions."""

from collections.abc import Callable

from samewise.ir.contract import Contract
from samewise.ir.shapes import Entry


def api_values(contract: Contract, type_of: Callable[[Entry], str]) -> dict[str, object]:
    def end(entry: Entry) -> dict[str, str]:
        return {"type": type_of(entry), "codec": f"{entry.name}Codec"}

    decision = contract.decision
    ends = decision and {"input": end(decision.input), "output": end(decision.output)}
    return {"root": end(contract.root), "decision": ends}

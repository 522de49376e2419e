"""How many of the corpus's typed properties get a type other than JsonValue.

    SAMEWISE_CORPUS=DIR python benchmarks/typed_share.py

A declaration is one entry of a `properties` keyword that a contract reaches, whose schema states
a `type`, itself or through `$ref` or `allOf`. It counts as typed if a generated record has a
field for it, and that field is not JsonValue. One with no field at all counts against us.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

from samewise.frontends.loading import load
from samewise.ir import checks as c
from samewise.ir import shapes as s
from samewise.ir.contract import Contract
from samewise.ir.facts import Facts
from samewise.lower.contract import lower
from samewise.schema.settings import Settings
from samewise.support.graphs import reachable
from samewise.support.recursion import deep

HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)
TARGET = 0.97


@deep
def tally(contract: Contract) -> Counter[str]:
    checks, facts = contract.checks, Facts.of(contract.checks)

    def declared(assertions: list[c.Assertion]) -> set[tuple[str, c.CheckId]]:
        return {pair for a in assertions if isinstance(a, c.Members) for pair in a.named}

    def states_type(check: c.CheckId) -> bool:
        parts = facts.parts([check], c.ANYTHING)
        return any(isinstance(a, c.Type) for part in parts for a in checks[part].assertions)

    everything = declared([assertion for check in checks for assertion in check.assertions])
    outcomes = {pair: "no field" for pair in everything if states_type(pair[1])}
    for definition in contract.types.values():
        if isinstance(record := definition.body, s.Record):
            starts = [inner for assertion in record.assertions for inner in c.in_place(assertion)]
            beside = reachable(starts, lambda check: checks[check].in_place)
            assertions = [*record.assertions, *(a for i in beside for a in checks[i].assertions)]
            shapes = {field.key: field.shape for field in record.fields}
            for pair in declared(assertions) & outcomes.keys():
                if pair[0] in shapes and outcomes[pair] != "typed":
                    outcomes[pair] = "JsonValue" if shapes[pair[0]] == s.ANY else "typed"
    return Counter(outcomes.values())


def main() -> int:
    folder = Path(os.environ["SAMEWISE_CORPUS"], "schemastore")
    settings = Settings(tuple((host, folder / "schemas") for host in HOSTS))
    total: Counter[str] = Counter()
    for case in sorted(folder.glob("cases/*.json")):
        schema = case.parent / json.loads(case.read_bytes())[0]["schema_file"]
        counts = tally(lower("it", load([schema], settings)))
        total += counts
        if counts.total() - counts["typed"] >= 15:
            print(f"{case.stem}: {dict(counts)}")
    share = total["typed"] / total.total()
    print(f"{total['typed']:,} of {total.total():,} typed ({share:.1%}): {dict(total)}")
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main())

"""The schemas and documents to measure, picked by rule."""

import functools
import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from samewise.frontend.loading import load
from samewise.ir import shapes as s
from samewise.lower.contract import lower
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError
from samewise.support.graphs import components
from samewise.support.recursion import deep
from samewise.support.resources import SCHEMAS
from samewise.targets.contract_names import contract_name

CALIBRATION = "prediction_calibration"
EACH = 4
MAX_SCHEMA_BYTES, MIN_DOCUMENT_BYTES = 150_000, 1_000


@dataclass(frozen=True)
class Workload:
    name: str
    schema: str
    valid: list[str]
    invalid: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def corpus() -> Path:
    return Path(os.environ["SAMEWISE_CORPUS"], "schemastore").resolve()


@deep
def _traits(schema: Path) -> tuple[int, int, int]:
    """The widest record, the number of unions, and the number of types that hold themselves."""
    types = lower("it", load([schema], Settings())).types
    bodies = [definition.body for definition in types.values()]
    cycles = components(types, lambda type_id: s.mentions(types[type_id].body))
    return (
        max((len(body.fields) for body in bodies if isinstance(body, s.Record)), default=0),
        sum(isinstance(body, s.Union) for body in bodies),
        sum(len(c) for c in cycles if len(c) > 1 or c[0] in s.mentions(types[c[0]].body)),
    )


@functools.cache
def chosen() -> list[Workload]:
    """The calibration contract, then the top four of the corpus for each trait.

    To take part, a schema is one file of at most 150 KB, with 1 KB or more of valid documents.
    """
    schema = SCHEMAS / f"{CALIBRATION}.schema.json"
    example = json.loads(schema.read_bytes())["examples"][0]
    wrong = example | {"verdict": "FINE"}
    picked = [Workload(CALIBRATION, str(schema), [compact(example)], [compact(wrong)])]
    candidates = []
    for case in sorted(corpus().glob("cases/*.json")):
        (group,) = json.loads(case.read_bytes())
        schema = (case.parent / group["schema_file"]).resolve()
        valid, invalid = (
            [compact(t["data"]) for t in group["tests"] if t["valid"] == v] for v in (True, False)
        )
        if schema.stat().st_size <= MAX_SCHEMA_BYTES and sum(map(len, valid)) >= MIN_DOCUMENT_BYTES:
            try:
                candidates.append(
                    (_traits(schema), Workload(contract_name(schema), str(schema), valid, invalid))
                )
            except SamewiseError:
                continue  # It refers to another file.
    for trait in range(3):
        ranked = sorted(candidates, key=lambda candidate: -candidate[0][trait])
        picked += [workload for _, workload in ranked if workload not in picked][:EACH]
    print("workloads:", ", ".join(workload.name for workload in picked))
    return picked

"""The schemas and documents to measure, picked by rule."""

import functools
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from samewise.build.contract_names import contract_name
from samewise.frontends.loading import load
from samewise.ir import shapes as s
from samewise.lower.contract import lower
from samewise.oracle.validator import Validator
from samewise.schema.settings import Settings
from samewise.support.errors import SamewiseError
from samewise.support.graphs import components
from samewise.support.recursion import deep
from samewise.support.resources import SCHEMAS

CALIBRATION = "prediction_calibration"
EACH = 4
ORDINARY = 12
MAX_SCHEMA_BYTES, MIN_DOCUMENT_BYTES = 150_000, 1_000
SMALL_BYTES = range(150, 600)


@dataclass(frozen=True)
class Workload:
    name: str
    schema: str
    valid: list[str]
    invalid: list[str]
    group: str = ""
    spoiled: tuple[str, ...] = ()
    """What refusing is timed on."""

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


def _leaves(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each scalar's holder and key, the last first."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in reversed(keys):
        yield from _leaves(value[key]) if isinstance(value[key], dict | list) else [(value, key)]


@deep
def _with_spoiled(workload: Workload) -> Workload:
    """Each valid document gets one fault, as near its end as one can be."""
    validator = Validator(load([Path(workload.schema)], Settings()))

    def spoil(text: str) -> Iterator[str]:
        document = json.loads(text)
        for holder, key in _leaves(document):
            kept, holder[key] = holder[key], [None]
            if not validator.is_valid(validator.bundle.roots[0], document):
                yield compact(document)
            holder[key] = kept

    spoiled = (next(spoil(text), None) for text in workload.valid)
    return replace(workload, spoiled=tuple(filter(None, spoiled)))


def _calibration() -> Workload:
    schema = SCHEMAS / f"{CALIBRATION}.schema.json"
    example = json.loads(schema.read_bytes())["examples"][0]
    wrong = example | {"verdict": "FINE"}
    return Workload(CALIBRATION, str(schema), [compact(example)], [compact(wrong)], "calibration")


@functools.cache
@deep
def webhooks(packages: Path) -> Workload:
    """GitHub's events, with the first example of each that the schema accepts."""
    schema = packages / "@octokit" / "webhooks-schemas" / "schema.json"
    index = packages / "@octokit" / "webhooks-examples" / "api.github.com" / "index.json"
    validator = Validator(load([schema], Settings()))
    accepted = functools.partial(validator.is_valid, validator.bundle.roots[0])
    firsts = (next(filter(accepted, e["examples"]), None) for e in json.loads(index.read_bytes()))
    valid = [compact(first) for first in firsts if first]
    return _with_spoiled(Workload("webhooks", str(schema), valid, [], "webhooks"))


@functools.cache
def _hard_and_others() -> tuple[list[Workload], list[Workload]]:
    """The hard schemas, which are the top four for each trait, and all the others by size.

    To take part, a schema is one file of at most 150 KB, with 1 KB or more of valid documents.
    """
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
    hard: list[Workload] = []
    for trait in range(3):
        ranked = sorted(candidates, key=lambda candidate: -candidate[0][trait])
        hard += [workload for _, workload in ranked if workload not in hard][:EACH]
    others = [workload for _, workload in candidates if workload not in hard]
    others.sort(key=lambda workload: Path(workload.schema).stat().st_size)
    return hard, others


@functools.cache
def chosen() -> list[Workload]:
    """The calibration contract, the hard schemas and the ordinary ones.

    The ordinary ones are evenly spaced through the middle half, by size, of all the others.
    """
    hard, others = _hard_and_others()
    middle = others[len(others) // 4 : -len(others) // 4]
    ordinary = [middle[index * len(middle) // ORDINARY] for index in range(ORDINARY)]
    picked = [_calibration()]
    for name, members in {"ordinary": ordinary, "hard": hard}.items():
        print(f"{name}:", ", ".join(workload.name for workload in members))
        picked += (replace(workload, group=name) for workload in members)
    return [*map(_with_spoiled, picked)]


def small() -> list[Workload]:
    """Documents of a few hundred bytes, for schemas evenly spaced through those that have some."""
    able = []
    for workload in _hard_and_others()[1]:
        if valid := [text for text in workload.valid if len(text.encode()) in SMALL_BYTES]:
            name = f"{workload.name}/small"
            able.append(replace(workload, name=name, valid=valid, group="small"))
    picked = [able[index * len(able) // ORDINARY] for index in range(ORDINARY)]
    print("small:", ", ".join(workload.name.partition("/")[0] for workload in picked))
    return [*map(_with_spoiled, picked)]

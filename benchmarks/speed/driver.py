"""Times generated Python and its peers on plan.json. It prints the results as JSON."""

import contextlib
import gc
import importlib.util
import json
import os
import sys
import time
import tracemalloc
import types
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

Action = Callable[[Any], object]
ROUNDS, ROUND_SECONDS, MAX_SECONDS = 40, 0.002, 3


def source(schema: Any, kind: str) -> str:
    """The models that datamodel-code-generator makes of the schema, for this library."""
    import datamodel_code_generator as printer

    text = printer.generate(
        schema,
        input_file_type=printer.InputFileType.JsonSchema,
        output_model_type=printer.DataModelType(kind),
        class_name="Root",
        formatters=[],
    )
    return str(text)


def models(schema: Any, kind: str) -> Any:
    module = sys.modules["peer"] = types.ModuleType("peer")
    exec(source(schema, kind), vars(module))
    return module.Root


def peers(schema: Any) -> dict[str, Callable[[], Action]]:
    import fastjsonschema
    import jsonschema_rs
    import msgspec
    import orjson
    import pydantic

    def after(loads: Action, validate: Action) -> Action:
        return lambda text: validate(loads(text))

    return {
        "fastjsonschema": lambda: after(
            json.loads, fastjsonschema.compile(schema, use_default=False, use_formats=False)
        ),
        "orjson + jsonschema-rs": lambda: after(
            orjson.loads, jsonschema_rs.validator_for(schema, validate_formats=False).validate
        ),
        "pydantic": lambda: (
            pydantic.TypeAdapter(models(schema, "pydantic_v2.BaseModel")).validate_json
        ),
        "msgspec": lambda: msgspec.json.Decoder(models(schema, "msgspec.Struct")).decode,
    }


def without_speedups(package: types.ModuleType) -> Any:
    """A second copy of a package, which has only its Python codec."""
    spec = importlib.util.spec_from_file_location(f"{package.__name__}_alone", package.__file__)
    assert spec and spec.loader
    twin = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    with mock.patch.dict(os.environ, SAMEWISE_SPEEDUPS="0"):
        spec.loader.exec_module(twin)
    return twin


def accepts(decode: Action) -> Action:
    def attempt(text: str) -> bool:
        try:
            decode(text)
        except Exception:
            return False
        return True

    return attempt


def race(entrants: dict[str, tuple[Action, list[Any]]]) -> dict[str, float]:
    def once(action: Action, inputs: list[Any], repeats: int) -> float:
        batch, start = inputs * repeats, time.process_time()
        for item in batch:
            action(item)
        return (time.process_time() - start) / repeats

    best = {name: once(*entrant, 1) for name, entrant in entrants.items()}
    rounds = max(3, min(ROUNDS, int(MAX_SECONDS / sum(best.values()))))
    for _ in range(rounds):
        for name, entrant in entrants.items():
            best[name] = min(best[name], once(*entrant, 1 + int(ROUND_SECONDS / best[name])))
    return best


def peak(action: Action, inputs: list[str]) -> int:
    gc.collect()
    tracemalloc.start()
    kept = list(map(action, inputs * (1 + 100_000 // sum(map(len, inputs)))))
    size = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return size if kept else 0


def measure(workload: dict[str, Any], with_peers: bool) -> dict[str, float]:
    ours = importlib.import_module(workload["name"].partition("/")[0])
    valid, invalid, spoiled = workload["valid"], workload["invalid"], workload["spoiled"]
    assert not any(map(accepts(ours.decode), invalid + spoiled))
    entrants: dict[str, tuple[Action, list[Any]]] = {}
    if valid:
        entrants["decode"] = ours.decode, valid
        entrants["encode"] = ours.encode, list(map(ours.decode, valid))
        entrants["json.loads"] = json.loads, valid
    if spoiled:
        entrants["refuse"] = accepts(ours.decode), spoiled
    memory = {"memory": peak(ours.decode, valid) if valid else peak(accepts(ours.decode), spoiled)}
    if with_peers:
        assert ours.SPEEDUPS, "install samewise-speedups: pip install ./speedups"
        twin, parsed = without_speedups(ours), list(map(json.loads, valid))
        entrants["decode alone"] = twin.decode, valid
        entrants["encode alone"] = twin.encode, list(map(twin.decode, valid))
        if spoiled:
            entrants["refuse alone"] = accepts(twin.decode), spoiled
        entrants["json.dumps"] = json.dumps, parsed
        entrants["orjson.dumps"] = importlib.import_module("orjson").dumps, parsed
        memory["memory json.loads"] = peak(json.loads, valid)
        for name, build in peers(json.loads(Path(workload["schema"]).read_bytes())).items():
            with contextlib.suppress(Exception):  # It is left out of this workload.
                decode = build()
                if all(map(accepts(decode), valid)) and not any(map(accepts(decode), invalid)):
                    entrants[name] = decode, valid
                    if name == "msgspec":
                        encode, structs = sys.modules[name].json.encode, list(map(decode, valid))
                        if all(map(accepts(encode), structs)):
                            entrants["encode msgspec"] = encode, structs
                    if spoiled and not any(map(accepts(decode), spoiled)):
                        entrants[f"refuse {name}"] = accepts(decode), spoiled
    return race(entrants) | memory


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    plan = json.loads(Path("plan.json").read_bytes())
    print(json.dumps({w["name"]: measure(w, plan["peers"]) for w in plan["workloads"]}))

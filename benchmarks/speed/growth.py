"""How time and memory grow at ten times the document, and at ten times the schema."""

import json
import resource
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

from harness import WORK, measure
from workloads import Workload, compact

import samewise

SMALL, LARGE = 10_000, 100_000
BARE = ("json.loads", "JSON.parse", "json.Unmarshal")
MEMORY_CAP = 1 << 30
ROW = {"type": "object", "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}
SCHEMA = {
    "type": "object",
    "properties": {
        "array": {"type": "array", "items": ROW},
        "map": {"type": "object", "additionalProperties": ROW},
        "unique": {"type": "array", "items": ROW, "uniqueItems": True},
    },
}


def documents(count: int, schema: Path) -> list[Workload]:
    rows = [{"id": 10**6 + index, "name": "row"} for index in range(count)]
    valid = {"array": rows, "map": {str(row["id"]): row for row in rows}, "unique": rows}
    wrong = compact({"array": [row | {"name": 1} for row in rows]})
    found = [
        Workload(f"it/{k}/{count}", str(schema), [compact({k: v})], []) for k, v in valid.items()
    ]
    return [*found, Workload(f"it/errors/{count}", str(schema), [], [], spoiled=(wrong,))]


def generating(count: int) -> tuple[float, int]:
    def record(index: int) -> object:
        members = {
            "next": {"$ref": f"#/$defs/T{(index + 1) % count}"},
            "kind": {"enum": ["a", f"b{index}"]},
        }
        return {"type": "object", "properties": members | {f"m{index}": {"type": "integer"}}}

    path = WORK / "grown.json"
    path.write_text(
        json.dumps({"$ref": "#/$defs/T0", "$defs": {f"T{i}": record(i) for i in range(count)}})
    )
    times = []
    for _ in range(3):
        start = time.process_time()
        samewise.generate(path)
        times.append(time.process_time() - start)
    tracemalloc.start()
    samewise.generate(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def refusing(schema: Path, data: bytes) -> float:
    """Seconds for `validate` to judge a file, with its data segment capped."""
    (WORK / "input.json").write_bytes(data)
    command = [sys.executable, "-m", "samewise", "validate", str(schema), str(WORK / "input.json")]
    start = time.perf_counter()
    done = subprocess.run(
        command,
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
    )
    assert (b"[limit]" in done.stdout) == (data != b"{}"), done
    return time.perf_counter() - start


def report() -> None:
    WORK.mkdir(exist_ok=True)
    schema = WORK / "rows.json"
    schema.write_text(json.dumps(SCHEMA))
    kinds = ("array", "map", "unique", "errors")
    print(f"\n| ten times the document: time, bare parse, memory | {' | '.join(kinds)} |")
    print("|---|---|---|---|---|")
    for language in ("python", "typescript", "go"):
        results = measure(
            language, documents(SMALL, schema) + documents(LARGE, schema), peers=False
        )
        cells = []
        for kind in kinds:
            small, large = results[f"it/{kind}/{SMALL}"], results[f"it/{kind}/{LARGE}"]
            keys = (key for key in ("decode", "refuse", *BARE, "memory") if key in small)
            cells.append(", ".join(f"{large[key] / small[key]:.1f}" for key in keys))
        print(f"| {language} | {' | '.join(cells)} |")
    slower, larger = (b / a for a, b in zip(generating(40), generating(400), strict=True))
    print(f"\nten times the schema: time {slower:.1f}, memory {larger:.1f}")
    empty = refusing(schema, b"{}")
    for name, data in {"200 MB": b" " * 200_000_000, "30 million deep": b"[" * 30_000_000}.items():
        ratio = refusing(schema, data) / empty
        print(f"refusing {name} under a 1 GiB cap: {ratio:.1f} times as long as judging {{}}")

"""Generated code beside its peers, interleaved in one run, as ratios.

    SAMEWISE_CORPUS=DIR python benchmarks/speed [PART...] [--only WORKLOAD...]

The parts are python, typescript, go, java, rust, startup, generate and growth. Peers are installed
under .benchmarks/, and are no dependency of samewise. `--only` measures the languages on just the
workloads or groups that it names.
"""

import argparse
import json
import statistics

import generation
import growth
import harness
import startup
import workloads

GROUPS = ("calibration", "small", "ordinary", "hard", "webhooks")
PYTHON_PEERS = ("json.loads", "fastjsonschema", "orjson + jsonschema-rs", "pydantic", "msgspec")
# Python's "alone" is the same package without samewise-speedups.
# Each line of a table: what is divided by what. Below 1, the first is faster or smaller.
RATIOS = {
    "python": [
        *((ours, peer) for ours in ("decode", "decode alone") for peer in PYTHON_PEERS),
        ("encode", "json.dumps"),
        ("encode", "orjson.dumps"),
        ("encode", "encode msgspec"),
        ("encode alone", "json.dumps"),
        ("refuse", "accept"),
        ("refuse alone", "accept alone"),
        ("refuse", "refuse orjson + jsonschema-rs"),
        ("refuse", "refuse fastjsonschema"),
        ("memory", "memory json.loads"),
    ],
    "typescript": [
        ("decode", "JSON.parse"),
        ("decode", "ajv"),
        ("encode", "JSON.stringify"),
        ("refuse", "accept"),
        ("refuse", "refuse ajv"),
        ("memory", "memory JSON.parse"),
    ],
    "go": [
        ("decode", "json.Unmarshal"),
        ("decode", "santhosh-tekuri"),
        ("encode", "json.Marshal"),
        ("refuse", "accept"),
        ("refuse", "refuse santhosh-tekuri"),
        ("memory", "memory json.Unmarshal"),
    ],
    "java": [
        ("decode", "Jackson"),
        ("decode", "networknt"),
        ("encode", "encode Jackson"),
        ("refuse", "accept"),
        ("refuse", "refuse networknt"),
        ("memory", "memory Jackson"),
    ],
    "rust": [
        ("decode", "serde_json"),
        ("decode", "jsonschema"),
        ("encode", "encode serde_json"),
        ("refuse", "accept"),
        ("refuse", "refuse jsonschema"),
    ],
}


def cell(ratios: list[float]) -> str:
    """The geometric mean; then, for several, the worst and how many are ahead."""
    if len(ratios) < 2:
        return f"{ratios[0]:.2f}" if ratios else ""
    ahead = sum(ratio < 1 for ratio in ratios)
    return f"{statistics.geometric_mean(ratios):.2f} ({max(ratios):.2f}; {ahead}/{len(ratios)})"


def table(
    language: str, chosen: list[workloads.Workload], results: dict[str, dict[str, float]]
) -> None:
    """A peer is absent from a workload where it could not be built or gave a wrong verdict."""
    columns = [group for group in GROUPS if any(w.group == group for w in chosen)]
    print(f"\n| {language}: ours / theirs | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for workload in chosen:
        own = results[workload.name]
        if len(workload.spoiled) == len(workload.valid):
            decodes = [name for name in ("decode", "decode alone") if name in own]
            own |= {name.replace("decode", "accept"): own[name] for name in decodes}
    for ours, theirs in RATIOS[language]:
        groups = ([results[w.name] for w in chosen if w.group == group] for group in columns)
        ratios = ([r[ours] / r[theirs] for r in each if {ours, theirs} <= {*r}] for each in groups)
        print(f"| {ours} / {theirs} | {' | '.join(map(cell, ratios))} |")


def named(available: list[workloads.Workload], names: list[str]) -> list[workloads.Workload]:
    """The workloads with these names or in these groups. With no names, they are all of them."""
    known = {name for workload in available for name in (workload.name, workload.group)}
    if unknown := sorted({*names} - known):
        raise SystemExit(f"no workload {', '.join(unknown)}; there are {', '.join(sorted(known))}")
    return [w for w in available if not names or w.name in names or w.group in names]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORKLOAD")
    arguments = parser.parse_args()
    parts = arguments.parts or [*RATIOS, "startup", "generate", "growth"]
    for language in (part for part in parts if part in RATIOS):
        chosen = [*workloads.chosen(), workloads.webhooks(harness.node_peers())]
        chosen += workloads.small() if language in ("python", "typescript") else []
        chosen = named(chosen, arguments.only)
        results = harness.measure(language, chosen, peers=True)
        (harness.WORK / f"{language}.json").write_text(json.dumps(results, indent=1))
        table(language, chosen, results)
    if "startup" in parts:
        startup.report()
    if "generate" in parts:
        generation.report()
    if "growth" in parts:
        growth.report()


if __name__ == "__main__":
    main()

"""Generated code beside its peers, interleaved in one run, as ratios.

    SAMEWISE_CORPUS=DIR python benchmarks/speed [python] [typescript] [go] [generate] [growth]

Peers are installed under .benchmarks/, and are no dependency of samewise.
"""

import json
import statistics
import sys

import generation
import growth
import harness
import workloads

# Each line of a table: what is divided by what. Below 1, the first is faster or smaller.
RATIOS = {
    "python": [
        ("decode", "json.loads"),
        ("decode", "fastjsonschema"),
        ("decode", "jsonschema-rs"),
        ("decode", "pydantic"),
        ("decode", "msgspec"),
        ("encode", "json.dumps"),
        ("refuse", "refuse fastjsonschema"),
        ("memory", "memory json.loads"),
    ],
    "typescript": [
        ("decode", "JSON.parse"),
        ("decode", "ajv"),
        ("encode", "JSON.stringify"),
        ("refuse", "refuse ajv"),
        ("memory", "memory JSON.parse"),
    ],
    "go": [
        ("decode", "json.Unmarshal"),
        ("decode", "santhosh-tekuri"),
        ("encode", "json.Marshal"),
        ("refuse", "refuse santhosh-tekuri"),
        ("memory", "memory json.Unmarshal"),
    ],
}


def table(language: str, results: dict[str, dict[str, float]]) -> None:
    """A peer is absent from a workload where it could not be built or gave a wrong verdict."""
    print(f"\n| {language}: ours / theirs | calibration | real schemas | range | schemas |")
    print("|---|---|---|---|---|")
    for ours, theirs in RATIOS[language]:
        ratios = {
            name: r[ours] / r[theirs] for name, r in results.items() if {ours, theirs} <= {*r}
        }
        own = ratios.pop(workloads.CALIBRATION, None)
        real = list(ratios.values()) or [float("nan")]
        mean, spread = statistics.geometric_mean(real), f"{min(real):.2f} to {max(real):.2f}"
        label = theirs if theirs.startswith(ours) else f"{ours} {theirs}"
        first = "-" if own is None else f"{own:.2f}"
        print(f"| {label} | {first} | {mean:.2f} | {spread} | {len(ratios)} |")


def main() -> None:
    parts = sys.argv[1:] or [*RATIOS, "generate", "growth"]
    for language in (part for part in parts if part in RATIOS):
        results = harness.measure(language, workloads.chosen(), peers=True)
        (harness.WORK / f"{language}.json").write_text(json.dumps(results, indent=1))
        table(language, results)
    if "generate" in parts:
        generation.report()
    if "growth" in parts:
        growth.report()


if __name__ == "__main__":
    main()

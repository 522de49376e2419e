"""Runs `diff` on a folder of SchemaStore schemas: each against itself, then version by version.

python benchmarks/diff_corpus.py FOLDER [self|versions]
"""

import re
import sys
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import jsonschema_rs

from samewise.diff.classes import ChangeClass
from samewise.diff.compare import compare
from samewise.schema.settings import ContractSpec, Settings
from samewise.schema.text.reading import parse, read_source

HOSTS = (
    "https://json.schemastore.org/",
    "http://json.schemastore.org/",
    "https://www.schemastore.org/",
)


def spec(path: Path) -> ContractSpec:
    return ContractSpec("it", (path,), Settings(tuple((host, path.parent) for host in HOSTS)))


def neighbours(folder: Path) -> list[tuple[Path, Path]]:
    families = defaultdict(list)
    for path in folder.glob("*.json"):
        if named := re.fullmatch(r"(.*)-v?(\d+(?:\.\d+)*)", path.stem):
            families[named[1]].append(([*map(int, named[2].split("."))], path))
    ordered = ([path for _, path in sorted(members)] for _, members in sorted(families.items()))
    return [pair for paths in ordered for pair in pairwise(paths)]


def second_opinion(path: Path) -> jsonschema_rs.Validator:
    def local(uri: str) -> object:
        name = uri.rpartition("/")[2].removesuffix(".json")
        return parse(read_source(path.with_name(f"{name}.json")))

    schema = parse(read_source(path))
    return jsonschema_rs.validator_for(schema, retriever=local, validate_formats=False)


def against_itself(folder: Path) -> None:
    paths, started = sorted(folder.glob("*.json")), time.perf_counter()
    changed = [path.name for path in paths if compare(spec(path), spec(path))]
    seconds = time.perf_counter() - started
    print(f"{len(paths) - len(changed)} of {len(paths)} unchanged in {seconds:.0f} s", *changed)


def version_by_version(folder: Path) -> None:
    totals, unproven, witnesses = Counter(), Counter(), Counter()
    for old, new in neighbours(folder):
        started = time.perf_counter()
        changes = compare(spec(old), spec(new))
        seconds = time.perf_counter() - started
        counts = Counter(str(change.kind) for change in changes)
        print(f"{old.stem} to {new.stem}: {dict(counts)} in {seconds:.1f} s", flush=True)
        totals += counts
        unproven.update(c.id for c in changes if c.kind == ChangeClass.UNPROVEN)
        judges = second_opinion(old), second_opinion(new)
        for change in changes:
            if change.witness and not change.definition and not change.id.startswith("width"):
                verdicts = [judge.is_valid(change.witness.value) for judge in judges]
                refuses = change.kind == ChangeClass.REFUSES
                witnesses["agrees" if verdicts == [refuses, not refuses] else "disagrees"] += 1
    print(f"{len(neighbours(folder))} pairs, {totals.total()} changes: {dict(totals)}")
    print(f"unproven: {dict(unproven)}\njsonschema-rs on the witnesses: {dict(witnesses)}")


if __name__ == "__main__":
    for name, part in {"self": against_itself, "versions": version_by_version}.items():
        if name in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))

"""What a large package costs before its first document: time to import, memory and size."""

import gzip
import json
import os
import shutil
import sys
from pathlib import Path

import driver
import workloads
from harness import WORK, node_peers, python_peers, run

import samewise

ROUNDS = 5
FOLDER = WORK / "startup"
EVENT = "StarCreated"
FIRST_USE = """
import resource, sys, time
text = open("event.json").read()
start = time.process_time()
{}
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
PROGRAMS = {
    "ours": f"import webhooks; webhooks.{EVENT}Codec.decode(text)",
    "ours alone": "import os; os.environ['SAMEWISE_SPEEDUPS'] = '0'; "
    f"import webhooks; webhooks.{EVENT}Codec.decode(text)",
    "pydantic": f"import peer; peer.{EVENT}.model_validate_json(text)",
    "msgspec": f"import msgspec, structs; msgspec.json.decode(text, type=structs.{EVENT})",
    "orjson + jsonschema-rs": "import jsonschema_rs, orjson; "
    "schema = orjson.loads(open('schema.json', 'rb').read()); "
    "jsonschema_rs.validator_for(schema, validate_formats=False).validate(orjson.loads(text))",
}
STANDALONE = """
import { readFileSync, writeFileSync } from "node:fs";
import Ajv from "ajv";
import standalone from "ajv/dist/standalone/index.js";
const ajv = new Ajv({ strict: false, validateFormats: false, code: { source: true, esm: true } });
ajv.addSchema(JSON.parse(readFileSync(process.argv[2])), "it");
writeFileSync("ajv_all.js", standalone(ajv, { validate: "it" }));
writeFileSync("ajv_one.js", standalone(ajv, { validate: "it#/definitions/star$created" }));
"""
BUNDLES = {
    "one event": (f"{EVENT}Codec", "ajv_one.js"),
    "every event": ("decode", "ajv_all.js"),
}


def importing(program: str) -> tuple[float, ...]:
    """Seconds and peak KB, to import with bytecode cached and to read one document."""
    path = os.pathsep.join([str(FOLDER / "python"), str(python_peers())])
    command = sys.executable, "-c", FIRST_USE.format(program)
    # Through a shell's fork, since a child inherits the peak memory of its parent.
    outputs = (
        run("sh", "-c", '"$@"; true', "sh", *command, cwd=FOLDER, PYTHONPATH=path)
        for _ in range(ROUNDS)
    )
    return min(tuple(map(float, output.split())) for output in outputs)


def bundled(name: str, module: str) -> tuple[int, int]:
    """Bytes, minified and then compressed, of a program that imports one name."""
    (FOLDER / "main.js").write_text(f'export {{ {name} }} from "./{module}";')
    esbuild = node_peers() / ".bin" / "esbuild"
    code = run(esbuild, "main.js", "--bundle", "--minify", "--format=esm", cwd=FOLDER).encode()
    return len(code), len(gzip.compress(code))


def report() -> None:
    workload = workloads.webhooks(node_peers())
    shutil.rmtree(FOLDER, ignore_errors=True)
    languages = ["python", "typescript"]
    samewise.generate(workload.schema, languages=languages, name="webhooks", out=FOLDER)
    schema = json.loads(Path(workload.schema).read_bytes())
    (FOLDER / "peer.py").write_text(driver.source(schema, "pydantic_v2.BaseModel"))
    event = next(text for text in workload.valid if "starred_at" in json.loads(text))
    (FOLDER / "event.json").write_text(event)
    (FOLDER / "structs.py").write_text(driver.source(schema, "msgspec.Struct"))
    shutil.copy(workload.schema, FOLDER / "schema.json")
    their_seconds, their_memory = importing(PROGRAMS["pydantic"])
    print("\n| Import and read one event | Seconds | Of pydantic's | Peak MB | Of pydantic's |")
    print("|---|---|---|---|---|")
    for name, program in PROGRAMS.items():
        try:
            seconds, memory = importing(program)
        except ValueError:  # It printed nothing.
            print(f"| {name} | It fails | | | |")
            continue
        time = f"{seconds:.2f} | {seconds / their_seconds:.2f}"
        print(f"| {name} | {time} | {memory / 1024:.0f} | {memory / their_memory:.2f} |")
    (FOLDER / "standalone.mjs").write_text(STANDALONE)
    run("node", "standalone.mjs", workload.schema, cwd=FOLDER)
    for label, (name, peer) in BUNDLES.items():
        sizes = bundled(name, "typescript/webhooks/index.ts"), bundled("validate", peer)
        cells = (
            f"{ours / 1000:.0f} KB, {ours / ajv:.2f} of ajv"
            for ours, ajv in zip(*sizes, strict=True)
        )
        print(f"{label}, minified and then compressed: {'; '.join(cells)}")

"""The size of one bundled call of examples/freight, in our TypeScript client and in hey-api's.

Each client validates the request and the response. hey-api's does so with zod, and with zod/mini.
"""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / ".benchmarks" / "http-bundle"
PEERS = {
    "@hey-api/openapi-ts": "0.95.0",
    "esbuild": "0.28.2",
    "typescript": "5.9.3",
    "zod": "4.6.7",
}
CALLS = ("createPayment", "listPayments", "cancelShipment")
OURS = """
import {{ HttpClient, {0} }} from "./freight/generated/typescript/freightpay/index.js";
const client = new HttpClient({{ credentials: {{ bearer: "token" }} }});
export default (call) => {0}(client, call);
"""
THEIRS = """
import {{ {0} }} from "./{folder}/index.js";
export default (call) => {0}({{ ...call, auth: "token" }});
"""


def run(*command: object, cwd: Path = WORK) -> bytes:
    words = list(map(str, command))
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout


def generate_ours() -> None:
    project = WORK / "freight"
    shutil.rmtree(project, ignore_errors=True)
    shutil.copytree(ROOT / "examples" / "freight", project)
    config, schema = project / "samewise.toml", 'schema = "api/openapi.yaml"\n'
    if "\nhttp = " not in (text := config.read_text()):
        config.write_text(text.replace(schema, f'{schema}http = ["client", "server"]\n'))
    run(sys.executable, "-m", "samewise", "generate", "--lang", "typescript", cwd=project)


def generate_theirs(folder: str, zod: int | str) -> None:
    plugins = [
        "@hey-api/client-fetch",
        {"name": "zod", "compatibilityVersion": zod},
        {"name": "@hey-api/sdk", "validator": True},
    ]
    config = {"input": "./freight/api/openapi.yaml", "output": folder, "plugins": plugins}
    (WORK / "openapi-ts.config.mjs").write_text(f"export default {json.dumps(config)};")
    run(WORK / "node_modules" / ".bin" / "openapi-ts")


def bundled(program: str) -> str:
    """The size of a program's bundle, minified and then compressed."""
    (WORK / "main.js").write_text(program)
    flags = "--bundle", "--minify", "--format=esm", "--target=es2022"
    code = run(WORK / "node_modules" / ".bin" / "esbuild", "main.js", *flags)
    return f"{len(code) / 1000:.1f} KB, {len(gzip.compress(code)) / 1000:.1f} KB"


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "package.json").write_text(json.dumps({"type": "module", "dependencies": PEERS}))
    run("npm", "install", "--silent", "--no-package-lock")
    generate_ours()
    generate_theirs("zod", 4)
    generate_theirs("mini", "mini")
    print("| Call | samewise | hey-api with zod | hey-api with zod/mini |\n|---|---|---|---|")
    for call in CALLS:
        programs = [OURS.format(call), *(THEIRS.format(call, folder=f) for f in ("zod", "mini"))]
        print(f"| `{call}` | {' | '.join(map(bundled, programs))} |")


if __name__ == "__main__":
    main()

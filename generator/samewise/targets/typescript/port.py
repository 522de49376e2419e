"""Builds generated TypeScript packages into a port."""

import itertools
import json
from collections.abc import Mapping
from pathlib import Path

from samewise.ir.http import Http
from samewise.support.files import Files
from samewise.support.resources import TEMPLATES
from samewise.targets.target import Package
from samewise.targets.toolchains import find_tool, listing, run_tool, write_files
from samewise.targets.typescript.http import runtime, tables

_OPTIONS = {"target": "ES2022", "module": "ES2022", "moduleResolution": "bundler", "types": []}


def missing_tools() -> str | None:
    if not find_tool("node"):
        return "install Node.js 18 or later (https://nodejs.org), then run `npm install typescript`"
    return None if find_tool("tsc") else "run `npm install typescript`, which provides tsc"


def _wire_files(http: Http) -> Files:
    """What lets a port send and receive, whichever parts the package itself has."""
    routes: dict[str, list[str]] = {"api": [], "webhooks": []}
    for interface in http.interfaces:
        own = (f"routes.{tables.route_name(interface.endpoints[i])}" for i in interface.routing)
        routes["webhooks" if interface.is_webhooks else "api"] += own
    uses = set[tables.Use]()
    for route, verb in itertools.product((e.route for e in http.endpoints), ("write", "read")):
        uses |= tables.request_uses(route, route.payloads, verb) | tables.response_uses(route, verb)
    lines = [
        runtime.IMPORT,
        'import * as routes from "./routes.js";',
        'export { parse, ValidationError } from "./runtime.js";',
        "export { http };",
        f"export {tables.printed_formats('formats', uses)}",
        *(f"export const {name} = [{', '.join(own)}];" for name, own in routes.items()),
    ]
    return {runtime.FILE: runtime.printed(runtime.whole()), "wire.ts": "\n".join(lines)}


def build(
    packages: Mapping[str, Package], unsupported: Mapping[str, str], folder: Path
) -> list[str]:
    for name, package in packages.items():
        added = _wire_files(package.http) if package.http else {}
        write_files(folder / "contracts" / name, {**package.files, **added})
    options = {**_OPTIONS, "rootDir": "contracts", "outDir": "out", "noCheck": True}
    project = {
        "port.mjs": (TEMPLATES / "typescript" / "port.mjs").read_text("utf-8"),
        "port-http.mjs": (TEMPLATES / "typescript" / "port-http.mjs").read_text("utf-8"),
        "http.json": json.dumps([name for name, package in packages.items() if package.http]),
        "package.json": json.dumps({"type": "module"}),
        "tsconfig.json": json.dumps({"compilerOptions": options, "include": ["contracts"]}),
        "contracts.json": listing(packages, unsupported),
    }
    write_files(folder, project)
    if packages:
        run_tool(["tsc", "--project", "."], folder)
    return [find_tool("node") or "node", str(folder / "port.mjs")]

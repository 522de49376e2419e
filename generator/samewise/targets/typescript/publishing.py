"""How TypeScript packages import each other, and become an npm package."""

import os
from collections.abc import Sequence
from pathlib import Path

from samewise.code.text import NOTICE
from samewise.support.files import Files
from samewise.targets.target import Publication
from samewise.targets.templates import render
from samewise.targets.typescript.language import TypeScript


def runtime_name(publication: Publication) -> str:
    return "samewise_runtime"


def runtime(publication: Publication) -> Files:
    declarations = [helper.text for helper in TypeScript.RUNTIME.whole()]
    return {"index.ts": render("typescript/module.ts.j2", imports=[], declarations=declarations)}


def reference(publication: Publication, user: Path, used: Path) -> str:
    path = Path(os.path.relpath(used, user)).as_posix()
    return path if path.startswith("../") else f"./{path}"


def manifests(publication: Publication, packages: Sequence[str]) -> Files:
    """The index is the one contract, or has each contract under its name."""
    contracts = [name for name in packages if name != runtime_name(publication)]
    exports = (
        f'export *{f" as {name}" if len(contracts) > 1 else ""} from "./{name}/index.js";\n'
        for name in contracts
    )
    values = {"name": publication.name, "version": publication.version, "packages": contracts}
    return {
        "index.ts": f"// {NOTICE}\n\n{''.join(exports)}",
        "package.json": render("typescript/package.json.j2", **values),
        "tsconfig.json": render("typescript/tsconfig.json.j2", **values),
    }

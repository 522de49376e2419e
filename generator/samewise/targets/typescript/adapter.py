"""Starts a TypeScript or JavaScript model that someone else wrote as a port."""

import json
import os
import re
import shutil
from pathlib import Path

from samewise.support.errors import SamewiseError
from samewise.support.resources import TEMPLATES
from samewise.targets.target import Model
from samewise.targets.toolchains import find_tool, run_tool, write_files

_EMITTING = {
    **dict.fromkeys(("noCheck", "skipLibCheck", "resolveJsonModule"), True),
    **dict.fromkeys(("noEmit", "noEmitOnError", "emitDeclarationOnly", "composite"), False),
    **dict.fromkeys(("declaration", "declarationMap", "incremental"), False),
    "module": "ESNext",
    "moduleResolution": "bundler",
    "target": "ES2022",
    "types": [],
}


def command(model: Model, mark: str, folder: Path) -> list[str]:
    file, node = (model.folder / model.where).resolve(), shutil.which("node")
    if not file.is_file():
        raise SamewiseError(f"{model.where} is not a file")
    if node is None:
        raise SamewiseError("there is no `node` on PATH", fix="install Node.js")
    for name in ("adapter.mjs", "loader.mjs"):
        shutil.copy(TEMPLATES / "typescript" / name, folder)
    arguments = [str(folder / "adapter.mjs"), mark, str(file), model.name]
    if "ts" not in file.suffix:
        return [node, *arguments]
    own = os.pathsep.join(str(above / "node_modules" / ".bin") for above in file.parents)
    if runner := shutil.which("tsx", path=own):
        return [runner, *arguments]
    if compiler := shutil.which("tsc", path=own) or find_tool("tsc"):
        return [node, *arguments, str(_compiled(compiler, file, folder))]
    return [node, *arguments]  # From 22.18 on, it reads TypeScript itself.


def _compiled(compiler: str, file: Path, folder: Path) -> Path:
    out = folder / "compiled"
    configs = [config for above in file.parents if (config := above / "tsconfig.json").is_file()]
    options = _EMITTING | {"rootDir": file.anchor, "outDir": str(out)}
    project = {"compilerOptions": options, "files": [str(file)], "include": []}
    project |= {"extends": str(configs[0])} if configs else {}
    write_files(folder, {"tsconfig.json": json.dumps(project)})
    try:
        run_tool([compiler, "--project", str(folder), "--pretty", "false"], Path.cwd())
    except SamewiseError as error:
        # It emits despite a fault in types or options. Numbers from 1000 to 1999 are syntax.
        if not out.exists() or re.search(r"error TS1\d{3}:", error.cause):
            raise SamewiseError(error.cause.partition("\n")[2]) from None
    return out

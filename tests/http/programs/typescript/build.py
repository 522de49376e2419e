"""Builds the TypeScript programs. The server runs on the manual's own recipe for node:http."""

import re
import shutil
from pathlib import Path

from toolkit import ROOT, require_tool, succeed, write_json

HERE = Path(__file__).parent
OPTIONS = {"strict": True, "target": "ES2022", "module": "nodenext", "types": [], "outDir": "out"}


def compiled(project, *names):
    """The folder of the named programs, once they are checked and compiled beside the packages."""
    folder = project / "generated" / "typescript"
    for name in (*names, "node.d.ts"):
        shutil.copy(HERE / name, folder)
    write_json(folder / "package.json", {"type": "module"})
    settings = {"compilerOptions": OPTIONS | {"rootDir": "."}, "files": [*names, "node.d.ts"]}
    write_json(folder / "programs.json", settings)
    succeed(require_tool("tsc"), "--project", "programs.json", cwd=folder)
    return folder / "out"


def build(project):
    out = compiled(project, "server.ts", "client.ts")
    page = (ROOT / "docs" / "http-typescript.md").read_text("utf-8")
    (out / "listener.mjs").write_text(re.search(r'(?s)/listener\.mjs"\n(.*?)```', page)[1])
    return [require_tool("node"), out / "server.js"], [require_tool("node"), out / "client.js"]

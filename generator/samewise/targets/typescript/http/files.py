"""Puts together the files that `http` adds to a package, and what it adds to the others."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from samewise.code import nodes as ir
from samewise.code.nodes import Declaration, Home, Symbol
from samewise.emit.codec import codec_symbol
from samewise.emit.http_tables import HttpTables
from samewise.ir import http as h
from samewise.ir import shapes as s
from samewise.support.files import Files
from samewise.support.identifiers import Namespace, word_set
from samewise.targets.assembly import Assembly
from samewise.targets.templates import render
from samewise.targets.typescript import TARGET
from samewise.targets.typescript.http import runtime, tables
from samewise.targets.typescript.http.client import ClientPrinter
from samewise.targets.typescript.http.layout import Nest, laid_out
from samewise.targets.typescript.http.server import ServerPrinter
from samewise.targets.typescript.http.signatures import Signatures
from samewise.targets.typescript.language import INHERITED, TypeScript

_TAKEN = word_set("call client http httpServer options routes then webhookServer")
"""What client.ts and server.ts name. A module that exports `then` could not be awaited."""
_CLASSES = ("HttpFailure", "UnexpectedResponseError")
_TYPES = ("HttpCallOptions", "HttpContext", "HttpProblem", "HttpUpload")
"""What the index exports of the HTTP runtime, where the package has it."""


@dataclass(frozen=True, slots=True)
class HttpFiles:
    """What `http` adds to a package."""

    files: Files
    judges: list[str]
    """Declarations for codec.ts."""
    exports: list[str]
    """Lines for index.ts."""
    helpers: set[str]
    """What the package's own runtime has to hold."""


def http_files(package: Assembly, lang: TypeScript, http: h.Http) -> HttpFiles:
    """The tables, the parts that are asked for, and the helpers that those use."""
    routes = tables.RoutePrinter(HttpTables(lang.contract, http))
    imports = ['import * as codec from "./codec.js";'] if routes.entries else []
    imports.append(runtime.IMPORT.replace("import", "import type"))
    files = {"routes.ts": _module(imports, routes.declarations)}
    space = Namespace(
        lang.contract.names | lang.KEYWORDS | INHERITED | TARGET.http_types | _TAKEN, "_"
    )
    space.taken |= {d.imported.package for d in lang.types.values() if d.imported}
    methods = (method for endpoint in http.endpoints for method in endpoint.methods)
    wishes = {method: tables.lowered(method.words) for method in methods}
    names = {method: space.claim(wish, f"{wish}_") for method, wish in wishes.items()}
    parts = (
        ("client", ClientPrinter, any(each.has_client for each in http.interfaces)),
        ("server", ServerPrinter, any(each.has_server for each in http.interfaces)),
    )
    exports, helpers = [], set(runtime.foundation())
    for stem, printer, _ in (part for part in parts if part[2]):
        types = Signatures(lang, space)
        declarations = printer(types, names).declarations(http)
        imports = [runtime.IMPORT, *types.printer.imports()[0]]
        imports.append('import * as routes from "./routes.js";')
        files[f"{stem}.ts"] = _module(imports, declarations)
        exports.append(f'export * from "./{stem}.js";')
        helpers |= {*types.printer.names_from(Home.RUNTIME)}
    kept = runtime.used_by(files)
    files[runtime.FILE] = runtime.printed(kept)
    present = {name for helper in kept for name in helper.names}
    for keyword, public in (("export", _CLASSES), ("export type", _TYPES)):
        if listed := ", ".join(name for name in public if name in present):
            exports.append(f'{keyword} {{ {listed} }} from "./http-runtime.js";')
    declared = package.emitter.module.declarations()
    judges = [_judge(package, declared, name, entry) for name, entry in routes.entries.items()]
    return HttpFiles(files, judges, exports, helpers)


def public_codecs(package: Assembly) -> str:
    """The line of index.ts that exports all of codec.ts but the judges."""
    names = [*re.findall(r"export function (\w+)", package.api)]
    names += (symbol.name for symbol in package.emitter.codecs)
    return laid_out(Nest("export {", tuple(names), '} from "./codec.js"'), ";")


def _judge(
    package: Assembly, declared: Mapping[Symbol, Declaration], name: str, entry: s.Entry
) -> str:
    """The operands of an entry's codec, but for its JSON Schema."""
    codec = declared[codec_symbol(package.lang, entry)]
    assert isinstance(codec, ir.Global)
    assert isinstance(codec.value, ir.Op)
    parts = tuple(map(package.codec.printer.text, codec.value.args[1:]))
    return laid_out(Nest(f"export const {name}: Judge = [", parts, "]"), ";")


def _module(imports: list[str], declarations: list[str]) -> str:
    return render("typescript/module.ts.j2", imports=imports, declarations=declarations)

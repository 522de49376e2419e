"""Lays out the files that `http` adds to a Rust module."""

import re
from collections.abc import Iterable

from samewise.code.runtime import runtime_files
from samewise.code.text import Lines
from samewise.ir import http as h
from samewise.support.files import Files
from samewise.targets.rust.http import operations
from samewise.targets.rust.http.client import ClientPrinter
from samewise.targets.rust.http.server import ServerPrinter
from samewise.targets.rust.http.signatures import Signatures
from samewise.targets.rust.http.tables import TablePrinter
from samewise.targets.rust.language import Rust
from samewise.targets.templates import render

HELPERS = ("bytes_of_base64", "new_codec", "text", "to_base64")
"""What these files need of the module's runtime, besides its public types."""
_SOURCES = {
    "wire": "tables faults json text writing reading paths media multipart streams bodies calls",
    "messages": "messages stream secrets http_crate",
    "calling": "transport call errors exchange credentials urls",
    "serving": "server context refusals answers",
}
"""Each module that is the same for every API, with its folder's files in their order."""


def http_files(lang: Rust, http: h.Http) -> Files:
    """The files, by name. A side that is not wanted has none."""
    names, files = Signatures(lang, http), _copied("wire") | _copied("messages")

    def printed(part: str, items: Iterable[Lines]) -> Files:
        return _file(part, ["\n".join(item) for item in items], names.imports())

    files |= _file("routes", TablePrinter(lang.contract, http).declarations())
    files |= printed("operations", operations.declarations(names, http))
    if called := [each for each in http.interfaces if each.has_client]:
        files |= _copied("calling") | printed("client", ClientPrinter(names).declarations(called))
    if served := [each for each in http.interfaces if each.has_server]:
        files |= _copied("serving") | printed("server", ServerPrinter(names).declarations(served))
    return files


def _file(part: str, declarations: list[str], imports: Iterable[str] = ()) -> Files:
    text = render("rust/http.rs.j2", part=part, declarations=declarations, imports=imports)
    return {f"{part}.rs": text}


def _copied(part: str) -> Files:
    """A module made of source files, in which the doc comment of each becomes a heading."""
    paths = runtime_files("rust", " ".join(f"{part}/{x}.rs" for x in _SOURCES[part].split()))
    return _file(part, [re.sub("(?m)^//!", "//", x.read_text("utf-8")).strip() for x in paths])

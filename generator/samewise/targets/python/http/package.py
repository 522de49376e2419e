"""Lays out the files that `http` adds to a Python package. Nothing else there imports them."""

import functools
import re
from collections.abc import Iterable

from samewise.code import nodes as ir
from samewise.code.text import NOTICE, quoted
from samewise.ir import http as h
from samewise.support.files import Files
from samewise.support.resources import TEMPLATES
from samewise.targets.python import HTTP_RUNTIME
from samewise.targets.python.http import methods, replies
from samewise.targets.python.http.signatures import ApiNames, Signatures
from samewise.targets.python.http.tables import Tables, list_of
from samewise.targets.python.language import Python
from samewise.targets.python.printer import import_from
from samewise.targets.templates import render

_HELPER_IMPORT = re.compile(r"(?m)^from \.\.\w+ import (.+)\n")
_RUNTIME_IMPORT = re.compile(r"(?m)^from \.runtime import (\([^)]+\)|.+)")


def files(lang: Python, http: h.Http) -> Files:
    names = ApiNames(lang, http)
    called = [each for each in http.interfaces if each.has_client]
    served = [each for each in http.interfaces if each.has_server]
    parts = ["core", *(["client"] if called else []), *(["server"] if served else [])]
    stems = (stem for part in parts for stem in HTTP_RUNTIME[part].split())
    found = {f"_http_{stem}.py": _runtime_file(stem) for stem in stems}
    found |= {"api.py": _api(names), "_operations.py": _operations(names)}
    if called:
        found["errors.py"] = _errors(names)
        found["client.py"] = _clients(names, called, is_async=False)
        found["async_client.py"] = _clients(names, called, is_async=True)
    if served:
        found["server.py"] = _servers(names, served)
    return found


def helpers_of(own: Files) -> list[str]:
    """What the files need of the package's runtime."""
    lists = (listed for text in own.values() for listed in _RUNTIME_IMPORT.findall(text))
    words = {name for listed in lists for name in re.findall(r"\w+", listed)}
    return sorted(words & Python.RUNTIME.names)


@functools.cache
def _runtime_file(stem: str) -> str:
    """A file of the HTTP runtime, with its imports as they are within a package."""
    text = (TEMPLATES / "python" / "runtime" / "http" / f"{stem}.py").read_text("utf-8")
    helpers = [name for listed in _HELPER_IMPORT.findall(text) for name in listed.split(", ")]

    def renamed(found: re.Match[str]) -> str:
        return import_from(f"._http_{found[1]}", re.findall(r"\w+", found[2]))

    text = re.sub(r"(?m)^from \.(\w+) import (\([^)]+\)|.+)", renamed, text)
    first, *others = _HELPER_IMPORT.split(text)[::2]
    line = f"{import_from('.runtime', sorted(helpers))}\n" if helpers else ""
    return f"# {NOTICE}\n{first}{line}{''.join(others)}"


def _render(stem: str, signatures: Signatures, modules: Iterable[str], **values: object) -> str:
    """A template, which is given the imports of the types that `signatures` has spelled."""
    printer = signatures.printer
    library, _, _ = printer.imports()
    own = sorted([*modules, *(["models"] if printer.names_from(ir.Home.MODELS) else [])])
    helpers = printer.names_from(ir.Home.RUNTIME)
    return render(
        f"python/{stem}.py.j2",
        contract=signatures.lang.contract.name,
        library=library,
        modules=[import_from(".", own)] if own else [],
        helpers=[import_from(".runtime", helpers)] if helpers else [],
        import_from=import_from,
        **values,
    )


def _api(names: ApiNames) -> str:
    signatures = Signatures(names, api="")
    classes, fields = list(replies.replies(signatures)), list(replies.credentials(signatures))
    payloads = (e.payload(reply) for e in names.http.endpoints for reply in e.replies)
    has_streams = any(each and each.kind == "stream" for each in payloads)
    signatures.helper("dataclass")
    if has_streams:
        signatures.helper("TypeVar")
    values = {"classes": classes, "fields": fields, "has_streams": has_streams}
    return _render("http_api", signatures, [], **values)


def _operations(names: ApiNames) -> str:
    tables = Tables(Signatures(names))
    statements = list(tables.statements())
    signatures, text = Signatures(names), "".join(statements)
    if "absent=UNSET" in text:
        signatures.helper("UNSET")
    has_handlers = any(each.has_server for each in names.http.interfaces)
    return _render(
        "http_operations",
        signatures,
        ["api", *(["codec"] if "codec." in text else [])],
        statements=statements,
        tables=sorted(tables.classes),
        operations=["Answer", *(["Handler"] if has_handlers else []), "Operation"],
    )


def _errors(names: ApiNames) -> str:
    signatures = Signatures(names)
    classes = list(replies.errors(signatures))
    return _render("http_errors", signatures, ["api"] if classes else [], classes=classes)


def _clients(names: ApiNames, interfaces: list[h.Interface], is_async: bool) -> str:
    signatures = Signatures(names)
    printer = methods.ClientMethods(signatures, is_async)
    clients = [
        {
            "prefix": each.prefix,
            "base_url": quoted(each.base_url),
            "methods": printer.ungrouped(each),
            "groups": printer.groups(each),
        }
        for each in interfaces
    ]
    for name in ("Awaitable",) * is_async + ("Callable", "Mapping"):
        signatures.library("collections.abc", name)
    if any(endpoint.group for each in interfaces for endpoint in each.endpoints):
        signatures.helper("functools")
    modules = ["_operations", "api", "errors"]
    return _render("http_client", signatures, modules, clients=clients, is_async=is_async)


def _servers(names: ApiNames, interfaces: list[h.Interface]) -> str:
    signatures = Signatures(names)
    servers = [
        {
            "prefix": each.prefix,
            "operations": list_of(each),
            "methods": list(methods.handlers(signatures, each)),
        }
        for each in interfaces
    ]
    for name in ("Awaitable", "Callable", "Sequence"):
        signatures.library("collections.abc", name)
    for name in ("Any", "Protocol", "TypeAlias", "TypeVar"):
        signatures.library("typing", name)
    return _render("http_server", signatures, ["_operations", "api"], servers=servers)

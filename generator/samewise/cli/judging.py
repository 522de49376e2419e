"""What `validate` and `decide` share: a generated package, and the documents to give it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any

import typer

from samewise.cli import options
from samewise.cli.flags import Flags
from samewise.cli.notices import escaped, warn
from samewise.schema.settings import ContractSpec
from samewise.support.documents import InputDocument, read_documents
from samewise.support.errors import SamewiseError
from samewise.support.graphs import reachable
from samewise.support.recursion import deep
from samewise.targets.registry import IN_PROCESS

_YAML_SUFFIXES = (".yaml", ".yml")

Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[FILE]...",
        help="JSON, JSON Lines (.jsonl, .ndjson) or YAML. Default: stdin, as is -.",
    ),
]
Lines = Annotated[
    bool, typer.Option("--lines", help="Read every file as JSON Lines, whatever its name.")
]
MaxErrors = Annotated[
    int,
    typer.Option(
        "--max-errors", min=1, metavar="N", help="Gather up to N errors of each document."
    ),
]


def load_package(schema: Path, flags: Flags, entry: str | None = None) -> tuple[ModuleType, Any]:
    """The package, and what decodes the entry. Only what the entry reaches is generated."""
    from samewise.build.packages import compile_contract
    from samewise.frontends.entries import start_of
    from samewise.frontends.loading import load_contract

    spec = _narrowed(schema, flags, entry)
    contract = compile_contract(spec, [IN_PROCESS.name])
    warn(contract.unenforced)
    compiled = contract.package(IN_PROCESS.name)
    package = IN_PROCESS.load(spec.name, compiled.files)
    if entry is None and not compiled.has_root:
        fix = "name one with --entry; `samewise entries` lists them"
        raise SamewiseError("an API has entries, and no root", file=str(schema), fix=fix)
    if entry is None:
        return package, package
    if entry not in compiled.entries:
        start_of(load_contract(spec).bundle, entry)  # It raises the error that says why.
    return package, getattr(package, f"{compiled.entries[entry]}Codec")


def _narrowed(schema: Path, flags: Flags, entry: str | None) -> ContractSpec:
    spec, _ = options.select_one(schema, flags)
    only = spec.settings.only if entry is None else (entry,)
    # A language's options change no verdict, and may need what is not installed here.
    return replace(spec, settings=replace(spec.settings, only=only, options=()))


@deep
def member_names(schema: Path, flags: Flags, entry: str | None) -> set[str]:
    """The names of all the members that are declared anywhere in the entry's documents."""
    from samewise.oracle.contract import Oracle
    from samewise.oracle.traversal import children

    oracle = Oracle.of(_narrowed(schema, flags, entry)).at(entry)
    sites = reachable([oracle.root], lambda s: (each for _, each in children(oracle.validator, s)))
    return {name for site in sites for name in site.keywords.get("properties", ())}


def documents(files: list[Path] | None, lines: bool) -> Iterator[InputDocument]:
    """The documents in the files, or on standard input. A missing file is refused at once."""
    paths = files or [Path("-")]
    for path in paths:  # Before any result is printed.
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            raise SamewiseError(
                "it is a folder" if path.is_dir() else "no such file", file=str(path)
            )
    return (document for path in paths for document in _read(path, lines))


def _read(path: Path, lines: bool) -> Iterator[InputDocument]:
    if path.suffix.lower() not in _YAML_SUFFIXES:
        return read_documents(path, lines=lines)
    from samewise.schema.text.yaml_documents import read_yaml

    return iter(read_yaml(path))


def is_line(document: InputDocument) -> bool:
    """Whether it is one line of JSON Lines. A document in a YAML file has a line too."""
    return document.line is not None and not document.file.lower().endswith(_YAML_SUFFIXES)


def refused(refusal: Any) -> dict[str, object]:
    """A refusal as the members of a JSON line."""
    more = {"truncated": True} if refusal.truncated else {}
    return {"valid": False, "errors": _violations(refusal.errors), **more}


def _violations(errors: Any) -> list[dict[str, object]]:
    return [
        {"path": e.path, "keyword": e.keyword, "message": e.message}
        | ({"id": e.id} if e.id else {})
        | ({"causes": _violations(e.causes)} if e.causes else {})
        for e in errors
    ]


def _lines(error: Any) -> Iterator[str]:
    """The error, then each of its causes, indented."""
    causes = [cause for cause in error.causes if cause.message != error.message]
    message = error.message.partition(";")[0] if causes else error.message
    yield str(replace(error, message=message, causes=[])) + (f" ({error.id})" if error.id else "")
    yield from (f"  {line}" for cause in causes for line in _lines(cause))


def explain(document: InputDocument, refusal: Any) -> str:
    """A refusal as one line for each error and each cause."""
    lines = []
    for first, *causes in map(_lines, refusal.errors):
        lines += [f"{document.place}: {first}", *causes]
    if refusal.truncated:
        lines.append(f"{document.place}: truncated: there are more errors than these")
    if document.line is None and "Extra data" in lines[0]:
        lines.append("  fix: if each line is a document, name the file .jsonl or pass --lines")
    # A key may hold anything, and a terminal would obey it.
    return "\n".join(map(escaped, lines))

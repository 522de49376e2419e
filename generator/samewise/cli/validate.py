"""samewise validate."""

import json
from typing import Annotated, Literal

import typer

from samewise.cli import judging, options
from samewise.cli.flags import Flags, with_flags
from samewise.support.refusals import MAX_ERRORS


@with_flags
def validate(
    flags: Flags,
    schema: options.Schema,
    files: judging.Files = None,
    entry: options.Entry = None,
    lines: judging.Lines = False,
    output: Annotated[
        Literal["text", "json"], typer.Option("--format", help="json: one line for each document.")
    ] = "text",
    max_errors: judging.MaxErrors = MAX_ERRORS,
) -> None:
    """Say whether each document is valid, and if not, where and why. Exit 1 if any is not."""
    documents = judging.documents(files, lines)
    package, codec = judging.load_package(schema, flags, entry)
    all_valid = True
    for document in documents:
        result: dict[str, object] = {"document": document.place, "valid": True}
        text = f"{document.place}: valid"
        try:
            codec.decode(document.data, max_errors=max_errors)
        except package.ValidationError as refusal:
            all_valid = False
            result |= judging.refused(refusal)
            text = judging.explain(document, refusal)
        print(text if output == "text" else json.dumps(result), flush=document.file == "<stdin>")
    raise typer.Exit(0 if all_valid else 1)

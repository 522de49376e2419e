"""samewise validate."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from samewise.cli import judging, options
from samewise.cli.flags import Flags, with_flags
from samewise.cli.line_causes import LineCauses
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError
from samewise.support.refusals import MAX_ERRORS

Format = Literal["text", "json", "junit", "html"]
_START_OF_A_HAR = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"log"\s*:\s*\{')
_ONLY_FOR_RECORDINGS = "name an OpenAPI document and .har files, with no --entry"


@with_flags
def validate(
    flags: Flags,
    schema: options.Schema,
    files: judging.Files = None,
    entry: options.Entry = None,
    lines: judging.Lines = False,
    output: Annotated[
        Format,
        typer.Option(
            "--format", help="json: one line for each document. junit and html are for HAR files."
        ),
    ] = "text",
    max_errors: judging.MaxErrors = MAX_ERRORS,
    servers: Annotated[
        list[str] | None,
        typer.Option(
            "--server",
            metavar="URL",
            help="Where the API was served when a HAR file was recorded. Repeatable.",
        ),
    ] = None,
) -> None:
    """Say whether each document is valid, and if not, where and why. Exit 1 if any is not.

    Given an API and HAR files, judge each recorded request and response.
    """
    documents = judging.documents(files, lines)
    if files and entry is None and not lines and any(map(_is_recording, files)):
        _judge_if_api(flags, schema, files, servers or [], output)
    if servers or output not in ("text", "json"):
        flag = "--server" if servers else f"--format {output}"
        raise SamewiseError(f"{flag} is only for recorded traffic", fix=_ONLY_FOR_RECORDINGS)
    package, codec = judging.load_package(schema, flags, entry)
    all_valid, causes = True, LineCauses(lambda: judging.member_names(schema, flags, entry))
    for document in documents:
        result: dict[str, object] = {"document": document.place, "valid": True}
        text, errors = f"{document.place}: valid", []
        try:
            codec.decode(document.data, max_errors=max_errors)
        except package.ValidationError as refusal:
            all_valid, errors = False, refusal.errors
            result |= judging.refused(refusal)
            text = judging.explain(document, refusal)
        if judging.is_line(document):
            causes.add(document, errors)
        print(text if output == "text" else json.dumps(result), flush=document.file == "<stdin>")
    sys.stdout.flush()
    # Scripts read standard output as a line for each document or error, so the count is not there.
    sys.stderr.writelines(f"{line}\n" for line in causes.summary())
    raise typer.Exit(0 if all_valid else 1)


def _is_recording(path: Path) -> bool:
    if path.suffix.lower() == ".har" or not path.is_file():
        return path.suffix.lower() == ".har"
    with path.open("rb") as file:
        return _START_OF_A_HAR.match(file.read(256)) is not None


def _judge_if_api(
    flags: Flags, schema: Path, files: list[Path], servers: list[str], output: Format
) -> None:
    """Reports on the recordings and exits. To any other contract they are documents like others."""
    from samewise.traffic.api import Api, NotAnApi
    from samewise.traffic.har.recordings import judge_recordings
    from samewise.traffic.reports.formats import render

    try:
        api = Api(options.select_one(schema, flags)[0])
    except NotAnApi:
        return
    warn([*dict.fromkeys(api.oracle.bundle.unenforced)])
    report = judge_recordings(api, files, servers)
    sys.stdout.buffer.write(render(report, output).encode(errors="backslashreplace") + b"\n")
    sys.stdout.flush()
    if report.verdict == "inconclusive":
        fix = "record the traffic again, with what the report says was left out"
        raise SamewiseError("no exchange was judged in full", file=report.subject, fix=fix)
    raise typer.Exit(1 if report.has_faults else 0)

"""samewise decide."""

import json
import sys

import typer

from samewise.cli import judging, options
from samewise.cli.flags import Flags, with_flags
from samewise.support.errors import SamewiseError
from samewise.support.json import dumps
from samewise.support.numbers import Exact
from samewise.support.refusals import MAX_ERRORS


@with_flags
def decide(
    flags: Flags,
    schema: options.Schema,
    files: judging.Files = None,
    lines: judging.Lines = False,
    max_errors: judging.MaxErrors = MAX_ERRORS,
) -> None:
    """Print the schema's decision on each document, one JSON line each, in order.

    Exit 1 if a document is refused or a rule cannot be evaluated.
    """
    documents = judging.documents(files, lines)
    package, _ = judging.load_package(schema, flags)
    if not hasattr(package, "decide"):
        fix = "add x-decision to its root, or use `samewise validate`"
        raise SamewiseError("the schema has no decision", file=str(schema), fix=fix)
    all_decided = True
    for document in documents:
        try:
            result = package.decide(package.decode_input(document.data, max_errors=max_errors))
            encoded = package.encode_output(result.output)
            output = json.loads(encoded, parse_int=Exact, parse_float=Exact)
            line = {"case": result.case, "output": output}
        except package.ValidationError as refusal:
            line = judging.refused(refusal)
            print(judging.explain(document, refusal), file=sys.stderr)
        except package.EvaluationError as error:
            line = {"error": error.code}
            print(f"{document.place}: no decision: {str(error)!r}", file=sys.stderr)
        all_decided = all_decided and "case" in line
        print(dumps(line), flush=document.file == "<stdin>")
    raise typer.Exit(0 if all_decided else 1)

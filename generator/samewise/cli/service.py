"""`samewise conform --url`: its options, and the run."""

import math
import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from samewise.cli import options
from samewise.cli.flags import Flags
from samewise.cli.notices import warn
from samewise.support.errors import SamewiseError

_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_OTHER_METHODS = ("POST", "PUT", "PATCH", "DELETE", "TRACE", "QUERY")


def _option(metavar: str, words: str, *spellings: str, **more: Any) -> Any:
    panel = "A running service"
    return typer.Option(*spellings, metavar=metavar, help=words, rich_help_panel=panel, **more)


Url = Annotated[
    str | None, _option("BASE", "Test the service here. Include the server's prefix, such as /v1.")
]
Methods = Annotated[
    list[str] | None,
    _option("NAME|all", "Send this method too, besides GET, HEAD and OPTIONS. Repeatable."),
]
Headers = Annotated[
    list[str] | None,
    _option("'Name: $VAR'", "Add a header, from the environment. It is never shown. Repeatable."),
]
Queries = Annotated[list[str] | None, _option("'name=$VAR'", "As --header, for a query parameter.")]
Cookies = Annotated[list[str] | None, _option("'name=$VAR'", "As --header, for a cookie.")]
MaxRequests = Annotated[int | None, _option("N", "Send no more than these. Default: 2000.", min=1)]
Rate = Annotated[float | None, _option("N", "Requests in a second, at most. Default: 50.")]
MaxResponseBytes = Annotated[
    int | None, _option("N", "Read no more of a response. Default: 10 MiB.", min=1)
]
MaxSeconds = Annotated[
    float | None, _option("S", "Begin no request after this long. Default: 900.")
]
Ids = Annotated[
    list[str] | None,
    _option(
        "NAME=VALUE", "An id that exists, for a path's variable or a member. Repeatable.", "--id"
    ),
]
Seed = Annotated[int | None, _option("S", "The same seed sends the same requests.")]


@dataclass(frozen=True, slots=True)
class ServiceOptions:
    """The options that only `--url` takes, each under its name."""

    method: list[str] | None
    header: list[str] | None
    query: list[str] | None
    cookie: list[str] | None
    max_requests: int | None
    rate: float | None
    max_response_bytes: int | None
    max_seconds: float | None
    id: list[str] | None
    seed: int | None


def refuse_options(given: Mapping[str, object], why: str) -> None:
    """It is an error if any of these options, which are named as parameters are, has a value."""
    for name, value in given.items():
        if value is not None and value is not False and value != []:
            raise SamewiseError(f"--{name.replace('_', '-')} {why}")


def conform_url(
    url: str,
    own: ServiceOptions,
    schemas: Sequence[Path] | None,
    flags: Flags,
    glob: str | None,
    timeout: float | None,
    expected_failures: Path | None,
    form: Literal["text", "json", "junit", "html"],
) -> int:
    """Prints the report, and gives the exit status."""
    from samewise.conformance.runner.expected_failures import read_entries
    from samewise.traffic.api import Api
    from samewise.traffic.reports.formats import render
    from samewise.traffic.service.address import Address
    from samewise.traffic.service.credentials import of_user, read_given
    from samewise.traffic.service.memory import read_ids
    from samewise.traffic.service.run import Choices, conform_service
    from samewise.traffic.service.sender import Limits

    if len(schemas or ()) != 1:
        raise SamewiseError("--url takes one API", fix="samewise conform openapi.yaml --url BASE")
    for name, number in (
        ("--rate", own.rate),
        ("--timeout", timeout),
        ("--max-seconds", own.max_seconds),
    ):
        if number is not None and not (math.isfinite(number) and number >= 0.001):
            raise SamewiseError(f"{name} must be a number from 0.001 up")
    address = Address.parse(url)
    groups = ("header", own.header), ("query", own.query), ("cookie", own.cookie)
    given = [x for group, texts in groups for x in read_given(group, texts or (), os.environ)]
    if address.user and any(each.fills("header", "authorization") for each in given):
        raise SamewiseError("--url has a user, and --header an Authorization", fix="drop one")
    given += [of_user(address.user)] if address.user else []
    expected = read_entries(expected_failures) if expected_failures else []
    api = Api(options.select_one((schemas or ())[0], flags)[0])
    warn(api.oracle.bundle.unenforced)
    usual = Limits()
    limits = Limits(
        _methods(own.method or (), [each.method for each in api.endpoints.values()]),
        own.max_requests or usual.requests,
        own.rate or usual.rate,
        timeout or usual.seconds,
        own.max_response_bytes or usual.response_bytes,
        own.max_seconds or usual.run_seconds,
    )
    ids = read_ids(api, own.id or ())
    report = conform_service(api, Choices(address, given, limits, own.seed, glob, expected, ids))
    sys.stdout.buffer.write(render(report, form).encode(errors="backslashreplace") + b"\n")
    sys.stdout.flush()
    if report.verdict == "inconclusive":
        print(
            "error: nothing was shown, since no operation was reached and judged", file=sys.stderr
        )
    return {"conforms": 0, "departs": 1, "inconclusive": 2}[report.verdict]


def _methods(words: Sequence[str], declared: Sequence[str]) -> set[str]:
    """The safe methods, and those that are named in any case and perhaps with commas between."""
    named = {name.strip().upper() for word in words for name in word.split(",")}
    known = {*_SAFE_METHODS, *_OTHER_METHODS, *declared} - {"CONNECT"}
    if unknown := sorted(named - known - {"ALL"}):
        fix = f"name any of {', '.join(sorted(known))}, or all"
        raise SamewiseError(f"--method cannot be {unknown[0]!r}", fix=fix)
    return known if "ALL" in named else {*_SAFE_METHODS, *named}

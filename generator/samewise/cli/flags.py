"""The flags for settings, which every verb that reads schemas takes."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from samewise.cli.notices import warn
from samewise.schema.settings import HTTP_PARTS, DialectName, Options, Settings
from samewise.support.errors import SamewiseError
from samewise.targets.registry import OPTIONS, RETIRED_OPTIONS, retired_notices


def _switch(name: str, text: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=text)


@dataclass(frozen=True, slots=True)
class Flags:
    """The settings as given on the command line. They win over the config."""

    ref_map: Annotated[
        list[str] | None,
        typer.Option(metavar="URI_PREFIX=DIR", help="Read these URIs from a folder. Repeatable."),
    ] = None
    dialect: Annotated[
        DialectName | None, typer.Option(help="For a schema with no $schema. Default: 2020-12.")
    ] = None
    formats: Annotated[
        Literal["annotate", "assert"] | None, typer.Option(help="Whether `format` is checked.")
    ] = None
    integers: Annotated[
        Literal["safe", "int64"] | None,
        typer.Option(help="What an integer field holds: up to 2^53-1, or 64 bits."),
    ] = None
    numbers: Annotated[
        Literal["auto", "decimal", "double"] | None,
        typer.Option(help="Which number fields are decimals: those that ask, all, or none."),
    ] = None
    reader: Annotated[
        Literal["strict", "tolerant"] | None,
        typer.Option(help="A tolerant one keeps new enum values, tags and members."),
    ] = None
    http: Annotated[
        list[str] | None,
        typer.Option(
            metavar="client|server|none",
            help="Add this to an API's package, or with `none` neither. Repeatable.",
        ),
    ] = None
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="GLOB",
            help="Keep these entries, operation ids or tag:NAME, and what they reach. Repeatable.",
        ),
    ] = None
    strict: Annotated[
        bool | None, _switch("strict", "Refuse the slips in an API's document; repair none.")
    ] = None
    nullable: Annotated[
        bool | None, _switch("nullable", "Let `nullable: true` admit null in every dialect.")
    ] = None
    edition: Annotated[
        int | None,
        typer.Option(metavar="1|2", help="The defaults of --formats and of those below."),
    ] = None
    native: Annotated[
        bool | None, _switch("native", "Check times, UUIDs, bytes and decimals, and type them.")
    ] = None
    native_format: Annotated[
        list[str] | None,
        typer.Option(metavar="FORMAT", help="As --native, for these formats alone. Repeatable."),
    ] = None
    index_signatures: Annotated[
        bool | None, _switch("index-signatures", "Let an interface admit undeclared keys.")
    ] = None
    share: Annotated[
        bool | None, _switch("share", "Have one runtime, and one copy of each common type.")
    ] = None
    implied_types: Annotated[
        bool | None, _switch("implied-types", "Read `properties` as `type: object`, and so on.")
    ] = None
    options: Options = ()
    """The languages' own, each of which has a flag."""

    def over(self, base: Settings) -> Settings:
        """The settings that result from putting these flags on top of `base`."""
        if self.native_format and self.native is False:
            cause = "--no-native and --native-format contradict each other"
            raise SamewiseError(cause, fix="--native-format alone turns the other formats off")
        given = {each.name: getattr(self, each.name) for each in fields(self)}
        maps = map(_ref_map, given.pop("ref_map") or ())
        given["only"] = tuple(self.only) if self.only else None
        given["http"] = _http_parts(self.http) if self.http else None
        given["native"] = given.pop("native_format") or self.native
        given["options"] = base.options + self.options
        chosen = {key: value for key, value in given.items() if value is not None}
        return base.choose(ref_maps=(*maps, *base.ref_maps), **chosen)


def _http_parts(words: list[str]) -> list[str]:
    parts = [part.strip().lower() for word in words for part in word.split(",")]
    if parts != ["none"] and not {*parts} <= {*HTTP_PARTS}:
        fix = "write --http client, --http server, both, or --http none alone"
        raise SamewiseError(f"--http cannot be {' '.join(words)!r}", fix=fix)
    return [part for part in parts if part != "none"]


def _ref_map(item: str) -> tuple[str, Path]:
    prefix, equals, folder = item.partition("=")
    if not (prefix and equals and Path(folder).is_dir()):
        cause = f"{folder} is not a folder" if prefix and equals else "it has no prefix"
        raise SamewiseError(f"--ref-map {item}: {cause}", fix="write URI_PREFIX=DIR")
    return prefix, Path(folder)


def with_flags(verb: Callable[..., None]) -> Callable[..., None]:
    """The verb with an option for each of the Flags, in place of its first parameter."""
    shared = dict(inspect.signature(Flags).parameters)
    template, flags = shared.pop("options"), {name.replace(".", "_"): name for name in OPTIONS}
    for flag, name in flags.items():
        option = OPTIONS[name]
        values: Any = str if option.pattern else Literal[option.choices]
        annotation: Any = Annotated[values | None, typer.Option(help=option.help)]
        shared[flag] = template.replace(name=flag, default=None, annotation=annotation)
    retired = {name.replace(".", "_"): name for name in RETIRED_OPTIONS}
    for flag in retired:
        annotation = Annotated[str | None, typer.Option(hidden=True)]
        shared[flag] = template.replace(name=flag, default=None, annotation=annotation)

    @functools.wraps(verb)
    def run(**given: Any) -> None:
        own = {name: given.pop(name) for name in shared}
        ignored = [name for flag, name in retired.items() if own.pop(flag)]
        warn(retired_notices("the command line", ignored))
        options = tuple((name, value) for flag, name in flags.items() if (value := own.pop(flag)))
        verb(Flags(**own, options=options), **given)

    parameters = [*list(inspect.signature(verb).parameters.values())[1:], *shared.values()]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run

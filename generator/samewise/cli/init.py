"""samewise init."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from samewise.cli import options
from samewise.targets.registry import DEFAULT_LANGUAGES


def init(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The project's folder.", file_okay=False)
    ] = Path(),
    lang: options.Languages = None,
) -> None:
    """Write a samewise.toml for the schemas in a folder, or for an example if there are none."""
    from samewise.project import scaffold

    files = scaffold.starting_files(folder, [*dict.fromkeys(map(str, lang or DEFAULT_LANGUAGES))])
    scaffold.create(folder, files)
    for name in files:
        print(f"wrote       {folder / name}")
    print("Next, run `samewise generate` in that folder.", file=sys.stderr)

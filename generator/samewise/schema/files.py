"""Finds the file that a URI stands for, and reads each file once."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from samewise.schema.text.reading import Source, parse, read_source


class FileCache:
    """The files that have been parsed. Nothing changes their values, so bundles may share it."""

    def __init__(self) -> None:
        self._parsed: dict[str, tuple[Source, Any]] = {}

    def read(self, path: Path) -> tuple[Source, Any]:
        if (uri := file_uri(path)) not in self._parsed:
            source = read_source(path)
            self._parsed[uri] = source, parse(source)
        return self._parsed[uri]


def file_uri(path: Path) -> str:
    return Path(os.path.abspath(path)).as_uri()


def path_of(
    uri: str, address: str, referrer: Path | None, ref_maps: Sequence[tuple[str, Path]]
) -> Path | None:
    """Where the document with this URI is, or ought to be. None if it is remote and not mapped.

    `address` is the reference as it is written in the file `referrer`, less its fragment.
    """
    mapped = None
    for prefix, folder in sorted(ref_maps, key=lambda item: -len(item[0])):
        rest = unquote(uri.removeprefix(prefix)).lstrip("/")
        if uri.startswith(prefix) and ".." not in Path(rest).parts:
            mapped = folder / rest
            break
    if mapped is not None:
        # Schema hosts commonly serve name.json under the bare name too.
        bare = not os.path.isfile(mapped) and os.path.isfile(f"{mapped}.json")
        if bare or os.path.isfile(mapped):
            return Path(f"{mapped}.json") if bare else mapped
    if uri.startswith("file:"):
        mapped = Path(os.path.relpath(url2pathname(urlsplit(uri).path)))
        if os.path.isfile(mapped):
            return mapped
    # A file whose $id puts it elsewhere still means its neighbour on disk by "other.json".
    if referrer and not urlsplit(address).scheme and address[:1] != "/":
        neighbour = referrer.parent / unquote(address)
        if os.path.isfile(neighbour):
            return neighbour
    return mapped

"""Finds, among the files of one run, the one that a reference names by its `$id`."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import urldefrag, urljoin

from samewise.schema.nodes import Node
from samewise.schema.text.reading import parse, read_source
from samewise.support.errors import SamewiseError


def find_by_id(paths: Iterable[Path], uri: str, address: str, referrer: Node) -> Path | None:
    """A relative `$id` is taken from its own file, or else from a base that all the files share."""
    own = _id_of(referrer.document.path) if referrer.document.path else ""
    addresses = {path: _addresses(path) for path in paths}
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(own), address))
    for wanted in (uri, beside, address):
        found = {os.path.realpath(path): path for path in addresses if wanted in addresses[path]}
        if len(found) > 1:
            names = " and ".join(sorted(map(str, found.values())))
            raise referrer.error(f"{address!r} is the $id of {names}", fix="give each its own")
        if found:
            return next(iter(found.values()))
    return None


def _addresses(path: Path) -> list[str]:
    if not (own := _id_of(path)):
        return []
    with suppress(ValueError):
        return [own, posixpath.normpath(own), urljoin(Path(os.path.abspath(path)).as_uri(), own)]
    return []


def _id_of(path: Path) -> str:
    """A file that cannot be read has none. It gets its own error when its turn comes."""
    with suppress(OSError, ValueError, SamewiseError):
        return _read_id(Path(os.path.abspath(path)), path.stat().st_mtime_ns)
    return ""


@lru_cache(maxsize=4096)
def _read_id(path: Path, _modified: int) -> str:
    contents = parse(read_source(path))
    keys = ("$id", "$self", "id") if isinstance(contents, dict) else ()
    written = next((contents[key] for key in keys if key in contents), None)
    return urldefrag(written).url if isinstance(written, str) else ""

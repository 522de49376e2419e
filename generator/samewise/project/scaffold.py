"""The files that start a project: a config for the schemas in a folder, or for an example."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from samewise.build.contract_names import contract_name
from samewise.code.text import quoted
from samewise.frontends.openapi.versions import VERSIONS, version_of
from samewise.project.config import first_config
from samewise.schema.recognition import is_asyncapi, names_a_draft
from samewise.schema.text.reading import parse, read_source
from samewise.support.errors import SamewiseError
from samewise.support.files import Files, read_text
from samewise.support.resources import TEMPLATES
from samewise.targets.templates import render
from samewise.vendor.lock import LOCK

CONFIG = "samewise.toml"
_API_PARTS = ("paths", "components", "definitions", "webhooks")
_EXAMPLE = "shipment.schema.json"
_NOT_SOURCES = ("node_modules", "vendor", "venv", "site-packages", "target", "dist", "build")


def starting_files(folder: Path, languages: Sequence[str]) -> Files:
    """The files that `init` writes, by their paths from `folder`. None exists yet."""
    if config := first_config([folder]):
        fix = "edit it, or delete it to start again"
        raise SamewiseError("this project has a config", file=str(config.file), fix=fix)
    files: Files = {}
    schemas = [path.relative_to(folder) for path in _schemas(folder)]
    if not schemas:
        schemas = [Path("schemas", _EXAMPLE)]
        files[schemas[0].as_posix()] = read_text(TEMPLATES / "init" / _EXAMPLE)
    contracts: dict[str, str] = {}
    counts = Counter(map(contract_name, schemas))
    for path in schemas:
        name = contract_name(path)
        # Each service has an asyncapi.yaml, and none has more right to that name than another.
        if name in contracts or (name == "asyncapi" and counts[name] > 1):
            name = contract_name(Path("_".join(path.parts)))
        while name in contracts:
            name += "_"
        contracts[name] = quoted(path.as_posix())
    listed = [quoted(language) for language in languages]
    has_api = not files and any(_is_api(_value_in(folder / path)) for path in schemas)
    text = render("init/samewise.toml.j2", contracts=contracts, languages=listed, has_api=has_api)
    return files | {CONFIG: text}


def create(folder: Path, files: Files) -> None:
    """All of the files or none, and never in place of another."""
    made = []
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                made.append(folder / name)
                file.write(text.encode())
    except BaseException:
        for path in made:
            path.unlink()
        raise


def _schemas(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_SOURCES)
        paths = (Path(parent, name) for name in sorted(names) if LOCK not in names)
        yield from (p for p in paths if p.is_file() and _is_schema(p))


def _is_schema(path: Path) -> bool:
    """Stricter than for a folder that is named, since a whole project holds much else."""
    if path.suffix.lower() not in (".json", ".yaml", ".yml"):
        return False
    if path.stem.lower().endswith(".schema"):
        return True
    value = _value_in(path)
    if not isinstance(value, dict):
        return False
    if is_asyncapi(value):  # One of a version that we do not read is refused by `generate`.
        return not value.keys().isdisjoint(("info", "channels", "components"))
    if "$schema" in value:
        return names_a_draft(value)
    is_record = value.get("type") == "object" and isinstance(value.get("properties"), dict)
    return is_record or "$defs" in value or _is_api(value)


def _value_in(path: Path) -> object:
    """What the file holds; None if it cannot be read."""
    try:
        return parse(read_source(path))
    except SamewiseError:
        return None


def _is_api(value: object) -> bool:
    has_parts = isinstance(value, dict) and not value.keys().isdisjoint(_API_PARTS)
    return has_parts and version_of(value) in VERSIONS

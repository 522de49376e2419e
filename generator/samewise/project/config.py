"""Reads samewise.toml, or [tool.samewise] in pyproject.toml."""

import difflib
import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from samewise.build.contract_names import is_contract_name
from samewise.schema.settings import Compat, ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.files import read_text
from samewise.support.identifiers import word_set
from samewise.support.resources import SCHEMAS
from samewise.targets.registry import DEFAULT_LANGUAGES, OPTIONS, TARGETS, model, retired_notices
from samewise.targets.target import Model, Publication

_PLAIN_SETTINGS = word_set(
    "edition formats http implied_types index_signatures integers native nullable numbers reader "
    "share strict"
)


@dataclass(frozen=True, slots=True)
class Config:
    """A project's choices, with every path already relative to the working folder."""

    contracts: tuple[ContractSpec, ...] = ()
    out: Path = Path("generated")
    languages: tuple[str, ...] = DEFAULT_LANGUAGES
    settings: Settings = field(default_factory=Settings)
    fixtures: dict[str, tuple[Path, ...]] = field(default_factory=dict)
    """Suite files or folders of written cases, by contract name."""
    suites: dict[str, Path] = field(default_factory=dict)
    """The suite files that `generate` keeps current, by contract name."""
    outs: dict[tuple[str | None, str], Path] = field(default_factory=dict)
    """Folders that take the place of OUT/<language>, by contract (None for all) and language."""
    templates: Path | None = None
    file: Path | None = None
    peers: tuple[ContractSpec, ...] = ()
    """The contracts that share a runtime and their types, whether or not this run names them."""
    package: tuple[str, str] | None = None
    """The name and version under which the packages are published."""
    modules: dict[str, str] = field(default_factory=dict)
    """For a language whose imports need one, the import path of its folder of packages."""

    compat: Compat | None = None
    models: tuple[Model, ...] = ()
    notices: tuple[str, ...] = ()
    """What to tell whoever runs a verb with this config."""

    def publication(self, language: str) -> Publication:
        """Where a language's packages go, and under what name they are published."""
        folder = self.outs.get((None, language), self.out / language)
        name, version = self.package or (None, None)
        specs = (*self.contracts, *self.peers)
        options = {option for spec in specs for option in TARGETS[language].chosen(spec.settings)}
        module, has_http = self.modules.get(language), any(spec.settings.http for spec in specs)
        return Publication(folder, name, version, module, (*sorted(options),), has_http)

    def runtime_folder(self, language: str) -> Path:
        """Where the helpers go, if contracts share them."""
        publication = self.publication(language)
        return publication.folder / TARGETS[language].publisher.runtime_name(publication)

    def folder(self, spec: ContractSpec, language: str) -> Path:
        """Where a contract's package goes."""
        usual = self.publication(language).folder
        return self.outs.get((spec.name, language), usual) / TARGETS[language].package(spec)


def find_config() -> Config | None:
    """The config in the working folder or the nearest folder above it that has one."""
    return first_config(Path(*[".."] * up) for up in range(len(Path.cwd().parents) + 1))


def first_config(folders: Iterable[Path]) -> Config | None:
    """The config of the first of these folders that has one."""
    for folder in folders:
        for name in ("samewise.toml", "pyproject.toml"):
            if (folder / name).is_file() and (config := read_config(folder / name)):
                return config
    return None


def read_config(path: Path) -> Config | None:
    """The config in `path`; None for a pyproject.toml with no [tool.samewise]."""
    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SamewiseError(f"not TOML: {error}", file=str(path)) from None
    if path.name == "pyproject.toml":
        if "samewise" not in table.get("tool", {}):
            return None
        table = table["tool"]["samewise"]
    _check(table, path, text)
    folder = path.parent
    settings = _settings(table, Settings(), folder)
    contracts, fixtures, suites = [], {}, {}
    templates = folder / table["templates"] if "templates" in table else None
    outs: dict[tuple[str | None, str], Path] = {
        (None, language): folder / out for language, out in _by_language(table, "out")
    }
    for name, entry in table.get("contracts", {}).items():
        packages = _by_language(entry, "package")
        places = [(name, [name]), *((p, [name, language, "package"]) for language, p in packages)]
        for package, steps in places:
            if not is_contract_name(package):
                fix = "use lower-case letters, digits and _, and no reserved word"
                cause = f"{package!r} cannot name a package"
                raise SamewiseError(cause, file=str(path), line=_line(text, *steps), fix=fix)
        roots, own = _paths(entry["schema"], folder), _settings(entry, settings, folder)
        names = tuple(entry.get("names", {}).items())
        compat = entry.get("compat", table.get("compat"))
        contracts.append(ContractSpec(name, roots, own, names, packages, templates, compat))
        outs |= {(name, language): folder / out for language, out in _by_language(entry, "out")}
        fixtures[name] = _paths(entry.get("fixtures", []), folder)
        if "suite" in entry:
            suites[name] = folder / entry["suite"]
    out = folder / table.get("out", "generated")
    languages = tuple(table.get("languages", DEFAULT_LANGUAGES))
    config = Config(
        tuple(contracts), out, languages, settings, fixtures, suites, outs, templates, path
    )
    holders = (table, *table.get("contracts", {}).values())
    keys = {key for holder in holders for key in holder}
    keys |= {f"{name}.{key}" for each in holders for name in TARGETS for key in each.get(name, ())}
    published = table.get("package", {})
    return replace(
        config,
        compat=table.get("compat"),
        notices=tuple(retired_notices(path, keys)),
        models=tuple(_model(item, [*fixtures], path, text) for item in table.get("models", ())),
        package=(published["name"], published["version"]) if published else None,
        modules=dict(_by_language(table, "module") + _by_language(published, "module")),
    )


def _model(item: dict[str, str], contracts: list[str], path: Path, text: str) -> Model:
    contract = item.get("contract", contracts[0] if len(contracts) == 1 else None)
    try:
        if contract not in contracts:
            fix = f"set `contract` to one of: {', '.join(contracts) or 'those under [contracts]'}"
            raise SamewiseError(f"the model {item['model']!r} has no contract", fix=fix)
        named = model(item["model"])
    except SamewiseError as error:
        line = _line(text, "models")
        raise SamewiseError(error.cause, file=str(path), line=line, fix=error.fix) from None
    return replace(
        named,
        folder=path.parent,
        contract=contract,
        entry=item.get("entry"),
        judge=item.get("judge"),
    )


def _by_language(table: dict[str, Any], key: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, table[name][key]) for name in TARGETS if key in table.get(name, ()))


def _paths(value: str | list[str], folder: Path) -> tuple[Path, ...]:
    return tuple(folder / item for item in ([value] if isinstance(value, str) else value))


def _settings(table: dict[str, Any], base: Settings, folder: Path) -> Settings:
    chosen = {key: table[key] for key in _PLAIN_SETTINGS if key in table}
    chosen["only"] = tuple(table.get("only", ()))
    own = ((name, table.get(name.split(".")[0], {}).get(o.name)) for name, o in OPTIONS.items())
    chosen["options"] = base.options + tuple((name, value) for name, value in own if value)
    maps = tuple((prefix, folder / to) for prefix, to in table.get("ref_map", {}).items())
    dialect = str(table.get("dialect", base.dialect))
    return base.choose(ref_maps=maps + base.ref_maps, dialect=dialect, **chosen)


def _check(table: Any, path: Path, text: str) -> None:
    from jsonschema import Draft202012Validator

    if isinstance(table, dict) and type(table.get("version")) is int and table["version"] > 1:
        cause = f"version {table['version']} of the config is newer than this samewise"
        line = _line(text, "version")
        raise SamewiseError(cause, file=str(path), line=line, fix="upgrade samewise")
    schema = json.loads(read_text(SCHEMAS / "formats" / "config.schema.json"))
    errors = Draft202012Validator(schema).iter_errors(table)
    error: Any = min(errors, key=lambda e: e.validator != "additionalProperties", default=None)
    if error is None:
        return
    keys = [str(step) for step in error.absolute_path]
    cause, fix = error.message, None
    if error.validator == "additionalProperties":
        known = list(error.schema["properties"])
        keys.append(next(key for key in error.instance if key not in known))
        near = difflib.get_close_matches(keys[-1].lower(), known, 1)
        cause = "unknown key"
        fix = f"did you mean {near[0]!r}?" if near else f"the keys here are {', '.join(known)}"
    elif error.validator == "enum" and isinstance(error.instance, str):
        choices = map(str, error.validator_value)
        near = difflib.get_close_matches(error.instance.lower(), choices, 1, 0.5)
        fix = f"did you mean {near[0]!r}?" if near else None
    elif error.validator == "type" and keys[-1:] == ["native"]:
        fix = 'write true, false, or a list such as ["date-time", "uuid"]'
    elif error.validator == "pattern" and "examples" in error.schema:
        cause, fix = "this cannot be published", f"write it as in {error.schema['examples'][0]!r}"
    elif error.validator == "pattern":
        cause = "a path cannot be empty or hold a control character"
        fix = "write / between folders, since \\ starts an escape in TOML"
    line = _line(text, *(key for key in keys if not key.isdigit()))
    raise SamewiseError(f"{'.'.join(keys)}: {cause}", file=str(path), line=line, fix=fix)


def _line(text: str, *keys: str) -> int | None:
    """The line where the last of `keys` is written, looking for each after the one before."""
    offset = None
    for key in keys:
        written = re.compile(rf"""(?<![\w-]){re.escape(key)}["']?\s*[=.\]]""")
        if found := written.search(text, offset or 0):
            offset = found.start()
    return None if offset is None else text.count("\n", 0, offset) + 1

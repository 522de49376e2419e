"""The languages: each folder beside this file holds one, and names it in `TARGET`."""

import importlib
import pkgutil
import re
from collections.abc import Collection
from pathlib import Path

from samewise.schema.settings import RETIRED, Settings
from samewise.support.errors import SamewiseError
from samewise.targets.target import Model, Target


def _discovered() -> list[Target]:
    folders = (m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.ispkg)
    found = (importlib.import_module(f"samewise.targets.{name}").TARGET for name in folders)
    return sorted(found, key=lambda target: target.order)


TARGETS = {target.name: target for target in _discovered()}
_DEFAULTS = [target for target in TARGETS.values() if target.default]

DEFAULT_LANGUAGES = tuple(target.name for target in _DEFAULTS)
TITLES = " and ".join(", ".join(t.title for t in TARGETS.values()).rsplit(", ", 1))
RESERVED_TYPES = frozenset(word for target in _DEFAULTS for word in target.reserved_types)
RESERVED_PACKAGES = frozenset(word for target in _DEFAULTS for word in target.reserved_packages)
OPTIONS = {f"{t.name}.{option.name}": option for t in TARGETS.values() for option in t.options}
RETIRED_OPTIONS = tuple(f"{t.name}.{n}" for t in TARGETS.values() for n in t.retired_options)
IN_PROCESS = next(target for target in TARGETS.values() if target.in_process)


def target(language: str) -> Target:
    """The language of this name. An unknown name raises SamewiseError."""
    if language not in TARGETS:
        raise SamewiseError(f"unknown language {language!r}", fix=f"use {', '.join(TARGETS)}")
    return TARGETS[language]


def retired_notices(file: Path | str, keys: Collection[str]) -> list[str]:
    """What to tell of each retired setting among the keys of a stored file, or the flags."""
    notice = "is no longer a setting, and is ignored; CHANGELOG.md gives the upgrade step"
    return [f"{file}: `{key}` {notice}" for key in (*RETIRED, *RETIRED_OPTIONS) if key in keys]


def check_options(settings: Settings) -> None:
    """Raises SamewiseError for an option that no language has, or a value that it cannot take."""
    for name, value in settings.options:
        if name in RETIRED_OPTIONS:
            continue
        if name not in OPTIONS:
            raise SamewiseError(f"unknown option {name!r}", fix=f"use {', '.join(OPTIONS)}")
        option = OPTIONS[name]
        if value not in option.choices and not re.fullmatch(option.pattern or "(?!)", value):
            fix = option.help if option.pattern else f"use {' or '.join(option.choices)}"
            raise SamewiseError(f"{name} cannot be {value!r}", fix=fix)


def model(text: str) -> Model:
    """The model that KIND:WHERE:NAME names. WHERE may hold a colon, as a Windows path does."""
    kind, _, rest = text.partition(":")
    where, _, name = (part.strip() for part in rest.rpartition(":"))
    if not (where and name):
        fix = f"write it as in {IN_PROCESS.name}:app.models:Order"
        raise SamewiseError(f"the model {text!r} is not KIND:WHERE:NAME", fix=fix)
    return Model(target(kind.strip().lower()).name, where, name)

"""Chooses the ports of a run: commands that the user gave, and generated ones, built here."""

import os
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from samewise.conformance.runner.session import MARK, Appeal, Port
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError
from samewise.targets.registry import target
from samewise.targets.target import Model

_SCHEMAS = "{schemas}"
_TIMEOUT = 10.0
# A generated port loads a contract when first asked about it, which for a vast schema is slow.
_GENERATED_TIMEOUT = 120.0
_GENERATED_BATCH = 128


@dataclass(frozen=True, slots=True)
class PortSelection:
    """Which ports to run."""

    languages: tuple[str, ...]
    commands: dict[str, list[str]]
    not_run: dict[str, str]
    """Each language whose tools are missing, with what to install."""
    must_all_run: bool
    timeout: float | None
    models: tuple[Model, ...] = ()
    judge: str | None = None


def choose(
    given: Sequence[str],
    asked: Sequence[str],
    usual: Sequence[str],
    timeout: float | None,
    models: Sequence[Model] = (),
    judge: str | None = None,
) -> PortSelection:
    """Selects ports from --port (`given`) and --lang (`asked`).

    With neither, it selects those of the `usual` languages that this machine can run.
    """
    if timeout is not None and not 0 < timeout < float("inf"):
        raise SamewiseError(f"--timeout {timeout:g}", fix="give a number of seconds above 0")
    languages = list(dict.fromkeys(asked or (() if given else usual)))
    commands: dict[str, list[str]] = {}
    for item in given:
        name, command = _parse(item)
        if name in commands or name in languages:
            raise SamewiseError(f"two ports are named {name!r}", fix="give each its own name")
        commands[name] = command
    not_run = {}
    if languages:
        from samewise.build.ports import missing_tools

        not_run = {name: why for name in languages if (why := missing_tools(name))}
    in_ci = os.environ.get("CI", "").lower() in ("true", "1")
    runnable = tuple(name for name in languages if name not in not_run)
    must_all_run = bool(asked) or in_ci or not (runnable or commands or models)
    return PortSelection(
        runnable, commands, not_run, must_all_run, timeout, (*dict.fromkeys(models),), judge
    )


def split_command(command: str) -> list[str]:
    """Splits a command into words as a shell would. On Windows a backslash escapes nothing."""
    return shlex.split(command) if sys.platform != "win32" else _windows_words(command)


def _windows_words(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)


def _parse(item: str) -> tuple[str, list[str]]:
    name, _, command = (part.strip() for part in item.partition("="))
    try:
        words = split_command(command)
    except ValueError as error:
        raise SamewiseError(f"--port {item}: {error}", fix="close the quote") from None
    if not (name and words):
        raise SamewiseError(f"--port {item}: not NAME=COMMAND", fix='write --port "mine=./my-port"')
    if shutil.which(words[0]) is None:
        fix = "give a program on PATH or the path of an executable file; no shell is used"
        raise SamewiseError(f"--port {name}: cannot run {words[0]!r}", fix=fix)
    return name, words


def prepare(
    choice: PortSelection,
    specs: Sequence[ContractSpec],
    folder: Path,
    appeal: Appeal | None,
    *,
    keep_going: bool,
) -> tuple[list[Port], dict[str, str]]:
    """Builds the ports. Returns them, and the error of each contract that failed to generate."""
    ports, failures = [], {}
    if choice.languages and specs:
        from samewise.build.ports import build_ports

        built = build_ports(specs, choice.languages, folder, keep_going=keep_going)
        timeout, failures = choice.timeout or _GENERATED_TIMEOUT, dict(built.failures)
        for name in choice.languages:
            ports.append(Port(name, tuple(built.commands[name]), timeout, _GENERATED_BATCH))
    files = [str(spec.roots[0]) for spec in specs]
    for name, words in choice.commands.items():
        expanded = (
            files if w == _SCHEMAS else [w.replace(_SCHEMAS, shlex.join(files))] for w in words
        )
        command = tuple(word for part in expanded for word in part)
        ports.append(Port(name, command, choice.timeout or _TIMEOUT, appeal=appeal))
    return [*ports, *_adapters(choice, folder, appeal)], failures


def _adapters(choice: PortSelection, folder: Path, appeal: Appeal | None) -> Iterator[Port]:
    short = Counter((model.language, model.name) for model in choice.models)
    spelled = Counter(map(str, choice.models))
    for number, model in enumerate(choice.models):
        name = f"{model.language}:{model.name}"
        if short[model.language, model.name] > 1:
            name = str(model) if spelled[str(model)] == 1 else f"{model} ({number + 1})"
        own = (folder / f"model{number}").resolve()
        own.mkdir()
        try:
            command = target(model.language).adapter.command(model, MARK, own)
        except SamewiseError as error:
            cause = f"cannot load the model {model}: {error.cause}"
            raise SamewiseError(cause, fix=error.fix) from None
        yield Port(name, tuple(command), choice.timeout or _TIMEOUT, model=model, appeal=appeal)

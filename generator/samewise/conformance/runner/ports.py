"""Chooses the ports of a run: commands that the user gave, and generated ones, built here."""

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from samewise.conformance.runner.session import Port
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError

_SCHEMAS = "{schemas}"
_TIMEOUT = 10.0
# A generated port loads a contract when first asked about it, which for a vast schema is slow.
_GENERATED_TIMEOUT = 120.0
_GENERATED_BATCH = 128


@dataclass(frozen=True, slots=True)
class Choice:
    """Which ports to run."""

    languages: tuple[str, ...]
    commands: dict[str, list[str]]
    not_run: dict[str, str]
    """Each language whose tools are missing, with what to install."""
    must_all_run: bool
    timeout: float | None


def choose(
    given: Sequence[str], asked: Sequence[str], usual: Sequence[str], timeout: float | None
) -> Choice:
    """From --port and --lang. With neither, the `usual` languages that this machine can run."""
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
        from samewise.targets.ports import missing_tools

        not_run = {name: why for name in languages if (why := missing_tools(name))}
    in_ci = os.environ.get("CI", "").lower() in ("true", "1")
    runnable = tuple(name for name in languages if name not in not_run)
    must_all_run = bool(asked) or in_ci or not (runnable or commands)
    return Choice(runnable, commands, not_run, must_all_run, timeout)


def _parse(item: str) -> tuple[str, list[str]]:
    name, _, command = (part.strip() for part in item.partition("="))
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SamewiseError(f"--port {item}: {error}", fix="close the quote") from None
    if not (name and words):
        raise SamewiseError(f"--port {item}: not NAME=COMMAND", fix='write --port "mine=./my-port"')
    if shutil.which(words[0]) is None:
        fix = "give a program on PATH or the path of an executable file; no shell is used"
        raise SamewiseError(f"--port {name}: cannot run {words[0]!r}", fix=fix)
    return name, words


def prepare(
    choice: Choice, specs: Sequence[ContractSpec], folder: Path, *, keep_going: bool
) -> tuple[list[Port], dict[str, str]]:
    """The ports, ready to start, and why any contract failed to generate."""
    ports, failures = [], {}
    if choice.languages and specs:
        from samewise.targets.ports import build_ports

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
        ports.append(Port(name, command, choice.timeout or _TIMEOUT))
    return ports, failures

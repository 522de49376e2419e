"""Compares a project's contracts with what they were at a Git revision."""

import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from samewise.diff.changes import Change, Location
from samewise.diff.classes import ChangeClass
from samewise.diff.compare import compare
from samewise.project.config import Config
from samewise.project.git_revision import Revision
from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError


def compare_against(
    ref: str, config: Config, flags: Callable[[Settings], Settings], *, whole: bool
) -> list[Change]:
    """With `whole`, a contract that has left the config is a change too."""
    with tempfile.TemporaryDirectory(prefix="samewise-") as scratch:
        roots = [root for spec in config.contracts for root in spec.roots]
        revision = Revision(ref, roots, Path(scratch))
        try:
            return [
                replace(c, location=replace(c.location, file=revision.shown(c.location.file)))
                for c in _changes(revision, config, flags, whole)
            ]
        except SamewiseError as error:
            error.file = error.file and revision.shown(error.file)
            raise


def _changes(
    revision: Revision, config: Config, flags: Callable[[Settings], Settings], whole: bool
) -> Iterator[Change]:
    listed = (revision.config(config) or Config()).contracts
    past = {spec.name: replace(spec, settings=flags(spec.settings)) for spec in listed}
    for spec in config.contracts:
        is_configured = spec.name in config.fixtures and spec.name in past
        old = revision.contract(past.pop(spec.name) if is_configured else spec)
        if old is None:
            message = f"{spec.name} is not in {revision.ref}"
            yield Change("contract-added", ChangeClass.SAFE, _top(spec), message)
            continue
        yield from compare(old, spec, config.languages)
        for language in config.languages:
            if (was := old.package(language)) != (now := spec.package(language)):
                message = f"the {language} package {was} is now {now}"
                yield Change("package-renamed", ChangeClass.API, _top(spec), message)
    for spec in past.values() if whole else ():
        message = f"{spec.name} is no longer in the config"
        yield Change("contract-removed", ChangeClass.API, _top(spec), message)


def _top(spec: ContractSpec) -> Location:
    return Location(str(spec.roots[0]), 1, "")

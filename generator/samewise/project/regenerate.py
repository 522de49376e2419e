"""Plans a run of `generate`: the packages to bring up to date, and those to clear away."""

from collections.abc import Sequence
from pathlib import Path

from samewise.project import ledger
from samewise.project.config import Config
from samewise.project.output import plan
from samewise.support.errors import SamewiseError
from samewise.support.files import Update
from samewise.targets.packages import Compiled
from samewise.vendor.lock import LOCK


def plan_packages(config: Config, compiled: Sequence[Compiled]) -> list[Update]:
    updates = []
    owners: dict[Path, str] = {}
    for spec, contract in zip(config.contracts, compiled, strict=True):
        for language, files in contract.packages.items():
            folder, owner = config.folder(spec, language), f"{spec.name} in {language}"
            if (first := owners.setdefault(folder.resolve(), owner)) != owner:
                fix = "give one of them another `out` or `package` in the config"
                raise SamewiseError(f"both {first} and {owner} go here", file=str(folder), fix=fix)
            if (folder / LOCK).exists():
                fix = "update it with `samewise vendor`, or generate elsewhere"
                raise SamewiseError("this package is vendored", file=str(folder), fix=fix)
            updates.append(plan(folder, files))
    return updates


def plan_removals(project: Path, wanted: Sequence[Update]) -> list[Update]:
    """The packages that the project's config once generated, and now does not."""
    kept = {update.folder.resolve() for update in wanted}
    gone = (f for f in ledger.recorded(project) if f.resolve() not in kept and f.is_dir())
    removals = (plan(folder, {}) for folder in gone if not (folder / LOCK).exists())
    return [removal for removal in removals if removal.is_needed]

"""Plans a run of `generate`: the packages to bring up to date, and those to clear away."""

from collections.abc import Sequence
from pathlib import Path

from samewise.config import Config
from samewise.errors import SamewiseError
from samewise.evolve import ledger
from samewise.evolve.lock import LOCK
from samewise.output import Update, plan
from samewise.targets.packages import Compiled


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

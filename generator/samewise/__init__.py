"""One JSON Schema in; a package for each language out, all reaching the same verdicts."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from samewise.schema.settings import ContractSpec, Settings
from samewise.support.errors import SamewiseError
from samewise.support.version import VERSION
from samewise.targets.registry import DEFAULT_LANGUAGES, target

__version__ = VERSION
__all__ = ["SamewiseError", "Settings", "generate"]


def generate(
    *schemas: str | PathLike[str],
    languages: Sequence[str] = DEFAULT_LANGUAGES,
    name: str | None = None,
    settings: Settings | None = None,
    out: str | PathLike[str] | None = None,
) -> dict[str, str]:
    """One contract's packages, as text by path: `<language>/<contract>/<file>`.

    Several schemas share the one package, and the first gives its root type. Nothing is written
    unless `out` names a folder. Bad input raises SamewiseError.
    """
    from samewise.build.contract_names import contract_name, is_contract_name
    from samewise.build.packages import compile_contract
    from samewise.project.output import plan

    roots = tuple(map(Path, schemas))
    if not roots:
        raise SamewiseError("no schema to generate from")
    name = name or contract_name(roots[0])
    if not is_contract_name(name):
        fix = "use lower-case letters, digits and _, and no reserved word"
        raise SamewiseError(f"{name!r} cannot name a package", fix=fix)
    spec = ContractSpec(name, roots, settings or Settings())
    packages = {
        f"{language}/{target(language).package(spec)}": files
        for language, files in compile_contract(spec, languages).packages.items()
    }
    if out is not None:
        updates = [plan(Path(out, folder), files) for folder, files in packages.items()]
        for update in (update for update in updates if update.is_needed):
            update.apply()
    return {
        f"{folder}/{file}": text
        for folder, files in packages.items()
        for file, text in files.items()
    }
